"""The tests that the paper reports in its text."""

import warnings

import numpy as np
import pandas as pd
from scipy import stats

from gazeflow.channels.names import CHANNELS, LEVELS
from gazeflow.papers.channels.associations import MIN_VALUES, channel_correlations, friedman, leave_one_out
from gazeflow.papers.channels.derived import at_level, by_channel
from gazeflow.papers.channels.layout import CHANNEL, labelled
from gazeflow.significance import ALPHA
from gazeflow.tables.table import Column, Table, p_equals, p_value

PAPER_ALPHA = 0.01
SHAPIRO_MAX_VALUES = 5000  # Royston's approximation of p is only established up to here


def independence(measures: pd.DataFrame) -> Table:
    pooled = measures[(measures["level"] != "trial") & measures["p"].notna()]
    frame = pooled.groupby(["level", "channel"], sort=False, as_index=False).agg(
        matrices=("p", "size"),
        below_05=("p", lambda p: (p < ALPHA).sum()),
        below_01=("p", lambda p: (p < PAPER_ALPHA).sum()),
        largest_p=("p", "max"),
    )
    frame = frame.sort_values("level", key=lambda level: level.map(list(LEVELS).index), kind="stable")
    return Table(
        "Independence",
        "Monte Carlo tests of each pooled matrix against shuffles of the states within every trial.",
        frame,
        [
            CHANNEL,
            Column("matrices", "Matrices", "d"),
            Column("below_05", "p < .05", "d"),
            Column("below_01", "p < .01", "d"),
            Column("largest_p", "Largest p", p_value),
        ],
        ["The p-values are uncorrected; channels/measures.csv has each of them."],
        panels="level",
        panel_titles=LEVELS,
        shown=labelled(frame),
    )


def normality(measures: pd.DataFrame) -> Table:
    trials = at_level(by_channel(measures, levels=["trial"]), "trial")
    rows = [(channel, *_shapiro_wilk(trials[channel].dropna().to_numpy())) for channel in trials]
    frame = pd.DataFrame(rows, columns=["channel", "n", "w", "p"])
    return Table(
        "Normality",
        "Shapiro–Wilk tests of I(X;Y) over single trials.",
        frame,
        [CHANNEL, Column("n", "Trials", "d"), Column("w", "W", ".3f"), Column("p", "p", p_value)],
        [
            "The test treats a person's trials as independent. It needs three trials whose values vary, "
            f"and gives p for at most {SHAPIRO_MAX_VALUES:,}."
        ],
        shown=labelled(frame),
    )


def _shapiro_wilk(values: np.ndarray) -> tuple[int, float, float]:
    if len(values) < MIN_VALUES or np.ptp(values) == 0:
        return len(values), np.nan, np.nan
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*N > 5000")
        w, p = stats.shapiro(values)
    return len(values), w, p if len(values) <= SHAPIRO_MAX_VALUES else np.nan


def channel_ranks(mi: pd.DataFrame) -> Table:
    test = friedman(mi)
    ranks = test.mean_ranks.rename_axis("channel").reset_index(name="mean_rank")
    frame = ranks.assign(chi2=test.chi2, df=test.df, p=test.p, n=test.n)
    if np.isnan(test.chi2):
        result = "needs two participants with values in three channels"
    else:
        result = f"over {test.n} participants: χ²({test.df}) = {test.chi2:.2f}, {p_equals(test.p)}"
    return Table(
        "Differences between channels",
        f"The channels' mean ranks by I(X;Y), 1 being the lowest. Friedman's test {result}.",
        frame,
        [CHANNEL, Column("mean_rank", "Mean rank", ".2f")],
        shown=labelled(frame).sort_values("mean_rank", ascending=False, kind="stable"),
    )


def sensitivity(mi: pd.DataFrame) -> Table:
    each = leave_one_out(mi)
    pairs = channel_correlations(mi).query("level == 'participant'").set_index(["channel_a", "channel_b"])
    rows = []
    for (a, b), tests in each.groupby(["channel_a", "channel_b"], sort=False):
        everyone, defined = pairs.loc[a, b], tests.dropna(subset="rho")
        row = {"pair": f"{CHANNELS[a]}–{CHANNELS[b]}", "rho": everyone["rho"], "p": everyone["p"]}
        if len(defined):
            furthest = defined.loc[(defined["rho"] - everyone["rho"]).abs().idxmax()]
            row |= {
                "without": furthest["without"],
                "rho_without": furthest["rho"],
                "p_without": furthest["p"],
            }
            row |= {"lowest": defined["rho"].min(), "highest": defined["rho"].max()}
            row["below_05"] = f"{(defined['p'] < ALPHA).sum()} of {len(defined)}"
        rows.append(row)
    columns = [
        Column("pair", "Channels"),
        Column("rho", "ρ", "+.3f", span="Everyone"),
        Column("p", "p", p_value, span="Everyone"),
        Column("without", "Without", span="Largest change"),
        Column("rho_without", "ρ", "+.3f", span="Largest change"),
        Column("p_without", "p", p_value, span="Largest change"),
        Column("lowest", "Lowest ρ", "+.3f", span="Any one left out"),
        Column("highest", "Highest ρ", "+.3f", span="Any one left out"),
        Column("below_05", "p < .05", "s", span="Any one left out"),
    ]
    return Table(
        "Sensitivity",
        "The correlations of Table 5 over participants, leaving out one participant at a time.",
        each,
        columns,
        ["The p-values are uncorrected. The CSV file has a row for every pair and participant."],
        shown=pd.DataFrame(rows, columns=[column.key for column in columns]),
    )
