"""Every format but GAF: what is read, however the file was saved, and how it is cleaned."""

import csv
import gzip
import io
import random
import re

import numpy as np
import pandas as pd
import pytest
from examples import write

from nogoa.errors import InputError
from nogoa.formats import blocks
from nogoa.formats.annotations import annotation_file, read_annotation_file, read_annotations
from nogoa.formats.cleaning import split_file, suffix

MD5 = "e7613f4e37dfa84d4adca4b355525920"
# Each says that g1 (or 1) has the terms 5634 and 5737, and g2 (or 2) the term 16020.
FILES = {
    "goatools": "g1\tGO:0005634;GO:0005737;GO:0005634\ng2\tGO:0016020\n",
    "topGO": "g1\tGO:0005634, GO:0005737\ng2\tGO:0016020\n",
    "WEGO": "g1\tGO:0005634\tGO:0005737\ng3\ng2\tGO:0016020\n",
    "TERM2GENE": "term\tgene\nGO:0005634\tg1\nGO:0005737\tg1\nGO:0016020\tg2\n",
    "no header": "GO:0005634\tg1\nGO:0005737\tg1\nGO:0016020\tg2\n",
    "own header": "Contig\tAnnotation\tScore\ng1\tGO:0005634 GO:0005737\t0.5\ng2\tGO:0016020\t1.5\n",
    "BioMart": "Gene stable ID\tGO term accession\tGO term evidence code\tGO term definition\tGene name\n"
    "g0\t\t\t\t\ng1\tGO:0005634\tIDA\tNot, say, GO:0005730\tONE\ng1\tGO:0005737\tIEA\t\tONE\ng2\tGO:0016020\tIEA\t\t\n",
    "Blast2GO": "g1\tGO:0005634\ta kinase, putative\ng1\tEC:2.7.11.1\ng1\tGO:0005737\ng2\tGO:0016020\tporin\n",
    "PANNZER": "qpid\tontology\tgoid\tdesc\tARGOT_score\ng1\tCC\t0005634\tnucleus\t1.5\n"
    "g1\tCC\t5737\tcytoplasm\t1\ng2\tCC\t0016020\tmembrane\t2\n",
    "eggNOG-mapper": "## emapper-2.1.12\n#query\tseed_ortholog\teggNOG_OGs\tDescription\tPreferred_name\tGOs\tEC\n"
    "g1\t9606.X\tCOG1@1|root,KOG2@2759|Eukaryota\tA kinase\tONE\tGO:0005634,GO:0005737\t-\n"
    "g3\t9606.Y\tCOG3@1|root\t-\t-\t-\t-\ng2\t9606.Z\tCOG4@1|root\t-\t-\tGO:0016020\t-\n## 3 queries scanned\n",
    "InterProScan": f"g3\t{MD5}\t99\tCDD\tcd1\t-\t1\t9\t1E-5\tT\t26-03-2025\n"
    f"g1\t{MD5}\t99\tPfam\tPF1\tKinase\t1\t9\t1E-5\tT\t26-03-2025\tIPR1\tKinase, domain\t"
    "GO:0005634(InterPro)|GO:0005737(InterPro,PANTHER)\t-\n"
    f"g2\t{MD5}\t99\tPANTHER\tPTHR2\tPorin\t1\t9\t1E-5\tT\t26-03-2025\t-\t-\tGO:0016020(PANTHER)\t-\n",
    "UniProt": "From\tEntry\tProtein names\tGene Names\tOrganism\tGene Ontology (GO)\tGene Ontology IDs\n"
    "x\tg1\tKinase\tONE UNO\tHomo sapiens (Human)\tnucleus, or so [GO:0005634]; cytoplasm [GO:0005737]\t"
    "GO:0005634; GO:0005737\ny\tg2\tPorin\t\tMus musculus (Mouse)\tmembrane [GO:0016020]\tGO:0016020\n",
    "gene2go": "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n"
    "9606\t1\tGO:0005634\tIDA\tlocated_in\tnucleus\t12|34\tComponent\n"
    "9606\t1\tGO:0005737\tIEA\tNOT located_in\tcytoplasm\t-\tComponent\n"
    "10090\t2\tGO:0016020\tIEA\t-\tmembrane\t-\tComponent\n",
    "GPAD 1": "!gpa-version: 1.1\nDB\tg1\tpart_of\tGO:0005634\tPMID:1\tECO:0000314\t\t\t20150101\tDB\t\t\n"
    "DB\tg1\tNOT|part_of\tGO:0005737\tPMID:1\tECO:0001138\t\t\t20150101\tDB\t\tgo_evidence=IDA\n"
    "DB\tg2\tpart_of\tGO:0016020\tGO_REF:0000002\tECO:0000256\tInterPro:IPR1\t\t20150101\tDB\t\t\n",
    "GPAD 2": "!gpad-version: 2.0\nMGI:MGI:g1\t\tRO:0001025\tGO:0005634\tPMID:1\tECO:0000314\t\t\t2015-01-01\tDB\t\t\n"
    "MGI:MGI:g1\tNOT\tBFO:0000050\tGO:0005737\tPMID:1\tECO:0000315\t\t\t2015-01-01T10:00\tDB\t\t\n"
    "DB:g2\t\tRO:0002432\tGO:0016020\tPMID:1\tECO:0000318\t\t\t2015-01-01\tDB\t\t\n",
}
KNOWN = {
    "BioMart": {"evidence": ["IDA", "IEA", "IEA"], "symbol": ["ONE", "ONE", "g2"]},
    "Blast2GO": {"description": ["a kinase, putative"] * 2 + ["porin"], "evidence": ["IEA"] * 3},
    "PANNZER": {"aspect": ["C"] * 3, "description": [""] * 3},
    "eggNOG-mapper": {
        "with_from": ["eggNOG:KOG2"] * 2 + ["eggNOG:COG4"],
        "description": ["A kinase"] * 2 + [""],
    },
    "InterProScan": {"with_from": ["InterPro:IPR1"] * 2 + ["PANTHER:PTHR2"], "line": [2, 2, 3]},
    "UniProt": {
        "gene": ["UniProtKB:g1"] * 2 + ["UniProtKB:g2"],
        "synonyms": ["ONE|UNO"] * 2 + [""],
        "taxon": ["taxon:9606"] * 2 + ["taxon:10090"],
    },
    "gene2go": {
        "negated": [False, True, False],
        "qualifier": ["located_in", "NOT|located_in", ""],
        "reference": ["PMID:12|PMID:34", "", ""],
        "taxon": ["taxon:9606"] * 2 + ["taxon:10090"],
    },
    "GPAD 1": {"evidence": ["IDA", "IDA", "IEA"], "negated": [False, True, False]},
    "GPAD 2": {
        "gene": ["MGI:MGI:g1"] * 2 + ["DB:g2"],
        "qualifier": ["located_in", "NOT|part_of", "is_active_in"],
        "evidence": ["IDA", "IMP", "IBA"],
        "date": ["20150101"] * 3,
    },
}
REAL_COUNTS = {
    "eggnog.emapper.annotations": (179, 7783),
    "interproscan.tsv": (92, 271),
    "biomart.tsv": (21566, 83947),
    "uniprot.tsv": (170, 3440),
    "goatools_association": (34284, 128972),
    "term2gene.tsv": (13404, 36900),
    "pannzer.out": (657, 4198),
    "pombase.gpad": (753, 1333),
    "gene2go": (6, 29),
    "blast2go.annot": (1, 1),
}


