"""The NoGOA study: what was removed, how well each method found it, and what follows."""

import logging
from dataclasses import replace

from nogoa.releases.gene_names import match_names
from nogoa.report.display import side_by_side
from nogoa.report.results import Results, Section, Topic, counted, listed

log = logging.getLogger(__name__)

_CASE = ["Species", "Period", "Branch"]
_KINDS = {
    "code": "evidence code",
    "assigned_by": "group",
    "database": "with/from database",
    "reference": "reference",
}


def section(results: Results) -> Section:
    findings = [_removed(results), *_best_methods(results), *_mass_removals(results)]
    topics = [_data(results), _performance(results)]
    if results.has("sensitivity"):
        findings += _cleaning(results)
        topics += [_sensitivity(results), _function_prediction(results), _calls(results)]
    return Section("The NoGOA study", findings, [*topics, _departures(results)])


def _removed(results: Results) -> str:
    sizes = results.table("statistics")
    noisy, annotations = sizes["noisy"].sum(), sizes["annotations"].sum()
    periods = counted(len(sizes.drop_duplicates(["species", "period"])), "period")
    return (
        f"Over {periods} of {listed(sizes['species'].unique())}, the recent release no longer had "
        f"{noisy:,} of the historical release's {annotations:,} annotations ({noisy / max(annotations, 1):.1%}, "
        "ancestors included). These are called noisy here, though withdrawn is not the same as wrong."
    )


def _best_methods(results: Results) -> list[str]:
    table, sizes = results.table("performance").dropna(subset="f1"), results.table("statistics")
    if table.empty:
        return ["With nothing removed, there is nothing to measure the methods on."]
    f1 = table.pivot(index=["species", "period", "branch"], columns="method", values="f1")
    means = f1[table["method"].unique()].mean().sort_values(ascending=False, kind="stable")
    best = means.index[0]
    sentence = f"{best} finds them best, with a mean F1 of {means[best]:.3f}"
    others = [
        name
        for name in dict.fromkeys([*means.index[1:2], "NoGOA", "Random"])
        if name in means and name != best
    ]
    if others:
        sentence += ", against " + listed(f"{means[name]:.3f} for {name}" for name in others)
    leads = int((f1[best] >= f1.max(axis=1)).sum())
    fallbacks = results.table("validation").query("basis == 'fallback'") if results.has("validation") else []
    if len(fallbacks):
        periods = counted(len(fallbacks), "period")
        sentence = f"Learned had too little history in {periods}, where it is NoGOA. {sentence}"
    return [
        f"{sentence}. It leads or ties in {leads} of {counted(len(f1), 'case')} (species, period and branch).",
        "These figures flatter every method. Each is told how many annotations a gene lost, and "
        f"{sizes['emptied_genes'].sum() / sizes['noisy_genes'].sum():.0%} of the genes with noise lost "
        "a whole branch, which no method can get wrong.",
    ]


def _mass_removals(results: Results) -> list[str]:
    table = results.table("mass_removals")
    if table.empty:
        return []
    largest = table.loc[table["removed"].idxmax()]
    return [
        f"Not every removal is a correction. In the largest mass removal, "
        f"the {_KINDS[largest['kind']]} {largest['name']} "
        f"lost {largest['lost']:,} of its {largest['annotations']:,} annotations in {largest['species']} between "
        f"{largest['earlier']} and {largest['later']}, and {largest['removed']:,} of them count as noise."
    ]


def _cleaning(results: Results) -> list[str]:
    tests = results.table("function_tests").query("metric == 'all' and cases > 0")
    return [
        f"Removing what NoGOA suspects made function prediction better in {test.wins} of "
        f"{counted(test.cases, 'comparison')} and worse in {test.losses} (Wilcoxon p = {test.p_value:.2g})."
        for test in tests.itertuples()
    ]


def _data(results: Results) -> Topic:
    text = (
        "A period's last release is the recent one, and the one before it is historical. Methods score the "
        "historical release, and take evidence weights from the pairs of releases before it."
    )
    tables = [results.shown(name) for name in ("statistics", "evidence") if results.has(name)]
    return Topic("The releases", [text], tables=tables)


def _performance(results: Results) -> Topic:
    text = (
        "For a gene with q noisy annotations, each method flags the q that it scores lowest, and their "
        "descendants. Precision, recall and F1 are averaged over the genes with noise."
    )
    paper_layout = side_by_side(results.shown("performance"), "Method", ["Precision", "Recall", "F1"], _CASE)
    tables = [paper_layout, results.shown("wilcoxon"), results.shown("differences")]
    if results.has("validation"):
        tables.append(results.shown("validation"))
    return Topic("Finding noisy annotations", [text], results.pictures("performance"), tables)


def _sensitivity(results: Results) -> Topic:
    table, tables = results.table("sensitivity"), []
    for parameter, rows in table.groupby("parameter", sort=False):
        shown = results.shown("sensitivity", rows.sort_values("setting", kind="stable"))
        if parameter == "tau":
            # Each branch has a mean of its own, and they share a column.
            rows = rows.sort_values(["in_use", "setting"], kind="stable")
            names = rows["setting"].map("{:g}".format).mask(rows["in_use"], "In use")
            shown = results.shown("sensitivity", rows.assign(setting=names))
        title = f"{'Tables S12 to S17. ' if parameter == 'tau' else ''}NoGOA's F1 at each {parameter}"
        tables.append(replace(side_by_side(shown, "Setting", ["F1"], _CASE), title=title, caption=""))
    return Topic(
        "Sensitivity to the settings",
        ["One setting varies at a time. A period with no history has fixed weights, and so no theta or tau."],
        results.pictures("alpha", "theta", "tau", "lambda"),
        [*tables, results.shown("alpha_choice")],
    )


def _function_prediction(results: Results) -> Topic:
    if results.table("networks").empty:
        return Topic("Function prediction", ["No period of the sheet has a network, so none was done."])
    compared = side_by_side(
        results.shown("function_prediction"), "Metric", ["Value"], [*_CASE, "Annotations"]
    )
    return Topic(
        "Function prediction",
        [
            "Cleaning removes the annotations that NoGOA scores below cleaning_threshold, and their descendants."
        ],
        tables=[compared, results.shown("function_tests"), results.shown("networks")],
    )


def _calls(results: Results) -> Topic:
    wanted = list(results.settings.example_genes)
    absent = sorted(set(wanted) - set(match_names(results.table("examples"), wanted)["name"]))
    text = [f"example_genes: no compared gene has the symbol or id {name!r}" for name in absent]
    for sentence in text:
        log.warning("%s", sentence)
    return Topic("NoGOA's calls", text, tables=[results.shown("examples"), results.shown("codes")])


def _departures(results: Results) -> Topic:
    text = "Annotations also leave when a gene or a term is retired, or a pipeline changes."
    tables = [results.shown(name) for name in ("mass_removals", "departures", "rows")]
    return Topic("Why annotations left", [text], results.pictures("departures"), tables)
