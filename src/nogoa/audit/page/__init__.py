"""The review page: one file that holds an audit, and needs no server and no network.

`tables.py` and `about.py` choose what it holds, and `packing.py` compresses that. `scripts/main.js` draws it.
"""

import base64
import hashlib
import html
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from nogoa.atomic import StrPath, write_text
from nogoa.audit.page.about import about
from nogoa.audit.page.packing import pack
from nogoa.audit.page.tables import page_tables
from nogoa.audit.result import Audit

_FOLDER = Path(__file__).parent
# Later ones overrule earlier ones.
_STYLES = ("base", "frame", "review", "narrow")
_IMPORT = re.compile(r'^import [^;]+ from "\./(\w+\.js)";\n', re.MULTILINE)


def write_page(path: StrPath, audit: Audit) -> None:
    """Write the page on which a curator works through `audit` to `path`.

    Example: `write_page("review.html", audit)`
    """
    style = "".join((_FOLDER / f"styles/{name}.css").read_text("utf-8") for name in _STYLES)
    script = "".join(_modules("main.js", set()))
    texts, numbers = pack(about(audit), page_tables(audit))
    page = Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        species=html.escape(audit.species),
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
        texts=texts,
        numbers=numbers,
    )
    write_text(path, page)


def _modules(name: str, done: set[str]) -> Iterator[str]:
    """A module after those that it imports. Joined, they share one scope, so their top-level names must differ."""
    if name not in done:
        done.add(name)
        source = (_FOLDER / "scripts" / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, done)
        yield _IMPORT.sub("", source)


def _policy_hash(text: str) -> str:
    """The browser runs only the script and style with these hashes."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
