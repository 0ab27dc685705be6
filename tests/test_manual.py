"""The manual against the code. The tables that are generated from declarations are compared beside their features."""

import argparse
import pkgutil
import re
import shlex
from functools import cache
from pathlib import Path

import pytest
import yaml
from running import ROOT, documented
from snakemake.cli import get_argument_parser

from nogoa.audit.checks import CHECKS
from nogoa.audit.enrichment import ENRICHMENT_COLUMNS
from nogoa.cli.main import COMMANDS, main
from nogoa.formats.sheet import OPTIONAL, REQUIRED
from nogoa.formats.tsv import read_tsv
from nogoa.settings import defaults

PAGES = [ROOT / "README.md", ROOT / "results/README.md", *sorted(ROOT.glob("docs/*.md"))]
OPTION = r"(?<![\w-])--[a-z][a-z0-9-]*"
FENCED = re.compile(r"^ *```(\w*)\n(.*?)```", re.DOTALL | re.MULTILINE)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return FENCED.sub("", page.read_text())


def quoted(page):
    return re.findall(r"`([^`\n]+)`", prose(page))


def command_lines(page):
    """The words of each line of the page's shell examples."""
    blocks = [text for language, text in FENCED.findall(page.read_text()) if language == "sh"]
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    return list(filter(None, (shlex.split(line, comments=True) for line in lines)))


def section(page, heading):
    return prose(ROOT / "docs" / page).split(f"\n## {heading}\n")[1].split("\n#")[0]


def first_cells(text):
    return " ".join(re.findall(r"^\| (`.*?) \|", text, re.MULTILINE))


def parser_of(command):
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    COMMANDS[command].add_arguments(parser)
    return parser


def options_of(parser):
    return set(parser._option_string_actions)


@cache
def code_in(*folders):
    files = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return "\n".join(path.read_text() for path in files if path.suffix in (".py", ".smk", ".js", ".yaml"))


@cache
def known_options():
    ours = set().union(*(options_of(parser_of(command)) for command in COMMANDS))
    of_benchmarks = set(re.findall(f'"({OPTION})"', code_in("benchmarks")))
    return ours | of_benchmarks | options_of(get_argument_parser()) | {"--no-deps"}


@every_page
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name}" not in readme] == []


@every_page
def test_examples_are_valid_commands(page):
    for words in command_lines(page):
        if words[0] == "nogoa" and words[1] not in ("run", "demo"):
            parser_of(words[1]).parse_args(words[2:])
        elif "--config" in words:
            pairs = (word.split("=", 1) for word in words[words.index("--config") :] if "=" in word)
            defaults().changed({key: yaml.safe_load(value) for key, value in pairs})


@every_page
def test_options_and_checks_exist(page):
    assert set(re.findall(OPTION, page.read_text())) - known_options() == set()
    assert set(re.findall(r"GORULE:\d+", page.read_text())) <= {check.id for check in CHECKS}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_of_a_command_is_in_its_table(command):
    place = ("audit.md", "Options") if command == "audit" else ("commands.md", f"nogoa {command}")
    assert set(re.findall(OPTION, first_cells(section(*place)))) == options_of(parser_of(command))


@every_page
def test_files_settings_and_python_names_exist(page):
    config = yaml.safe_load((ROOT / "config.yaml").read_text())
    for name in quoted(page):
        if re.fullmatch(r"(src|tests|scripts|workflow|benchmarks|bin|envs|training)/[a-z_./]*", name):
            assert (ROOT / name).exists() or name == "src/nogoa/noise/my_method.py"
        elif key := re.fullmatch(r"(audit|missing|associations|sweeps)\.(?!tsv|py|smk)(\w+)", name):
            assert key[2] in config[key[1]]
        elif dotted := re.match(r"nogoa(\.\w+)+", name):
            pkgutil.resolve_name(dotted[0])


@every_page
def test_the_code_still_has_each_quoted_column_or_key(page):
    """A table of columns or keys names them in its first cells. Elsewhere they are told by their underscores."""
    tables = re.findall(r"^\| (?:Column|Key|Statistic)\b.*\n(?:\|.*\n)+", prose(page), re.MULTILINE)
    names = {name for name in quoted(page) if re.fullmatch(r"[a-z]+(_[a-z][a-z0-9]*)+", name)}
    names.update(re.findall(r"`(\w+)`", first_cells("".join(tables))))
    # That page is generated, partly from names that the code puts together.
    if page.name != "tables.md":
        code = code_in("src", "scripts", "workflow")
        assert {name for name in names if name not in code} - {"nogoa_all"} == set()


@pytest.mark.optional
def test_the_tutorial_shows_what_its_commands_print(shared_data, tmp_path, monkeypatch, capsys):
    page = ROOT / "docs/tutorial.md"
    monkeypatch.chdir(tmp_path)
    Path("sgd.gaf.gz").symlink_to(shared_data / "raw/yeast_sgd_2026-01-27.gaf.gz")
    Path("go.obo.gz").symlink_to(shared_data / "raw/go_2026-06-15.obo.gz")
    Path("go-knowledge").symlink_to(shared_data / "go")
    first, second, _ = command_lines(page)
    printed, genes, printed_again = documented(page.name, "text")
    assert main(first[1:]) == 0
    assert capsys.readouterr().out == printed
    review = read_tsv("audit-yeast/results/audit/yeast/review.tsv").set_index("rank")
    for rank, *cells in (
        line.split(" | ") for line in re.findall(r"^\| (\d.*) \|$", prose(page), re.MULTILINE)
    ):
        assert review.loc[int(rank), ["symbol", "term_name", "evidence", "cause", "queue"]].tolist() == cells
    assert set(re.findall(r"^> (.*)", prose(page), re.MULTILINE)) <= set(review["reason"])
    Path("genes.txt").write_text(genes)
    Path("decisions-yeast.tsv").write_text(*documented(page.name, "csv"))
    assert main(second[1:]) == 0
    assert capsys.readouterr().out == printed_again


@pytest.mark.parametrize(
    ("page", "heading", "names"),
    [
        ("config.md", "The release sheet", [*REQUIRED, *OPTIONAL]),
        ("audit.md", "A gene list", ENRICHMENT_COLUMNS),
        ("associations.md", "Use", defaults().associations.as_config()),
    ],
)
def test_a_table_describes_exactly_the_declared_names(page, heading, names):
    assert set(re.findall(r"`(\w+)`", first_cells(section(page, heading)))) == set(names)
