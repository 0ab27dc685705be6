"""Sets up a command's own process for making and dropping many large arrays. A library call never does this."""

import atexit
import gc
import os
from contextlib import suppress

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def reuse_freed_memory() -> None:
    """Keep freed memory for the next array, since fresh pages from the system cost a tenth of an audit's time."""
    import ctypes

    # Arrow reads this when it is first imported, and then shares its memory with NumPy.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Other C libraries have no mallopt.
    with suppress(AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def collect_rarely() -> None:
    """Arrays are freed by their reference counts, so the search for cycles can be rare, and needless at exit."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
