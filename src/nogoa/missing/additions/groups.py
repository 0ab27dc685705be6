"""The groups of genes that a gene belongs to. A term that most of a group has is one that the gene may lack."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array, eye_array, hstack, vstack

from nogoa.missing.additions.evidence import Evidence
from nogoa.missing.additions.votes import best_in_rows
from nogoa.missing.scores import GENES_A_BLOCK
from nogoa.missing.weighting import inverse_gene_frequencies
from nogoa.releases.matrices import binary_matrix, canonical, cell_rows, column_counts, with_values

# A larger group says little about any one gene, and this bound keeps the cost linear in the genes.
_LARGEST, _LARGEST_PAPER = 300, 50
_NEIGHBOURS = 10
_LEAST_SHARE = 0.04
_DOMAIN = re.compile(r"\b(?:InterPro|UniRule|HAMAP|EC):[^|, ]+")
_PANTHER_NODE = re.compile(r"\bPANTHER:[^|, ]+")
_PAPER = re.compile(r"\bPMID:\d+")
# The letters of RPL3, nhr-221 or SLC2A1, and none of a systematic name such as YJL128C or At4g26730.
_STEM = re.compile(r"^([A-Za-z]{2,}-?)(?:\d{1,3}|\d{1,2}[A-Za-z]\d{0,2})$")
_WORD = re.compile(r"[a-z][a-z0-9]{2,}")


@dataclass(frozen=True)
class Groups:
    """Groups of one kind. `of_genes` is genes by groups, and `members` groups by genes, with each one's weight.

    `phrase` describes a group's genes, with its label in place of any braces. `doubt` is the weight of an
    imagined member without any term, so that a small group's vote counts for less.
    """

    of_genes: csr_array
    members: csr_array
    labels: np.ndarray
    phrase: str
    doubt: float = 1

    def shares(self, cells: csr_array) -> csr_array:
        """Groups by terms: the share of the members that have the term among these `cells`."""
        members = self.members.astype(np.float32)
        shares = csr_array(diags_array(1 / (members.sum(axis=1) + np.float32(self.doubt))) @ members @ cells)
        shares.data[shares.data < _LEAST_SHARE] = 0
        shares.eliminate_zeros()
        return shares


def find_groups(evidence: Evidence) -> dict[str, Groups]:
    """Every kind of group, by the name that its signals carry."""
    rows, curated = evidence.curated_rows | evidence.electronic_rows, evidence.curated
    names = evidence.release.ontology.names[evidence.places]
    families = {
        "panther": _sharing(
            *evidence.words("with_from", rows, _PANTHER_NODE.findall), "other genes under {}"
        ),
        "domain": _sharing(*evidence.words("with_from", rows, _DOMAIN.findall), "other genes that match {}"),
        "name": _sharing(*evidence.words("symbol", rows, _STEM.findall), "other genes named {}*"),
        "description": _sharing(
            *evidence.words("description", rows, _words_and_pairs),
            "other genes with '{}' in their description",
        ),
    }
    papers = evidence.words("reference", evidence.curated_rows, _PAPER.findall)
    traits = [*(kind.of_genes for kind in families.values()), _informative(evidence.electronic)]
    return families | {
        "paper": _sharing(*papers, "other genes annotated from {}", _LARGEST_PAPER),
        "term": _sharing(evidence.trusted + evidence.electronic, names, "other genes with '{}'"),
        "partner": _around(_partners(evidence), curated.genes, "genes that it interacts with", 1),
        "similar": _around(
            _nearest(_informative(evidence.trusted)), curated.genes, "genes with the most similar annotations"
        ),
        "kin": _around(
            _nearest(hstack(traits, format="csr")),
            curated.genes,
            "genes most like it in family and description",
        ),
    }


def _sharing(traits: csr_array, labels: np.ndarray, phrase: str, largest: int = _LARGEST) -> Groups:
    """A group for each column of `traits`."""
    kept = _worth_grouping(traits, largest)
    of_genes = canonical(traits[:, kept])
    return Groups(of_genes, csr_array(of_genes.T), labels[kept], phrase)


def _around(members: csr_array, genes: np.ndarray, phrase: str, doubt: float = 0.2) -> Groups:
    """A group for each gene."""
    return Groups(eye_array(len(genes), dtype=bool, format="csr"), members, genes, phrase, doubt)


def _worth_grouping(traits: csr_array, largest: int = _LARGEST) -> np.ndarray:
    sizes = column_counts(traits)
    return np.flatnonzero((sizes > 1) & (sizes <= largest))


def _informative(traits: csr_array) -> csr_array:
    return traits[:, _worth_grouping(traits)]


def _words_and_pairs(description: str) -> list[str]:
    words = _WORD.findall(description.lower())
    return words + [" ".join(pair) for pair in pairwise(words)]


def _partners(evidence: Evidence) -> csr_array:
    """The genes that a physical or genetic interaction names in with/from, both ways."""
    rows = evidence.curated_rows & evidence.has_code(["IPI", "IGI"])
    named, ids = evidence.words(
        "with_from",
        rows,
        lambda text: [entry.rpartition(":")[2] for entry in re.split("[|,]", text) if entry],
    )
    owners, own_ids = evidence.words("id", evidence.curated_rows, lambda text: [text.rpartition(":")[2]])
    found = pd.Index(own_ids).get_indexer(pd.Index(ids))
    same = binary_matrix(np.flatnonzero(found >= 0), found[found >= 0], (len(ids), len(own_ids)))
    partners = named @ same @ owners.T
    return canonical((partners + partners.T) > eye_array(named.shape[0], dtype=bool))


def _nearest(traits: csr_array) -> csr_array:
    """Each gene's nearest others, by cosine with rare traits weighing more. A neighbour weighs its square."""
    weighted = with_values(traits, inverse_gene_frequencies(traits)[traits.indices])
    unit = csr_array(diags_array((weighted.power(2).sum(axis=1) + 1e-9) ** -0.5) @ weighted, dtype=np.float32)
    others, blocks = csr_array(unit.T), []
    for start in range(0, max(unit.shape[0], 1), GENES_A_BLOCK):
        cosines = unit[start : start + GENES_A_BLOCK] @ others
        cosines.data[cosines.indices == cell_rows(cosines) + start] = 0
        blocks.append(best_in_rows(cosines, _NEIGHBOURS))
    return vstack(blocks, format="csr").power(2)
