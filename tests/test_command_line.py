import os
import subprocess
import sys


def test_help_imports_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "nogoa", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "requests", "snakemake"}


def test_a_reader_that_leaves_early_gets_no_error_message(tmp_path):
    (tmp_path / "list.tsv").write_text("gene\tterm\na\tGO:0000001\nb\tGO:0000002\n")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "nogoa", "compare", "list.tsv", "list.tsv"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")
