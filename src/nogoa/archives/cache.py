"""Where nogoa keeps what it fetches without being told a place."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """The folder that NOGOA_CACHE names, or else the user's own cache, such as ~/.cache/nogoa."""
    return Path(os.environ.get("NOGOA_CACHE") or user_cache_path("nogoa")).expanduser().absolute()
