"""What kind of term it is, and what kind of gene: an enzyme, part of a complex, in which compartment."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from nogoa.audit.ranking.signal import Signal, Topic, against, in_favour
from nogoa.releases.matrices import cell_rows, entry_maxima
from nogoa.signals.dossier import Dossier
from nogoa.signals.survey import values_at
from nogoa.vocabulary import BRANCHES

CATALYSIS, COMPLEX = 3824, 32991
COMPARTMENTS = {
    "mitochondrion": 5739,
    "extracellular": 5576,
    "nucleus": 5634,
    "endomembrane": 12505,
    "cytoskeleton": 5856,
    "plastid": 9536,
}
# Broad terms, by GO number. The gene's share of annotations under each of the first group is a signal too.
_GENE_ROLES = COMPARTMENTS | {
    "catalysis": CATALYSIS,
    "transporter": 5215,
    "nucleic_acid_binding": 3676,
    "transcription_regulator": 140110,
    "structural": 5198,
    "enzyme_regulator": 30234,
    "ribosome_biogenesis": 22613,
    "rna_processing": 6396,
    "translation": 6412,
    "chromatin": 6325,
    "small_molecule_metabolism": 44281,
    "signalling": 7165,
    "development": 32502,
    "transport": 51179,
    "membrane": 16020,
}
_TERM_KINDS = _GENE_ROLES | {
    "complex": COMPLEX,
    "binding": 5488,
    "protein_binding": 5515,
    "receptor": 38023,
    "hydrolase": 16787,
    "transferase": 16740,
    "oxidoreductase": 16491,
    "regulation": 65007,
    "organismal": 32501,
    "response": 50896,
    "metabolism": 8152,
    "cell_cycle": 7049,
    "organization": 71840,
    "reproduction": 22414,
    "between_species": 44419,
    "protein_modification": 36211,
    "dna_metabolism": 6259,
}
_DISCOURAGED = ("gocheck_do_not_annotate", "gocheck_do_not_manually_annotate", "gocheck_obsoletion_candidate")


def signals(dossier: Dossier) -> Iterator[Signal]:
    survey, ontology = dossier.survey, dossier.inventory.ontology
    terms, genes, positions = survey.terms, survey.genes, dossier.used[survey.terms]
    branches = ontology.branches[positions]
    for number, branch in enumerate(BRANCHES):
        yield Signal(f"in_{branch}", branches == number)
    yield Signal("information", survey.information[terms])
    yield Signal("term_genes", survey.genes_per_term[terms])
    yield Signal("term_direct_genes", np.bincount(terms)[terms])
    yield Signal("term_ancestors", np.diff(survey.ancestors.indptr)[terms])
    yield Signal("term_descendants", np.bincount(ontology.hierarchy.ancestors.indices)[positions])
    yield Signal("term_name_length", pd.Series(dossier.names, dtype=str).str.len().to_numpy()[terms])
    discouraged = np.any([ontology.subset(name) for name in _DISCOURAGED], axis=0)
    yield Signal("term_discouraged", discouraged[positions])
    yield from _regulation_signals(dossier)
    yield Signal("peers_by_phenotype", survey.peer_mean(dossier.rests_on("mutant", "genetic", "expression")))

    annotations = np.bincount(genes)[genes]
    yield Signal("gene_annotations", annotations)
    yield Signal("gene_annotations_in_branch", np.bincount(genes * 3 + branches)[genes * 3 + branches])
    under = {name: dossier.terms_under(number)[terms] for name, number in _TERM_KINDS.items()}
    for name, chosen in under.items():
        yield Signal(f"term_is_{name}", chosen)
    elsewhere = {name: survey.on_rest_of_gene(under[name]) for name in (*_GENE_ROLES, "complex")}
    for name in _GENE_ROLES:
        yield Signal(f"gene_share_{name}", elsewhere[name] / annotations)

    catalytic = under["catalysis"]
    yield against(Topic.SUBUNIT, "catalysis_in_complex", catalytic * elsewhere["complex"] / annotations)
    yield Signal("gene_share_complex", elsewhere["complex"] / annotations)
    yield Signal("peers_in_complex", survey.peer_mean(elsewhere["complex"] > 0))
    yield Signal("gene_assayed_activities", survey.on_rest_of_gene(catalytic & dossier.rests_on("assay")))
    yield Signal(
        "gene_unnumbered", survey.shortfall(np.bincount(genes, dossier.rests_on("enzyme"))[genes] > 0)
    )

    here = np.max([elsewhere[name] * under[name] for name in COMPARTMENTS], axis=0)
    there = np.max([elsewhere[name] * ~under[name] for name in COMPARTMENTS], axis=0)
    located = np.any([under[name] for name in COMPARTMENTS], axis=0)
    yield in_favour(
        Topic.ELSEWHERE, "compartment_share", np.where(located, (here + 0.5) / (here + there + 1), 0.5)
    )
    is_rna = dossier.genes["gene_type"].str.contains("RNA").to_numpy()
    yield against(Topic.NON_CODING, "non_coding", is_rna[genes])


def _regulation_signals(dossier: Dossier) -> Iterator[Signal]:
    """Curators often mistake taking part in a process for regulating it, and the other way round."""
    survey = dossier.survey
    regulates = dossier.inventory.ontology.regulates[dossier.used][:, dossier.used]
    for name, related in {"regulated": regulates, "regulating": regulates.T.tocsr()}.items():
        wanted = related[survey.terms]
        has = values_at(survey.propagated, survey.genes[cell_rows(wanted)], wanted.indices)
        yield Signal(f"gene_has_{name}_term", entry_maxima(wanted, has) > 0)
        genes = entry_maxima(related, survey.genes_per_term[related.indices])
        yield Signal(f"{name}_term_genes", (genes / (survey.genes_per_term + 1))[survey.terms])
