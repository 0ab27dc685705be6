"""Opens a parsed release for the rules, and the files of given rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nogoa.associations.genes import RULE_COLUMNS, Genome, read_genome
from nogoa.associations.knowledge import Knowledge
from nogoa.associations.lineages import LINEAGES
from nogoa.errors import InputError
from nogoa.formats.constraints import read_lineages, read_taxon_constraints, read_term_pairs
from nogoa.steps.stored_release import load_release


def load_genome(gaf: str, obo: str, species: str, gene_key: str, settings: dict[str, Any]) -> Genome:
    release = load_release(gaf, obo, RULE_COLUMNS)
    return read_genome(release, species, gene_key, settings["exclude_evidence"], settings["branches"])


def load_knowledge(files: dict[str, str]) -> Knowledge:
    """`files` are by their key in the config."""
    return Knowledge(
        LINEAGES | (read_lineages(files["lineages"]) if "lineages" in files else {}),
        [
            constraint
            for key in ("never_in_taxon", "only_in_taxon")
            if key in files
            for constraint in read_taxon_constraints(files[key], only=key == "only_in_taxon")
        ],
        read_term_pairs(files["term_pairs"]) if "term_pairs" in files else [],
    )


@contextmanager
def naming_the_config() -> Iterator[None]:
    """The search refuses by a setting's name, and does not know where it was set."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error), "config, under associations") from None
