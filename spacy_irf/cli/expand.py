"""`spacy-irf expand`."""

import argparse
import json

from spacy_irf.cli import common

_EPILOG = """\
examples:
  spacy-irf expand paper.md --output expanded.md
  spacy-irf expand papers/ --glossary glossary.csv --output expanded.jsonl
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "expand",
        run,
        summary="write long forms in at each mention, for search and retrieval",
        description="Turn each 'MRI' into 'MRI (magnetic resonance imaging)', so that a passage "
        "cut out of the text still makes sense. Definitions, markup and all else are unchanged. "
        "PDF and DOCX come out as plain text.",
        epilog=_EPILOG,
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=("text", "jsonl"),
        help="jsonl gives a line a document, with its id, text and insertions "
        "(default: jsonl if the output is named .jsonl, else text)",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    common.add_input_options(parser)
    common.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    errors = common.ErrorLog()
    results = common.find_in_inputs(args, errors)

    from spacy_irf.tools.expand import expand_document

    by_suffix = "jsonl" if (args.output or "").lower().endswith(".jsonl") else "text"
    separator = ""
    with common.open_output(args.output) as write:
        for document, acronyms in results:
            expansion = expand_document(document, acronyms)
            if (args.format or by_suffix) == "jsonl":
                insertions = [insertion._asdict() for insertion in expansion.insertions]
                record = {"id": document.id, "text": expansion.text, "insertions": insertions}
                write(json.dumps(record, ensure_ascii=False) + "\n")
            else:
                write(separator + expansion.text)
                separator = "\n" if expansion.text.endswith("\n") else "\n\n"
    return errors.exit_status
