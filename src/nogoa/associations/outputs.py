"""The tables and figures of the target `associations`."""

from nogoa.report.declarations import SPECIES, Figure, Stage, Table, Target

_MINING = Stage("rules", per="scope")
_KIND = {"kind": "Whether the rules are negative or positive."}
_BAND = {"strength": "The lower end of the band of strength."}

ASSOCIATIONS = Table(
    "associations",
    "Later removal of flagged annotations",
    "Rules are mined in the historical release. Enrichment is the flagged direct annotations' rate of "
    "removal over the base rate, with a 95% interval from resampling genes. Chance gives 1. Compare "
    "Table 2 of Artamonova et al. (2007).",
    {
        **_KIND,
        "rules": "The rules mined in the historical release.",
        "flagged": "The direct annotations behind their exceptions.",
        "flagged_removed": "Those that the recent release lacks.",
        "base_rate": "The share of all the direct annotations that it lacks.",
        "enrichment": "The flagged annotations' rate of removal over the base rate.",
        "low": "The lower end of the 95% interval of the enrichment, from resampling genes.",
        "high": "Its upper end.",
        "over_unflagged": "Their rate of removal over that of the other annotations: the published ratio.",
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
    "pair of terms.",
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
        "leverage_count": "How many fewer exceptions than chance a negative rule had to have.",
    },
    _MINING,
)

# The columns that the report shows of flagged.tsv, and of the two lists of rules.
FLAGGED_COLUMNS = {
    **SPECIES,
    "symbol": "The gene's symbol.",
    "term": "The GO id.",
    "term_name": "The term's name.",
    "evidence": "The evidence codes of the annotation.",
    "blame": "Its share of the surprise of all the rules that its gene breaks. Only terms that the gene has by "
    "inference alone take a share. A breach of a given constraint has no figure.",
    "rule": "The id of the strongest broken rule that it is blamed for, which links to that rule.",
    "reason": "That rule in words.",
}
RULE_COLUMNS = {
    "rule": "The rule's id. N1 is the most surprising negative rule, and P1 the most surprising positive one.",
    "if_a_gene_has": "The rule is about the genes that have all these items.",
    "then": "The item that those genes nearly always have, or after 'not' nearly never have.",
    "genes": "The genes that the rule is about.",
    "exceptions": "Those of them that break it.",
    "expected": "How many would break it by chance.",
    "strength": "The share of those genes that obey it.",
    "lift": "How many times more often they obey it than genes in general do.",
    "broken_by": "The first of the genes that break it.",
}

_FIGURES = [
    Figure(
        "rule_strength",
        "Strength of the rules",
        "A point counts the rules from its strength up to the next. Those at 1 have no exception. "
        "Compare Figure 1 of Artamonova et al. (2007).",
        RULE_STRENGTH,
        "nogoa.associations.figures:strength",
    ),
    Figure(
        "rule_taxa",
        "Exceptions settled by taxon",
        "The share of the exceptions that GO's taxon constraints prove to be errors. Above each band is the number "
        "of all its exceptions. Compare Figure 2 of Artamonova et al. (2007).",
        RULE_TAXA,
        "nogoa.associations.figures:taxa",
    ),
    Figure(
        "rule_coverage",
        "What each kind of rule flags",
        "The share of the direct annotations that are behind an exception. Compare Figure 3 of "
        "Artamonova et al. (2007).",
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
