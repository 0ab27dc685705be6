"""Damaged copies of each file that users type are read, or refused by name. None crashes."""

import pytest
from examples import write
from hypothesis import given, settings
from hypothesis import strategies as st

from nogoa.audit.decisions import read_decisions
from nogoa.errors import InputError
from nogoa.formats.curation import read_gene_list
from nogoa.formats.network import read_network
from nogoa.formats.sheet import read_sheet

SAMPLES = {
    read_sheet: "species\tperiod\tdate\tgaf\tobo\nfly\t1\t2016-09-15\tb.gaf\tb.obo\nfly\t1\t2016-05-09\ta.gaf\ta.obo\n",
    read_network: "first,second,score\nA,B,0.5\nB,C,1\nC,D,1\nD,A,0.25\n",
    read_gene_list: "symbol\nA\nB\nC\n",
    lambda path: [
        read_decisions([], [path], ["fly"])
    ]: "gene;term;species\nA;GO:0005634;fly\nB;GO:0005737;\n",
}
PIECES = [b"\t", b"\n", b"\r", b'"', b",", b";", b"/", b"0", b" ", b"#", b"~", b"\0", b"\xff", "é".encode()]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 4), st.lists(st.sampled_from(PIECES), max_size=3)), max_size=4
)


@pytest.mark.parametrize("read", SAMPLES, ids=["sheet", "network", "gene list", "dismissed"])
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(EDITS)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, read, edits):
    content = SAMPLES[read].encode()
    for place, removed, added in edits:
        at = int(place * len(content))
        content = content[:at] + b"".join(added) + content[at + removed :]
    try:
        assert len(read(write(tmp_path_factory.getbasetemp() / "fuzz.txt", content)))
    except InputError as error:
        assert "fuzz.txt" in str(error)