def read(tmp_path, content, **options):
    return read_annotations(write(tmp_path / "a.txt", content), **options)


def saved(text, delimiter, quoting=csv.QUOTE_MINIMAL):
    """As a spreadsheet saves it: every row as wide as the widest, and Windows' line ends."""
    rows, out = [line.split("\t") for line in text.splitlines()], io.StringIO()
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in [*rows, []]]
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows(padded)
    return "\ufeff" + out.getvalue()


def savings(text):
    return [text[:-1], saved(text, "\t"), saved(text, ","), saved(text, ";"), saved(text, ",", csv.QUOTE_ALL)]


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_its_pairs_and_what_else_it_knows(tmp_path, name, caplog):
    frame = read(tmp_path, FILES[name])
    assert frame["gene"].str[-1].tolist() == ["1", "1", "2"]
    assert frame["term"].tolist() == ["GO:0005634", "GO:0005737", "GO:0016020"]
    assert {column: frame[column].tolist() for column in KNOWN.get(name, ())} == KNOWN.get(name, {})
    assert frame.attrs["format"] == (name.split()[0] if name in KNOWN else "table")
    assert not caplog.messages
    file = read_annotation_file(tmp_path / "a.txt")
    pd.testing.assert_frame_equal(annotation_file(frame).rows.astype(object), file.rows.astype(object))


