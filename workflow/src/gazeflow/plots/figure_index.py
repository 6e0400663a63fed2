"""The list of a folder's figures. The Snakefile reads it, so this imports nothing that draws."""

import json
from pathlib import Path

INDEX = "index.json"


def read_index(folder: Path) -> dict[str, list[dict[str, str]]]:
    """The `figures`, each with its name, label and caption, and the `skipped`, with label and reason."""
    index: dict[str, list[dict[str, str]]] = json.loads((folder / INDEX).read_bytes())
    return index
