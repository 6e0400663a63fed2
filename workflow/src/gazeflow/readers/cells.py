"""Turns a table's cells into ids and numbers, strictly."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl

from gazeflow.readers.runs import runs_in
from gazeflow.readers.source import Source
from gazeflow.study.sheet import MISSING
from gazeflow.study.stimuli import IMAGE_SUFFIXES
from gazeflow.study.text import clean_id

NO_NUMBER = sorted({*MISSING, ".", "null", "none", "<na>"})
IMAGE_NAME = re.compile(f".+({'|'.join(map(re.escape, IMAGE_SUFFIXES))})", re.IGNORECASE)
FEW_CELLS = 1000  # Python goes through so many faster than polars starts a query
MARKS = {",": "comma", ".": "point"}


@dataclass
class NumberReader:
    """Reads decimal points and commas. `1,234` counts as a decimal only once another cell has shown that."""

    source: Source
    separator: str
    stated_mark: str = "auto"
    decimal_marks: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.decimal_marks = {mark for mark, name in MARKS.items() if name == self.stated_mark}

    @property
    def point_may_group(self) -> bool:
        return self.separator == ";" or "," in self.decimal_marks

    def cast(self, rows: pl.DataFrame, titles: dict[str, str]) -> pl.DataFrame:
        """`titles` has the header's title for each column of `rows` that is to hold numbers."""
        cells = pl.col(list(titles)).str.strip_chars()
        rows = rows.with_columns(pl.when(~cells.str.to_lowercase().is_in(NO_NUMBER)).then(cells))
        self._learn_marks(rows, list(titles))
        numbers = []
        for name, title in titles.items():
            text = rows[name].str.replace(",", ".", literal=True).str.replace("−", "-", literal=True)
            numbers.append(text.cast(pl.Float64, strict=False))
            faulty = text.is_not_null() & ~numbers[-1].is_finite().fill_null(False)
            self._refuse(rows, faulty, name, title, "which is no plain number. Correct or remove the row.")
            for mark in self._doubtful_marks() if _may_reach_thousands(name, rows[name]) else []:
                self._refuse(
                    rows,
                    _like_thousands(rows[name], mark),
                    name,
                    title,
                    "which may be thousands or decimals. Save the file without thousands separators, "
                    f"or set recordings.decimal_mark to {MARKS[mark]}.",
                )
        return rows.with_columns(numbers)

    def _learn_marks(self, rows: pl.DataFrame, names: list[str]) -> None:
        for mark in MARKS if self.stated_mark == "auto" else []:
            if mark not in self.decimal_marks and any(
                (rows[name].str.contains(mark, literal=True) & ~_like_thousands(rows[name], mark)).any()
                for name in names
            ):
                self.decimal_marks.add(mark)

    def _doubtful_marks(self) -> list[str]:
        return [mark for mark in (",." if self.point_may_group else ",") if mark not in self.decimal_marks]

    def _refuse(self, rows: pl.DataFrame, faulty: pl.Series, name: str, title: str, why: str) -> None:
        if faulty.any():
            line, cell = rows.filter(faulty).select("line", name).row(0)
            raise self.source.error(f"{title} is {cell[:40]!r}, {why}", line)


def _may_reach_thousands(name: str, cells: pl.Series) -> bool:
    """A pupil of 2,925 is in mm, unless others are in the hundreds."""
    return "pupil" not in name or cells.str.contains(r"^\d{3}").any()


def _like_thousands(cells: pl.Series, mark: str) -> pl.Series:
    return cells.str.contains(rf"^[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}$")


def distinct(column: pl.Series) -> list[str]:
    if len(column) > FEW_CELLS:
        per_run = pl.first().rle().struct.field("value")
        column = column.to_frame().select(per_run.unique(maintain_order=True)).to_series()
    return [name for name in dict.fromkeys(column.to_list()) if name is not None]


def as_ids(texts: pl.DataFrame) -> pl.DataFrame:
    """Cleaned categories. Looking a text up is slow, so it is done once for each run of equal rows."""
    runs = runs_in(texts, *texts.columns)
    cleaned = (renamed(column, lambda name: clean_id(name) or None) for column in texts[runs.firsts])
    return pl.DataFrame([column.cast(pl.Categorical) for column in cleaned])[runs.numbers()]


def renamed(column: pl.Series, rename: Callable[[str], str | None]) -> pl.Series:
    """A column of few distinct texts, each changed by `rename`."""
    names = {name: rename(name) for name in distinct(column)}
    if all(old == new for old, new in names.items()):
        return column
    return column.cast(pl.String).replace_strict(names, return_dtype=pl.String).cast(pl.Categorical)


def is_one_of(column: pl.Series, *words: str) -> pl.Series:
    """Whether each cell is one of `words`, which are in lower case, in any letter case."""
    return column.is_in(_spellings(column, words), nulls_equal=True)


def without(column: pl.Series, *words: str) -> pl.Series:
    """The column with `words`, which are in lower case, made missing."""
    for name in _spellings(column, words):
        column = column.set(column.eq_missing(name), None)
    return column


def _spellings(column: pl.Series, words: tuple[str, ...]) -> list[str]:
    return [name for name in distinct(column) if name.casefold() in words]


def stimulus_in(path: str) -> str:
    """The id of a stimulus that is given by its path. An absolute path's folders may name a person."""
    parts = [part for part in re.split(r"[\\/]+", clean_id(path).strip('"')) if part not in (".", "..")]
    absolute = len(parts) > 1 and (parts[0] in ("", "~") or parts[0].endswith(":"))
    return "/".join(parts[-1:] if absolute else parts)
