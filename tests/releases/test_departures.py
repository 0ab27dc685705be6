from examples import release, row, term

from nogoa.releases.departures import Departures
from nogoa.releases.pair import build_pair

TERMS = [term(1), term(2, 1), term(3, 2), term(4, 1), term(5, 1), term(6, 1)]


def departures(old, new):
    checked = [(b.historical, b.noisy) for b in build_pair(old, new).branches.values()]
    return Departures(old, new, checked, "id", ["ND"])


def test_each_annotation_gets_its_cause(tmp_path):
    old_rows = [row("a", t) for t in (2, 4, 5, 6)] + [
        row("b", 6),
        row("b", 6, "IEA"),
        row("gone", 2),
        row("gone", 4),
    ]
    later_terms = [*TERMS[:3], term(4, extra="is_obsolete: true\n"), term(6, 1, extra="alt_id: GO:0000005\n")]
    old = release(tmp_path, "old", old_rows, TERMS)
    new = release(tmp_path, "new", [row("a", 3), row("a", 6), row("b", 2)], later_terms)
    assert departures(old, new).by_cause().iloc[0].to_dict() == {
        "branch": "BP",
        "annotations": 7,
        "kept": 1,
        "gene_gone": 2,
        "term_obsolete": 1,
        "term_merged": 1,
        "refined": 1,
        "removed": 1,
    }


def test_a_source_that_lost_nearly_all_its_rows_is_named(tmp_path):
    curated = [row(f"g{n}", 4 if n < 5 else 2) for n in range(30)]
    origin = {"reference": "GO_REF:0000033", "source": "MGI:1|PANTHER:PTN1", "group": "GO_Central"}
    inferred = [row(f"g{n}", 4, "IBA", **origin) for n in range(30)]
    old = release(tmp_path, "old", curated + inferred, TERMS)
    table = departures(old, release(tmp_path, "new", curated + inferred[-1:], TERMS)).mass_removals()
    names = {"code": "IBA", "assigned_by": "GO_Central", "database": "PANTHER", "reference": "GO_REF:0000033"}
    assert dict(zip(table["kind"], table["name"], strict=True)) == names
    assert table[["annotations", "lost", "removed"]].drop_duplicates().to_numpy().tolist() == [[30, 29, 24]]
    assert departures(old, old).mass_removals().empty
