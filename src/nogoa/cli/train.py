"""Train the model that ranks annotations by how likely they are to be wrong.

nogoa train training RELEASES --output model.npz

`training` is a folder of labels like the project's own, and RELEASES holds the files that its releases.tsv names.
Give the model to `nogoa audit --model`. Training needs the extra `train`.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("labels", type=Path, help="the folder of labels")
    add("releases", type=Path, help="the folder of annotation and ontology files")
    add("--output", type=Path, required=True, metavar="NPZ", help="where to write the model")
    add(
        "--validate",
        action="store_true",
        help="also score each species with a model that never saw it, and write those models beside the output",
    )


def main(arguments: argparse.Namespace) -> None:
    import pandas as pd

    from nogoa.audit.ranking.model import save_model
    from nogoa.audit.ranking.training.examples import gather
    from nogoa.audit.ranking.training.fitting import fit_model
    from nogoa.audit.ranking.training.labels import read_labels, read_releases
    from nogoa.audit.ranking.training.validation import blind_models, place_errors, summarise

    output, labels = arguments.output, read_labels(arguments.labels)
    examples = gather(read_releases(arguments.labels, arguments.releases), labels)
    save_model(output, fit_model(examples))
    print(f"Wrote {output}, from {len(labels):,} labels.")
    if arguments.validate:
        models = dict(blind_models(examples))
        for species, model in models.items():
            save_model(output.with_stem(f"{output.stem}-without-{species}"), model)
        placed = [
            place_errors(inventory, models[species], labels[labels["release"] == release])
            for release, species, inventory in read_releases(arguments.labels, arguments.releases)
        ]
        print(summarise(pd.concat(placed)).round(3).to_string(index=False))