@pytest.mark.parametrize("name", FILES)
def test_a_table_reads_the_same_from_a_spreadsheet(tmp_path, name):
    clean = read(tmp_path, FILES[name])
    for content in savings(FILES[name]):
        pd.testing.assert_frame_equal(read(tmp_path, content), clean, obj=repr(content))


@pytest.mark.parametrize(
    "content",
    [
        'My genes, March\n\n"gene"\t"GO ID"\ng1\tGO:0005634\n\n# a note\ngene\tGO ID\ng2\t go:0016020 \n',
        '"gene"\t"go"\n"1"\t"g1"\t"GO:0005634"\n"2"\t"g2"\t"GO:0016020"\n',
        '"","a","b"\n"1","g1","GO:0005634"\n"2","g2","GO:0016020"\n',
        "g1 GO:0005634\ng2 GO:0016020\n",
        "g1\tGO:0005634\tthe nucleus\tIDA\ng3\tNA\t\t\ng2\tGO:0016020\tmembrane\tIEA\n",
        "gene\tGO\ng1\xa0\tGO_0005634\ng2\tGO:0016020\n".encode("latin-1"),
    ],
)
def test_tables_as_people_and_r_write_them(tmp_path, content):
    assert read(tmp_path, content)[["gene", "term"]].values.tolist() == [
        ["g1", "GO:0005634"],
        ["g2", "GO:0016020"],
    ]


def test_a_column_of_not_needs_no_heading(tmp_path):
    assert read(tmp_path, "g1\tNOT\tGO:0005634\ng2\t\tGO:0016020\n")["negated"].tolist() == [True, False]
    late = read(tmp_path, "g1\t\tGO:0005634\n" * 600 + "g2\tNOT\tGO:0016020\n")
    assert late.loc[late["negated"], "gene"].tolist() == ["g2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tb\tGO:0005634\n", r"several columns: 1 \('a'\), 2 \('b'\). Choose one with --gene-column"),
        ("g1\tGO:0005634\ng2\tGO:00056\n", "line 2: has a GO id that is not"),
        ("g1\tGO:0005634\n" * 2 + "g2\tGO:0005634g3\tGO:0005634\n", "line 3: has a GO id that is not"),
        ("GO:0005634\tg1\n" * 99 + "GO:0005634\tg2GO:0005634\tg3\n", "line 100: has 3 cells"),
        ("term\tgene\nGO:0005634\tg1\tg2\n", "line 2: has 3 cells"),
        ('gene,go\ng1,GO:0005634\n"g2,GO:0005634\n', "line 3: has a quote that is not closed"),
        ("GO:0005634\tg1, g2\nGO:0005737\tg2, g3\n", "several genes on a line"),
        (
            "GO:0005634\tnucleus\tg1\nGO:0005737\tx\tg1\tg2\nGO:0016020\ty\tg1\tg2\tg3\n",
            "several genes on a line",
        ),
        ("GO:0005634\nGO:0005737\n", "no column of genes"),
        ("gene\tvalue\ng1\t3\n", "no column holds GO ids"),
        ("gene\tgo\ng1\t-\n", "no annotation rows"),
        ("g1\tGO:0005634\rg2\tGO:0005737\r", "as old Macs did"),
        ("g1\tGO:0005634\n".encode("utf-16"), "not UTF-8"),
        ("<!DOCTYPE html>\n<p>GO:0005634", "web page"),
        ("format-version: 1.2\n[Term]\nid: GO:0005634\n", "is an ontology"),
    ],
)
def test_unclear_tables_are_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=rf"a\.txt.*{message}"):
        read(tmp_path, content)


