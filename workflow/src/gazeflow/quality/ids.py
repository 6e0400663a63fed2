"""Matches the ids that someone typed with those in the exports."""

from collections import defaultdict
from collections.abc import Iterable

from gazeflow.errors import InputError
from gazeflow.study.stimuli import IMAGE_SUFFIXES
from gazeflow.study.text import clean_id
from gazeflow.wording import quoted

EXTENSIONS = (*IMAGE_SUFFIXES, ".edf", ".asc", ".idf", ".txt", ".csv", ".tsv")
CAUSES = "letter case, a file extension or leading zeros"


def loose_form(name: str) -> str:
    """An id without what typing or a spreadsheet changes: letter case, extension, leading zeros."""
    name = clean_id(name).casefold()
    stem = name.rpartition(".")[0] if name.endswith(EXTENSIONS) else name
    return (stem.lstrip("0") or "0") if stem.isdigit() else stem


def match_ids(typed: Iterable[str], recorded: Iterable[str], place: str) -> dict[str, str]:
    """The recorded id for each typed one that has one. `place` says where they were typed."""
    typed_ids, recorded_ids = set(typed), set(recorded)
    matches = {name: name for name in sorted(typed_ids & recorded_ids)}
    spare_recorded = _by_loose_form(recorded_ids - typed_ids)
    for form, names in _by_loose_form(typed_ids - recorded_ids).items():
        candidates = spare_recorded.get(form, [])
        if candidates and len(names) + len(candidates) > 2:
            raise InputError(
                f"{place}: cannot tell how {quoted(names)} and the exports' {quoted(candidates)} belong "
                f"together, as they differ only in {CAUSES}. Spell each id as the exports do."
            )
        matches |= dict(zip(names, candidates, strict=False))
    return matches


def lookalikes(matched: Iterable[str], recorded: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs of a recorded id that found no match and a matched one that it may be a spelling of."""
    twins = _by_loose_form(set(matched))
    spare = sorted(set(recorded).difference(*twins.values()))
    return [(name, twin) for name in spare for twin in twins.get(loose_form(name), [])]


def _by_loose_form(names: set[str]) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for name in sorted(names):
        forms[loose_form(name)].append(name)
    return forms
