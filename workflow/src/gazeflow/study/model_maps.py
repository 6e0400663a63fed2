"""Finds the saliency maps that models predicted, and the one that belongs to each stimulus."""

from pathlib import Path

from gazeflow.errors import InputError
from gazeflow.study.stimuli import IMAGE_SUFFIXES
from gazeflow.study.study import Study
from gazeflow.study.text import clean_id

BASELINE = "centre prior"
MAP_SUFFIXES = (*(suffix for suffix in IMAGE_SUFFIXES if suffix != ".gif"), ".npy")


def find_maps(study: Study) -> dict[str, list[Path]]:
    """Each model's files. With a stimuli sheet, a missing map is found here, before any job runs."""
    if study.settings.models.folder is None:
        return {}
    folder = study.folder / study.settings.models.folder.replace("\\", "/")
    if not folder.is_dir():
        raise InputError(f"models.folder: there is no folder {folder}. Paths count from the study file.")
    subfolders = [path for path in _visible(folder) if path.is_dir()]
    if subfolders and _maps_in(folder):
        raise InputError(f"{folder} holds both maps and subfolders. Give each model a subfolder of its own.")
    files = {model.name: _maps_in(model) for model in subfolders or [folder]}
    for model, maps in zip(subfolders or [folder], files.values(), strict=True):
        if model.name == BASELINE:
            raise InputError(f"{model}: this is the name of the built-in baseline. Rename the folder.")
        if not maps:
            raise InputError(f"{model} holds no map. Save one per stimulus, as {', '.join(MAP_SUFFIXES)}.")
        match_maps({row.stimulus: row.image for row in study.stimuli or []}, maps)
    return files


def match_maps(images: dict[str, Path | None], files: list[Path]) -> dict[str, Path]:
    """For each stimulus in `images`, the one file that is named after it, or else after its image."""
    by_name: dict[str, list[Path]] = {}
    for file in files:
        by_name.setdefault(_bare(file.stem), []).append(file)
    matched: dict[str, Path] = {}
    named_after: dict[Path, str] = {}
    for stimulus, image in images.items():
        found = by_name.get(_bare(stimulus)) or (by_name.get(_bare(image.name), []) if image else [])
        found = [file for file in found if file.stem == stimulus] or found
        if not found:
            raise InputError(
                f"{files[0].parent}: no map for the stimulus {stimulus!r}. Add {_bare(stimulus)}.png or "
                f"{_bare(stimulus)}.npy; all models are scored on all stimuli."
            )
        if len(found) > 1:
            raise InputError(f"{found[0]} and {found[1].name} are both maps of {stimulus!r}. Keep one.")
        other = named_after.setdefault(found[0], stimulus)
        if other != stimulus and (image is None or images[other] != image):
            raise InputError(
                f"{found[0]} could be the map of {other!r} or of {stimulus!r}. "
                f"Name each map after its stimulus in full, such as {stimulus}{found[0].suffix}."
            )
        matched[stimulus] = found[0]
    return matched


def _bare(name: str) -> str:
    """Without an image's suffix: the map of a.jpg may be a.png or a.jpg.png."""
    return clean_id(name.rpartition(".")[0] if name.lower().endswith(IMAGE_SUFFIXES) else name)


def _maps_in(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() in MAP_SUFFIXES and path.is_file()]


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))
