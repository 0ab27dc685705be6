"""The predictors' names, and what their jobs depend on. The Snakefile reads this, so it imports nothing."""

METHODS = ("tSVD", "SIM", "pLSAnorm")
WEIGHTINGS = ("none", "NTN", "NTM", "ATN")
# Users know the ranker of additions by the same name as the study's ranker of withdrawals. They share no code.
BASELINE, ADDITIONS_RANKER = "Frequency", "Learned"
# The settings of a variant's fit.
FIT_KEYS = (
    "seed",
    "missing.rank",
    "missing.rank_candidates",
    "missing.held_out_share",
    "missing.clusters",
    "missing.topics",
    "missing.plsa_passes",
    "missing.plsa_tolerance",
)
SUGGESTION_KEYS = (
    *FIT_KEYS,
    "exclude_evidence",
    "audit.suspect_share",
    "missing.suggest_with",
    "missing.min_genes",
    "missing.list_length",
)


def run_name(method: str, weighting: str) -> str:
    return f"{method}-{weighting}" if method in METHODS else method
