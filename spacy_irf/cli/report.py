"""`spacy-irf report`."""

import argparse
import sys

from spacy_irf.cli import check, common

_EPILOG = """\
examples:
  spacy-irf report paper.pdf --output report.html
  spacy-irf report docs/ --allow DNA,PDF --title "User guide" --output report.html
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "report",
        run,
        summary="make one HTML page with the marked text, a glossary and the findings",
        description="Write a self-contained page: the text with each mention linked to its "
        "definition, a searchable glossary, and the findings of `check`, under the same settings.",
        epilog=_EPILOG,
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="default: standard output, unless it is a terminal"
    )
    parser.add_argument("--title", default="Acronym report", help="the page's heading")
    check.add_rule_options(parser)
    common.add_input_options(parser)
    common.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.output is None and sys.stdout.isatty():
        raise common.UsageError("name the page to write: --output report.html")
    errors = common.ErrorLog()
    results = check.find_for_rules(args, errors)

    from spacy_irf.tools.report.rendering import render_report

    with common.open_output(args.output) as write:
        write(render_report(results, title=args.title, **args.rule_options))
    return errors.exit_status
