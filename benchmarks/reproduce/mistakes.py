"""Samples of a system's dev errors, and the stored verdicts on them."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.reproduce.predictions import Found
from scripts.bundle.rules import overlaps
from spacy_irf.files import read_text
from spacy_irf.records import Extent, LabelledText

VERDICTS = Path("benchmarks/error_verdicts")
KINDS_OF_VERDICT = ("model", "label", "unclear")
SAMPLE_SIZE = 100
_CONTEXT = 80


class Mistake(NamedTuple):
    """What the scorer counts: a wrong boundary is one false span and one missed span."""

    text_id: str
    side: str  # "false" or "missed".
    part: str  # "acronyms" or "long_forms".
    extent: Extent
    # The spans of the other side that overlap it.
    rivals: tuple[Extent, ...]

    @property
    def key(self) -> str:
        return f"{self.text_id} {self.side} {self.part} {self.extent[0]} {self.extent[1]}"

    def show(self, text: str) -> str:
        start, end = self.extent
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        shown = f"{before}⟦{text[start:end]}⟧{after}"
        for first, last in self.rivals:
            shown += f" | {'label' if self.side == 'false' else 'found'}: ⟦{text[first:last]}⟧"
        return " ".join(shown.split())


def find_mistakes(gold: Sequence[LabelledText], found: Found) -> list[Mistake]:
    mistakes = []
    for each in gold:
        for part in ("acronyms", "long_forms"):
            labelled, predicted = (set(getattr(x, part)) for x in (each.labels, found[each.id]))
            for side, own, other in ("false", predicted, labelled), ("missed", labelled, predicted):
                for extent in sorted(own - other):
                    rivals = tuple(sorted(rival for rival in other if overlaps(rival, [extent])))
                    mistakes.append(Mistake(each.id, side, part, extent, rivals))
    return mistakes


def draw_sample(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """The same every time, in the corpus's order."""
    chosen = Random(0).sample(range(len(mistakes)), min(SAMPLE_SIZE, len(mistakes)))
    return [mistakes[index] for index in sorted(chosen)]


def read_verdicts(system: str, corpus: str) -> dict[str, str]:
    """By `Mistake.key`."""
    path = VERDICTS / system / f"{corpus}.json"
    return json.loads(read_text(path))["verdicts"] if path.is_file() else {}
