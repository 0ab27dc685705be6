"""The inputs of the rules that mine associations.

A *scope* is what is mined together, named by its folder: `species/{species}`, or `pooled`.
"""

from nogoa.archives.knowledge_files import knowledge_files
from nogoa.pipeline.study import Study
from nogoa.releases.timeline import Timeline
from nogoa.settings import GIVEN_FILES

POOLED = "pooled"
LISTS = {
    "negative": "negative_rules.tsv",
    "positive": "positive_rules.tsv",
    "exceptions": "exceptions.tsv.gz",
    "flagged": "flagged.tsv",
}


def scopes(study: Study) -> dict[str, list[Timeline]]:
    alone = {f"species/{folder}": [line] for folder, line in study.timelines.items()}
    pooled = study.settings.associations.pool and len(alone) > 1
    return alone | ({POOLED: list(study.timelines.values())} if pooled else {})


def scope_name(study: Study, scope: str) -> str:
    return "all species pooled" if scope == POOLED else scopes(study)[scope][0].species


def published(study: Study) -> list[str]:
    return [f"results/associations/{scope}/{name}" for scope in scopes(study) for name in LISTS.values()]


def given_files(study: Study) -> list[str]:
    tables = study.settings.associations.as_config(*GIVEN_FILES).values()
    return [*filter(None, tables), *map(str, knowledge_files(study.settings.knowledge).values())]
