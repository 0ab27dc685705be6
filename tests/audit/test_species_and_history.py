"""Files of several species, the facts from earlier releases, and the odd files of the shared data."""

import pytest
from auditing import Curator, rows_of
from examples import gaf, obo, row, term, write

import nogoa


def test_each_species_is_ranked_among_its_own_genes(tmp_path, monkeypatch):
    mouse, fly = Curator(tmp_path), Curator(tmp_path, "other", 7227)
    rows = [line for curator in (mouse, fly) for line in rows_of(curator.newest[0].read_bytes())]
    files = write(tmp_path / "both.gaf", gaf(*rows)), mouse.newest[1]
    both = nogoa.review(*files).query("severity != 'error'")
    shown = ["gene", "term", "score", "reason"]
    for taxon in (10090, 7227):
        alone = nogoa.review(*files, taxon=taxon).query("severity != 'error'")
        assert (
            both[both["gene"].isin(alone["gene"])][shown].to_numpy().tolist()
            == alone[shown].to_numpy().tolist()
        )
        assert 40 < both["gene"].head(100).isin(alone["gene"]).sum() < 60
    monkeypatch.setattr("nogoa.audit.several_species.MAX_SPECIES", 1)
    with pytest.raises(nogoa.InputError, match=r"has 2 species.*--taxon.*7227 \("):
        nogoa.review(*files)


def test_the_facts_of_earlier_releases(tmp_path):
    def mapped(*genes):
        return [row(gene, 3, "IEA", source="InterPro:IPR1") for gene in genes]

    steady = [row(gene, 2) for gene in "abcde"]
    old = write(tmp_path / "old.obo", obo(term(1), *(term(number, 1) for number in (2, 3, 4, 5))))
    merged = write(
        tmp_path / "new.obo", obo(term(1), term(2, 1), term(3, 1), term(5, 1, extra="alt_id: GO:0000004\n"))
    )
    first, second, newest = (
        write(tmp_path / f"{year}.gaf", f"!date-generated: {year}-01-01\n" + gaf(*steady, *rows))
        for year, rows in {
            2020: mapped(*"abcd"),
            2021: [*mapped(*"cd"), row("e", 4)],
            2022: [*mapped(*"ace"), row("e", 5)],
        }.items()
    )
    review = nogoa.review(newest, merged, earlier=[(second, old), (first, old)]).set_index(["symbol", "term"])
    assert sorted(review.query("new == 'yes'").index) == [("A", "GO:0000003"), ("E", "GO:0000003")]
    assert review.index[review["reason"].str.contains("came back")].tolist() == [("A", "GO:0000003")]
    record = "Of 4 annotations from InterPro:IPR1, 3 (75%) were withdrawn since 2020-01-01."
    assert sorted(review.index[review["reason"].str.contains(record, regex=False)]) == [
        (gene, "GO:0000003") for gene in "ACE"
    ]
    assert review["probability"].isna().all()


def test_two_tables_need_no_dates(tmp_path):
    ontology = write(tmp_path / "go.obo", obo(term(1), term(2, 1), term(3, 1)))
    old = write(tmp_path / "old.tsv", "a\tGO:0000002\nb\tGO:0000002\n")
    new = write(tmp_path / "new.tsv", "a\tGO:0000002\nb\tGO:0000003\n")
    review = nogoa.review(new, ontology, earlier=[(old, ontology)])
    assert review.set_index("gene")["new"].to_dict() == {"a": "no", "b": "yes"}


def test_odd_files(shared_data, tmp_path, capsys):
    def run(case, name, ontology="go.obo"):
        return Curator(tmp_path).run(*(shared_data / "odd" / case / file for file in (name, ontology)))

    assert run("same-folder", "gene_association.alpha") == run("same-folder", "gene_association.beta") == 0
    assert len(list(tmp_path.glob("audit-*/results/audit/*/review.tsv"))) == 2
    assert run("no-date", "a.gaf") == 0
    assert run("slim-as-obo", "a.gaf", "slim.obo") == 2
    assert "GO slim" in capsys.readouterr().err
