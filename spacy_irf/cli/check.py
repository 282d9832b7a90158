"""`spacy-irf check`, and the rule options that `report` shares with it."""

import argparse
import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_irf.cli import common
from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document, Position
from spacy_irf.errors import InputError
from spacy_irf.records import Acronym
from spacy_irf.senses.reading import as_mapping, read_glossary
from spacy_irf.tools.check.baseline import Baseline
from spacy_irf.tools.check.finding import Finding
from spacy_irf.tools.check.formats import FORMATS
from spacy_irf.tools.check.rules import WELL_KNOWN_RULES, check_documents, readers_know
from spacy_irf.tools.check.settings import RULES, find_settings, known_rules, read_settings
from spacy_irf.tools.output_guard import is_same_file

_RULE_LINES = "\n".join(f"  {code:<21}{meaning}" for code, meaning in RULES.items())
_EPILOG = f"""\
rules:
{_RULE_LINES}

exit status: 0 without findings, 1 with findings, 2 if an input could not be read

examples:
  spacy-irf check paper.tex --well-known
  spacy-irf check docs/ --allow DNA,PDF --ignore unused
  spacy-irf check intro.md methods.md results.md --together
  spacy-irf check docs/ --baseline .acronyms.json --update-baseline
  spacy-irf check docs/ --baseline .acronyms.json --format github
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
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    parser.add_argument("--baseline", metavar="FILE", help="report only what this file lacks")
    parser.add_argument(
        "--update-baseline",
        action="store_true",
        help="write the findings to the baseline instead of reporting them",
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
        (
            "--allow",
            _comma_list,
            "ACRONYMS",
            "never report these acronyms or patterns, as in 'IL-*'",
        ),
    ):
        group.add_argument(
            option, action="extend", type=parse, metavar=metavar, help=f"{meaning} (with commas)"
        )
    group.add_argument(
        "--well-known",
        action=argparse.BooleanOptionalAction,
        help="pass over the acronyms that readers know, such as PDF and DNA (recommended)",
    )
    group.add_argument(
        "--min-confidence",
        type=_confidence,
        metavar="P",
        help="drop findings that the model is less sure of, from 0 (the default) to 1",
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
    args.baseline = getattr(args, "baseline", None) or settings.baseline
    _protect_baseline(args)
    # A rule asked for by name runs even where the project ignores it.
    selected = args.select or [code for code in settings.select if code not in settings.ignore]
    args.rule_options = {
        "select": [code for code in selected if code not in (args.ignore or ())],
        "allow": [*settings.allow, *(args.allow or ())],
    }
    for name in ("together", "well_known", "min_confidence"):
        option = getattr(args, name)
        args.rule_options[name] = getattr(settings, name) if option is None else option


def find_for_rules(
    args: argparse.Namespace, errors: common.ErrorLog
) -> Iterator[tuple[Document, list[Acronym]]]:
    """As `find_in_inputs`. The rules learn of the glossary, in which `resolve` may abstain."""
    if args.resolve and args.glossary:
        glossary = read_glossary(args.glossary)
        # A pipe can be read only once.
        args.glossary = as_mapping(glossary)
        fold = str.lower if args.ignore_case else str
        keys = {fold(mention_key(short)) for short in glossary}
        args.rule_options["in_glossary"] = lambda key: fold(key) in keys
    return common.find_in_inputs(args, errors)


def _protect_baseline(args: argparse.Namespace) -> None:
    if not getattr(args, "update_baseline", False):
        if is_same_file(args.baseline, common.output_path(args)):
            raise InputError(args.output, "is the baseline too, and would be overwritten")
    elif args.baseline in (None, "-"):
        raise common.UsageError("--update-baseline needs --baseline FILE, or the setting")
    elif args.output is not None:
        raise common.UsageError("--update-baseline writes no findings, so it takes no --output")
    else:
        # It is then guarded as any output is.
        args.output = args.baseline


def run(args: argparse.Namespace) -> int:
    baseline = None
    if args.baseline:
        baseline = Baseline(Path(args.baseline), may_be_new=args.update_baseline)
    errors = common.ErrorLog()
    results = find_for_rules(args, errors)
    if baseline and args.update_baseline:
        _update(baseline, results, args)
        return errors.exit_status

    findings = _distinct_findings(results, args)
    tally = _Tally(looks_up=not args.rule_options["well_known"] and args.well_known is None)
    findings = tally.count(baseline.new_findings(findings) if baseline else findings)
    with common.open_output(args.output) as write:
        for piece in FORMATS[args.format](findings):
            write(piece)
    if tally.well_known:
        common.print_error(
            f"--well-known would pass over {tally.well_known} of {tally.findings} findings, "
            f"on acronyms that readers know, such as {tally.example}"
        )
    return errors.exit_status or (common.EXIT_FINDINGS if tally.findings else common.EXIT_OK)


def _distinct_findings(
    results: Iterable[tuple[Document, list[Acronym]]], args: argparse.Namespace
) -> Iterator[Finding]:
    """Two LaTeX documents may include one file, and find the same in it."""
    seen: set[tuple[str, Position, str, str]] = set()
    for finding in check_documents(results, **args.rule_options):
        if finding.path != finding.document.source:
            path = os.path.abspath(finding.path)
            key = path, finding.position, finding.code, finding.acronym.short
            if key in seen:
                continue
            seen.add(key)
        yield finding


class _Tally:
    def __init__(self, looks_up: bool) -> None:
        self._looks_up = looks_up
        self.findings = self.well_known = 0
        self.example = ""

    def count(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            self.findings += 1
            short = finding.acronym.short
            if self._looks_up and finding.code in WELL_KNOWN_RULES and readers_know(short):
                self.well_known += 1
                self.example = self.example or short
            yield finding


def _update(
    baseline: Baseline, results: Iterable[tuple[Document, list[Acronym]]], args: argparse.Namespace
) -> None:
    files: set[str] = set()

    def noting_files() -> Iterator[tuple[Document, list[Acronym]]]:
        for document, acronyms in results:
            files.update([document.source], (each.source for each in document._included))
            yield document, acronyms

    findings = list(_distinct_findings(noting_files(), args))
    baseline.update(findings, files, args.rule_options["select"])
    common.print_error(f"{args.baseline}: findings accepted from this run: {len(findings)}")


def _confidence(value: str) -> float:
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not 0 <= number <= 1:
        raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, not {value!r}")
    return number


def _comma_list(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def _rule_list(value: str) -> tuple[str, ...]:
    try:
        return known_rules(_comma_list(value) or [value])
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
