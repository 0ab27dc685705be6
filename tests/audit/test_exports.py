"""The exports and the enrichment check, against the tools that users take them to."""

import gzip
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from examples import gaf, obo, random_releases, row, term, write
from goatools.anno.gaf_reader import GafReader
from goatools.anno.idtogos_reader import IdToGosReader
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag
from scipy.stats import false_discovery_control, fisher_exact

from nogoa.audit.enrichment import dependent_terms
from nogoa.audit.exports import EXPORTS, write_exports
from nogoa.errors import InputError
from nogoa.formats.annotations import read_annotation_file
from nogoa.formats.cleaning import split_file
from nogoa.releases.inventory import take_inventory
from nogoa.releases.ontology import read_ontology
from nogoa.releases.release import Release

LISTED = [f"g{number:02}" for number in range(12)]


def export(folder, annotations, ontology, removed, gene_key="id"):
    """Clean and export as an audit does. `removed` picks among the rows."""
    file = read_annotation_file(annotations)
    release = Release(file.rows, read_ontology(ontology), file.path)
    inventory = take_inventory(release, gene_key, ["ND"])
    gone = release.with_implied(removed(file.rows) & ~release.implied)
    split_file(file, gone, folder / "cleaned", folder / "removed", ["kept", "removed"])
    kept_rows = inventory.rows[~gone[inventory.rows["row"]]]
    audit = SimpleNamespace(inventory=inventory, file=file, gene_key=gene_key, kept_rows=kept_rows)
    assert write_exports(folder, audit) == [folder / name for name in EXPORTS]
    return inventory


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Random annotations, and two terms that the listed genes share. The cut takes one of them."""
    folder = tmp_path_factory.mktemp("exports")
    edges, rows = random_releases(3, genes=80)[0]
    edges |= {31: {1}, 32: {31}, 33: {1}}
    lines = [row(*line) for line in rows if line[1] in edges] + [row("g70", 32, qualifier="NOT")]
    lines += [row(gene, 32, "IDA") for gene in LISTED] + [row(gene, 33, "ISS") for gene in LISTED]
    ontology = write(folder / "go.obo", obo(*(term(number, *parents) for number, parents in edges.items())))
    annotations = write(folder / "in.gaf", gaf(*lines).replace("\tC\t", "\tP\t"))
    inventory = export(folder, annotations, ontology, lambda rows: (rows["code"] == "ISS").to_numpy())
    dag = GODag(str(ontology), prt=None)
    # goatools passes over NOT and ND rows by default.
    cleaned = GafReader(str(folder / "cleaned"), prt=None).get_id2gos("BP", prt=None)
    return SimpleNamespace(folder=folder, dag=dag, cleaned=cleaned, inventory=inventory)


def members(direct, dag):
    genes = defaultdict(set)
    for gene, terms in direct.items():
        for name in terms:
            for above in {name} | dag[name].get_all_parents():
                genes[above].add(gene)
    return {name: sorted(held) for name, held in genes.items()}


def test_goatools_finds_the_same_in_the_export_as_in_the_cleaned_file(study):
    def enrichment(direct):
        direct = {gene: set(terms) for gene, terms in direct.items()}
        tests = GOEnrichmentStudy(list(direct), direct, study.dag, methods=["fdr_bh"], log=None)
        return {result.GO: result.p_fdr_bh for result in tests.run_study(LISTED, prt=None)}

    exported = IdToGosReader(str(study.folder / "goatools.txt"), godag=study.dag).get_id2gos("BP", prt=None)
    found = enrichment(exported)
    assert found == pytest.approx(enrichment(study.cleaned))
    assert found["GO:0000031"] < 1e-6
    assert "GO:0000033" not in found


def test_gseapy_finds_the_same_in_the_export_as_in_the_cleaned_file(study):
    gseapy = pytest.importorskip("gseapy")

    def enrichment(gene_sets):
        results = gseapy.enrich(LISTED, gene_sets, background=list(study.cleaned), outdir=None).results
        return dict(zip(results["Term"], results["Adjusted P-value"], strict=True))

    found = enrichment(str(study.folder / "annotations.gmt"))
    assert found == pytest.approx(enrichment(members(study.cleaned, study.dag)))
    assert found["GO:0000031"] < 1e-6


def test_the_tables_for_r_hold_the_cleaned_file(study):
    pairs = pd.read_csv(study.folder / "term2gene.tsv", sep="\t")
    assert pairs.groupby("term")["gene"].apply(list).to_dict() == members(study.cleaned, study.dag)
    names = pd.read_csv(study.folder / "term2name.tsv", sep="\t", index_col="term")["name"]
    assert names.to_dict() == {name: study.dag[name].name for name in pairs["term"]}
    lines = [line.split("\t") for line in (study.folder / "topgo.map").read_text().splitlines()]
    assert {gene: set(terms.split(", ")) for gene, terms in lines} == study.cleaned


def test_genes_are_named_as_lists_name_them(tmp_path):
    rows = [row("a", 2), row("b", 2), row("b", 1, symbol="C").replace("UniProtKB", "SGD")]
    paths = write(tmp_path / "a.gaf", gaf(*rows)), write(tmp_path / "go.obo", obo(term(1), term(2, 1)))
    for gene_key, genes in {"id": ["SGD:b", "a", "UniProtKB:b"], "symbol": ["A", "B", "C"]}.items():
        export(tmp_path, *paths, lambda rows: np.zeros(len(rows), bool), gene_key)
        first = (tmp_path / "annotations.gmt").read_text().splitlines()[0]
        assert first.split("\t") == ["GO:0000001", "term 1", *genes]


def test_a_file_of_all_ancestors_is_cleaned_and_exported_alike(tmp_path):
    ontology = write(tmp_path / "go.obo", obo(term(1), term(2, 1), term(3, 2), term(4, 1), term(5, 4)))
    line = "\t" + ",".join(f"GO:000000{number}" for number in range(1, 6)) + "\n"
    table = write(tmp_path / "a.gz", gzip.compress("".join(gene + line for gene in "abcde").encode()))
    inventory = export(
        tmp_path, table, ontology, lambda rows: ((rows["id"] == "a") & (rows["term"] == 3)).to_numpy()
    )
    assert len(inventory.annotations) == 10
    assert (tmp_path / "cleaned").read_text().startswith(f"a\tGO:0000001,GO:0000004,GO:0000005\nb{line}")
    assert (tmp_path / "goatools.txt").read_text().startswith("a\tGO:0000005\nb\tGO:0000003;GO:0000005\n")
    assert "GO:0000002\tterm 2\tb\tc\td\te\n" in (tmp_path / "annotations.gmt").read_text()


def test_a_background_is_the_population_of_the_enrichment_check(study, tmp_path, caplog):
    inventory = study.inventory
    background = [f"g{number:02}" for number in range(1, 50)]
    files = write(tmp_path / "listed", "\n".join(LISTED)), write(tmp_path / "all", "\n".join(background))
    suspect = inventory.ontology.hierarchy.terms[inventory.annotations["term"]] == 33
    table = dependent_terms(inventory, suspect, *files).set_index("term")

    direct = GafReader(str(study.folder / "in.gaf"), prt=None).get_id2gos("BP", prt=None)
    direct = {gene: terms for gene, terms in direct.items() if gene in background}
    listed, others = set(LISTED[1:]), direct.keys() - set(LISTED)
    chances = {
        name: fisher_exact(
            [[len(part & set(held)), len(part - set(held))] for part in (listed, others)]
        ).pvalue
        for name, held in members(direct, study.dag).items()
    }
    expected = pd.Series(false_discovery_control(list(chances.values())), chances)
    assert table["fdr"].to_numpy() == pytest.approx(expected[table.index].to_numpy(), rel=1e-6, abs=0)
    assert table["depends"].to_dict() == {"GO:0000033": True, "GO:0000031": False, "GO:0000032": False}
    assert "1 of its genes are not in" in caplog.text
    with pytest.raises(InputError, match="has none of the genes"):
        dependent_terms(inventory, suspect, files[0], write(tmp_path / "others", "g40\ng41\ng42\ng43"))
