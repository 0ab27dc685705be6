"""How work is timed: in a process of its own, so that nothing is warm and its peak memory is its own."""

import contextlib
import io
import logging
import math
import multiprocessing
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

# What to time, and the factor that scales a sample to the whole. With a factor of NaN, it returns its own time.
Work = tuple[Callable[[], Any], float]
# A child's peak memory starts from its parent's, so a small process starts each command.
_LAUNCHER = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=sys.stderr).pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Timing(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    estimated: bool = False


def apart(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def time_work(prepare: Callable[..., Work], *arguments: object) -> Timing:
    """Time what `prepare` returns. The memory includes its inputs, and not what it took to prepare them."""
    return apart(_time_here, prepare, *arguments)


def time_command(command: Sequence[object], folder: Path, statuses: Sequence[int] = (0,)) -> Timing:
    """The CPU time is that of all its processes, and the memory that of the largest."""
    started = time.perf_counter()
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, cwd=folder, capture_output=True, text=True, check=True)
    status, cpu, peak = map(float, done.stdout.split())
    if status not in statuses:
        raise RuntimeError(f"{launch[3:]} failed:\n{done.stderr[-2000:]}")
    return Timing(cpu, time.perf_counter() - started, peak)


def print_timing(name: str, timing: Timing, remark: str = "") -> None:
    cpu, wall = (
        (f"~{timing.cpu:.2f}", "") if timing.estimated else (f"{timing.cpu:.2f}", f"{timing.wall:.2f}")
    )
    print(f"{name:46}{cpu:>10}{wall:>10}{timing.megabytes:8.0f}  {remark}", flush=True)


def print_beside_peers(name: str, tools: Sequence[str], measure: Callable[[str], Timing]) -> None:
    """The first of `tools` is nogoa. Each of the others is a peer, whose line says how many times longer it takes."""
    ours = measure(tools[0])
    print_timing(name, ours)
    for peer in tools[1:]:
        theirs = measure(peer)
        print_timing(f"  {peer}", theirs, f"{theirs.cpu / ours.cpu:.1f}x")


def _time_here(prepare: Callable[..., Work], *arguments: object) -> Timing:
    logging.disable(logging.WARNING)
    work, scale = prepare(*arguments)
    # Linux lets a process forget its peak.
    Path("/proc/self/clear_refs").write_text("5")
    cpu, wall = time.process_time(), time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        result = work()
    cpu = result if math.isnan(scale) else (time.process_time() - cpu) * scale
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return Timing(cpu, time.perf_counter() - wall, int(peak) / 1024, scale != 1)
