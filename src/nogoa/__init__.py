"""Find noisy Gene Ontology annotations. The main steps are here; each is imported when it is first used."""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "nogoa.errors",
    "read_release": "nogoa.releases.release",
    "build_pair": "nogoa.releases.pair",
    "build_branches": "nogoa.releases.pair",
    "count_by_code": "nogoa.noise.evidence_ratios",
    "evidence_table": "nogoa.noise.evidence_ratios",
    "weights_of": "nogoa.noise.evidence_ratios",
    "score_methods": "nogoa.noise.scoring",
    "score_table": "nogoa.noise.score_table",
    "suggest": "nogoa.audit.suggest",
    "mine_rules": "nogoa.associations.mining",
    "read_annotations": "nogoa.formats.annotations",
    "review": "nogoa.audit.api",
    "evaluate": "nogoa.study.performance",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nogoa' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
