"""Keeps a run from destroying what a user, or another run, put in a folder of results.

The records for this are in the folder's `.nogoa`: whose results it holds, and a checksum of each file as written.
"""

import json
import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from nogoa.atomic import StrPath, atomic_path, write_text
from nogoa.checksum import checked_sha256
from nogoa.errors import InputError

log = logging.getLogger(__name__)

RECORDS = ".nogoa"
# A folder with no more than these is free, as after a first run that failed. A checkout comes with the README.
_NOT_RESULTS = ("logs", "store", "kept", "README.md")


@dataclass(frozen=True)
class Owner:
    """The work that a folder holds. Two owners are the same work if they share any of their `marks`.

    `description` completes "This folder holds ...", as in "the study of mouse.tsv".
    """

    description: str
    marks: list[str]


def check_owner(folder: StrPath, owner: Owner, unrecorded: Owner | None = None) -> None:
    """Refuse a folder that holds other work. `unrecorded` is taken for its owner if it has no record of one."""
    record, present = Path(folder, RECORDS, "owner.json"), unrecorded
    with suppress(FileNotFoundError):
        stored = json.loads(record.read_bytes())
        present = Owner(stored["description"], stored["marks"])
    has_results = any(path.name not in _NOT_RESULTS for path in Path(folder).glob("[!.]*"))
    if present and has_results and not set(present.marks) & set(owner.marks):
        cause = f"holds {present.description}, which {owner.description} would replace"
        raise InputError(
            f"{cause}. Give another --directory, or move this folder away", Path(folder).absolute()
        )


def claim(folder: StrPath, owner: Owner, unrecorded: Owner | None = None) -> None:
    """`check_owner`, and then record that the folder is this owner's."""
    check_owner(folder, owner, unrecorded)
    write_text(Path(folder, RECORDS, "owner.json"), json.dumps({"format_version": 1} | asdict(owner)))


@contextmanager
def replacing(folder: StrPath, outputs: Iterable[StrPath], inputs: Iterable[StrPath] = ()) -> Iterator[None]:
    """Guard a block that writes or deletes `outputs`, which lie under `folder`. It must write them atomically.

    An output that is also one of the `inputs` is refused. One that was edited, or that nogoa did not write, is
    kept under `folder/kept/DATE`. If the block fails, all of them are put back as they were.
    """
    folder, paths = Path(folder), [Path(path) for path in outputs]
    existing = [path for path in paths if path.is_file()]
    for source in filter(os.path.exists, inputs):
        if any(path.samefile(source) for path in existing):
            raise InputError("is an input, and this run would replace it. Copy it elsewhere first", source)
    kept = folder / "kept" / datetime.now().strftime("%Y-%m-%d_%H%M%S_%f")
    # An edited file goes straight to where it will stay, so that not even a kill loses it.
    copies = {
        path: (folder / RECORDS / "previous" if _is_ours(folder, path) else kept) / path.relative_to(folder)
        for path in existing
    }
    for path, copy in copies.items():
        _copy(path, copy)
    try:
        yield
    except BaseException:
        for path in paths:
            if path in copies:
                _copy(copies[path], path)
            else:
                path.unlink(missing_ok=True)
        for copy in copies.values():
            _discard(copy, folder)
        raise
    written = {path: checked_sha256(path) for path in paths if path.is_file()}
    for path, checksum in written.items():
        write_text(_checksum_record(folder, path), checksum)
    for path, copy in copies.items():
        if copy.is_relative_to(kept) and checked_sha256(copy) != written.get(path):
            log.warning("%s was not as nogoa left it, so that version is kept as %s", path, copy)
        else:
            _discard(copy, folder)


def _checksum_record(folder: Path, path: Path) -> Path:
    return folder / RECORDS / "written" / f"{path.relative_to(folder)}.sha256"


def _is_ours(folder: Path, path: Path) -> bool:
    """Whether the file is just as nogoa wrote it."""
    with suppress(FileNotFoundError):
        return _checksum_record(folder, path).read_text() == checked_sha256(path)
    # Folders of version 0.1 have no checksums, only this list, which was written after the files on it.
    listing = folder / "store/published.json"
    return (
        listing.is_file()
        and str(path.relative_to(folder)) in json.loads(listing.read_bytes())
        and path.stat().st_mtime_ns <= listing.stat().st_mtime_ns
    )


def _copy(source: Path, destination: Path) -> None:
    """A second name for the same bytes needs no room on the disk. Not every file system allows one."""
    with atomic_path(destination) as partial:
        try:
            partial.hardlink_to(source.resolve())
        except OSError:
            shutil.copy2(source, partial)


def _discard(copy: Path, folder: Path) -> None:
    copy.unlink()
    if copy.is_relative_to(folder / "kept"):
        with suppress(OSError):
            for parent in copy.relative_to(folder).parents[:-1]:
                (folder / parent).rmdir()
