"""Changing a labelled text the way that PDFs, typists and tokenizers do, keeping its labels."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate
from random import Random

from scripts.bundle.wording import words
from spacy_irf.records import Extent, LabelledText

Edit = tuple[int, int, str]
_TOKENIZED = re.compile(r"(?<=[(\[]) | (?=[)\],.;:%])|(?<=\w) (?=- \w)|(?<=\w -) (?=\w)| (?='s\b)")
_BESIDE_MARK = re.compile(r"(?<=\S)(?=[^\w\s])|(?<=[^\w\s])(?=\S)")
_TO_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхижклмнопчрстувшщызАБЦДЕФГХИЖКЛМНОПЧРСТУВШЩЫЗ",
)


def apply_edits(labelled: LabelledText, edits: list[Edit]) -> LabelledText:
    """The edits are in order and do not overlap."""
    text, labels = labelled.text, labelled.labels
    ends = [end for _, end, _ in edits]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
    kept_from = [0, *ends]
    parts = [text[kept_from[n] : start] + new for n, (start, _, new) in enumerate(edits)]

    def move(extent: Extent) -> Extent:
        start, last = extent[0], extent[1] - 1
        return start + shifts[bisect_right(ends, start)], last + 1 + shifts[
            bisect_right(ends, last)
        ]

    moved = replace(
        labels,
        acronyms=list(map(move, labels.acronyms)),
        long_forms=list(map(move, labels.long_forms)),
        links=[(move(short), move(long)) for short, long in labels.links],
        discontinuous=list(map(move, labels.discontinuous)),
        masked=list(map(move, labels.masked)),
        masked_links=list(map(move, labels.masked_links)),
    )
    return LabelledText(labelled.id, "".join(parts) + text[kept_from[-1] :], moved)


def detokenize(labelled: LabelledText) -> LabelledText:
    return apply_edits(labelled, [(*gap.span(), "") for gap in _TOKENIZED.finditer(labelled.text)])


def _wrapped(text: str, random: Random) -> list[Edit]:
    edits: list[Edit] = []
    for place in re.finditer(r" |(?<=[a-z]{2}[aeiou])(?=[b-df-hj-np-t][a-z]{2})", text):
        if random.random() < (0.12 if place[0] else 0.06):
            edits.append((*place.span(), "\n" if place[0] else "-\n"))
    return edits


def in_capitals(labelled: LabelledText) -> LabelledText:
    """Letters whose capital is longer (ß) stay as they are, and so do the offsets."""
    text, labels = labelled.text, labelled.labels
    shouted = "".join(upper if len(upper := char.upper()) == 1 else char for char in text)
    defined = {shouted[start:end] for (start, end), _ in labels.links}
    ordinary = {*words("also_words"), *(w.upper() for w in re.findall(r"\b[a-z]+\b", text))}
    doubtful = ordinary - defined
    unsure = [each for each in labels.acronyms if shouted[slice(*each)] in doubtful]
    acronyms = [each for each in labels.acronyms if each not in unsure]
    labels = replace(labels, acronyms=acronyms, masked=labels.masked + unsure)
    return LabelledText(labelled.id, shouted, labels)


def tokenize(labelled: LabelledText) -> LabelledText:
    """Spaces around every mark, but for dots and ampersands inside an acronym."""
    text = labelled.text
    kept = {
        place
        for start, end in labelled.labels.acronyms
        if "-" not in text[start:end]
        for place in range(start + 1, end)
    }
    places = (each.start() for each in _BESIDE_MARK.finditer(text))
    return apply_edits(labelled, [(place, place, " ") for place in places if place not in kept])


def roughen(labelled: LabelledText, random: Random) -> LabelledText:
    """Most texts pass unchanged."""
    text, chance = labelled.text, random.random()
    if chance < 0.07:
        return apply_edits(labelled, _wrapped(text, random))
    if chance < 0.08:
        return replace(labelled, text=text.translate(_TO_CYRILLIC))
    if chance > 0.97:
        return in_capitals(labelled)
    if chance > 0.93:
        return tokenize(labelled)
    for limit, pattern, share, new in (
        (0.10, " ", 0.3, "  "),
        (0.13, r" (?=\()|(?<=\)) ", 0.7, ""),
        (0.145, r"(?<=\()(?=\w)|(?<=\w)(?=[),])", 1.0, " "),
    ):
        if chance < limit:
            places = (place for place in re.finditer(pattern, text) if random.random() < share)
            return apply_edits(labelled, [(*place.span(), new) for place in places])
    return labelled
