"""What every script of the workflow runs inside: its named files and settings, its log, and its guards."""

import logging
import resource
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from nogoa.errors import InputError
from nogoa.keeping import replacing
from nogoa.pipeline.receipts import write_receipt
from nogoa.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger("nogoa")

_JOINT = "__"


class Job:
    """A rule's `input`, `output` and `params` by name. `settings` has only the keys that the rule declares."""

    def __init__(self, snakemake: Any):
        self.input, self.output = _records(snakemake.input), _records(snakemake.output)
        self.params, self.threads = snakemake.params, snakemake.threads
        self.settings = Settings.only(snakemake.params.settings)
        self.results = Path(snakemake.params.results)

    def save_table(self, name: str, rows: "pd.DataFrame") -> None:
        """Store this job's rows of a declared table, without the columns that name the job's unit."""
        from nogoa.store import save_frame

        save_frame(getattr(self.output.parts, name), rows)


@contextmanager
def running(snakemake: Any) -> Iterator[Job]:
    """Everything is written to the rule's log. Progress, warnings and errors also reach the console."""
    _start_log(snakemake.log[0], " ".join([snakemake.rule, *snakemake.wildcards]))
    started = time.perf_counter()
    log.debug("reading %s", ", ".join(snakemake.input))
    try:
        job = Job(snakemake)
        published = [
            path for path in snakemake.output if not Path(path).is_relative_to(job.results / "store")
        ]
        with replacing(job.results, published, snakemake.input):
            yield job
        write_receipt(snakemake)
    except (InputError, OSError) as error:
        log.error("%s", error)
        sys.exit(2)
    except Exception:
        log.critical("this is a fault in nogoa", exc_info=True)
        sys.exit(1)
    log.debug("wrote %s", ", ".join(snakemake.output))
    # Linux counts kilobytes, macOS bytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    log.debug("took %.1f s, %.1f CPU s, %d MB", time.perf_counter() - started, time.process_time(), peak)


def named(files: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested dicts and lists of paths as the flat names that Snakemake takes. The job gets them back nested.

    >>> named({"history": [{"gaf": "a"}], "scores": []})
    {'history__0__gaf': 'a', 'scores': []}
    """
    flat: dict[str, Any] = {}
    for key, value in files.items():
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            value = {str(position): record for position, record in enumerate(value)}
        flat |= named(value, prefix + key + _JOINT) if isinstance(value, Mapping) else {prefix + key: value}
    return flat


def _records(flat: Any) -> Any:
    """The reverse of `named`, with attributes in place of keys."""
    values: dict[str, Any] = {}
    for name, value in flat.items():
        head, _, rest = name.partition(_JOINT)
        if rest:
            values.setdefault(head, {})[rest] = value
        else:
            values[head] = list(value) if isinstance(value, list) else str(value)
    values = {key: _records(value) if isinstance(value, dict) else value for key, value in values.items()}
    return list(values.values()) if "0" in values else SimpleNamespace(**values)


def _start_log(path: str, job: str) -> None:
    to_file, to_console = logging.FileHandler(path, "w", encoding="utf-8"), logging.StreamHandler()
    to_file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    to_console.setFormatter(logging.Formatter("%(levelname)s [%(job)s] %(message)s", defaults={"job": job}))
    to_console.setLevel(logging.INFO)
    log.setLevel(logging.DEBUG)
    log.addHandler(to_file)
    log.addHandler(to_console)
