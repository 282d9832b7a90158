"""The `spacy-irf` command.

Each subcommand is a module with `add_parser(subparsers)`, which sets `run(args) -> int` as a
default, and may set `prepare(args)` to fill in options from a file. They import spaCy only inside
`run`, so that help and usage errors answer at once.
"""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module, metadata

from spacy_irf.cli.common import EXIT_ERROR, NothingRead, UsageError, guard_inputs, print_error
from spacy_irf.errors import InputError

__all__ = ["main"]

_COMMANDS = ("extract", "glossary", "check", "expand", "report", "evaluate", "finetune")

# What a shell reports for a process ended by SIGINT and by SIGPIPE.
_EXIT_INTERRUPTED = 130
_EXIT_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    parser, commands = _build_parser()
    args = parser.parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print_error(message)
            if args.prepare:
                args.prepare(args)
            with guard_inputs(args):
                status: int = args.run(args)
        sys.stdout.flush()
        return status
    except UsageError as error:
        commands[args.command].error(str(error))
    except InputError as error:
        print_error(error)
        return EXIT_ERROR
    except NothingRead:
        return EXIT_ERROR
    except BrokenPipeError:
        # Python flushes standard output again at exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _EXIT_BROKEN_PIPE
    except OSError as error:
        cause = error.strerror or str(error)
        print_error(f"{error.filename}: {cause}" if error.filename else cause)
        return EXIT_ERROR
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED


def _build_parser() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        prog="spacy-irf",
        description="Find the acronyms in your documents, and what they stand for.",
        epilog="Run `spacy-irf COMMAND --help` for a command's options and examples.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {metadata.version('spacy-irf')}"
    )
    subparsers = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    for name in _COMMANDS:
        import_module(f"{__name__}.{name}").add_parser(subparsers)
    return parser, subparsers.choices
