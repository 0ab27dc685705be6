"""The report: one page that needs no other file and no network."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nogoa.report.display import Display
from nogoa.report.glossary import Glossary, with_citations
from nogoa.report.layout import lay_out
from nogoa.report.papers import PAPERS
from nogoa.report.results import Finding, Picture, Section, Topic, listed
from nogoa.report.saved import SavedSection

_TEMPLATES = Path(__file__).with_name("templates")
# A longer cell is a sentence or a name from the user's file, and is not searched for terms.
_LONGEST_TERM_CELL = 30


def render_page(saved: Sequence[SavedSection]) -> str:
    """The page of these sections, as HTML."""
    style, script = ((_TEMPLATES / f"page.{kind}").read_text("utf-8") for kind in ("css", "js"))
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(lay_out=lay_out, texts=_texts, with_citations=with_citations)
    sections, used = [*(one.section for one in saved), _record(saved)], Counter[str]()
    everything = "\n".join(text for section in sections for text in _texts(section))
    return environment.get_template("page.html").render(
        species=listed(dict.fromkeys(name for one in saved for name in one.species)),
        parts=[_Part(section, used) for section in sections],
        papers=[paper for paper in PAPERS if paper.citation.search(everything)],
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


class _Part:
    """A section on the page, with its glossary and an anchor for itself and for each topic and table."""

    def __init__(self, section: Section, used: Counter[str]):
        self.section, self.glossary = section, Glossary(section.terms)
        self._tables = [table for topic in section.topics for table in topic.tables]
        self._anchors = {}
        items: list[Section | Topic | Display] = [section, *section.topics, *self._tables]
        for item in items:
            name = re.sub(r"\W+", "-", item.title.lower()).strip("-")
            used[name] += 1
            self._anchors[id(item)] = name if used[name] == 1 else f"{name}.{used[name]}"

    def anchor(self, item: Section | Topic | Display) -> str:
        return self._anchors[id(item)]

    def evidence_for(self, finding: Finding) -> str:
        items: list[Display | Topic] = [*self._tables, *self.section.topics]
        return {item.title: self.anchor(item) for item in reversed(items)}[finding.see]


def _texts(item: Section | Topic | Picture | Display) -> Iterator[str]:
    """The words of ours that a reader meets in it, without opening a key."""
    yield item.title
    if isinstance(item, Section):
        yield from (item.question, *(finding.text for finding in item.findings))
        yield from (text for topic in item.topics for text in _texts(topic))
    elif isinstance(item, Topic):
        yield from item.text
        parts: list[Picture | Display] = [*item.pictures, *item.tables]
        yield from (text for part in parts for text in _texts(part))
    elif isinstance(item, Picture):
        yield from (item.caption, *item.labels)
    else:
        yield from (item.caption, *(item.headings if item.rows else []))
        worded = [at for at, name in enumerate(item.headings) if name not in ("Symbol", "Gene")]
        cells = {row[at].text for row in item.rows for at in worded if not item.numeric[at]}
        yield from (text for text in cells if len(text) <= _LONGEST_TERM_CELL)


def _record(saved: Sequence[SavedSection]) -> Section:
    """A table that is the same for several sections is shown once."""
    tables = []
    for versions in zip(*(one.record for one in saved), strict=True):
        for position, table in enumerate(versions):
            if table not in versions[:position]:
                users = [one.section.title for one, own in zip(saved, versions, strict=True) if own == table]
                suffix = f": {'; '.join(users)}" * (len(users) < len(saved))
                tables.append(replace(table, title=table.title + suffix))
    text = "Each section above is shown as it was last made, with the settings and files of that run."
    return Section("How this was made", [], [Topic("Settings and files", [text], tables=tables)])
