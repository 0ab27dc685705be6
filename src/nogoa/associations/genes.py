"""Genes as records, of one species or several: their terms, the sources of those terms, and their taxa."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd
from scipy.sparse import block_diag, csr_array, eye_array, hstack, vstack

from nogoa.associations.records import Records
from nogoa.formats.taxonomy import Lineage
from nogoa.releases.matrices import binary_matrix, canonical, find_sorted
from nogoa.releases.ontology import Hierarchy, Ontology, shared_hierarchy
from nogoa.releases.provenance import current_names
from nogoa.releases.release import Release
from nogoa.vocabulary import BRANCHES, go_id

RULE_COLUMNS = ["db", "id", "symbol", "term", "code", "negated", "with_from", "taxon"]
_SOURCE = re.compile(r"\b(?:InterPro|UniProtKB-KW|EC):[^|, ]+")


@dataclass(frozen=True)
class Genome:
    """One release's `genes` (key and symbol), and their distinct direct `annotations`.

    An annotation has its `record`, a position in `genes`, its `term` number and its `evidence` codes.
    `citations` pairs an `annotation` with each `source` in its rows' with/from column.
    `taxon` is the commonest NCBI number, and `taxa` has each gene's own.
    """

    species: str
    taxon: int
    ontology: Ontology
    genes: pd.DataFrame
    annotations: pd.DataFrame
    citations: pd.DataFrame
    taxa: np.ndarray

    def terms_above(self) -> csr_array:
        """Annotations by the ontology's terms."""
        return self.ontology.hierarchy.ancestors[self.ontology.resolve(self.annotations["term"].to_numpy())]


@dataclass(frozen=True)
class GeneRecords:
    """The genomes' genes and annotations in turn. Row `a` of `yields` marks the items that annotation `a` gives."""

    records: Records
    genes: pd.DataFrame
    annotations: pd.DataFrame
    yields: csr_array


