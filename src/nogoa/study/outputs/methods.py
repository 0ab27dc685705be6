"""The tables that hold the methods against the recent release."""

from nogoa.noise.registry import LEARNED, is_weighted
from nogoa.report.declarations import BRANCH, Figure, Stage, Summary, Table

METHOD = {"method": "The method that scored the annotations."}
METRICS = {
    "precision": "The share of a gene's flagged annotations that are noisy, as a mean over the genes with noise.",
    "recall": "The share of a gene's noisy annotations that are flagged, as a mean over the same genes.",
    "f1": "The harmonic mean of a gene's precision and recall, as a mean over the same genes.",
}
_EVALUATION = Stage("performance", per="branch")

EVIDENCE = Table(
    "evidence",
    "Noise ratio and weight of each evidence code",
    "The ratio is the share of direct annotations removed, averaged over the history's pairs. Annotations "
    "and removals are summed over them. A period with no history uses a fixed table.",
    {
        **BRANCH,
        "code": "The evidence code.",
        "ratio": "The share of its direct annotations that were removed, as a mean over the pairs.",
        "weight": "Its weight in EC and NoGOA.",
        "annotations": "Its direct annotations, summed over the pairs.",
        "removed": "Those of them that were removed.",
        "pairs": "The pairs of the history in which the code occurs.",
        "basis": "Whether the weight comes from the history or from the fixed table.",
    },
    Stage("evidence", per="period", wanted=lambda settings: is_weighted(settings.methods)),
)
PERFORMANCE = Table(
    "performance",
    "Precision, recall and F1 of each method",
    "Mean and standard deviation over the bootstrap's draws. Bold marks the best method, and those that a "
    "paired t-test at 95% cannot tell from it. With no noisy annotation there is no figure. Compare Tables 4 "
    "and S1 to S11 of Yu et al. (2017).",
    {
        **METHOD,
        **METRICS,
        "precision_mean": "The mean precision over the bootstrap's draws.",
        "precision_sd": "Its standard deviation.",
        "recall_mean": "The mean recall over the draws.",
        "recall_sd": "Its standard deviation.",
        "f1_mean": "The mean F1 over the draws.",
        "f1_sd": "Its standard deviation.",
        "precision_best": "Whether the precision is the best, or cannot be told from the best.",
        "recall_best": "The same for recall.",
        "f1_best": "The same for F1.",
    },
    _EVALUATION,
)
DIFFERENCES = Table(
    "differences",
    "How each method differs from NoGOA",
    "Low and high bound a 95% interval from resampling genes with replacement. The t-test is that of Yu et al. "
    "(2017), over the bootstrap's draws, and grows certain with their number: trust the interval.",
    {
        **METHOD,
        "metric": "Precision, recall or F1.",
        "difference": "The method's value less NoGOA's.",
        "low": "The lower end of the 95% interval of the difference.",
        "high": "Its upper end.",
        "t_test_p": "The p-value of a paired t-test over the bootstrap's draws.",
    },
    _EVALUATION,
)
WILCOXON = Table(
    "wilcoxon",
    "Wilcoxon signed-rank tests of F1",
    "A case is one species, period and branch. A win is a higher F1 for the reference method. A small "
    "p says that its wins or losses are unlikely to be chance.",
    {
        "reference": "The method that the others are held against.",
        **METHOD,
        "cases": "The combinations of species, period and branch that are compared.",
        "wins": "The cases in which the reference has the higher F1.",
        "losses": "The cases in which it has the lower F1.",
        "mean_difference": "The reference's F1 less the method's, as a mean over the cases.",
        "p_value": "The two-sided p-value.",
    },
    _EVALUATION,
    Summary("performance", "nogoa.study.performance:against_reference"),
)
VALIDATION = Table(
    "validation",
    "How Learned was chosen",
    "Learned's prior, alone and adapted to the species, on pairs of the history that it was not fitted to. "
    "Held-out genes flatter a model, and later pairs do not.",
    {
        "model": "How far the prior was adapted to the species' own history.",
        "basis": "Whether it was tried on later pairs or on held-out genes, or is the fallback, the prior alone.",
        "pairs": "The pairs of releases that it was tried on.",
        "f1": "Its F1 under the protocol of Yu et al. (2017).",
        "average_precision": "Its average precision over all the branches, as a geometric mean of the pairs.",
        "gain": "How many times better it did than the prior alone: the geometric mean of the ratios of their "
        "shortfalls from F1 = 1 and of their average precisions.",
        "chosen": "Whether Learned uses it.",
    },
    Stage("validation", per="period", wanted=lambda settings: LEARNED in settings.methods),
)

FIGURES = [
    Figure(
        "performance",
        "F1 of each method",
        "A point is one method's F1 in one branch, and further right is better. A line through it spans one "
        "standard deviation of the bootstrap each way, and is hidden where that is smaller than the point.",
        PERFORMANCE,
        "nogoa.study.figures.performance:f1_by_method",
    ),
]
TABLES = [EVIDENCE, PERFORMANCE, DIFFERENCES, WILCOXON, VALIDATION]
