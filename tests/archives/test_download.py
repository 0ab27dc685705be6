import bz2
import gzip
import hashlib
import io
import lzma
import socket
import time
import zipfile
from dataclasses import replace
from email.utils import formatdate

import pytest
from servers import WEB_PAGE, Reply, redirect, serve

from nogoa.archives.download import download
from nogoa.archives.transport import RetryPolicy, fetch_text, mirrored
from nogoa.errors import InputError

NAME = "a.gaf.gz"
GAF = b"!gaf-version: 2.1\n" + b"".join(b"DB\tP%d\tG%d\t\tGO:0005634\n" % (n, n) for n in range(9000))
PACKED = gzip.compress(GAF)
OBO = b"format-version: 1.2\n\n[Term]\nid: GO:0008150\n"


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


NETWORK_ZIP = zipped(edges=b"GENE1\tGENE2\n" * 50)


@pytest.fixture
def server(tmp_path):
    folder = tmp_path / "served"
    folder.mkdir()
    (folder / NAME).write_bytes(PACKED)
    with serve(folder) as running:
        yield running


@pytest.fixture
def waits():
    return []


@pytest.fixture
def policy(waits):
    return RetryPolicy(attempts=4, sleep=waits.append)


@pytest.fixture
def destination(tmp_path):
    return tmp_path / "downloads" / "file"


@pytest.fixture
def get(server, destination, policy):
    """Download, check that nothing else is left, and return the bytes."""

    def run(url=None, **options):
        download(url or server.url(NAME), destination, **{"kind": "gaf", "policy": policy, **options})
        assert list(destination.parent.iterdir()) == [destination]
        return destination.read_bytes()

    return run


@pytest.fixture
def refusal(get, server, destination):
    """Check that a download fails, names the address and leaves nothing, and return the message."""

    def run(url=None, **options):
        with pytest.raises(InputError) as error:
            get(url, **options)
        assert str(error.value).startswith(f"{url or server.url(NAME)}: ")
        assert not list(destination.parent.iterdir())
        return str(error.value)

    return run


@pytest.fixture
def interrupted_run(server, get, policy, destination):
    server.script(NAME, Reply(drop_after=1000))
    with pytest.raises(InputError, match="the connection failed"):
        get(policy=replace(policy, attempts=1))
    assert not destination.exists()
    server.requests.clear()


def ranges(server):
    return [request.headers["Range"] for request in server.requests]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("gaf", GAF),
        ("gaf", GAF.partition(b"\n")[2]),
        ("gaf", bz2.compress(GAF)),
        ("obo", b"\xef\xbb\xbf" + OBO),
        ("obo", lzma.compress(OBO)),
        ("network", b"GENE1 GENE2\n"),
        ("network", NETWORK_ZIP),
    ],
    ids=["plain", "no header", "bzip2", "byte order mark", "xz", "edge list", "zip"],
)
def test_good_files_are_stored_as_served(server, get, kind, body):
    server.script(NAME, Reply(body=body))
    assert get(kind=kind) == body


def test_a_gzip_labelled_as_an_encoding_is_not_unpacked(server, get):
    server.script(NAME, Reply(headers={"Content-Encoding": "gzip"}))
    assert get(sha256=hashlib.sha256(PACKED).hexdigest().upper()) == PACKED
    assert server.requests[0].headers["Accept-Encoding"] == "identity"


def test_the_agent_survives_a_redirect(server, get):
    server.script("moved", redirect(server.url(NAME)))
    assert get(server.url("moved")) == PACKED
    assert server.requests[-1].headers["User-Agent"].startswith("Mozilla/5.0 (compatible;")


def test_a_redirect_loop_ends(server, refusal):
    server.script(NAME, *[redirect(server.url(NAME))] * 40)
    assert "redirects" in refusal()


def test_waits_double_until_the_server_recovers(server, get, waits):
    server.script(NAME, Reply(status=503), Reply(hang_up=True), Reply(status=429))
    assert get() == PACKED
    assert waits == [2, 4, 8]


def test_retry_after_is_honoured_in_seconds_or_as_a_date(server, get, waits):
    asked = ["30", formatdate(time.time() + 100, usegmt=True), "soon"]
    server.script(NAME, *(Reply(status=429, headers={"Retry-After": value}) for value in asked))
    assert get() == PACKED
    assert waits == [30, pytest.approx(100, abs=10), 8]


def test_a_very_long_retry_after_is_reported_and_not_waited_for(server, refusal, waits):
    server.script(NAME, Reply(status=503, headers={"Retry-After": "3600"}))
    assert "3600 s" in refusal()
    assert not waits


def test_an_outage_is_given_up_on(server, refusal):
    server.script(NAME, *[Reply(status=503)] * 4)
    assert "503 Service Unavailable (attempt 4 of 4)" in refusal()


def test_a_refused_connection_is_named(refusal):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        message = refusal(f"http://127.0.0.1:{not_listening.getsockname()[1]}/{NAME}")
    assert "refused" in message
    assert "HTTPConnectionPool" not in message


@pytest.mark.parametrize("status", [403, 404])
def test_a_missing_file_is_not_retried(server, refusal, waits, status):
    server.script(NAME, Reply(status=status))
    assert f"answered {status}" in refusal()
    assert not waits


def test_an_ftp_address_gets_advice(server, refusal):
    assert "https://" in refusal(server.url(NAME).replace("http", "ftp"))


