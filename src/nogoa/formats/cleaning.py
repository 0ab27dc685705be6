"""Writes an annotation file again without some of its rows. Every other line keeps its bytes."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from xopen import xopen

from nogoa.atomic import StrPath, atomic_path
from nogoa.errors import InputError
from nogoa.formats.annotations import AnnotationFile
from nogoa.formats.blocks import as_text, byte_blocks
from nogoa.formats.cells import GO_ID, split_line
from nogoa.formats.layout import COMMENT, Layout

_SUFFIXES = {"GAF": ".gaf", "GPAD": ".gpad"}
# What stands between the terms of a cell. Names hold commas and spaces, so those come last.
_LIST_MARKS = "`;|, "


def suffix(file: AnnotationFile) -> str:
    """The ending for the names of a `file`'s cleaned and removed files, such as ".gaf.gz" or ".tsv.gz"."""
    is_csv = file.layout is not None and file.layout.delimiter in ",;"
    return _SUFFIXES.get(file.format, ".csv" if is_csv else ".tsv") + ".gz"


def split_file(
    file: AnnotationFile, removed: np.ndarray, kept_path: StrPath, removed_path: StrPath, notes: Sequence[str]
) -> None:
    """Write a file's rows to two files of its own format. Both start with its header.

    A line that holds several terms loses only the removed ones. If one taxon was chosen when the file
    was read, the lines of other taxa go to neither.

    Args:
        file: As `read_annotation_file` gave it. It must not have changed since.
        removed: Positions in `file.rows`, or a mask of them.
        kept_path: Gets all that was not removed. It is compressed if its name says so.
        removed_path: Gets what was removed, and the lines in `file.broken`.
        notes: A comment for each of the two. Only GAF and GPAD have a place for one.

    Example:
        >>> split_file(file, file.rows["code"] == "IEA", "kept.gaf", "removed.gaf", ["Curated", "Automatic"])
    """
    layout = file.layout
    if layout is None or not Path(file.path).is_file():
        raise InputError("is not a file that can be read again, so no cleaned copy can be made", file.path)
    removed = np.asarray(removed)
    taken = file.rows[["line", "term"]].iloc[removed if len(removed) else []].sort_values("line")
    lines, terms = taken["line"].to_numpy(), taken["term"].to_numpy()
    broken = file.broken["line"].to_numpy(int)
    with (
        atomic_path(kept_path) as kept_partial,
        atomic_path(removed_path) as removed_partial,
        xopen(kept_partial, "wb", threads=0) as keep,
        xopen(removed_partial, "wb", threads=0) as remove,
    ):
        in_header = True
        for first, block in byte_blocks(file.path, limited=False):
            ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n")) + 1
            bounds = np.concatenate([[0], ends, [len(block)] * (not block.endswith(b"\n"))]).astype(int)
            start, count = 0, len(bounds) - 1
            if in_header:
                start = _header_length(block, bounds, first, layout)
                in_header = start == count
                ending = b"\r\n" if block[: bounds[1]].endswith(b"\r\n") else b"\n"
                for stream, note in zip((keep, remove), notes, strict=True):
                    stream.write(block[: bounds[start]])
                    if layout.strict and not in_header:
                        stream.write(b"!" + " ".join(note.split()).encode() + ending)
            chosen = np.arange(count) >= start
            if file.chosen_lines is not None:
                chosen &= _among(file.chosen_lines, first, count)
            is_broken = _among(broken, first, count)
            touched = _among(lines, first, count) | is_broken
            # Runs of untouched lines are copied whole.
            cuts = np.flatnonzero(np.diff(chosen * 1 + touched, prepend=-1) | touched).tolist()
            kept_parts, removed_parts = [], []
            for begin, end in zip(cuts, [*cuts[1:], count], strict=True):
                part = block[bounds[begin] : bounds[end]]
                if is_broken[begin]:
                    removed_parts.append(part)
                    continue
                if touched[begin]:
                    own = terms[slice(*np.searchsorted(lines, [first + begin, first + begin + 1]))]
                    part, gone = _split_terms(part, set(own.tolist()), layout)
                    removed_parts.append(gone)
                if chosen[begin]:
                    kept_parts.append(part)
            keep.write(b"".join(kept_parts))
            remove.write(b"".join(removed_parts))


def _among(lines: np.ndarray, first: int, count: int) -> np.ndarray:
    """For each of `count` lines from `first` on, whether it is one of the ascending `lines`."""
    marked = np.zeros(count, bool)
    marked[lines[slice(*np.searchsorted(lines, [first, first + count]))] - first] = True
    return marked


def _header_length(block: bytes, bounds: np.ndarray, first: int, layout: Layout) -> int:
    for index in range(max(layout.header_line - first + 1, 0), len(bounds) - 1):
        if not COMMENT.match(as_text(block[bounds[index] : bounds[index + 1]])):
            return index
    return len(bounds) - 1


def _split_terms(line: bytes, removed: Collection[int], layout: Layout) -> tuple[bytes, bytes]:
    """The line without the `removed` terms, and the line with those alone."""
    if layout.strict or layout.bare_numbers:
        return b"", line
    # Latin-1 gives each byte back as it was.
    text = line.decode("latin-1")
    body = text.rstrip("\r\n")
    cells = split_line(body, layout.delimiter)
    places = range(layout.terms[0], len(cells)) if layout.open_ended else layout.terms
    held = {int(number) for at in places if at < len(cells) for number in GO_ID.findall(cells[at])}
    kept = held.difference(removed)
    if not kept and layout.no_terms is None:
        return b"", line

    def only(terms: Collection[int]) -> bytes:
        written = []
        for at, cell in enumerate(cells):
            left = _only_terms(cell, terms) if at in places else cell
            if left is not None or not layout.open_ended:
                written.append(layout.no_terms or "" if left is None else left)
        return (layout.delimiter.join(written) + text[len(body) :]).encode("latin-1")

    return only(kept), only(removed)


def _only_terms(cell: str, terms: Collection[int]) -> str | None:
    """The cell's list with only these `terms`, or None if it has lost them all."""
    held = [int(number) in terms for number in GO_ID.findall(cell)]
    if all(held):
        return cell
    if not any(held):
        return None
    start, end = len(cell) - len(cell.lstrip(' "')), len(cell.rstrip(' "'))
    inner = cell[start:end]
    for mark in _LIST_MARKS:
        items = inner.split(mark)
        if all(len(GO_ID.findall(item)) < 2 for item in items):
            break
    else:
        mark, items = ",", [found[0] for found in GO_ID.finditer(inner)]
    left = [item for item in items if not (found := GO_ID.search(item)) or int(found[1]) in terms]
    return cell[:start] + mark.join(left).lstrip(" ") + cell[end:]
