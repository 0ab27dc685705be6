"""Reads physical interactions from BioGRID (tab2 or tab3, alone or in the organism zip) or an edge list."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

import pandas as pd

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.blocks import Blocks, as_text, byte_blocks, is_zip, zipped_files

# Each end has a name and, in BioGRID, a systematic name. An edge list has no taxon.
EDGE_COLUMNS = ["first", "second", "first_systematic", "second_systematic", "taxon"]
_BIOGRID_WIDTH = 17
Lines = Iterator[tuple[int, str]]
Edge = tuple[str, str, str, str, str]


def read_network(path: StrPath) -> pd.DataFrame:
    """The distinct edges, in the file's order. Of BioGRID, only physical ones within one species."""
    files = zipped_files(path) if is_zip(path) else [(str(path), byte_blocks(path))]
    edges = dict.fromkeys(edge for source, blocks in files for edge in _edges(blocks, source))
    if not edges:
        raise InputError("has no physical interaction, nor any line with two gene names", path)
    return pd.DataFrame(list(edges), columns=EDGE_COLUMNS, dtype="category")


def _edges(blocks: Blocks, source: StrPath) -> Iterator[Edge]:
    lines = (
        (number, line)
        for first, block in blocks
        for number, line in enumerate(as_text(block).splitlines(), first)
        if line.strip("\t ,;") and not line.lstrip('" ').startswith("#")
    )
    head = [line for _, line in zip(range(20), lines, strict=False)]
    if not head:
        return
    if "\0" in head[0][1]:
        raise InputError("is not UTF-8 text. Save it as 'CSV UTF-8' or as UTF-8 text", source)
    if head[-1][1].count("\t") >= _BIOGRID_WIDTH - 1 and re.search(r"\t(physical|genetic)\t", head[-1][1]):
        yield from _biogrid_edges(chain(head, lines), source)
    else:
        delimiter = next((mark for mark in "\t;,|" if mark in head[-1][1].strip()), " ")
        yield from _listed_edges(chain(head, lines), delimiter, source)


def _biogrid_edges(lines: Lines, source: StrPath) -> Iterator[Edge]:
    for number, line in lines:
        cells = line.split("\t", _BIOGRID_WIDTH)
        if len(cells) < _BIOGRID_WIDTH:
            raise InputError(f"has {len(cells)} columns, too few for BioGRID's tab2 or tab3", source, number)
        if cells[12] == "physical" and cells[15] == cells[16].strip():
            yield cells[7], cells[8], cells[5], cells[6], cells[15]


def _listed_edges(lines: Lines, delimiter: str, source: StrPath) -> Iterator[Edge]:
    started = False
    for number, line in lines:
        try:
            cells = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"cannot be split into cells ({error})", source, number) from error
        names = [cell.strip() for cell in cells[:2]]
        if len(names) == 2 and all(names):
            started = True
            yield names[0], names[1], "-", "-", ""
        elif started:
            raise InputError(f"does not start with two gene names separated by {delimiter!r}", source, number)
