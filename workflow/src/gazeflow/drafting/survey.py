"""What a folder holds: exports, images, and other files."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from gazeflow.errors import InputError
from gazeflow.readers.cells import IMAGE_NAME, distinct
from gazeflow.readers.companions import companions
from gazeflow.readers.export import Export
from gazeflow.readers.formats import read_export
from gazeflow.readers.summary import Summary, summarise
from gazeflow.study.recording_files import natural_order
from gazeflow.study.settings.recordings import Reading

NEVER_EXPORTS = {".json", ".md", ".pdf", ".py", ".yaml", ".yml"}


@dataclass(frozen=True)
class FoundExport:
    """A readable export."""

    name: str
    """Its path from the folder."""
    summary: Summary
    group_of: dict[str, str]
    placed: list[str]
    """The stimuli whose size on the screen it gives."""
    stimulus_hint: str
    width_mm: float | None
    distance_mm: float | None


@dataclass
class Survey:
    exports: list[FoundExport] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Why each other file is not used."""


def survey_folder(folder: Path) -> Survey:
    survey, refused, companion_files = Survey(), {}, set()
    for name in _file_names(folder):
        path = folder / name
        if IMAGE_NAME.fullmatch(name):
            survey.images.append(name)
        elif path.suffix.lower() not in NEVER_EXPORTS:
            try:
                survey.exports.append(_described(name, read_export(path), path))
                companion_files |= {other.resolve() for other in companions(path)}
            except (InputError, OSError) as error:
                refused[path.resolve()] = str(error).replace(str(path), name)
    survey.passed_over = [reason for path, reason in refused.items() if path not in companion_files]
    _prefer_samples(survey)
    return survey


def _file_names(folder: Path) -> list[str]:
    names = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name not in ("results", "__MACOSX")]
        paths = (Path(parent, name) for name in files if not name.startswith((".", "~$")))
        names += [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
    return sorted(names, key=natural_order)


def _described(name: str, export: Export, path: Path) -> FoundExport:
    if export.unusable:
        raise InputError(f"{path}: {export.unusable}")
    sized = export.viewings.drop_nulls("width_px")["stimulus"]
    shown = [showing.stimulus for showing in export.showings if showing.stimulus and showing.place]
    return FoundExport(
        name,
        summarise(export, Reading()),
        dict(export.viewings.select("participant", "group").drop_nulls().iter_rows()),
        distinct(sized) + shown,
        export.stimulus_hint,
        export.width_mm,
        export.distance_mm,
    )


def _prefer_samples(survey: Survey) -> None:
    """A vendor's fixations beside its samples are the same viewings once more."""

    def vendor(found: FoundExport) -> str:
        return found.summary.format.partition("_")[0]

    sampled = [found for found in survey.exports if found.summary.kind == "samples"]
    people = {(vendor(found), person) for found in sampled for person in found.summary.participants or [""]}
    for found in list(survey.exports):
        persons = {(vendor(found), person) for person in found.summary.participants or [""]}
        if found.summary.kind == "fixations" and (persons <= people or (vendor(found), "") in people):
            survey.exports.remove(found)
            survey.passed_over.append(f"{found.name}: fixations, where the raw samples are there too.")
