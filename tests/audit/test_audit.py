"""`nogoa audit` on simulated releases, as a curator uses it."""

import gzip
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from examples import gaf, row, write
from scipy import stats

from nogoa.errors import InputError
from nogoa.formats import blocks
from nogoa.formats.curation import read_dismissed, read_gene_list
from nogoa.formats.gaf_lines import split_gaf
from nogoa.formats.sheet import read_sheet
from nogoa.formats.tsv import read_tsv
from nogoa.releases.matrices import column_counts
from nogoa.releases.pair import build_branches
from nogoa.releases.release import read_release
from nogoa.simulation.archive import write_archive
from nogoa.steps.old_decisions import Cut, removals
from nogoa.vocabulary import EXPERIMENTAL_CODES, go_id


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines(keepends=True)


def annotations_of(lines):
    cells = (line.decode().split("\t") for line in lines if not line.startswith(b"!"))
    return {(f"{c[0]}:{c[1]}", c[4]) for c in cells if "NOT" not in c[3] and c[6] != "ND"}


class Curator:
    def __init__(self, folder):
        self.folder = folder
        rows = read_sheet(write_archive(folder, species=("simulated",), releases=2))[0].releases
        self.earlier, self.newest = ([folder / row.gaf.address, folder / row.obo.address] for row in rows)

    def audit(self, directory, *options):
        command = [
            sys.executable,
            "-m",
            "nogoa",
            "audit",
            *self.newest,
            "--species",
            "s",
            "--directory",
            directory,
        ]
        done = subprocess.run([*command, *options], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-4000:]
        self.messages, self.out = done.stderr, self.folder / directory / "results/audit/s"
        return read_tsv(self.out / "review.tsv")


@pytest.fixture(scope="module")
def curator(tmp_path_factory):
    return Curator(tmp_path_factory.mktemp("audit"))


def test_one_release_gets_nogoas_order_and_keeps_every_line(curator):
    review = curator.audit("alone")
    assert "the order is NoGOA's" in curator.messages
    assert "Nothing is removed" in curator.messages
    assert review["probability"].isna().all()
    assert review["score"].is_monotonic_increasing
    assert review["score"].equals(review["nogoa"])
    assert not review.duplicated(["gene", "term"]).any()
    cleaned = lines_of(curator.out / "cleaned.gaf.gz")
    assert [line for line in cleaned if not line.startswith(b"!Cleaned by nogoa")] == lines_of(
        curator.newest[0]
    )

    branch = build_branches(read_release(*curator.newest))["CC"]
    dense = branch.annotations.toarray().astype(int)
    for line in review[review["branch"] == "CC"].iloc[:200:10].itertuples():
        gene = branch.genes.tolist().index(line.gene)
        closeness = (dense @ dense[gene]) ** 2 / dense.sum(axis=1)
        closest = [other for other in np.argsort(-closeness, kind="stable") if other != gene][:12]
        count = dense[closest, branch.hierarchy.terms.tolist().index(int(line.term[3:]))].sum()
        assert f"{ {0: 'none', 12: 'all'}.get(count, count) } of its 12 closest genes" in line.reason


def test_a_cut_a_dismissal_and_a_gene_list(curator):
    from goatools.anno.gaf_reader import GafReader

    options = ["--earlier", *curator.earlier, "--remove-above-probability", "0.1"]
    review = curator.audit("history", *options)
    assert review["probability"].is_monotonic_decreasing
    assert review["reason"].str.contains("withdrawn since").any()
    listed = pd.MultiIndex.from_frame(review[["gene", "term"]])
    old = listed.isin(annotations_of(lines_of(curator.earlier[0])))
    assert set(review["new"][old]) == {"no"}
    assert (review["new"][~old] == "yes").mean() > 0.8
    experimental = review["evidence"].map(lambda codes: bool(EXPERIMENTAL_CODES & set(codes.split("|"))))
    assert review["removed"].equals((review["probability"] > 0.1) & ~experimental)
    sources = (
        read_tsv(curator.out / "sources.tsv").query("kind == 'assigned_by'").set_index("name")["suspect"]
    )
    assert (
        sources.to_dict()
        == review.query("suspect")["assigned_by"].str.split("|").explode().value_counts().to_dict()
    )

    first = review[review["removed"]].iloc[0]
    decisions = write(
        curator.folder / "dismissed.tsv", f"Gene;Term;Note\r\n{first.symbol};{first.term};checked\r\n"
    )
    term = review.query("suspect")["term"].mode()[0]
    genes = review.query("term == @term")["symbol"]
    write(curator.folder / "genes.txt", "\n".join(["symbol", *genes]))
    before = decisions.read_bytes()
    later = curator.audit("history", *options, "--genes", "genes.txt")
    assert "score_release" not in curator.messages
    assert decisions.read_bytes() == before
    assert set(listed) - set(zip(later["gene"], later["term"], strict=True)) == {(first.gene, first.term)}

    source, kept, removed = map(
        lines_of, [curator.newest[0], *(curator.out / f"{n}.gaf.gz" for n in ("cleaned", "removed"))]
    )
    gone = {line for line in removed if not line.startswith(b"!")}
    assert [line for line in kept if b"Cleaned by nogoa" not in line] == [
        line for line in source if line not in gone
    ]
    assert len(annotations_of(gone)) >= later["removed"].sum() > 0
    assert not any(b"NOT" in line.split(b"\t")[3] or line.split(b"\t")[6] == b"IDA" for line in gone)
    plain = write(curator.folder / "cleaned.gaf", b"".join(kept))
    assert len(GafReader(str(plain), prt=None).associations) >= 0.9 * len(kept)

    enriched = read_tsv(curator.out / "enrichment.tsv").set_index("term")
    assert enriched.loc[term, "genes_without"] < enriched.loc[term, "genes"]
    assert enriched["depends"].equals(enriched["fdr_without"] >= 0.05)
    assert enriched["fdr"].to_numpy() == pytest.approx(
        plain_fdr(curator.newest, review, genes)[enriched.index].to_numpy(), rel=1e-4
    )
    decisions.unlink()


