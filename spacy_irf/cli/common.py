"""What the commands share: options, input, output and one-line errors."""

import argparse
import io
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain
from typing import TypeAlias

from spacy_irf.charsets import check_encoding
from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.documents import INPUT_FORMATS, Document
from spacy_irf.documents.reading import parse_item, read_items
from spacy_irf.documents.sources import Source, find_sources, warn_of_passed_over
from spacy_irf.documents.tabular import Fields
from spacy_irf.errors import InputError
from spacy_irf.escaping import for_terminal
from spacy_irf.files import atomic_write
from spacy_irf.records import Acronym
from spacy_irf.senses.options import SenseOptions
from spacy_irf.tools.model import Model
from spacy_irf.tools.output_guard import guard_output, is_same_file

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
    parser.set_defaults(run=run, prepare=None)
    return parser


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument(
        "--model",
        metavar="NAME",
        help="a trained pipeline's folder or package (default: the bundled model)",
    )
    group.add_argument(
        "--glossary",
        metavar="FILE",
        help="a CSV, JSON or Excel file of long forms, for acronyms that a text leaves undefined",
    )
    for option, meaning in (
        ("--match-glossary", "find the glossary's entries even where the model marks nothing"),
        ("--ignore-case", "as --match-glossary, whatever the capitals"),
        ("--resolve", "guess what undefined acronyms mean, and choose among a glossary's senses"),
    ):
        group.add_argument(option, action=argparse.BooleanOptionalAction, help=meaning)
    group.add_argument(
        "--resolve-threshold",
        type=_probability,
        metavar="P",
        help="with --resolve, the lowest probability at which a meaning is given",
    )


def _probability(value: str) -> float:
    with suppress(ValueError):
        if 0 <= float(value) <= 1:
            return float(value)
    raise argparse.ArgumentTypeError(f"{value!r} is not a number from 0 to 1")


def positive_number(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"{value!r} is not a whole number of at least 1")
    return int(value)


def sense_options(args: argparse.Namespace) -> SenseOptions:
    # A saved pipeline may bring what these options need.
    if args.model is None or args.model in BUNDLED_NAMES:
        if args.resolve_threshold is not None and not args.resolve:
            raise UsageError("--resolve-threshold needs --resolve")
        if (args.match_glossary or args.ignore_case) and not args.glossary:
            raise UsageError("--match-glossary and --ignore-case need --glossary")
    return SenseOptions(args.resolve, args.resolve_threshold, args.match_glossary, args.ignore_case)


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
    add_encoding_option(group)


def add_encoding_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--encoding",
        type=_encoding,
        metavar="NAME",
        help="of the inputs, such as utf-8, windows-1250 or gbk (default: detected)",
    )


def _encoding(name: str) -> str | None:
    try:
        return check_encoding(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def input_paths(args: argparse.Namespace) -> list[str]:
    """The inputs named, or standard input unless that would sit waiting for the keyboard."""
    if not args.inputs and sys.stdin.isatty():
        raise UsageError("name a file or folder, or pipe text in")
    return args.inputs or [STDIN]


def guard_inputs(args: argparse.Namespace) -> AbstractContextManager[None]:
    """`main` runs every command inside this. The function `extract` applies the guard itself."""
    if output_path(args) is None or args.command == "extract":
        return nullcontext()
    return guard_output(
        output_path(args),
        input_paths(args),
        input_format=args.input_format,
        glossary=args.glossary,
        settings=getattr(args, "config", None),
        model=args.model,
    )


def output_path(args: argparse.Namespace) -> str | None:
    output = getattr(args, "output", None)
    return None if output == "-" else output


def input_sources(args: argparse.Namespace) -> list[Source | InputError]:
    passed_over: list[str] = []
    found = find_sources(
        input_paths(args), args.input_format, args.encoding, passed_over=passed_over
    )
    # An earlier run's output may lie in an input folder.
    sources = [
        source
        for source in found
        if isinstance(source, InputError) or not is_same_file(source.path, output_path(args))
    ]
    warn_of_passed_over(path for path in passed_over if not is_same_file(path, output_path(args)))
    return sources


def read_inputs(args: argparse.Namespace, errors: ErrorLog) -> Iterator[Document]:
    sources = input_sources(args)
    for item in map(parse_item, read_items(sources, Fields(args.text_field, args.id_field))):
        if isinstance(item, Document):
            yield item
        else:
            errors(item)


def find_in_inputs(
    args: argparse.Namespace, errors: ErrorLog
) -> Iterator[tuple[Document, list[Acronym]]]:
    """Each input document with its acronyms. The model loads once there is something to read."""
    model = Model(args.model, args.glossary, sense_options(args))
    documents = read_inputs(args, errors)
    first = next(documents, None)
    if first is None:
        raise NothingRead
    return model.find(chain([first], documents))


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
