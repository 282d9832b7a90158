"""`spacy-irf finetune`."""

import argparse
import os
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_irf.cli import common
from spacy_irf.corpora import FORMATS, read_corpus
from spacy_irf.corpora.splitting import corpus_files, cut_into_pieces, hold_out
from spacy_irf.errors import InputError
from spacy_irf.escaping import for_terminal
from spacy_irf.records import LabelledText

if TYPE_CHECKING:
    from spacy_irf.tools.evaluate import Evaluation

_MIN_TEXTS = 5
_EPILOG = """\
examples:
  spacy-irf extract notes/ --format jsonl --with-text --output mine.jsonl
  (correct mine.jsonl, so that it lists every mention of every acronym)
  spacy-irf finetune mine.jsonl --output my-model
  spacy-irf extract more-notes/ --model my-model
"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "finetune",
        run,
        summary="teach a model your own labelled examples",
        description="Train a model further on labelled files, save it as a spaCy pipeline, and "
        "print its scores on held-out texts before and after. A few dozen examples are enough.",
        epilog=_EPILOG,
    )
    parser.add_argument(
        "data",
        nargs="+",
        type=Path,
        metavar="DATA",
        help="labelled files, or a folder with train* and optionally dev* files",
    )
    parser.add_argument(
        "-o", "--output", dest="folder", type=Path, required=True, help="a new or empty folder"
    )
    parser.add_argument(
        "--model",
        metavar="NAME",
        help="a trained pipeline's folder or package to start from (default: the bundled model)",
    )
    scoring = parser.add_mutually_exclusive_group()
    scoring.add_argument(
        "--dev",
        action="append",
        type=Path,
        metavar="FILE",
        help="a labelled file to score on (default: a slice of DATA, which is then not learnt)",
    )
    scoring.add_argument(
        "--no-dev", action="store_true", help="hold nothing out, and print no scores"
    )
    parser.add_argument("--corpus-format", choices=FORMATS, help="default: detected")
    common.add_encoding_option(parser)
    training = parser.add_argument_group("training")
    training.add_argument(
        "--epochs",
        type=int,
        metavar="N",
        help="passes over the data (default: 5, or more for a small corpus)",
    )
    training.add_argument(
        "--learn-rate",
        type=float,
        metavar="RATE",
        help="for all but the words, which always learn fast. A higher rate suits thousands of "
        "examples, and forgets more (default: that of the package's finetune.cfg)",
    )
    training.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")


def run(args: argparse.Namespace) -> int:
    _check_numbers(args)
    train, dev = _train_and_dev(args)

    from spacy_irf.tools.evaluate import evaluate_pipeline
    from spacy_irf.tools.finetune import claim_folder, finetune, save_pipeline
    from spacy_irf.tools.pipeline import load_pipeline

    nlp = load_pipeline(args.model)
    claim_folder(args.folder)
    before = evaluate_pipeline(nlp, dev)
    finetune(nlp, train, epochs=args.epochs, learn_rate=args.learn_rate, seed=args.seed)
    save_pipeline(nlp, args.folder)
    lines = [f"Texts: {len(train):,} learnt, {len(dev):,} held out"]
    if dev:
        lines += _score_lines(before, evaluate_pipeline(nlp, dev))
    # A bare name may also be a bundled model's or a package's.
    lines.append(f"Use it with --model {shlex.quote(os.path.join(os.curdir, args.folder))}")
    with common.open_output(None) as write:
        write("".join(for_terminal(line) + "\n" for line in lines))
    return common.EXIT_OK


def _check_numbers(args: argparse.Namespace) -> None:
    if args.epochs is not None and args.epochs < 1:
        raise common.UsageError("--epochs must be at least 1")
    if args.learn_rate is not None and not 0 < args.learn_rate < 1:
        raise common.UsageError("--learn-rate must lie between 0 and 1")
    if not 0 <= args.seed < 2**32:
        raise common.UsageError(f"--seed must be 0 to {2**32 - 1}")


def _train_and_dev(args: argparse.Namespace) -> tuple[list[LabelledText], list[LabelledText]]:
    source = ", ".join(map(str, args.data))
    files = [corpus_files(path) for path in args.data]
    train = _read((path for paths, _ in files for path in paths), args)
    if not any(each.labels.acronyms for each in train):
        raise InputError(source, "has no labelled acronyms to learn from")
    if args.no_dev:
        return train, []
    dev = _read(args.dev or (path for _, paths in files for path in paths), args)
    if not dev:
        if len(train) < _MIN_TEXTS:
            train = [piece for each in train for piece in cut_into_pieces(each)]
        if len(train) < _MIN_TEXTS:
            cause = f"has too little text to hold some out; give {_MIN_TEXTS} texts"
            raise InputError(source, f"{cause}, --dev or --no-dev")
        train, dev = hold_out(train, 0.1)
    held_out = {each.text for each in dev}
    train = [each for each in train if each.text not in held_out]
    if not any(each.labels.acronyms for each in train):
        cause = "every text with an acronym is among those held out; give more, or --no-dev"
        raise InputError(source, cause)
    return train, dev


def _read(paths: Iterable[Path], args: argparse.Namespace) -> list[LabelledText]:
    texts = []
    for path in paths:
        corpus = read_corpus(path, args.corpus_format, encoding=args.encoding)
        if corpus.report.repaired or corpus.report.dropped:
            common.print_error(f"{path}: {corpus.report}")
        texts += corpus.texts
    return texts


def _score_lines(before: "Evaluation", after: "Evaluation") -> Iterator[str]:
    yield f"{'F1':<12}{'before':>10}{'after':>10}"
    for measure in after.scores:
        figures = "".join(f"{100 * each.scores[measure]['f']:>10.2f}" for each in (before, after))
        yield f"{measure:<12}{figures}"
