"""The paper's rank correlations: Tables 5 and 6, and the trends over periods."""

import pandas as pd

from gazeflow.channels.names import LEVELS, MAIN_CHANNELS
from gazeflow.images.picture import Pictures
from gazeflow.papers.channels.associations import channel_correlations, image_correlations, period_trends
from gazeflow.papers.channels.derived import PANELS, by_channel
from gazeflow.papers.channels.layout import CHANNEL, RHO, channel_columns, channel_notes, labelled
from gazeflow.significance import ALPHA
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Column, Table, p_value, stars

IMAGE_MEASURES = {"m_k": "M_k", "m_b": "M_B", "m_s_inverse": "M_s⁻¹", "h_pe": "H_PE", "c_pe": "C_PE"}
UNDEFINED = "A correlation needs three units, and values that vary."


def table5(measures: pd.DataFrame, facts: Facts) -> Table:
    mi = by_channel(measures)
    pairs = channel_correlations(mi)
    corrected = channel_correlations(by_channel(measures, "mi_corrected"))
    columns = channel_columns(mi)
    rows = pd.MultiIndex.from_product(
        [PANELS, [column.key for column in columns]], names=["level", "channel"]
    )
    matrix = pd.DataFrame("", index=rows, columns=rows.unique("channel").rename(None))
    for level, channel in rows:
        matrix.loc[(level, channel), channel] = "—"
    for pair in pairs.itertuples():
        mark = stars(pair.p_adjusted) if pair.level == "participant" else ""
        defined = pd.notna(pair.rho)
        matrix.loc[(pair.level, pair.channel_a), pair.channel_b] = (
            f"{pair.rho:+z.2f}{mark}" if defined else "–"
        )
    return Table(
        "Table 5",
        "Spearman's ρ between the channels' I(X;Y), over participants and over stimuli.",
        pairs.join(corrected[["rho", "p", "p_adjusted"]].add_suffix("_corrected")),
        [CHANNEL, *columns],
        [
            "Stars mark participant-level p below .05, .01 and .001 after Bonferroni's correction.",
            *(
                f"{LEVELS[level]}: {_bonferroni_note(tests, tests['channel_a'], tests['channel_b'])}"
                for level, tests in pairs.groupby("level")
            ),
            "Fewer transitions raise I(X;Y) in every channel, which alone can correlate them. The CSV file "
            "also has the correlations of the bias-corrected values.",
            *channel_notes(measures, facts),
        ],
        panels="level",
        panel_titles={level: f"{LEVELS[level]} (N = {n})" for level, n in mi["level"].value_counts().items()},
        shown=labelled(matrix.reset_index()),
    )


def table6(measures: pd.DataFrame, images: pd.DataFrame, facts: Facts) -> Table:
    tests = image_correlations(by_channel(measures), images.set_index("stimulus")[list(IMAGE_MEASURES)])
    wide = tests.pivot(index="channel", columns="measure", values=["rho", "p"]).loc[tests["channel"].unique()]
    wide.columns = wide.columns.map("_".join)
    columns = [CHANNEL]
    for key, label in IMAGE_MEASURES.items():
        columns += [Column(f"rho_{key}", "ρ", RHO, span=label), Column(f"p_{key}", "p", p_value, span=label)]
    return Table(
        "Table 6",
        f"Spearman's ρ between each channel's I(X;Y) and the picture measures of Table 7, over {len(images)} "
        "stimuli, with uncorrected p.",
        tests,
        columns,
        [_bonferroni_note(tests, tests["channel"], tests["measure"]), *channel_notes(measures, facts)],
        shown=labelled(wide.reset_index()),
    )


def text_trends(measures: pd.DataFrame, pictures: Pictures, facts: Facts) -> Table:
    period = pd.Series(pictures.periods, dtype=float)
    trends = period_trends(by_channel(measures), period)
    return Table(
        "Trends over periods",
        "Spearman's ρ between each stimulus's period and its I(X;Y).",
        trends,
        [
            CHANNEL,
            Column("n", "Stimuli", "d"),
            Column("rho", "ρ", "+.3f"),
            Column("p", "p", p_value),
            Column("p_adjusted", "p, Bonferroni", p_value),
        ],
        [*([UNDEFINED] if trends["rho"].isna().any() else []), *channel_notes(measures, facts)],
        shown=labelled(trends),
    )


def _bonferroni_note(tests: pd.DataFrame, first: pd.Series, second: pd.Series) -> str:
    made = tests["p"].count()
    if not made:
        return UNDEFINED
    labels = MAIN_CHANNELS | IMAGE_MEASURES
    survivors = (first.map(labels) + "–" + second.map(labels))[tests["p_adjusted"] < ALPHA]
    return (
        f"{(tests['p'] < ALPHA).sum()} of {made} have an uncorrected p below .05. "
        f"Below Bonferroni's threshold of {ALPHA / made:.2g}: {', '.join(survivors) or 'none'}."
    ) + (f" {UNDEFINED}" if made < len(tests) else "")
