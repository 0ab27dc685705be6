"""Parses the command line. Each command imports its libraries only when it runs."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from nogoa.cli import audit, check, compare, demo, download, knowledge, picture, releases, rules, run, train
from nogoa.errors import InputError
from nogoa.memory import collect_rarely

COMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (run, demo, audit, check, knowledge, releases, rules, compare, picture, train, download)
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("nogoa", description="Find noisy Gene Ontology annotations.")
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in COMMANDS.items():
        summary = (module.__doc__ or "").split("\n")[0]
        command = commands.add_parser(
            name,
            help=summary,
            description=module.__doc__,
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.set_defaults(command=module)
        module.add_arguments(command)
    arguments, others = parser.parse_known_args(argv)
    if arguments.version:
        from importlib.metadata import version

        print(f"nogoa {version('nogoa')}")
        return 0
    if "command" not in arguments:
        parser.error("name a command")
    if others and "snakemake" not in arguments:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    arguments.snakemake = others
    logging.basicConfig(format="nogoa: %(message)s")
    logging.getLogger("nogoa").setLevel(logging.INFO)
    collect_rarely()
    with suppress(KeyboardInterrupt):
        try:
            status = arguments.command.main(arguments) or 0
            sys.stdout.flush()
            return status
        except BrokenPipeError:
            # A reader such as `head` has left. Python would try the pipe again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        except (InputError, OSError) as error:
            print(f"nogoa: error: {error}", file=sys.stderr)
            return 2
    return 130
