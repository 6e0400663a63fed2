"""Parses a block of delimited lines into typed columns."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from gazeflow.readers.cells import NumberReader, as_ids
from gazeflow.readers.header import Header
from gazeflow.readers.source import Block, Source

SURPLUS = "surplus"


@dataclass
class Parser:
    source: Source
    header: Header
    places: dict[str, int]
    """Each wanted column's position, by our name for it."""
    numbers: Sequence[str]
    number_reader: NumberReader
    missing: str | None = None
    """The format's code for a missing number. Others are understood too, but more slowly."""
    ragged: bool = False
    """Whether rows may have more cells than the header."""

    def rows(self, block: Block) -> pl.DataFrame:
        """`line` and the wanted columns, for each line."""
        rows = self._parse_plain_numbers(block)
        if rows is None:
            titles = {name: self.header.titles[self.places[name]] for name in self.numbers}
            rows = self.number_reader.cast(self._without_headers(self._parse_text(block)), titles)
        if not self.ragged and rows[SURPLUS].count():
            self._refuse_surplus(rows)
        names = [name for name in self.places if name not in self.numbers]
        texts = as_ids(rows[names]).get_columns() if names else []
        return pl.DataFrame([rows["line"], *texts, *(rows[name] for name in self.numbers)])

    def _parse_plain_numbers(self, block: Block) -> pl.DataFrame | None:
        """Most blocks hold only plain numbers, which polars casts as it parses."""
        if self.number_reader.point_may_group or len(set(self.places.values())) < len(self.places):
            return None
        rows = self._parse(block, self.numbers)
        finite = rows is not None and all(math.isfinite(rows[name].sum()) for name in self.numbers)
        return rows if finite else None

    def _parse_text(self, block: Block) -> pl.DataFrame:
        rows = self._parse(block)
        if rows is None and self.header.separator == "\t":  # trackers write quotes as they were typed
            rows = self._parse(block, quote=None)
        if rows is None:
            odd = (index for index, line in enumerate(block.text.split(b"\n")) if line.count(b'"') % 2)
            raise self.source.error(
                "a quote is left open, or a cell holds a line break. Correct or remove the row.",
                block.first_line + next(odd, 0),
            )
        return rows

    def _parse(
        self, block: Block, numbers: Sequence[str] = (), quote: str | None = '"'
    ) -> pl.DataFrame | None:
        """One row per line, or None if the block cannot be parsed so."""
        width = len(self.header.titles)
        places = self.places if self.ragged else {**self.places, SURPLUS: width}
        cast = {str(self.places[name]) for name in numbers}
        schema = {str(place): pl.Float64 if str(place) in cast else pl.String for place in range(width + 1)}
        try:
            rows = pl.read_csv(
                block.text,
                has_header=False,
                missing_columns="insert",
                extra_columns="ignore",
                schema=schema,
                columns=sorted(set(places.values())),
                separator=self.header.separator,
                quote_char=quote if b'"' in block.text else None,
                null_values=dict.fromkeys(cast, self.missing) if self.missing and cast else None,
                truncate_ragged_lines=True,
            )
        except pl.exceptions.ComputeError:
            return None
        if len(rows) != block.line_ends:
            return None
        lines = pl.Series("line", np.arange(len(rows), dtype=np.uint32) + block.first_line)
        return pl.DataFrame([lines, *(rows[str(place)].alias(name) for name, place in places.items())])

    def _without_headers(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Files that were joined repeat their header."""
        return rows.filter(
            ~pl.all_horizontal(
                pl.col(name).str.strip_chars(" \ufeff").eq_missing(self.header.titles[place])
                for name, place in self.places.items()
            )
        )

    def _refuse_surplus(self, rows: pl.DataFrame) -> None:
        if len(lines := rows.filter(pl.col(SURPLUS).str.strip_chars() != "")["line"]):
            raise self.source.error(
                f"more cells than the header has. Quote cells that hold {self.header.separator!r}, "
                "or correct the row.",
                lines[0],
            )


def filled(rows: pl.DataFrame) -> pl.DataFrame:
    """Without the lines that hold nothing in the wanted columns."""
    if len(rows) and all(column.has_nulls() for column in rows if column.name != "line"):
        return rows.filter(pl.any_horizontal(pl.exclude("line").is_not_null()))
    return rows


def joined(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """The parts as one frame. They are used up column by column, so that the rows are never held twice."""
    if len(parts) == 1:
        return parts[0].rechunk()
    names = parts[0].columns if parts else []
    return pl.DataFrame(
        [pl.concat([part.drop_in_place(name) for part in parts], rechunk=True) for name in names]
    )


def set_aside(block: Block, marker: re.Pattern[bytes]) -> tuple[Block, list[tuple[int, str]]]:
    """Empties the lines in which a match of `marker` ends, and gives them with their numbers."""
    text, kept, aside = b"\n" + block.text, [], []
    done, line = 1, block.first_line
    for match in marker.finditer(text):
        if match.end() > done:
            start = text.rfind(b"\n", 0, match.end()) + 1
            line += text.count(b"\n", done, start)
            kept.append(text[done:start])
            done = text.index(b"\n", match.end())
            aside.append((line, text[start:done].decode().rstrip()))
    return Block(b"".join([*kept, text[done:]]), block.first_line, block.line_ends), aside
