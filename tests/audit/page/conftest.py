import itertools
import re

import pytest
from examples import gaf, write
from reviewing import ROWS, run_audit

_OWN_PAGE = re.compile(r"file://.*/review\.html\?")
_VISITS = itertools.count()


@pytest.fixture(scope="session")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    write(
        folder / "old.gaf",
        gaf(*(line.replace("20150101", "20140101") for line in ROWS if "dbf4" not in line)),
    )
    return run_audit(folder, "--earlier", "old.gaf", "go.obo", "--skip-broken", rows=[*ROWS, "cut\tshort"])


@pytest.fixture(scope="module")
def tab(chromium):
    """One tab for all tests, since each new one costs seconds, and what it has logged or requested."""
    page, faults = chromium.new_context().new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: _OWN_PAGE.match(request.url) or faults.append(request.url))
    return page, faults


@pytest.fixture
def visit(tab):
    """Opens a review page with no decisions stored. Any request or console message fails the test."""
    page, faults = tab
    faults.clear()

    def visit(results, address="", width=1366, height=768):
        if page.url != "about:blank":
            page.evaluate("localStorage.clear()")
        page.set_viewport_size({"width": width, "height": height})
        # A new query makes it load afresh.
        page.goto(f"{(results / 'review.html').as_uri()}?{next(_VISITS)}#{address}")
        page.wait_for_selector("#tabs [aria-current=page]", state="attached")
        return page

    yield visit
    assert faults == []
