"""How the tables of the `quality` stage are laid out."""

from itertools import accumulate

import pandas as pd

from gazeflow.images.picture import GUESSED
from gazeflow.quality import summaries
from gazeflow.quality.exclusions import CAUSES
from gazeflow.quality.left_out import IN_EXPORTS
from gazeflow.study.recording_files import natural_order
from gazeflow.tables.table import Column, Table, p_value
from gazeflow.wording import listing

NAMES_WIDTH = 60  # characters
TRACKING_TITLES = {
    "lost_share": "Share of the elapsed time without valid gaze",
    "precision_deg": "Noise: root mean square of the steps between samples, without saccades (°)",
    "rate_hz": "Sampling rate (Hz)",
    "vendor_kappa": "Agreement with the vendor's fixations (κ)",
}


def left_out_table(unused: pd.DataFrame) -> Table:
    def some(names: pd.Series) -> str:
        ordered = sorted(names, key=natural_order)
        shown = max(1, sum(length <= NAMES_WIDTH for length in accumulate(len(name) + 2 for name in ordered)))
        return listing(ordered, shown)

    by_reason = unused.groupby(["what", "reason"], sort=False, as_index=False)
    totals = by_reason.agg(count=("count", "sum"), which=("which", some), files=("which", "size"))
    # A file's name may be that of a person, and this table goes into the report.
    in_exports = totals["what"] == IN_EXPORTS
    totals["which"] = totals["which"].mask(in_exports, totals.pop("files").map("in {} of the files".format))
    return Table(
        "",
        "What was left out, and why." if len(totals) else "Nothing was left out.",
        totals,
        [Column("reason", "Reason"), Column("count", "Count", ",d"), Column("which", "Which, or whose")],
        notes=["quality/left_out_details.csv names every one."] if len(totals) else [],
        panels="what",
        panel_titles={what: what.capitalize() for what in totals["what"]},
    )


def exclusions_table(counts: pd.DataFrame) -> Table:
    occurring = [cause for cause in CAUSES if counts[summaries.cause_key(cause)].any()]
    columns = [
        Column("group", "Group"),
        Column("participants", "Recorded", ",d", span="People"),
        Column("analysed", "Analysed", ",d", span="People"),
        Column("trials", "Recorded", ",d", span="Trials"),
        Column("kept_trials", "Kept", ",d", span="Trials"),
        *(Column(summaries.cause_key(c), c.capitalize(), ",d", span="Trials left out") for c in occurring),
    ]
    return Table("", "People and trials by group.", counts, columns)


def tracking_table(tracking: pd.DataFrame) -> Table:
    columns = [
        Column("group", "Group"),
        Column("participants", "People", "d"),
        *(Column(key, key.capitalize(), _three_digits) for key in ("median", "lowest", "highest")),
    ]
    tested = tracking["p"].notna().any()
    return Table(
        "",
        "Tracking quality of the analysed people."
        if len(tracking)
        else "Loss, noise and sampling rate are unknown: the exports hold fixations, not raw samples.",
        tracking.assign(p=tracking["p"].mask(tracking["measure"].duplicated())),
        [*columns, Column("p", "p", p_value)] if tested else columns,
        notes=["p: Kruskal–Wallis test between the compared groups, one value per person."] if tested else [],
        panels="measure",
        panel_titles=TRACKING_TITLES,
    )


def _three_digits(value: float) -> str:
    return f"{value:.3f}" if value < 10 else f"{value:.1f}"


def places_table(places: pd.DataFrame) -> Table:
    columns = [
        Column("title", "Picture"),
        *(
            Column(f"{side}_px", side.capitalize(), ".0f", span="Place (px)")
            for side in ("left", "top", "width", "height")
        ),
        Column("placed_by", "Place from"),
        Column("border_removed", "Border", lambda removed: "removed" if removed else "none"),
        Column("viewers", "Viewers", "d"),
        Column("on_picture_share", "Fixations on it", ".0%"),
    ]
    guessed = places.index[places["placed_by"].isin(GUESSED)]
    note = (
        "Assumed: neither the stimuli sheet nor the exports give the whole place, so the picture is taken "
        "to be centred, or at its file's size. Screen: nothing is known, so it is taken to fill the screen."
    )
    return Table(
        "",
        "Where each picture lay on the screen.",
        places,
        columns,
        notes=[note] if len(guessed) else [],
        bold={(row, "placed_by") for row in guessed},
    )
