"""`spacy-irf glossary`."""

import argparse
from pathlib import Path

from spacy_irf.cli import common
from spacy_irf.senses.writing import GLOSSARY_FORMATS, format_glossary

_FORMAT_OF_SUFFIX = {".csv": "csv", ".json": "json", ".tex": "latex"}

_EPILOG = """\
examples:
  spacy-irf glossary papers/
  spacy-irf glossary papers/ --output glossary.csv     # for --glossary, or a spreadsheet
  spacy-irf glossary thesis.tex --output acronyms.tex  # for LaTeX's glossaries package
  spacy-irf glossary corpus.jsonl --format solr --min-count 5
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "glossary",
        run,
        summary="merge the definitions of many documents into one list",
        description="List each acronym with its long form, its count and its sources. "
        "Spellings of one long form share an entry, and different senses get one each.",
        epilog=_EPILOG,
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=GLOSSARY_FORMATS,
        help="default: by the output's extension (.csv, .json, .tex), else markdown; "
        "solr is also Elasticsearch's synonym format",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--min-count",
        type=int,
        default=1,
        metavar="N",
        help="leave out senses with fewer mentions than this",
    )
    common.add_input_options(parser)
    common.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    errors = common.ErrorLog()
    results = common.find_in_inputs(args, errors)

    from spacy_irf.senses.building import build_glossary

    by_suffix = _FORMAT_OF_SUFFIX.get(Path(args.output or "").suffix.lower(), "markdown")
    with common.open_output(args.output) as write:
        entries = [entry for entry in build_glossary(results) if entry.count >= args.min_count]
        write(format_glossary(entries, args.format or by_suffix))
    return errors.exit_status
