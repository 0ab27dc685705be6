"""Tells the layout of a table with a gene column and GO ids, which is what most tools write."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.cells import GO_ID
from nogoa.formats.headings import GENE, ROLES, TERM, TOOLS, heading
from nogoa.formats.layout import COMMENT, NOTHING, Layout, Sample
from nogoa.formats.spellings import ASPECTS, as_gaf
from nogoa.vocabulary import EVIDENCE_CODES

_GENE2GO = {"taxon": 0, "id": 1, "code": 3, "qualifier": 4, "reference": 6, "aspect": 7}
_INTERPROSCAN = {"id": 0, "analysis": 3, "signature": 4, "with_from": 11, "description": 12}
# A column that no heading explains is known by what it holds.
_CONTENTS = {
    "code": rf"^({'|'.join(sorted(EVIDENCE_CODES))}|ECO:\d+)$",
    "qualifier": r"^(NOT\b|enables|involved_in|located_in|part_of|is_active_in|contributes_to|acts_upstream)",
    "aspect": rf"(?i)^({'|'.join(ASPECTS).replace('_', '.')})$",
}
# Sentences, scores and empty columns are not names of genes.
_NOT_A_NAME = r"\S\s+\S|^[-+]?\d*[.,]\d+([eE][-+]?\d+)?$|^\d[eE]-\d+$"


def table_layout(sample: Sample, path: StrPath, gene_column: str | int | None) -> Layout:
    """The layout of the table at `path`, from its `sample`. `gene_column` is a heading, or a number from 1."""
    header_line, names = _header(sample)
    layout = _fixed_layout(sample, header_line) or _free_layout(sample, header_line, names, path)
    if gene_column is not None:
        layout = _with_gene(layout, _chosen_column(sample, names, str(gene_column), layout, path))
    elif "id" not in layout.columns:
        layout = _with_found_gene(layout, sample, names, path)
    _refuse_gene_lists(layout, sample, path)
    if not names and layout.format == "table":
        layout = _as_blast2go(layout, sample)
    elif layout.format == "table" and not _describes_genes(sample, layout, layout.columns.get("description")):
        layout = replace(layout, columns={k: at for k, at in layout.columns.items() if k != "description"})
    return replace(layout, finish=partial(as_gaf, tool=layout.format))


def _fixed_layout(sample: Sample, header_line: int) -> Layout | None:
    """The tools whose columns have fixed places, and often no header."""
    fixed = partial(Layout, delimiter=sample.delimiter, header_line=header_line)
    if sample.mostly(1, r"^[0-9a-fA-F]{32}$") and sample.mostly(2, r"^\d+$"):
        return fixed("InterProScan", columns=_INTERPROSCAN, terms=(13,), width=15, no_terms="-")
    if all(
        sample.mostly(at, pattern)
        for at, pattern in enumerate([r"^\d+$", r"^\d+$", GO_ID, _CONTENTS["code"]])
    ):
        return fixed("gene2go", columns=_GENE2GO, terms=(2,), width=8)
    return None


def _header(sample: Sample) -> tuple[int, list[str]]:
    """The line that names the columns, and its cells. Titles may stand above it."""
    holding = _holding_terms(sample)
    unnamed = (0, [""][:0])
    for number, line in enumerate(sample.lines, 1):
        is_comment = re.match(COMMENT, line)
        if GO_ID.search(line):
            if is_comment:
                continue
            break
        names = sample.cells(line)
        # R leaves the column of row names out of its header.
        if sample.rows and all(len(row) == len(names) + 1 and row[0].isdigit() for row in sample.rows):
            names = ["", *names]
        named = [at for at, name in enumerate(names) if TERM.fullmatch(heading(name))]
        if named and sum(map(bool, names)) > 1 and (not holding or set(named) & set(holding)):
            return number, names
        filled = [at for at in holding if at < len(names) and not re.match(rf"{NOTHING}|EC:", names[at])]
        if filled and sum(map(bool, names)) > 1 and not is_comment and not unnamed[0]:
            unnamed = (number, names)
    return unnamed


def _holding_terms(sample: Sample) -> list[int]:
    width = min(max(map(len, sample.rows), default=0), 200)
    return [at for at in range(width) if sample.mostly(at, GO_ID)]


def _free_layout(sample: Sample, header_line: int, names: list[str], path: StrPath) -> Layout:
    headings, holding = [heading(name) for name in names], _holding_terms(sample)
    tool = next((TOOLS[name] for name in headings if name in TOOLS), "table")
    columns = {}
    for role, spellings in ROLES.items():
        if found := [headings.index(name) for name in spellings if name in headings]:
            columns[role] = found[0]
    named = [at for at, name in enumerate(headings) if TERM.fullmatch(name)]
    bare = [at for at in named if headings[at].startswith("go") and sample.mostly(at, r"^\d{1,7}$")]
    if holding:
        # A column under such a heading may hold the terms' names, or be empty so far.
        terms = [at for at in named if at in holding or not sample.column(at)]
        terms = terms if set(terms) & set(holding) else holding
    elif not (terms := bare or named):
        cause = "is not an annotation file: no column holds GO ids such as GO:0005634"
        raise InputError(cause if sample.rows else "has no annotation rows", path)
    columns = {role: at for role, at in columns.items() if at not in terms}
    width = max([len(names), *map(len, sample.rows)])
    for role, pattern in _CONTENTS.items():
        free = [at for at in range(min(width, 200)) if at not in (*columns.values(), *terms)]
        if role not in columns and (found := [at for at in free if at and sample.mostly(at, pattern)]):
            columns[role] = found[0]

    # Each term may have a cell of its own, under one heading or none.
    open_ended = 0 < terms[0] >= len(names) - 1 and all(
        at in holding for at in range(terms[0], min(width, 200))
    )
    if open_ended or (not names and len(terms) > 1 and terms == list(range(terms[0], terms[-1] + 1))):
        return Layout(tool, sample.delimiter, columns, (terms[0],), open_ended=True, header_line=header_line)
    has_lists = len(terms) > 1 or any(len(GO_ID.findall(cell)) > 1 for cell in sample.column(terms[0]))
    keeps_lines = tool in ("eggNOG-mapper", "UniProt") or (has_lists and width > 2)
    return Layout(
        tool,
        sample.delimiter,
        columns,
        tuple(terms),
        width=len(names),
        header_line=header_line,
        bare_numbers=bool(bare) and not holding,
        no_terms=("-" if tool == "eggNOG-mapper" else "") if keeps_lines else None,
    )


def _with_gene(layout: Layout, at: int) -> Layout:
    # Another column's values are not ids of the file's own database.
    is_own = at == layout.columns.get("id", at)
    return replace(layout, columns={**layout.columns, "id": at}, format=layout.format if is_own else "table")


def _with_found_gene(layout: Layout, sample: Sample, names: list[str], path: StrPath) -> Layout:
    width = min(max([len(names), *map(len, sample.rows)]), layout.terms[0] if layout.open_ended else 200)
    free = [at for at in range(width) if at not in (*layout.terms, *layout.columns.values())]
    by_heading = [
        [at for at in free[: len(names)] if at < len(names) and re.fullmatch(pattern, heading(names[at]))]
        for pattern in GENE
    ]
    filled = [
        at
        for at in free
        if sample.column(at) and not (at < len(names) and not names[at] and sample.mostly(at, r"^\d+$"))
    ]
    name_like = [at for at in filled if not sample.mostly(at, _NOT_A_NAME)]
    symbol = [layout.columns[role] for role in ("symbol", "synonyms") if role in layout.columns][:1]
    found = next(filter(None, [*by_heading, name_like + symbol, filled]), [])
    if not found:
        raise InputError("has GO ids, but no column of genes beside them", path)
    if len(found) > 1:
        options = ", ".join(_describe(sample, names, at) for at in found[:8])
        raise InputError(
            f"could have its genes in several columns: {options}. Choose one with --gene-column", path
        )
    layout = _with_gene(layout, found[0])
    if layout.format in ("table", "BioMart") and sum(map(len, by_heading)) > 1:
        note = f"Its genes are read from column {_describe(sample, names, found[0])}; --gene-column chooses another."
        return replace(layout, notes=(note,))
    return layout


def _chosen_column(sample: Sample, names: list[str], choice: str, layout: Layout, path: StrPath) -> int:
    headings, width = [heading(name) for name in names], max([len(names), *map(len, sample.rows)])
    at = int(choice) - 1 if choice.isdecimal() else -1
    at = headings.index(heading(choice)) if heading(choice) in filter(None, headings) else at
    if not 0 <= at < width or at in layout.terms:
        options = [_describe(sample, names, at) for at in range(min(width, 12)) if at not in layout.terms]
        raise InputError(f"has no gene column {choice!r}. It has {', '.join(options)}", path)
    return at


def _describe(sample: Sample, names: list[str], at: int) -> str:
    label = names[at] if at < len(names) and names[at] else "".join(sample.column(at)[:1])
    return f"{at + 1} ({label[:30]!r})"


def _refuse_gene_lists(layout: Layout, sample: Sample, path: StrPath) -> None:
    at = layout.columns["id"]
    ragged = not layout.width and len({len(list(filter(None, row))) for row in sample.rows}) > 2
    cells = sample.column(at)
    lists = 4 * sum(bool(re.search(r"\w[,;] ?[A-Za-z]\w", cell)) for cell in cells) > len(cells)
    if layout.terms[0] < at and (ragged or lists):
        raise InputError("lists several genes on a line. Give a table with one gene on each line", path)


def _as_blast2go(layout: Layout, sample: Sample) -> Layout:
    """Its .annot files have a gene, one term and, on the gene's first line, a description."""
    has_shape = (dict(layout.columns), layout.terms, max(map(len, sample.rows))) == ({"id": 0}, (1,), 3)
    if (
        has_shape
        and not layout.open_ended
        and layout.no_terms is None
        and _describes_genes(sample, layout, 2)
    ):
        return replace(layout, format="Blast2GO", columns={"id": 0, "description": 2})
    return layout


def _describes_genes(sample: Sample, layout: Layout, at: int | None) -> bool:
    """A column that differs between the lines of one gene describes their terms."""
    texts = defaultdict(set)
    for row in sample.rows:
        if at is not None and len(row) > max(at, layout.columns["id"]) and row[at]:
            texts[row[layout.columns["id"]]].add(row[at])
    return bool(texts) and all(len(distinct) == 1 for distinct in texts.values())