def read_genome(
    release: Release,
    species: str,
    gene_key: str,
    exclude_evidence: Collection[str],
    branches: Sequence[str] = BRANCHES,
) -> Genome:
    ontology, (keys, gene_of_row) = release.ontology, release.genes(gene_key)
    chosen = np.isin(ontology.branches, [BRANCHES.index(name) for name in branches])
    usable = np.flatnonzero(release.usable_rows(exclude_evidence) & chosen[np.maximum(release.terms, 0)])
    rows, width = release.rows.iloc[usable], len(ontology.branches)
    cells, annotation = np.unique(gene_of_row[usable] * width + release.terms[usable], return_inverse=True)
    genes, record = np.unique(cells // width, return_inverse=True)
    annotations = pd.DataFrame({"record": record, "term": ontology.hierarchy.terms[cells % width]})
    annotations["evidence"] = _evidence(annotation, rows["code"], len(cells))
    cited = pd.DataFrame(
        [
            (position, source)
            for position, text in enumerate(rows["with_from"].cat.categories.tolist())
            for source in _SOURCE.findall(current_names(text))
        ],
        columns=["text", "source"],
    ).astype({"text": np.int64, "source": str})
    texts = pd.DataFrame({"annotation": annotation, "text": rows["with_from"].cat.codes.to_numpy(np.int64)})
    return Genome(
        species,
        int(release.taxon) if release.taxon.isdecimal() else 0,
        ontology,
        pd.DataFrame({"gene": keys[genes], "symbol": release.symbols(gene_key, keys[genes])}, dtype=str),
        annotations,
        texts.merge(cited)[["annotation", "source"]].drop_duplicates(),
        release.taxa[np.unique(gene_of_row, return_index=True)[1][genes]],
    )


def gene_records(genomes: Sequence[Genome], lineages: Mapping[int, Lineage]) -> GeneRecords:
    """Terms are those that every genome's ontology has. Roots are left out: they only say that something is known."""
    hierarchy = reduce(shared_hierarchy, (genome.ontology.hierarchy for genome in genomes))
    annotated = np.concatenate(
        [g.ontology.hierarchy.terms[np.unique(g.terms_above().indices)] for g in genomes]
    )
    has_parent = np.diff(hierarchy.ancestors.indptr) > 1
    hierarchy = hierarchy.select(np.flatnonzero(np.isin(hierarchy.terms, annotated) & has_parent))
    sources = pd.Index(pd.concat([genome.citations["source"] for genome in genomes]).unique()).sort_values()
    taxa, members = _taxon_groups(genomes, lineages)

    sizes = [len(genome.genes) for genome in genomes]
    genes = pd.concat([genome.genes.assign(species=genome.species) for genome in genomes], ignore_index=True)
    annotations = pd.concat(
        [
            genome.annotations.assign(record=genome.annotations["record"] + first, term_name=_names(genome))
            for genome, first in zip(genomes, np.cumsum([0, *sizes]), strict=False)
        ],
        ignore_index=True,
    )
    terms = vstack([_terms(genome, hierarchy) for genome in genomes], "csr")
    cited = vstack([_sources(genome, sources) for genome in genomes], "csr")
    count = len(annotations)
    owners = binary_matrix(annotations["record"], np.arange(count), (len(genes), count))
    in_taxa = csr_array(members[np.repeat(np.arange(len(genomes)), sizes)])
    matrix = canonical(hstack([owners @ terms, owners @ cited, in_taxa], "csr"))
    yields = canonical(hstack([terms, cited, csr_array((count, len(taxa)), dtype=bool)], "csr"))

    named = {"id": list(map(go_id, hierarchy.terms)), "name": genomes[0].ontology.names_of(hierarchy.terms)}
    items = pd.concat(
        [
            pd.DataFrame(named, dtype=str).assign(term=hierarchy.terms, fixed=False),
            pd.DataFrame({"id": sources, "name": _source_names(sources, cited, annotations)}).assign(
                term=-1, fixed=False
            ),
            taxa.assign(term=-1, fixed=True),
        ],
        ignore_index=True,
    )
    # A source shows only where no other row made its annotation redundant, so its absence means nothing.
    items["incidental"] = (items["term"] < 0) & ~items["fixed"]
    within = csr_array(~(members.T @ ~members))
    implies = block_diag([hierarchy.ancestors, eye_array(len(sources), dtype=bool), within], "csr")
    annotation, source = cited.nonzero()
    own = find_sorted(hierarchy.terms, annotations["term"].to_numpy()[annotation])
    given = binary_matrix(source[own >= 0], own[own >= 0], (len(sources), len(items)))
    # A source goes with the terms that it gave and all above and below them.
    # A taxon goes with every other taxon or against it.
    linked = vstack(
        [
            csr_array((len(hierarchy.terms), len(items)), dtype=bool),
            cited.T @ yields + given @ implies.T,
            csr_array(np.tile(items["fixed"].to_numpy(), (len(taxa), 1))),
        ],
        "csr",
    )
    implies = implies.astype(bool) + _mappings(matrix, cited.T @ terms)
    return GeneRecords(Records(matrix, items, implies, linked), genes, annotations, yields)


def _mappings(matrix: csr_array, given: csr_array) -> csr_array:
    """Items by items: a source implies those of the terms it has `given` that all its genes have."""
    sources, terms = given.shape
    holders = matrix[:, terms : terms + sources].T.astype(np.int32)
    both = (holders @ matrix[:, :terms].astype(np.int32)).multiply(given).tocoo()
    always = both.data == holders.sum(axis=1)[both.row]
    return binary_matrix(terms + both.row[always], both.col[always], (matrix.shape[1],) * 2)


def _evidence(annotation: np.ndarray, codes: pd.Series, count: int) -> pd.Series:
    names = sorted(codes.cat.categories)
    present = np.zeros((count, len(names)), bool)
    present[annotation, codes.cat.reorder_categories(names).cat.codes] = True
    packed = np.packbits(present, axis=1)
    _, first, kind = np.unique(
        packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    return pd.Series(pd.array(["|".join(np.array(names)[row]) for row in present[first]], str)[kind])


def _names(genome: Genome) -> pd.api.extensions.ExtensionArray:
    return pd.array(genome.ontology.names, str)[
        genome.ontology.resolve(genome.annotations["term"].to_numpy())
    ]


def _terms(genome: Genome, hierarchy: Hierarchy) -> csr_array:
    return genome.terms_above()[:, find_sorted(genome.ontology.hierarchy.terms, hierarchy.terms)]


def _sources(genome: Genome, sources: pd.Index) -> csr_array:
    columns = sources.get_indexer(genome.citations["source"])
    return binary_matrix(genome.citations["annotation"], columns, (len(genome.annotations), len(sources)))


def _source_names(sources: pd.Index, cited: csr_array, annotations: pd.DataFrame) -> pd.Index:
    """A GAF does not name its sources, so each is shown with the term that it gives most often."""
    annotation, source = cited.nonzero()
    given = pd.DataFrame({"source": source, "name": annotations["term_name"].array[annotation]})
    counts = (
        given.groupby(["source", "name"]).size().sort_values(ascending=False, kind="stable").reset_index()
    )
    commonest = counts.drop_duplicates("source").sort_values("source")["name"]
    return pd.Index([f"{one} [{name}]" for one, name in zip(sources, commonest, strict=True)], dtype=str)


def _taxon_groups(
    genomes: Sequence[Genome], lineages: Mapping[int, Lineage]
) -> tuple[pd.DataFrame, np.ndarray]:
    """The groups that tell the genomes apart, and which genome is in which.

    Groups with the same members are one item, named for the narrowest, since the data say nothing of the others.
    """
    own = [lineages.get(genome.taxon, {genome.taxon: genome.species}) for genome in genomes]
    groups = {
        tuple(number in other for other in own): (f"NCBITaxon:{number}", name)
        for lineage in own
        for number, name in lineage.items()
    }
    groups.pop((True,) * len(genomes), None)
    members = np.array(list(groups), bool).reshape(len(groups), len(genomes)).T
    return pd.DataFrame(list(groups.values()), columns=["id", "name"], dtype=str), members
