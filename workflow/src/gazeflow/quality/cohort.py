"""Who is analysed, and in which group."""

import pandas as pd

from gazeflow.errors import InputError
from gazeflow.quality.ids import CAUSES, lookalikes, match_ids
from gazeflow.study.participants import GroupOf, check_groups, one_group_each
from gazeflow.study.settings.groups import Groups
from gazeflow.wording import quoted

SHEET = "The participants sheet"


def form_roster(
    viewings: pd.DataFrame, trials: pd.DataFrame, listed: GroupOf | None, groups: Groups
) -> pd.DataFrame:
    """One row for everyone in the exports' `viewings` or `listed` in the sheet.

    `group` is the group that a person was given, and `compared` says whether they take part in comparisons.
    """
    recorded = sorted(viewings["participant"].unique())
    sheet = _under_recorded_ids(listed, recorded) if listed else {}
    group_of = _groups(viewings, sheet, groups)
    roster = pd.DataFrame({"participant": sorted({*recorded, *sheet})})
    people = roster["participant"]
    counts = trials.groupby("participant")["included"].agg(["size", "sum"]).reindex(people, fill_value=0)
    roster = roster.assign(
        group=pd.array([group_of.get(person) for person in people], dtype="str"),
        recorded=people.isin(recorded),
        missing_from_sheet=~people.isin(list(sheet)) & bool(sheet),
        trials=counts["size"].to_numpy(),
        kept_trials=counts["sum"].to_numpy(),
    )
    sizes = roster.loc[roster["kept_trials"] > 0, "group"].value_counts()
    large_enough = list(sizes.index[sizes >= 2])
    compared = roster["group"].isin(large_enough if len(large_enough) >= 2 else [])
    return roster.assign(compared=compared & (roster["kept_trials"] > 0))


def analysed_participants(roster: pd.DataFrame) -> pd.DataFrame:
    """The people with a kept trial, and the group in which each is compared."""
    people = roster.assign(group=roster["group"].where(roster["compared"]))
    return people.loc[people["kept_trials"] > 0, ["participant", "group"]].reset_index(drop=True)


def _under_recorded_ids(listed: GroupOf, recorded: list[str]) -> GroupOf:
    matches = match_ids(listed, recorded, SHEET)
    if not matches:
        raise InputError(
            f"{SHEET} lists {quoted(listed)}, but the exports hold none of them. They hold "
            f"{quoted(recorded)}. Use these ids, or take them from file names with {{participant}}."
        )
    for name, twin in lookalikes(matches.values(), recorded):
        raise InputError(
            f"{SHEET} has a row for {twin!r}, but the exports also hold {name!r}, which differs only in "
            f"{CAUSES}. Spell it one way in all exports, or give it a row of its own if it is another person."
        )
    return {matches.get(name, name): group for name, group in listed.items()}


def _groups(viewings: pd.DataFrame, sheet: GroupOf, groups: Groups) -> GroupOf:
    claims = []
    if groups.column == "group":  # a column that the study file names is meant in place of the exports' own
        named = viewings[["participant", "group", "file"]].dropna().drop_duplicates()
        claims = list(named.itertuples(index=False, name=None))
    group_of = one_group_each([*claims, *((person, group, SHEET) for person, group in sheet.items())])
    check_groups(group_of, groups, "the exports" if claims else "the participants sheet")
    return group_of
