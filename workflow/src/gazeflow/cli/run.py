"""`gazeflow run`: Snakemake with this workflow, from any folder."""

import argparse
import logging
import re
import sys
from pathlib import Path

from snakemake import cli as snakemake
from snakemake.exceptions import print_exception
from snakemake.logging import logger

from gazeflow.errors import InputError
from gazeflow.flow.location import DEMO_STUDY_FILE, PROFILES, SNAKEFILE
from gazeflow.study.study_file import STUDY_FILE

CHATTER = re.compile(r"Select jobs|Execute \d+ jobs|Using shell|Assuming unrestricted|Shutting down")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="the study file, or `demo`")
    parser.add_argument(
        "arguments",
        nargs=argparse.REMAINDER,
        metavar="TARGETS AND FLAGS",
        help="as for Snakemake, such as `paper_groups --cores 4` or `--profile slurm`. By default, "
        "everything is built on all cores, into results/ in the current folder",
    )


def run(options: argparse.Namespace) -> None:
    study = DEMO_STUDY_FILE if options.study == Path("demo") and not options.study.exists() else options.study
    study = study / STUDY_FILE if study.is_dir() else study
    if not study.is_file():
        raise InputError(f"{study}: no such study file. `gazeflow init FOLDER` drafts one.")
    try:
        parser, flags = snakemake.parse_args(
            ["--snakefile", str(SNAKEFILE), *_with_profiles(options.arguments)]
        )
        # As a URI, any path survives being read as YAML and being passed on to a cluster's shell.
        flags.config = [*(flags.config or []), f"study={study.absolute().as_uri()}"]
        if flags.cores is None and flags.jobs is None:
            flags.cores = snakemake.parse_cores("all")
        if flags.quiet is None and not (flags.dryrun or flags.verbose or flags.printshellcmds):
            flags.quiet = ["host"]
            logger.addFilter(_is_news)
        succeeded = snakemake.args_to_api(flags, parser)
    except Exception as error:
        print_exception(error)
        succeeded = False
    sys.exit(0 if succeeded else 1)


def _with_profiles(arguments: list[str]) -> list[str]:
    """`--profile slurm` means the profile that comes with gazeflow, unless there is such a folder here."""
    text = [part for each in arguments for part in (each.split("=", 1) if "--profile=" in each else [each])]
    return [
        str(PROFILES / each) if flag == "--profile" and _is_bundled(each) else each
        for flag, each in zip(["", *text], text, strict=False)
    ]


def _is_bundled(profile: str) -> bool:
    return (PROFILES / profile).is_dir() and not Path(profile).exists()


def _is_news(record: logging.LogRecord) -> bool:
    """Leaves out the scheduler's remarks, and the list of files with which each job starts."""
    return str(getattr(record, "event", "")) != "job_info" and not CHATTER.match(str(record.msg))
