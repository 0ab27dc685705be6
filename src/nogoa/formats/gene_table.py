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
_NUMBER = r"^\d+$"
# A column that no heading explains is known by what it holds.
_CONTENTS = {
    "code": rf"^({'|'.join(sorted(EVIDENCE_CODES))}|ECO:\d+)$",
    "qualifier": r"^(NOT\b|enables|involved_in|located_in|part_of|is_active_in|contributes_to|acts_upstream)",
    "aspect": rf"(?i)^({'|'.join(ASPECTS).replace('_', '.')})$",
}
_PHRASE_OR_SCORE = r"\S\s+\S|^[-+]?\d*[.,]\d+([eE][-+]?\d+)?$|^\d[eE]-\d+$"
_WIDEST = 300


def table_layout(sample: Sample, path: StrPath, gene_column: str | int | None = None) -> Layout:
    """The layout of the table at `path`, from its `sample`. `gene_column` is a heading, or a number from 1.

    Example: `table_layout(Sample("CDC28\\tGO:0005634\\n"), "a.tsv").terms`
    """
    table = _Table(sample, path)
    layout = table.fixed_layout() or table.free_layout()
    table.refuse_ragged_genes(layout)
    notes: tuple[str, ...] = ()
    if gene_column is not None:
        gene = table.chosen_column(str(gene_column), layout)
    elif (gene := layout.columns.get("id", -1)) < 0:
        gene, notes = table.gene_column(layout)
    if layout.terms[0] < gene and sample.share(gene, r"\w[,;] ?[A-Za-z]\w") > 0.25:
        raise table.several_genes()

    tool, columns = layout.format, {**layout.columns, "id": gene}
    # Blast2GO's .annot files have a gene, one term and, on the gene's first line, a description.
    is_annot = (table.names, columns, layout.terms, layout.width, layout.no_terms) == (
        [],
        {"id": 0},
        (1,),
        3,
        None,
    )
    if is_annot and table.describes_genes(2, gene):
        tool, columns = "Blast2GO", columns | {"description": 2}
    if (
        tool == "table"
        and "description" in columns
        and not table.describes_genes(columns["description"], gene)
    ):
        del columns["description"]
    databases = {("gene2go", _GENE2GO["id"]): "NCBIGene", ("UniProt", table.place("entry")): "UniProtKB"}
    finish = partial(as_gaf, tool=tool, database=databases.get((tool, gene), ""))
    return replace(layout, format=tool, columns=columns, notes=notes, finish=finish)


