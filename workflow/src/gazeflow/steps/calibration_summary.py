"""The calibration as a table and a figure."""

import pandas as pd

from gazeflow.inference.labels import FAMILIES
from gazeflow.plots.effects import calibration_figure
from gazeflow.plots.figure_set import FigureSet, Plot
from gazeflow.tables.table import Column, Table

CALIBRATION = (
    "How often each test gives an unadjusted p < .05 over {} random splits of this study's participants, "
    "where no real difference exists. A valid test does so at most 5% of the time."
)


def show_calibration(rates: pd.DataFrame) -> dict[str, Table | FigureSet]:
    count = rates["relabellings"].iloc[0]
    rates = rates.assign(label=rates["family"].map(FAMILIES) + ": " + rates["kind"])
    summary = rates.groupby(["label", "test"], sort=False, as_index=False)["false_positive_rate"].agg(
        measures="size", mean="mean", lowest="min", highest="max"
    )
    columns = [Column("label", "Test"), Column("test", "Level"), Column("measures", "Measures", "d")]
    columns += [
        Column(key, key.capitalize(), ".1%", span="False positives") for key in ("mean", "lowest", "highest")
    ]
    noise = (
        f"By chance alone, a rate of 5% over {count} splits varies by ±{1.96 * (0.0475 / count) ** 0.5:.1%}."
    )
    caption = CALIBRATION.format(count)
    return {
        "table": Table("Calibration", caption, summary, columns, [noise]),
        "figures": FigureSet([Plot("calibration", "Calibration", caption, calibration_figure(rates))]),
    }
