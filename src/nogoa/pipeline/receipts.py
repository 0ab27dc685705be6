"""Each job's own record of what its files were made from.

Snakemake knows that a setting changed only from its notes in `.snakemake`. They are lost with that folder, and they
call a failed job's last good files new. A receipt is written only on success, and lies among the results.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from nogoa.atomic import write_text
from nogoa.keeping import RECORDS


def write_receipt(job: Any) -> None:
    """`job` is Snakemake's, as a script or the scheduler sees it."""
    write_text(_place(job), json.dumps({"format_version": 1, "asked": _asked(job), "inputs": _stamps(job)}))


def is_outdated(job: Any) -> bool:
    """Whether the job last succeeded with other params or inputs, or has files and no receipt for them."""
    if not _place(job).is_file():
        return any(Path(path).exists() for path in job.output)
    receipt = json.loads(_place(job).read_bytes())
    # An input that was deleted to save room has not changed.
    return receipt["asked"] != _asked(job) or not _stamps(job).items() <= receipt["inputs"].items()


def stamp(path: str) -> tuple[int, int]:
    """As a param, this notices a user's file that was replaced by an older one, which Snakemake does not."""
    status = Path(path).stat()
    return status.st_size, status.st_mtime_ns


def _place(job: Any) -> Path:
    return Path(job.params.results, RECORDS, "receipts", f"{_hashed(sorted(job.output))}.json")


def _asked(job: Any) -> str:
    return _hashed([dict(job.params.items()), list(job.input)])


def _stamps(job: Any) -> dict[str, list[int]]:
    return {str(path): list(stamp(path)) for path in job.input if Path(path).exists()}


def _hashed(values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:32]
