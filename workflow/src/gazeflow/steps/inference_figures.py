"""The figures of the `inference` stage."""

from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from gazeflow.images.picture import Pictures
from gazeflow.inference.labels import mean_label
from gazeflow.plots.clusters import cluster_figure
from gazeflow.plots.effects import effect_figure
from gazeflow.plots.figure_set import FigureSet, Plot
from gazeflow.plots.style import group_colours
from gazeflow.study.facts import Facts

EFFECTS = (
    "Differences between groups in people's means, with 95% intervals before adjustment. "
    "A filled dot has an adjusted p below .05."
)
CLUSTERS = (
    "Where {} and {} differ in fixation density. Filled areas have a family-wise p below .05 across all "
    "pictures and pairs of groups; a dotted line marks the heaviest other cluster. A cluster shows that "
    "there is a difference in that region, not its exact edge. The strongest evidence comes first."
)


def draw_tests(
    tests: pd.DataFrame, clusters: pd.DataFrame, pictures: Pictures, facts: Facts, max_stimuli: int
) -> FigureSet:
    def plots() -> Iterator[Plot]:
        pairs = tests[tests["kind"] == "pair"]
        labels = {key: mean_label(*key) for key in zip(pairs["family"], pairs["measure"], strict=True)}
        yield Plot("effects", "Effect sizes", EFFECTS, effect_figure(pairs, labels))
        colours = group_colours(facts.groups)
        for number, (a, b) in enumerate(combinations(facts.groups, 2), start=1):
            found = clusters[(clusters["group_a"] == a) & (clusters["group_b"] == b)]
            least_p = found.groupby("stimulus")["p_adjusted"].min()
            shown = sorted(pictures.all, key=lambda picture: least_p.get(picture.stimulus, 2))[:max_stimuli]
            figure = cluster_figure(found, shown, {group: colours[group] for group in (a, b)})
            yield Plot(f"clusters{number}", f"Difference clusters {number}", CLUSTERS.format(a, b), figure)

    return FigureSet(plots())
