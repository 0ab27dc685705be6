"""The association rules: how their exceptions fared, and the best of each list."""

from pathlib import Path

import pandas as pd

from nogoa.formats.tsv import read_tsv
from nogoa.report.display import Display, display
from nogoa.report.results import Results, Section, Topic, counted, listed

PAPER_ENRICHMENT = 1.4
_RULES, _ANNOTATIONS = 25, 100
_RULE_COLUMNS = "rule left right exceptions expected strength lift coverage_count"
_FLAGGED_COLUMNS = "species symbol term term_name evidence reason"


def section(results: Results) -> Section:
    scopes = results.table("rule_coverage")
    overview = Topic(
        "Association rules",
        [
            "A negative rule says that genes with some items lack another, and a positive rule that they have it. "
            "The few genes that break a strong rule are its exceptions. Many are unusual genes and not errors. "
            "Only a breach of GO's taxon constraints is certain. Figures and tables are numbered as in the paper "
            "on negative rules."
        ],
        results.pictures("rule_strength", "rule_taxa", "rule_coverage"),
        [results.shown("associations"), results.shown("rule_coverage")],
    )
    topics = [
        Topic(f"Rules in {species}", [], tables=_lists(flagged))
        for species, flagged in zip(scopes["species"], results.files("flagged.tsv"), strict=True)
    ]
    return Section(
        "Association rules",
        [*map(_found, scopes.to_dict("records")), *_fared(results.table("associations"))],
        [overview, *topics],
    )


def _found(scope: dict) -> str:
    text = f"In {scope['species']}, {counted(scope['negative_rules'], 'negative rule')} with "
    text += counted(scope["negative_exceptions"], "exception")
    if scope["negative_exceptions"]:
        text += f" flag {scope['negative_only'] + scope['both']:.1%} of the direct annotations"
    else:
        text += " flag nothing"
    if scope["taxon_breaches"]:
        text += f", and GO's taxon constraints rule out {counted(scope['taxon_breaches'], 'annotation')}"
    return text + "."


def _fared(table: pd.DataFrame) -> list[str]:
    quoted = [
        f"{row.enrichment:.2f} in {row.species} {row.period}"
        + ("" if pd.isna(row.low) else f" (95% interval {row.low:.2f} to {row.high:.2f})")
        for row in table[table["kind"] == "negative"].dropna(subset="enrichment").itertuples()
    ]
    if not quoted:
        return []
    return [
        f"The enrichment of later removals among the annotations that negative rules flag is {listed(quoted)}. "
        f"Chance is 1; the paper's manual check gave {PAPER_ENRICHMENT}."
    ]


def _lists(flagged: Path) -> list[Display]:
    annotations = read_tsv(flagged, _ANNOTATIONS)[_FLAGGED_COLUMNS.split()]
    if flagged.parent.parent.name == "species":
        annotations = annotations.drop(columns="species")
    tables = [
        display(
            annotations, "Flagged annotations", "Each with its strongest broken rule. flagged.tsv lists all."
        )
    ]
    for kind in ("negative", "positive"):
        rules = read_tsv(flagged.with_name(f"{kind}_rules.tsv"))
        best = rules[rules["exceptions"] > 0].head(_RULES)[_RULE_COLUMNS.split()]
        caption = f"Expected is the number of exceptions by chance. {kind}_rules.tsv lists all, and the exact rules."
        shown = best.assign(expected=best["expected"].astype(float).round().astype(int))
        tables.append(display(shown, f"The best {kind} rules with exceptions", caption))
    return tables
