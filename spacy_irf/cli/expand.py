"""`spacy-irf expand`."""

import argparse
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from spacy_irf.cli import common

if TYPE_CHECKING:
    from spacy_irf.tools.expand.outputs import Output

_EPILOG = """\
examples:
  spacy-irf expand paper.md --output expanded.md
  spacy-irf expand papers/ --glossary glossary.csv --output expanded.jsonl
  spacy-irf expand wiki/ --first paragraph --into expanded/
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "expand",
        run,
        summary="write long forms in at each mention, for search and retrieval",
        description="Turn each 'MRI' into 'MRI (magnetic resonance imaging)', so that a passage "
        "cut out of the text still makes sense. Only prose changes: definitions, markup, "
        "addresses and code stay as they are. PDF, DOCX and records come out as plain text.",
        epilog=_EPILOG,
    )
    parser.add_argument(
        "--first",
        choices=("document", "paragraph"),
        help="expand only an acronym's first mention in each of these (default: every mention)",
    )
    parser.add_argument(
        "--replace", action="store_true", help="write the long form in place of the acronym"
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=("text", "jsonl"),
        help="jsonl gives a line a document, with its id, text and insertions "
        "(default: jsonl if the output is named .jsonl, else text)",
    )
    outputs = parser.add_mutually_exclusive_group()
    outputs.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    outputs.add_argument(
        "--into",
        metavar="FOLDER",
        help="write a file for each input file, under the same relative path",
    )
    common.add_input_options(parser)
    common.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    errors = common.ErrorLog()
    if args.into is None:
        _write_stream(args, _expand_inputs(args, errors))
    else:
        _write_folder(args, errors)
    return errors.exit_status


def _expand_inputs(args: argparse.Namespace, errors: common.ErrorLog) -> Iterator["Output"]:
    results = common.find_in_inputs(args, errors)

    from spacy_irf.tools.expand.outputs import expand_results

    return expand_results(results, first=args.first, replace=args.replace)


def _write_stream(args: argparse.Namespace, outputs: Iterable["Output"]) -> None:
    by_suffix = "jsonl" if (args.output or "").lower().endswith(".jsonl") else "text"
    separator = ""
    with common.open_output(args.output) as write:
        for output in outputs:
            if output.is_included and not _is_named(output.source, args.inputs):
                if output.expansion.insertions:
                    hint = "is included, and is written only with --into FOLDER"
                    common.print_error(f"{output.source}: {hint}")
            elif (args.format or by_suffix) == "jsonl":
                write(output.as_jsonl())
            else:
                write(separator + output.as_text())
                separator = "\n" if output.expansion.text.endswith("\n") else "\n\n"


def _is_named(source: str, inputs: Iterable[str]) -> bool:
    """Itself, or by a folder that holds it."""
    path = os.path.join(os.path.abspath(source), "")
    return any(path.startswith(os.path.join(os.path.abspath(each), "")) for each in inputs)


def _write_folder(args: argparse.Namespace, errors: common.ErrorLog) -> None:
    if not args.inputs or common.STDIN in args.inputs:
        raise common.UsageError("--into needs named files or folders, not standard input")

    from spacy_irf.tools.expand.mirror import Mirror

    mirror = Mirror(args.into, args.inputs, args.input_format, args.glossary, args.model)
    mirror.write(_expand_inputs(args, errors), args.format, errors)
