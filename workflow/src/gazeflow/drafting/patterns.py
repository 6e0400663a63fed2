"""Finds the pattern of `recordings.files` in the exports' names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from gazeflow.drafting.survey import FoundExport

TOKENS = re.compile(r"(\{stimulus\}|[\s_./-]+)")
REPETITION = re.compile(r"(block|run|ses|session|part|trial|day|eye)\d*", re.IGNORECASE)


def pattern_of(exports: Sequence[FoundExport], images: Sequence[str]) -> str:
    """One pattern for exports of one kind. It names what the files do not say inside."""
    names = [found.name for found in exports]
    if not any(found.summary.stimuli for found in exports):
        marked = [_with_stimulus_marked(name, images) for name in names]
        if all("{stimulus}" in name for name in marked):
            names = marked
    split = [TOKENS.split(name) for name in names]
    with_participant = not names_inside_hold(exports)
    if len({len(tokens) for tokens in split}) == 1:
        pattern = _by_tokens(list(zip(*split, strict=True)), with_participant)
        return re.sub(r"\*([\s_.-]+\*)+", "*", pattern)
    return _by_ends(split, "{participant}" if with_participant else "*")


def names_inside_hold(exports: Sequence[FoundExport]) -> bool:
    """Whether the files name their people. One name for several viewings of a picture may be a default."""
    if not all(found.summary.participants for found in exports):
        return False
    if any(len(found.summary.participants) > 1 for found in exports):
        return True
    unconfirmed = [found for found in exports if found.summary.participants[0] not in found.name]
    viewings = Counter(
        (found.summary.participants[0], *sorted(found.summary.stimuli)) for found in unconfirmed
    )
    return all(count == 1 or len(viewing) == 1 for viewing, count in viewings.items())


def _with_stimulus_marked(name: str, images: Sequence[str]) -> str:
    for stem in sorted((PurePosixPath(image).stem for image in images), key=len, reverse=True):
        marked = re.sub(rf"(?<![^\W_]){re.escape(stem)}(?![^\W_])", "{stimulus}", name, count=1)
        if marked != name:
            return marked
    return name


def _by_tokens(columns: list[tuple[str, ...]], with_participant: bool) -> str:
    """In names that are built alike, the participant is the part that varies most."""
    parts = [column[0] if len(set(column)) == 1 else "*" for column in columns]
    if not with_participant:
        return "".join(parts)
    candidates = [
        column
        for place, column in enumerate(columns)
        if parts[place] == "*"
        and not REPETITION.fullmatch(column[0])
        and not (place > 1 and REPETITION.fullmatch(parts[place - 2]))
    ]
    if not candidates:  # one person: the first word of the file's name
        return re.sub(r"(?<![^/])[^/.{_*]+(?=[^/]*$)", "{participant}", "".join(parts), count=1)
    chosen = max(candidates, key=lambda column: len(set(column)))
    return "".join(
        "{participant}" if column == chosen else part for column, part in zip(columns, parts, strict=True)
    )


def _by_ends(split: list[list[str]], field: str) -> str:
    """In names of different builds, `field` is what lies between their common start and end."""
    start = _common_start(split)
    end = _common_start([tokens[len(start) :][::-1] for tokens in split])[::-1]
    middle = "".join(split[0][len(start) : len(split[0]) - len(end)])
    return "".join([*start, "*/" * middle.count("/"), field, *end])


def _common_start(split: list[list[str]]) -> list[str]:
    return [
        column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*split, strict=False))
    ]
