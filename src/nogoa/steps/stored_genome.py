"""Opens a parsed release for the rules, and the files of given rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nogoa.associations.genes import RULE_COLUMNS, Genome, read_genome
from nogoa.errors import InputError
from nogoa.steps.stored_release import load_release


def load_genome(gaf: str, obo: str, species: str, gene_key: str, settings: dict[str, Any]) -> Genome:
    release = load_release(gaf, obo, RULE_COLUMNS)
    return read_genome(release, species, gene_key, settings["exclude_evidence"], settings["branches"])


@contextmanager
def naming_the_config() -> Iterator[None]:
    """The search refuses by a setting's name, and does not know where it was set."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error), "config, under associations") from None
