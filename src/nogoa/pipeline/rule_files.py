"""The inputs and settings of the rules that mine associations.

A *scope* is what is mined together, named by its folder: `species/{species}`, or `pooled`.
"""

from dataclasses import fields
from typing import Any

from nogoa.associations.thresholds import Thresholds
from nogoa.pipeline.study import STORE, Study
from nogoa.releases.timeline import Timeline

POOLED = "pooled"
GIVEN_FILES = ("never_in_taxon", "only_in_taxon", "lineages", "term_pairs")
LISTS = {
    "negative": "negative_rules.tsv",
    "positive": "positive_rules.tsv",
    "exceptions": "exceptions.tsv.gz",
    "flagged": "flagged.tsv",
}


def scopes(study: Study) -> dict[str, list[Timeline]]:
    alone = {f"species/{folder}": [line] for folder, line in study.timelines.items()}
    pooled = study.config["associations"]["pool"] and len(alone) > 1
    return alone | ({POOLED: list(study.timelines.values())} if pooled else {})


def scope_name(study: Study, scope: str) -> str:
    return "all species pooled" if scope == POOLED else scopes(study)[scope][0].species


def scope_releases(study: Study, scope: str) -> dict[str, list[str]]:
    files = [study.release_files(line.newest) for line in scopes(study)[scope]]
    return {f"{kind}s": [one[kind] for one in files] for kind in ("gaf", "obo")}


def summaries(study: Study, name: str) -> list[str]:
    return [f"{STORE}/associations/{scope}/{name}.parquet" for scope in scopes(study)]


def lists(study: Study) -> list[str]:
    return [f"results/associations/{scope}/{name}" for scope in scopes(study) for name in LISTS.values()]


def given_files(study: Study) -> dict[str, str]:
    return {key: path for key in GIVEN_FILES if (path := study.config["associations"][key])}


def thresholds(study: Study, ignored: str = "") -> dict[str, Any]:
    """Without those of the `ignored` kind of rule, so that changing them does not rerun a job."""
    names = [field.name for field in fields(Thresholds) if field.name.partition("_")[0] != ignored]
    return {name: study.config["associations"][name] for name in names}
