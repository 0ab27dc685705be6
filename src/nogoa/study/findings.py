"""What the study found, species by species, so that no mean hides a loss in one of them."""

import pandas as pd

from nogoa.noise.registry import LEARNED
from nogoa.report.results import Finding, Results, counted, listed
from nogoa.study.function_prediction import cleaning_tests
from nogoa.study.outputs.methods import PERFORMANCE
from nogoa.study.outputs.nogoa import FUNCTION_PREDICTION
from nogoa.study.outputs.releases import MASS_REMOVALS, STATISTICS

BY_SPECIES = "Mean F1 of each method"
ORIGINS = {
    "code": "evidence code",
    "assigned_by": "assigning group",
    "database": "with/from database",
    "reference": "reference",
}


def findings(results: Results) -> list[Finding]:
    sizes, performance = results.table("statistics"), results.table("performance").dropna(subset="f1")
    found = [_removed(sizes)]
    found += [_best_method(str(name), rows) for name, rows in performance.groupby("species", sort=False)]
    if len(performance):
        found += _cautions(results, sizes)
    found += _mass_removal(results.table("mass_removals"))
    if results.has("function_prediction"):
        found += _cleaning(results)
    return found


def _removed(sizes: pd.DataFrame) -> Finding:
    totals = sizes.groupby("species", sort=False)[["noisy", "annotations"]].sum()
    shares = [
        f"{noisy:,} of {annotations:,} annotations in {species} ({noisy / max(annotations, 1):.1%})"
        for species, noisy, annotations in totals.itertuples()
    ]
    verdict = (
        "These are called noisy here, though withdrawn is not the same as wrong."
        if totals["noisy"].any()
        else "So there is nothing to measure the methods on."
    )
    text = (
        f"The later release had withdrawn {listed(shares)}, counting the broader terms that follow. {verdict}"
    )
    return Finding(text, STATISTICS.title)


def _best_method(species: str, rows: pd.DataFrame) -> Finding:
    f1 = rows.pivot(index=["period", "branch"], columns="method", values="f1")[rows["method"].unique()]
    means = f1.mean().sort_values(ascending=False, kind="stable")
    best = means.index[0]
    tied = means.index[means == means[best]]
    text = f"In {species}, {listed(tied)} found them best, with a mean F1 of {means[best]:.3f}"
    rest = means.drop(tied)
    others = [name for name in dict.fromkeys([*rest.index[:1], LEARNED, "NoGOA", "Random"]) if name in rest]
    if others:
        text += ", against " + listed(f"{means[name]:.3f} for {name}" for name in others)
    behind = f1.max(axis=1) - f1[best]
    if not behind.any():
        return Finding(f"{text}. No method did better in any period or branch.", BY_SPECIES)
    at = int(behind.to_numpy().argmax())
    worst, (period, branch) = f1.iloc[at], f1.index[at]
    return Finding(
        f"{text}. Another method beat {best} in {(behind > 0).sum()} of {counted(len(f1), 'case')}, most clearly "
        f"{worst.idxmax()} in {branch} of period {period} ({worst.max():.3f} against {worst[best]:.3f}).",
        BY_SPECIES,
    )


def _cautions(results: Results, sizes: pd.DataFrame) -> list[Finding]:
    emptied = sizes["emptied_genes"].sum() / sizes["noisy_genes"].sum()
    text = "These figures flatter every method, since each is told how many annotations a gene lost."
    if emptied:
        text += f" Also, {emptied:.0%} of the genes with noise lost a whole branch, which no method can get wrong."
    if results.has("evidence") and len(fixed := results.table("evidence").query("basis == 'fixed table'")):
        periods = listed((fixed["species"] + " " + fixed["period"]).unique())
        text += f" With no history in {periods}, the evidence codes have fixed weights there."
    if results.has("validation") and len(
        fallbacks := results.table("validation").query("basis == 'fallback'")
    ):
        periods = listed(fallbacks["species"] + " " + fallbacks["period"])
        text += f" Learned had too little history in {periods}, and is its shipped prior alone there."
    return [Finding(text, PERFORMANCE.title)]


def _mass_removal(table: pd.DataFrame) -> list[Finding]:
    if table.empty:
        return []
    largest = table.loc[table["removed"].idxmax()]
    text = (
        f"Not every removal is a correction. In the largest mass removal, the {ORIGINS[largest['kind']]} "
        f"{largest['name']} lost {largest['lost']:,} of its {largest['annotations']:,} annotations in "
        f"{largest['species']} between {largest['earlier']} and {largest['later']}, and {largest['removed']:,} "
        "of them count as noise."
    )
    return [Finding(text, MASS_REMOVALS.title)]


def _cleaning(results: Results) -> list[Finding]:
    overall = results.table("function_tests").query("metric == 'all' and cases > 0")
    if overall.empty:
        return []
    tallies = [
        f"better in {test.wins} of {counted(test.cases, 'comparison')} in {species} (worse in {test.losses})"
        for species, rows in results.table("function_prediction").groupby("species", sort=False)
        for test in cleaning_tests(rows).query("metric == 'all' and cases > 0").itertuples()
    ]
    text = (
        f"Removing what NoGOA suspects made the prediction of gene functions {listed(tallies)}. Over all "
        f"comparisons, Wilcoxon's test gives p = {overall['p_value'].item():.2g}."
    )
    return [Finding(text, FUNCTION_PREDICTION.title)]
