"""Reads what is known to be wrong: GO's taxon constraints, terms that should share no gene, and retractions."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass

from nogoa.atomic import StrPath
from nogoa.errors import InputError
from nogoa.formats.curation import go_number
from nogoa.formats.typed_table import read_typed_table, read_typed_text

_TAXON = re.compile(r"(?:(?:NCBI)?taxon[:_] ?)?(?:(\d{1,12})(?:\.0)?|Union[:_](\d{1,12}))", re.IGNORECASE)
_GO_ID = re.compile(r"GO[:_] ?\d", re.IGNORECASE)
_RETRACTED = re.compile(r'[\s"]*(?:PMID: ?)?(\d+)(?![^\s,;"])(?:\W+PMCID:(PMC\d+))?', re.IGNORECASE)
_COMPUTED_LINE = re.compile(
    r"\n(?:id: (?:GO:(\d+))?"
    r"|(?:relationship|property_value): (RO:0002162|only_in_taxon|RO:0002161|never_in_taxon) (\S+))"
)


@dataclass(frozen=True)
class TaxonConstraint:
    """The `terms` are `only` in a taxon, or else never in it. With `union`, `taxon` numbers one of GO's unions.

    GO has `computed` some constraints for every term that they apply to. The others are inherited.
    """

    only: bool
    terms: tuple[int, ...]
    taxon: int
    label: str = ""
    union: bool = False
    computed: bool = False


@dataclass(frozen=True)
class TaxonUnion:
    """Taxa that GO treats as one group, such as the prokaryotes."""

    name: str
    members: tuple[int, ...]


@dataclass(frozen=True)
class TermPair:
    """No gene should have both `terms`, unless it is one of `but_genes` or has one of `but_terms`."""

    line: int
    terms: tuple[int, int]
    but_terms: list[int]
    but_genes: list[str]


def read_computed_constraints(path: StrPath) -> list[TaxonConstraint]:
    """Read GO's go-computed-taxon-constraints.obo."""
    terms, term = defaultdict(list), ""
    for number, relation, taxon in _COMPUTED_LINE.findall(read_typed_text(path)):
        if not relation:
            term = number
        elif term:
            terms[relation in ("RO:0002162", "only_in_taxon"), taxon].append(int(term))
    if not terms:
        raise InputError("lists no constraint. It should be GO's go-computed-taxon-constraints.obo", path)
    constraints = []
    for (only, taxon), members in terms.items():
        number, union = _taxon(taxon, path)
        constraints.append(TaxonConstraint(only, tuple(members), number, union=union, computed=True))
    return constraints


def read_taxon_constraints(path: StrPath, only: bool) -> list[TaxonConstraint]:
    """Read a table like the only_in_taxon.tsv or never_in_taxon.tsv that GO published until 2026."""
    terms = defaultdict(list)
    for line, cells in read_typed_table(path, ("defined_class", "taxon")):
        term, taxon, label = cells["defined_class"], cells["taxon"], cells.get("taxon_label", "")
        # GO's own table has rows with spaces for tabs.
        if not taxon and (spaced := re.fullmatch(r"(\S+)\s.*\s(NCBITaxon\S+)\s*(.*)", term)):
            term, taxon, label = spaced.groups()
        number, union = _taxon(taxon, path, line)
        if union and not label:
            raise InputError(
                f"{taxon} is a union, and needs a taxon_label such as 'Fungi or Bacteria'", path, line
            )
        terms[number, label, union].append(go_number(term, path, line))
    if not terms:
        raise InputError("lists no constraint", path)
    return [TaxonConstraint(only, tuple(members), *taxon) for taxon, members in terms.items()]


def read_unions(path: StrPath) -> dict[int, TaxonUnion]:
    """Read GO's go-taxon-groupings.obo."""
    unions = {}
    for stanza in read_typed_text(path).split("[Term]"):
        found = re.search(r"\nid: NCBITaxon_Union:(\d+)\s+name: (.*)", stanza)
        members = re.findall(r"\nunion_of: NCBITaxon:(\d+)", stanza)
        if found and members:
            unions[int(found[1])] = TaxonUnion(found[2], tuple(map(int, members)))
    if not unions:
        raise InputError("lists no union of taxa. It should be GO's go-taxon-groupings.obo", path)
    return unions


