"""A captioned table. It holds unrounded values; only rendering rounds."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from gazeflow.significance import ALPHA
from gazeflow.tables.csv_file import save_csv
from gazeflow.tables.markup import RENDERERS, Cell, Rendered

SIMULATED = "Simulated data."
MISSING = "–"


def p_value(p: float) -> str:
    """Three decimals, or the power of ten that p lies below."""
    if p >= 0.001:
        return f"{p:.3f}"
    exponent = int(f"{max(p, 1e-301):.15e}".split("e")[1]) + 1
    return "<0.001" if exponent == -3 else f"<1e{exponent}"


def p_equals(p: float) -> str:
    """Such as "p = 0.012" or "p < 0.001"."""
    return f"p = {p_value(p)}".replace("= <", "< ")


def stars(p: float) -> str:
    """The mark of significance for an adjusted participant-level p."""
    return "*" * sum(p < level for level in (ALPHA, 0.01, 0.001))


@dataclass(frozen=True)
class Column:
    key: str
    """The column of the table's frame, and its name in the CSV."""
    header: str
    format: str | Callable[[Any], str] = ""
    """A format spec such as ".3f", or a function of the value. A column without one is text, set left."""
    starred_by: str | None = None
    """The frame's column of adjusted participant-level p-values whose stars follow this one's values."""
    span: str = ""
    """A heading above this column, shared with its neighbours that have the same one."""


@dataclass(frozen=True)
class Table:
    """Captions, headers and cells are plain text: every format escapes them."""

    label: str
    """Such as "Table 2"; may be empty."""
    caption: str
    frame: pd.DataFrame
    """What the CSV holds. The other formats show the `columns`."""
    columns: Sequence[Column]
    notes: Sequence[str] = ()
    panels: str | None = None
    """The frame's column whose values head panels of adjacent rows."""
    panel_titles: dict[str, str] = field(default_factory=dict)
    bold: Collection[tuple[int, str]] = ()
    """Cells in bold type, as (row position, column key)."""
    shown: pd.DataFrame | None = None
    """What the other formats show in place of `frame`, where the printed layout is not the tidy one."""

    def save(self, path: Path, simulated: bool) -> None:
        if path.suffix == ".csv":
            save_csv(self.frame, path, simulated)
        else:
            path.write_text(self.render(path.suffix[1:], simulated), encoding="utf-8")

    def render(self, markup: str, simulated: bool) -> str:
        """The table as "md", "tex" or "html"."""
        rendered = Rendered(
            label=self.label,
            caption=f"{SIMULATED} {self.caption}" if simulated else self.caption,
            headers=[column.header for column in self.columns],
            spans=[column.span for column in self.columns],
            numeric=[bool(column.format) for column in self.columns],
            rows=list(self._rows()),
            notes=self.notes,
        )
        return RENDERERS[markup](rendered)

    def _rows(self) -> Iterator[str | list[Cell]]:
        panel = None
        frame = self.frame if self.shown is None else self.shown
        for position, row in enumerate(frame.to_dict("records")):
            if self.panels and row[self.panels] != panel:
                panel = row[self.panels]
                yield self.panel_titles.get(panel, str(panel))
            yield [Cell(_text(row, column), (position, column.key) in self.bold) for column in self.columns]


def _text(row: dict[Any, Any], column: Column) -> str:
    value = row[column.key]
    if isinstance(value, str):
        text = value
    elif pd.isna(value):
        return MISSING if column.format else ""
    elif callable(column.format):
        text = column.format(value)
    else:
        whole = column.format.endswith("d")  # one missing value turns a column of counts into floats
        text = format(round(value) if whole else value, column.format)
        if text.startswith("-") and not text.strip("-0.%"):  # no negative zero
            text = format(0, column.format)
    p = row[column.starred_by] if column.starred_by else None
    return text if p is None or pd.isna(p) else text + stars(p)
