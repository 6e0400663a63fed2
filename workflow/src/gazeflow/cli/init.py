"""`gazeflow init`: drafts a study file and both sheets, and never overwrites a file."""

import argparse
import shlex
from pathlib import Path

from gazeflow.drafting.draft import draft_study
from gazeflow.drafting.files import draft_texts
from gazeflow.drafting.survey import survey_folder
from gazeflow.errors import InputError
from gazeflow.study.study_file import STUDY_FILE

LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="holds the exports and images, also in subfolders")


def run(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder. Give the one that holds the exports and images.")
    if (folder / STUDY_FILE).exists():
        raise InputError(f"{folder / STUDY_FILE} exists already and stays as it is. Move it to draft anew.")
    survey = survey_folder(folder)
    if not survey.exports:
        raise InputError(
            f"{folder}: no export that can be used.{_section('Passed over', survey.passed_over)}"
        )
    draft = draft_study(folder, survey)
    print(
        f"Found {len(survey.exports)} exports with {len(draft.group_of)} participants and "
        f"{len(draft.image_of)} stimuli, {sum(map(bool, draft.image_of.values()))} of them with an image."
    )
    for name, text in draft_texts(draft, folder.resolve().name).items():
        print(_write_new(folder / name, text))
    print(
        _section("Passed over", survey.passed_over),
        _section(f"Unknown, so fill in before running (in {STUDY_FILE} unless said)", draft.unknown),
        _section("Check", draft.to_check),
        f"\nThen: gazeflow run {shlex.quote(str(folder / STUDY_FILE))}",
        sep="",
    )


def _write_new(path: Path, text: str) -> str:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return f"Kept your {path}"
    return f"Wrote {path}"


def _section(title: str, items: list[str]) -> str:
    more = [f"and {len(items) - LISTED} more"] if len(items) > LISTED else []
    return "".join([f"\n{title}:\n", *(f"  - {item}\n" for item in items[:LISTED] + more)]) if items else ""
