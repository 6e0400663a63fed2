"""Divisions whose denominator may be zero."""

import numpy as np


def ratio(numerator: np.ndarray | float, denominator: np.ndarray) -> np.ndarray:
    """NaN where there is nothing to divide by."""
    return numerator / np.where(denominator > 0, denominator, np.nan)


def normalised(amounts: np.ndarray) -> np.ndarray:
    """Shares along the last axis; zeros where there is nothing to share."""
    totals = amounts.sum(axis=-1, keepdims=True)
    return amounts / np.where(totals > 0, totals, 1)
