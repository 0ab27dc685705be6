"""Reads an annotation file of any format, or a data frame, into the same rows."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats import gaf, gpad
from nogoa.formats.cells import Cells
from nogoa.formats.frames import FRAME, public_frame, rows_of_frame
from nogoa.formats.gene_table import table_layout
from nogoa.formats.layout import TEXT_COLUMNS, Layout, Sample
from nogoa.formats.rows import BROKEN_COLUMNS, NO_GENE, Reading, constant, filled, open_sampled
from nogoa.formats.taxa import TaxonChoice, chosen_taxa, taxon_numbers
from nogoa.vocabulary import EVIDENCE_CODES

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AnnotationFile:
    """The rows of a file, and what its header says.

    Attributes:
        rows: One for each term of each line: `line`, `term` (the GO number), `negated`, and `TEXT_COLUMNS`
            as categories, spelled as in a GAF. They hold "" where the format has nothing.
        broken: The lines that could not be read, if they were to be kept: `line`, `gene`, `term`, `message`.
        format: Such as "GAF", "GPAD", "gene2go", "eggNOG-mapper", "table" or "frame".
        generated: The day on which the header says that the file was written.
        go_version: The release of GO that the header names.
        notes: Sentences on what was passed over or assumed. Each has been logged as a warning.
        chosen_lines: The numbers of the chosen taxon's lines, if the file has others too.
    """

    rows: pd.DataFrame
    broken: pd.DataFrame
    path: str
    format: str
    generated: date | None = None
    go_version: date | None = None
    gaf_version: str = ""
    notes: tuple[str, ...] = ()
    layout: Layout | None = field(default=None, repr=False)
    chosen_lines: np.ndarray | None = field(default=None, repr=False)

    @property
    def day(self) -> date | None:
        """The date in the header or, where it has none, that of the latest row."""
        return self.generated or latest_row_date(self.rows)


def read_annotation_file(
    path: StrPath,
    *,
    taxon: TaxonChoice | None = None,
    gene_column: str | int | None = None,
    gpi: StrPath | None = None,
    keep_broken: bool = False,
) -> AnnotationFile:
    """Read a plain or compressed annotation file. Its content shows its format.

    Args:
        path: A GAF, a GPAD file, or a table with a gene column and GO ids.
        taxon: An NCBI taxon number. Only the rows of its species are kept, and the file may have any size.
            A file that names no taxa is taken to be of this one.
        gene_column: In a table, the heading or the number (from 1) of the column that names the genes.
        gpi: For a GPAD file, the GPI file with its genes' symbols, descriptions and taxa.
        keep_broken: List the lines that break the format in `broken`. Otherwise one raises `InputError`.

    Example:
        >>> read_annotation_file("gene2go.gz", taxon=9606).rows
    """
    taxa = [] if taxon is None else chosen_taxa(taxon)
    sample, blocks = open_sampled(path, limited=not taxa)
    layout = _find_layout(sample, path, gene_column, gpi)
    genes, has_other_genes = gpad.read_gpi(gpi, taxa) if gpi else (None, False)
    choice = _SpeciesLines(layout, taxa, genes if has_other_genes else None)
    reading = Reading(layout, path, keep_broken)
    rows = reading.read(blocks, choice if taxa else None)
    if rows.empty:
        raise choice.nothing_found(reading, path)
    rows, notes = layout.finish(rows), list(layout.notes)
    if genes is not None:
        rows, unlisted = gpad.describe_genes(rows, genes)
        notes += [f"{unlisted:,} of its genes are not in {gpi}, and are shown by their ids."] * bool(unlisted)
    rows = _completed(rows, taxa, layout.format)
    notes += _passed_over(reading, keep_broken) + _unknown_codes(rows, layout.format)
    for note in notes:
        log.warning("%s: %s", path, note)
    return AnnotationFile(
        rows,
        pd.DataFrame(sorted(reading.broken) if keep_broken else [], columns=BROKEN_COLUMNS),
        str(path),
        layout.format,
        generated=gaf.generated_date(sample.header),
        go_version=gaf.go_date(sample.header),
        gaf_version=gaf.gaf_version(sample.header) if layout.format == "GAF" else "",
        notes=tuple(notes),
        layout=layout,
        chosen_lines=np.concatenate(reading.wanted_lines) if choice.has_others else None,
    )


def read_annotations(
    path: StrPath,
    *,
    taxon: TaxonChoice | None = None,
    gene_column: str | int | None = None,
    gpi: StrPath | None = None,
) -> pd.DataFrame:
    """The annotations of a file in any format, as they were written: a row for each term of each line.

    Args:
        path: A GAF, a GPAD file, or a table with a gene column and GO ids; plain or compressed.
        taxon: An NCBI taxon number, to keep only the rows of its species.
        gene_column: In a table, the heading or the number (from 1) of the column that names the genes.
        gpi: For a GPAD file, the GPI file that describes its genes.

    Returns:
        `gene`, `symbol`, `term` ("GO:0005634"), `negated`, `qualifier`, `reference`, `evidence`, `with_from`,
        `aspect`, `description`, `synonyms`, `gene_type`, `taxon`, `date`, `assigned_by`, `extension`,
        `isoform` and `line`.

    Example:
        >>> annotations = read_annotations("goa_human.gaf.gz")
        >>> annotations[~annotations["negated"]].groupby("gene")["term"].nunique()
    """
    file = read_annotation_file(path, taxon=taxon, gene_column=gene_column, gpi=gpi)
    frame = public_frame(file.rows)
    frame.attrs = {"format": file.format, "gaf_version": file.gaf_version}
    return frame


def annotation_file(annotations: StrPath | pd.DataFrame, **options: Any) -> AnnotationFile:
    """The `annotations` of a path, or of a frame with at least the columns `gene` and `term`.

    `options` are those of `read_annotation_file`. Of them, only `taxon` applies to a frame.

    Example:
        >>> annotation_file(pd.DataFrame({"gene": ["CDC28"], "term": ["GO:0005634"]})).rows
    """
    if not isinstance(annotations, pd.DataFrame):
        return read_annotation_file(annotations, **options)
    taxa = [] if options.get("taxon") is None else chosen_taxa(options["taxon"])
    # Only a frame with all of a file's columns can be checked as that format.
    is_whole = set(TEXT_COLUMNS) - set(annotations) <= {"db", "id", "code"}
    facts = annotations.attrs if is_whole and "evidence" in annotations else {}
    kind = facts.get("format", "frame")
    rows = _completed(rows_of_frame(annotations), taxa, kind)
    if taxa and not (wanted := np.isin(numbers := row_taxa(rows), taxa)).all():
        if not wanted.any():
            raise InputError(_no_such_taxon(taxa, Counter(numbers.tolist())), FRAME)
        rows = rows[wanted].reset_index(drop=True)
        rows = rows.assign(**{name: rows[name].cat.remove_unused_categories() for name in TEXT_COLUMNS})
    broken = pd.DataFrame(columns=BROKEN_COLUMNS)
    return AnnotationFile(rows, broken, FRAME, kind, gaf_version=facts.get("gaf_version", ""))


def release_date(path: StrPath) -> date | None:
    """The day of the annotation file at `path`, without reading its rows if its header has one."""
    return gaf.generated_date(open_sampled(path, limited=False)[0].header) or read_annotation_file(path).day


def row_taxa(rows: pd.DataFrame) -> np.ndarray:
    """The NCBI number of the gene's own taxon on each of a file's `rows`, or 0."""
    written = rows["taxon"].cat
    return taxon_numbers(pa.array(written.categories.tolist(), pa.utf8()))[written.codes]


def latest_row_date(rows: pd.DataFrame) -> date | None:
    """The latest date among a file's `rows`. One that lies in the future is a slip."""
    written = rows["date"].cat.categories.str.replace("-", "")
    days = pd.to_datetime(written[written.str.len() == 8], format="%Y%m%d", errors="coerce")
    latest = days[days <= pd.Timestamp.now()].max()
    return None if pd.isna(latest) else latest.date()


