"""Runs every check on a file."""

from dataclasses import dataclass
from string import Formatter

import numpy as np
import pandas as pd

from nogoa.audit.checks import evidence, facts, negation, syntax, terms
from nogoa.audit.checks.declaring import CHECKED, NOT_CHECKED, PARTLY_CHECKED, Check, Subject
from nogoa.formats.annotations import AnnotationFile
from nogoa.knowledge import Knowledge
from nogoa.releases.ontology import Ontology
from nogoa.vocabulary import go_id

CHECKS = tuple(
    sorted(
        (check for module in (facts, negation, syntax, terms, evidence) for check in module.CHECKS),
        key=lambda check: check.severity,
    )
)
VIOLATION_COLUMNS = ["line", "gene", "term", "check", "severity", "message"]


@dataclass(frozen=True)
class Checked:
    """What the checks found.

    `violations` has the `VIOLATION_COLUMNS`, a row for each line and check, errors first and then by line.
    It also has `row`, the position in the file's rows (-1 for a broken line), and `finding`, a key that the
    violations of one cause share.

    `summary` has a row for each of the `CHECKS`: `check`, `severity`, `title`, `status`, `note` (why it did
    not run in full, and what would enable it), and the `count` of violations and of `findings`, which are
    missing unless it ran.
    """

    violations: pd.DataFrame
    summary: pd.DataFrame

    @property
    def table(self) -> pd.DataFrame:
        """The table of violations.tsv."""
        return self.violations[VIOLATION_COLUMNS]

    @property
    def gaps(self) -> list[str]:
        """A sentence for each check that lacked something, with what would enable it."""
        lacking = self.summary[self.summary["status"].isin([NOT_CHECKED, PARTLY_CHECKED])]
        return [
            f"{one.title} ({one.check}): {one.status}; {one.note}." for one in lacking.itertuples(index=False)
        ]


def run_checks(
    file: AnnotationFile, ontology: Ontology, knowledge: Knowledge, gene_key: str = "id"
) -> Checked:
    """Run every check that `knowledge` allows on `file`, read with `keep_broken` to list its broken lines.

    `gene_key` says whether the `gene` column holds ids or symbols. It changes no result.

    >>> file = read_annotation_file("sgd.gaf.gz", keep_broken=True)
    >>> run_checks(file, read_ontology("go-basic.obo"), load_knowledge("go-knowledge")).summary
    """
    subject = Subject(file, ontology, knowledge)
    genes = subject.genes if gene_key == "id" else subject.release.genes(gene_key)
    parts: list[pd.DataFrame] = []
    summary = []
    for check in CHECKS:
        coverage = check.needs(subject)
        found = check.find(subject) if coverage.status in (CHECKED, PARTLY_CHECKED) else None
        counts = [None, None] if found is None else [0, 0]
        # The first check that runs gives the table its columns, even if it finds nothing.
        if found is not None and (len(found) or not parts):
            parts.append(_violations(check, found.reset_index(drop=True), subject, genes))
            counts = [len(parts[-1]), parts[-1]["finding"].nunique()]
        summary.append((check.id, check.severity, check.title, *coverage, *counts))
    columns = ["check", "severity", "title", "status", "note", "count", "findings"]
    return Checked(
        pd.concat(parts).sort_values(["severity", "line"], kind="stable", ignore_index=True),
        pd.DataFrame(summary, columns=columns).astype({"count": "Int64", "findings": "Int64"}),
    )


def _violations(
    check: Check, found: pd.DataFrame, subject: Subject, genes: tuple[np.ndarray, np.ndarray]
) -> pd.DataFrame:
    rows = found["row"].to_numpy(np.int64)
    if check is syntax.broken_line:
        places = subject.file.broken[["line", "gene", "term"]].reset_index(drop=True)
    else:
        numbers, distinct = pd.factorize(subject.numbers[rows])
        places = pd.DataFrame(
            {
                "line": subject.rows["line"].to_numpy()[rows],
                "gene": genes[0][genes[1][rows]],
                "term": np.array([go_id(number) for number in distinct.tolist()], object)[numbers],
            }
        )
        live = subject.terms[rows]
        names = np.where(live >= 0, subject.ontology.names[live.clip(0)], places["term"])
        found = found.assign(term=places["term"], name=names, code=subject.rows["code"].array[rows])
    violations = places.assign(
        check=check.id,
        severity=check.severity,
        message=_filled(check.message, found),
        finding=_filled(f"{check.id} {check.cause}", found),
    ).astype(str)
    return _one_for_each_row(violations.assign(line=places["line"].astype(np.int64), row=rows))


def _filled(template: str, details: pd.DataFrame) -> np.ndarray:
    """The template for each row, formatted once for each distinct set of details."""
    fields = list(dict.fromkeys(field for _, field, _, _ in Formatter().parse(template) if field))
    if not fields or details.empty:
        return np.full(len(details), template, object)
    which = details.groupby(fields, sort=False, observed=True).ngroup().to_numpy()
    distinct = details[fields].iloc[np.unique(which, return_index=True)[1]].to_dict("records")
    return np.array([template.format_map(one) for one in distinct], object)[which]


def _one_for_each_row(violations: pd.DataFrame) -> pd.DataFrame:
    """A row that fails a check in several ways gets all their messages."""
    several = violations["row"].duplicated(keep=False) & (violations["row"] >= 0)
    if not several.any():
        return violations
    messages: dict[int, dict[str, None]] = {}
    for row, message in zip(
        violations["row"][several].tolist(), violations["message"][several].tolist(), strict=True
    ):
        messages.setdefault(row, {})[message] = None
    joined = violations[several].drop_duplicates("row").assign(message=list(map(" ".join, messages.values())))
    return pd.concat([violations[~several], joined])
