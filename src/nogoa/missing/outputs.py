"""The tables and figures of the target `missing`."""

from nogoa.report.declarations import BRANCH, Figure, Stage, Table, Target

_COMPARISON = Stage("missing", per="period")
_WEIGHTING = {
    "weighting": "How the matrix of genes and terms was weighted before the fit. NTN, NTM and ATN favour rare "
    "terms, and terms that have more of the gene's terms below them."
}
_PREDICTOR = {
    "method": "The predictor. tSVD, SIM and pLSAnorm are the published ones, Frequency suggests the commonest "
    "terms, and Learned is nogoa's own.",
    **_WEIGHTING,
}
_AREA = {
    "auc": "How well the model gives the known annotations back: the area under its ROC curve until it predicts "
    "1% of the unannotated cells, as a share of the most possible."
}
_CONFIRMED = {
    "cmp": "The share of the suggestions that the same release has as IEA (electronic) or ND (no data).",
    "uany": "The share of the suggestions that the recent release has, with any evidence.",
    "ucur": "The share of the suggestions that the recent release has with curated evidence.",
    "ucur_low": "The lower end of the 95% interval of that share, from resampling genes.",
    "ucur_high": "The upper end of the same interval.",
    "listed": "The suggestions in the list.",
    "genes": "The genes that the suggestions are for.",
    "cmp_hits": "The suggestions that the same release has as IEA or ND.",
    "uany_hits": "The suggestions that the recent release has, with any evidence.",
    "ucur_hits": "The suggestions that curators made.",
    "ucur_genes": "The genes with a suggestion that curators made.",
    "ucur_chains": "The suggestions that curators made, with a term and its ancestors counted once.",
    "bits": "The information in the best most specific suggestions that curators then made. Each adds "
    "log2(genes / (genes with the term + 1)), so a rare term counts for much and a trivial one for little.",
    "bits_low": "The lower end of the 95% interval of bits, from resampling genes.",
    "bits_high": "The upper end of the 95% interval of bits.",
    "news_bits": "The bits of as many suggestions, after passing over those that the release had as IEA.",
}

# The columns of suggestions.tsv and to_confirm.tsv. to_review.tsv has those up to `most_specific`.
LIST_COLUMNS = {
    "rank": "The line's place in its file, from 1.",
    "gene": "The gene's id, or its symbol if `gene_key` says so.",
    "symbol": "The gene's symbol.",
    "term": "The GO id.",
    "term_name": "The term's name.",
    "branch": BRANCH["branch"],
    "score": "The predictor's score, which orders the list. It is no probability.",
    "most_specific": "Whether the list has no narrower term for the same gene.",
    "electronic": "Whether the file has it already as IEA.",
    "bits": "How much the term would tell of the gene: 1 if half the genes have it, 10 if one in a thousand does.",
    "reason": "The groups of related genes that have the term, and any IEA row that gives it.",
    "supporting_genes": "Up to six of those related genes, each with a curated annotation at or below the term.",
}

MISSING = Table(
    "missing",
    "How each predictor's best suggestions fared",
    "Each predictor made suggestions for a period's historical release, and the recent release shows which of "
    "them curators made. Bits weigh each of those by how rare its term is. The three shares count "
    "every term alike, as in Table 3 of Pinoli, Chicco and Masseroli (2015).",
    {
        **_PREDICTOR,
        **_AREA,
        **_CONFIRMED,
    },
    _COMPARISON,
)
MISSING_LISTS = Table(
    "missing_lists",
    "How the whole lists fared",
    "The same measures for all of each list, where chance matters less.",
    {
        **_PREDICTOR,
        **_CONFIRMED,
    },
    _COMPARISON,
)
MISSING_CLASSES = Table(
    "missing_classes",
    "Cells by class",
    "A cell is one gene and one term. Annotations above the threshold are confirmed (AC), and the others to "
    "be reviewed (AR). Unannotated cells above it are predicted (AP), and the others confirmed absent (NAC).",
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
    "k is how many patterns of terms tSVD keeps. The best k is the one that best recovers annotations which "
    "were hidden from it.",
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
    "How alike two predictors order the suggestions that either makes, after Chicco, Ciceri and Masseroli (2014). "
    "Spearman is 1 and Kendall 0 for the same order.",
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
    "The size of the pruned matrix of curated annotations, and of the lists to add, to confirm and to review.",
    {
        "date": "The date of the newest release.",
        "genes": "The genes in the pruned matrix.",
        "terms": "Its terms.",
        "annotations": "Its curated annotations, ancestors included.",
        "suggested": "The annotations in suggestions.tsv.",
        "to_confirm": "The electronic annotations in to_confirm.tsv.",
        "distrusted": "The annotations that the audit suspects, which are never suggested and support nothing.",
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
        "missing_bits",
        "Information in the suggestions that came true",
        "A bar is the bits of one predictor in one period: orange for Learned, blue for the published variants "
        "and grey for the commonest terms. Black lines are 95% intervals from resampling genes.",
        MISSING,
        "nogoa.missing.figures:bits",
    ),
    Figure(
        "missing_confirmed",
        "Suggestions confirmed by the recent release",
        "A bar is the share of a predictor's best suggestions that curators made, however trivial the term. Black "
        "lines are 95% intervals from resampling genes.",
        MISSING,
        "nogoa.missing.figures:confirmed_shares",
    ),
    Figure(
        "missing_roc",
        "ROC curves (Figure 4 of Pinoli et al., 2015)",
        "As the threshold falls, a model gives back more of the known annotations and predicts more of the other "
        "cells. The legend gives each weighting's area under its curve.",
        MISSING_ROC,
        "nogoa.missing.figures:roc_curves",
    ),
    Figure(
        "list_correlation",
        "Correlation of the lists",
        "Between predictors (left) and between values of k (right), as a mean over the periods. In both rows, "
        "blue lists are alike, white ones unrelated and red ones opposed.",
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
