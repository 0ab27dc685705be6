"""The signals that the ranker weighs. Each module yields its own, with their names and directions."""

from dataclasses import replace

import numpy as np

from nogoa.audit.ranking.signal import Signal
from nogoa.audit.ranking.signals import denials, description, evidence, fit, roles, support
from nogoa.signals.dossier import Dossier

_FAMILIES = (evidence, support, roles, denials, fit, description)


def measure(dossier: Dossier) -> dict[str, Signal]:
    return {
        signal.name: replace(signal, values=_compact(np.asarray(signal.values)))
        for family in _FAMILIES
        for signal in family.signals(dossier)
    }


def _compact(values: np.ndarray) -> np.ndarray:
    return values if values.dtype == bool else values.astype(np.float32)
