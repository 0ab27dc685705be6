"""Every reader on a simulated file, and the choice of one species from a huge one, beside goatools."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from inputs import Inputs
from isal import igzip
from measuring import Work

_ROWS = {"small": 10_000, "large": 1_000_000}
_HUGE_ROWS = 50_000_000
_GOATOOLS_NAMES = {"GAF": "gaf", "gene2go": "gene2go", "goatools' table": "id2gos"}
_TERMS_A_GENE = 10
_ROUND = 100_000
_PEER_ROWS = 200_000
# Each format's header and line, and the mark between the terms of a line that lists them all.
FORMATS = {
    "GAF": (
        "!gaf-version: 2.1\n",
        "UniProtKB\t{gene}\t{gene}_SIM\t\t{term}\tGO_REF:0000002\tIEA\tInterPro:IPR{family}\tF\t"
        "Simulated protein of family {family}\tSIM{number}\tprotein\ttaxon:{taxon}\t20260101\tInterPro\t\t\n",
        "",
    ),
    "GPAD": (
        "!gpad-version: 2.0\n",
        "UniProtKB:{gene}\t\tRO:0002327\t{term}\tGO_REF:0000002\tECO:0000256\tInterPro:IPR{family}\t\t"
        "2026-01-01\tInterPro\t\t\n",
        "",
    ),
    "gene2go": (
        "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n",
        "{taxon}\t{number}\t{term}\tIEA\tenables\tsimulated activity\t-\tFunction\n",
        "",
    ),
    "eggNOG-mapper": (
        "#query\tseed_ortholog\teggNOG_OGs\tDescription\tPreferred_name\tGOs\n",
        "{gene}\t1.X{number}\tCOG{family}@1|root\tSimulated family {family}\tsim{family}\t{term}\n",
        ",",
    ),
    "InterProScan": (
        "",
        "{gene}\t{number:032x}\t99\tPfam\tPF{family}\tDomain\t1\t9\t1E-5\tT\t01-01-2026\tIPR{family}\t"
        "Simulated family {family}\t{term}\t-\n",
        "|",
    ),
    "Blast2GO": ("", "{gene}\t{term}\tsimulated family {family}\n", ""),
    "PANNZER": ("qpid\tontology\tgoid\tdesc\n", "{gene}\tMF\t{bare}\tsimulated activity\n", ""),
    "BioMart": ("Gene stable ID\tGO term accession\tGO term evidence code\n", "{gene}\t{term}\tIEA\n", ""),
    "UniProt": (
        "Entry\tProtein names\tGene Names\tOrganism (ID)\tGene Ontology IDs\n",
        "{gene}\tSimulated family {family}\tSIM{number}\t{taxon}\t{term}\n",
        "; ",
    ),
    "goatools' table": ("", "{gene}\t{term}\n", ";"),
    "TERM2GENE": ("term\tgene\n", "{term}\t{gene}\n", ""),
}


def simulated_lines(kind: str, genes: range, taxon: Callable[[int], int]) -> Iterator[str]:
    _, line, mark = FORMATS[kind]
    for number in genes:
        choose = random.Random(number)
        terms = [f"GO:{term:07d}" for term in choose.sample(range(1, 20_000), _TERMS_A_GENE)]
        cells = {
            "gene": f"A0A{number:07d}",
            "number": number,
            "family": number % 9973,
            "taxon": taxon(number),
        }
        for term in [mark.join(terms)] if mark else terms:
            yield line.format(term=term, bare=term[3:], **cells)


def write_one_species(path: Path, kind: str, rows: int) -> Path:
    lines = simulated_lines(kind, range(rows // _TERMS_A_GENE), lambda _: 9606)
    path.write_text(FORMATS[kind][0] + "".join(lines))
    return path


def write_many_species(path: Path, kind: str, rows: int) -> Path:
    """A hundredth of the rows are human, spread through the file. The others repeat, so are packed only once."""
    human = _ROUND // 100 // _TERMS_A_GENE
    others = simulated_lines(kind, range(10**6, 10**6 + 99 * human), lambda number: number // 2)
    packed = igzip.compress("".join(others).encode())
    with path.open("wb") as stream:
        stream.write(igzip.compress(FORMATS[kind][0].encode()))
        for start in range(0, rows // _ROUND * human, human):
            lines = simulated_lines(kind, range(start, start + human), lambda _: 9606)
            stream.write(packed + igzip.compress("".join(lines).encode()))
    return path


def ours(kind: str, rows: int, inputs: Inputs) -> Work:
    from nogoa.formats.annotations import read_annotation_file

    many = rows == _HUGE_ROWS
    path = (write_many_species if many else write_one_species)(_path(inputs, packed=many), kind, rows)

    def read() -> None:
        found = read_annotation_file(path, taxon=9606 if many else None).rows
        assert len(found) == (rows // 100 if many else rows)

    return read, 1


def goatools(kind: str, rows: int, inputs: Inputs) -> Work:
    """On a sample, and unpacked, since it reads no other."""
    from goatools.anno.factory import get_objanno

    path, sample = _path(inputs), min(rows, _PEER_ROWS)
    if rows == _HUGE_ROWS:
        path.write_bytes(igzip.decompress(write_many_species(path, kind, sample).read_bytes()))
    else:
        write_one_species(path, kind, sample)
    options = {"taxids": [9606]} if kind == "gene2go" else {}
    return lambda: get_objanno(str(path), _GOATOOLS_NAMES[kind], **options).associations, rows / sample


def for_size(size: str) -> dict[str, dict[str, Callable[[Inputs], Work]]]:
    """Each reader, then its peer. A real release has no twin in the other formats, so it gets none."""

    def tools(kind: str, rows: int) -> dict[str, Callable[[Inputs], Work]]:
        peer = {"goatools": partial(goatools, kind, rows)} if kind in _GOATOOLS_NAMES else {}
        return {"nogoa": partial(ours, kind, rows), **peer}

    if size not in _ROWS:
        return {}
    choices = ("GAF", "gene2go") if size == "large" else ()
    return {f"Format: {kind}": tools(kind, _ROWS[size]) for kind in FORMATS} | {
        f"Format: {kind}, one species of many": tools(kind, _HUGE_ROWS) for kind in choices
    }


def _path(inputs: Inputs, packed: bool = False) -> Path:
    return inputs.folder / ("format.gz" if packed else "format.txt")
