"""Time every reader on a small and a large simulated file, and the choice of one species from a huge one.

    python benchmarks/formats.py [--huge 50000000]

Times are CPU seconds. Each measurement has a process of its own, and its memory includes the imports.
goatools is timed on unpacked files, since it reads no others. A figure marked ~ is scaled up from a sample.
"""

import argparse
import contextlib
import io
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from isal import igzip
from run import apart

SIZES = {"small": 10_000, "large": 1_000_000}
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
Measured = tuple[float, float, int]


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


def ours(path: Path, taxon: int | None = None) -> Measured:
    from nogoa.formats.annotations import read_annotation_file

    return _measure(lambda: len(read_annotation_file(path, taxon=taxon).rows))


def goatools(path: Path, kind: str) -> Measured:
    from goatools.anno.factory import get_objanno

    name = {"GAF": "gaf", "gene2go": "gene2go", "goatools' table": "id2gos"}[kind]
    options = {"taxids": [9606]} if kind == "gene2go" else {}
    with contextlib.redirect_stdout(io.StringIO()):
        return _measure(lambda: len(get_objanno(str(path), name, **options).associations))


def _measure(work: Callable[[], int]) -> Measured:
    """CPU seconds, peak megabytes, and the rows that were read."""
    started = time.process_time()
    rows = work()
    seconds = time.process_time() - started
    return seconds, int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024, rows


def time_readers(folder: Path) -> None:
    for kind in FORMATS:
        for size, rows in SIZES.items():
            path = write_one_species(folder / "one.txt", kind, rows)
            seconds, peak, read = apart(ours, path)
            assert read == rows
            peer = ""
            if kind in ("GAF", "gene2go", "goatools' table") and size == "large":
                sample = write_one_species(folder / "sample.txt", kind, _PEER_ROWS)
                peer = _against(apart(goatools, sample, kind)[0] * rows / _PEER_ROWS, seconds)
            print(f"{kind:18}{rows:12,}{seconds:9.2f}{peak:7.0f}{peer}", flush=True)


def time_choice(folder: Path, kind: str, rows: int) -> None:
    path = write_many_species(folder / "many.gz", kind, rows)
    seconds, peak, read = apart(ours, path, 9606)
    assert read == rows // 100
    sample = folder / "sample.txt"
    sample.write_bytes(igzip.decompress(write_many_species(path, kind, _PEER_ROWS).read_bytes()))
    peer = _against(apart(goatools, sample, kind)[0] * rows / _PEER_ROWS, seconds)
    print(f"{kind + ', taxon':18}{rows:12,}{seconds:9.2f}{peak:7.0f}{peer}", flush=True)


def _against(peer_seconds: float, seconds: float) -> str:
    return f"  goatools ~{peer_seconds:.1f} s, {peer_seconds / seconds:.1f}x"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--huge", type=int, default=50_000_000, help="rows to choose a species from; 0 for none"
    )
    parser.add_argument("--no-readers", action="store_true", help="time only that choice")
    arguments = parser.parse_args()
    print(f"{'':18}{'rows':>12}{'CPU s':>9}{'MB':>7}")
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments.no_readers:
            time_readers(Path(scratch))
        for kind in ("GAF", "gene2go") if arguments.huge else ():
            time_choice(Path(scratch), kind, arguments.huge // _ROUND * _ROUND)


if __name__ == "__main__":
    main()
