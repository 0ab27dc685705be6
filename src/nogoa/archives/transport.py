"""HTTP requests to the archives: the mirror, timeouts, retries, and what to tell the user on failure."""

import logging
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import requests
import urllib3

from nogoa.errors import InputError

log = logging.getLogger(__name__)
Result = TypeVar("Result")

# GO's hosts answer 403 to some libraries' default agents, and accept this form.
USER_AGENT = "Mozilla/5.0 (compatible; nogoa)"
LOCAL_COPY_REMEDY = "download the file another way and put its path in the release sheet"
_HEADER_BYTES = 1 << 16
_BUSY_STATUSES = {408, 425, 429, 500, 502, 503, 504}
_BROKEN_CONNECTION = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
    urllib3.exceptions.ProtocolError,
    urllib3.exceptions.ReadTimeoutError,
    urllib3.exceptions.SSLError,
)


@dataclass(frozen=True)
class RetryPolicy:
    """Times are in seconds. The wait doubles after each failure, unless the server asks for a longer one."""

    attempts: int = 6
    first_wait: float = 2
    longest_wait: float = 300
    connect_timeout: float = 20
    read_timeout: float = 60
    sleep: Callable[[float], None] = time.sleep


DEFAULT_POLICY = RetryPolicy()


class FetchError(InputError):
    """The server did not give the file. `failure` is the message without its remedy."""

    def __init__(self, cause: str, remedy: str, url: str):
        super().__init__(f"{cause}; {remedy}", url)
        self.failure = f"{url}: {cause}"


class UnreachableError(FetchError):
    """The server kept failing, which says nothing of whether it has the file."""


class TransientError(Exception):
    """A failure that another attempt may not meet."""

    def __init__(self, cause: str, retry_after: float = 0):
        super().__init__(cause)
        self.retry_after = retry_after


def mirrored(url: str, mirror: str | None) -> str:
    """With a mirror, https://HOST/PATH becomes MIRROR/HOST/PATH, unless it is on the mirror already."""
    if not mirror:
        return url
    base = mirror.rstrip("/") + "/"
    return url if url.startswith(base) else base + url.split("://", 1)[-1]


def fetch_text(url: str, *, mirror: str | None = None, policy: RetryPolicy = DEFAULT_POLICY) -> str:
    """A small text, such as a folder's listing."""
    url = mirrored(url, mirror)

    def attempt() -> str:
        with request(url, policy) as response:
            return response.content.decode("utf-8-sig", errors="replace")

    return with_retries(attempt, url, policy)


def fetch_header(url: str, *, mirror: str | None = None, policy: RetryPolicy = DEFAULT_POLICY) -> str:
    """The start of a gzipped text, without the rest of the file."""
    url = mirrored(url, mirror)

    def attempt() -> bytes:
        with request(url, policy, {"Accept-Encoding": "identity"}) as response:
            return response.raw.read(_HEADER_BYTES, decode_content=False)

    try:
        start = zlib.decompressobj(wbits=31).decompress(with_retries(attempt, url, policy), _HEADER_BYTES)
    except zlib.error as error:
        raise InputError("the answer is not a gzipped file", url) from error
    return start.decode("utf-8-sig", errors="replace")


def with_retries(
    attempt: Callable[[], Result], url: str, policy: RetryPolicy, bytes_kept: Callable[[], int] = lambda: 0
) -> Result:
    """Repeat `attempt` on TransientError. One that gets further than any before resets the count.

    urllib3's own retries end with the headers, and it is in the body that long downloads break.
    """
    failures, furthest = 0, bytes_kept()
    while True:
        try:
            return attempt()
        except TransientError as error:
            failures = 1 if bytes_kept() > furthest else failures + 1
            furthest = max(furthest, bytes_kept())
            remedy = f"run again later, set a mirror, or {LOCAL_COPY_REMEDY}"
            if error.retry_after > policy.longest_wait:
                cause = f"{error} and asks for a wait of {error.retry_after:.0f} s"
                raise UnreachableError(cause, remedy, url) from error
            if failures >= policy.attempts:
                cause = f"{error} (attempt {failures} of {policy.attempts})"
                raise UnreachableError(cause, f"check the network, {remedy}", url) from error
            backoff = min(policy.first_wait * 2 ** (failures - 1), policy.longest_wait)
            wait = max(backoff, error.retry_after)
            log.warning("%s: %s; trying again in %.0f s", url, error, wait)
            policy.sleep(wait)


@contextmanager
def request(
    url: str, policy: RetryPolicy, headers: Mapping[str, str] | None = None
) -> Iterator[requests.Response]:
    """One streamed GET. A failure, also while the body is read, becomes a TransientError or an InputError."""
    headers = {"User-Agent": USER_AGENT, **(headers or {})}
    timeout = (policy.connect_timeout, policy.read_timeout)
    try:
        with requests.get(url, headers=headers, timeout=timeout, stream=True) as response:
            # Only the caller knows what to do about a range that no longer exists.
            if not (response.status_code == 416 and "Range" in headers):
                _check_status(response, url)
            yield response
    except _BROKEN_CONNECTION as error:
        cause = _root_cause(error)
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            remedy = "behind a proxy, set REQUESTS_CA_BUNDLE to its certificate"
            raise InputError(f"the server's certificate is not trusted ({cause}); {remedy}", url) from error
        raise TransientError(f"the connection failed: {cause}") from error
    except requests.exceptions.InvalidSchema as error:
        raise InputError(f"{error}; use an https:// address, or {LOCAL_COPY_REMEDY}", url) from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise InputError(f"the request failed ({error}); check the address", url) from error


def _check_status(response: requests.Response, url: str) -> None:
    if response.ok:
        return
    cause = f"the server answered {response.status_code} {response.reason}"
    if response.history:
        cause += f" at {response.url}"
    if response.status_code in _BUSY_STATUSES:
        raise TransientError(cause, _retry_after(response))
    if response.status_code == 403:
        cause += ", which some archives say of a missing file"
    raise FetchError(cause, f"check the address against the archive's listing, or {LOCAL_COPY_REMEDY}", url)


def _retry_after(response: requests.Response) -> float:
    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except urllib3.exceptions.InvalidHeader:
        return 0


def _root_cause(error: BaseException) -> str:
    """The system's few words, without the layers that requests and urllib3 wrap around them."""
    while inner := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        error = inner
    return str(error) or type(error).__name__
