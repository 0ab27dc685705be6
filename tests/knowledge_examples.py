"""A small knowledge folder in the forms that GO and NCBI publish, with an ontology to match."""

import io
import tarfile

from examples import obo, row, term, write

YEAST, HUMAN, E_COLI, BACTERIA, FROG = 559292, 9606, 562, 2, 8355
# Term 2 is never in fungi, with its child 4. Term 3 is only in prokaryotes, and 6 only in enterobacteria.
TERMS = [term(1), term(2, 1), term(3, 1), term(4, 2), term(5, 1), term(6, 1), term(8, 5), term(10, 1)]
TERMS += [
    term(7, 1, extra="alt_id: GO:0000009\n"),
    term(11, extra="is_obsolete: true\nreplaced_by: GO:0000004\n"),
    term(12, extra="is_obsolete: true\nconsider: GO:0000005\n"),
]
_TAXA = {
    131567: ("cellular organisms", 1),
    2: ("Bacteria <bacteria>", 131567),
    543: ("Enterobacteriaceae", 2),
    562: ("Escherichia coli", 543),
    2157: ("Archaea", 131567),
    2759: ("Eukaryota", 131567),
    4751: ("Fungi", 2759),
    559292: ("Saccharomyces cerevisiae S288C", 4751),
    9606: ("Homo sapiens", 2759),
}
FILES = {
    "go-computed-taxon-constraints.obo": obo(
        "\n[Term]\nid: GO:0000002\nproperty_value: RO:0002161 NCBITaxon:4751\n",
        "\n[Term]\nid: GO:0000003\nrelationship: RO:0002162 NCBITaxon_Union:0000004\n",
        "\n[Term]\nid: GO:0000004\nproperty_value: RO:0002161 NCBITaxon:4751\n",
        "\n[Term]\nid: GO:0000006\nrelationship: RO:0002162 NCBITaxon:543\n",
    ),
    "go-taxon-groupings.obo": obo(
        "\n[Term]\nid: NCBITaxon_Union:0000004\nname: Prokaryota\nunion_of: NCBITaxon:2\nunion_of: NCBITaxon:2157\n"
    ),
    "ncbitaxon_import.obo": obo(
        "\n[Term]\nid: NCBITaxon:1\nname: root\n",
        *(
            f"\n[Term]\nid: NCBITaxon:{taxon}\nname: {name}\nis_a: NCBITaxon:{parent}\n"
            for taxon, (name, parent) in _TAXA.items()
        ),
    ),
    "retracted-publications.txt": "! Downloaded on 2026-06-10\nPMID:666\nPMID:667,PMCID:PMC1\n",
    "gorefs.yaml": "- id: GO_REF:0000002\n  title: InterPro records\n",
    "rules.txt": "GO:0000007\tGO:0000010\tGO:0000008\tSGD:excused\n",
}


def taxdump():
    """It knows a frog, also by a retired number, a metagenome and an uncultured bacterium."""
    taxa = {1: ("root", 1), **_TAXA, 8354: ("Xenopus", 2759), FROG: ('Xenopus "laevis"', 8354)}
    taxa |= {2787823: ("unclassified entries", 1), 256318: ("metagenome", 2787823)}
    taxa |= {48479: ("environmental samples", 2), 77133: ("uncultured bacterium", 48479)}
    members = {
        "merged.dmp": [(8356, FROG)],
        "names.dmp": [
            (t, n, "", kind)
            for t, (name, _) in taxa.items()
            for n, kind in (("x", "synonym"), (name, "scientific name"))
        ],
        "nodes.dmp": [(t, up, "species" if t == FROG else "clade", "", 0) for t, (_, up) in taxa.items()],
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, lines in members.items():
            content = "".join("\t|\t".join(map(str, cells)) + "\t|\n" for cells in lines).encode()
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def write_knowledge(folder, dump=False):
    for name, text in (FILES | ({"taxdump.tar.gz": taxdump()} if dump else {})).items():
        write(folder / name, text)
    return folder


def line(*arguments, taxon=YEAST, extension="", isoform="", **options):
    """As `examples.row`, but of yeast."""
    cells = row(*arguments, **options).split("\t")
    cells[12], cells[15], cells[16] = f"taxon:{taxon}", extension, isoform
    return "\t".join(cells)
