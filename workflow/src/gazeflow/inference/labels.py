"""What the families and kinds of test are called, and which way their measures point."""

from gazeflow.channels.names import CHANNELS
from gazeflow.low_level.per_trial import MEASURES as LOW_LEVEL
from gazeflow.scanpaths.scores import DISTANCES, FEATURES, SCORES
from gazeflow.spatial.names import METRICS

LOWER_IS_CLOSER = ("kl", *DISTANCES)
FAMILIES = {
    "maps": "Map metrics",
    "clusters": "Cluster maps",
    "congruency": "Congruency",
    "scanpaths": "Scanpath scores",
    "features": "Scanpath features",
    "low_level": "Low-level measures",
    "channels": "Channel information",
    "transitions": "Transitions",
}
MEANS = {
    "congruency": ("Congruency: ", METRICS),
    "scanpaths": ("Cohesion: ", SCORES),
    "features": ("", FEATURES),
    "low_level": ("", LOW_LEVEL),
    "channels": ("Information: ", CHANNELS),
}


def mean_label(family: str, measure: str) -> str:
    """Names a measure whose group means are compared."""
    prefix, labels = MEANS[family]
    return prefix + labels[measure]
