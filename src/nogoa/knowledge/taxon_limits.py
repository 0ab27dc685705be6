"""Which terms GO's taxon constraints rule out in a taxon. Wherever there is doubt, they rule out nothing."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from nogoa.formats.constraints import TaxonConstraint, TaxonUnion
from nogoa.formats.taxonomy import Lineage
from nogoa.knowledge.taxonomy import Taxonomy
from nogoa.releases.matrices import binary_matrix, canonical, find_sorted
from nogoa.releases.ontology import Ontology

# NCBI's holding pens. What is in one may belong to any of the groups beside it.
_UNPLACED = re.compile(r"unclassified |environmental samples|other entries")
# GO's tables name a union by its members, except for these names.
_MEMBER_NAMES = {
    "prokaryota": "bacteria or archaea",
    "cyanobacteria": "cyanobacteriota",
    "cryptophyta": "cryptophyceae",
}


class Breach(NamedTuple):
    """A term is ruled out because `source`, itself or a term above it, is `only` in `group`, or never in it."""

    source: int
    only: bool
    group: str

    @property
    def claim(self) -> str:
        return f"{'only' if self.only else 'never'} in {self.group}"


class _Limit(NamedTuple):
    only: bool
    name: str
    members: frozenset[int]
    wider: frozenset[int]  # The groups that hold a member.


class TaxonLimits:
    """The constraints on one ontology's terms, which are given and returned by position."""

    def __init__(
        self,
        constraints: Sequence[TaxonConstraint],
        unions: Mapping[int, TaxonUnion],
        taxonomy: Taxonomy,
        ontology: Ontology,
    ):
        self._taxonomy, self._ancestors = taxonomy, ontology.hierarchy.ancestors
        self._limits = [_limit(constraint, unions, taxonomy) for constraint in constraints]
        self._stated = _stated(constraints, ontology)
        self._applying = self._inherit(np.array([constraint.computed for constraint in constraints], bool))
        self._broken: dict[int, np.ndarray | None] = {}

    @property
    def lacks_unions(self) -> bool:
        """Whether some constraints are passed over, because the members of their group are not known."""
        return not all(limit.members for limit in self._limits)

    def knows(self, taxon: int) -> bool:
        """Whether the taxon has a place in the tree of life."""
        return self._broken_by(taxon) is not None

    def impossible(self, taxon: int) -> np.ndarray:
        """A mask over the terms."""
        broken = self._broken_by(taxon)
        return np.zeros(self._applying.shape[0], bool) if broken is None else self._applying @ broken

    def breach(self, term: int, taxon: int) -> Breach:
        """Why an impossible term is so. The source is the widest term with the constraint: its cause."""
        broken = self._broken_by(taxon)
        assert broken is not None
        causes = [
            (len(_row(self._ancestors, source)), source, index)
            for index in _row(self._applying, term)
            if broken[index]
            for source in _row(self._ancestors, term)
            if index in _row(self._stated, source)
        ]
        _, source, index = min(causes)
        return Breach(source, self._limits[index].only, self._limits[index].name)

    def _inherit(self, computed: np.ndarray) -> csr_array:
        """Constraints pass down to a term's descendants, unless GO has already passed them down.

        GO did so along today's edges. Doing it again along those of another release rules out terms that have
        moved since: with the ontology of 2016, telomere maintenance would be impossible in yeast.
        """
        carriers = self._ancestors @ self._stated.astype(np.int32)
        passed_down = ((carriers * self._stated)[:, computed] > 1).nnz > 0
        inherited = ~computed if passed_down else np.ones_like(computed)
        return canonical((carriers.multiply(inherited) + self._stated) > 0)

    def _broken_by(self, taxon: int) -> np.ndarray | None:
        if taxon not in self._broken:
            groups = _certain_groups(self._taxonomy.lineage(taxon))
            breaks = [_breaks(groups, limit) for limit in self._limits] if groups else None
            self._broken[taxon] = None if breaks is None else np.array(breaks, bool)
        return self._broken[taxon]


def _row(matrix: csr_array, row: int) -> list[int]:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist()


def _stated(constraints: Sequence[TaxonConstraint], ontology: Ontology) -> csr_array:
    """Terms by constraints. One does not follow its term into a merge, which often widens the term."""
    numbers = np.array([term for constraint in constraints for term in constraint.terms], np.int64)
    columns = np.repeat(np.arange(len(constraints)), [len(constraint.terms) for constraint in constraints])
    terms = find_sorted(ontology.hierarchy.terms, numbers)
    return binary_matrix(terms[terms >= 0], columns[terms >= 0], (len(ontology.branches), len(constraints)))


def _limit(constraint: TaxonConstraint, unions: Mapping[int, TaxonUnion], taxonomy: Taxonomy) -> _Limit:
    name, taxa = constraint.label, [constraint.taxon]
    if constraint.union and constraint.taxon in unions:
        name, taxa = unions[constraint.taxon].name, list(unions[constraint.taxon].members)
    elif constraint.union:
        taxa = _named_members(name, taxonomy)
    lineages = [taxonomy.excerpted_lineage(taxon) for taxon in taxa]
    # A lineage ends in today's number, where NCBI has merged the constraint's.
    members = {*taxa, *(list(lineage)[-1] for lineage in lineages if lineage)}
    name = name or " or ".join(list(lineage.values())[-1] for lineage in lineages if lineage)
    wider = frozenset(group for lineage in lineages for group in lineage)
    return _Limit(constraint.only, name or f"taxon {constraint.taxon}", frozenset(members), wider)


def _named_members(label: str, taxonomy: Taxonomy) -> list[int]:
    """None, unless every name is known: a part of a union would rule out too much."""
    names = " or ".join(_MEMBER_NAMES.get(name, name) for name in label.casefold().split(" or ")).split(
        " or "
    )
    return [taxonomy.numbers[name] for name in names] if taxonomy.numbers.keys() >= set(names) else []


def _certain_groups(lineage: Lineage) -> list[int]:
    return list(takewhile(lambda taxon: not _UNPLACED.match(lineage[taxon]), lineage))


def _breaks(groups: list[int], limit: _Limit) -> bool:
    inside = not limit.members.isdisjoint(groups)
    if not limit.only:
        return inside
    # A gene that is known only to be bacterial may well be cyanobacterial.
    return bool(limit.members) and not inside and groups[-1] not in limit.wider
