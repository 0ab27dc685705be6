"""One release of the Gene Ontology, and the part that two releases share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.obo import Links, Obo, read_obo
from nogoa.releases.matrices import binary_matrix, canonical, find_sorted
from nogoa.vocabulary import BRANCHES, NAMESPACES, go_id

# What `Ontology.resolve` gives in place of a position.
UNKNOWN, OBSOLETE = -1, -2


@dataclass(frozen=True)
class Hierarchy:
    """`terms` are GO numbers, ascending. Row `t` of `ancestors` holds `t` and all terms above it."""

    terms: np.ndarray
    ancestors: csr_array

    def select(self, positions: np.ndarray) -> "Hierarchy":
        return Hierarchy(self.terms[positions], canonical(self.ancestors[positions][:, positions]))

    @cached_property
    def parents(self) -> csr_array:
        """The ancestors with no other in between. Terms on a cycle are not each other's parents."""
        above = self.ancestors > self.ancestors.T
        return canonical(above > above @ above)

    @cached_property
    def depths(self) -> np.ndarray:
        """The number of terms on the shortest path from a root, which has depth 1."""
        depths = np.zeros(len(self.terms), np.int32)
        level, depth = np.diff(self.parents.indptr) == 0, 1
        while level.any():
            depths[level] = depth
            level, depth = (self.parents @ level) & (depths == 0), depth + 1
        return depths


@dataclass(frozen=True)
class ObsoleteTerms:
    """`terms` are the GO numbers of the terms marked obsolete, ascending."""

    terms: np.ndarray
    packed_names: np.ndarray
    replaced_by: Links
    considered: Links

    @cached_property
    def names(self) -> dict[int, str]:
        """By GO number."""
        return dict(zip(self.terms.tolist(), _unpack(self.packed_names), strict=False))

    def replacements(self, number: int) -> list[int]:
        """The GO numbers that GO gives in place of the term with this `number`: `replacements(5623)`."""
        return self.replaced_by.targets[self.replaced_by.terms == number].tolist()

    def consider(self, number: int) -> list[int]:
        """The GO numbers that GO suggests, for a curator to choose from: `consider(5624)`."""
        return self.considered.targets[self.considered.terms == number].tolist()


@dataclass(frozen=True)
class Ontology:
    """The live terms of all branches, and what became of every other id.

    `branches` holds positions in `BRANCHES`. `retired` holds the alternative and obsolete ids,
    ascending, and `successors` the position of the live term of each, or `OBSOLETE`.
    Row `t` of `is_a` holds the parents of `t` by that relation alone. Row `t` of `regulates` holds the terms
    that `t` regulates, in any way; `hierarchy` does not follow these.
    `version` is the release's date, where the file states it.
    """

    hierarchy: Hierarchy
    branches: np.ndarray
    packed_names: np.ndarray
    retired: np.ndarray
    successors: np.ndarray
    is_a: csr_array
    regulates: csr_array
    version: str
    packed_definitions: np.ndarray
    subset_names: np.ndarray
    subset_members: csr_array
    obsolete: ObsoleteTerms

    @cached_property
    def names(self) -> np.ndarray:
        return _unpack(self.packed_names)

    @cached_property
    def definitions(self) -> np.ndarray:
        return _unpack(self.packed_definitions)

    def subset(self, name: str) -> np.ndarray:
        """Which live terms are in the subset of that `name`: `subset("gocheck_do_not_annotate")`."""
        return self.subset_members[np.flatnonzero(self.subset_names == name)].sum(axis=0) > 0

    def kinds_of(self, number: int) -> np.ndarray:
        """Which live terms are the one with this GO `number`, or below it by `is_a`: `kinds_of(32991)`."""
        kinds = level = self.hierarchy.terms == number
        while level.any():
            level = (self.is_a @ level) & ~kinds
            kinds = kinds | level
        return kinds

    def resolve(self, numbers: np.ndarray) -> np.ndarray:
        """The position of the live term that each GO number stands for, or `UNKNOWN` or `OBSOLETE`."""
        return _resolve(np.asarray(numbers), self.hierarchy.terms, self.retired, self.successors)

    def names_of(self, numbers: np.ndarray) -> np.ndarray:
        """The names of live terms."""
        return self.names[np.searchsorted(self.hierarchy.terms, numbers)]

    def branch(self, name: str) -> Hierarchy:
        return self.hierarchy.select(np.flatnonzero(self.branches == BRANCHES.index(name)))


