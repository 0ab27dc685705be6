"""What EBI and GO hold: a species' annotation releases, and the ontology nearest to each."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urlencode
from xml.etree import ElementTree

from nogoa.errors import InputError
from nogoa.species import MODEL_SPECIES

log = logging.getLogger(__name__)

GOA = "https://ftp.ebi.ac.uk/pub/databases/GO/goa"
GO_RELEASES = "https://release.geneontology.org"
GO_CURRENT = "https://current.geneontology.org"
GO_LISTING = "https://go-data-product-release.s3.amazonaws.com/"
# The first date on which GO's folders hold each file, best first.
_ONTOLOGY_FILES = {
    date(2014, 6, 1): "go-basic.obo",
    date(2009, 3, 1): "go.obo",
    date.min: "gene_ontology.obo",
}
# What GO called some species' files before 2026-06-19.
_OLD_GO_NAMES = {"mouse": "mgi", "rat": "rgd", "yeast": "sgd", "arabidopsis": "tair", "pombe": "pombase"}
# A listing dates a file by its arrival, some days after its header does.
_ARRIVAL = timedelta(days=8)
_MAX_PAGES = 20
_DAY = r"\d{4}-\d\d-\d\d"
Fetch = Callable[[str], str]


@dataclass(frozen=True)
class GoaRelease:
    """`proteome` is "reference", or "complete": several proteins a gene, which ended in May 2016."""

    number: int
    date: date
    address: str
    proteome: str


def goa_releases(
    species: str, fetch: Fetch, header_date: Callable[[str], date | None], proteome: str = "reference"
) -> list[GoaRelease]:
    """One file for each release, oldest first, of the wanted proteome where the release has both.

    `fetch` gives the text at an address, and `header_date` the date in the header of the GAF at one.
    """
    name = species.lower()
    if not re.fullmatch(r"[a-z]+", name):
        raise InputError(f"{species!r} is not one of EBI's species names, such as human, mouse, yeast or fly")
    archived = sorted(_archived(name, fetch), key=lambda release: release.proteome == proteome)
    current = _current(name, fetch, header_date, max(archived, key=lambda release: release.number))
    by_number = {release.number: release for release in [*current, *archived]}
    # A sheet takes one release a day, and the later number is the one that stood.
    by_date = {by_number[number].date: by_number[number] for number in sorted(by_number)}
    return sorted(by_date.values(), key=lambda release: release.number)


def release_number(address: str) -> int | None:
    found = re.search(r"goa_\w+(?:\.gaf)?\.(\d+)\.gz$", address)
    return int(found[1]) if found else None


def current_gafs(species: str) -> list[str]:
    """Where a species' newest annotations may be, best first: at EBI, then at GO under its new and old names."""
    if not re.fullmatch(r"[A-Za-z0-9]+", species):
        names = ", ".join(model.name for model in MODEL_SPECIES)
        raise InputError(
            f"{species!r} is not a species to fetch. Use one of {names}, or a mnemonic such as XENLA"
        )
    model = next((one for one in MODEL_SPECIES if species.upper() in (one.name.upper(), one.mnemonic)), None)
    at_go = f"{GO_CURRENT}/annotations"
    urls = [
        f"{at_go}/gaf/{model.mnemonic if model else species.upper()}-{ids}.gaf.gz"
        for ids in ("uniprot", "mod")
    ]
    if model is None:
        return urls
    old_name = _OLD_GO_NAMES.get(model.name, f"goa_{model.name}")
    return [_current_address(model.name)] * model.in_goa + urls + [f"{at_go}/{old_name}.gaf.gz"]


def ontology_dates(fetch: Fetch) -> list[date]:
    """The dates of GO's releases. GO has two listings, and either may be closed or behind the other."""
    dates: set[str] = set()
    errors = []
    for listing in (_indexed_dates, _bucket_dates):
        try:
            dates.update(listing(fetch))
        except InputError as error:
            errors.append(error)
    if not dates:
        raise (
            errors[0] if errors else InputError("lists no dated release of GO; try again later", GO_RELEASES)
        )
    return sorted(map(date.fromisoformat, dates))


def _indexed_dates(fetch: Fetch) -> list[str]:
    return re.findall(rf"""href=["']?[^"'>]*?({_DAY})(?:/|["'>])""", fetch(f"{GO_RELEASES}/index.html"))


def _bucket_dates(fetch: Fetch) -> list[str]:
    query, folders = {"list-type": "2", "delimiter": "/", "prefix": ""}, []
    for _ in range(_MAX_PAGES):
        try:
            page = ElementTree.fromstring(fetch(f"{GO_LISTING}?{urlencode(query, safe='/')}"))
        except ElementTree.ParseError as error:
            raise InputError(
                "the answer is not a listing of GO's releases; try again later", GO_LISTING
            ) from error
        folders += [prefix.text or "" for prefix in page.iterfind("{*}CommonPrefixes/{*}Prefix")]
        if not (token := page.findtext("{*}NextContinuationToken")):
            break
        query["continuation-token"] = token
    return [name[:10] for name in folders if re.fullmatch(f"{_DAY}/", name)]


def nearest_ontology(day: date, dates: Sequence[date]) -> str:
    nearest = min(dates, key=lambda other: (abs(other - day), other))
    name = next(name for since, name in _ONTOLOGY_FILES.items() if nearest >= since)
    return f"{GO_RELEASES}/{nearest}/ontology/{name}"


def _archived(name: str, fetch: Fetch) -> list[GoaRelease]:
    folder = f"{GOA}/old/{name.upper()}/"
    # The reference proteome's file was renamed in June 2016.
    file = rf"(?:gene_association\.goa_(?:ref_)?{name}|goa_{name}\.gaf)\.(\d+)\.gz"
    entries = re.findall(
        rf'href="({file})"(?:(?!href=).)*?(\d{{4}}-\d\d-\d\d) \d\d:\d\d', fetch(folder), re.DOTALL
    )
    if not entries:
        raise InputError(
            f"the answer lists no GAF of {name}; check the species' name, or try again later", folder
        )
    return [
        GoaRelease(
            int(number),
            date.fromisoformat(day),
            folder + href,
            "complete" if href.startswith(f"gene_association.goa_{name}.") else "reference",
        )
        for href, number, day in entries
    ]


def _current_address(name: str) -> str:
    return f"{GOA}/{name.upper()}/goa_{name}.gaf.gz"


def _current(
    name: str, fetch: Fetch, header_date: Callable[[str], date | None], newest: GoaRelease
) -> list[GoaRelease]:
    """The release after the `newest` archived one, which has no numbered file until the next one comes.

    EBI's list of current releases has lagged the files by ten weeks, so the file's own header has the last word.
    """
    address, number, day, errors = _current_address(name), newest.number + 1, None, []
    try:
        listed = re.search(rf"(?im)^{name}\t(\d+)\t({_DAY})", fetch(f"{GOA}/current_release_numbers.txt"))
        if listed and int(listed[1]) > newest.number:
            number, day = int(listed[1]), date.fromisoformat(listed[2])
    except InputError as error:
        errors.append(error)
    try:
        written = header_date(address)
        if written and written > (day or newest.date) + _ARRIVAL:
            number, day = number + (day is not None), written
    except InputError as error:
        errors.append(error)
    if day is None and errors:
        log.warning("the current release is left out: %s", errors[0])
    return [GoaRelease(number, day, address, "reference")] if day else []
