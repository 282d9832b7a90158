"""Precision of undefined acronyms, on a sample of distinct strings.

`python -m benchmarks.undefined` prints the sampled strings that lack a verdict, with context.
"""

import csv
import hashlib
from collections.abc import Iterable
from pathlib import Path

from benchmarks.listed import report_mentions
from benchmarks.page import table
from benchmarks.systems import RELEASE, Mention, available
from scripts.bundle.open_text import OpenDocument

_VERDICTS = Path(__file__).with_name("undefined_verdicts.tsv")
_SOURCES = "nist", "cuad", "us-crs-gao", "ms-docs"
_SIZE, _SEED, _CONTEXT = 300, 0, 40


def sample(
    documents: Iterable[tuple[OpenDocument, list[Mention]]], size: int = _SIZE
) -> dict[str, str]:
    """Strings with their first context. Ranked by a hash, so new weights keep most of them."""
    contexts: dict[str, str] = {}
    for document, found in documents:
        for short, long, _, start, end in found:
            if long is None and start is not None and end is not None:
                context = document.text[max(start - _CONTEXT, 0) : end + _CONTEXT]
                contexts.setdefault(" ".join(short.split()), " ".join(context.split()))
    ranked = sorted(contexts, key=lambda s: hashlib.sha256(f"{_SEED} {s}".encode()).digest())
    return {string: contexts[string] for string in ranked[:size]}


def _system_sample(system: str) -> dict[str, str]:
    return sample(each for source in _SOURCES for each in report_mentions(system, source))


def read_verdicts() -> dict[str, bool]:
    with open(_VERDICTS, encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["string"]: {"yes": True, "no": False}[row["acronym"]] for row in rows}


def precision(strings: Iterable[str], verdicts: dict[str, bool]) -> str:
    """Bounds while verdicts are missing, as the judged strings are no fair sample of the rest."""
    given = [verdicts.get(string) for string in strings]
    right, unjudged, size = given.count(True), given.count(None), max(len(given), 1)
    if unjudged:
        bounds = f"{100 * right / size:.1f} to {100 * (right + unjudged) / size:.1f}"
        return f"{bounds} ({unjudged} of {len(given)} lack a verdict)"
    return f"{100 * right / size:.1f} ({right} of {len(given)})"


def undefined_table() -> str:
    verdicts = read_verdicts()
    rows = [[name, precision(_system_sample(name), verdicts)] for name in available(RELEASE)]
    return table(["System", "Precision"], rows)


def main() -> None:
    seen = set(read_verdicts())
    for system in available(RELEASE):
        for string, context in _system_sample(system).items():
            if string not in seen:
                seen.add(string)
                print(string, context, sep="\t")


if __name__ == "__main__":
    main()
