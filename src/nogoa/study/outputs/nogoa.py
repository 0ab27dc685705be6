"""The tables about NoGOA alone, which are made when it is among the methods."""

from nogoa.report.declarations import BRANCH, Figure, Stage, Summary, Table
from nogoa.settings import Settings
from nogoa.study.outputs.methods import METRICS


def _has_nogoa(settings: Settings) -> bool:
    return "NoGOA" in settings.methods


_SWEEPS = Stage("sensitivity", per="period", wanted=_has_nogoa)
_CALLS = Stage("calls", per="period", wanted=_has_nogoa)
_PREDICTION = Stage("function", per="network", wanted=_has_nogoa)

SENSITIVITY = Table(
    "sensitivity",
    "NoGOA at other settings",
    "One setting varies at a time. A period with no history has fixed weights, and so no theta or tau. "
    "Compare Tables S12 to S17 of Yu et al. (2017).",
    {
        **BRANCH,
        "parameter": "The setting that varies.",
        "setting": "Its value.",
        **METRICS,
        "in_use": "Whether this is the value in the config.",
    },
    _SWEEPS,
)
ALPHA_CHOICE = Table(
    "alpha_choice",
    "Alpha chosen from the history alone",
    "The alpha with the best F1 on the last pair of the history, its F1 there and on the period itself, "
    "beside the F1 of the alpha in use and the best F1 in hindsight.",
    {
        **BRANCH,
        "alpha": "The alpha with the best F1 on the last pair of the history.",
        "validation_f1": "Its F1 on that pair.",
        "f1": "Its F1 on the period itself.",
        "f1_of_alpha_in_use": "The F1 of the alpha in the config.",
        "best_f1": "The best F1 of any alpha, in hindsight.",
    },
    _SWEEPS,
)
CODES = Table(
    "codes",
    "NoGOA's calls by evidence code",
    "Distinct direct (gene, term, code) annotations: all, the noisy, those that NoGOA flags, and those "
    "that it flags rightly. Compare Tables S20 to S25 of Yu et al. (2017).",
    {
        **BRANCH,
        "code": "The evidence code.",
        "annotations": "Its distinct direct annotations.",
        "noisy": "Those that the recent release lacks.",
        "predicted": "Those that NoGOA flags.",
        "correct": "Those that are both flagged and noisy.",
    },
    _CALLS,
)
EXAMPLES = Table(
    "examples",
    "Worked examples",
    "NoGOA's calls on the direct annotations of the genes named in the config, or else of the first four "
    "with removals. A flag is right when the recent release lacks the annotation. Compare Tables 6, "
    "S26 and S27 of Yu et al. (2017).",
    {
        **BRANCH,
        "gene": "The gene's id, or its symbol if the release sheet says so.",
        "symbol": "Its symbol.",
        "term": "The GO id.",
        "term_name": "The term's name.",
        "codes": "The annotation's evidence codes.",
        "score": "NoGOA's score. The lowest is the most suspect.",
        "call": "Rightly flagged, wrongly flagged, missed or rightly kept.",
    },
    _CALLS,
)
FUNCTION_PREDICTION = Table(
    "function_prediction",
    "Function prediction before and after cleaning",
    "Network neighbours vote on each gene's terms, and the recent release judges them. Higher is better, "
    "except for Smin. Compare Tables 5, S18 and S19 of Yu et al. (2017).",
    {
        **BRANCH,
        "annotations": "Whether the neighbours vote with the original or the cleaned annotations.",
        "metric": "The measure of the predictions.",
        "value": "Its value.",
        "genes": "The genes that are evaluated.",
        "cells_removed": "The annotations that cleaning removed, ancestors included.",
    },
    _PREDICTION,
)
FUNCTION_TESTS = Table(
    "function_tests",
    "Wilcoxon signed-rank tests of cleaning",
    "A case is one species, period, branch and metric. A win is a better value after cleaning. A small p "
    "says that the wins or losses are unlikely to be chance.",
    {
        "metric": "The measure, or all of them together.",
        "cases": "The combinations of species, period, branch and metric that are compared.",
        "wins": "The cases that cleaning made better.",
        "losses": "The cases that it made worse.",
        "p_value": "The two-sided p-value.",
    },
    _PREDICTION,
    Summary("function_prediction", "nogoa.study.function_prediction:cleaning_tests"),
)
NETWORKS = Table(
    "networks",
    "Networks",
    "How many of each network's genes were found in the historical GAF, and the pairs that they make.",
    {
        "network_genes": "The genes in the network.",
        "matched_genes": "Those that the historical release has.",
        "matched_share": "The matched genes as a share of the network's.",
        "interactions": "The pairs of matched genes that interact.",
    },
    _PREDICTION,
)

FIGURES = [
    Figure(
        "alpha",
        "NoGOA's F1 against alpha",
        "At 0 it is EC, and at 1 it is SR. A ring marks the value in use. Compare Figure 1 of Yu et al. (2017).",
        SENSITIVITY,
        "nogoa.study.figures.sensitivity:alpha",
        wanted=lambda settings: bool(settings.sweeps.alpha),
    ),
    Figure(
        "theta",
        "NoGOA's F1 against theta",
        "Theta is the weight of an unstable evidence code; at 1, NoGOA is SR. A ring marks the value in use. "
        "Compare Figure S2 of Yu et al. (2017).",
        SENSITIVITY,
        "nogoa.study.figures.sensitivity:theta",
        wanted=lambda settings: bool(settings.sweeps.theta),
    ),
    Figure(
        "tau",
        "NoGOA's F1 against tau",
        "A code is unstable when its noise ratio reaches tau. A ring marks the value in use.",
        SENSITIVITY,
        "nogoa.study.figures.sensitivity:tau",
        wanted=lambda settings: bool(settings.sweeps.tau),
    ),
    Figure(
        "lambda",
        "NoGOA's F1 against lambda",
        "Lambda is the penalty of the sparse representation. A ring marks the value in use.",
        SENSITIVITY,
        "nogoa.study.figures.sensitivity:penalty",
        wanted=lambda settings: bool(settings.sweeps.lambda_),
    ),
]
TABLES = [SENSITIVITY, ALPHA_CHOICE, CODES, EXAMPLES, FUNCTION_PREDICTION, FUNCTION_TESTS, NETWORKS]
