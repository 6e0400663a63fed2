"""The descriptive numbers and the checks that the paper reports in its text."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from gazeflow.channels.names import CHANNELS, LEVELS, MAIN_CHANNELS
from gazeflow.channels.states import LENGTHS
from gazeflow.channels.transitions import Transitions
from gazeflow.images.picture import Pictures
from gazeflow.papers.channels.associations import bonferroni, channel_correlations
from gazeflow.papers.channels.derived import PANELS, at_level, by_channel, z_scores
from gazeflow.papers.channels.layout import BITS, CHANNEL, labelled, measures_of
from gazeflow.significance import ALPHA
from gazeflow.tables.table import Column, Table
from gazeflow.trials import TRIAL

TOLERANCE_BITS = 1e-9

Statistic = tuple[str, float]


def checks(measures: pd.DataFrame, codes: pd.DataFrame, pictures: Pictures) -> Table:
    mi = by_channel(measures)
    topics = {
        "Proposition 1: H(Y|X) is at most its bound": _bound(measures),
        "Remark 2: splitting a state cannot lower I(X;Y)": _refinement(measures),
        "Empty states": _empty_states(codes),
        "Correlations between channels, both levels together": _multiplicity(mi),
        "The two stimuli of each period": _within_periods(mi, pictures),
    }
    rows = [(topic, *statistic) for topic, statistics in topics.items() for statistic in statistics]
    return Table(
        "Checks and counts",
        "The checks of the paper's two theoretical results, and other numbers that its text quotes.",
        pd.DataFrame(rows, columns=["topic", "statistic", "value"]),
        [Column("statistic", "Statistic"), Column("value", "Value", _count_or_decimal)],
        panels="topic",
    )


def _count_or_decimal(value: float) -> str:
    return f"{value:.0f}" if value.is_integer() else f"{value:z.4f}"


def _bound(measures: pd.DataFrame) -> Iterator[Statistic]:
    slack = measures["slack"].dropna()
    yield "Values checked, of all channels at all levels", len(slack)
    yield "Values above their bound", (slack < -TOLERANCE_BITS).sum()
    yield "Smallest slack (bits)", slack.min()


def _refinement(measures: pd.DataFrame) -> Iterator[Statistic]:
    three, four = (measures_of(measures, channel, list(LEVELS)) for channel in ("amplitude", "amplitude4"))
    gain = (four["mi"] - three["mi"]).dropna()
    yield "Units checked, at all levels", len(gain)
    yield "Units with lower I(X;Y) in four amplitude states than in three", (gain < -TOLERANCE_BITS).sum()
    for level in PANELS:
        yield f"{LEVELS[level]}: mean gain (bits)", (four.loc[level, "mi"] - three.loc[level, "mi"]).mean()
        for states, values in ((3, three), (4, four)):
            yield (
                f"{LEVELS[level]}: mean I / H(X) in {states} states",
                values.loc[level, "mi_normalised"].mean(),
            )


def _empty_states(codes: pd.DataFrame) -> Iterator[Statistic]:
    longest = codes.groupby(TRIAL)["amplitude"].max()
    without_long = longest < LENGTHS.index("long")
    yield "Trials", len(longest)
    yield "Trials without a long saccade", without_long.sum()
    yield "Their share", without_long.mean()


def _multiplicity(mi: pd.DataFrame) -> Iterator[Statistic]:
    p = channel_correlations(mi)["p"]
    yield "Correlations tested", p.count()
    yield "With an uncorrected p below .05", (p < ALPHA).sum()
    yield "With p below .05 after Bonferroni's correction for all of them", (bonferroni(p) < ALPHA).sum()


def _within_periods(mi: pd.DataFrame, pictures: Pictures) -> Iterator[Statistic]:
    """The paper's sets a and b, which only a design of two stimuli per period has."""
    period = pd.Series(pictures.periods, dtype=float).dropna()
    if set(period.value_counts()) == {2}:
        means = at_level(mi, "stimulus").groupby(period.groupby(period).cumcount()).mean()
        for channel in means:
            for order, mean in zip(("first", "second"), means[channel], strict=False):
                yield (
                    f"{MAIN_CHANNELS[channel]}: mean I(X;Y) of the {order} in the stimuli sheet (bits)",
                    mean,
                )


def extremes(mi: pd.DataFrame) -> Table:
    rows = []
    for level in PANELS:
        values, z = at_level(mi, level).dropna(axis=1, how="all"), z_scores(mi, level)
        for channel in values:
            row = {"level": level, "channel": channel}
            for end, unit in (("lowest", values[channel].idxmin()), ("highest", values[channel].idxmax())):
                row |= {end: unit, f"mi_{end}": values.loc[unit, channel], f"z_{end}": z.loc[unit, channel]}
            rows.append(row)
    columns = [CHANNEL]
    for end in ("lowest", "highest"):
        span = end.capitalize()
        columns.append(Column(end, "Unit", span=span))
        columns += [
            Column(f"mi_{end}", "I(X;Y)", BITS, span=span),
            Column(f"z_{end}", "z", "+.2f", span=span),
        ]
    frame = pd.DataFrame(rows, columns=["level", *(column.key for column in columns)])
    caption = "The units with the lowest and the highest I(X;Y), in bits and in sample SDs from the mean."
    return Table(
        "Extremes", caption, frame, columns, panels="level", panel_titles=LEVELS, shown=labelled(frame)
    )


def state_shares(shares: pd.DataFrame, matrices: pd.DataFrame) -> Table:
    pooled = matrices[matrices["level"] != "trial"]
    parts = []
    for channel in [name for name in CHANNELS if name in set(shares["channel"])]:
        part = shares[shares["channel"] == channel].set_index("state")
        for level in (*PANELS, "all"):
            transitions = Transitions.of(pooled, channel, level)
            part[f"stationary_{level}"] = transitions.stationary().mean()
            part[f"stay_{level}"] = pd.Series(np.diag(transitions.mean_probabilities()), transitions.states)
        parts.append(part.reset_index()[["channel", "state", *part.columns[1:]]])
    return Table(
        "States",
        "How often each state occurs, its stationary probability π, and the probability of staying in it: "
        "as means over participants and over stimuli, and for all trials pooled.",
        pd.concat(parts, ignore_index=True),
        [
            Column("state", "State"),
            Column("fixations", "Fixations", "d"),
            Column("share", "Share", ".3f"),
            *(
                Column(f"{key}_{level}", LEVELS[level], ".3f", span=span)
                for key, span in (("stationary", "π"), ("stay", "Staying"))
                for level in (*PANELS, "all")
            ),
        ],
        [
            "No state: a trial's last fixation has no saccade, a step of zero length no direction, "
            "a lost pupil no size, and a fixation off the picture no luminance."
        ],
        panels="channel",
        panel_titles=CHANNELS,
    )
