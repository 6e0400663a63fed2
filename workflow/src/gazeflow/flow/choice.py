"""Which study a Snakemake run is about."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from gazeflow.errors import InputError
from gazeflow.flow.demo import demo_study
from gazeflow.flow.location import DEMO_STUDY_FILE
from gazeflow.flow.messages import stop_at_bad_input
from gazeflow.flow.plain_paths import with_plain_paths
from gazeflow.study.study import Study, load_study


def choose_study(config: Mapping[str, Any], workflow: Any) -> Study:
    """The study file that `config["study"]` names, else that of `--configfile`, else the demo."""
    with stop_at_bad_input():
        files, overrides = _sources(config, workflow)
        if files[0].resolve() == DEMO_STUDY_FILE.resolve():
            return demo_study(files, overrides)
        return with_plain_paths(load_study(files, overrides))


def _sources(config: Mapping[str, Any], workflow: Any) -> tuple[list[Path], Mapping[str, Any]]:
    """The study files, and the values that override them.

    The files are read again rather than taken from `config`, where an id such as 02 has become a number.
    """
    if "study" in config:
        name = str(config["study"])
        file = Path(unquote(name.removeprefix("file://")) if name.startswith("file://") else name)
        return [file], {key: value for key, value in config.items() if key != "study"}
    if workflow.modifier.is_main_snakefile():
        files = list(map(Path, workflow.overwrite_configfiles))
        return files or [DEMO_STUDY_FILE], workflow.config_settings.config
    if "recordings" not in config:
        return [DEMO_STUDY_FILE], config
    if config == workflow.config and workflow.configfiles:  # a module that shares its host's config file
        return list(map(Path, workflow.overwrite_configfiles or workflow.configfiles)), {}
    raise InputError('give the module its study file, as in: config: {"study": "path/to/study.yaml"}')
