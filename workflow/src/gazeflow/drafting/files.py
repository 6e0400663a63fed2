"""The text of a draft's study file and sheets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

from gazeflow.drafting.draft import SHEETS, Draft
from gazeflow.study.stimuli import PLACE_COLUMNS
from gazeflow.study.study_file import STUDY_FILE


def draft_texts(draft: Draft, folder_name: str) -> dict[str, str]:
    """Each file's text, by its name."""
    unplaced = [None] * len(PLACE_COLUMNS)
    return {
        STUDY_FILE: _study_text(draft, folder_name),
        SHEETS[0]: _sheet_text(["participant", "group"], draft.group_of.items()),
        SHEETS[1]: _sheet_text(
            ["stimulus", "image", "title", *PLACE_COLUMNS],
            ([stimulus, image, None, *unplaced] for stimulus, image in draft.image_of.items()),
        ),
    }


def _study_text(draft: Draft, folder_name: str) -> str:
    name = re.sub(r"[^\w-]+", "_", folder_name)[:60].strip("_")
    width_px, height_px = draft.screen_px or (None, None)
    lines = [
        "# Drafted by `gazeflow init`. docs/study-file.md describes every key.",
        f"name: {_quoted(name if name and name.casefold() != 'audit' else 'study')}",
        "recordings:",
        "  files:",
        *(f"    - {_quoted(pattern)}" for pattern in draft.patterns),
        _sheet_line("participants", SHEETS[0], bool(draft.group_of)),
        _sheet_line("stimuli", SHEETS[1], bool(draft.image_of)),
        "screen:",
        _screen_line("width_px", width_px, "the screen's resolution"),
        _screen_line("height_px", height_px, "the screen's resolution"),
        _screen_line("width_mm", draft.width_mm, "the width of the visible screen area"),
        _screen_line("distance_mm", draft.distance_mm, "the viewing distance"),
    ]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _sheet_line(key: str, sheet: str, has_rows: bool) -> str:
    return f"{key}: {sheet}" if has_rows else f"# {key}: {sheet}  (once it has rows)"


def _screen_line(key: str, value: float | None, meaning: str) -> str:
    return f"  {key}: {value:g}" if value else f"  {key}:  # unknown, so fill in {meaning}"


def _sheet_text(header: list[str], rows: Iterable[Sequence[str | None]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
