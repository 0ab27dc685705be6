import gzip

import numpy as np
import pytest
from examples import obo, term, write
from hypothesis import given, settings
from hypothesis import strategies as st

from nogoa.errors import InputError
from nogoa.releases.ontology import OBSOLETE, UNKNOWN, read_ontology
from nogoa.vocabulary import go_id


def read(tmp_path, *terms):
    return read_ontology(write(tmp_path / "go.obo", obo(*terms)))


def ancestors_of(ontology):
    terms, above = ontology.hierarchy.terms, ontology.hierarchy.ancestors
    return {
        t: set(terms[row]) for t, row in zip(terms, np.split(above.indices, above.indptr[1:-1]), strict=True)
    }


def test_only_is_a_and_part_of_inside_a_branch_are_followed(tmp_path):
    others = "relationship: has_part GO:0000002\nrelationship: regulates GO:0000002\n"
    ontology = read(
        tmp_path,
        term(1),
        term(2, 1, extra='def: "Text." [Rhea: 1]\n'),
        term(3, 1, extra=others + "intersection_of: part_of GO:0000002\n"),
        term(4, extra="relationship: part_of GO:0000002 ! two\n"),
        term(5, namespace="molecular_function", extra="relationship: part_of GO:0000002\n"),
        "\n[Typedef]\nid: part_of\nis_a: overlaps\nis_obsolete: true\n",
    )
    assert ancestors_of(ontology) == {1: {1}, 2: {1, 2}, 3: {1, 3}, 4: {1, 2, 4}, 5: {5}}
    assert ontology.hierarchy.depths.tolist() == [1, 2, 2, 3, 1]
    assert ontology.names[3] == "term 4"


def test_terms_on_a_cycle_are_each_others_ancestors(tmp_path):
    ontology = read(tmp_path, term(1), term(2, 1, 3), term(3, extra="relationship: part_of GO:0000002\n"))
    assert ancestors_of(ontology) == {1: {1}, 2: {1, 2, 3}, 3: {1, 2, 3}}
    assert ontology.hierarchy.depths.tolist() == [1, 2, 2]


def test_retired_ids_lead_to_their_live_term(tmp_path):
    gone = "is_obsolete: true\n"
    ontology = read(
        tmp_path,
        term(1),
        term(2, 1, extra="alt_id: GO:0000020\n"),
        term(3, extra=gone + "replaced_by: GO:0000020\nalt_id: GO:0000030\n"),
        term(4, extra=gone + "consider: GO:0000002\n"),
        term(5, extra=gone + "replaced_by: GO:0000001\nreplaced_by: GO:0000002\n"),
        term(6, extra=gone + "replaced_by: GO:0000006\n"),
    )
    resolved = ontology.resolve(np.array([2, 20, 3, 30, 4, 5, 6, 99]))
    assert resolved.tolist() == [1, 1, 1, 1, OBSOLETE, OBSOLETE, OBSOLETE, UNKNOWN]


@pytest.mark.parametrize(
    ("content", "message"),
    [("<html></html>", "no GO terms"), (obo(term(1), term(2, extra="is_a: GO:12\n")), "line 12: 'GO:12'")],
)
def test_bad_files_are_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_ontology(write(tmp_path / "go.obo", content))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 330), st.integers(0, 9), st.binary(max_size=3)), max_size=4))
def test_damaged_files_are_refused_or_give_a_closed_hierarchy(tmp_path_factory, edits):
    content = obo(term(1), term(2, 1, extra="alt_id: GO:0000009\n"), term(3, 2)).encode()
    for at, removed, added in edits:
        content = content[:at] + added + content[at + removed :]
    try:
        above = ancestors_of(read_ontology(write(tmp_path_factory.getbasetemp() / "fuzz.obo", content)))
    except InputError as error:
        assert "fuzz.obo" in str(error)
        return
    assert all(t in above[t] and above[a] <= above[t] for t in above for a in above[t])


@pytest.mark.parametrize(
    "name", ["raw/go-basic_2021-12-15", "small/goatools_mini_obo", "small/goatools_goslim_generic"]
)
def test_real_ontologies_match_goatools(shared_data, tmp_path, name):
    from goatools.obo_parser import GODag

    path = shared_data / f"{name}.obo.gz"
    plain = write(tmp_path / "go.obo", gzip.decompress(path.read_bytes()))
    dag = GODag(str(plain), optional_attrs={"relationship"}, prt=None)

    def reach(node):
        parents = [
            p for p in [*node.parents, *node.relationship.get("part_of", ())] if p.namespace == node.namespace
        ]
        return {node.id}.union(*map(reach, parents))

    above = ancestors_of(read_ontology(path))
    assert {go_id(number) for number in above} == {node.id for node in dag.values()}
    for number in list(above)[:: 1 + len(above) // 500]:
        assert set(map(go_id, above[number])) == reach(dag[go_id(number)])
