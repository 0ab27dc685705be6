"""Time the review page in Chromium: how soon it opens, and how soon it answers.

Each figure is the median of three fresh loads. A step runs from its event until the page is laid out.
CPU time is that of the tab's process for opening, and of its main thread for a step.
"""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from commands import audit_words
from inputs import Inputs
from measuring import time_command
from playwright.sync_api import CDPSession, sync_playwright

LOADS = 3
# Each runs in turn, in the page, as `go(address)`, `type(text)` or `press(key)`.
STEPS = {
    "list the findings": "go('view=list')",
    "next finding": "press('j')",
    "decide": "press('w')",
    "filter by evidence": "go('view=list&evidence=IBA')",
    "filter by decision": "go('view=list&decision=undecided')",
    "findings by source": "go('view=list&group=source')",
    "list the whole file": "go('view=list&show=all')",
    "  by evidence": "go('view=list&show=all&evidence=IDA')",
    "  by reference": "go('view=list&show=all&source=GO_REF:0000002')",
    "  by source": "go('view=list&show=all&group=source')",
    "search for one letter": "type('a')",
    "search for a gene": "type('RAD50')",
    "open that gene": "press('Enter')",
}
_TIMED = """() => {
    const go = (address) => (history.pushState(null, "", `#${address}`), dispatchEvent(new Event("hashchange")));
    const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const box = document.getElementById("search");
    const type = (text) => (box.focus(), (box.value = text), box.dispatchEvent(new Event("input")));
    const started = performance.now();
    STEP;
    document.body.getBoundingClientRect();
    return performance.now() - started;
}"""


def _spent(session: CDPSession, metric: str) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(one["value"] for one in metrics if one["name"] == metric)


def time_review_page(inputs: Inputs) -> None:
    with tempfile.TemporaryDirectory(dir=inputs.folder) as folder:
        time_command(audit_words(inputs), Path(folder))
        _time_page(next(Path(folder).rglob("review.html")))


def _time_page(path: Path) -> None:
    milliseconds = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(LOADS):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(path.as_uri(), wait_until="commit")
            opened = page.wait_for_function("() => document.querySelector('.card') && performance.now()")
            milliseconds["open"].append((opened.json_value(), _spent(session, "ProcessTime")))
            page.wait_for_timeout(1000)  # A reader's first look.
            for name, step in STEPS.items():
                before = _spent(session, "TaskDuration")
                wall = page.evaluate(_TIMED.replace("STEP", step))
                milliseconds[name].append((wall, _spent(session, "TaskDuration") - before))
            page.close()
    print(f"Review page of {path.stat().st_size / 1e6:.1f} MB\n{'':26}{'wall ms':>9}{'CPU ms':>9}")
    for name, times in milliseconds.items():
        print(f"{name:26}", *(f"{median(kind):8.0f}" for kind in zip(*times, strict=True)))
