"""The association rules: how their exceptions fared, and the head of each list."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from nogoa.associations.outputs import ASSOCIATIONS, FLAGGED_COLUMNS, RULE_COLUMNS
from nogoa.formats.tsv import read_tsv, unguard
from nogoa.report.display import Cell, Display
from nogoa.report.results import Finding, Results, Section, Topic, counted

PAPER_ENRICHMENT = 1.4
_RULES, _ANNOTATIONS, _GENES_NAMED = 25, 100, 5
_ROWS_AT_ONCE = 200_000
_PLAIN_NAMES = {"left": "if_a_gene_has", "right": "then", "coverage_count": "genes"}
_QUESTION = (
    "Which genes break a pattern that nearly all other genes follow? The method is that of Artamonova et al. "
    "(2007). Most such genes are unusual and not wrong, so the audit is the better guide to errors."
)
_TERMS = {
    "item": "Something that a gene has: a term, a protein family or keyword that gave it a term, or its taxon.",
    "negative rule": "A pattern that genes with some items nearly never have a certain other item.",
    "positive rule": "A pattern that genes with some items nearly always have a certain other item.",
    "exception": "A gene that breaks a rule.",
    "strength": "The share of the genes that a rule is about which obey it. At 1 it has no exception.",
    "surprise": "The exceptions that chance would give a rule, over one more than the number that it has.",
}
_HOW_TO_READ = (
    "Read the flagged annotations from the top, and only the first few dozen. Any that a taxon constraint rules "
    "out come first, and are certain errors. Next come inferred annotations that set a gene against many rules, "
    "one for each gene. Even among those, expect most to be right. The rest of the file lists every annotation "
    "that has a part in any exception, and is no list of errors."
)


def section(results: Results) -> Section:
    scopes = results.table("rule_coverage")
    overview = Topic(
        "What the rules find",
        [
            "Rules are mined from the annotations themselves. Every annotation that has a part in an exception is "
            "flagged. One general term rests on all the annotations below it, so a large share of the file is "
            "flagged, and nearly all of that is right."
        ],
        results.pictures("rule_strength", "rule_taxa", "rule_coverage"),
        [results.shown("associations"), results.shown("rule_coverage")],
    )
    topics, findings = [overview], []
    for scope, flagged in zip(scopes.to_dict("records"), results.files("flagged.tsv"), strict=True):
        tables = _lists(results, flagged, anchor=f"rule-{len(topics)}-")
        topics.append(Topic(f"Rules in {scope['species']}", [_HOW_TO_READ], tables=tables))
        findings.append(Finding(_found(scope), topics[-1].title))
    return Section(
        "Association rules", findings + _fared(results.table("associations")), topics, _QUESTION, _TERMS
    )


def _found(scope: dict) -> str:
    rules = counted(scope["negative_rules"], "negative rule")
    text = f"In {scope['species']}, {counted(scope['negative_exceptions'], 'exception')} to {rules} "
    if scope["negative_exceptions"]:
        text += f"involve {scope['negative_only'] + scope['both']:.1%} of the direct annotations"
    else:
        text += "were found"
    if scope["taxon_breaches"]:
        text += f", and GO's taxon constraints rule out {counted(scope['taxon_breaches'], 'annotation')}"
    return text + "."


def _fared(table: pd.DataFrame) -> list[Finding]:
    texts = []
    for row in table[table["kind"] == "negative"].dropna(subset="enrichment").to_dict("records"):
        text = (
            f"In {row['species']}, period {row['period']}, the annotations that negative rules flag were later "
            f"withdrawn {row['enrichment']:.2f} times as often as annotations in general"
        )
        if pd.notna(row["low"]):
            text += f" (95% interval {row['low']:.2f} to {row['high']:.2f})"
            text += ", which cannot be told from chance" * (row["low"] <= 1 <= row["high"])
        texts.append(text + ".")
    if texts:
        texts[-1] += (
            f" Artamonova et al. (2007) found their flagged items wrong {PAPER_ENRICHMENT} times as often as others."
        )
    return [Finding(text, ASSOCIATIONS.title) for text in texts]


def _lists(results: Results, path: Path, anchor: str) -> list[Display]:
    """The head of flagged.tsv, and the rules of each kind: the best, and all that the head cites."""
    flagged = read_tsv(path)
    head = flagged.head(_ANNOTATIONS)[list(FLAGGED_COLUMNS)]
    tables, shown_rules = [], set[str]()
    for kind in ("negative", "positive"):
        rules_path = path.with_name(f"{kind}_rules.tsv")
        rules = read_tsv(rules_path).rename(columns=_PLAIN_NAMES)
        best = rules.loc[rules["exceptions"] > 0, "rule"].head(_RULES)
        chosen = rules[rules["rule"].isin([*best, *head["rule"]])]
        shown_rules.update(chosen["rule"])
        chosen = chosen.assign(broken_by=_broken_by(path.with_name("exceptions.tsv.gz"), chosen))
        caption = "The most surprising rules that have an exception, and those that the list above cites."
        shown = results.part_of(
            rules_path, chosen[list(RULE_COLUMNS)], len(rules), f"{kind.title()} rules", caption, RULE_COLUMNS
        )
        tables.append(shown.with_column("Rule", lambda cell: replace(cell, anchor=anchor + cell.text)))

    def to_rule(cell: Cell) -> Cell:
        return replace(cell, link=f"#{anchor}{cell.text}") if cell.text in shown_rules else cell

    caption = "Each is given with a rule that its gene breaks."
    shown = results.part_of(path, head, len(flagged), "Flagged annotations", caption, FLAGGED_COLUMNS)
    return [shown.with_column("Rule", to_rule), *tables]


def _broken_by(path: Path, rules: pd.DataFrame) -> pd.Series:
    """The file may hold millions of exceptions."""
    with pd.read_csv(
        path, sep="\t", usecols=["symbol", "rule"], dtype=str, keep_default_na=False, chunksize=_ROWS_AT_ONCE
    ) as blocks:
        found = pd.concat(block[block["rule"].isin(rules["rule"])] for block in blocks)
    symbols = unguard(found["symbol"]).groupby(found["rule"])
    named = {
        rule: ", ".join(own.head(_GENES_NAMED)) + ", ..." * (len(own) > _GENES_NAMED) for rule, own in symbols
    }
    return rules["rule"].map(named).astype(str)