def read_ontology(path: StrPath) -> Ontology:
    """Read the OBO file at `path`, following `is_a` and `part_of` inside each branch.

    Example: `read_ontology("go-basic.obo").names_of([5634])`
    """
    obo = read_obo(path)
    branches = np.select([obo.namespaces == name for name in NAMESPACES.values()], range(len(BRANCHES)), -1)
    terms, live = _ascending(obo.numbers, ~obo.obsolete & (branches >= 0))
    if not len(terms):
        raise InputError(f"has no live term in {', '.join(NAMESPACES.values())}", path)
    _refuse_cut_off(obo, path)
    branches = branches[live].astype(np.int8)
    fates = _successors(obo, dict(zip(terms.tolist(), range(len(terms)), strict=True)))
    retired, successors = np.array(sorted(fates.items()), np.int32).reshape(-1, 2).T

    def edges(links: Links) -> tuple[np.ndarray, np.ndarray]:
        sources, targets = (
            find_sorted(terms, links.terms),
            _resolve(links.targets, terms, retired, successors),
        )
        both = (sources >= 0) & (targets >= 0)
        return sources[both], targets[both]

    children, parents = edges(obo.parents)
    inside, square = branches[children] == branches[parents], (len(terms), len(terms))
    obsolete_terms, obsolete = _ascending(obo.numbers, obo.obsolete)
    members = np.array([np.isin(terms, numbers) for numbers in obo.subsets.values()], bool)
    return Ontology(
        Hierarchy(terms, _closure(binary_matrix(children[inside], parents[inside], square))),
        branches=branches,
        packed_names=_pack(obo.names[live]),
        retired=retired,
        successors=successors,
        is_a=binary_matrix(*edges(obo.is_a), square),
        regulates=binary_matrix(*edges(obo.regulates), square),
        version=obo.version,
        packed_definitions=_pack(obo.definitions[live]),
        subset_names=np.array(list(obo.subsets), str),
        subset_members=csr_array(members.reshape(-1, len(terms))),
        obsolete=ObsoleteTerms(obsolete_terms, _pack(obo.names[obsolete]), obo.replaced_by, obo.consider),
    )


def shared_hierarchy(one: Hierarchy, other: Hierarchy) -> Hierarchy:
    """The terms that both hold, each with the ancestors that it has in both."""
    terms, in_one, in_other = np.intersect1d(one.terms, other.terms, return_indices=True)
    return Hierarchy(terms, canonical(one.select(in_one).ancestors * other.select(in_other).ancestors))


def _resolve(
    numbers: np.ndarray, terms: np.ndarray, retired: np.ndarray, successors: np.ndarray
) -> np.ndarray:
    positions = find_sorted(terms, numbers)
    others = positions < 0
    positions[others] = np.append(successors, UNKNOWN)[find_sorted(retired, numbers[others])]
    return positions


def _pack(texts: np.ndarray) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def _unpack(packed: np.ndarray) -> np.ndarray:
    return np.array(packed.tobytes().decode().split("\n"), object)


def _ascending(numbers: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct chosen numbers, and the last place of each."""
    places = np.flatnonzero(chosen)[::-1]
    distinct, first = np.unique(numbers[places], return_index=True)
    return distinct, places[first]


def _refuse_cut_off(obo: Obo, path: StrPath) -> None:
    advice = "Is the file cut off? Fetch it again"
    undefined = np.flatnonzero(~np.isin(obo.parents.targets, np.append(obo.numbers, obo.alt_ids.targets)))
    if len(undefined):
        parent, line = obo.parents.targets[undefined[0]], int(obo.parents.lines[undefined[0]])
        raise InputError(f"names the parent {go_id(parent)}, which it does not define. {advice}", path, line)
    if not obo.names[-1] and not obo.namespaces[-1]:
        raise InputError(f"ends inside the term {go_id(obo.numbers[-1])}. {advice}", path)


def _successors(obo: Obo, live: dict[int, int]) -> dict[int, int]:
    """Follow each retired id through `alt_id` and single `replaced_by` links, however many."""
    replacements: dict[int, set[int]] = {number: set() for number in obo.numbers[obo.obsolete].tolist()}
    for old, new in zip(obo.replaced_by.terms.tolist(), obo.replaced_by.targets.tolist(), strict=True):
        replacements.get(old, set()).add(new)
    steps = {old: new.pop() if len(new) == 1 else None for old, new in replacements.items()}
    steps |= zip(obo.alt_ids.targets.tolist(), obo.alt_ids.terms.tolist(), strict=True)
    successors = {}
    for start in steps.keys() - live.keys():
        number: int | None = start
        seen = set()
        while number is not None and number not in live and number not in seen:
            seen.add(number)
            number = steps.get(number)
        successors[start] = OBSOLETE if number is None else live.get(number, OBSOLETE)
    return successors


def _closure(parents: csr_array) -> csr_array:
    """Grow outwards from each term until nothing new is reached, which also ends on a cycle."""
    reached = frontier = eye_array(parents.shape[0], dtype=bool, format="csr")
    while frontier.nnz:
        frontier = (frontier @ parents) > reached
        reached = reached + frontier
    return canonical(reached)