def _find_layout(sample: Sample, path: StrPath, gene_column: str | int | None, gpi: StrPath | None) -> Layout:
    if "gpi-version" in sample.header:
        raise InputError("is a GPI file, which describes genes. Give its GPAD file, and this as --gpi", path)
    layout = gpad.gpad_layout(sample) or gaf.gaf_layout(sample) or table_layout(sample, path, gene_column)
    if gpi and layout.format != "GPAD":
        raise InputError(f"is not GPAD but {layout.format}, so it takes no GPI file", path)
    if gene_column is not None and layout.strict:
        raise InputError(
            f"is {layout.format}, whose gene column is fixed. To go by symbol, set gene_key", path
        )
    return layout


class _SpeciesLines:
    """Tells the lines of the chosen `taxa`: by their taxon, or else by the `genes` that a GPI file gave."""

    def __init__(self, layout: Layout, taxa: list[int], genes: pd.DataFrame | None):
        self._columns, self._taxa = layout.columns, taxa
        self._genes = None if genes is None else pa.array(genes.index.tolist(), pa.utf8())
        self._first_seen: Counter[int] = Counter()
        self._is_numbered = layout.format in ("GAF", "gene2go")
        self.has_others, self.clue = False, ""

    def wanted(self, cells: Cells) -> np.ndarray:
        wanted = np.ones(len(cells), bool)
        if self._genes is not None:
            db = cells.column(self._columns["db"]) if "db" in self._columns else None
            wanted = gpad.is_listed(db, cells.column(self._columns["id"]), self._genes)
        elif "taxon" in self._columns:
            written, taxon_of_line = cells.encoded(self._columns["taxon"])
            numbers = taxon_numbers(written)[taxon_of_line]
            if not self._first_seen:
                self._first_seen.update(numbers[numbers > 0].tolist())
            # A column that is empty, or gives one organism's name, tells no lines apart.
            wanted = np.isin(numbers, self._taxa) | (not self._first_seen and len(written) < 2)
        self.has_others |= not wanted.all()
        if self.has_others and self._is_numbered:
            self.clue = "|".join(map(str, self._taxa))
        return wanted

    def nothing_found(self, reading: Reading, path: StrPath) -> InputError:
        if self.has_others and not sum(map(len, reading.wanted_lines)):
            return InputError(_no_such_taxon(self._taxa, self._first_seen), path)
        if reading.broken:
            return InputError(reading.broken[0][3], path, reading.broken[0][0])
        return InputError("has no annotation rows: no line holds a GO id such as GO:0005634", path)


