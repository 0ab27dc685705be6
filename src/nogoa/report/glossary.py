"""The words that a stranger may not know. The page explains each beside the texts, tables and figures that use it."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup, escape

from nogoa.report.papers import PAPERS

# A section adds its own, such as its methods.
COMMON_TERMS = {
    "BP": "Biological process, one of the three branches of GO.",
    "CC": "Cellular component, one of the three branches of GO.",
    "MF": "Molecular function, one of the three branches of GO.",
    "GAF": "GO's file format for annotations, with a row for each gene, term and piece of evidence.",
    "OBO": "The file format of the ontology itself.",
    "NOT": "A qualifier which states that the gene does not have the term.",
    "period": "A run of one species' releases, as the release sheet names it.",
    "historical release": "The last release but one of a period. The methods see it, and nothing later.",
    "recent release": "The last release of a period, by which the methods are judged.",
    "history": "The releases of a period up to its historical one. With fewer than three releases it has none.",
    "direct annotation": "A gene and a term as the file gives them, without the broader terms that follow.",
    "ancestor": "A broader term. A gene that has a term has all its ancestors too.",
    "taxon constraint": "GO's statement that a term never applies, or only applies, in a group of organisms.",
    "with/from": "The column of a GAF that names the protein, family or keyword behind an inference.",
}
_EVIDENCE = {
    "EXP": "inferred from an experiment",
    "IDA": "inferred from a direct assay",
    "IPI": "inferred from a physical interaction",
    "IMP": "inferred from a mutant's phenotype",
    "IGI": "inferred from a genetic interaction",
    "IEP": "inferred from an expression pattern",
    "HTP": "inferred from a high-throughput experiment",
    "HDA": "inferred from a high-throughput direct assay",
    "HMP": "inferred from high-throughput mutant phenotypes",
    "HGI": "inferred from high-throughput genetic interactions",
    "HEP": "inferred from high-throughput expression patterns",
    "IBA": "inferred from an ancestor in the gene's family tree",
    "IBD": "inferred from a descendant in the gene's family tree",
    "IKR": "inferred from the loss of key residues",
    "IRD": "inferred from rapid divergence",
    "ISS": "inferred from a similar sequence or structure",
    "ISO": "inferred from an orthologue",
    "ISA": "inferred from a sequence alignment",
    "ISM": "inferred from a sequence model",
    "IGC": "inferred from the genomic context",
    "RCA": "inferred from a reviewed computational analysis",
    "TAS": "an author's statement that can be traced to its source",
    "NAS": "an author's statement that cannot be traced",
    "IC": "inferred by a curator from other annotations",
    "ND": "no biological data are available",
    "IEA": "inferred electronically, and not checked by a curator",
}
_CODES = {code: f"Evidence code: {meaning}." for code, meaning in _EVIDENCE.items()}


class Glossary:
    """The common terms, and those of one section."""

    def __init__(self, own: Mapping[str, str]):
        self._meanings = {**own, **COMMON_TERMS, **_CODES}
        words = "|".join(map(re.escape, sorted(self._meanings, key=len, reverse=True)))
        # Before a colon and a digit, as in EC:1.1.1.1, a word is part of an id.
        self._words = re.compile(rf"(?<!\w)({words})s?(?!\w|:\d)")
        self._explained: set[str] = set()

    def used_in(self, texts: Iterable[str]) -> dict[str, str]:
        found = set(self._words.findall("\n".join(texts)))
        return {word: meaning for word, meaning in self._meanings.items() if word in found}

    def first_used_in(self, texts: Iterable[str]) -> dict[str, str]:
        """Those that no earlier call has given. Evidence codes are many, and are left to each table's key."""
        used = self.used_in(texts)
        new = {word: used[word] for word in used if word not in self._explained and word not in _CODES}
        self._explained.update(new)
        return new

    def marked(self, text: str) -> Markup:
        """The text as HTML, with a tooltip on each name or abbreviation."""

        def with_tooltip(match: re.Match[str]) -> str:
            if match[1].islower():
                return match[0]
            return f'<abbr title="{escape(self._meanings[match[1]])}">{match[0]}</abbr>'

        return Markup(self._words.sub(with_tooltip, str(escape(text))))


def with_citations(html: Markup) -> Markup:
    """Links each citation, outside a tooltip, to the list of references."""
    text = str(html)
    for paper in PAPERS:
        outside_tags = rf"{paper.citation.pattern}(?![^<]*>)"
        text = re.sub(outside_tags, rf'<a href="#paper-{paper.key}" tabindex="-1">\g<0></a>', text)
    return Markup(text)
