"""`spacy-irf glossary`."""

import argparse
from pathlib import Path

from spacy_irf.cli import common
from spacy_irf.documents.tabular import Fields
from spacy_irf.senses.writing import GLOSSARY_FORMATS, format_glossary
from spacy_irf.tools.model import Model

_FORMAT_OF_SUFFIX = {".csv": "csv", ".json": "json", ".tex": "latex"}
# With their evidence, about as many as `--glossary` can read back.
_JSON_SENSES = 60_000

_EPILOG = """\
examples:
  spacy-irf glossary papers/
  spacy-irf glossary papers/ --output glossary.csv     # for --glossary, or a spreadsheet
  spacy-irf glossary wiki/ --output senses.json        # with the evidence for --resolve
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
    parser.add_argument(
        "--max-senses",
        type=common.positive_number,
        metavar="N",
        help=f"keep the commonest, in bounded memory (default: {_JSON_SENSES} for json, else all)",
    )
    parser.add_argument(
        "--workers",
        type=common.positive_number,
        default=1,
        metavar="N",
        help="processes that run the model (default: 1)",
    )
    common.add_input_options(parser)
    common.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    suffix = Path(args.output or "").suffix.lower()
    if suffix == ".xlsx" and not args.format:
        raise common.UsageError(
            "workbooks are not written; name the output .csv, which Excel opens"
        )
    errors = common.ErrorLog()
    model = Model(args.model, args.glossary, common.sense_options(args))
    sources, fields = common.input_sources(args), Fields(args.text_field, args.id_field)

    from spacy_irf.tools.glossary import glossary_of_sources

    output_format = args.format or _FORMAT_OF_SUFFIX.get(suffix, "markdown")
    max_senses = args.max_senses or (_JSON_SENSES if output_format == "json" else None)
    with common.open_output(args.output) as write:
        entries = glossary_of_sources(
            sources, fields, model, workers=args.workers, max_senses=max_senses, on_error=errors
        )
        if entries is None:
            raise common.NothingRead
        write(
            format_glossary(
                [each for each in entries if each.count >= args.min_count], output_format
            )
        )
    return errors.exit_status
