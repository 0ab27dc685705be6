"""Loads a knowledge folder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from nogoa.archives import knowledge_files as names
from nogoa.atomic import StrPath
from nogoa.formats import constraints as readers
from nogoa.formats.constraints import TaxonConstraint, TaxonUnion, TermPair
from nogoa.formats.taxonomy import Lineage, read_taxon_obo
from nogoa.knowledge.taxon_limits import TaxonLimits
from nogoa.knowledge.taxonomy import Taxonomy
from nogoa.releases.ontology import Ontology

# What reads each file. The dump is read only for a taxon that no other file has.
READERS = {
    names.CONSTRAINTS: readers.read_computed_constraints,
    names.NEVER_IN: lambda path: readers.read_taxon_constraints(path, only=False),
    names.ONLY_IN: lambda path: readers.read_taxon_constraints(path, only=True),
    names.UNIONS: readers.read_unions,
    names.TAXA: read_taxon_obo,
    names.LINEAGES: readers.read_lineages,
    names.RETRACTIONS: readers.read_retractions,
    names.TERM_PAIRS: readers.read_term_pairs,
    names.REFERENCES: readers.read_reference_titles,
}


@dataclass(frozen=True)
class Knowledge:
    """What the `files` say. A part whose file is absent is empty, and its check is then not run."""

    constraints: Sequence[TaxonConstraint] = ()
    unions: Mapping[int, TaxonUnion] = field(default_factory=dict)
    taxonomy: Taxonomy = field(default_factory=Taxonomy)
    retracted: frozenset[str] = frozenset()
    pairs: Sequence[TermPair] = ()
    files: Mapping[str, Path] = field(default_factory=dict)

    @cached_property
    def reference_titles(self) -> dict[str, str]:
        """What each GO_REF means."""
        path = self.files.get(names.REFERENCES)
        return readers.read_reference_titles(path) if path else {}

    def lineages(self, taxa: Iterable[int]) -> dict[int, Lineage]:
        """The lineage of each of these NCBI numbers, where it is known."""
        return {taxon: lineage for taxon in taxa if (lineage := self.taxonomy.lineage(taxon))}

    def taxon_limits(self, ontology: Ontology) -> TaxonLimits:
        """The constraints laid over an ontology, to ask about many taxa."""
        return TaxonLimits(self.constraints, self.unions, self.taxonomy, ontology)

    def impossible_terms(self, taxon: int, ontology: Ontology) -> np.ndarray:
        """A mask over `ontology`'s terms: those that GO rules out in the NCBI `taxon`.

        None is ruled out where the constraints or the taxon's lineage are not known.

        >>> ontology.names[load_knowledge("go-knowledge").impossible_terms(559292, ontology)]
        """
        return self.taxon_limits(ontology).impossible(taxon)


def load_knowledge(
    folder: StrPath | None = None,
    *,
    never_in_taxon: StrPath | None = None,
    only_in_taxon: StrPath | None = None,
    lineages: StrPath | None = None,
    term_pairs: StrPath | None = None,
) -> Knowledge:
    """Read whichever knowledge files `folder` holds. Nothing is fetched.

    The other parameters name tables kept elsewhere, each in place of the folder's file of that kind.

    >>> "PMID:10026173" in load_knowledge("go-knowledge").retracted
    True
    """
    given = {
        names.NEVER_IN: never_in_taxon,
        names.ONLY_IN: only_in_taxon,
        names.LINEAGES: lineages,
        names.TERM_PAIRS: term_pairs,
    }
    files = names.knowledge_files(folder) | {name: Path(path) for name, path in given.items() if path}
    read: dict = {
        name: READERS[name](path)
        for name, path in files.items()
        if name not in (names.TAXDUMP, names.REFERENCES)
    }
    excerpts = [read[names.TAXA]] if names.TAXA in read else []
    return Knowledge(
        [one for name in (names.CONSTRAINTS, names.NEVER_IN, names.ONLY_IN) for one in read.get(name, [])],
        read.get(names.UNIONS, {}),
        Taxonomy(read.get(names.LINEAGES), excerpts, files.get(names.TAXDUMP)),
        read.get(names.RETRACTIONS, frozenset()),
        read.get(names.TERM_PAIRS, []),
        files,
    )