def test_the_gene_column_can_be_chosen(tmp_path, caplog):
    table = "Gene ID\tTranscript ID\tGO\ng1\tt1\tGO:0005634\n"
    assert read(tmp_path, table)["gene"].tolist() == ["g1"]
    assert "--gene-column chooses another" in caplog.text
    for choice in ("transcript_id", "2", 2):
        assert read(tmp_path, table, gene_column=choice)["gene"].tolist() == ["t1"]
    assert read(tmp_path, FILES["UniProt"], gene_column="From")["gene"].tolist() == ["x", "x", "y"]
    with pytest.raises(InputError, match=r"no gene column 'locus'. It has 1 \('Gene ID'\)"):
        read(tmp_path, table, gene_column="locus")


def test_lines_that_are_passed_over_are_counted(tmp_path):
    table = "gene\tgo\ng1\tGO:0005634\n\tGO:0005634\n#N/A\tGO:0005634\ng2\tK00001\ng3\tGO:0005634\n"
    assert read_annotation_file(write(tmp_path / "a", table)).notes == (
        "2 line(s) with no gene id were passed over. The first is line 3.",
        "1 line(s) with something other than a GO id in the column of terms were passed over. The first is line 5.",
    )


@pytest.mark.parametrize(
    "gpi",
    [
        "!gpi-version: 1.1\n!namespace: DB\ng1\tONE\tKinase\tUNO\tprotein\ttaxon:1\ng2\tTWO\t\t\tprotein\ttaxon:2\n",
        "!gpi-version: 1.2\nDB\tg1\tONE\tKinase\tUNO\tprotein\ttaxon:1\nDB\tg2\tTWO\t\t\tprotein\ttaxon:2\n",
        "DB:g1\tONE\tKinase\tUNO\tPR:000000001\tNCBITaxon:1\t\t\nDB:g2\tTWO\t\t\tSO:0000704\tNCBITaxon:2\t\t\n",
    ],
)
def test_a_gpi_describes_the_genes_and_tells_their_species(tmp_path, gpi):
    options = {"gpi": write(tmp_path / "a.gpi", gpi)}
    first = read(tmp_path, FILES["GPAD 1"], **options).loc[0, ["symbol", "description", "gene_type", "taxon"]]
    assert first.tolist() == ["ONE", "Kinase", "protein", "taxon:1"]
    assert read(tmp_path, FILES["GPAD 1"], taxon=2, **options)["symbol"].tolist() == ["TWO"]


def test_a_frame_needs_only_genes_and_terms():
    frame = pd.DataFrame(
        {"gene": [7157, 7157], "term": ["GO:0005634", "GO:0005737"], "negated": [False, True]}, [5, 9]
    )
    rows = annotation_file(frame).rows
    assert rows[["id", "term", "negated"]].values.tolist() == [["7157", 5634, False], ["7157", 5737, True]]
    for change, message in [
        ({"term": ["GO:0005634", None]}, "term '' in row 9"),
        ({"gene": [None, "a"]}, "row 5"),
    ]:
        with pytest.raises(InputError, match=message):
            annotation_file(frame.assign(**change))


def test_part_of_a_frame_is_not_checked_as_the_whole_format(tmp_path):
    frame = read(tmp_path, FILES["GPAD 1"])
    assert [annotation_file(part).format for part in (frame[:2], frame[["gene", "term"]])] == [
        "GPAD",
        "frame",
    ]


def cleaned(tmp_path, content, term):
    file = read_annotation_file(write(tmp_path / "a.txt", content))
    split_file(file, file.rows["term"] == term, tmp_path / "kept", tmp_path / "removed", ["Kept", "Removed"])
    return [(tmp_path / name).read_bytes().decode() for name in ("kept", "removed")]


