"""The tables in a species' audit folder, and what each column holds. docs/audit.md is tested against them."""

REVIEW = {
    "rank": "The line's place in the list, from 1.",
    "gene": "The gene's id, or its symbol if `gene_key` says so.",
    "symbol": "The gene's symbol.",
    "term": "The GO id. An id that GO has merged or replaced is given as its successor.",
    "term_name": "The term's name.",
    "branch": "`BP`, `CC` or `MF`.",
    "evidence": "The evidence codes of its rows, joined by `|`.",
    "reference": "The references of its rows.",
    "source": "For each row, the mapping or family among its with/from entries, or else the first entry.",
    "assigned_by": "The groups that made its rows.",
    "score": "The ranker's score, from 0 to 1, or 0 for an error. Lowest is most suspect.",
    "probability": "The probability that the next release withdraws it. It is empty without earlier releases.",
    "nogoa": "The paper's NoGOA score. It is empty unless you ask for it or cut by it.",
    "reason": "The checks' messages, its history and, in the head of the list, the signals that put it there.",
    "closest_genes": "The genes whose annotations most resemble this gene's.",
    "new": "`yes` if the previous release lacked it, else `no`. It is empty without an earlier release.",
    "suspect": "Whether it is an error, is removed, or is among the worst `suspect_share` of the list.",
    "removed": "Whether the cleaned file leaves out all of its rows.",
    "description": "The gene's name or description, as the file gives it.",
    "cause": "The kind of mistake that it seems to be. Only errors and the head of the list have one.",
    "queue": "Who owns the fix.",
    "severity": "`error` if a check proves one of its rows wrong, `warning` if one only doubts it, else empty.",
    "checks": "The ids of the checks that it fails.",
    "finding": "The number of its line in `findings.tsv`, or 0 if it is not suspect.",
    "decision": "Your earlier verdict on it, such as `wrong` or `unsure`.",
}
FINDINGS = {
    "finding": "Its number, in the order of the list.",
    "rank": "The rank of its first line in `review.tsv`.",
    "severity": "That of its first line.",
    "check": "The checks that its first line fails.",
    "origin": "The mapping, PANTHER node, donor gene or paper that its lines share, if they share one.",
    "term": "The term that its lines share, if they share one.",
    "term_name": "That term's name.",
    "cause": "That of its first line.",
    "message": "For an error, what the check says of its first line.",
    "queue": "That of its first line.",
    "suspect": "The number of its lines.",
    "annotations": "How many genes got that term from that origin, suspect or not.",
    "genes": "The genes of its lines.",
}
SOURCES = {
    "kind": "`source` for a mapping, PANTHER node, donor gene or paper, and `assigned_by` for a group.",
    "name": "The source or the group.",
    "suspect": "How many of its annotations are suspect.",
    "annotations": "How many annotations it gave.",
    "suspect_share": "The first of those over the second.",
    "expected_withdrawals": "The sum of its annotations' probabilities, where there are any.",
    "term": "The term that most of its suspects have.",
    "term_name": "That term's name.",
    "genes": "The genes of its first ten suspects.",
}

# The settings outside `audit` that it uses, and those inside that name no file.
GENERAL_SETTINGS = ("exclude_evidence", "branches", "seed", "alpha", "theta", "tau", "lambda", "tolerance")
AUDIT_SETTINGS = (
    "taxon",
    "gene_column",
    "skip_broken",
    "nogoa",
    "suspect_share",
    "remove_below_nogoa",
    "remove_above_probability",
    "remove_experimental",
)
