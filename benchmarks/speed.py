"""Words a second against scispaCy, and time and memory on large and hostile texts."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import psutil
import spacy
import torch
from spacy.language import Language

from benchmarks.accuracy import ab3p
from benchmarks.page import speed_ratio, table
from benchmarks.systems import OURS, irf_pipeline, is_installed, scispacy_pipeline
from scripts.bundle.sources import papers
from spacy_irf.files import read_text

_REPEATS = 3
_WARM_UP = "A heat pump (HP) warms up."


def _papers() -> list[str]:
    return [read_text(path) for part in ("train", "choose", "report") for path in papers(part)]


def _words_a_second(build: Callable[[], Language], texts: Sequence[str]) -> float:
    """The best of a few passes, each with a new pipeline and so an empty tokenizer cache."""
    seconds = []
    for _ in range(_REPEATS):
        nlp = build()
        nlp(_WARM_UP)
        start = time.process_time()
        for _ in nlp.pipe(texts):
            pass
        seconds.append(time.process_time() - start)
    return sum(len(text.split()) for text in texts) / min(seconds)


def speed_table() -> str:
    systems: dict[str, Callable[[], Language]] = {OURS: irf_pipeline}
    systems["The tokenizer alone"] = partial(spacy.blank, "en")
    if is_installed("scispacy"):
        systems["scispaCy"] = scispacy_pipeline
    rows = [[name] for name in systems]
    for texts in (ab3p()[0], _papers()):
        speeds = {name: _words_a_second(build, texts) for name, build in systems.items()}
        for row, speed in zip(rows, speeds.values(), strict=True):
            is_compared = "scispaCy" in speeds and row[0] != "scispaCy"
            ratio = f" ({speed_ratio(speed / speeds['scispaCy'])})" if is_compared else ""
            row.append(f"{round(speed, -3):,.0f}{ratio}")
    return table(["System", "Abstracts", "Full papers"], rows)


def _cost(text: str) -> list[str]:
    torch.set_num_threads(1)
    nlp, process = irf_pipeline(), psutil.Process()
    nlp(_WARM_UP)
    readings, done = [process.memory_info().rss], threading.Event()

    def watch() -> None:
        while not done.wait(0.005):
            readings.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    start = time.process_time()
    doc = nlp.make_doc(text)
    tokenized = time.process_time()
    nlp(doc)
    seconds = tokenized - start, time.process_time() - tokenized
    done.set()
    return [*(f"{each:.2f}" for each in seconds), f"{(max(readings) - readings[0]) / 1e6:.0f}"]


def _stream_growth(texts: Sequence[str]) -> str:
    torch.set_num_threads(1)
    nlp, readings = irf_pipeline(), []
    for number in range(10):
        with nlp.memory_zone():
            # A new word in every sentence, so that the vocabulary would grow.
            for _ in nlp.pipe(
                text.replace(". ", f" w{number}x{n}. ") for n, text in enumerate(texts)
            ):
                pass
        readings.append(psutil.Process().memory_info().rss / 1e6)
    return (
        f"Over {10 * len(texts):,} abstracts in ten memory zones, the process held "
        f"{readings[1]:.0f} MB after the second zone and {readings[-1]:.0f} MB after the last."
    )


def stress_table() -> str:
    prose = "\n\n".join(_papers())
    cases = {
        "Papers, 100,000 characters": prose[:100_000],
        "Papers, 1,000,000 characters": prose[:1_000_000],
        "All acronyms, 100,000 characters": "ABC (DEF) GH, " * 7143,
        "All brackets, 100,000 characters": "( [ ) ] " * 12_500,
        "One token, 100,000 characters": "aB" * 50_000,
    }
    # A new process each, so that one case's freed memory does not hide the next one's needs.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        rows = [[name, *pool.submit(_cost, text).result()] for name, text in cases.items()]
        stream = pool.submit(_stream_growth, ab3p()[0]).result()
    header = ["One Doc", "Tokenizer, s", "Component, s", "Peak MB above the loaded pipeline"]
    return f"{table(header, rows)}\n\n{stream}"
