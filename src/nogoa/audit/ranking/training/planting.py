"""Simulated errors: a real row with a telling term, given to a gene that has nothing to do with it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from nogoa.releases.inventory import Inventory
from nogoa.signals.dossier import Dossier
from nogoa.vocabulary import go_id

PLANTED = "planted"
# A term is telling from this many bits, and a gene is known well enough from this many annotations.
_TELLING_BITS, _KNOWN_GENE = 5, 5


def plant_errors(inventory: Inventory, count: int, seed: int = 0) -> tuple[Inventory, pd.DataFrame]:
    """The inventory with up to `count` more annotations, and their `gene`, `term` and `label`."""
    survey, generator = Dossier(inventory).survey, np.random.default_rng(seed)
    telling = np.flatnonzero(
        (survey.information[survey.terms] >= _TELLING_BITS)[inventory.rows["annotation"]]
    )
    known = np.flatnonzero(np.bincount(survey.genes) >= _KNOWN_GENE)
    count = min(count, len(telling), len(known))
    rows = inventory.rows.iloc[generator.choice(telling, count, replace=False)]
    genes, donors = generator.choice(known, count, replace=False), rows["annotation"].to_numpy()
    paths = survey.paths[donors]
    is_alien = (paths * survey.propagated[genes] >= _TELLING_BITS).sum(axis=1) == 0
    added = pd.DataFrame({"gene": genes, "term": inventory.annotations["term"].to_numpy()[donors]})[is_alien]

    annotations = pd.concat([inventory.annotations, added], ignore_index=True).sort_values(["gene", "term"])
    copies = rows[is_alien].assign(annotation=survey.count + np.arange(len(added)))
    rows = pd.concat([inventory.rows, copies], ignore_index=True)
    rows["annotation"] = np.argsort(annotations.index)[rows["annotation"]]
    labels = {
        "gene": inventory.genes["gene"].array[added["gene"]],
        "term": pd.array(
            [go_id(number) for number in inventory.ontology.hierarchy.terms[added["term"]]], str
        ),
    }
    planted = replace(inventory, annotations=annotations.reset_index(drop=True), rows=rows)
    return planted, pd.DataFrame(labels).assign(label=PLANTED)
