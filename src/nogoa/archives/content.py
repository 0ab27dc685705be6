"""Whether a downloaded file is whole, and is the kind of file that was asked for."""

import bz2
import codecs
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from nogoa.checksum import checked_sha256
from nogoa.errors import InputError

Kind = Literal["gaf", "obo", "network", "text"]

_HEAD_BYTES = 1 << 20
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# Loose on purpose: the readers check every line, and can say which one is wrong.
_SIGNS = {
    "gaf": ("a GAF file", re.compile(rb"^!|\tGO:\d", re.MULTILINE)),
    "obo": ("an OBO file", re.compile(rb"^(format-version:|\[Term\])", re.MULTILINE)),
    "text": ("a text file", re.compile(rb"\S")),
    "network": ("a network", re.compile(rb"\S[\t ,;]+\S")),
}


def check_content(path: Path, url: str, kind: Kind, sha256: str | None) -> None:
    """Raise InputError unless `path`, fetched from `url`, can be used."""
    try:
        head = _unpacked_head(path, url, kind).removeprefix(codecs.BOM_UTF8).lstrip()
    except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        cause = f"the compressed file is cut off or damaged ({error})"
        raise InputError(f"{cause}; run again, and if that fails use another release", url) from error

    remedy = "check that the address is that of the file itself"
    description, sign = _SIGNS[kind]
    if not head:
        raise InputError(f"the file is empty; {remedy}", url)
    if head.startswith(b"<"):
        cause = f"the server sent a web page or XML, not {description}"
        raise InputError(f"{cause}; {remedy}, and that no proxy asks for a login", url)
    if not sign.search(head):
        raise InputError(f"this does not look like {description}; {remedy}, in the right column", url)
    if sha256:
        checked_sha256(path, sha256, url)


def _unpacked_head(path: Path, url: str, kind: Kind) -> bytes:
    """The start of the text. The rest is unpacked too, because damage shows only then."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if kind != "network":
            raise InputError(
                "only a network can be a zip; unpack it and put its path in the release sheet", url
            )
        return _zip_head(path)
    for magic, decompressor in _DECOMPRESSORS.items():
        if head.startswith(magic):
            with decompressor(path) as stream:
                head = stream.read(_HEAD_BYTES)
                while stream.read(_HEAD_BYTES):
                    pass
            break
    return head


def _zip_head(path: Path) -> bytes:
    with zipfile.ZipFile(path) as archive:
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(f"in {damaged}")
        if not archive.infolist():
            return b""
        with archive.open(max(archive.infolist(), key=lambda member: member.file_size)) as largest:
            return largest.read(_HEAD_BYTES)
