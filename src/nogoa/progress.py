"""Progress of long steps: a bar on a terminal, an occasional log line anywhere else."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

log = logging.getLogger(__name__)


class _LogStream:
    def write(self, text: str) -> None:
        if text.strip():
            log.info(text.strip())

    def flush(self) -> None:
        pass


def progress(label: str, total: int | None, unit: str, initial: int = 0) -> tqdm:
    """A context manager with `update(n)`. Steps that end within seconds show nothing."""
    style: dict[str, Any] = {"delay": 2, "leave": False}
    if not sys.stderr.isatty():
        style = {"delay": 10, "mininterval": 10, "maxinterval": 60, "file": _LogStream(), "ncols": 0}
    return tqdm(desc=label, total=total, unit=unit, unit_scale=True, initial=initial, **style)


@contextmanager
def steps(count: int) -> Iterator[Callable[[str], None]]:
    """Yield a function to call with the name of each of `count` steps as it begins. Only a terminal shows a bar."""
    with tqdm(total=count, bar_format="{bar:24} {elapsed} {desc}", leave=False, disable=None) as bar:
        numbers = iter(range(count))

        def begin(name: str) -> None:
            log.debug(name)
            bar.n = next(numbers)
            bar.set_description_str(name)

        with nullcontext() if bar.disable else logging_redirect_tqdm():
            yield begin
