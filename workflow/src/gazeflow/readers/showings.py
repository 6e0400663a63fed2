"""When each stimulus was shown, by the export and by the onset and offset messages that the study names."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from gazeflow.errors import InputError
from gazeflow.readers.cells import stimulus_in
from gazeflow.readers.export import Export, Message, Showing
from gazeflow.study.settings.recordings import Reading
from gazeflow.study.stimuli import PLACE_COLUMNS

LEAD_MS = 100
"""An onset message may come this long before the export says that the stimulus is on."""
SHOWING_SCHEMA = pl.Schema(
    {
        "viewing": pl.Int32,
        "shown_from_ms": pl.Float64,
        "shown_to_ms": pl.Float64,
        "shown": pl.String,
        **{f"shown_{name}": pl.Float64 for name in PLACE_COLUMNS},
    }
)


def spans_of(export: Export, reading: Reading, dropped: Counter[str]) -> pl.DataFrame:
    """A row like the export's viewings for each showing; `viewing` is the one that it lies in."""
    if not (export.showings or reading.onset_message or reading.offset_message):
        return export.viewings
    whole = export.viewings.select(
        "viewing", "start_ms", pl.col("end_ms").fill_null(math.inf), "stimulus"
    ).iter_rows()
    showings = _until_next(export.showings or [Showing(*row) for row in whole])
    if reading.onset_message:
        onsets = _matching(export, reading.onset_message, "onset_message")
        showings = _until_next(_from_onsets(showings, onsets, dropped))
    if reading.offset_message:
        showings = _to_offsets(showings, _matching(export, reading.offset_message, "offset_message"))
    rows = [(s.viewing, s.start_ms, s.end_ms, s.stimulus, *(s.place or [None] * 4)) for s in showings]
    spans = pl.DataFrame(rows, SHOWING_SCHEMA, orient="row").join(
        export.viewings, "viewing", maintain_order="left"
    )
    spans = spans.with_columns(
        *(pl.coalesce(f"shown_{name}", name).alias(name) for name in PLACE_COLUMNS),
        stimulus=pl.coalesce("shown", "stimulus"),
        start_ms=pl.max_horizontal("start_ms", "shown_from_ms"),
        end_ms=pl.min_horizontal("end_ms", "shown_to_ms").replace(math.inf, None),
    )
    recorded = spans.filter((pl.col("end_ms") > pl.col("start_ms")).fill_null(True))
    dropped["stimuli shown while nothing was recorded"] += (
        spans["stimulus"].count() - recorded["stimulus"].count()
    )
    return recorded.select(export.viewings.columns)


def _until_next(showings: Iterable[Showing]) -> list[Showing]:
    """In order, and each ending at the latest when the next one starts."""
    ordered = sorted(showings, key=lambda showing: (showing.viewing, showing.start_ms))
    for index, showing in enumerate(ordered):
        following = [
            other.start_ms for other in ordered[index + 1 : index + 2] if other.viewing == showing.viewing
        ]
        ordered[index] = replace(showing, end_ms=min([showing.end_ms, *following]))
    return ordered


def _matching(export: Export, words: str, setting: str) -> list[tuple[Message, str | None]]:
    """The messages that hold `words`, each with the stimulus that it names."""
    parts = (re.escape(part) for part in " ".join(words.split()).split("{stimulus}"))
    pattern = re.compile(rf"(?<!\w){'(.+)'.join(parts)}(?!\w)", re.IGNORECASE)
    matches = [(message, pattern.search(message.text)) for message in export.messages]
    found = [
        (message, stimulus_in(match[1]) if match.groups() else None) for message, match in matches if match
    ]
    if not found:
        raise InputError(
            f"no message holds {words!r}, which recordings.{setting} asks for. "
            "`gazeflow inspect` lists the file's messages."
        )
    return found


def _from_onsets(
    showings: list[Showing], onsets: list[tuple[Message, str | None]], dropped: Counter[str]
) -> list[Showing]:
    """Each showing from its first onset message. A message that names a stimulus always starts one."""
    keys = [(showing.viewing, showing.start_ms - LEAD_MS) for showing in showings]
    started, taken = [], set()
    for message, stimulus in onsets:
        index = bisect_right(keys, (message.viewing, message.time_ms)) - 1
        if (
            index < 0
            or keys[index][0] != message.viewing
            or message.time_ms > showings[index].end_ms - LEAD_MS
        ):
            index += _announces(message, showings, index + 1)
        if index >= 0 and showings[index].viewing >= message.viewing and (stimulus or index not in taken):
            taken.add(index)
            named = stimulus or showings[index].stimulus
            started.append(replace(showings[index], start_ms=message.time_ms, stimulus=named))
    missed = (showing for index, showing in enumerate(showings) if index not in taken)
    dropped["trials without the onset message"] += sum(showing.stimulus is not None for showing in missed)
    return started


def _announces(message: Message, showings: list[Showing], index: int) -> bool:
    """Whether the message comes ahead of that showing, in its viewing or just before it."""
    if index >= len(showings):
        return False
    showing = showings[index]
    return showing.viewing == message.viewing or 0 <= showing.start_ms - message.time_ms <= LEAD_MS


def _to_offsets(showings: list[Showing], offsets: list[tuple[Message, str | None]]) -> list[Showing]:
    times_ms = defaultdict(list)
    for message, _ in offsets:
        times_ms[message.viewing].append(message.time_ms)
    return [
        replace(
            shown, end_ms=min([shown.end_ms, *(t for t in times_ms[shown.viewing] if t > shown.start_ms)])
        )
        for shown in showings
    ]
