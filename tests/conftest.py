import os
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
