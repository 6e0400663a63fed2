"""Gets the cause of a failure onto the terminal, also from a job on another machine."""

import atexit
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from gazeflow.errors import InputError

RUN_SHOWS_CAUSES = "GAZEFLOW_RUN_SHOWS_CAUSES"
"""Set for jobs that share the run's terminal, so that a cause is not printed twice."""
FULL_DISK_BYTES = 2_000_000


last_words: list[str] = []


def end_with(message: str) -> None:
    """Prints when the process ends, below everything that Snakemake has yet to say."""
    last_words.append(message)
    atexit.register(print, f"gazeflow: {message}", file=sys.stderr)


def stop(message: str) -> NoReturn:
    """Ends the run without the traceback that Snakemake prints for an exception."""
    end_with(message)
    raise SystemExit(1)


@contextmanager
def stop_at_bad_input() -> Iterator[None]:
    """For what reads the user's files while the Snakefile is read."""
    try:
        yield
    except (InputError, OSError) as error:
        stop(str(error))


def fail_job(note: Path, cause: str) -> NoReturn:
    """Ends a job, and leaves the cause for the run to show."""
    try:
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(cause, encoding="utf-8", errors="backslashreplace")
    except OSError:
        stop(cause)
    if RUN_SHOWS_CAUSES not in os.environ:
        stop(cause)
    raise SystemExit(1)


def causes(*folders: str) -> list[str]:
    """Why jobs have failed so far, each cause once."""
    files = [file for folder in folders for file in Path(folder).glob("*.txt")]
    notes = sorted({file.read_text(encoding="utf-8") for file in files} - {""})
    results = next(parent for parent in Path(folders[0]).absolute().parents if parent.exists())
    if shutil.disk_usage(results).free < FULL_DISK_BYTES:
        notes.append("the disk is full. Free some space and run the same command again: it resumes.")
    return notes
