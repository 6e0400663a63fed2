"""How the paper's tables name stimuli and pairs of groups."""

import pandas as pd

from gazeflow.images.picture import Pictures

ALL_STIMULI = "All stimuli"
MAX_LISTED = 30  # people in a note


def with_titles(frame: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """Adds `title`, and sorts by the sheet's order. Rows without a stimulus are about all, and come last."""
    position = {stimulus: index for index, stimulus in enumerate(pictures.by_stimulus)}
    titles = pictures.titles
    ordered = frame.sort_values("stimulus", key=lambda ids: ids.map(position), kind="stable")
    ordered.insert(1, "title", [titles.get(stimulus, ALL_STIMULI) for stimulus in ordered["stimulus"]])
    return ordered.reset_index(drop=True)


def pair_names(frame: pd.DataFrame) -> list[str]:
    pairs = zip(frame["group_a"], frame["group_b"], strict=True)
    return [f"within {first}" if first == second else f"{first} vs {second}" for first, second in pairs]
