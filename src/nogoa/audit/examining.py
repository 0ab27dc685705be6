"""Checks and ranks one release, and settles what leaves its cleaned file. It writes no result."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from nogoa.audit.checks import Checked, run_checks
from nogoa.audit.checks.declaring import HOW_TO_ENABLE, NOT_CHECKED
from nogoa.audit.checks.facts import TERM_MATRIX
from nogoa.audit.cleaning import apply_cut, choose_removals, describe_removals, in_branches
from nogoa.audit.columns import REVIEW
from nogoa.audit.decisions import apply_decisions, read_decisions
from nogoa.audit.earlier import look_back
from nogoa.audit.origins import origins
from nogoa.audit.ranking import rank_errors
from nogoa.audit.ranking.model import load_model
from nogoa.audit.reading import list_inputs, name_species, names_of_species, read_file, read_release
from nogoa.audit.request import Request
from nogoa.audit.result import Audit, Counts, Notes
from nogoa.audit.review import add_violations, describe_annotations, put_in_order
from nogoa.audit.several_species import rank_each_species
from nogoa.audit.sources import group_by_origin, number_findings
from nogoa.releases.inventory import Inventory, take_inventory
from nogoa.releases.ontology import OBSOLETE, UNKNOWN
from nogoa.report.results import listed
from nogoa.settings import Settings


def examine(request: Request, settings: Settings, cache: Path | None, begin: Callable[[str], None]) -> Audit:
    """`begin` is told each step's name. What earlier releases add is stored at `cache` for the next run."""
    begin("reading")
    file = read_file(request.newest, settings.audit)
    release = read_release(replace(request.newest, annotations=file), settings.audit)
    species = request.species or name_species(file)
    decisions = read_decisions(
        request.decisions, request.dismissed, names_of_species(file, species), request.other_species
    )
    model = load_model(request.model)
    inputs = list_inputs(request, file, release.ontology)
    inventory = take_inventory(release, request.gene_key, settings.exclude_evidence)
    decided = apply_decisions(decisions, release, request.gene_key)

    begin("checking")
    checked = _without_dismissed(
        run_checks(file, release.ontology, request.knowledge, request.gene_key), decided.rows
    )

    begin("comparing with earlier releases")
    hindsight = look_back(release, inventory, request, settings, inputs, cache)

    begin("ranking")
    # Errors and dismissals leave the ranker's head, so the suspects reach further down its order.
    taken_out = (checked.violations["severity"] == "error").sum() + (decided.rows == "right").sum()
    explained_share = settings.audit.suspect_share + taken_out / max(len(inventory.annotations), 1)
    clashing = checked.violations["row"][checked.violations["check"] == TERM_MATRIX].tolist()
    rank = partial(rank_errors, explained_share=explained_share, model=model, clashing_rows=clashing)
    ranking = rank_each_species(inventory, rank, file.path)

    begin("listing")
    table = ranking.table.join(hindsight.table)
    sources = origins(release.rows)
    table = add_violations(table, checked, inventory, sources)
    table["decision"] = _verdicts(inventory, decided.rows)
    in_scope = in_branches(release.ontology, settings)[inventory.annotations["term"]]
    dismissed = (table["decision"] == "right") & (table["severity"] != "error")
    cut = apply_cut(table, in_scope & ~dismissed, inventory, settings.audit)
    why, cleaning = choose_removals(release, checked.violations, decided.rows, cut, settings)
    staying = inventory.rows["annotation"][~inventory.rows["row"].isin(why.index)]
    table["removed"] = np.bincount(staying, minlength=len(table)) == 0
    review = put_in_order(table, in_scope & ~dismissed, settings.audit.suspect_share)
    review = review.join(describe_annotations(inventory, review.index))

    origin = sources[inventory.rows["row"].to_numpy()]
    supports = inventory.rows[["annotation"]].assign(origin=origin).drop_duplicates()
    review["finding"], findings = number_findings(review, supports)
    removed_rows = describe_removals(release, request.gene_key, why, checked.violations)
    counts = Counts(
        genes=inventory.annotations["gene"][in_scope].nunique(),
        annotations=int(in_scope.sum()),
        errors=int((review["severity"] == "error").sum()),
        suspect=int(review["suspect"].sum()),
        new=int((review["new"] == "yes").sum()) if request.previous else None,
        dismissed=int((in_scope & dismissed).sum()),
        removed=int(review["removed"].sum()),
        lines_removed=removed_rows["line"].nunique(),
        obsolete_rows=int((release.terms == OBSOLETE).sum()),
        unknown_rows=int((release.terms == UNKNOWN).sum()),
    )
    return Audit(
        species=species,
        day=None if request.newest.day == date.max else request.newest.day or file.day,
        file=file,
        release=release,
        origins=sources,
        inventory=inventory,
        knowledge=request.knowledge,
        checked=checked,
        review=review[list(REVIEW)],
        findings=findings,
        sources=group_by_origin(review, supports, inventory.rows),
        decisions=decided,
        removed_rows=removed_rows,
        calibration=hindsight.calibration,
        inputs=inputs,
        gene_key=request.gene_key,
        counts=counts,
        notes=Notes(ranking.note, hindsight.note, cleaning, decided.sentence, _not_checked(checked)),
    )


def _without_dismissed(checked: Checked, verdicts: pd.Categorical) -> Checked:
    """A curator's word that a row is right overrides every check."""
    violations = checked.violations[~checked.violations["row"].isin(np.flatnonzero(verdicts == "right"))]
    summary, kinds = checked.summary, ["check", "severity"]
    counts = violations.groupby(kinds)["finding"].agg(count="size", findings="nunique")
    recounted = summary[kinds].join(counts, on=kinds)[counts.columns].fillna(0).astype("Int64")
    recounted = recounted.mask(summary[counts.columns].isna())
    return Checked(violations.reset_index(drop=True), summary.assign(**recounted))


def _not_checked(checked: Checked) -> str:
    """The checks that lack a knowledge file have one remedy, and so share one sentence."""
    summary = checked.summary
    unfed = (summary["status"] == NOT_CHECKED) & summary["note"].str.contains(HOW_TO_ENABLE, regex=False)
    others = replace(checked, summary=summary[~unfed]).gaps
    if not unfed.any():
        return " ".join(others)
    names = listed(f"'{check.title}' ({check.check})" for check in summary[unfed].itertuples())
    return " ".join([f"These were not checked: {names}. To check them, {HOW_TO_ENABLE}.", *others])


def _verdicts(inventory: Inventory, verdicts: pd.Categorical) -> pd.Series:
    """Of the verdicts on an annotation's rows, "right" holds over "wrong", and that over "unsure"."""
    ascending = ["", "unsure", "wrong", "right"]
    strongest = np.zeros(len(inventory.annotations), np.int8)
    of_rows = verdicts.set_categories(ascending).codes[inventory.rows["row"]]
    np.maximum.at(strongest, inventory.rows["annotation"].to_numpy(), of_rows)
    return pd.Series(pd.array(ascending, str)[strongest])
