"""An endless, seeded stream of repaired, rule-labelled and generated examples."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

from scripts.bundle import negatives
from scripts.bundle.coinage import Pair
from scripts.bundle.decoys import Decoys
from scripts.bundle.definitions import Definitions
from scripts.bundle.draft import Draft
from scripts.bundle.edits import roughen
from scripts.bundle.phrases import Phrases
from scripts.bundle.repair import repair
from scripts.bundle.rules import Rules, overlaps
from scripts.bundle.sources import Labelled
from scripts.bundle.wording import languages
from spacy_irf.core.letters import letter_match
from spacy_irf.core.settings import Decoding
from spacy_irf.network.network import Network
from spacy_irf.records import Detection, LabelledText, Labels

# Shares of the characters read in training. A model without a source spreads its share.
_SHARES = {
    "generated": 34,
    "plain": 10,
    "bioadi": 11,
    "medstract": 0.5,
    "sciai": 1.5,
    # More of SDU-22 teaches loose links, which cost precision on abstracts.
    "english-scientific": 2.5,
    "english-legal": 3.5,
    "french": 4.5,
    "spanish": 4,
    "danish": 2,
    "persian": 0.2,
    "vietnamese": 0.2,
}
_LANGUAGE_SHARES = {"en": 50, "de": 7, "fr": 6, "es": 6, "da": 4, "ru": 2}
_KINDS: dict[Callable[[Decoys, Draft], None], float] = {
    Definitions.bracketed: 46,
    Definitions.bare: 9,
    Definitions.translated: 2,
    Definitions.listed: 4,
    Definitions.coordinated: 2.5,
    Definitions.series: 3,
    Definitions.lettered: 3.5,
    Definitions.nested: 3,
    Definitions.in_another_script: 1.5,
    Decoys.unrelated: 10,
    Decoys.coincidental: 3,
    Decoys.near_miss: 4,
    Decoys.catalogue: 1,
    Decoys.affiliation: 4,
    Decoys.described: 2,
    Decoys.scattered: 3,
    Decoys.gloss: 6,
    lambda writer, draft: negatives.look_alike(draft, writer.phrases, writer.random): 18,
    lambda writer, draft: negatives.enumeration(draft, writer.phrases, writer.random): 3,
    lambda writer, draft: negatives.contributions(draft, writer.phrases, writer.random): 1.2,
    lambda writer, draft: negatives.capitals(draft, writer.phrases, writer.random): 8,
}
_SURE = 0.85
_LATE_SHARE = 0.4
_NOTABLE = re.compile(r"\w[A-ZА-Я]|[(\[]")


def _passages(paragraphs: list[str]) -> Iterator[str]:
    """Runs of about three sentences that hold something to learn from."""
    for paragraph in paragraphs:
        sentences = re.split(r"(?<=[a-z)]\.) (?=[A-Z])", paragraph)
        for first in range(0, len(sentences), 3):
            passage = " ".join(sentences[first : first + 3])
            if _NOTABLE.search(passage):
                yield passage


def _clean_pairs(texts: list[LabelledText]) -> set[Pair]:
    pairs = {
        (each.text[slice(*short)], each.text[slice(*long)])
        for each in texts
        for short, long in each.labels.links
    }
    return {
        (short, long)
        for short, long in pairs
        if 1 < len(short) < 11 and short[0].lower() == long[0].lower()
        if letter_match(short, long) == 1 and "\n" not in long
    }


def _adopt(labels: Labels, found: Detection) -> None:
    sure = found.link_score is not None and found.link_score >= _SURE
    if found.extent in labels.masked_links and (sure or found.long_form is None):
        labels.masked_links.remove(found.extent)
    elif sure and found.extent in labels.masked and not overlaps(found.extent, labels.acronyms):
        labels.acronyms.append(found.extent)
    else:
        return
    if found.long_form:
        labels.links.append((found.extent, found.long_form))


class Mixture:
    def __init__(
        self, corpora: dict[str, Labelled], plain: dict[str, list[str]], random: Random
    ) -> None:
        self._random = random
        prose = defaultdict(list, {code: list(texts) for code, texts in plain.items()})
        for name, corpus in corpora.items():
            # The scientific set is cut from PDFs and full of broken lines.
            if name != "english-scientific":
                prose[corpus.language] += [each.text for each in corpus.train]
        self._rules = Rules(text for texts in prose.values() for text in texts)

        pools: dict[str, list[LabelledText]] = {}
        attested: dict[str, set[Pair]] = defaultdict(set)
        for name, corpus in corpora.items():
            language = languages().get(corpus.language, languages()["en"])
            pools[name] = [repair(each, language, self._rules) for each in corpus.train]
            attested[corpus.language] |= _clean_pairs(pools[name])
        pools["plain"] = [
            LabelledText("plain", passage, self._rules.label(passage))
            for paragraphs in plain.values()
            for passage in _passages(paragraphs)
        ]
        self._writers = [
            Decoys(Phrases(language, prose[code]), sorted(attested[code]), random)
            for code, language in languages().items()
        ]
        self._plain = pools["plain"]
        self._shares = dict(_SHARES)
        self._noisy = [
            name for name, each in corpora.items() if each.train[0].labels.links_inferred
        ]
        self._streams = {name: self._cycle(pool) for name, pool in pools.items()}
        self._streams["generated"] = iter(self.generate, None)
        self._read = dict.fromkeys(self._streams, 0.0)

    def self_label(self, network: Network) -> None:
        """Settle the definitions in plain text that the rules masked, where the model is sure."""
        for first in range(0, len(self._plain), 200):
            some = self._plain[first : first + 200]
            predictions = network.predict([each.text for each in some], Decoding(0.5, 0.1))
            for each, prediction in zip(some, predictions, strict=True):
                for found in prediction.acronyms:
                    _adopt(each.labels, found)

    def favour_clean_sources(self) -> None:
        """From here on, read less of the corpora whose links were inferred."""
        for name in self._noisy:
            self._shares[name] *= _LATE_SHARE

    def _cycle(self, pool: list[LabelledText]) -> Iterator[LabelledText]:
        while True:
            yield from self._random.sample(pool, len(pool))

    def generate(self) -> LabelledText:
        shares = [_LANGUAGE_SHARES.get(writer.language.code, 1) for writer in self._writers]
        writer = self._random.choices(self._writers, shares)[0]
        draft = Draft(self._rules)
        self._random.choices(list(_KINDS), list(_KINDS.values()))[0](writer, draft)
        return draft.finish()

    def batch(self, characters: int) -> list[LabelledText]:
        examples = []
        while characters > 0:
            name = min(self._read, key=self._read.__getitem__)
            examples.append(roughen(next(self._streams[name]), self._random))
            self._read[name] += len(examples[-1].text) / self._shares[name]
            characters -= len(examples[-1].text)
        return examples
