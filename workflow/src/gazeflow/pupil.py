"""What counts as a measured pupil."""

LOST_PUPIL_MM = 0.5


def lost_up_to(in_mm: bool) -> float:
    """Sizes up to this are a tracker's code for a pupil that it did not see."""
    return LOST_PUPIL_MM if in_mm else 0
