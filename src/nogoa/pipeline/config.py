"""The settings as a plain dict."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nogoa.settings import defaults

Config = dict[str, Any]


def load_config(overrides: Mapping[str, Any] | None = None, folder: Path | None = None) -> Config:
    return defaults().changed(overrides or {}, "config").as_config()
