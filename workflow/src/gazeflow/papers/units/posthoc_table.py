"""Which stimuli differ from each other: paired t-tests with Bonferroni's correction."""

import numpy as np
import pandas as pd
from scipy.special import stdtr

from gazeflow.images.picture import Pictures
from gazeflow.papers.units.viewings import MEASURES, per_person
from gazeflow.significance import ALPHA
from gazeflow.tables.table import Column, Table, p_value

ROWS_PER_MEASURE = 10


def stimulus_pairs(fixations: pd.DataFrame, pictures: Pictures) -> pd.DataFrame:
    """Every pair of stimuli on each measure, over the people who saw both."""
    people = per_person(fixations)
    tests = []
    for measure in MEASURES:
        wide = people.pivot(index="participant", columns="stimulus", values=measure)
        pairs = paired_t_tests(wide.reindex(columns=list(pictures.by_stimulus)))
        pairs.insert(0, "measure", measure)
        tests.append(pairs)
    return pd.concat(tests, ignore_index=True)


def paired_t_tests(wide: pd.DataFrame) -> pd.DataFrame:
    """All pairs of columns at once, from three matrix products: 300 stimuli make 44,850 pairs."""
    seen = wide.notna().to_numpy(float)
    values = wide.sub(wide.mean(axis=1), axis=0).fillna(0).to_numpy(float)  # centred, against cancellation
    sums, squares = values.T @ seen, np.square(values).T @ seen
    pairs = np.triu_indices(wide.shape[1], 1)
    n, total = (seen.T @ seen)[pairs], (sums - sums.T)[pairs]
    total_square = (squares + squares.T - 2 * values.T @ values)[pairs]
    with np.errstate(divide="ignore", invalid="ignore"):
        difference = total / n
        spread = total_square - total * difference
        varies = (n > 1) & (spread > 1e-10 * (squares + squares.T)[pairs])
        t = np.where(varies, difference / np.sqrt(spread / (n * (n - 1))), np.nan)
    p = 2 * stdtr(n - 1, -np.abs(t))
    names = {"stimulus_a": wide.columns[pairs[0]], "stimulus_b": wide.columns[pairs[1]]}
    tests = {"people": n.astype(int), "difference": difference, "t": t, "p": p}
    return pd.DataFrame(names | tests).assign(p_bonferroni=np.minimum(1, p * varies.sum()))


def posthoc_table(pairs: pd.DataFrame, pictures: Pictures) -> Table:
    titles = pictures.titles
    tested = pairs.dropna(subset="p").sort_values(["measure", "p"], kind="stable")
    frame = tested.groupby("measure").head(ROWS_PER_MEASURE).reset_index(drop=True)
    frame = frame.assign(title_a=frame["stimulus_a"].map(titles), title_b=frame["stimulus_b"].map(titles))
    columns = [
        Column("title_a", "Stimulus A"),
        Column("title_b", "Stimulus B"),
        Column("people", "People", "d"),
        Column("difference", "A − B", ".1f"),
        Column("t", "t", ".2f"),
        Column("p", "p", p_value),
        Column("p_bonferroni", "Bonferroni p", p_value, starred_by="p_bonferroni"),
    ]
    notes = [
        f"{MEASURES[measure]}: {(p < ALPHA).sum():,} of {len(p):,} pairs differ after correction."
        for measure, p in tested.groupby("measure")["p_bonferroni"]
    ] or ["No two stimuli were seen by the same people, or their differences do not vary."]
    notes.append("Each test is over the people who saw both stimuli. units/stimulus_pairs.csv has all pairs.")
    caption = "Paired t-tests between stimuli: the pairs with the smallest p."
    return Table("", caption, frame, columns, notes, panels="measure", panel_titles=MEASURES)


def compare_stimuli(fixations: pd.DataFrame, pictures: Pictures) -> dict[str, pd.DataFrame | Table]:
    pairs = stimulus_pairs(fixations, pictures)
    return {"pairs": pairs, "table": posthoc_table(pairs, pictures)}
