"""`spacy-irf extract`: the acronyms of each document."""

import argparse
import sys
from pathlib import Path

from spacy_irf.cli import common
from spacy_irf.errors import InputError
from spacy_irf.tools.extract.formats import OUTPUT_FORMATS

_EXAMPLES = """\
examples:
  spacy-irf extract paper.pdf notes/
  spacy-irf extract abstracts.csv --text-field abstract --output acronyms.jsonl
  spacy-irf extract corpus/ --output-dir results/ --workers 8

exit status: 0, or 2 if any file or record could not be read"""


def add_parser(subparsers: common.Subparsers) -> None:
    parser = common.add_command(
        subparsers,
        "extract",
        run,
        summary="list the acronyms of each document, with their long forms",
        description="List every mention of an acronym with its long form, for one file or a whole "
        "corpus. Reads plain text, Markdown, HTML, LaTeX, DOCX, PDF, JSONL, CSV and Parquet.",
        epilog=_EXAMPLES,
    )
    common.add_input_options(parser)
    common.add_model_options(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format",
        choices=OUTPUT_FORMATS,
        help="default: by the extension of --output, jsonl for --output-dir, otherwise table",
    )
    output.add_argument(
        "--with-text",
        action="store_true",
        help="add each document's text to jsonl or parquet, to correct and train on",
    )
    target = output.add_mutually_exclusive_group()
    target.add_argument(
        "-o", "--output", metavar="FILE", help="write one file, whole or not at all"
    )
    target.add_argument(
        "--output-dir",
        metavar="FOLDER",
        help="write numbered parts; the same command resumes a run that was stopped",
    )
    corpus = parser.add_argument_group("a whole corpus")
    corpus.add_argument(
        "--workers",
        type=common.positive_number,
        metavar="N",
        help="processes that run the model (default: 1, or with --ray every core)",
    )
    corpus.add_argument(
        "--shard-size",
        type=common.positive_number,
        metavar="N",
        help="the most documents in a part of --output-dir (default: 1000)",
    )
    corpus.add_argument(
        "--ray",
        metavar="ADDRESS",
        help="run on Ray Data: 'local', 'auto' for the cluster of this node, or HOST:PORT",
    )


def run(args: argparse.Namespace) -> int:
    inputs = common.input_paths(args)
    output = common.output_path(args)
    output_format = args.format or _default_format(args)
    is_on_screen = not (output or args.output_dir) and sys.stdout.isatty()
    if args.with_text and output_format not in ("jsonl", "parquet"):
        raise common.UsageError("--with-text needs --format jsonl or parquet")
    if is_on_screen and OUTPUT_FORMATS[output_format].is_binary:
        raise common.UsageError(f"--format {output_format} is binary; name a file with --output")
    if args.ray and not (output or args.output_dir):
        raise common.UsageError("--ray needs --output-dir or --output")
    if args.shard_size and not args.output_dir:
        raise common.UsageError("--shard-size needs --output-dir")

    from tqdm import tqdm

    from spacy_irf.tools.extract.run import DEFAULT_SHARD_SIZE, extract

    errors = common.ErrorLog()

    def report(error: InputError) -> None:
        with tqdm.external_write_mode(sys.stderr):
            errors(error)

    # Results on the screen are their own progress.
    with tqdm(unit=" documents", disable=is_on_screen or not sys.stderr.isatty()) as progress:
        extract(
            inputs,
            output,
            output_dir=args.output_dir,
            output_format=output_format,
            with_text=args.with_text,
            model=args.model,
            glossary=args.glossary,
            workers=args.workers,
            ray_address=args.ray,
            shard_size=args.shard_size or DEFAULT_SHARD_SIZE,
            text_field=args.text_field,
            id_field=args.id_field,
            input_format=args.input_format,
            encoding=args.encoding,
            on_error=report,
            on_progress=progress.update,
            **common.sense_options(args).given(),
        )
    return errors.exit_status


def _default_format(args: argparse.Namespace) -> str:
    if args.output_dir:
        return "jsonl"
    suffix = Path(args.output or "").suffix.lower()
    by_suffix = {each.suffix: name for name, each in OUTPUT_FORMATS.items()} | {".json": "jsonl"}
    return by_suffix.get(suffix, "jsonl" if args.with_text else "table")
