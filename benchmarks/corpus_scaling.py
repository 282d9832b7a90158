"""Time `spacy-irf extract` on corpora of several sizes, and with several workers.

Prints a Markdown table, and with --docs writes it into that page. Needs an idle machine.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import psutil
from defusedxml import ElementTree

from benchmarks.machine import processor
from benchmarks.page import replace_section

PUBMED_ABSTRACTS = 36_000_000
SAMPLING_SECONDS = 0.25


class Run(NamedTuple):
    abstracts: int
    workers: int
    seconds: float
    peak_bytes: int

    @property
    def rate(self) -> float:
        return self.abstracts / self.seconds


def read_abstracts() -> list[str]:
    path = Path(os.environ.get("IRF_DATA", "assets/data"), "bioc", "bioadi_bioc_gold.xml")
    if not path.is_file():
        sys.exit(f"{path} is missing: fetch the project's assets, or set IRF_DATA")
    return [
        "\n\n".join(passage.findtext("text") or "" for passage in document.iter("passage"))
        for document in ElementTree.parse(path).iter("document")
    ]


def write_corpus(path: Path, abstracts: list[str], size: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(islice(cycle(abstracts), size)):
            file.write(json.dumps({"id": number, "text": text}) + "\n")


def resident_bytes(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in [process, *process.children(recursive=True)]:
            total += each.memory_info().rss
    return total


def measure(corpus: Path, size: int, workers: int, model: str | None) -> Run:
    output = corpus.with_name("output")
    command = [sys.executable, "-m", "spacy_irf", "extract", str(corpus)]
    command += ["--output-dir", str(output), "--workers", str(workers)]
    command += ["--model", model] if model else []
    start = time.perf_counter()
    # One thread, so that one worker means one core.
    process = psutil.Popen(command, env=os.environ | {"OMP_NUM_THREADS": "1"})
    peak = 0
    while process.poll() is None:
        peak = max(peak, resident_bytes(process))
        with suppress(psutil.TimeoutExpired):
            process.wait(SAMPLING_SECONDS)
    seconds = time.perf_counter() - start
    written = sum(part.read_bytes().count(b"\n") for part in output.glob("part-*"))
    if written != size:
        sys.exit(f"extract wrote {written} of {size} records")
    shutil.rmtree(output)
    return Run(size, workers, seconds, peak)


def report(runs: list[Run], words: float) -> str:
    lines = [
        "| Abstracts | Workers | Seconds | Abstracts a second | Against one worker | Peak MB |",
        "|--:|--:|--:|--:|--:|--:|",
    ]
    alone = {run.abstracts: run.seconds for run in runs if run.workers == 1}
    for run in runs:
        gain = f"{alone[run.abstracts] / run.seconds:.2f} ×" if run.abstracts in alone else "-"
        lines.append(
            f"| {run.abstracts:,} | {run.workers} | {run.seconds:.1f} | {run.rate:.0f} "
            f"| {gain} | {run.peak_bytes / 1e6:.0f} |"
        )
    largest = max(runs)
    hours = PUBMED_ABSTRACTS / largest.rate / 3600
    lines += [
        "",
        f"Measured on {processor()}, {os.cpu_count()} cores, with abstracts of {words:.0f} words "
        "on average. Times include start-up. Memory is the resident size of all processes.",
        "",
        f"An estimate, not a measurement: at the rate of the last row, {PUBMED_ABSTRACTS:,} "
        f"abstracts take {hours:.0f} hours with --workers {largest.workers}.",
    ]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--model")
    parser.add_argument("--docs", type=Path, help="a page with a <!-- scaling --> section")
    args = parser.parse_args()
    abstracts = read_abstracts()
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        for size in sorted(args.sizes):
            write_corpus(corpus, abstracts, size)
            for workers in sorted(args.workers):
                runs.append(measure(corpus, size, workers, args.model))
                print(runs[-1], file=sys.stderr)
    table = report(runs, sum(len(text.split()) for text in abstracts) / len(abstracts))
    print(table)
    if args.docs:
        replace_section(args.docs, "scaling", table)


if __name__ == "__main__":
    main()
