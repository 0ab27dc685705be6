"""The inputs of the rules that predict missing annotations."""

from typing import Any

from nogoa.formats.sheet import Period
from nogoa.pipeline import audit_files
from nogoa.pipeline.names import folder_name
from nogoa.pipeline.study import Study
from nogoa.releases.timeline import Timeline

_FILES = {"matrix": "curated.npz", "confirmations": "confirmations.npz", "additions": "additions.npz"}


def in_folder(folder: str, *kinds: str) -> dict[str, str]:
    """Some of the files of the curated matrix of a pair's earlier release."""
    return {kind: f"{folder}/missing/{_FILES[kind]}" for kind in kinds}


def evaluation(study: Study, period: Period) -> dict[str, Any]:
    folder = study.pair_folder(period.pairs[-1])
    return in_folder(folder, "matrix", "confirmations", "additions") | {
        "fits": {scheme: f"{folder}/missing/{scheme}.fit" for scheme in study.settings.missing.weightings},
        "obo": study.release_files(period.releases[-2])["obo"],
    }


def suggestion(study: Study, line: Timeline) -> dict[str, Any]:
    """Those of the audit's inputs that settle what it distrusts."""
    audited = audit_files.inputs(study, line)
    given = {name: audited[name] for name in ("dismissed", "decisions", "knowledge", "gpi")}
    return {"release": audited["releases"][0]} | given


def published(study: Study) -> list[str]:
    """What the target writes under results/missing."""
    newest = [
        f"results/missing/{species}/{name}"
        for species in study.timelines
        for name in ("suggestions.tsv", "to_confirm.tsv", "to_review.tsv", "gene.svg", "gene.png")
    ]
    return newest + [
        f"results/missing/{folder_name(period.species)}/periods/{folder_name(period.name)}/{name}"
        for period in study.compared
        for name in ("lists.tsv", "gene.svg", "gene.png")
    ]
