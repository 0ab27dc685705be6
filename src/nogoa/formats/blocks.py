"""Reads a plain or compressed text file as blocks of whole lines, within stated limits."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np
from isal.igzip_lib import IsalError
from xopen import xopen

from nogoa.atomic import StrPath
from nogoa.errors import InputError

MAX_LINE_BYTES = 1 << 20
MAX_FILE_BYTES = 2 << 30
BLOCK_BYTES = 4 << 20

TOO_LARGE = (
    f"holds more than the limit of {MAX_FILE_BYTES >> 30} GB. Give the file of one species, "
    "such as goa_human.gaf.gz, or pick one species with --taxon"
)
_DAMAGE = (EOFError, zlib.error, IsalError, lzma.LZMAError, zipfile.BadZipFile)
_WORKBOOK = "is a workbook. Save it as tab-separated text, or as 'CSV UTF-8'"
Blocks = Iterator[tuple[int, bytes]]


def text_blocks(path: StrPath) -> Iterator[tuple[int, str]]:
    """Yield each block's first line number and its text, which ends in a newline.

    Bytes that are not UTF-8 are left out: real files have stray Latin-1 in their names and symbols.
    """
    for line, block in byte_blocks(path):
        yield line, as_text(block)


def byte_blocks(path: StrPath, limited: bool = True) -> Blocks:
    """Yield each block's first line number and its bytes. A zip must hold one file.

    A caller that keeps only a part of the file turns `limited` off, and limits that part itself.
    """
    with reading(path):
        if limited and Path(path).stat().st_size > MAX_FILE_BYTES:
            raise InputError(TOO_LARGE, path)
        if not is_zip(path):
            with xopen(path, "rb", threads=0) as stream:
                yield from _stream_blocks(stream, path, limited)
            return
        with zipfile.ZipFile(path) as archive:
            names = _members(archive, path)
            if len(names) != 1:
                held = f"holds {len(names)} files ({', '.join(names[:5])})"
                raise InputError(f"is a zip that {held}. Unpack it, and give the one to read", path)
            yield from _member_blocks(archive, names[0], path, limited)


def zipped_files(path: StrPath) -> Iterator[tuple[str, Blocks]]:
    """Yield a name for messages, and the blocks, of each file in the zip at `path`."""
    with reading(path), zipfile.ZipFile(path) as archive:
        for name in _members(archive, path):
            yield f"{path} ({name})", _member_blocks(archive, name, f"{path} ({name})", limited=True)


def is_zip(path: StrPath) -> bool:
    """Whether the content at `path` is a zip, whatever its name."""
    if not Path(path).is_file():
        return False
    with reading(path), Path(path).open("rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


@contextmanager
def reading(path: StrPath) -> Iterator[None]:
    """Turns a failure to read or unpack `path` into an `InputError`."""
    try:
        yield
    except Exception as error:
        # xopen takes its zstd module from wherever this Python has one.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "ZstdError":
            raise InputError(f"is cut off or damaged ({error}). Fetch it again", path) from error
        if isinstance(error, OSError):
            raise InputError(f"cannot be read ({error.strerror or error})", path) from error
        raise


def _members(archive: zipfile.ZipFile, path: StrPath) -> list[str]:
    names = archive.namelist()
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError(_WORKBOOK, path)
    # macOS adds hidden files to a zip.
    return [name for name in names if not name.endswith("/") and not PurePosixPath(name).name.startswith(".")]


def _member_blocks(archive: zipfile.ZipFile, name: str, source: StrPath, limited: bool) -> Blocks:
    with reading(source):
        try:
            member = archive.open(name)
        except RuntimeError as error:
            raise InputError(f"cannot be unpacked here ({error}). Unpack it first", source) from error
        with member, xopen(member, "rb", threads=0) as stream:
            yield from _stream_blocks(stream, source, limited)


def _stream_blocks(stream: IO[bytes], source: StrPath, limited: bool) -> Blocks:
    line, size = 1, 0
    while block := stream.read(BLOCK_BYTES):
        if not size and block.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(_WORKBOOK, source)
        block += stream.readline(MAX_LINE_BYTES + 1)
        size += len(block)
        if limited and size > MAX_FILE_BYTES:
            raise InputError(TOO_LARGE, source)
        _refuse_long_lines(block, source, line)
        yield line, block
        line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def as_text(block: bytes) -> str:
    text = block.decode("utf-8-sig", errors="ignore")
    return text if text.endswith("\n") else text + "\n"


def _refuse_long_lines(block: bytes, path: StrPath, first_line: int) -> None:
    start = 0
    while len(block) - start > MAX_LINE_BYTES:
        newline = block.rfind(b"\n", start, start + MAX_LINE_BYTES + 1)
        if newline < 0:
            cause = f"is longer than the limit of {MAX_LINE_BYTES >> 20} MB. Is this the right file?"
            raise InputError(cause, path, first_line + block.count(b"\n", 0, start))
        start = newline + 1
