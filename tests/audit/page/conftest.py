import os
import shutil

import pytest
from examples import gaf, write
from reviewing import ROWS, run_audit


@pytest.fixture(scope="session")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    write(
        folder / "old.gaf",
        gaf(*(line.replace("20150101", "20140101") for line in ROWS if "dbf4" not in line)),
    )
    return run_audit(folder, "--earlier", "old.gaf", "go.obo", "--skip-broken", rows=[*ROWS, "cut\tshort"])


# Playwright allows one instance at a time, and other tests start their own.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("NOGOA_TEST_CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def visit(chromium):
    """Opens a review page in a browser that has not seen it. Any request or console message fails the test."""
    contexts, faults = [], []

    def visit(results, address="", width=1366, height=768):
        contexts.append(
            chromium.new_context(viewport={"width": width, "height": height}, reduced_motion="reduce")
        )
        page, url = contexts[-1].new_page(), (results / "review.html").as_uri()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(f"{url}#{address}")
        page.wait_for_selector("#tabs [aria-current=page]", state="attached")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
