"""`spacy-irf check`, and the rule options that `report` shares with it."""

import argparse
from pathlib import Path

from spacy_irf.cli import common
from spacy_irf.escaping import for_terminal
from spacy_irf.tools.check.settings import RULES, find_settings, known_rules, read_settings

_RULE_LINES = "\n".join(f"  {code:<21}{meaning}" for code, meaning in RULES.items())
_EPILOG = f"""\
rules:
{_RULE_LINES}

exit status: 0 without findings, 1 with findings, 2 if an input could not be read

examples:
  spacy-irf check paper.tex
  spacy-irf check docs/ --allow DNA,PDF --ignore unused
  spacy-irf check intro.md methods.md results.md --together
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "check",
        run,
        summary="lint the use of acronyms in your own writing",
        description="Print `path:line:col: code message` for each problem. Settings come from "
        "[check] in the nearest spacy-irf.toml, or [tool.spacy-irf.check] in pyproject.toml.",
        epilog=_EPILOG,
    )
    add_rule_options(parser)
    common.add_input_options(parser)
    common.add_model_options(parser)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(prepare=_apply_settings)
    group = parser.add_argument_group("checking")
    for option, parse, metavar, meaning in (
        ("--select", _rule_list, "RULES", "run only these rules"),
        ("--ignore", _rule_list, "RULES", "skip these rules"),
        ("--allow", _comma_list, "ACRONYMS", "never report these acronyms"),
    ):
        group.add_argument(
            option, action="extend", type=parse, metavar=metavar, help=f"{meaning} (with commas)"
        )
    group.add_argument(
        "--together",
        action=argparse.BooleanOptionalAction,
        help="read the inputs, in order, as chapters of one document",
    )
    group.add_argument(
        "--config", type=Path, metavar="FILE", help="a settings file to use instead of the nearest"
    )


def _apply_settings(args: argparse.Namespace) -> None:
    """Fill in `args` from the project's settings. `rule_options` is for `check_documents`."""
    settings = read_settings(args.config) if args.config else find_settings(Path.cwd())
    args.config = settings.path
    args.model = args.model or settings.model
    args.glossary = args.glossary or settings.glossary
    # A rule asked for by name runs even where the project ignores it.
    selected = args.select or [code for code in settings.select if code not in settings.ignore]
    args.rule_options = {
        "select": [code for code in selected if code not in (args.ignore or ())],
        "allow": [*settings.allow, *(args.allow or ())],
        "together": settings.together if args.together is None else args.together,
    }


def run(args: argparse.Namespace) -> int:
    errors = common.ErrorLog()
    results = common.find_in_inputs(args, errors)

    from spacy_irf.tools.check.rules import check_documents

    status = common.EXIT_OK
    with common.open_output(None) as write:
        for finding in check_documents(results, **args.rule_options):
            write(for_terminal(str(finding)) + "\n")
            status = common.EXIT_FINDINGS
    return errors.exit_status or status


def _comma_list(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def _rule_list(value: str) -> tuple[str, ...]:
    try:
        return known_rules(_comma_list(value) or [value])
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
