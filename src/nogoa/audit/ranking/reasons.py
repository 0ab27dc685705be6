"""Why the trees put an annotation where it is, and what kind of error it would be."""

from collections.abc import Mapping

import numpy as np

from nogoa.audit.ranking.model import ErrorModel, either
from nogoa.audit.ranking.sentences import Sentences
from nogoa.audit.ranking.signal import Signal, Topic
from nogoa.signals.dossier import Dossier

UNFITTING, UNSUPPORTED = "does not fit the gene", "weak support"
LOST_ACTIVITY, SUBUNIT, DENIED = "lost activity", "non-catalytic subunit", "at odds with a NOT"
_TOPICS = list(Topic)
_MOST_CLAUSES = 3
# In log odds. A topic that adds less is not worth a curator's reading.
_LEAST_EFFECT = 0.03


def topic_effects(model: ErrorModel, signals: Mapping[str, Signal], chosen: np.ndarray) -> np.ndarray:
    """For each chosen annotation and topic, the log odds that it would lose if the topic's signals were typical.

    Only signals that are worse than typical count, so no topic is quoted for what speaks for the annotation.
    """
    declared = [signals[name] for name in model.signal_names]
    columns = [column.astype(np.float32) for column in model.columns(signals, chosen)]
    mistake, overreach = model.both_odds(columns)
    effects = np.zeros((len(chosen), len(_TOPICS)), np.float32)
    for position, topic in enumerate(_TOPICS):
        eased = {
            number: (np.minimum if signal.direction > 0 else np.maximum)(
                columns[number], model.typical[number]
            )
            for number, signal in enumerate(declared)
            if signal.topic is topic
        }
        lowered = (
            mistake - model.mistakes.effect(columns, eased),
            overreach - model.overreach.effect(columns, eased),
        )
        effects[:, position] = either(mistake, overreach) - either(*lowered)
    return effects


def explain(
    model: ErrorModel, dossier: Dossier, signals: Mapping[str, Signal], chosen: np.ndarray
) -> tuple[list[str], list[str]]:
    """The cause and the reason of each chosen annotation."""
    sentences, effects = Sentences(dossier, signals), topic_effects(model, signals, chosen)
    odds = model.cause_odds(model.columns(signals, chosen))
    likeliest = np.array([*odds, ""])[np.argmax([*odds.values(), np.zeros(len(chosen))], axis=0)]
    strongest_first, telling = np.argsort(-effects, axis=1), (effects >= _LEAST_EFFECT).sum(axis=1)
    is_subunit = signals["described_subunit"].values | (signals["contributes_to"].values > 0)
    is_subunit |= ~signals["described"].values & (signals["catalysis_in_complex"].values > 0)
    causes, reasons = [], []
    for at, order, count, cause in zip(
        chosen, strongest_first.tolist(), telling, likeliest.tolist(), strict=True
    ):
        clauses: dict[Topic, str] = {}
        for topic in (_TOPICS[position] for position in order[:count]):
            if len(clauses) < _MOST_CLAUSES and (clause := sentences.say(topic, at)):
                clauses[topic] = clause
        name = dossier.names[dossier.survey.terms[at]]
        said = (
            "; ".join(clauses.values())
            or "no one fact stands out, but annotations of its kind are often wrong"
        )
        reasons.append(f"On '{name}': {said}.")
        causes.append(_cause(cause, list(clauses), is_subunit[at]))
    return causes, reasons


def _cause(likeliest: str, topics: list[Topic], is_subunit: bool) -> str:
    """The trees' choice where they are more sure than not, and otherwise what the reason itself says."""
    if likeliest == LOST_ACTIVITY:
        return SUBUNIT if is_subunit else LOST_ACTIVITY
    if topics[:1] == [Topic.DENIED]:
        return DENIED
    return likeliest or (
        UNFITTING if {Topic.MISFIT, Topic.DESCRIPTION, Topic.ELSEWHERE} & {*topics} else UNSUPPORTED
    )
