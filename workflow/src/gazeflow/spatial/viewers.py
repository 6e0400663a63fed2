"""Whose each fixation is. A viewer is one person on one stimulus."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

IDS = ["participant", "group", "stimulus"]


def viewers_of(fixations: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """A row of IDS for each viewer, sorted by stimulus and participant, and each fixation's row there.

    Comparing text is slow, so it is done once for each run of a viewer's fixations.
    """
    ids = pa.table([fixations[name].array for name in IDS], IDS)
    changes = (pc.not_equal(ids[name][1:], ids[name][:-1]).to_numpy() for name in ("participant", "stimulus"))
    ends = np.flatnonzero(np.append(np.logical_or(*changes), len(ids) > 0)) + 1
    people, _, stimuli = runs = np.array([column.to_numpy() for column in ids.take(ends - 1).columns])
    person, stimulus = (np.unique(names, return_inverse=True)[1] for names in (people, stimuli))
    _, first, viewer = np.unique(stimulus * len(ends) + person, return_index=True, return_inverse=True)
    return runs.T[first], viewer.astype(np.int32).repeat(np.diff(ends, prepend=0))
