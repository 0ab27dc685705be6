"""A period's historical release, mined alone, to how its flagged annotations fared in the recent one."""

from typing import Any

from nogoa.associations.blame import blame
from nogoa.associations.genes import gene_records
from nogoa.associations.removals import Later, removal_table
from nogoa.associations.thresholds import KINDS, Thresholds
from nogoa.releases.branch import Branch
from nogoa.releases.outcome import Outcome
from nogoa.steps.parts import labelled
from nogoa.steps.stored_genome import load_genome, naming_the_config
from nogoa.store import load_record, save_frame


def check_rules(
    gaf: str,
    obo: str,
    branches: list[str],
    outcomes: list[str],
    removals: str,
    label: dict[str, str],
    gene_key: str,
    thresholds: dict[str, Any],
    settings: dict[str, Any],
) -> None:
    genes = gene_records([load_genome(gaf, obo, label["species"], gene_key, settings)], {})
    with naming_the_config():
        blamed = [blame(genes, kind, Thresholds(**thresholds)) for kind in KINDS]
    pair = [
        (load_record(one, Branch), load_record(other, Outcome))
        for one, other in zip(branches, outcomes, strict=True)
    ]
    table = removal_table(Later(genes, pair), blamed, settings["bootstrap_draws"], settings["seed"])
    save_frame(removals, labelled(table, label))
