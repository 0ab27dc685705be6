"""GAF 1.0 to 2.2, and the header that GAF and GPAD share."""

import re
from contextlib import suppress
from datetime import date

from nogoa.formats.layout import Layout, Sample

COLUMNS = {
    "db": 0,
    "id": 1,
    "symbol": 2,
    "qualifier": 3,
    "reference": 5,
    "code": 6,
    "with_from": 7,
    "aspect": 8,
    "description": 9,
    "synonyms": 10,
    "gene_type": 11,
    "taxon": 12,
    "date": 13,
    "assigned_by": 14,
    "extension": 15,
    "isoform": 16,
}
_REPEATING = (range(0, 4), range(5, 7), range(8, 13), range(13, 17))
_DATE_LABEL = r"(?:date[- ]generated(?: by \w+)?|generated|(?:submission )?date)"


def gaf_layout(sample: Sample) -> Layout | None:
    """The layout of a GAF, if the `sample` is of one, though its rows may be broken."""
    if gaf_version(sample.header) or any(map(_is_gaf_row, sample.rows)):
        return Layout(
            "GAF", sample.delimiter, COLUMNS, terms=(4,), strict=True, width=15, repeating=_REPEATING
        )
    return None


def gaf_version(header: str) -> str:
    """The version that a `header` states, or "": `gaf_version("!gaf-version: 2.2")`."""
    found = re.search(r"(?im)^\W*gaf-version:?\s*(\d[\d.]*)", header)
    return found[1] if found else ""


def generated_date(header: str) -> date | None:
    """The first date of writing in a `header`. Later ones belong to the files that this one was made from."""
    return _labelled_date(_DATE_LABEL + r"\s*:\s*", header)


def go_date(header: str) -> date | None:
    """The release of GO that a `header` names: `go_date("!GO version: 2019-03-19.")`."""
    return _labelled_date(r"GO.version\s*:.*?", header)


def _is_gaf_row(cells: list[str]) -> bool:
    if len(cells) >= 15 and cells[4].startswith("GO:") and cells[8] in ("P", "F", "C"):
        return True
    return any(re.match(r"(NCBIT|t)axon:\d", cell) for cell in cells[11:14])


def _labelled_date(label: str, header: str) -> date | None:
    # GO's providers write the month first where they do not start with the year.
    spellings = r"(?:(\d{4})[-/]?(\d\d)[-/]?(\d\d)|(\d\d?)/(\d\d?)/(\d{4}))"
    for found in re.finditer(rf'(?im)^"?!\s*{label}{spellings}', header):
        with suppress(ValueError):
            return date(*map(int, found.group(1, 2, 3) if found[1] else found.group(6, 4, 5)))
    return None
