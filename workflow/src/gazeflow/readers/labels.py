"""The vendor's fixations, in exports that label each sample with its fixation."""

import numpy as np
import polars as pl

from gazeflow.ratios import ratio
from gazeflow.readers.runs import runs_among

LONGEST_BREAK_MS = 100
"""A fixation that goes on after a longer break is another one with the same number."""


def labelled_fixations(rows: pl.DataFrame, viewings: pl.DataFrame, step_ms: float) -> pl.DataFrame:
    """One row per `fixation` and viewing.

    What `fixation_x_px`, `fixation_y_px` and `fixation_duration_ms` do not give comes from the samples.
    """
    viewing, number, time_ms = (rows[name].to_numpy() for name in ("viewing", "fixation", "time_ms"))
    inside = np.flatnonzero(~np.isnan(number))
    bounds = runs_among(viewing[inside], number[inside]).bounds
    first, last = inside[bounds[:-1]], inside[bounds[1:] - 1]  # each fixation's first and last row
    gaze = {name: rows[name].to_numpy() for name in ("x_px", "y_px", "pupil")}
    onset_ms, last_ms = time_ms[first], time_ms[last]

    measured = {name: _means(values[inside], bounds[:-1]) for name, values in gaze.items()}
    measured = {"duration_ms": last_ms - onset_ms + step_ms, **measured}
    told = {name: rows[title][first].to_numpy() for name in measured if (title := f"fixation_{name}") in rows}
    if "duration_ms" in told:
        next_ms, viewing_end_ms = _next_gaze_ms(time_ms, gaze["x_px"], last), viewings["end_ms"].to_numpy()
        room_ms = np.minimum(next_ms, viewing_end_ms[viewing[first]]) - onset_ms
        told["duration_ms"] = _within_viewing(told["duration_ms"], room_ms, viewing[first], step_ms)
    told = {name: np.where(np.isnan(given), measured[name], given) for name, given in told.items()}
    people = viewings["participant"].to_numpy()[viewing[first]]
    fixations = {
        "viewing": viewing[first],
        "onset_ms": onset_ms,
        **(measured | told),
        "continued": _continued(number[first], people, onset_ms[1:] - last_ms[:-1]),
    }
    return pl.DataFrame(fixations, nan_to_null=True)


def _means(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Of the known values from each start up to the next."""
    known = ~np.isnan(values)
    return ratio(np.add.reduceat(np.where(known, values, 0), starts), np.add.reduceat(known, starts))


def _next_gaze_ms(time_ms: np.ndarray, x_px: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The time of the first valid sample after each of those rows; infinity if there is no later one."""
    valid = np.flatnonzero(~np.isnan(x_px))
    next_ms = np.append(time_ms[valid], np.inf)[valid.searchsorted(after, "right")]
    return np.where(next_ms > time_ms[after], next_ms, np.inf)


def _within_viewing(
    told_ms: np.ndarray, room_ms: np.ndarray, viewing: np.ndarray, step_ms: float
) -> np.ndarray:
    """The vendor's duration covers the whole fixation, also what lies before or after the viewing."""
    borders = np.diff(viewing, prepend=-1, append=-1) != 0
    first_or_last = borders[:-1] | borders[1:]
    return np.where(first_or_last & (told_ms > room_ms + step_ms), room_ms, told_ms)


def _continued(numbers: np.ndarray, people: np.ndarray, breaks_ms: np.ndarray) -> np.ndarray:
    """Whether each is the rest of the fixation before it."""
    same = (numbers[1:] == numbers[:-1]) & (people[1:] == people[:-1])
    return np.append(False, same & (breaks_ms >= 0) & (breaks_ms <= LONGEST_BREAK_MS))
