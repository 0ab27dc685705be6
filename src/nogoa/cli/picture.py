"""Draw one gene's part of the ontology, with its known, predicted and confirmed terms.

LIST is a suggestions.tsv or lists.tsv of the target `missing`, or any table with the columns gene and term.
GAF and OBO are the release that it was made from.
"""

import argparse
from pathlib import Path

from nogoa.errors import InputError
from nogoa.vocabulary import BRANCHES

_FORMATS = (".svg", ".png", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("gene", metavar="GENE", help="a symbol or an id")
    add("list", type=Path, metavar="LIST")
    add("gaf", type=Path, metavar="GAF")
    add("obo", type=Path, metavar="OBO")
    add("--run", help="one of the lists that lists.tsv holds, such as Learned or SIM-NTM")
    add("--branch", type=str.upper, choices=BRANCHES, help="default: that of the deepest suggestion")
    add("--output", type=Path, default=Path("gene.svg"), help=f"{', '.join(_FORMATS)} (default: gene.svg)")


def main(arguments: argparse.Namespace) -> None:
    from nogoa.formats.ranked_list import read_suggestions
    from nogoa.missing.gene_graph import draw_gene
    from nogoa.missing.gene_view import gene_view
    from nogoa.releases.gene_names import match_names
    from nogoa.releases.release import read_release
    from nogoa.report.style import house_style, save_figure
    from nogoa.vocabulary import go_id

    if arguments.output.suffix not in _FORMATS:
        raise InputError(f"must end in one of {', '.join(_FORMATS)}", arguments.output)
    suggestions = read_suggestions(arguments.list, arguments.run)
    genes = match_names(suggestions, [arguments.gene])["gene"].tolist()
    if len(genes) != 1:
        cause = f"could mean {' or '.join(genes)}. Give its id" if genes else "has no suggestion in this list"
        raise InputError(f"{arguments.gene!r} {cause}", arguments.list)
    own, release = suggestions[suggestions["gene"] == genes[0]], read_release(arguments.gaf, arguments.obo)
    terms = release.ontology.resolve(own["term"].to_numpy())
    for row in own[terms < 0].itertuples():
        raise InputError(f"{go_id(row.term)} is not a live term of {arguments.obo}", arguments.list, row.line)
    if arguments.branch and BRANCHES.index(arguments.branch) not in release.ontology.branches[terms]:
        raise InputError(f"{arguments.gene!r} has no suggestion in {arguments.branch}", arguments.list)
    gene_key = next((key for key in ("id", "symbol") if genes[0] in release.genes(key)[0]), None)
    if gene_key is None:
        raise InputError(
            f"has no gene {genes[0]!r}. Is it the release that the list was made from?", arguments.gaf
        )
    with house_style():
        save_figure(draw_gene(gene_view(release, gene_key, own, arguments.branch)), arguments.output)
    print(f"Wrote {arguments.output}")
