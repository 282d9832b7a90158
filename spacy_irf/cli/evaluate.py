"""`spacy-irf evaluate`."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from spacy_irf.cli import common
from spacy_irf.corpora import FORMATS, read_corpus
from spacy_irf.errors import InputError
from spacy_irf.escaping import for_terminal

if TYPE_CHECKING:
    from spacy_irf.tools.evaluate import Evaluation

_SPAN_MEASURES = ("acronyms", "long_forms", "links")
_LISTED = {
    "spans": _SPAN_MEASURES,
    **{measure: (measure,) for measure in (*_SPAN_MEASURES, "pairs")},
    "none": (),
}

_EPILOG = """\
measures:
  macro       the official SDU-22 score: acronyms and long forms, averaged
  acronyms    spans whose two character offsets are right
  long_forms  the same
  links       definitions whose acronym and long form are both right
  pairs       each text's distinct (acronym, long form) strings, ignoring case

examples:
  spacy-irf evaluate corrected.jsonl
  spacy-irf evaluate corpus.xml --errors pairs
  spacy-irf evaluate dev.json --model training/danish/model-best --errors none
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "evaluate",
        run,
        summary="score a model on labelled files, and list its errors",
        description="For each labelled file, list what the model missed and what it found "
        "wrongly, then print precision, recall and F1.",
        epilog=_EPILOG,
    )
    parser.add_argument("corpora", nargs="+", metavar="FILE", help="labelled files")
    parser.add_argument("--corpus-format", choices=FORMATS, help="default: detected")
    common.add_encoding_option(parser)
    parser.add_argument(
        "--errors",
        choices=_LISTED,
        default="spans",
        help="which errors to list (default: spans, which is acronyms, long_forms and links)",
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=("text", "jsonl"),
        default="text",
        help="jsonl gives one line a file (default: text)",
    )
    common.add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from spacy_irf.tools.evaluate import evaluate_pipeline
    from spacy_irf.tools.pipeline import load_pipeline

    nlp = load_pipeline(args.model, args.glossary, **common.sense_options(args).given())
    errors = common.ErrorLog()
    with common.open_output(None) as write:
        for path in args.corpora:
            try:
                corpus = read_corpus(path, args.corpus_format, encoding=args.encoding)
            except InputError as error:
                errors(error)
                continue
            if corpus.report.repaired or corpus.report.dropped:
                common.print_error(f"{path}: {corpus.report}")
            result = evaluate_pipeline(nlp, corpus.texts)
            listed = [each for each in result.mistakes if each.measure in _LISTED[args.errors]]
            result = replace(result, mistakes=listed)
            if args.format == "jsonl":
                write(json.dumps({"source": path, **asdict(result)}) + "\n")
            else:
                write("".join(for_terminal(line) + "\n" for line in _text_lines(path, result)))
    return errors.exit_status


def _text_lines(path: str, result: "Evaluation") -> Iterator[str]:
    """The errors come first, so that the scores are what stays on the screen."""
    for mistake in result.mistakes:
        place = f"{mistake.id}:{mistake.offsets[0][0]}" if mistake.offsets else mistake.id
        what = mistake.measure.removesuffix("s").replace("_", " ")
        texts = " = ".join(f'"{text}"' for text in mistake.texts)
        context = f" in: {mistake.context}" if mistake.context else ""
        yield f"{place}: {mistake.kind} {what} {texts}{context}"
    if result.mistakes:
        yield ""
    yield f"{path}: {result.texts:,} text{'' if result.texts == 1 else 's'}"
    yield f"{'':<12}{'precision':>10}{'recall':>10}{'F1':>10}"
    for measure, scores in result.scores.items():
        figures = "".join(f"{100 * scores[name]:>10.2f}" for name in "prf")
        is_guess = result.links_inferred and measure in ("links", "pairs")
        yield f"{measure:<12}{figures}" + ("  (gold links inferred)" if is_guess else "")
    yield ""