class _Table:
    """A sample with its header: the number of that line, its cells as `names`, and their `headings`."""

    def __init__(self, sample: Sample, path: StrPath):
        self._sample, self._path = sample, path
        widest = min(max(map(len, sample.rows), default=0), _WIDEST)
        self._holding = [at for at in range(widest) if sample.mostly(at, GO_ID)]
        self._header_line, self.names = self._header()
        self._width = len(self.names) or min(sample.width, _WIDEST)
        self._headings = [heading(name) for name in self.names] or [""] * self._width

    def place(self, name: str) -> int | None:
        return self._headings.index(name) if name and name in self._headings else None

    def fixed_layout(self) -> Layout | None:
        """Of the tools whose columns have fixed places, and often no header."""
        sample = self._sample
        fixed = partial(Layout, delimiter=sample.delimiter, header_line=self._header_line)
        if sample.mostly(1, r"^[0-9a-fA-F]{32}$") and sample.mostly(2, _NUMBER):
            return fixed("InterProScan", columns=_INTERPROSCAN, terms=(13,), width=15, no_terms="-")
        starts_so = all(map(sample.mostly, range(4), (_NUMBER, _NUMBER, GO_ID.pattern, _CONTENTS["code"])))
        if starts_so and (self.place("tax_id") == 0 or not self.names):
            return fixed("gene2go", columns=_GENE2GO, terms=(2,), width=max(8, len(self.names)))
        return None

    def free_layout(self) -> Layout:
        """All but the gene column of any other table."""
        sample, terms = self._sample, self._term_columns()
        tool = next((TOOLS[name] for name in self._headings if name in TOOLS), "table")
        layout = Layout(tool, sample.delimiter, self._roles(terms), terms, header_line=self._header_line)
        # Each term may have a cell of its own, under one heading or none.
        last_named = max((at for at, name in enumerate(self.names) if name), default=0)
        only_terms = all(at in self._holding for at in range(terms[0], min(sample.width, _WIDEST)))
        if terms[0] > 0 and terms[0] >= last_named and only_terms and self._holding:
            return replace(layout, terms=terms[:1], open_ended=True)
        has_lists = len(terms) > 1 or any(len(GO_ID.findall(cell)) > 1 for cell in sample.column(terms[0]))
        # A line that says more than its terms is worth keeping without them.
        keeps_lines = tool in ("eggNOG-mapper", "UniProt") or (has_lists and self._width > 2)
        return replace(
            layout,
            width=self._width,
            bare_numbers=not self._holding and sample.share(terms[0], _NUMBER) > 0,
            no_terms=("-" if tool == "eggNOG-mapper" else "") if keeps_lines else None,
        )

    def gene_column(self, layout: Layout) -> tuple[int, tuple[str, ...]]:
        """The one column that can be meant, and a note if headings offered another."""
        sample = self._sample
        end = layout.terms[0] if layout.open_ended else self._width
        free = [at for at in range(end) if at not in (*layout.terms, *layout.columns.values())]
        by_heading = [[at for at in free if re.fullmatch(pattern, self._headings[at])] for pattern in GENE]
        # R and pandas number the rows in a column without a name.
        numbering = [0] if self.names[:1] == [""] and sample.mostly(0, _NUMBER) else []
        filled = [at for at in free if 2 * len(sample.column(at)) > len(sample.rows) and at not in numbering]
        name_like = [at for at in filled if sample.share(at, _PHRASE_OR_SCORE) < 0.25]
        symbol = [layout.columns[role] for role in ("symbol", "synonyms") if role in layout.columns][:1]
        found = next(filter(None, [*by_heading, name_like + symbol, filled]), [])
        if not found:
            raise InputError("has GO ids, but no column of genes beside them", self._path)
        if len(found) > 1:
            cause = f"could have its genes in several columns: {self._describe(found)}"
            raise InputError(f"{cause}. Choose one with --gene-column", self._path)
        note = f"Its genes are read from column {self._describe(found)}; --gene-column chooses another."
        return found[0], (note,) if sum(map(len, by_heading)) > 1 else ()

    def chosen_column(self, choice: str, layout: Layout) -> int:
        others = [at for at in range(self._width) if at not in layout.terms]
        at = self.place(heading(choice))
        if at is None and choice.isdecimal():
            at = int(choice) - 1
        if at is None or at not in others:
            raise InputError(f"has no gene column {choice!r}. It has {self._describe(others)}", self._path)
        return at

    def describes_genes(self, at: int, gene: int) -> bool:
        """A column that differs between the lines of one gene describes their terms."""
        texts = defaultdict(set)
        for row in self._sample.rows:
            if len(row) > max(at, gene) and row[at]:
                texts[row[gene]].add(row[at])
        return all(len(distinct) == 1 for distinct in texts.values())

    def refuse_ragged_genes(self, layout: Layout) -> None:
        """As in a GMT file."""
        widths = {len(list(filter(None, row))) for row in self._sample.rows}
        if layout.terms == (0,) and not self.names and len(widths) > 2:
            raise self.several_genes()

    def several_genes(self) -> InputError:
        return InputError(
            "lists several genes on a line. Give a table with one gene on each line", self._path
        )

    def _header(self) -> tuple[int, list[str]]:
        """The line that names the columns, and its cells. Titles may stand above it."""
        sample = self._sample
        unnamed: list[tuple[int, list[str]]] = []
        for number, line in enumerate(sample.lines, 1):
            if GO_ID.search(line) and not COMMENT.match(line):
                break
            names = sample.cells(line)
            if sum(map(bool, names)) < 2 or GO_ID.search(line):
                continue
            # R leaves its column of row numbers out of the header.
            if all(len(row) == len(names) + 1 and row[0].isdigit() for row in sample.rows):
                names = ["", *names]
            named = {at for at, name in enumerate(names) if TERM.fullmatch(heading(name))}
            if named and (not self._holding or named.intersection(self._holding)):
                return number, names
            above_terms = [names[at] for at in self._holding if at < len(names)]
            if not COMMENT.match(line) and not all(re.match(rf"{NOTHING}|EC:", name) for name in above_terms):
                unnamed.append((number, names))
        return unnamed[0] if unnamed else (0, [])

    def _term_columns(self) -> tuple[int, ...]:
        sample = self._sample
        named = [at for at, name in enumerate(self._headings) if TERM.fullmatch(name)]
        if set(named) & set(self._holding):
            # A column under such a heading may hold the terms' names, or be empty so far.
            return tuple(at for at in named if at in self._holding or not sample.column(at))
        # Numbers under a heading such as "term" need not be GO's.
        named = [at for at in named if self._headings[at].startswith("g")]
        terms = self._holding or [at for at in named if sample.share(at, _NUMBER)] or named
        if not terms:
            cause = "is not an annotation file: no column holds GO ids such as GO:0005634"
            raise InputError(cause if sample.rows else "has no annotation rows", self._path)
        return tuple(terms)

    def _roles(self, terms: tuple[int, ...]) -> dict[str, int]:
        columns = {}
        for role, spellings in ROLES.items():
            if found := [at for at in map(self.place, spellings) if at is not None and at not in terms]:
                columns[role] = found[0]
        for role, pattern in _CONTENTS.items():
            free = [at for at in range(1, self._width) if at not in (*columns.values(), *terms)]
            if role not in columns and (found := [at for at in free if self._sample.mostly(at, pattern)]):
                columns[role] = found[0]
        # NOT is rare, so its column may be empty throughout the sample.
        blank = [at for at in range(1, terms[0]) if not self._headings[at] and not self._sample.column(at)]
        return {"qualifier": blank[0]} | columns if blank else columns

    def _describe(self, places: list[int]) -> str:
        labels = [
            self.names[at] if self._headings[at] else "".join(self._sample.column(at)[:1])
            for at in places[:12]
        ]
        return ", ".join(f"{at + 1} ({label[:30]!r})" for at, label in zip(places, labels, strict=False))
