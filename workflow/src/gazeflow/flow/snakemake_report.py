"""Marks the offered results for `snakemake --report`, with a category and a caption each."""

import hashlib
import html
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemake.io import report
from snakemake.sourcecache import LocalSourceFile

from gazeflow.flow.claims import FOLDER
from gazeflow.flow.layout import Layout
from gazeflow.flow.targets import Offer, Targets
from gazeflow.plots.figure_index import read_index

LEFT_OUT = (".md", ".tex", ".parquet")
"""The same tables in other formats, and what is too large to embed."""


def for_report(
    targets: Targets, out: Layout, files: Callable[[Any], list[str]]
) -> Callable[[Any], list[str]]:
    """`files` is a target's input. The marks need the files' captions, so they are made only for a report."""
    if not any(argument.startswith("--report") for argument in sys.argv):
        return files

    def marked(wildcards: Any) -> list[str]:
        offer_of = {file: offer for offer in targets.offers for file in offer.files}
        return [_marked(file, offer_of[file], out) for file in files(wildcards)]

    return marked


def _marked(file: str, offer: Offer, out: Layout) -> str:
    path = Path(file)
    if file.startswith(out.work("")) or path.suffix in LEFT_OUT:
        return file
    category = re.sub("paper_(.*)", r"\1 paper", offer.targets[-1]).capitalize()
    if not path.is_dir():
        caption = _caption_file(f"{{{{ {_literal(_table_caption(file, out) or offer.title)} }}}}")
        return report(
            file, caption, category, "Tables and pages", {"name": path.name, "content": offer.title}
        )
    figures = read_index(path)["figures"]
    entries = (f"'{each['name']}': {_literal(each['label'] + '. ' + each['caption'])}" for each in figures)
    caption = _caption_file(f"{{{{ {{ {', '.join(entries)} }}[snakemake.wildcards.name] }}}}")
    return report(file, caption, category, "Figures", {"name": "{name}"}, patterns=["{name}.png"])


def _table_caption(file: str, out: Layout) -> str | None:
    page = Path(out.work(file.removeprefix(f"{out.root}/"))).with_suffix(".html")
    found = page.is_file() and re.search("<figcaption>(.*?)</figcaption>", page.read_text("utf-8"), re.DOTALL)
    return html.unescape(re.sub("<[^>]*>", "", found[1])) if found else None


def _literal(text: str) -> str:
    """A Jinja string that renders to reStructuredText in which `text` stays text."""
    return json.dumps(re.sub(r"([^\w\s]|_)", r"\\\1", " ".join(text.split())), ensure_ascii=False)


def _caption_file(template: str) -> LocalSourceFile:
    file = FOLDER.absolute() / "captions" / f"{hashlib.sha256(template.encode()).hexdigest()[:16]}.rst"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(template, encoding="utf-8")
    return LocalSourceFile(str(file))
