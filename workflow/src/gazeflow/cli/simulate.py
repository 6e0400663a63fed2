"""`gazeflow simulate`: writes a simulated study into a folder."""

import argparse
import math
import os
import shlex
import typing
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import yaml

from gazeflow.errors import InputError
from gazeflow.simulate.catalogue import file_names, study_settings
from gazeflow.simulate.design import DESIGNS, Design, ExportFormat
from gazeflow.study.study_file import STUDY_FILE

MAX_VIEWING_HOURS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="where to write; no file there is overwritten")
    add("--design", choices=DESIGNS, default="demo", help="the demo (default), or a paper's sizes and format")
    add("--participants", type=_between(int, 1, 10_000), metavar="N", help="how many people, in all groups")
    add("--groups", type=_between(int, 2, 6), metavar="K", help="how many groups, 2 to 6")
    add("--stimuli", type=_between(int, 1, 2000), metavar="N", help="how many pictures")
    add("--seconds", type=_between(float, 1, 600), metavar="S", help="viewing time per picture")
    add(
        "--format", choices=typing.get_args(ExportFormat), help="of the exports; `fixations` is a plain table"
    )
    add(
        "--effect", type=_between(float, 0, 5), metavar="E", help="scales the group effects; 0 turns them off"
    )
    add("--seed", type=_between(int, 0, math.inf), metavar="S", help="every draw derives from it (default 1)")


def _between(kind: type, low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number


def run(options: argparse.Namespace) -> None:
    design = _design(options)
    for name in (STUDY_FILE, *file_names(design)):
        if os.path.lexists(options.folder / name):
            raise InputError(f"{options.folder / name} exists, and is left as it is. Choose a new folder.")
    from gazeflow.simulate.contents import study_contents  # slow to import, so only after the checks

    for name, content in study_contents(design):
        (options.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (options.folder / name).write_bytes(content)
    study_file = options.folder / STUDY_FILE  # last, so that an interrupted folder is no study
    study_file.write_text(yaml.safe_dump(study_settings(design), sort_keys=False), encoding="utf-8")
    print(f"Simulated {len(design.members)} participants × {design.stimuli} pictures. To analyse them:")
    print(f"  gazeflow run {shlex.quote(str(study_file))}")


def _design(options: argparse.Namespace) -> Design:
    design = DESIGNS[options.design]
    participants = options.participants or len(design.members)
    if options.groups and options.groups != len(design.groups):
        design = design.with_groups(options.groups)
        participants = options.participants or max(participants, 2 * options.groups)
    given = {key: getattr(options, key) for key in ("stimuli", "seconds", "format", "effect", "seed")}
    design = replace(design, **{key: value for key, value in given.items() if value is not None})
    if participants * design.stimuli * design.seconds > MAX_VIEWING_HOURS * 3600:
        raise InputError(f"that is over {MAX_VIEWING_HOURS} hours of viewing in all. Ask for less.")
    return design.with_participants(participants)
