"""A folder of captioned figures, each as PNG and PDF."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure
from pydantic_core import to_json

from gazeflow.plots.figure_index import INDEX

STAMP_HEIGHT_IN = 0.16


@dataclass(frozen=True)
class Plot:
    name: str
    """The files' stem, such as "figure3". Never a user's text: number the pages instead."""
    label: str
    """Such as "Figure 3"."""
    caption: str
    figure: Figure


@dataclass(frozen=True)
class Skipped:
    """A figure that the study cannot support."""

    label: str
    reason: str


@dataclass(frozen=True)
class FigureSet:
    plots: Iterable[Plot | Skipped]
    """Best a generator, so that one figure at a time is in memory."""

    def save(self, folder: Path, simulated: bool) -> None:
        """Also writes an index of the captions and of what was skipped."""
        folder.mkdir()
        drawn, skipped = [], []
        for plot in self.plots:
            if isinstance(plot, Skipped):
                skipped.append(plot)
                continue
            _save(plot.figure, folder / plot.name, simulated)
            drawn.append({"name": plot.name, "label": plot.label, "caption": plot.caption})
        (folder / INDEX).write_bytes(to_json({"figures": drawn, "skipped": skipped}, indent=2))


def _save(figure: Figure, stem: Path, simulated: bool) -> None:
    if simulated:
        _stamp(figure, "Simulated data")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        settle_layout(figure)
        figure.savefig(f"{stem}.png", metadata={"Software": None}, pil_kwargs={"compress_level": 1})
        figure.savefig(f"{stem}.pdf", metadata={"CreationDate": None, "Creator": None, "Producer": None})


def settle_layout(figure: Figure) -> None:
    """Lays the panels out once, instead of in an extra drawing pass per format."""
    if layout := figure.get_layout_engine():
        layout.execute(figure)
        figure.set_layout_engine(None)
        for ax in figure.axes:  # the solver's last digits vary from run to run, and would change the bytes
            left, bottom, width, height = (round(v * 2**20) / 2**20 for v in ax.get_position(True).bounds)
            ax.set_position((left, bottom, width, height))


def _stamp(figure: Figure, text: str) -> None:
    """Adds a strip below the panels, so that the stamp covers nothing."""
    height_in = figure.get_figheight() + STAMP_HEIGHT_IN
    figure.set_figheight(height_in)
    share = STAMP_HEIGHT_IN / height_in
    if layout := figure.get_layout_engine():
        layout.set(rect=(0, share, 1, 1 - share))  # type: ignore[call-arg]
    figure.text(0.995, share / 2, text, ha="right", va="center", size=7, style="italic", color="#595959")