@pytest.mark.parametrize(
    ("name", "term", "lost", "left"),
    [
        ("goatools", 5634, "GO:0005634;GO:0005737;GO:0005634", "GO:0005737"),
        ("goatools", 16020, "g2\tGO:0016020\n", ""),
        ("topGO", 5634, "GO:0005634, ", ""),
        ("WEGO", 5634, "GO:0005634\t", ""),
        ("eggNOG-mapper", 16020, "GO:0016020", "-"),
        ("InterProScan", 5737, "|GO:0005737(InterPro,PANTHER)", ""),
        (
            "UniProt",
            5634,
            "nucleus, or so [GO:0005634]; cytoplasm [GO:0005737]\tGO:0005634; ",
            "cytoplasm [GO:0005737]\t",
        ),
        ("PANNZER", 5737, "g1\tCC\t5737\tcytoplasm\t1\n", ""),
    ],
)
def test_only_the_removed_term_leaves_its_line(tmp_path, name, term, lost, left):
    assert cleaned(tmp_path, FILES[name], term)[0] == FILES[name].replace(lost, left)


@pytest.mark.parametrize("name", FILES)
def test_cleaned_and_removed_files_keep_the_format(tmp_path, name, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 150)
    for content in savings(FILES[name])[::2]:
        rows = read(tmp_path, content).drop(columns=["line", "description"])
        kept, _ = cleaned(tmp_path, content, 5737)
        untouched = [line for line in content.splitlines(keepends=True) if "5737" not in line]
        assert [line for line in kept.splitlines(keepends=True) if line in untouched] == untouched
        for part, expected in (("kept", rows.iloc[[0, 2]]), ("removed", rows.iloc[[1]])):
            assert (
                read_annotations(tmp_path / part)[rows.columns[:4]].values.tolist()
                == expected.iloc[:, :4].values.tolist()
            )
    assert suffix(read_annotation_file(tmp_path / "a.txt")) == (".gpad.gz" if "GPAD" in name else ".csv.gz")


def damage(content, choose):
    for _ in range(choose.randint(1, 3)):
        at = choose.randrange(len(content) + 1)
        added = choose.choice(
            [b"", b"\t", b"\n", b'"', b",", b"#", b"\r", b"\xe9", b"GO:", b"0", choose.randbytes(2)]
        )
        content = content[:at] + added + content[at + choose.choice([0, 0, 1, 4, 30]) :]
    return content


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_refused_or_read_from_its_own_lines(tmp_path, name, rounds=15):
    choose = random.Random(name)
    for _ in range(rounds):
        content = damage(choose.choice(savings(FILES[name])).encode(), choose)
        try:
            file = read_annotation_file(write(tmp_path / "a.txt", content), keep_broken=choose.random() < 0.5)
        except InputError as error:
            assert "a.txt" in str(error)
            continue
        lines = content.decode("utf-8-sig", "ignore").replace('"', "").split("\n")
        for row in file.rows.itertuples():
            assert re.search(str(row.term), lines[row.line - 1]), content
            assert row.id.replace('"', "") in lines[row.line - 1], content
        split_file(file, [], tmp_path / "kept", tmp_path / "removed", ["~", "~"])
        assert re.sub(rb"!~\r?\n", b"", (tmp_path / "kept").read_bytes()) == b"".join(
            line
            for number, line in enumerate(io.BytesIO(content), 1)
            if number not in set(file.broken["line"])
        )
        split_file(file, np.arange(len(file.rows)), tmp_path / "kept", tmp_path / "removed", ["", ""])


def test_real_files_give_their_independent_counts(shared_data):
    for name, counts in REAL_COUNTS.items():
        path = shared_data / "formats" / f"{name}.gz"
        frame = read_annotations(path)
        pairs = frame[~frame["negated"]].drop_duplicates(["gene", "term"])
        assert (pairs["gene"].nunique(), len(pairs)) == counts, name


def test_the_codes_of_a_real_gpad_file_are_those_that_it_states(shared_data):
    (path,) = shared_data.glob("small/*.gpa.gz")
    text = gzip.decompress(path.read_bytes()).decode()
    stated = re.findall(r"(?m)^[^!].*go_evidence=(\w+)", text)
    assert read_annotations(path)["evidence"].tolist() == stated