def plain_fdr(files, review, symbols):
    listed, population = set(review["gene"][review["symbol"].isin(symbols)]), review["gene"].nunique()
    p_values = {}
    for branch in build_branches(read_release(*files)).values():
        inside = column_counts(branch.annotations[np.flatnonzero(np.isin(branch.genes, list(listed)))])
        for term, hits, total in zip(
            branch.hierarchy.terms, inside, column_counts(branch.annotations), strict=True
        ):
            if total:
                counts = [[hits, len(listed) - hits], [total - hits, population - len(listed) - total + hits]]
                p_values[go_id(term)] = stats.fisher_exact(counts).pvalue
    return pd.Series(stats.false_discovery_control(list(p_values.values())), list(p_values))


def test_the_default_cut_is_the_validated_one_and_spares_experiments():
    review = pd.DataFrame(
        {"probability": [0.9, 0.8, 0.5, 0.2], "nogoa": 1.0, "experimental": [True, False, False, False]}
    )
    cuts = {"all": 0.85, "unprotected": 0.5}
    assert removals(review, Cut(), cuts)[0].tolist() == [False, True, True, False]
    assert removals(review, Cut(remove_experimental=True), cuts)[0].tolist() == [True, False, False, False]
    assert removals(review, Cut(remove_above_probability=0.6), cuts)[0].tolist() == [
        False,
        True,
        False,
        False,
    ]
    taken, rule = removals(review, Cut(), {"all": None, "unprotected": None})
    assert not taken.any()
    assert rule.startswith("Nothing is removed")


def test_lines_keep_their_bytes_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    content = b"\xef\xbb\xbf" + gaf(*(row(f"g{n}", n) for n in range(9))).replace(
        "\n", "\r\n"
    ).encode().rstrip(b"\r\n")
    lines = content.replace(b"G3", b"G3\xa0").splitlines(keepends=True)
    split_gaf(
        write(tmp_path / "a.gaf", b"".join(lines)),
        np.array([9, 2]),
        tmp_path / "k.gz",
        tmp_path / "r.gz",
        ["k", "r"],
    )
    assert lines_of(tmp_path / "k.gz") == [lines[0], b"!k\r\n", *lines[2:8], lines[9]]
    assert lines_of(tmp_path / "r.gz") == [lines[0], b"!r\r\n", lines[1], lines[8]]


def test_what_curators_type(tmp_path, caplog):
    path = write(tmp_path / "d.csv", "species,gene,term\n,A,go:5634\nMouse,B,GO_0000001\nfly,C,GO:0000001\n")
    assert read_dismissed(path, "mouse").to_numpy().tolist() == [["A", 5634, 2], ["B", 1, 3]]
    assert "the lines for 'fly' do not apply" in caplog.text
    with pytest.raises(InputError, match="line 2: 'nucleus' is not a GO id"):
        read_dismissed(write(path, "gene\tterm\nA\tnucleus\n"), "mouse")
    for text in ("A\r\n\r\nB\r\nA\r\n", "A, B", '# mine\n"A",1\n"B",2\n'):
        assert read_gene_list(write(path, text)) == ["A", "B"]
