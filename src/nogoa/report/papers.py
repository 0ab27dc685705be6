"""The papers that nogoa follows. A text cites one by its first author and year, and the page links that."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Paper:
    authors: str
    year: int
    title: str
    venue: str
    doi: str
    note: str = ""

    @property
    def key(self) -> str:
        return self.authors.split()[0]

    @property
    def citation(self) -> re.Pattern[str]:
        """Matches "Yu et al. (2017)", "Yu et al., 2017" and "Yu, Lu and Wang (2017)"."""
        return re.compile(rf"\b{self.key}(?: et al\.|, \w+ and \w+)(?: \({self.year}\)|, {self.year})")


PAPERS = [
    Paper(
        "Yu G, Lu C, Wang J",
        2017,
        "NoGOA: predicting noisy GO annotations using evidences and sparse representation",
        "BMC Bioinformatics 18:350",
        "10.1186/s12859-017-1764-z",
    ),
    Paper(
        "Pinoli P, Chicco D, Masseroli M",
        2015,
        "Computational algorithms to predict Gene Ontology annotations",
        "BMC Bioinformatics 16(Suppl 6):S4",
        "10.1186/1471-2105-16-S6-S4",
    ),
    Paper(
        "Chicco D, Ciceri E, Masseroli M",
        2014,
        "Correlation of gene function annotation lists through enhanced Spearman and Kendall measures",
        "Computational Intelligence Methods for Bioinformatics and Biostatistics (CIBB 2014)",
        "10.1007/978-3-319-24462-4_2",
        note="The link is to the revised version of 2015.",
    ),
    Paper(
        "Artamonova II, Frishman G, Frishman D",
        2007,
        "Applying negative rule mining to improve genome annotation",
        "BMC Bioinformatics 8:261",
        "10.1186/1471-2105-8-261",
    ),
]
