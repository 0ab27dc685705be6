"""The NoGOA study: what was removed, how well each method found it, and what follows."""

import logging
from dataclasses import replace

from nogoa.releases.gene_names import match_names
from nogoa.report.display import Cell, Display, display, side_by_side
from nogoa.report.results import Results, Section, Topic
from nogoa.study.findings import BY_SPECIES, ORIGINS, findings
from nogoa.study.terms import TERMS

log = logging.getLogger(__name__)

_CASE = ["Species", "Period", "Branch"]
_QUESTION = (
    "Can a method tell which annotations the next release will withdraw? This repeats the study of "
    "Yu et al. (2017) on these releases. F1 scores a method from 0 (all wrong) to 1 (all right)."
)


def section(results: Results) -> Section:
    topics = [_data(results), _performance(results)]
    if results.has("sensitivity"):
        topics += [_sensitivity(results), _function_prediction(results), _calls(results)]
    return Section("The NoGOA study", findings(results), [*topics, _departures(results)], _QUESTION, TERMS)


def _data(results: Results) -> Topic:
    text = (
        "A period's last release is the recent one, and the one before it is historical. Methods score the "
        "historical release, and take evidence weights from the pairs of releases before it."
    )
    tables = [results.shown(name) for name in ("statistics", "evidence") if results.has(name)]
    return Topic("The releases", [text], tables=tables)


def _performance(results: Results) -> Topic:
    text = (
        "Each method is told how many noisy annotations a gene has. It flags that many, those that it scores "
        "lowest, and the narrower terms below them. Precision, recall and F1 are averaged over the genes with "
        "noise. This is the protocol of Yu et al. (2017)."
    )
    by_case = results.shown("performance")
    compared = replace(
        side_by_side(by_case, "Method", ["Precision", "Recall", "F1"], _CASE),
        title="The methods side by side",
        caption="The figures of the table above, laid out as in Yu et al. (2017), with a column for each method.",
    )
    differences = results.shown("differences").with_column(
        "Metric", lambda cell: Cell(cell.text.capitalize())
    )
    tables = [*_mean_f1(results), by_case, compared, results.shown("wilcoxon"), differences]
    if results.has("validation"):
        tables.append(results.shown("validation"))
    return Topic("Finding noisy annotations", [text], results.pictures("performance"), tables)


def _mean_f1(results: Results) -> list[Display]:
    measured = results.table("performance").dropna(subset="f1")
    if measured.empty:
        return []
    means = measured.groupby(["method", "species"], sort=False)["f1"].mean().reset_index()
    means = means.sort_values(
        "method", key=lambda names: -names.map(means.groupby("method")["f1"].mean()), kind="stable"
    )
    meanings = {
        "method": "The method that scored the annotations.",
        "f1": "The figure in each species' column.",
    }
    caption = "The mean over a species' periods and branches, with the best method overall first."
    shown = display(means[["method", "species", "f1"]], BY_SPECIES, caption, meanings)
    return [side_by_side(shown, "Species", ["F1"], ["Method"])]


def _sensitivity(results: Results) -> Topic:
    table, tables = results.table("sensitivity"), []
    for parameter, rows in table.groupby("parameter", sort=False):
        shown = results.shown("sensitivity", rows.sort_values("setting", kind="stable"))
        if parameter == "tau":
            # Each branch has a mean of its own, and they share a column.
            rows = rows.sort_values(["in_use", "setting"], kind="stable")
            names = rows["setting"].map("{:g}".format).mask(rows["in_use"], "In use")
            shown = results.shown("sensitivity", rows.assign(setting=names))
        caption = f"Each column of figures is one value of {parameter}."
        if parameter == "tau":
            caption += " Compare Tables S12 to S17 of Yu et al. (2017)."
        by_setting = side_by_side(shown, "Setting", ["F1"], _CASE)
        tables.append(replace(by_setting, title=f"NoGOA's F1 at each {parameter}", caption=caption))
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
            "Do cleaner annotations predict gene functions better? Cleaning removes the annotations that NoGOA "
            f"scores below {results.settings.cleaning_threshold:g}, and the narrower terms below them."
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
    removals = results.shown("mass_removals").with_column("Kind", lambda cell: Cell(ORIGINS[cell.text]))
    tables = [removals, results.shown("departures"), results.shown("rows")]
    return Topic("Why annotations left", [text], results.pictures("departures"), tables)
