"""Reads a folder of labels, such as the project's `training/`, and the releases that it names."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from nogoa.errors import InputError
from nogoa.releases.inventory import Inventory, take_inventory
from nogoa.releases.release import read_release

CONFIRMED_KINDS = ("reported", "negated", "deleted")
# How wrong each model-labelled verdict counts as.
VERDICTS = {"wrong": 1.0, "doubtful": 0.5, "right": 0.0}


def read_labels(folder: Path) -> pd.DataFrame:
    """Curators' and model-labelled lines in one table, told apart by their `label`.

    Errors of one `case`, a ticket or else a gene, were found together, and so are not independent.
    """
    key = ["release", "gene", "term"]
    confirmed = _read(folder / "confirmed_errors.tsv", [*key, "kind", "ticket"], kind=CONFIRMED_KINDS)
    judged = _read(folder / "model_labelled.tsv.gz", [*key, "verdict", "cause"], verdict=tuple(VERDICTS))
    cases = confirmed["ticket"].where(confirmed["ticket"] != "", confirmed["gene"])
    return pd.concat(
        [
            confirmed[key].assign(label=confirmed["kind"], case=cases, cause=""),
            judged[key].assign(label=judged["verdict"], case=judged["gene"], cause=judged["cause"]),
        ],
        ignore_index=True,
    )


def read_releases(folder: Path, files: Path) -> Iterator[tuple[str, str, Inventory]]:
    """The name, species and inventory of each release that `folder` lists. `files` holds their GAFs and OBOs."""
    for row in _read(folder / "releases.tsv", ["release", "species", "gaf", "obo"]).itertuples():
        yield row.release, row.species, take_inventory(read_release(files / row.gaf, files / row.obo))


def _read(path: Path, columns: list[str], **allowed: tuple[str, ...]) -> pd.DataFrame:
    try:
        table = pd.read_csv(path, sep="\t", usecols=columns, dtype=str, keep_default_na=False)
    except ValueError as error:
        raise InputError(f"is not a tab-separated table of {', '.join(columns)} ({error})", path) from error
    for name, values in allowed.items():
        for index, value in table[name][~table[name].isin(values)].items():
            raise InputError(f"{name} is {value!r}, not one of {', '.join(values)}", path, index + 2)
    return table
