"""A first version of a study: what its folder shows, and what only the user can know."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TypeVar

from PIL import Image

from gazeflow.drafting.patterns import pattern_of
from gazeflow.drafting.survey import FoundExport, Survey
from gazeflow.errors import InputError
from gazeflow.study.recording_files import RecordingFile, find_recordings, natural_order
from gazeflow.study.text import clean_id
from gazeflow.wording import quoted

SHEETS = ("participants.tsv", "stimuli.tsv")
Value = TypeVar("Value")


@dataclass
class Draft:
    patterns: list[str] = field(default_factory=list)
    group_of: dict[str, str | None] = field(default_factory=dict)
    image_of: dict[str, str | None] = field(default_factory=dict)
    screen_px: tuple[int, int] | None = None
    width_mm: float | None = None
    distance_mm: float | None = None
    unknown: list[str] = field(default_factory=list)
    """What has to be filled in before the study runs."""
    to_check: list[str] = field(default_factory=list)


def draft_study(folder: Path, survey: Survey) -> Draft:
    draft = Draft()
    _add_screen(draft, survey.exports)
    kinds = defaultdict(list)
    for found in survey.exports:
        kinds[found.summary.format, PurePosixPath(found.name).suffix, found.name.count("/")].append(found)
    for exports in kinds.values():
        _add_recordings(draft, exports, survey.images, folder)
    draft.group_of = {name: draft.group_of[name] for name in sorted(draft.group_of, key=natural_order)}
    draft.image_of = {
        name: _image_of(name, survey.images, folder) for name in sorted(draft.image_of, key=natural_order)
    }
    if not any(draft.group_of.values()):
        draft.to_check.append(
            f"Groups are unknown. To compare groups, fill in the group column of {SHEETS[0]}."
        )
    _check_images(draft, survey, folder)
    return draft


def _add_screen(draft: Draft, exports: list[FoundExport]) -> None:
    sizes = sorted({found.summary.screen_px for found in exports if found.summary.screen_px})
    draft.screen_px = _agreed(sizes)
    draft.width_mm = _agreed([found.width_mm for found in exports])
    draft.distance_mm = _agreed([found.distance_mm for found in exports])
    if len(sizes) > 1:
        listed = ", ".join(f"{width} × {height}" for width, height in sizes)
        draft.unknown.append(f"The exports differ in resolution ({listed}). Make a study of each.")
    elif not sizes:
        draft.unknown.append("screen.width_px and screen.height_px: the screen's resolution.")
    if not draft.width_mm:
        draft.unknown.append("screen.width_mm: the width of the visible screen area.")
    if not draft.distance_mm:
        draft.unknown.append("screen.distance_mm: the viewing distance, from the eyes to the screen.")


def _agreed(values: list[Value]) -> Value | None:
    return values[0] if len(set(values)) == 1 else None


def _add_recordings(draft: Draft, exports: list[FoundExport], images: list[str], folder: Path) -> None:
    pattern, names = pattern_of(exports, images), [found.name for found in exports]
    files = _matched(pattern, folder)
    others = sorted(files.keys() - set(names)) + [name for name in SHEETS if _would_match(pattern, name)]
    exact = not others and files.keys() == set(names)
    if "{" in pattern:
        draft.to_check.append(f"The files' names are taken to follow {pattern!r}. Is that right?")
        if not exact:
            draft.unknown.append(
                f"recordings.files: {pattern!r} also matches other files. Move the exports apart."
            )
    draft.patterns += [pattern] if exact or "{" in pattern else names
    for found in exports:
        file = files.get(found.name) or RecordingFile(folder / found.name, found.name)
        for person in [file.participant] if file.participant else found.summary.participants:
            draft.group_of[person] = found.group_of.get(person)
        draft.image_of |= dict.fromkeys([file.stimulus] if file.stimulus else found.summary.stimuli)
    if "{stimulus}" not in pattern and (bare := [found for found in exports if not found.summary.stimuli]):
        draft.unknown.append(f"The stimuli: {bare[0].name} names none. {bare[0].stimulus_hint}")


def _matched(pattern: str, folder: Path) -> dict[str, RecordingFile]:
    try:
        return {file.name: file for file in find_recordings([pattern], folder)}
    except InputError:
        return {}


def _would_match(pattern: str, name: str) -> bool:
    return "/" not in pattern and PurePosixPath(name).match(pattern.replace("{participant}", "*"))


def _image_of(stimulus: str, images: list[str], folder: Path) -> str | None:
    """The one image whose path ends in the stimulus, else has its name, else its name in another format."""
    wanted = PurePosixPath(stimulus.casefold() or "?")
    paths = {
        image: PurePosixPath(clean_id(f"{folder.resolve().name}/{image}").casefold()) for image in images
    }
    for fits in (
        lambda path: path.parts[-len(wanted.parts) :] == wanted.parts,
        lambda path: wanted.name in (path.name, path.stem),
        lambda path: wanted.stem == path.stem,
        lambda path: (wanted.name, "reference_image") == (path.parent.name, path.stem),  # from Pupil Cloud
    ):
        if fitting := [image for image, path in paths.items() if fits(path)]:
            return fitting[0] if len(fitting) == 1 else None
    return None


def _check_images(draft: Draft, survey: Survey, folder: Path) -> None:
    if lacking := [name for name, image in draft.image_of.items() if not image]:
        draft.to_check.append(
            f"No single image fits {quoted(lacking, 3)}. In {SHEETS[1]}, give the image, "
            "or delete the row of what is no stimulus, such as instructions."
        )
    placed = {name for found in survey.exports for name in found.placed}
    mapped = all(found.summary.coordinates.startswith("image") for found in survey.exports)
    loose = {
        name: image for name, image in draft.image_of.items() if image and name not in placed and not mapped
    }
    too_large = [name for name, image in loose.items() if _exceeds(folder / image, draft.screen_px)]
    remedy = f"left_px, top_px, width_px and height_px in {SHEETS[1]}"
    if too_large:
        draft.unknown.append(
            f"Where {quoted(too_large, 3)} lay, being larger than the screen: give {remedy}."
        )
    elif loose:
        draft.to_check.append(
            f"The exports do not say where {quoted(loose, 3)} lay on the screen. "
            f"Unless they were centred at their file size, give {remedy}."
        )


def _exceeds(path: Path, screen_px: tuple[int, int] | None) -> bool:
    try:
        with Image.open(path) as image:
            return screen_px is not None and (image.width > screen_px[0] or image.height > screen_px[1])
    except (OSError, Image.DecompressionBombError):
        return False  # checking the study reports it
