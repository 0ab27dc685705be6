import re
import subprocess
import sys

from running import ROOT

from nogoa.pipeline import manual

LAYERS = [
    {"archives", "formats"},
    {"releases", "simulation"},
    {"knowledge", "report"},
    {"noise", "signals"},
    {"study", "missing", "associations"},
    {"audit"},
    {"pipeline"},
    {"cli"},
]
LAYER = {package: layer for layer, packages in enumerate(LAYERS) for package in packages}
# Lists of names, which import nothing themselves. The settings are validated against them.
NAME_LISTS = ("nogoa.noise.registry", "nogoa.missing.variants")


def test_imports_go_one_way():
    source = ROOT / "src/nogoa"
    for path in set(source.rglob("*.py")) - {source / "__main__.py"}:
        package, module = (
            path.relative_to(source).parts[0],
            ".".join(path.relative_to(source.parent).parts)[:-3],
        )
        assert package in LAYER or path.parent == source
        for imported in re.findall(r"^\s*(?:from|import) (nogoa\.[\w.]+)", path.read_text(), re.MULTILINE):
            assert module not in NAME_LISTS
            other = imported.split(".")[1]
            below = LAYER.get(other, -1) < LAYER.get(package, 0)
            assert below or other == package or imported in NAME_LISTS, f"{path} imports {imported}"


def test_the_command_and_the_snakefile_start_without_the_numerical_libraries():
    rules = "".join(path.read_text() for path in [ROOT / "Snakefile", *ROOT.glob("workflow/rules/*.smk")])
    imports = "\n".join(re.findall(r"^from nogoa\S* import (?:\([^)]*\)|.*)", rules, re.MULTILINE))
    code = (
        f"import sys, nogoa.cli.main\n{imports}\nprint([m for m in ('numpy', 'pandas') if m in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_manual_lists_the_tables_as_they_are_declared():
    assert manual.PAGE.read_text() == manual.tables_page(), "run python -m nogoa.pipeline.manual"
