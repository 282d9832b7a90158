"""Precision of later-mention links and of undefined acronyms, in documents not trained on.

The sample follows from a hash of each mention's place, so new weights keep most of it. Running
this module prints the sampled mentions that mention_verdicts.json does not judge yet.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from benchmarks.page import table
from benchmarks.systems import irf_pipeline
from scripts.bundle.sources import eurlex_text, papers
from spacy_irf import Acronym
from spacy_irf.files import read_text

_VERDICTS = Path(__file__).with_name("mention_verdicts.json")
_SAMPLE = 150


class Sampled(NamedTuple):
    key: str
    mention: Acronym
    context: str


def _documents() -> dict[str, str]:
    documents = {path.stem: read_text(path) for path in papers("report")}
    return documents | {code: eurlex_text(f"test-eurlex.{code}") for code in ("en", "de", "fr")}


def sample(weights: str) -> dict[str, list[Sampled]]:
    nlp = irf_pipeline(weights)
    kinds: dict[str, list[Sampled]] = {"linked": [], "undefined": []}
    for name, text in _documents().items():
        for each in nlp(text)._.acronyms:
            if not each.is_definition:
                key = f"{name} {each.start_char} {each.end_char}"
                key += f" {each.long_start_char} {each.long_end_char}" * bool(each.long)
                context = text[max(each.start_char - 30, 0) : each.end_char + 20]
                kinds["linked" if each.long else "undefined"].append(Sampled(key, each, context))

    def rank(each: Sampled) -> bytes:
        return hashlib.sha256(" ".join(each.key.split()[:2]).encode()).digest()

    return {kind: sorted(found, key=rank)[:_SAMPLE] for kind, found in kinds.items()}


def _verdicts() -> dict[str, bool]:
    return json.loads(_VERDICTS.read_text("utf-8"))["right"]


def mentions_table() -> str:
    verdicts, rows = _verdicts(), []
    for weights in ("default", "open"):
        row = [f"`{weights}`"]
        for found in sample(weights).values():
            judged = [verdicts[each.key] for each in found if each.key in verdicts]
            cell = f"{100 * sum(judged) / max(len(judged), 1):.1f} ({sum(judged)} of {len(judged)})"
            row.append(cell + f", {len(found) - len(judged)} unjudged" * (len(judged) < len(found)))
        rows.append(row)
    return table(["Model", "Later-mention links", "Undefined acronyms"], rows)


if __name__ == "__main__":
    seen = set(_verdicts())
    for model in ("default", "open"):
        for entry in (each for kind in sample(model).values() for each in kind):
            if entry.key not in seen:
                seen.add(entry.key)
                print(
                    entry.key,
                    entry.mention.short,
                    entry.mention.long,
                    repr(entry.context),
                    sep="\t",
                )
