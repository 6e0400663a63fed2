"""Fills the page's template."""

from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gazeflow.report.chapters import Chapter
from gazeflow.wording import counted


def render_page(**content: Any) -> str:
    environment = Environment(
        loader=PackageLoader("gazeflow.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("report.html").render(content)


def skipped_by_reason(skipped: dict[str, str], chapters: dict[str, Chapter]) -> dict[str, list[str]]:
    """Joins the skipped offers, given as title and reason, with the figures that were not drawn."""
    figures = {
        f"{c.title}: {label}": reason for c in chapters.values() for label, reason in c.skipped.items()
    }
    titles: dict[str, list[str]] = {}
    for title, reason in (skipped | figures).items():
        titles.setdefault(reason, []).append(title)
    return titles


def setting_rows(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each setting that has a value, under its dotted key. The exports' names may be those of people."""
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from setting_rows(value, f"{prefix}{key}.")
        elif value not in (None, []) and f"{prefix}{key}" != "recordings.files":
            yield f"{prefix}{key}", ", ".join(map(_as_typed, value if isinstance(value, list) else [value]))


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)
