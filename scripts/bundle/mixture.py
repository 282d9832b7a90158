"""An endless, seeded stream of real, repaired and generated examples."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from scripts.bundle.edits import roughen
from scripts.bundle.generator import Generator
from scripts.bundle.material import Material
from scripts.bundle.real_text import Anchor
from scripts.bundle.repair import repair
from scripts.bundle.wording import languages
from spacy_irf.records import LabelledText

# Shares of the characters read in training.
_SHARES = {
    "generated": 37,
    "abstracts": 11,
    "sites": 17,
    "definitions": 17,
    "judged": 9,
    "mentions": 6,
    "anywhere": 3,
}
# How many characters are read around each kind of anchor.
_REACH = {"sites": 190, "definitions": 190, "judged": 90, "mentions": 90, "anywhere": 250}

Item = TypeVar("Item")


def _cycle(pool: Sequence[Item], random: Random) -> Iterator[Item]:
    while True:
        yield from random.sample(pool, len(pool))


class Mixture:
    def __init__(
        self, material: Material, abstracts: Sequence[LabelledText], random: Random
    ) -> None:
        self._random, self._real = random, material.real
        generator = Generator(material.rules, material.prose, material.attested, random)
        self._streams: dict[str, Iterator[LabelledText]] = {
            "generated": iter(generator.generate, None),
            **{kind: self._passages(kind, own) for kind, own in material.anchors.items() if own},
        }
        if abstracts:
            repaired = [repair(each, languages()["en"], material.rules) for each in abstracts]
            self._streams["abstracts"] = _cycle(repaired, random)
        self._read = dict.fromkeys(self._streams, 0.0)

    def _passages(self, kind: str, anchors: Sequence[Anchor]) -> Iterator[LabelledText]:
        for anchor in _cycle(anchors, self._random):
            yield self._real.passage(anchor, _REACH[kind], self._random)

    def batch(self, characters: int) -> list[LabelledText]:
        examples = []
        while characters > 0:
            name = min(self._read, key=self._read.__getitem__)
            examples.append(roughen(next(self._streams[name]), self._random))
            self._read[name] += len(examples[-1].text) / _SHARES[name]
            characters -= len(examples[-1].text)
        return examples