def read_retractions(path: StrPath) -> frozenset[str]:
    """Every id in GO's retracted-publications.txt: a PMID a line, some followed by a PMCID."""
    papers = set()
    for line, text in enumerate(read_typed_text(path).split("\n"), 1):
        if found := _RETRACTED.match(text):
            papers.add(f"PMID:{found[1]}")
            papers.update([f"PMCID:{found[2]}"] if found[2] else [])
        elif text.strip(' \t,;"')[:1] not in ("", "!", "#") and re.search(r"\d", text):
            raise InputError(f"{text[:40]!r} is not a paper's id such as PMID:10026173", path, line)
    if not papers:
        raise InputError("lists no PMID. It should be GO's retracted-publications.txt", path)
    return frozenset(papers)


def read_reference_titles(path: StrPath) -> dict[str, str]:
    """The title of each GO_REF in GO's gorefs.yaml."""
    import yaml

    try:
        entries = yaml.load(read_typed_text(path), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return {str(entry["id"]): str(entry.get("title", "")) for entry in entries}
    except (yaml.YAMLError, TypeError, KeyError) as error:
        raise InputError(
            "is not a list of references with ids. It should be GO's gorefs.yaml", path
        ) from error


def read_lineages(path: StrPath) -> dict[int, dict[int, str]]:
    """For each taxon, the names of its groups by number, in the file's order, and itself last."""
    lineages: dict[int, dict[int, str]] = {}
    for line, cells in read_typed_table(path, ("taxon", "group", "name")):
        (taxon, one_union), (group, other_union) = (
            _taxon(cells[key], path, line) for key in ("taxon", "group")
        )
        if one_union or other_union or not cells["name"]:
            raise InputError(
                "needs the NCBI numbers of a taxon and a group, and the group's name", path, line
            )
        lineages.setdefault(taxon, {})[group] = cells["name"]
    if not lineages:
        raise InputError("lists no lineage", path)
    for taxon, groups in lineages.items():
        groups[taxon] = groups.pop(taxon, f"NCBITaxon:{taxon}")
    return lineages


def read_term_pairs(path: StrPath) -> list[TermPair]:
    """As GO's Term Matrix: two terms, then any excepted terms, then any excepted genes. It needs no header."""
    pairs: list[TermPair] = []
    for line, text in enumerate(read_typed_text(path).split("\n"), 1):
        if not text.strip(' \t,;"') or text.lstrip(' "').startswith("#"):
            continue
        cells = _pair_cells(text, path, line)
        if not any(map(_GO_ID.search, cells)) and not any(cell.isdecimal() for cell in cells) and not pairs:
            continue  # a title or a header
        one, other = (go_number(cell, path, line) for cell in cells[:2])
        if one == other:
            raise InputError("names the same term twice", path, line)
        but_terms, but_genes = (
            [*filter(None, map(str.strip, re.split("[|,;]", cell)))] for cell in cells[2:4]
        )
        pairs.append(TermPair(line, (one, other), [go_number(t, path, line) for t in but_terms], but_genes))
    if not pairs:
        raise InputError("lists no pair of GO ids", path)
    return pairs


def _pair_cells(text: str, path: StrPath, line: int) -> list[str]:
    found = re.search(r"[\t,;]", text)
    try:
        cells = next(
            csv.reader([text.strip(" ")], delimiter=found[0] if found else " ", skipinitialspace=True)
        )
    except csv.Error as error:
        raise InputError(f"cannot be split into cells ({error})", path, line) from error
    return [cell.strip() for cell in cells] + [""] * (4 - len(cells))


def _taxon(text: str, path: StrPath, line: int | None = None) -> tuple[int, bool]:
    """The number, and whether it is that of a union."""
    if found := _TAXON.fullmatch(text):
        return int(found[1] or found[2]), not found[1]
    raise InputError(f"{text[:40]!r} is not a taxon such as NCBITaxon:4751", path, line)
