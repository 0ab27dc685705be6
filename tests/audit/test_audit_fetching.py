"""`nogoa audit` with no ontology or no file at all, against a mirror on loopback."""

import gzip

from auditing import Curator
from examples import write
from mirror import mirror_name
from servers import serve

from nogoa.archives.discovery import GO_CURRENT, current_gafs
from nogoa.archives.knowledge_files import PUBLISHED, RETRACTIONS
from nogoa.formats.tsv import read_tsv


def test_a_species_name_is_enough_and_an_ontology_means_no_network(tmp_path, monkeypatch):
    monkeypatch.setenv("NOGOA_CACHE", str(tmp_path / "cache"))
    curator, mirror = Curator(tmp_path), tmp_path / "mirror"
    served = {
        current_gafs("mouse")[0]: gzip.compress(curator.newest[0].read_bytes()),
        f"{GO_CURRENT}/ontology/go-basic.obo": curator.newest[1].read_bytes(),
        f"{PUBLISHED[RETRACTIONS][0]}/{RETRACTIONS}": "PMID:900000003\n",
    }
    for url, content in served.items():
        write(mirror / mirror_name(url), content)
    with serve(mirror) as server:
        options = ["--mirror", server.url().rstrip("/")]
        curator.audit(*options)
        assert not server.requests
        assert curator.run("--species", "mouse", *options) == 0
    folder = tmp_path / "audit-mouse/results/audit/mouse"
    assert read_tsv(folder / "inputs.tsv")["kind"].tolist() == ["annotations", "ontology", "knowledge"]
    status = read_tsv(folder / "checks.tsv").set_index("check")["status"]
    assert (status["GORULE:0000022"], status["GORULE:0000013"]) == ("checked", "not checked")
    assert (
        read_tsv(folder / "review.tsv").query("severity == 'error'")["checks"].str.contains("0000022").any()
    )
