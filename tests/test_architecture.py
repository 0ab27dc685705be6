import re
import subprocess
import sys

from running import ROOT

LAYERS = [
    {"archives", "formats"},
    {"releases", "simulation"},
    {"knowledge"},
    {"noise"},
    {"study", "missing", "associations"},
    {"audit"},
    {"report"},
    {"pipeline"},
    {"steps"},
    {"cli"},
]
LAYER = {package: layer for layer, packages in enumerate(LAYERS) for package in packages}


def test_imports_go_one_way():
    source = ROOT / "src/nogoa"
    for path in source.rglob("*.py"):
        package = path.relative_to(source).parts[0]
        assert package in LAYER or path.parent == source
        for imported in re.findall(r"^\s*(?:from|import) nogoa\.(\w+)", path.read_text(), re.MULTILINE):
            allowed = imported in (package, *(p for p in LAYER if LAYER[p] < LAYER.get(package, 0)))
            assert allowed or imported not in LAYER or path.name == "__main__.py", (
                f"{path} imports {imported}"
            )


def test_the_command_and_the_snakefile_start_without_the_numerical_libraries():
    modules = [
        "nogoa.cli.main",
        *(f"nogoa.pipeline.{path.stem}" for path in ROOT.glob("src/nogoa/pipeline/[a-z]*.py")),
    ]
    code = f"import sys, {', '.join(modules)}; print([m for m in ('numpy', 'pandas') if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
