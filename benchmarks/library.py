"""The functions that `import nogoa` offers, and their peers. Looking one up imports it, which is not timed."""

from collections import deque
from collections.abc import Callable
from functools import partial

from inputs import Inputs, stand_in_votes
from measuring import Work

import nogoa

_PEER_LINES = 200_000


def read_annotations(inputs: Inputs) -> Work:
    return partial(nogoa.read_annotations, inputs.files(1)[0]), 1


def on_files(name: str, inputs: Inputs) -> Work:
    return partial(getattr(nogoa, name), *inputs.files(1)), 1


def with_knowledge(name: str, inputs: Inputs) -> Work:
    return partial(on_files(name, inputs)[0], knowledge=inputs.knowledge), 1


def mine_rules(inputs: Inputs) -> Work:
    """The largest input has more exceptions than the default allows."""
    return partial(nogoa.mine_rules, *inputs.files(1), max_rules=4_000_000), 1


def build_branches(inputs: Inputs) -> Work:
    return partial(nogoa.build_branches, inputs.release(1), inputs.rows.gene_key), 1


def evidence_weights(inputs: Inputs) -> Work:
    matrices = inputs.pair()
    count, tabulate, weigh = nogoa.count_by_code, nogoa.evidence_table, nogoa.weights_of
    return lambda: weigh(tabulate([count(matrices.historical, removed=matrices.noisy)])), 1


def score_methods(inputs: Inputs) -> Work:
    """The methods that have no stage of their own."""
    return partial(nogoa.score_methods, inputs.pair().historical, ["Random", "LF", "EC"]), 1


def score_table(inputs: Inputs) -> Work:
    branch = inputs.pair().historical
    return partial(nogoa.score_table, branch, {"NoGOA": stand_in_votes(branch)}), 1


def read_gaf_goatools(inputs: Inputs) -> Work:
    from goatools.anno.gaf_reader import GafReader

    path, scale = inputs.first_lines(_PEER_LINES)
    return lambda: GafReader(str(path), prt=None), scale


def read_gaf_biopython(inputs: Inputs, keep: int | None = None) -> Work:
    """`keep` is how many records to hold. With 0 it is at its fastest."""
    from Bio.UniProt.GOA import gafiterator

    path, scale = inputs.first_lines(_PEER_LINES)
    return lambda: deque(gafiterator(path.open()), keep), scale


def build_pair(inputs: Inputs) -> Work:
    earlier, later = inputs.release(0), inputs.release(1)
    return partial(nogoa.build_pair, earlier, later, inputs.rows.gene_key), 1


def evaluate(inputs: Inputs) -> Work:
    from nogoa.noise.registry import METHODS

    matrices = inputs.pair()
    scores = dict.fromkeys(METHODS, stand_in_votes(matrices.historical))
    return partial(nogoa.evaluate, matrices.historical, matrices.noisy, scores), 1


FUNCTIONS: dict[str, dict[str, Callable[[Inputs], Work]]] = {
    "read_annotations": {
        "nogoa": read_annotations,
        "goatools": read_gaf_goatools,
        "Biopython": read_gaf_biopython,
        "Biopython, keeping nothing": partial(read_gaf_biopython, keep=0),
    },
    "review": {"nogoa": partial(with_knowledge, "review")},
    "suggest": {"nogoa": partial(with_knowledge, "suggest")},
    "mine_rules": {"nogoa": mine_rules},
    "read_release": {"nogoa": partial(on_files, "read_release")},
    "build_pair": {"nogoa": build_pair},
    "build_branches": {"nogoa": build_branches},
    "count_by_code, evidence_table, weights_of, BP": {"nogoa": evidence_weights},
    "score_methods with Random, LF and EC, BP": {"nogoa": score_methods},
    "score_table, BP": {"nogoa": score_table},
    "evaluate, BP": {"nogoa": evaluate},
}
