"""Fills a knowledge folder from GO's and NCBI's servers."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from nogoa.archives.cache import cache_folder
from nogoa.archives.fetching import Fetcher, what_failed
from nogoa.archives.knowledge_files import PUBLISHED, TAXA, TAXDUMP
from nogoa.errors import InputError
from nogoa.formats.taxonomy import read_taxon_obo
from nogoa.knowledge.folder import READERS
from nogoa.knowledge.taxonomy import Taxonomy

log = logging.getLogger(__name__)

# GO releases about once a month. Lineages change slowly, and their file is large.
KEEPS_FOR = dict.fromkeys(PUBLISHED, timedelta(days=30)) | {TAXDUMP: timedelta(days=180)}


def fetch_file(name: str, folder: Path, fetcher: Fetcher, keeps_for: timedelta | None = None) -> bool:
    """Fetch one knowledge file, and say whether that worked. With `keeps_for`, a copy in `folder` may serve."""
    urls = [f"{place}/{name}" for place in PUBLISHED[name]]
    try:
        if keeps_for is None:
            fetcher.fetch(urls, folder / name, "text", READERS.get(name))
        else:
            fetcher.refresh(urls, folder / name, "text", keeps_for, READERS.get(name))
    except InputError as error:
        log.warning("cannot fetch %s: %s", name, what_failed(error))
        return False
    return True


def fetch_knowledge(taxa: Iterable[int] = (), mirror: str | None = None) -> Path | None:
    """The cache's knowledge folder, brought up to date, or None if it cannot be made.

    NCBI's whole taxonomy is fetched only if GO's excerpt lacks one of the `taxa`, which are NCBI numbers.
    A file that cannot be had is logged and left out, and its check then reads "not checked".
    With `mirror`, https://HOST/PATH is fetched from MIRROR/HOST/PATH.

    >>> load_knowledge(fetch_knowledge([10090]))
    """
    folder, fetcher = cache_folder() / "knowledge", Fetcher(mirror)
    had = {name: fetch_file(name, folder, fetcher, KEEPS_FOR[name]) for name in PUBLISHED if name != TAXDUMP}
    excerpts = Taxonomy(excerpts=[read_taxon_obo(folder / TAXA)] if had[TAXA] else [])
    if not all(excerpts.lineage(taxon) for taxon in set(map(int, taxa)) - {0}):
        fetch_file(TAXDUMP, folder, fetcher, KEEPS_FOR[TAXDUMP])
    return folder if folder.is_dir() else None
