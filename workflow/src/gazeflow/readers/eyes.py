"""From two eyes to one point of gaze."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from gazeflow.readers.table import Table


@dataclass(frozen=True)
class Eye:
    x: pl.Expr
    y: pl.Expr
    pupil: pl.Expr
    tracked: pl.Expr
    """False where the vendor marks this eye as lost."""

    @cached_property
    def valid(self) -> pl.Expr:
        return self.tracked & self.x.is_not_null() & self.y.is_not_null()


def eye(side: str, tracked: pl.Expr | None = None) -> Eye:
    """The eye in the columns `<side>_x`, `<side>_y` and `<side>_pupil`."""
    x, y, pupil = (pl.col(f"{side}_{part}") for part in ("x", "y", "pupil"))
    return Eye(x, y, pupil, pl.lit(True) if tracked is None else tracked)


def sides_with_gaze(table: Table, title: str, sides: Sequence[str], expected: str) -> list[str]:
    """Those of `sides` whose x and y the table has. Without any, the error names the `expected` side."""

    def titles(side: str) -> list[str]:
        return [title.format(side=side, axis=axis) for axis in "XY"]

    present = [side for side in sides if table.has(*titles(side))]
    if not present:
        table.require(*titles(expected))
    return present


def off_origin(side: str) -> pl.Expr:
    """Several vendors write 0,0 for a lost eye."""
    return (pl.col(f"{side}_x") != 0) | (pl.col(f"{side}_y") != 0)


def gaze(eyes: Sequence[Eye]) -> list[pl.Expr]:
    """`x_px` and `y_px`: each eye is masked first, and then the valid ones are averaged."""
    return [
        _mean([pl.when(eye.valid).then(eye.x) for eye in eyes]).alias("x_px"),
        _mean([pl.when(eye.valid).then(eye.y) for eye in eyes]).alias("y_px"),
    ]


def pupil(eyes: Sequence[Eye], smallest: float) -> pl.Expr:
    """The mean pupil of the tracked eyes. Sizes up to `smallest` are codes for a lost pupil."""
    sizes = [pl.when(eye.tracked & (eye.pupil > smallest)).then(eye.pupil) for eye in eyes]
    return _mean(sizes).alias("pupil")


def _mean(values: Sequence[pl.Expr]) -> pl.Expr:
    if len(values) == 2:  # polars' horizontal mean takes twice as long
        return pl.coalesce((values[0] + values[1]) / 2, *values)
    return values[0] if len(values) == 1 else pl.mean_horizontal(values)


def of_one_eye(fixations: pl.DataFrame, dropped: Counter[str], *trial: str) -> pl.DataFrame:
    """The fixations of each person's `eye` that has more, or of the other in a trial without that one."""
    count = pl.len().over("participant", "eye")
    ranked = fixations.with_columns(pl.col("eye").cast(pl.String), count=count)
    best = pl.col("eye").sort_by("count", "eye", descending=[True, False]).first()
    kept = ranked.filter(pl.col("eye").eq_missing(best.over("participant", *trial)))
    dropped["fixations of the other eye"] += len(fixations) - len(kept)
    return kept
