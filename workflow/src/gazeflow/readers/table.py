"""Reads chosen columns of the table in an export, block by block."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import polars as pl

from gazeflow.readers.cells import NumberReader
from gazeflow.readers.header import Header, Titles, find_header, listed, noted
from gazeflow.readers.parsing import Parser, filled, joined, set_aside
from gazeflow.readers.source import Block, Source
from gazeflow.study.settings.recordings import Reading

CUT_OFF = "cut-off last line"
EMPTY = "empty rows and repeated headers"


@dataclass
class Table:
    source: Source
    header: Header
    reading: Reading
    missing: str | None = None
    """The format's code for a missing number."""
    other_lines: re.Pattern[bytes] | None = None
    """Marks the lines that do not follow the header. Reading puts them in `aside`."""
    aside: list[tuple[int, str]] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)

    def has(self, *columns: Titles) -> bool:
        return self.header.has(*columns)

    def require(self, *columns: Titles, remedy: str = "Export again with them.") -> None:
        if absent := [listed(titles)[0] for titles in columns if not self.has(titles)]:
            raise self.source.error(f"columns are missing: {', '.join(absent)}. {remedy}", self.header.line)

    def noted(self, *labels: str) -> str | None:
        return noted(self.source.head[: self.header.line - 1], *labels)

    def read(self, texts: Mapping[str, Titles], numbers: Mapping[str, Titles]) -> pl.DataFrame:
        """Those columns under our names, and `line`. A column that the file lacks is all null."""
        places = {name: self._place(name, titles) for name, titles in {**texts, **numbers}.items()}
        found = {name: place for name, place in places.items() if place is not None}
        number_reader = NumberReader(self.source, self.header.separator, self.reading.decimal_mark)
        wanted_numbers = [name for name in numbers if name in found]
        parser = Parser(self.source, self.header, found, wanted_numbers, number_reader, self.missing)
        parts, lines = [], 0
        for block in self._body():
            parts.append(parser.rows(self._regular(block)))
            lines += block.line_ends
        rows = filled(joined(parts))
        if rows.is_empty():
            raise self.source.error("there are no rows of data below the header. Export it again.")
        if empty := lines - len(self.aside) - len(rows):
            self.dropped[EMPTY] += empty
        return rows.with_columns(
            pl.lit(None, pl.Categorical if name in texts else pl.Float64).alias(name)
            for name in places
            if name not in found
        )

    def _place(self, name: str, titles: Titles) -> int | None:
        if chosen := self.reading.columns.get(name):
            titles = chosen
            choices = ", ".join(self.header.titles)
            self.require(chosen, remedy=f"Set recordings.columns.{name} to one of: {choices}.")
        place = self.header.find(titles)
        if place is not None and self.header.keys.count(self.header.keys[place]) > 1:
            problem = f"the column {self.header.titles[place]} occurs twice. Rename or remove one."
            raise self.source.error(problem, self.header.line)
        return place

    def _regular(self, block: Block) -> Block:
        if self.other_lines:
            block, aside = set_aside(block, self.other_lines)
            self.aside += aside
        return block

    def _body(self) -> Iterator[Block]:
        return whole_lines(self.source, self.header, self.dropped)


def whole_lines(source: Source, header: Header, dropped: Counter[str]) -> Iterator[Block]:
    """The blocks below the header. A last line without a line end is left out if it lacks cells."""
    separator, cells = header.separator.encode(), len(header.titles)
    for block in source.blocks():
        text, skip = block.text, max(header.line + 1 - block.first_line, 0)
        if skip > block.line_ends:
            continue
        text = text.split(b"\n", skip)[-1] if skip else text
        if text.endswith(b"\n"):
            yield Block(text, block.first_line + skip, block.line_ends - skip)
        elif text.count(separator) + 1 >= cells:
            yield Block(text + b"\n", block.first_line + skip, block.line_ends - skip + 1)
        elif text.strip(b"\x1a \t"):
            dropped[CUT_OFF] += 1


def open_table(source: Source, reading: Reading, *columns: Titles, missing: str | None = None) -> Table:
    header = find_header(source, *columns)
    if header is None:
        titles = ", ".join(listed(titles)[0] for titles in columns)
        raise source.error(
            f"no header with the columns {titles}. Check recordings.format and recordings.columns."
        )
    return Table(source, header, reading, missing)
