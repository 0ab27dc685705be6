"""The list of noise methods. To add one, write its module and add its line here.

A method's module has a function `score(branch, *scores of its uses, **its settings)`, which
returns one number for each cell of `branch.annotations`. Lowest is most suspect.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    """A `costly` method uses no other, runs as a job of its own, and its scores are stored."""

    module: str
    uses: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    costly: bool = False


METHODS = {
    "Random": Method("nogoa.noise.random", settings=("seed",)),
    "LF": Method("nogoa.noise.lowest_frequency"),
    "NtN": Method("nogoa.noise.ntn", settings=("ntn_rank",), costly=True),
    "NoisyGOA": Method("nogoa.noise.noisygoa", settings=("noisygoa_neighbours", "threads"), costly=True),
    "SR": Method("nogoa.noise.sparse_votes", settings=("lambda", "tolerance", "threads"), costly=True),
    "EC": Method("nogoa.noise.evidence_codes", settings=("evidence_weights",)),
    "NtN+EC": Method("nogoa.noise.ntn_blend", uses=("NtN", "EC"), settings=("alpha",)),
    "NoisyGOA+EC": Method("nogoa.noise.blend", uses=("NoisyGOA", "EC"), settings=("alpha",)),
    "NoGOA": Method("nogoa.noise.blend", uses=("SR", "EC"), settings=("alpha",)),
}
# It needs history and validation, so it lives in `nogoa.study.learned`. Its scores have the same form.
LEARNED = "Learned"


def setting_keys(names: Iterable[str]) -> list[str]:
    """The keys of the config that the methods depend on."""
    taken = {key for name in with_uses(names) for key in METHODS[name].settings}
    return sorted(taken - {"evidence_weights", "threads"})


def is_weighted(names: Collection[str]) -> bool:
    """Whether any of the methods needs a period's evidence weights."""
    return any("evidence_weights" in METHODS[name].settings for name in with_uses(names))


def with_uses(names: Iterable[str]) -> list[str]:
    """Those of `METHODS` that are named, and all that they use, each after its uses."""
    return list(
        dict.fromkeys(
            name
            for wanted in names
            if wanted != LEARNED
            for name in [*with_uses(METHODS[wanted].uses), wanted]
        )
    )
