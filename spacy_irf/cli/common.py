"""What the commands share: options, input, output and one-line errors."""

import argparse
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from spacy_irf.errors import InputError
from spacy_irf.tools.output import for_terminal

if TYPE_CHECKING:
    from spacy_irf.documents import Document

EXIT_OK = 0
EXIT_FINDINGS = 1
EXIT_ERROR = 2

STDIN = "-"

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class UsageError(Exception):
    """Options that do not fit together. `main` prints it under the command's usage line."""


class ErrorLog:
    """Prints each bad input as it is met, so that the others are still processed."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        self.count += 1
        print_error(error)

    @property
    def exit_status(self) -> int:
        return EXIT_ERROR if self.count else EXIT_OK


def print_error(message: object) -> None:
    print(f"spacy-irf: {for_terminal(str(message))}", file=sys.stderr)


def add_command(
    subparsers: Subparsers,
    name: str,
    run: Callable[[argparse.Namespace], int],
    *,
    summary: str,
    description: str,
    epilog: str,
) -> argparse.ArgumentParser:
    """Add a subcommand. The description is wrapped; the epilog keeps its lines."""
    parser = subparsers.add_parser(
        name,
        help=summary,
        description=textwrap.fill(description, width=79),
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run)
    return parser


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument(
        "--model",
        metavar="NAME",
        help="'default', 'open' (trained without non-commercial data), "
        "or a trained pipeline's folder or package",
    )
    group.add_argument(
        "--glossary",
        metavar="FILE",
        help="a CSV or JSON file of long forms, for acronyms that a text leaves undefined",
    )


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="INPUT",
        help="files or folders; '-' or nothing reads standard input",
    )
    group = parser.add_argument_group("input")
    group.add_argument(
        "--input-format",
        metavar="FORMAT",
        help="how to read the inputs (default: by file extension)",
    )
    group.add_argument(
        "--text-field",
        default="text",
        metavar="NAME",
        help="the field of a record that holds its text (default: text)",
    )
    group.add_argument(
        "--id-field",
        default="id",
        metavar="NAME",
        help="the field of a record that names it (default: id)",
    )


def input_paths(args: argparse.Namespace) -> list[str]:
    """The inputs named, or standard input unless that would sit waiting for the keyboard."""
    if not args.inputs and sys.stdin.isatty():
        raise UsageError("name a file or folder, or pipe text in")
    return args.inputs or [STDIN]


def read_inputs(args: argparse.Namespace, errors: ErrorLog) -> Iterator["Document"]:
    paths = input_paths(args)

    from spacy_irf.documents import read_documents

    return read_documents(
        paths,
        text_field=args.text_field,
        id_field=args.id_field,
        input_format=args.input_format,
        on_error=errors,
    )
