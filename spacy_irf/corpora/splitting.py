"""Dividing labelled data: into what is learnt and what is scored, and into short pieces."""

import random
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from spacy_irf.errors import InputError
from spacy_irf.records import Extent, LabelledText, Labels

_PIECE_CHARACTERS = 2000
# Where a text may be cut, best first.
_BREAKS = [re.compile(each) for each in (r"\n\s*\n", r"\n|[.!?]\s|。", r"\s", r"(?s).")]


def corpus_files(path: Path) -> tuple[list[Path], list[Path]]:
    """The training files and the dev files that a file or folder stands for."""
    if not path.is_dir():
        return [path], []
    if not (train := sorted(path.glob("train*.*"))):
        raise InputError(path, "holds no file named train*, such as train.jsonl")
    return train, sorted(path.glob("dev*.*"))


def hold_out(
    texts: Sequence[LabelledText], share: float = 0.05
) -> tuple[list[LabelledText], list[LabelledText]]:
    """The rest, and a slice that is the same whatever the training seed."""
    shuffled = random.Random(0).sample(list(texts), len(texts))
    size = max(round(share * len(texts)), min(20, len(texts) // 5), 1)
    return shuffled[size:], shuffled[:size]


def cut_into_pieces(labelled: LabelledText) -> list[LabelledText]:
    """Pieces short enough for one training step. No span or link is cut."""
    text, labels = labelled.text, labelled.labels
    if len(text) <= _PIECE_CHARACTERS:
        return [labelled]
    cuts = _cuts(text, labels)
    pieces = [
        Labels(links_inferred=labels.links_inferred, defined_only=labels.defined_only)
        for _ in cuts[1:]
    ]

    def place(extent: Extent) -> tuple[Labels, Extent]:
        number = bisect_right(cuts, extent[0], hi=len(pieces)) - 1
        return pieces[number], (extent[0] - cuts[number], extent[1] - cuts[number])

    for kind in ("acronyms", "long_forms", "discontinuous", "masked", "masked_links"):
        for piece, extent in map(place, getattr(labels, kind)):
            getattr(piece, kind).append(extent)
    for short, long in labels.links:
        piece, extent = place(short)
        piece.links.append((extent, place(long)[1]))
    return [
        LabelledText(f"{labelled.id}:{start}", text[start:end], piece)
        for (start, end), piece in zip(pairwise(cuts), pieces, strict=True)
    ]


def _cuts(text: str, labels: Labels) -> list[int]:
    inside = bytearray(len(text) + 1)
    definitions = [(min(*short, *long), max(*short, *long)) for short, long in labels.links]
    for start, end in (*labels.acronyms, *labels.long_forms, *labels.masked, *definitions):
        inside[start + 1 : end] = b"\1" * (end - start - 1)
    cuts = [0]
    while (limit := cuts[-1] + _PIECE_CHARACTERS) < len(text):
        breaks = (
            match.end()
            for pattern in _BREAKS
            for match in pattern.finditer(text, limit - _PIECE_CHARACTERS // 2, limit)
        )
        cuts.append(next((at for at in breaks if not inside[at]), 0) or inside.index(0, limit))
    return cuts if cuts[-1] == len(text) else [*cuts, len(text)]