def test_drops_are_resumed_for_as_long_as_each_gets_further(server, get):
    server.script(NAME, *[Reply(drop_after=1000)] * 6)
    assert get() == PACKED
    assert ranges(server) == [None, *(f"bytes={n}000-" for n in range(1, 7))]


def test_drops_that_get_no_further_are_given_up_on(server, get):
    server.script(NAME, *[Reply(drop_after=1000, ignore_range=True)] * 9)
    with pytest.raises(InputError, match="attempt 4 of 4"):
        get()


def test_a_stalled_transfer_times_out_and_resumes(server, get, policy):
    (server.folder / NAME).write_bytes(GAF)
    server.script(NAME, Reply(stall_after=100_000))
    assert get(policy=replace(policy, read_timeout=0.3)) == GAF
    assert ranges(server)[-1]


@pytest.mark.parametrize(
    ("headers", "second_range"),
    [({"ETag": None}, "bytes=1000-"), ({"ETag": 'W/"weak"', "Last-Modified": None}, None)],
)
def test_resuming_needs_a_date_or_a_strong_etag(server, get, headers, second_range):
    server.script(NAME, Reply(drop_after=1000, headers=headers), Reply(headers=headers))
    assert get() == PACKED
    assert ranges(server) == [None, second_range]


@pytest.mark.usefixtures("interrupted_run")
class TestTheNextRun:
    def test_resumes(self, server, get):
        assert get() == PACKED
        assert ranges(server) == ["bytes=1000-"]

    @pytest.mark.parametrize(
        "reply",
        [Reply(ignore_range=True), Reply(status=416), Reply(headers={"Content-Range": "bytes 5-9/10"})],
    )
    def test_starts_again_if_the_range_is_not_served(self, server, get, reply):
        server.script(NAME, reply)
        assert get() == PACKED

    @pytest.mark.parametrize("ignore_if_range", [False, True])
    def test_never_joins_two_versions(self, server, get, ignore_if_range):
        (server.folder / NAME).write_bytes(GAF)
        server.script(NAME, Reply(ignore_if_range=ignore_if_range))
        assert get() == GAF

    def test_does_not_resume_from_another_address(self, server, get):
        (server.folder / "other").write_bytes(PACKED)
        assert get(server.url("other")) == PACKED
        assert ranges(server) == [None]


@pytest.mark.parametrize(
    ("kind", "body", "cause"),
    [
        pytest.param("gaf", WEB_PAGE.body, "web page", id="page"),
        pytest.param("network", gzip.compress(WEB_PAGE.body), "web page", id="packed page"),
        pytest.param("obo", b"", "empty", id="empty"),
        pytest.param("gaf", gzip.compress(b""), "empty", id="empty gzip"),
        pytest.param("network", zipped(), "empty", id="empty zip"),
        pytest.param("gaf", PACKED[:-5], "cut off", id="short gzip"),
        pytest.param("gaf", PACKED[:500] + bytes(50) + PACKED[550:], "damaged", id="damaged gzip"),
        pytest.param("network", NETWORK_ZIP[:-30], "cut off", id="short zip"),
        pytest.param("network", NETWORK_ZIP.replace(b"GENE1", b"GENE3"), "damaged", id="damaged zip"),
        pytest.param("gaf", NETWORK_ZIP, "unpack it", id="zip as GAF"),
        pytest.param("gaf", OBO, "not look like a GAF", id="OBO as GAF"),
        pytest.param("obo", PACKED, "not look like an OBO", id="GAF as OBO"),
    ],
)
def test_bad_content_is_refused(server, refusal, kind, body, cause):
    (server.folder / NAME).write_bytes(body)
    assert cause in refusal(kind=kind)


def test_a_wrong_checksum_is_refused_with_the_right_one(refusal):
    assert hashlib.sha256(PACKED).hexdigest() in refusal(sha256="0" * 64)


def test_a_huge_file_is_refused_before_its_body(server, refusal):
    server.script(NAME, Reply(headers={"Content-Length": 15 * 10**9}, stall_after=0))
    assert "over 2 GB" in refusal()


def test_the_size_limit_holds_when_no_length_is_declared(server, refusal):
    server.script(NAME, Reply(headers={"Content-Length": None}))
    assert "one species" in refusal(max_bytes=1000)


def test_a_folder_that_cannot_be_made_is_named(get, destination):
    destination.parent.write_text("a file in the way")
    with pytest.raises(InputError, match="cannot write"):
        get()


@pytest.mark.parametrize("mirror", ["http://mirror.invalid/go", "http://mirror.invalid/go/"])
def test_a_mirror_keeps_the_host_path_and_query(mirror):
    address = mirrored("https://archive.invalid/old/?list-type=2", mirror)
    assert address == "http://mirror.invalid/go/archive.invalid/old/?list-type=2"
    assert mirrored(address, mirror) == address


def test_files_and_listings_come_from_the_mirror_with_retries(server, get, policy, waits):
    host = f"127.0.0.1:{server.server_port}"
    server.script(f"copy/{host}/{NAME}", Reply(body=GAF))
    assert get(f"https://{host}/{NAME}", mirror=server.url("copy")) == GAF

    listing = "<html>café</html>"
    whole = Reply(body=listing.encode())
    server.script(f"copy/{host}/old/", Reply(status=503), replace(whole, drop_after=5), whole)
    assert fetch_text(f"https://{host}/old/", mirror=server.url("copy"), policy=policy) == listing
    assert waits == [2, 4]
