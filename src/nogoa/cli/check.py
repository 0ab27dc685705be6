"""List the definite errors of an annotation file, and exit with 1 if there is one.

nogoa check sgd.gaf.gz                                         fetch the ontology and GO's knowledge files
nogoa check sgd.gaf.gz go-basic.obo --knowledge go-knowledge   use no network
nogoa check sgd.gaf.gz --since last-month.gaf.gz               fail only on new errors

Warnings never fail. The exit status is 2 if the checks could not run.
"""

import argparse
import traceback
from pathlib import Path

from nogoa.errors import InputError
from nogoa.memory import reuse_freed_memory


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="the annotations, in any format that nogoa reads")
    add(
        "obo", type=Path, nargs="?", help="the ontology (default: fetch the one that the file's header names)"
    )
    add("--knowledge", type=Path, metavar="DIR", help="a folder that `nogoa knowledge` filled")
    add("--output", type=Path, default=Path("violations.tsv"), help="(default: violations.tsv)")
    add("--since", type=Path, metavar="OLD", help="an earlier annotation file, or its violations.tsv")
    add("--taxon", help="the NCBI number of the species to check, or of a file that names none")
    add("--gene-key", choices=["id", "symbol"], default="id", help="what names a gene (default: id)")
    add("--gene-column", metavar="NAME", help="in a table, the column that holds the gene")
    add("--gpi", type=Path, metavar="FILE", help="for a GPAD file, the GPI file of its genes")
    add("--mirror", help="fetch https://HOST/PATH from MIRROR/HOST/PATH")


def main(arguments: argparse.Namespace) -> int:
    reuse_freed_memory()
    try:
        return _check(arguments)
    except (InputError, OSError):
        raise
    except Exception:
        # Python would exit with 1, which here says that the file has errors.
        traceback.print_exc()
        return 2


def _check(arguments: argparse.Namespace) -> int:
    from functools import partial

    from nogoa.audit.checks import run_checks
    from nogoa.audit.checks.baseline import added_columns, is_new, read_violations
    from nogoa.audit.checks.console import summary_lines
    from nogoa.formats.annotations import read_annotation_file, row_taxa
    from nogoa.formats.tsv import write_tsv
    from nogoa.knowledge import load_knowledge
    from nogoa.releases.ontology import read_ontology

    output, since = arguments.output, arguments.since
    is_ours = output.is_file() and (not output.stat().st_size or added_columns(output) in ([], ["new"]))
    if output.exists() and not is_ours:
        raise InputError(
            "exists, and is not a table as this command writes it. Choose another --output", output
        )
    if since and output.exists() and since.exists() and output.samefile(since):
        raise InputError("would replace the table that --since names. Choose another --output", output)
    options = {name: getattr(arguments, name) for name in ("taxon", "gene_column", "gpi")}
    options["keep_broken"] = True
    file, obo, folder = read_annotation_file(arguments.file, **options), arguments.obo, arguments.knowledge
    if obo is None:
        from nogoa.archives.fetching import fetch_ontology
        from nogoa.knowledge.fetching import fetch_knowledge

        obo = fetch_ontology(file.go_version or file.day, arguments.mirror)
        folder = folder or fetch_knowledge(set(row_taxa(file.rows).tolist()), arguments.mirror)
    ontology, knowledge = read_ontology(obo), load_knowledge(folder)
    check = partial(run_checks, ontology=ontology, knowledge=knowledge, gene_key=arguments.gene_key)
    checked, new = check(file), None
    table, failing = checked.table, checked.violations["severity"] == "error"
    if since:
        earlier = (
            check(read_annotation_file(since, **options)).table
            if added_columns(since) is None
            else read_violations(since)
        )
        new = is_new(table, earlier)
        table, failing = table.assign(new=new.map({True: "yes", False: "no"})), failing & new
    write_tsv(output, table)
    print(f"Checked {len(file.rows):,} rows of {arguments.file} against GO {ontology.version or obo}.\n")
    print("\n".join(summary_lines(checked, new)), f"See {output}.")
    return int(failing.any())
