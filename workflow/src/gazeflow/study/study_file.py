"""Reads study files into settings, and explains what is wrong with them."""

import difflib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gazeflow.errors import InputError
from gazeflow.study.settings.root import Settings
from gazeflow.study.text import read_typed_file

STUDY_FILE = "study.yaml"
"""Its name in a study's folder, unless the user gives another."""
TYPED_TAGS = ("tag:yaml.org,2002:null", "tag:yaml.org,2002:merge")


class TextLoader(yaml.SafeLoader):
    """Leaves values as text for the settings to type, so that a group `02` or `no` keeps its name."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        start: [(tag, pattern) for tag, pattern in resolvers if tag in TYPED_TAGS]
        for start, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is set twice", problem_mark=key.start_mark)
            seen.append(key.value)
        return super().construct_mapping(node, deep)


def read_settings(paths: Sequence[Path], overrides: Mapping[str, Any] | None = None) -> Settings:
    """The settings in `paths`; later files, and then `overrides`, win."""
    values: dict[str, Any] = {}
    for layer in [*map(_read_yaml, paths), overrides or {}]:
        values = _merged(values, layer)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = "\n".join(f"  {_explain(problem)}" for problem in _root_causes(error.errors()))
        raise InputError(f"{', '.join(map(str, paths))}:\n{problems}") from None


def _read_yaml(path: Path) -> dict[str, Any]:
    try:
        values = yaml.load(read_typed_file(path).replace("\N{NO-BREAK SPACE}", " "), TextLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"{path}{f', line {mark.line + 1}' if mark else ''}: {getattr(error, 'problem', error)}. "
            "Indent with spaces, and put a value that starts with { or * in quotes."
        ) from None
    if not isinstance(values, dict):
        raise InputError(f"{path}: expected lines such as `name: my_study`. `gazeflow init` drafts them.")
    return values


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if nested else value
    return merged


def _root_causes(problems: list[ErrorDetails]) -> list[ErrorDetails]:
    """A misspelt key also makes the right one go missing; only the first is worth a message."""
    return [problem for problem in problems if problem["type"] == "extra_forbidden"] or problems


def _explain(problem: ErrorDetails) -> str:
    key = ".".join(map(str, problem["loc"]))
    match problem["type"]:
        case "extra_forbidden":
            return f"{key}: unknown key. {_suggest_key(problem['loc'])}"
        case "missing":
            return f"{key}: this key is required."
        case "value_error":
            return f"{key}: {problem['ctx']['error']}."
        case "model_type":
            return f"{key}: expected keys and values, found {problem['input']!r}."
        case _:
            return f"{key}: {problem['msg'].replace('Input should', 'must')} (found {problem['input']!r})."


def _suggest_key(location: tuple[int | str, ...]) -> str:
    *sections, typed = map(str, location)
    if typed.isdigit():
        return "Write decimals with a point, not a comma."
    model: Any = Settings
    for section in sections:
        model = model.model_fields[section].annotation
        if not (isinstance(model, type) and issubclass(model, BaseModel)):
            return "See docs/study-file.md."
    if close := difflib.get_close_matches(typed.lower(), model.model_fields, n=1):
        return f"Did you mean {close[0]}?"
    return f"The keys here are: {', '.join(model.model_fields)}."
