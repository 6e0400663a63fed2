"""Numbers and lists as running text."""

import math
from collections.abc import Iterable


def counted(count: float, noun: str, plural: str | None = None) -> str:
    return f"{count:,.0f} {noun if count == 1 else plural or noun + 's'}"


def joined(words: Iterable[str], limit: int = 12) -> str:
    """Such as "a, b and c", or "a, b and 4 more"."""
    every = list(words)
    if len(every) > limit:
        return listing(every, limit - 1)
    *first, last = every
    return f"{', '.join(first)} and {last}" if first else last


def listing(names: Iterable[str], limit: int) -> str:
    """Such as "a, b", or "a, b and 4 more"."""
    every = list(names)
    return ", ".join(every[:limit]) + (f" and {len(every) - limit} more" if len(every) > limit else "")


def quoted(ids: Iterable[str], limit: int = 5) -> str:
    """The first few ids for a message, in which their exact spelling shows."""
    return listing(map(repr, ids), limit)


def number(value: float, like: float | None = None) -> str:
    """To the third significant digit of `like`, or of the value itself, and never with an exponent."""
    scale = abs(value if like is None else like)
    decimals = max(0, 2 - math.floor(math.log10(scale))) if 0 < scale < math.inf else 0
    return f"{value:,.{decimals}f}".replace("-", "−")
