"""The groups compared by their maps, features, scanpaths and congruency: Figures 2, 3, 4 and 17."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from gazeflow.inference import lookup
from gazeflow.inference.labels import LOWER_IS_CLOSER
from gazeflow.papers.groups.figures.material import Drawn, Material
from gazeflow.papers.groups.figures.parts import REFERENCE_LINE, boxes_caption, compare_groups
from gazeflow.papers.groups.layout import EXACT_DTW, STARS, with_arrow
from gazeflow.papers.groups.samples import group_pairs, paired_by_stimulus, person_means, scanpaths
from gazeflow.plots.charts import heatmap
from gazeflow.plots.style import NEUTRAL, SEQUENTIAL, panels
from gazeflow.scanpaths.scores import FEATURES, SCORES
from gazeflow.spatial.names import CONGRUENCY_METRICS, METRICS
from gazeflow.tables.table import stars


def directed_agreement(material: Material) -> Drawn:
    groups, names = material.facts.groups, list(material.labels.values())
    means = material.frames["directed"].groupby(["source", "target"])[list(METRICS)].mean()
    figure, axes = panels(len(METRICS), 3 if len(groups) < 6 else 2, 1.6 + 0.17 * len(groups))
    for ax, metric in zip(axes, METRICS, strict=True):
        values = means[metric].unstack().reindex(index=groups, columns=groups).to_numpy()
        # Without a margin, the least difference would span all colours.
        margin = material.frames["directed"][metric].std(ddof=0) / 2 + 0.001
        scale = {"vmin": means[metric].min() - margin, "vmax": means[metric].max() + margin}
        colour_map = f"{SEQUENTIAL}_r" if metric in LOWER_IS_CLOSER else SEQUENTIAL
        heatmap(ax, values, names, names, ".3f", cmap=colour_map, **scale)
        for text in ax.texts:
            target, source = (groups[int(index)] for index in text.get_position())
            test = lookup.difference(material.tests["maps"], metric, source, target)
            text.set_text(f"{text.get_text()}\n{stars(test['p_adjusted'])}".strip().replace("-", "−"))
        ax.set_title(with_arrow(metric), pad=4)
        ax.add_patch(Rectangle((0, 0), 1, 1, transform=ax.transAxes, color="#F2F2F2", zorder=-1))
    figure.set_layout_engine("constrained", hspace=0.07)
    figure.supxlabel("Group whose fixations are predicted", size=8)
    figure.supylabel("Group whose map predicts", size=8)
    material.key(figure)
    return figure, (
        "How well each group's density map predicts each other group, as means over the pictures. Brighter "
        "is closer, on a scale of each panel's own. A star says that the two groups' maps agree less than "
        f"those of random groups. {STARS}"
    )


def feature_distributions(material: Material) -> Drawn:
    paths = scanpaths(material.features, material.participants)
    figure, axes = panels(len(FEATURES), height_in=1.85)
    for ax, (feature, label) in zip(axes, FEATURES.items(), strict=True):
        compare_groups(ax, material, paths, feature, label, "features")
    material.legend(figure)
    return figure, f"The nine features over all scanpaths. {boxes_caption(material)}"


def scanpath_similarity(material: Material) -> Drawn:
    groups, labels, tests = material.facts.groups, material.labels, material.tests["scanpaths"]
    pairs = [*((group, group) for group in groups), *group_pairs(material.facts)]
    by_stimulus = [paired_by_stimulus(material.frames["means"], *pair)[list(SCORES)] for pair in pairs]
    figure, axes = panels(len(SCORES), 4, 1 + 0.14 * len(pairs), sharey=True)
    for ax, score in zip(axes, SCORES, strict=True):
        means = np.array([scores[score].mean() for scores in by_stimulus])
        errors = np.array([scores[score].sem() for scores in by_stimulus])
        ax.hlines(range(len(pairs)), means - errors, means + errors, color=NEUTRAL, linewidth=0.7)
        for row, (a, b) in enumerate(pairs):
            test = lookup.overall(tests, score) if a == b else lookup.difference(tests, score, a, b)
            _pair_mark(ax, row, means[row], material.colours[a], material.colours[b], test)
        ax.axhline(len(groups) - 0.5, **REFERENCE_LINE)
        ax.set_xlabel(with_arrow(score).replace("DTW", "DTW (px)"))
        low, high = ax.get_xlim()
        ax.set_xlim(low, high + 0.15 * (high - low))  # room for stars
        ax.locator_params(axis="x", nbins=3)
        ax.ticklabel_format(axis="x", useOffset=False)
    axes[0].set_yticks(range(len(pairs)), [f"{labels[a]} – {labels[b]}" for a, b in pairs])
    axes[0].set_ylim(len(pairs) - 0.5, -0.5)
    figure.set_layout_engine("constrained", hspace=0.05)
    material.legend(figure)
    return figure, (
        "Scanpath similarity within groups (above the dotted line) and between them (below): means over the "
        "pictures, with their standard errors. Arrows point to more similar, and MM is MultiMatch. Stars say "
        f"that the groups differ in cohesion (above), or that two groups differ (below). {STARS} {EXACT_DTW}"
    )


def congruency(material: Material) -> Drawn:
    labels = {metric: METRICS[metric] for metric in CONGRUENCY_METRICS}
    if material.facts.groups:
        labels |= {f"{metric}_matched": f"{label}, size-matched" for metric, label in labels.items()}
    people = person_means(material.frames["congruency"], list(labels))
    figure, axes = panels(len(labels), height_in=2.1, sharey="col")
    for ax, (column, label) in zip(axes, labels.items(), strict=True):
        compare_groups(ax, material, people, column, label, "congruency" if column in METRICS else "")
    material.legend(figure)
    matched = (
        " Below, each is predicted from equally many others in every group." if material.facts.groups else ""
    )
    return figure, (
        "How well the rest of their group predicts each person: a dot is a person's mean over the "
        f"pictures.{matched} {boxes_caption(material)}"
    )


def _pair_mark(ax: Axes, row: int, mean: float, left: str, right: str, test: pd.Series) -> None:
    """A disc in both groups' colours, and the test's stars at the panel's edge."""
    ax.plot(
        mean,
        row,
        "o",
        fillstyle="left",
        markerfacecolor=left,
        markerfacecoloralt=right,
        markeredgewidth=0,
        ms=6.5,
    )
    if mark := stars(test["p_adjusted"]):
        ax.text(1, row + 0.15, mark, transform=ax.get_yaxis_transform(), ha="right", va="center", size=7)
