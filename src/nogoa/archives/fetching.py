"""Fetches what a command needs and was not given: a species' current annotations, and a file's ontology."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from nogoa.archives.cache import cache_folder
from nogoa.archives.content import Kind
from nogoa.archives.discovery import GO_CURRENT, current_gafs, nearest_ontology, ontology_dates
from nogoa.archives.download import download
from nogoa.archives.transport import FetchError, RetryPolicy, UnreachableError, fetch_text, mirrored
from nogoa.atomic import write_text
from nogoa.errors import InputError

log = logging.getLogger(__name__)

# Someone is waiting at the terminal, so a dead network must show within seconds.
POLICY = RetryPolicy(attempts=3, first_wait=0.5, longest_wait=30, connect_timeout=10)
CURRENT_FOR = timedelta(days=1)


class Fetcher:
    """Fetches one file after another, and asks no host again that could not be reached."""

    def __init__(self, mirror: str | None = None):
        self.mirror = mirror
        self._unreachable: dict[str, UnreachableError] = {}

    def fetch(
        self,
        urls: Sequence[str],
        destination: Path,
        kind: Kind,
        verify: Callable[[Path], object] | None = None,
    ) -> None:
        """Put the first of the `urls` that works, and that `verify` can read, at `destination`.

        If none does, raise the first one's error and leave `destination` alone.
        """
        errors: list[InputError] = []
        for url in urls:
            host = urlsplit(mirrored(url, self.mirror)).netloc
            try:
                if host in self._unreachable:
                    raise self._unreachable[host]
                return self._download(url, destination, kind, verify)
            except InputError as error:
                errors.append(error)
                if isinstance(error, UnreachableError):
                    self._unreachable[host] = error
        raise errors[0]

    def refresh(
        self,
        urls: Sequence[str],
        destination: Path,
        kind: Kind,
        keeps_for: timedelta,
        verify: Callable[[Path], object] | None = None,
    ) -> None:
        """As `fetch`, unless `destination` is recent. An older copy serves where fetching fails."""
        fetched = destination.stat().st_mtime if destination.exists() else None
        if fetched is not None and time.time() - fetched < keeps_for.total_seconds():
            return
        try:
            self.fetch(urls, destination, kind, verify)
        except InputError as error:
            if fetched is None:
                raise
            log.warning(
                "using the %s of %s: %s", destination.name, date.fromtimestamp(fetched), what_failed(error)
            )

    def _download(
        self, url: str, destination: Path, kind: Kind, verify: Callable[[Path], object] | None
    ) -> None:
        try:
            destination.parent.mkdir(parents=True, exist_ok=True)
            # A folder of its own, since several commands may share the cache.
            with TemporaryDirectory(prefix=".fetching-", dir=destination.parent) as folder:
                arrived = Path(folder, destination.name)
                download(url, arrived, kind=kind, mirror=self.mirror, policy=POLICY)
                try:
                    if verify:
                        verify(arrived)
                except InputError as error:
                    raise InputError(str(error).replace(str(arrived), mirrored(url, self.mirror))) from error
                arrived.replace(destination)
        except OSError as error:
            cause = f"cannot be written ({error.strerror}); NOGOA_CACHE names another place for the cache"
            raise InputError(cause, destination.parent) from error
        log.info("fetched %s", mirrored(url, self.mirror))


def what_failed(error: InputError) -> str:
    """The address and the cause, without the advice that suits a release sheet."""
    return error.failure if isinstance(error, FetchError) else str(error)


def fetch_gaf(species: str, mirror: str | None = None) -> Path:
    """The current GAF of `species`, from the cache if it was fetched in the last day.

    `species` is a model species' everyday name, or one of the mnemonics by which GO names its files.
    With `mirror`, https://HOST/PATH is fetched from MIRROR/HOST/PATH.

    >>> fetch_gaf("mouse").name
    'mouse.gaf.gz'
    """
    urls, destination = current_gafs(species), cache_folder() / "annotations" / f"{species.lower()}.gaf.gz"
    try:
        Fetcher(mirror).refresh(urls, destination, "gaf", CURRENT_FOR)
    except InputError as error:
        remedy = "Check the network and the species' name, or give the annotation file itself"
        raise InputError(
            f"cannot fetch the annotations of {species}: {what_failed(error)}. {remedy}"
        ) from error
    return destination


def fetch_ontology(day: date | None, mirror: str | None = None) -> Path:
    """GO's release of `day`, else the nearest, else the current one, from the cache if it is there.

    With `mirror`, https://HOST/PATH is fetched from MIRROR/HOST/PATH.

    >>> fetch_ontology(file.go_version or file.day).name
    'go-basic.obo'
    """
    fetcher, folder = Fetcher(mirror), cache_folder() / "ontology"
    current = folder / "current" / "go-basic.obo"
    try:
        if day and (dated := _dated_ontology(day, folder, fetcher)):
            return dated
        fetcher.refresh([f"{GO_CURRENT}/ontology/go-basic.obo"], current, "obo", CURRENT_FOR)
    except InputError as error:
        remedy = "Check the network, or give an OBO file after the annotation file"
        raise InputError(f"cannot fetch the ontology: {what_failed(error)}. {remedy}") from error
    if day:
        log.warning("GO's archive gave no ontology for %s, so the current one is used", day)
    return current


def _dated_ontology(day: date, folder: Path, fetcher: Fetcher) -> Path | None:
    """None if the archive answers but has nothing. A note of the nearest release lets a later run work offline."""

    def release(url: str) -> Path:
        dated, _, name = url.split("/")[-3:]
        if not (path := folder / dated / name).exists():
            fetcher.fetch([url], path, "obo")
        return path

    note = folder / f"nearest-to-{day}.txt"
    if note.exists() and (noted := folder / note.read_text(encoding="utf-8")).is_file():
        return noted
    try:
        return release(nearest_ontology(day, [day]))
    except UnreachableError:
        raise
    except FetchError:
        pass  # Headers often name a daily snapshot, which the archive does not keep.
    try:
        dates = ontology_dates(partial(fetch_text, mirror=fetcher.mirror, policy=POLICY))
    except InputError as error:
        log.warning("GO's releases cannot be listed: %s", what_failed(error))
        return None
    try:
        path = release(nearest_ontology(day, dates))
    except UnreachableError:
        raise
    except FetchError as error:
        log.warning("%s", error.failure)
        return None
    write_text(note, str(path.relative_to(folder)))
    return path
