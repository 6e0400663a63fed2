"""The paper's tables that need no test: 1 to 4, 7 and 8."""

import pandas as pd

from gazeflow.channels.names import MAIN_CHANNELS
from gazeflow.images.picture import Pictures
from gazeflow.papers.channels.derived import by_channel, discrimination
from gazeflow.papers.channels.layout import (
    BITS,
    CHANNEL,
    channel_columns,
    channel_notes,
    labelled,
    measures_of,
    unit_table,
)
from gazeflow.study.facts import Facts
from gazeflow.tables.table import Column, Table

TRANSITIONS = Column("n", "N", "d")


def table1(measures: pd.DataFrame) -> Table:
    values = measures_of(measures, "amplitude")[["n"]]
    columns = [TRANSITIONS]
    for channel, states in (("amplitude", 3), ("amplitude4", 4)):
        for key, header in (("h_x", "H(X)"), ("mi", "I(X;Y)")):
            values[f"{key}_{states}cat"] = measures_of(measures, channel)[key]
            columns.append(Column(f"{key}_{states}cat", header, BITS, span=f"{states} states"))
    caption = "Entropy and mutual information of saccade amplitude, in bits. N counts transitions."
    return unit_table("Table 1", caption, values.reset_index(), columns)


def table2(measures: pd.DataFrame, facts: Facts) -> Table:
    mi = by_channel(measures)
    caption = "Mutual information I(X;Y) between successive states of each channel, in bits."
    return unit_table("Table 2", caption, mi, channel_columns(mi), channel_notes(measures, facts))


def table3(measures: pd.DataFrame, facts: Facts) -> Table:
    return Table(
        "Table 3",
        "How much I(X;Y) varies between observers and between stimuli: sample SDs in bits, and the second "
        "over the first.",
        labelled(discrimination(by_channel(measures))),
        [
            CHANNEL,
            Column("sd_observers", "SD, observers", BITS),
            Column("sd_stimuli", "SD, stimuli", BITS),
            Column("ratio", "Ratio", ".2f"),
            Column("discriminates", "Discriminates"),
        ],
        [
            "An SD needs two units. It includes sampling noise, which is greater in units with fewer "
            "transitions, so the ratio also depends on how many observers and stimuli there are.",
            *channel_notes(measures, facts),
        ],
    )


def table4(measures: pd.DataFrame) -> Table:
    return unit_table(
        "Table 4",
        "Entropy and mutual information of pupil diameter, in bits. N counts transitions.",
        measures_of(measures, "pupil")[["n", "h_x", "mi"]].reset_index(),
        [TRANSITIONS, Column("h_x", "H(X)", BITS), Column("mi", "I(X;Y)", BITS)],
    )


def table7(images: pd.DataFrame, pictures: Pictures) -> Table:
    frame = images[["stimulus", "h_pe", "c_pe"]].assign(
        period=images["stimulus"].map(pictures.periods).astype(float)
    )
    return Table(
        "Table 7",
        "Each picture's permutation entropy H_PE and statistical complexity C_PE, with its compressibility "
        "M_k, palette redundancy M_B and compositional complexity M_s⁻¹ (regions).",
        frame.join(images[["m_k", "m_b", "m_s_inverse"]]),
        [
            Column("stimulus", "Stimulus"),
            Column("h_pe", "H_PE", ".3f"),
            Column("c_pe", "C_PE", ".3f"),
            *([Column("period", "Period", "g")] if frame["period"].notna().any() else []),
            Column("m_k", "M_k", ".3f"),
            Column("m_b", "M_B", ".3f"),
            Column("m_s_inverse", "M_s⁻¹", "d"),
        ],
        ["All five depend on the image file's resolution and compression."],
    )


def table8(measures: pd.DataFrame, facts: Facts) -> Table:
    pooled = measures[measures["level"] == "all"].set_index("channel")
    frame = pooled.loc[[name for name in MAIN_CHANNELS if name in pooled.index]].reset_index()
    columns = [
        CHANNEL,
        Column("m", "m", ".3g"),
        Column("alpha", "α", ".3f"),
        Column("h_y_given_x", "H(Y|X)", BITS),
        Column("bound", "Bound", BITS),
        Column("slack", "Slack", BITS),
    ]
    return Table(
        "Table 8",
        "Conditional entropy of all trials pooled, against the most that m states and the persistence α "
        "allow: H(α, 1 − α) + (1 − α) log₂(m − 1), in bits.",
        labelled(frame)[[column.key for column in columns]],
        columns,
        channel_notes(measures, facts),
    )
