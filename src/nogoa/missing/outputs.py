"""The tables and figures of the target `missing`."""

from nogoa.report.declarations import Figure, Stage, Table, Target

_COMPARISON = Stage("missing", per="period")
_WEIGHTING = {"weighting": "How the matrix was weighted before the fit."}
_PREDICTOR = {"method": "The predictor of missing annotations.", **_WEIGHTING}
_AREA = {"auc": "The area under the ROC curve up to an AP rate of 0.01, as a share of the most possible."}
_CONFIRMED = {
    "cmp": "The share of the suggestions that the same release has as IEA or ND.",
    "uany": "The share that the recent release has, with any evidence.",
    "ucur": "The share that the recent release has with curated evidence.",
    "ucur_low": "The lower end of the 95% interval of ucur, from resampling genes.",
    "ucur_high": "Its upper end.",
    "listed": "The suggestions in the list.",
    "genes": "The genes that they are for.",
    "cmp_hits": "The count behind cmp.",
    "uany_hits": "The count behind uany.",
    "ucur_hits": "The count behind ucur.",
    "ucur_genes": "The genes with a suggestion that curators made.",
    "ucur_chains": "The suggestions that curators made, with a term and its ancestors counted once.",
}

MISSING = Table(
    "missing",
    "Version comparison (Table 3 of Pinoli et al.)",
    "The shares of the top suggestions that the same release has as IEA or ND (cmp), that the recent one "
    "has with any evidence (uany), and with curated evidence (ucur). Low and high bound a 95% interval "
    "over genes. Chains count a confirmed term and its confirmed ancestors once.",
    {
        **_PREDICTOR,
        **_AREA,
        **_CONFIRMED,
    },
    _COMPARISON,
)
MISSING_LISTS = Table(
    "missing_lists",
    "Version comparison of the long lists",
    "The same shares and counts further down each list, where chance matters less.",
    {
        **_PREDICTOR,
        **_CONFIRMED,
    },
    _COMPARISON,
)
MISSING_CLASSES = Table(
    "missing_classes",
    "Cells by class",
    "Annotations above the threshold are confirmed (AC), and the others to be reviewed (AR). Unannotated "
    "cells above it are predicted (AP), and the others confirmed absent (NAC).",
    {
        **_PREDICTOR,
        "threshold": "The score that divides the classes.",
        "ac": "Annotations that score above the threshold.",
        "ap": "Unannotated cells that score above it.",
        "ar": "Annotations that do not, and are to be reviewed.",
        "nac": "Unannotated cells that do not.",
    },
    _COMPARISON,
)
MISSING_ROC = Table(
    "missing_roc",
    "ROC curves",
    "The AC rate at each AP rate up to 0.01, and the area as a share of the most possible.",
    {
        **_PREDICTOR,
        **_AREA,
        "ap_rate": "The share of the unannotated cells that score above a threshold.",
        "ac_rate": "The share of the annotations that score above the same threshold.",
    },
    _COMPARISON,
)
MISSING_RANK = Table(
    "missing_rank",
    "Choosing k on held-out cells",
    "The area under tSVD's ROC curve for annotations that were hidden from it.",
    {
        **_WEIGHTING,
        "k": "The rank of the decomposition.",
        "held_out": "The annotations that were hidden from it and then scored.",
        "held_out_auc": "The area under their ROC curve.",
        "best": "Whether this k has the largest area.",
    },
    _COMPARISON,
)
LIST_CORRELATION = Table(
    "list_correlation",
    "Extended Spearman and Extended Kendall",
    "The items are the cells in either run's APlist, and the shared ones are in both. Spearman is 1 and "
    "Kendall 0 for the same order.",
    {
        "first": "One run.",
        "second": "The run that it is compared with.",
        "differ_in": "What differs between the two.",
        "items": "The cells that either suggests.",
        "shared": "The cells that both suggest.",
        "spearman": "Extended Spearman, which is 1 for the same order.",
        "kendall": "Extended Kendall, which is 0 for the same order.",
    },
    _COMPARISON,
)
MISSING_NEWEST = Table(
    "missing_newest",
    "Suggestions for the newest releases",
    "The size of the pruned matrix of curated annotations, and of the lists to add and to review.",
    {
        "date": "The date of the newest release.",
        "genes": "The genes in the pruned matrix.",
        "terms": "Its terms.",
        "annotations": "Its curated annotations, ancestors included.",
        "suggested": "The annotations in suggestions.tsv.",
        "suggested_by": "The predictor that suggested them.",
        "fitted_to": "What that predictor learned from.",
        "to_review": "The annotations in to_review.tsv.",
        "reviewed_by": "The variant that chose them.",
        "threshold": "The score that they do not exceed.",
    },
    Stage("suggestions", per="species"),
)

_FIGURES = [
    Figure(
        "missing_confirmed",
        "Suggestions confirmed by the recent release",
        "The share of each predictor's top suggestions. Lines are 95% intervals from resampling genes.",
        MISSING,
        "nogoa.missing.figures:confirmed_shares",
    ),
    Figure(
        "missing_roc",
        "ROC curves (Figure 4 of Pinoli et al.)",
        "The share of annotations confirmed against the share of other cells predicted, with each area.",
        MISSING_ROC,
        "nogoa.missing.figures:roc_curves",
    ),
    Figure(
        "list_correlation",
        "Correlation of the lists",
        "Between methods and weightings, and between values of k, as a mean over the periods. Blue is alike.",
        LIST_CORRELATION,
        "nogoa.missing.figures:list_correlation",
    ),
]
TARGET = Target(
    "missing",
    [MISSING, MISSING_LISTS, MISSING_CLASSES, MISSING_ROC, MISSING_RANK, LIST_CORRELATION, MISSING_NEWEST],
    _FIGURES,
    section="nogoa.missing.section:section",
    settings=["releases", "exclude_evidence", "seed", "bootstrap_draws", "missing"],
)
