"""Ontologies and pairs of releases that would give a wrong result without a word."""

import pytest
from examples import obo, release, row, term, write

from nogoa.errors import InputError
from nogoa.releases.ontology import read_ontology
from nogoa.releases.pair import build_pair
from nogoa.releases.provenance import every_source

TERMS = [term(1), term(2, 1), term(3, 1)]
ROWS = [row(f"g{gene}", number) for gene in range(20) for number in (2, 3)]


def test_values_are_read_as_obo_1_4_says(tmp_path):
    text = obo(
        term(1, extra='def: "The \\"top\\" [of all]." [GOC:a, Rhea: 1]\nsubset: goslim ! why\n'),
        term(2, 1).replace(
            "term 2", r"4-\{amino\} \"acid\" {source=\"x\"} ! a comment".replace(r"\"x\"", '"x"')
        ),
        term(3, 1, namespace="biological_process ! a comment", extra="relationship: part_of GO:0000002\n"),
        term(
            4,
            1,
            extra='relationship: part_of GO:0000002 {gci_relation="part_of", gci_filler="NCBITaxon:1"}\n',
        ),
        term(5, 1, extra="relationship: negatively_regulates GO:0000003 ! term 3\n"),
        term(6, extra="is_obsolete: true\nconsider: GO:0000002\nconsider: GO:0000003\n"),
    ).replace("\n", "\ndata-version: releases/2026-06-15\n", 1)
    ontology = read_ontology(write(tmp_path / "go.obo", text))
    assert (ontology.version, ontology.names[1]) == ("2026-06-15", '4-{amino} "acid"')
    assert ontology.definitions[:2].tolist() == ['The "top" [of all].', ""]
    assert ontology.hierarchy.ancestors[:, [1]].nonzero()[0].tolist() == [1, 2]
    assert ontology.kinds_of(2).nonzero()[0].tolist() == [1]
    assert [cells.tolist() for cells in ontology.regulates.nonzero()] == [[4], [2]]
    assert (ontology.subset("goslim").tolist(), ontology.subset("other").any()) == (
        [True] + [False] * 4,
        False,
    )
    assert (ontology.obsolete.names, ontology.obsolete.consider(6)) == ({6: "term 6"}, [2, 3])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (obo(term(1), term(2, 9)), "line 12: names the parent GO:0000009"),
        (obo(term(1), "\n[Term]\nid: GO:0000002\nnam"), "ends inside the term GO:0000002"),
    ],
)
def test_a_cut_off_ontology_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_ontology(write(tmp_path / "go.obo", text))


def test_a_slim_is_refused_as_the_ontology(tmp_path):
    with pytest.raises(InputError, match=r"40 of its 41 rows.*a GO slim"):
        release(tmp_path, "a", [*ROWS, row("g1", 1)], TERMS[:1]).usable_rows([])


def test_a_gene_under_a_second_id_is_not_withdrawn(tmp_path):
    def later(database):
        return release(
            tmp_path, "new", [*ROWS[::2], *(r.replace("UniProtKB", database) for r in ROWS[1::2])], TERMS
        )

    old = release(tmp_path, "old", ROWS, TERMS)
    assert not build_pair(old, later("UniProt")).branches["BP"].noisy.any()
    with pytest.raises(InputError, match=r"20 rows.*Set gene_key to symbol"):
        build_pair(old, later("EcoCyc"))
    assert not build_pair(old, later("EcoCyc"), "symbol").branches["BP"].noisy.any()


def test_swapped_and_repeated_releases_are_reported(tmp_path, caplog):
    old = release(tmp_path, "old", ROWS, TERMS)
    new = release(tmp_path, "new", [line.replace("20150101", "20160101") for line in ROWS[1:]], TERMS)
    for pair in ((old, new), (new, old), (old, old)):
        build_pair(*pair)
    assert [message.rpartition(". ")[2] for message in caplog.messages] == [
        "Are they swapped?",
        "Is one file listed twice?",
    ]


@pytest.mark.parametrize("spelling", [["ARBA:1|SGD:S1|EC:4.2"], ["SGD:S1", "EC:4.2", "ARBA:1", "EC:4.2"]])
def test_every_mapping_counts_however_it_is_spelled(tmp_path, spelling):
    rows = [row("a", 2, "IEA", source=text) for text in spelling] + [
        row("a", 3),
        row("b", 2, source="SGD:S2,SGD:S3"),
    ]
    sources = every_source(release(tmp_path, "a", rows, TERMS).rows)
    assert sorted(sources["source"].astype(str)) == ["", "ARBA:1", "EC:4.2", "SGD:S2", "SGD:S3"]
    assert sources["row"].tolist()[-3:] == [len(spelling), len(spelling) + 1, len(spelling) + 1]
