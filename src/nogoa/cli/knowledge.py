"""Fill a folder with the files that the checks need, for use without a network.

nogoa knowledge go-knowledge            fetch what the folder lacks
nogoa knowledge go-knowledge --update   replace its files with today's

Then give `--knowledge go-knowledge` to `nogoa check` or `nogoa audit`.
"""

import argparse
from pathlib import Path

from nogoa.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path)
    add("--update", action="store_true", help="fetch again the files that the folder has already")
    add(
        "--no-taxdump", action="store_true", help="leave out NCBI's taxonomy, which model species do not need"
    )
    add("--mirror", help="fetch https://HOST/PATH from MIRROR/HOST/PATH")


def main(arguments: argparse.Namespace) -> None:
    from nogoa.archives.fetching import Fetcher
    from nogoa.archives.knowledge_files import PUBLISHED, TAXDUMP
    from nogoa.knowledge.fetching import fetch_file

    folder, fetcher = arguments.folder, Fetcher(arguments.mirror)
    folder.mkdir(parents=True, exist_ok=True)
    names = [name for name in PUBLISHED if not (name == TAXDUMP and arguments.no_taxdump)]
    wanted = [name for name in names if arguments.update or not (folder / name).exists()]
    if failed := [name for name in wanted if not fetch_file(name, folder, fetcher)]:
        remedy = "Run this again, or save them there under these names"
        raise InputError(f"could not fetch {', '.join(failed)}. {remedy}", folder)
    kept = len(names) - len(wanted)
    print(
        f"Files fetched: {len(wanted)}."
        + f" Kept as they were: {kept} (--update replaces them)." * bool(kept)
    )
    print(f"Give `--knowledge {folder}` to `nogoa check` or `nogoa audit`.")
