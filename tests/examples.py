"""Small hand-written and random inputs."""

import random

from nogoa.releases.release import read_release
from nogoa.vocabulary import go_id

BASE_ROW = (
    "UniProtKB\tP00001\tGENE1\t\tGO:0005634\tPMID:1\tIDA\t\tC\tProtein one\tSYN1\tprotein\ttaxon:9606\t"
    "20150101\tUniProt\t\t"
)


def row(gene, term, code="IDA", qualifier="", *, symbol=None, reference="PMID:1", source="", group="UniProt"):
    cells = BASE_ROW.split("\t")
    cells[1:8] = [gene, symbol or gene.upper(), qualifier, go_id(term), reference, code, source]
    cells[14] = group
    return "\t".join(cells)


def gaf(*rows):
    return "!gaf-version: 2.1\n" + "".join(f"{line}\n" for line in rows)


def term(number, *parents, namespace="biological_process", extra=""):
    edges = "".join(f"is_a: {go_id(parent)} ! a parent\n" for parent in parents)
    return f"\n[Term]\nid: {go_id(number)}\nname: term {number}\nnamespace: {namespace}\n{edges}{extra}"


def obo(*terms):
    return "format-version: 1.2\n" + "".join(terms)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def release(folder, name, rows, terms):
    return read_release(write(folder / f"{name}.gaf", gaf(*rows)), write(folder / f"{name}.obo", obo(*terms)))


def write_tiny_files(folder):
    """Three genes. BP loses a term, CC has one gene and loses nothing, and MF has no annotation."""
    cell = {"namespace": "cellular_component"}
    write(folder / "go.obo", obo(term(1), term(2, 1), term(3, 1), term(10, **cell), term(11, 10, **cell)))
    kept = [row("a", 2), row("b", 2), row("c", 2), row("a", 11)]
    write(folder / "old.gaf", "!Generated: 2015-01-01\n" + gaf(*kept, row("a", 3, "IEA")))
    write(folder / "new.gaf", gaf(*kept))


def tiny_sheet(path, base="", species="fly"):
    rows = [
        f"{species}\t1\t2016-0{n}-01\t{base}{name}.gaf\t{base}go.obo\n"
        for n, name in [(1, "old"), (2, "new")]
    ]
    return write(path, "species\tperiod\tdate\tgaf\tobo\n" + "".join(rows))


def random_releases(seed, genes=30, terms=25):
    """Two releases as (parents by term, rows as (gene, term, code)). Terms, edges and rows all change."""
    choose = random.Random(seed)
    parents = {1: set()} | {t: set(choose.choices(range(1, t), k=2)) for t in range(2, terms + 1)}
    codes = ["IDA", "IEA", "ISS", "ND"]

    def some_rows(count):
        return [
            (f"g{choose.randrange(genes):02}", choose.randint(1, terms), choose.choice(codes))
            for _ in range(count)
        ]

    rows, result = some_rows(3 * genes), []
    for _ in range(2):
        live = {1} | {t for t in parents if choose.random() < 0.9}
        edges = {t: {p for p in parents[t] if p in live and choose.random() < 0.9} or {1} - {t} for t in live}
        result.append((edges, rows))
        rows = [line for line in rows if choose.random() < 0.75] + some_rows(genes // 2)
    return result


def written_releases(folder, releases):
    return [
        release(folder, str(index), [row(*line) for line in rows], [term(t, *up) for t, up in edges.items()])
        for index, (edges, rows) in enumerate(releases)
    ]


def named_cells(branch, matrix=None):
    """The (gene, GO number) of each cell, in order."""
    genes, terms = (branch.annotations if matrix is None else matrix).nonzero()
    return [
        (branch.genes[g].split(":")[-1], int(branch.hierarchy.terms[t]))
        for g, t in zip(genes, terms, strict=True)
    ]
