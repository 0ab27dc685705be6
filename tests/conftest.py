import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or writes the user's own cache of downloads."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NOGOA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real releases and expected results, which is not part of the project."""
    if not os.environ.get("NOGOA_TEST_DATA"):
        pytest.skip("NOGOA_TEST_DATA is not set")
    return Path(os.environ["NOGOA_TEST_DATA"]).resolve()


# Playwright allows one instance at a time, and other tests start their own.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("NOGOA_TEST_CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic", "--disable-gpu"])
