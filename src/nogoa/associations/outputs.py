"""The tables and figures of the target `associations`."""

from nogoa.report.declarations import Figure, Stage, Table, Target

_MINING = Stage("rules", per="scope")
_KIND = {"kind": "Whether the rules are negative or positive."}
_BAND = {"strength": "The lower end of the band of strength."}

ASSOCIATIONS = Table(
    "associations",
    "Negative rules' Table 2. Later removal of flagged annotations",
    "Rules are mined in the historical release. Enrichment is the flagged direct annotations' rate of "
    "removal over the base rate, with a 95% interval from resampling genes. Over unflagged is the paper's "
    "ratio. The last two columns are shares of the exceptions.",
    {
        **_KIND,
        "rules": "The rules mined in the historical release.",
        "flagged": "The direct annotations behind their exceptions.",
        "flagged_removed": "Those that the recent release lacks.",
        "base_rate": "The share of all the direct annotations that it lacks.",
        "enrichment": "The flagged annotations' rate of removal over the base rate.",
        "low": "The lower end of the 95% interval of the enrichment, from resampling genes.",
        "high": "Its upper end.",
        "over_unflagged": "The paper's ratio: their rate of removal over that of the other annotations.",
        "annotations": "All the direct annotations that could be followed into the recent release.",
        "exceptions": "The pairs of a gene and a rule that it breaks.",
        "lost_an_item": "The share of the exceptions whose gene lost one of the rule's terms.",
        "gained_the_item": "The share of the exceptions whose gene gained the missing term.",
    },
    Stage("associations", per="period"),
)
RULE_STRENGTH = Table(
    "rule_strength",
    "Rules by strength",
    "Each band starts at the strength given and is 0.005 wide. Rules of strength 1 have no exception.",
    {
        **_KIND,
        "min_coverage": "Only rules whose left side covers this many genes are counted.",
        **_BAND,
        "rules": "The rules in the band.",
    },
    _MINING,
)
RULE_TAXA = Table(
    "rule_taxa",
    "Exceptions settled by taxon",
    "An exception to a negative rule is certain when one of its items rests only on annotations that GO's "
    "taxon constraints rule out.",
    {
        **_BAND,
        "exceptions": "The exceptions to the negative rules in the band.",
        "certain": "Those that GO's taxon constraints settle. It is empty if no constraints were checked.",
        "share": "The certain ones as a share of the exceptions.",
    },
    _MINING,
)
RULE_COVERAGE = Table(
    "rule_coverage",
    "What the rules flag in each newest release",
    "Shares are of the direct annotations. Breaches count those that break a taxon constraint or a listed "
    "pair of terms. The leverage count is the threshold in use.",
    {
        "genes": "The genes that were mined.",
        "annotations": "Their distinct direct annotations.",
        "negative_rules": "The negative rules found.",
        "negative_exceptions": "Their exceptions.",
        "positive_rules": "The positive rules found.",
        "positive_exceptions": "Their exceptions.",
        "negative_only": "The share of the annotations that only negative rules flag.",
        "both": "The share that both kinds flag.",
        "positive_only": "The share that only positive rules flag.",
        "taxon_breaches": "The annotations that break a taxon constraint.",
        "pair_breaches": "The annotations that break a listed pair of terms.",
        "leverage_count": "The least leverage count that a negative rule needed.",
    },
    _MINING,
)

_FIGURES = [
    Figure(
        "rule_strength",
        "Negative rules' Figure 1. Strength of the rules",
        "A point counts the rules from its strength up to the next. Those at 1 have no exception.",
        RULE_STRENGTH,
        "nogoa.associations.figures:strength",
    ),
    Figure(
        "rule_taxa",
        "Negative rules' Figure 2. Exceptions settled by taxon",
        "The share of the exceptions that GO's taxon constraints make certain. Above each bar is the number "
        "of all its exceptions.",
        RULE_TAXA,
        "nogoa.associations.figures:taxa",
    ),
    Figure(
        "rule_coverage",
        "Negative rules' Figure 3. What each kind of rule flags",
        "The share of the direct annotations that are behind an exception.",
        RULE_COVERAGE,
        "nogoa.associations.figures:coverage",
    ),
]
TARGET = Target(
    "associations",
    [ASSOCIATIONS, RULE_STRENGTH, RULE_TAXA, RULE_COVERAGE],
    _FIGURES,
    section="nogoa.associations.section:section",
    settings=[
        "releases",
        "branches",
        "exclude_evidence",
        "knowledge",
        "seed",
        "bootstrap_draws",
        "associations",
    ],
)
