"""Each row of an export gives a sample or a fixation, or is counted as left out."""

import gzip

import pytest

from gazeflow.readers.formats import read_export
from readers import exports
from readers.exports import read_trials, save, table

EMPTY = "empty rows and repeated headers"


def test_tobiis_fixation_columns_count_each_row_that_gives_no_fixation(tmp_path):
    lines = [
        "ParticipantName,MediaName,GazeEventType,FixationIndex,GazeEventDuration,FixationPointX,FixationPointY",
        *["P1,a.png,Fixation,1,200,10,20"] * 3,
        "P1,a.png,Saccade,,17,,",
        "P1,No media,Unclassified,,900,,",
        "P1,a.png,Fixation,,100,10,20",
        "P1,a.png,Fixation,2,100,0,0",
        "P1,a.png,Fixation,3,100,10,",
    ]
    trials = read_trials(save(tmp_path, "\n".join(lines) + "\n"))
    assert len(trials.fixations) == 1
    assert trials.dropped == {
        "rows that are no fixations": 3,
        "rows that repeat a fixation": 2,
        "vendor's fixations without a position": 2,
    }


def test_pupil_player_counts_the_further_rows_of_its_fixations(tmp_path):
    frame = {"start_timestamp": 9.5, "duration": 200, "norm_pos_x": 0.25, "norm_pos_y": 0.75}
    frames = [(1, True), (1, True), (1, False), (2, False), (2, False)]
    text = table([{**frame, "fixation_id": number, "on_surf": str(on)} for number, on in frames], ",")
    trials = read_trials(save(tmp_path, text, "fixations_on_surface_Mona.csv"))
    assert len(trials.fixations) == 1
    assert trials.dropped == {"fixations that are not on the picture": 1, "rows that repeat a fixation": 3}


def test_each_line_of_an_asc_file_is_read_or_counted(tmp_path):
    text = exports.eyelink_asc()
    export = read_export(save(tmp_path, text))
    assert len(export.samples) + len(export.fixations) + export.dropped.total() == text.count("\n")


@pytest.mark.parametrize("write", [write for write in exports.WRITERS if write is not exports.eyelink_asc])
def test_empty_rows_are_counted(tmp_path, write):
    before = read_export(save(tmp_path, write())).dropped
    assert read_export(save(tmp_path, write() + "\n\n")).dropped - before == {EMPTY: 2}


def test_repeated_headers_and_rows_with_only_unread_cells_are_counted(tmp_path):
    header = "time_ms,x_px,y_px,note\n"
    export = read_export(save(tmp_path, f"{header}0,1,2,\n,,,paused\n{header}20,1,2,\n"))
    assert (len(export.samples), export.dropped) == (2, {EMPTY: 2})


def test_bids_counts_what_the_second_eye_and_the_events_lose(tmp_path):
    path = exports.write_bids(tmp_path)
    second, events = (next(path.parent.glob(pattern)) for pattern in ("*eye2*", "*events.tsv"))
    second.write_bytes(gzip.compress(gzip.decompress(second.read_bytes()) + b"99999\t1"))
    events.write_text(events.read_text() + "12.5")
    assert read_export(path).dropped == {"cut-off last line": 1, "cut-off last line in events.tsv": 1}
