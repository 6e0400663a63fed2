"""The figures of the `quality` stage."""

from collections.abc import Iterator

import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.plots import quality as plots
from gazeflow.plots.figure_set import FigureSet, Plot, Skipped
from gazeflow.quality.summaries import exclusions_by_group
from gazeflow.study.facts import Facts

PICTURES_PER_PAGE = 12
NO_SAMPLES = "The exports hold fixations, not raw samples."


def quality_figures(
    people: pd.DataFrame,
    completeness: pd.DataFrame,
    trials: pd.DataFrame,
    fixations: pd.DataFrame,
    pictures: Pictures,
    facts: Facts,
    min_valid_share: float,
    max_stimuli: int,
) -> FigureSet:
    labelled, colours = plots.in_coloured_groups(people[people["recorded"]], facts.groups)

    def figures() -> Iterator[Plot | Skipped]:
        caption = "Who saw what. A cell counts as kept if any of that person's viewings of the picture was."
        yield Plot(
            "completeness",
            "Completeness",
            caption,
            plots.completeness_grid(completeness, labelled, pictures.titles),
        )
        yield _tracking(labelled, colours, min_valid_share)
        if not trials["included"].all():
            caption = "The share of each group's trials that was left out, by cause."
            yield Plot(
                "exclusions", "Exclusions", caption, plots.exclusion_bars(exclusions_by_group(people, trials))
            )
        yield from _overlays(plots.with_group(fixations, labelled), pictures, colours, max_stimuli)
        yield _agreement(plots.with_group(trials, labelled), labelled, colours)

    return FigureSet(figures())


def _tracking(people: pd.DataFrame, colours: dict[str, str], min_valid_share: float) -> Plot | Skipped:
    if people["lost_share"].isna().all():
        return Skipped("Tracking quality", NO_SAMPLES)
    caption = (
        "Each person's loss, noise and sampling rate over all their trials, kept or not. Loss is the share "
        "of the elapsed time without valid gaze; a trial above the dashed line is left out."
    )
    return Plot(
        "tracking",
        "Tracking quality",
        caption,
        plots.tracking_by_person(people, colours, 1 - min_valid_share),
    )


def _overlays(
    fixations: pd.DataFrame, pictures: Pictures, colours: dict[str, str], max_stimuli: int
) -> Iterator[Plot]:
    viewed = set(fixations["stimulus"].unique())
    shown = [picture for picture in pictures.all if picture.stimulus in viewed][:max_stimuli]
    for page, start in enumerate(range(0, len(shown), PICTURES_PER_PAGE), 1):
        some = shown[start : start + PICTURES_PER_PAGE]
        which = f"pictures {start + 1} to {start + len(some)} of {len(viewed)}"
        caption = (
            f"Fixations on {'each picture' if len(some) == len(viewed) else which}, thinned to "
            f"{plots.MAX_OVERLAID_FIXATIONS:,} where there are more. They should gather on what draws the "
            "eye; a shifted cloud means a wrong place or resolution."
        )
        yield Plot(f"overlay{page}", "Overlay", caption, plots.overlay(some, fixations, colours))


def _agreement(trials: pd.DataFrame, people: pd.DataFrame, colours: dict[str, str]) -> Plot | Skipped:
    compared = trials[trials["vendor_kappa"].notna()]
    if compared.empty:
        reason = "This needs fixations detected here, from exports that also hold the vendor's own."
        return Skipped("Agreement with the vendor", reason)
    caption = (
        "The fixations detected here against those in the exports: their number in each trial, and how well "
        "the two agree on which samples belong to a fixation (median of each person's trials)."
    )
    return Plot(
        "vendor_agreement",
        "Agreement with the vendor",
        caption,
        plots.vendor_agreement(compared, people, colours),
    )
