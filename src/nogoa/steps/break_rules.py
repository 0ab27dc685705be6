"""A species' newest release to the reason, for the audit, of each annotation behind an exception."""

from typing import Any

from nogoa.associations.blame import blame
from nogoa.associations.genes import gene_records
from nogoa.associations.knowledge import breaches
from nogoa.associations.lists import flagged_annotations
from nogoa.associations.thresholds import Thresholds
from nogoa.knowledge import load_knowledge
from nogoa.steps.stored_genome import load_genome, naming_the_config
from nogoa.store import save_frame


def break_rules(
    gaf: str,
    obo: str,
    broken: str,
    species: str,
    gene_key: str,
    given_files: dict[str, str],
    thresholds: dict[str, Any],
    settings: dict[str, Any],
) -> None:
    """Positive rules are left out: they flag much of a release, and mostly point to what is missing."""
    knowledge = load_knowledge(**given_files)
    genome = load_genome(gaf, obo, species, gene_key, settings)
    genes = gene_records([genome], knowledge.lineages([genome.taxon]))
    with naming_the_config():
        negative = blame(genes, "negative", Thresholds(**thresholds))
    flagged = flagged_annotations(genes, breaches(genome, knowledge), [negative])
    save_frame(broken, flagged[["gene", "term", "reason"]])
