"""The tables that describe the releases, and what left them."""

from nogoa.report.declarations import BRANCH, PERIOD, Figure, Stage, Table

_TRACING = Stage("departures", per="pair")
_DATES = {"earlier": "The date of the pair's first release.", "later": "The date of its second release."}

STATISTICS = Table(
    "statistics",
    "Annotations of the historical release",
    "Annotations are counted with their ancestors. A noisy one is absent from the recent release. An "
    "emptied gene lost its whole branch, and scores 1 for every method. Compare Tables 2 and 3 of "
    "Yu et al. (2017).",
    {
        **PERIOD,
        **BRANCH,
        "genes": "The genes that both releases have, and that have an annotation in this branch.",
        "terms": "The terms of this branch that both ontologies have.",
        "annotations": "The historical release's annotations, ancestors included.",
        "noisy": "Those of them that the recent release lacks.",
        "noisy_genes": "The genes with a noisy annotation.",
        "emptied_genes": "The genes that lost every annotation of this branch.",
    },
    Stage("statistics", per="study"),
)
ROWS = Table(
    "rows",
    "GAF rows kept and dropped",
    "Each row counts under the first cause that applies. A lifted row is on a new term, and stands for "
    "that term's older ancestors.",
    {
        "date": "The release whose rows are counted.",
        "against": "The release that it is paired with.",
        "rows": "All the rows of its file.",
        "kept": "The rows that are used.",
        "negated": "Rows dropped for a NOT qualifier.",
        "excluded_evidence": "Rows dropped for an evidence code that the settings exclude.",
        "obsolete_term": "Rows dropped because their term is obsolete.",
        "unknown_term": "Rows dropped because the ontology lacks their term.",
        "unshared_gene": "Rows dropped because the other release lacks their gene.",
        "unshared_term": "Rows dropped because the other ontology lacks their term.",
        "lifted": "Rows on a new term, which stand for its older ancestors.",
    },
    Stage("rows", per="pair"),
)
DEPARTURES = Table(
    "departures",
    "Direct annotations by their fate",
    "Each distinct direct annotation of the earlier release, under the first cause that applies. A "
    "refined one gave way to a more specific term. Only the removed ones count as noise.",
    {
        **_DATES,
        **BRANCH,
        "annotations": "The earlier release's distinct direct annotations.",
        "kept": "Those that the later release still has.",
        "gene_gone": "Those whose gene left the file.",
        "term_obsolete": "Those whose term was made obsolete.",
        "term_merged": "Those whose term was merged into another.",
        "refined": "Those that gave way to a more specific term.",
        "removed": "Those that left for none of these causes.",
    },
    _TRACING,
)
MASS_REMOVALS = Table(
    "mass_removals",
    "Mass removals",
    "Evidence codes, assigning groups, with/from databases and references that lost nearly all their "
    "annotations at once, which points to a changed pipeline more than to corrections. The removed ones "
    "had no other support, and count as noise.",
    {
        **_DATES,
        "kind": "Whether the origin is an evidence code, an assigning group, a with/from database or a reference.",
        "name": "The origin.",
        "annotations": "Its annotations in the earlier release.",
        "lost": "Those that it no longer supports in the later release.",
        "share": "The lost ones as a share of its annotations.",
        "removed": "The lost ones that had no other support, and count as noise.",
    },
    _TRACING,
)

FIGURES = [
    Figure(
        "departures",
        "Why direct annotations left",
        "Each bar is one pair of releases, named by the later one. Only the removed count as noise.",
        DEPARTURES,
        "nogoa.study.figures.departures:causes",
    ),
]
TABLES = [STATISTICS, ROWS, DEPARTURES, MASS_REMOVALS]
