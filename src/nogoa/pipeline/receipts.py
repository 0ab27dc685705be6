"""Each job's own record of what it was made from.

Snakemake knows that a setting changed only from its notes in `.snakemake`. They are lost with that folder, and
when a job fails and its last good files are put back. A receipt lies among the results, and so lasts as they do.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from nogoa.atomic import write_text
from nogoa.keeping import RECORDS


def write_receipt(job: Any) -> None:
    """`job` is Snakemake's, as a script or the scheduler sees it."""
    write_text(_place(job), _digest(job))


def has_receipt(job: Any) -> bool:
    """Whether the job last ran with these very params and input files."""
    with suppress(FileNotFoundError):
        return _place(job).read_text() == _digest(job)
    return False


def stamp(path: str) -> tuple[int, int]:
    """As a param, this notices a user's file that was replaced by an older one, which Snakemake does not."""
    status = Path(path).stat()
    return status.st_size, status.st_mtime_ns


def _place(job: Any) -> Path:
    return Path(job.params.results, RECORDS, "receipts", _hashed(sorted(job.output)))


def _digest(job: Any) -> str:
    return _hashed([dict(job.params.items()), [(path, stamp(str(path))) for path in job.input]])


def _hashed(values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:32]
