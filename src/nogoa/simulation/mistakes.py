"""Definite errors planted in a simulated release, and the simulated knowledge files that expose them."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from nogoa.archives import knowledge_files as names
from nogoa.simulation.genome import theme_markers
from nogoa.simulation.ontology import SimulatedOntology
from nogoa.vocabulary import EXPERIMENTAL_CODES

# Columns of a GAF, counted from 0.
_GENE, _QUALIFIER, _TERM, _REFERENCE, _CODE, _WITH, _ASPECT, _GROUP = 1, 3, 4, 5, 6, 7, 8, 14
_OWN_KINGDOM, _OTHER_KINGDOM = 89_000_001, 89_000_002
_RETRACTED = "PMID:999999998"
_NOTICE = "Simulated by nogoa. None of this is real."
_TITLES = {
    "GO_REF:0000002": "Simulated mapping of protein families to terms",
    "GO_REF:0000015": "Simulated note that nothing is known",
    "GO_REF:0000024": "Simulated transfer from a similar gene",
    "GO_REF:0000033": "Simulated inference from a family tree",
    "GO_REF:0000043": "Simulated mapping of keywords to terms",
}


class Mistakes:
    """Chooses two rare processes of the first `gaf` to be impossible in every simulated species."""

    def __init__(self, ontology: SimulatedOntology, gaf: str):
        uses = Counter(cells[_TERM] for cells in _rows(gaf))
        processes = ontology.stable & ontology.is_leaf & (ontology.branch == 0)
        processes[theme_markers(ontology)] = False
        self.only_elsewhere, self.never_here = sorted(ontology.ids[processes], key=uses.__getitem__)[:2]
        # The marker processes of two themes share a gene only by mistake.
        self.one, self.other = ontology.ids[theme_markers(ontology)[:2, 0]]

    def planted(self, gaf: str) -> str:
        """The `gaf` with lines added that are impossible in the taxon, retracted, contradicted or careless."""
        rows = [cells for cells in _rows(gaf) if "NOT" not in cells[_QUALIFIER] and cells[_CODE] != "ND"]
        processes = [cells for cells in rows if cells[_ASPECT] == "P"]
        shown = {cells[_GENE] for cells in processes if cells[_CODE] in EXPERIMENTAL_CODES}
        inferred = [cells for cells in processes if cells[_GENE] not in shown]
        keyword = _evidence("IEA", "GO_REF:0000043", "UniProtKB-KW:KW-9999", "SimProt")
        assay = _evidence("IDA", "PMID:999999997", "", "SimBase")
        themed = [cells for cells in rows if cells[_TERM] == self.one]
        added = [
            *(_changed(cells, keyword | {_TERM: self.other}) for cells in themed[:1]),
            *(_changed(cells, keyword | {_TERM: self.only_elsewhere}) for cells in _spread(processes, 6)),
            _changed(processes[1], assay | {_TERM: self.never_here}),
            *(_changed(cells, _evidence("TAS", _RETRACTED, "", "SimBase")) for cells in _spread(rows[5:], 3)),
            _changed(rows[-1], assay | {_REFERENCE: _RETRACTED}),
            *(
                _changed(cells, assay | {_QUALIFIER: f"NOT|{cells[_QUALIFIER]}".rstrip("|")})
                for cells in _spread(inferred, 2)
            ),
            _changed(processes[2], keyword | {_TERM: "GO:7999999"}),
            _changed(processes[3], assay | {_CODE: "IPI"}),
        ]
        return gaf + "".join(added)

    def knowledge_texts(self, species: Mapping[str, int]) -> dict[str, str]:
        """The files of a knowledge folder by name, for these `species` and their taxa."""
        header = f"format-version: 1.2\nremark: {_NOTICE}\n"
        taxa = [
            (_OWN_KINGDOM, "simulated cells", 1, "kingdom"),
            (_OTHER_KINGDOM, "simulated microbes", 1, "kingdom"),
            *((taxon, name.replace("_", " "), _OWN_KINGDOM, "species") for name, taxon in species.items()),
        ]
        stanzas = (
            f"\n[Term]\nid: NCBITaxon:{taxon}\nname: {name}\nis_a: NCBITaxon:{parent}\n"
            f"property_value: has_rank NCBITaxon:{rank}\n"
            for taxon, name, parent, rank in taxa
        )
        return {
            names.CONSTRAINTS: (
                f"{header}\n[Term]\nid: {self.only_elsewhere}\nrelationship: RO:0002162 NCBITaxon:{_OTHER_KINGDOM}\n"
                f"\n[Term]\nid: {self.never_here}\nproperty_value: RO:0002161 NCBITaxon:{_OWN_KINGDOM}\n"
            ),
            names.TAXA: header + "".join(stanzas),
            names.RETRACTIONS: f"! {_NOTICE}\n{_RETRACTED}\n",
            names.TERM_PAIRS: f"# {_NOTICE}\n{self.one}\t{self.other}\t\t\n",
            names.REFERENCES: "".join(f"- id: {key}\n  title: {title}\n" for key, title in _TITLES.items()),
        }


def with_broken_lines(gaf: str) -> str:
    """The `gaf` with a line that is cut short, and one whose GO id has lost its colon."""
    cells = _rows(gaf)[0]
    return gaf + _changed(cells[:_CODE], {}) + _changed(cells, {_TERM: cells[_TERM].replace(":", "")})


def _rows(gaf: str) -> list[list[str]]:
    return [line.split("\t") for line in gaf.splitlines() if not line.startswith("!")]


def _spread(rows: list[list[str]], count: int) -> list[list[str]]:
    """Up to `count` rows from all over the list."""
    return [rows[at] for at in np.unique(np.arange(count) * len(rows) // count) if rows]


def _evidence(code: str, reference: str, source: str, group: str) -> dict[int, str]:
    return {_CODE: code, _REFERENCE: reference, _WITH: source, _GROUP: group}


def _changed(cells: list[str], changes: dict[int, str]) -> str:
    return "\t".join(changes.get(column, cell) for column, cell in enumerate(cells)) + "\n"
