"""The commands that users type, timed from the outside with their imports, and their peers."""

import sys
import tempfile
import threading
from collections.abc import Sequence
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from inputs import Inputs
from measuring import Timing, time_command

from nogoa.formats.eco import _NUMBERS

PAPER_METHODS = "Random,LF,NtN,NoisyGOA,SR,EC,NtN+EC,NoisyGOA+EC,NoGOA"
NOGOA = [sys.executable, "-m", "nogoa"]
_ECO_IDS = [f"{code}=ECO:{numbers[0]:07d}" for code, numbers in _NUMBERS.items()]
_GOATOOLS = """
import sys
from goatools.anno.gaf_reader import GafReader
from goatools.obo_parser import GODag
GODag(sys.argv[2], optional_attrs={"relationship"}, prt=None)
GafReader(sys.argv[1], prt=None)
"""
# It reads OBO through a Java program, so the ontology is left out, and with it the rules that need one.
# It would also download the evidence codes' ECO ids, which it is given here.
_ONTOBIO = """
import sys
from unittest.mock import Mock
import requests
def eco_table(url, **_):
    pairs = (pair.split("=") for pair in sys.argv[2:])
    rows = ((eco, code, "Default") if "derived" in url else (code, "Default", eco) for code, eco in pairs)
    return Mock(status_code=200, text="\\n".join(map("\\t".join, rows)))
requests.get = eco_table
from ontobio.io import assocparser, gafparser
parser = gafparser.GafParser(assocparser.AssocParserConfig(rule_set=assocparser.RuleSet.ALL))
for _ in parser.association_generator(open(sys.argv[1])):
    pass
"""


class Command(NamedTuple):
    words: Sequence[object]
    statuses: Sequence[int] = (0,)
    # Runs first in the same folder, and is not timed.
    before: Sequence[object] = ()


def time_afresh(command: Command, inputs: Inputs) -> Timing:
    with tempfile.TemporaryDirectory(dir=inputs.folder) as folder:
        if command.before:
            time_command(command.before, Path(folder))
        return time_command(command.words, Path(folder), command.statuses)


def audit_words(inputs: Inputs) -> list[object]:
    return [*NOGOA, "audit", *inputs.files(1), "--knowledge", inputs.knowledge]


def for_size(size: str, inputs: Inputs, cores: int, ontobio: str | None) -> dict[str, dict[str, Command]]:
    """Each command, then its peers. `knowledge` and `releases` are left out, since they only wait for an archive."""
    folder, files = inputs.folder, inputs.files(1)

    def ours(*words: object) -> dict[str, Command]:
        return {"nogoa": Command([*NOGOA, *words])}

    def workflow(target: str, *config: str) -> list[object]:
        return ["run", target, "--cores", cores, "--config", f"releases={inputs.sheet}", *config]

    quick = workflow("all", "methods=Random,LF,EC")
    check = Command([*NOGOA, "check", *files, "--knowledge", inputs.knowledge], (0, 1))
    validators = {"ontobio, with no ontology": Command([ontobio, "-c", _ONTOBIO, files[0], *_ECO_IDS])}
    once = {"nogoa --help": ours("--help"), "nogoa demo": ours("demo", "--cores", cores)}
    linear = {
        "nogoa audit": {
            "nogoa": Command(audit_words(inputs)),
            "goatools, only loading": Command([sys.executable, "-c", _GOATOOLS, *files]),
        },
        "nogoa audit --earlier": {"nogoa": Command([*audit_words(inputs), "--earlier", *inputs.files(0)])},
        "nogoa check": {"nogoa": check} | (validators if ontobio else {}),
        "nogoa train": ours("train", folder / "labels", folder, "--output", "model.npz"),
        "nogoa download": ours("download", f"{_served(folder)}/{files[0].name}", "copy.gaf", "--kind", "gaf"),
        "nogoa rules": ours("rules", folder / "items.tsv"),
        "nogoa compare": ours("compare", folder / "0.list.tsv", folder / "1.list.tsv"),
        "nogoa picture": ours("picture", inputs.listed_gene(), folder / "1.list.tsv", *files),
        "nogoa run, with Random, LF and EC": ours(*quick),
        "nogoa run, with nothing to do": {"nogoa": Command([*NOGOA, *quick], before=[*NOGOA, *quick])},
        # The largest input has more exceptions than the default allows.
        "nogoa run associations": ours(*workflow("associations", "associations={max_rules: 4000000}")),
    }
    # These compare each gene with every other, which at the largest size would take hours.
    quadratic = {
        "nogoa run, with the solver": ours(*workflow("all", f"methods={PAPER_METHODS}")),
        "nogoa run audit": ours(*workflow("audit", f"knowledge={inputs.knowledge}")),
        "nogoa run missing": ours(*workflow("missing")),
    }
    if size == "large":
        # goatools' memory grows by about 2 KB a row.
        del linear["nogoa audit"]["goatools, only loading"]
        return linear
    return (once if size == "small" else {}) | linear | quadratic


@cache
def _served(folder: Path) -> str:
    """The address on loopback at which `folder` is served until the benchmark ends."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        """Keep requests out of the table."""