def _no_such_taxon(taxa: list[int], seen: Counter[int]) -> str:
    others = ", ".join(str(taxon) for taxon, _ in seen.most_common(10))
    hint = f"Its taxa include {others}" if others else "Does it give its organisms' NCBI numbers?"
    return f"has no row of taxon {taxa[0]}. {hint}"


def _completed(rows: pd.DataFrame, taxa: list[int], kind: str) -> pd.DataFrame:
    texts = {name: rows[name] if name in rows else constant("", len(rows)) for name in TEXT_COLUMNS}
    rows = pd.DataFrame({"line": rows["line"], "term": rows["term"]} | texts)
    if kind != "GAF":
        rows["symbol"] = filled(rows["symbol"], rows["id"])
    if taxa and not row_taxa(rows).any():
        rows["taxon"] = constant(f"taxon:{taxa[0]}", len(rows))
    negated = rows["qualifier"].cat.categories.str.contains(r"(?i)(?:^|[|\s])NOT(?:$|[|\s])")
    return rows.assign(negated=np.asarray(negated, bool)[rows["qualifier"].cat.codes])


def _passed_over(reading: Reading, keep_broken: bool) -> list[str]:
    causes = {
        "no gene id": [] if keep_broken else [line for line, *_, cause in reading.broken if cause == NO_GENE],
        "something other than a GO id in the column of terms": reading.without_terms,
    }
    return [
        f"{len(lines):,} line(s) with {cause} were passed over. The first is line {lines[0]}."
        for cause, lines in causes.items()
        if lines
    ]


def _unknown_codes(rows: pd.DataFrame, kind: str) -> list[str]:
    unknown = set(rows["code"].cat.categories) - EVIDENCE_CODES - ({""} if kind != "GAF" else set())
    shown = ", ".join(repr(code[:20]) for code in sorted(unknown)[:10]) + ", ..." * (len(unknown) > 10)
    count = int(rows["code"].isin(unknown).sum()) if unknown else 0
    return [f"{count:,} row(s) have evidence that is not one of GO's codes ({shown}). They are kept."] * bool(
        count
    )
