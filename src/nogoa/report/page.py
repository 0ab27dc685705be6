"""The report: one page that needs no other file and no network."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from nogoa.report.results import Topic, listed
from nogoa.report.saved import SavedSection

_TEMPLATES = Path(__file__).with_name("templates")


def render_page(saved: Sequence[SavedSection]) -> str:
    template, style, script = (
        (_TEMPLATES / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(template).render(
        species=listed(dict.fromkeys(name for one in saved for name in one.species)),
        sections=[one.section for one in saved],
        topics=[*(topic for one in saved for topic in one.section.topics), _record(saved)],
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _record(saved: Sequence[SavedSection]) -> Topic:
    """A table that is the same for several sections is shown once."""
    tables = []
    for versions in zip(*(one.record for one in saved), strict=True):
        for position, table in enumerate(versions):
            if table not in versions[:position]:
                users = [one.section.title for one, own in zip(saved, versions, strict=True) if own == table]
                suffix = f": {'; '.join(users)}" * (len(users) < len(saved))
                tables.append(replace(table, title=table.title + suffix))
    text = "Each section is shown as its target last made it, with the settings and files of that run."
    return Topic("How this was made", [text], tables=tables)
