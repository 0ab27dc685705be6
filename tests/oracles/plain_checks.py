"""The lines with a taxon, NOT or retraction error, found one at a time and with none of nogoa's code."""

import gzip
import re
from collections import defaultdict
from functools import cache

EXPERIMENTS = {"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"}


def text_of(path):
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode(errors="ignore")


def stanzas(path):
    for stanza in text_of(path).split("\n[Typedef]")[0].split("\n[Term]\n")[1:]:
        tags = defaultdict(list)
        for line in stanza.splitlines():
            tag, _, value = line.partition(": ")
            tags[tag].append(value.split(" ! ")[0])
        yield tags["id"][0], tags


def plain_errors(gaf, obo, knowledge):
    terms = dict(stanzas(obo))
    successor = {old: term for term, tags in terms.items() for old in tags["alt_id"]}
    successor |= {
        term: tags["replaced_by"][0] for term, tags in terms.items() if len(tags["replaced_by"]) == 1
    }

    def live(term):
        if term in terms and not terms[term]["is_obsolete"]:
            return term
        return live(successor[term]) if term in successor else None

    @cache
    def above(term):
        tags = terms[term]
        parents = tags["is_a"] + [
            edge.split()[1] for edge in tags["relationship"] if edge.startswith("part_of ")
        ]
        return {term}.union(*(above(one) for one in parents if terms[one]["namespace"] == tags["namespace"]))

    rows = [
        (number, [*line.split("\t"), "", ""])
        for number, line in enumerate(text_of(gaf).split("\n"), 1)
        if line and line[0] != "!"
    ]
    retracted = set(re.findall(r"PMID:\d+", text_of(knowledge / "retracted-publications.txt")))
    cited = {number for number, cells in rows if retracted & set(cells[5].split("|"))}
    rows = [(number, cells, live(cells[4])) for number, cells in rows if live(cells[4])]
    return {
        "GORULE:0000013": _impossible(rows, knowledge),
        "GORULE:0000022": cited,
        "contradicted": _contradicted(rows, above, cited),
    }


def _impossible(rows, knowledge):
    parent = {taxon: tags["is_a"][:1] for taxon, tags in stanzas(knowledge / "ncbitaxon_import.obo")}
    members = {union: tags["union_of"] for union, tags in stanzas(knowledge / "go-taxon-groupings.obo")}
    constraints = dict(stanzas(knowledge / "go-computed-taxon-constraints.obo"))

    @cache
    def is_in(taxon, group):
        return taxon in (members.get(group) or [group]) or any(is_in(up, group) for up in parent[taxon])

    lines = set()
    for number, cells, term in rows:
        if "NOT" not in cells[3] and term in constraints:
            taxon = "NCBITaxon:" + cells[12].split("|")[0].split(":")[1]
            only = [is_in(taxon, value.split()[1]) for value in constraints[term]["relationship"]]
            never = [is_in(taxon, value.split()[1]) for value in constraints[term]["property_value"]]
            if not all(only) or any(never):
                lines.add(number)
    return lines


def _contradicted(rows, above, cited):
    by_gene, lines = defaultdict(list), set()
    for row in rows:
        by_gene[tuple(row[1][:2])].append(row)
    for own in by_gene.values():
        for number, denial, denied in own:
            if "NOT" not in denial[3] or denial[6] not in EXPERIMENTS - {"IPI"} | {"IKR", "IRD"}:
                continue
            if number in cited or denial[15] or "|" in denial[12] or denied in ("GO:0005488", "GO:0005515"):
                continue
            below = [(n, cells) for n, cells, term in own if "NOT" not in cells[3] and denied in above(term)]
            if any(cells[6] in EXPERIMENTS and n not in cited for n, cells in below):
                continue
            relation = denial[3].replace("NOT", "").strip("|")
            plain = ("", "enables", "involved_in", "located_in", "part_of")
            for n, cells in below:
                same = cells[3] == relation or (relation in plain and cells[3] in (*plain, "is_active_in"))
                same = same or relation == "acts_upstream_of_or_within"
                if same and cells[6] not in EXPERIMENTS and denial[16] in ("", cells[16]):
                    lines.add(n)
    return lines
