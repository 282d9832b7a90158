"""What the commands share: options, input, output and one-line errors."""

import argparse
import io
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TypeAlias

from spacy_irf.documents import INPUT_FORMATS, Document, read_documents
from spacy_irf.errors import InputError
from spacy_irf.escaping import for_terminal
from spacy_irf.files import atomic_write
from spacy_irf.records import Acronym

EXIT_OK = 0
EXIT_FINDINGS = 1
EXIT_ERROR = 2

STDIN = "-"

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class UsageError(Exception):
    """Options that do not fit together. `main` prints it under the command's usage line."""


class NothingRead(Exception):
    """Every input was bad, and has been reported. An earlier output file is left as it is."""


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
        choices=INPUT_FORMATS,
        metavar="FORMAT",
        help=f"one of {', '.join(INPUT_FORMATS)} (default: by file extension)",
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


def read_inputs(args: argparse.Namespace, errors: ErrorLog) -> Iterator[Document]:
    return read_documents(
        input_paths(args),
        text_field=args.text_field,
        id_field=args.id_field,
        input_format=args.input_format,
        on_error=errors,
    )


def find_in_inputs(
    args: argparse.Namespace, errors: ErrorLog
) -> Iterator[tuple[Document, list[Acronym]]]:
    """Each input document with its acronyms. The model loads once there is something to read."""
    output = getattr(args, "output", None)
    if any(_is_same_file(path, output) for path in [*input_paths(args), args.glossary or ""]):
        raise UsageError("--output would overwrite an input")
    # An earlier run's output may lie in an input folder.
    documents = (
        each for each in read_inputs(args, errors) if not _is_same_file(each.source, output)
    )
    first = next(documents, None)
    if first is None:
        if not errors.count:
            raise UsageError("--output would overwrite the only input")
        raise NothingRead

    from spacy_irf.tools.pipeline import find_acronyms, load_pipeline

    return find_acronyms(load_pipeline(args.model, args.glossary), chain([first], documents))


def _is_same_file(path: str, other: str | None) -> bool:
    try:
        return other is not None and os.path.isfile(other) and os.path.samefile(path, other)
    except OSError:
        return False


@contextmanager
def open_output(path: str | None) -> Iterator[Callable[[str], object]]:
    """A function that writes to a file or, without one, to standard output.

    Files and pipes get exactly the text, as UTF-8. A terminal gets it without control codes.
    """
    if path not in (None, "-"):
        with atomic_write(str(path)) as stream:
            yield stream.write
    elif sys.stdout.isatty():
        yield _write_to_terminal
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout.write


def _write_to_terminal(text: str) -> None:
    shown = re.sub(r"[^\t\n]+", lambda run: for_terminal(run[0]), re.sub(r"\r\n?", "\n", text))
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write(shown.encode(encoding, "backslashreplace").decode(encoding))
