"""The names and labels of the scanpath scores and features. It imports nothing, so any job can use it."""

SCORES = {
    "fdiss": "FDISS",
    "scanmatch": "ScanMatch",
    "dtw": "DTW (px)",
    "mm_shape": "MultiMatch shape",
    "mm_direction": "MultiMatch direction",
    "mm_length": "MultiMatch length",
    "mm_position": "MultiMatch position",
    "mm_duration": "MultiMatch duration",
}

MAIN_SCORES = ("fdiss", "scanmatch", "dtw", "mm_position")
DISTANCES = ("dtw",)
"""The scores that are lower for more similar scanpaths. All others are higher, and at most 1."""

FEATURES = {
    "fixations": "Fixations",
    "mean_duration_ms": "Mean fixation duration (ms)",
    "total_dwell_ms": "Total dwell time (ms)",
    "mean_amplitude_px": "Mean saccade amplitude (px)",
    "length_px": "Scanpath length (px)",
    "dispersion_px": "Dispersion (px)",
    "hull_share": "Explored area (share of screen)",
    "centroid_x_px": "Centroid x (px)",
    "centroid_y_px": "Centroid y (px)",
}
