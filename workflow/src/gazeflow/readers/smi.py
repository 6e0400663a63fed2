"""What SMI's exports share."""

import re

import polars as pl

from gazeflow.readers.cells import IMAGE_NAME, distinct, stimulus_in
from gazeflow.readers.export import Message, Showing
from gazeflow.readers.eyes import sides_with_gaze
from gazeflow.readers.header import split_cells
from gazeflow.readers.table import Table
from gazeflow.study.sheet import SEPARATORS
from gazeflow.study.text import clean_id

BEGAZE_IDS = {"participant": "Participant", "stimulus": "Stimulus", "trial_key": "Trial"}
FIXATION = ("fixation", "visual intake")
NO_IMAGE_MESSAGE = (
    "No message is an image's file name. Put {stimulus} in recordings.onset_message, "
    "or in the pattern of recordings.files."
)
OTHER_MEDIA = re.compile(r".+\.(avi|mp4|mkv|wmv|mpe?g|mov|rtf|pdf|html?)", re.IGNORECASE)
SCENE_VIDEO = re.compile(r"-recording\.(avi|mp4|mkv)$", re.IGNORECASE)


def gaze_sides(table: Table, title: str, eyes: list[str], both: str) -> list[str]:
    """Glasses give a corrected point for `both` eyes, beside which each eye's own is of no use."""
    present = sides_with_gaze(table, title, (*eyes, both), expected=eyes[0])
    return [both] if both in present else present


def head_worn(stimuli: pl.Series) -> str | None:
    """Why the gaze cannot be analysed, if every stimulus is the scene video of SMI's glasses."""
    names = distinct(stimuli)
    if names and all(SCENE_VIDEO.search(name) for name in names):
        return (
            "the gaze is in the scene video of head-worn glasses, not on a picture. Map it to reference "
            "views with BeGaze's Semantic Gaze Mapping, and export those."
        )
    return None


def messages_aside(table: Table, time_cell: int) -> pl.DataFrame:
    """The messages among a table's other lines, with their time in µs in the cell `time_cell`."""
    messages = []
    for line, text in table.aside:
        cells = split_cells(text, table.header.separator)
        if len(cells) > time_cell and cells[time_cell].isdecimal() and "# message:" in text.casefold():
            message = re.split("(?i)# message:", text, maxsplit=1)[1].strip(f' "{SEPARATORS}')
            messages.append((line, float(cells[time_cell]) / 1000, clean_id(message), cells[1]))
    schema = pl.Schema({"line": pl.UInt32, "time_ms": pl.Float64, "text": pl.String, "trial_key": pl.String})
    return pl.DataFrame(messages, schema, orient="row")


def showings_in(messages: list[Message]) -> list[Showing]:
    """SMI's software announces a stimulus with a message that is its file's name."""
    return [
        Showing(message.viewing, message.time_ms, stimulus=stimulus_in(message.text))
        for message in messages
        if IMAGE_NAME.fullmatch(message.text) or OTHER_MEDIA.fullmatch(message.text)
        if not message.text.startswith("UE-")  # a user's click or key
    ]
