"""Collects the tables and figures of whatever was built, by stage or paper."""

from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup
from PIL import Image

from gazeflow.plots.figure_index import INDEX, read_index
from gazeflow.report.embedding import Embedded, embed

MAX_FIGURE_PX = (1440, 8000)
HEADINGS = {
    "quality": ("Quality", ""),
    "paper-channels": (
        "Channels paper",
        "How well each fixation or saccade predicts the next, laid out as in the paper “Saccade Amplitude "
        "and Pupil Diameter Information Channels”.",
    ),
    "paper-groups": (
        "Groups paper",
        "Where and in what order groups look, laid out as in the paper “Divergent Gaze Patterns in Artistic "
        "Viewing”.",
    ),
    "paper-units": (
        "Units paper",
        "Transitions on a grid that the gaze itself sizes, laid out as in the paper “Does descriptive text "
        "change how people look at art?”.",
    ),
    "fixations": ("Fixations", ""),
    "channels": ("Channels", ""),
    "spatial": ("Density maps", ""),
    "scanpaths": ("Scanpaths", ""),
    "units": ("Grids", ""),
    "inference": ("Tests", ""),
    "calibration": (
        "Calibration",
        "Would these tests find a difference where there is none? This study's participants were split into "
        "random groups, again and again, and tested as the papers do and as this report does.",
    ),
}


@dataclass(frozen=True)
class Illustration:
    label: str
    caption: str
    image: Embedded


@dataclass
class Chapter:
    key: str
    title: str
    lead: str
    tables: dict[str, Markup] = field(default_factory=dict)
    figures: list[Illustration] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason for each figure that was not drawn."""

    @property
    def is_paper(self) -> bool:
        return self.key.startswith("paper-")

    @property
    def is_filled(self) -> bool:
        return bool(self.tables or self.figures)


def collect_chapters(parts: list[Path]) -> dict[str, Chapter]:
    """`parts` are HTML tables and folders of figures. A stage without a heading here comes last."""
    chapters = {key: Chapter(key, *heading) for key, heading in HEADINGS.items()}
    for part in dict.fromkeys(parts):
        key = _chapter_key(part)
        chapter = chapters.setdefault(key, Chapter(key, key.replace("_", " ").capitalize(), ""))
        if part.suffix == ".html":
            chapter.tables[part.stem] = Markup(part.read_text(encoding="utf-8"))  # escaped by its renderer
        elif (part / INDEX).is_file():
            _add_figures(chapter, part)
    return {key: c for key, c in chapters.items() if c.is_filled or c.skipped}


def _chapter_key(part: Path) -> str:
    folder = part.parent.parent if part.parent.name == "work" else part.parent
    return f"paper-{folder.name}" if folder.parent.name == "papers" else folder.name


def _add_figures(chapter: Chapter, folder: Path) -> None:
    index = read_index(folder)
    chapter.skipped |= {figure["label"]: figure["reason"] for figure in index["skipped"]}
    for figure in index["figures"]:
        with Image.open(folder / f"{figure['name']}.png") as file:
            image = file.convert("RGB")
        image.thumbnail(MAX_FIGURE_PX)
        chapter.figures.append(Illustration(figure["label"], figure["caption"], embed(image)))
