"""The inputs of the rules that predict missing annotations."""

from typing import Any

from nogoa.formats.sheet import PairOfRows, Period
from nogoa.missing.variants import ADDITIONS_RANKER, PAIRS_LEARNED_FROM, PAIRS_REMEMBERED
from nogoa.pipeline.names import folder_name
from nogoa.pipeline.study import Study, Wildcards
from nogoa.releases.timeline import Timeline

_FILES = {
    "matrix": "curated.npz",
    "confirmations": "confirmations.npz",
    "candidates": "candidates.parquet",
    "scores": "additions.parquet",
}


def in_folder(folder: str, *kinds: str) -> dict[str, str]:
    """Some of the files of one curated matrix: that of a pair's earlier release, or of a release on its own."""
    return {kind: f"{folder}/missing/{_FILES[kind]}" for kind in kinds}


def remembered(study: Study, wildcards: Wildcards) -> list[dict[str, str]]:
    """What the signals know of the past."""
    pairs = _history(study, wildcards)[-PAIRS_REMEMBERED:]
    return [in_folder(study.pair_folder(pair), "matrix", "confirmations") for pair in pairs]


def learned_from(study: Study, wildcards: Wildcards) -> list[dict[str, str]]:
    pairs = _history(study, wildcards)[-PAIRS_LEARNED_FROM:]
    return [in_folder(study.pair_folder(pair), "candidates", "confirmations") for pair in pairs]


def evaluation(study: Study, period: Period) -> dict[str, Any]:
    folder = study.pair_folder(period.pairs[-1])
    return in_folder(folder, "matrix", "confirmations", "scores") | {
        "fits": {scheme: f"{folder}/missing/{scheme}.fit" for scheme in study.settings.missing.weightings},
        "obo": study.release_files(period.releases[-2])["obo"],
    }


def suggestion(study: Study, line: Timeline) -> dict[str, Any]:
    """`scores` is empty unless the ranker is what suggests."""
    kinds = ["scores"] * (study.settings.missing.suggest_with == ADDITIONS_RANKER)
    files = in_folder(study.newest_folder(line), "matrix", *kinds)
    return {"release": study.release_files(line.newest), "scores": []} | files


def published(study: Study) -> list[str]:
    """What the target writes under results/missing."""
    newest = [
        f"results/missing/{species}/{name}"
        for species in study.timelines
        for name in ("suggestions.tsv", "to_review.tsv", "gene.svg", "gene.png")
    ]
    return newest + [
        f"results/missing/{folder_name(period.species)}/periods/{folder_name(period.name)}/{name}"
        for period in study.compared
        for name in ("lists.tsv", "gene.svg", "gene.png")
    ]


def _history(study: Study, wildcards: Wildcards) -> list[PairOfRows]:
    """The pairs that had ended by the date of the matrix in the stored folder that the wildcards name."""
    if wildcards["group"] == "releases":
        return study.before_newest(study.timeline(wildcards))
    return study.before(study.pair({"species": wildcards["species"], "pair": wildcards["release"]}))
