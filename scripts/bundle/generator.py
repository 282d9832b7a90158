"""An endless, seeded stream of generated examples, in each language's share."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from scripts.bundle import negatives
from scripts.bundle.coinage import Pair
from scripts.bundle.decoys import Decoys
from scripts.bundle.definitions import Definitions
from scripts.bundle.draft import Draft
from scripts.bundle.east_asian import EastAsian
from scripts.bundle.genres import Genres
from scripts.bundle.notation import Notation
from scripts.bundle.phrases import Phrases
from scripts.bundle.rules import Rules
from scripts.bundle.wording import languages
from spacy_irf.records import LabelledText


class _Writer(Decoys, Genres, Notation):
    """Writes every kind of example in one language."""


_LANGUAGE_SHARES = {"en": 54, "de": 6, "fr": 6, "es": 6, "da": 4, "ru": 2, "pt": 2}
_EAST_ASIAN_SHARE = 0.13
_EAST_ASIAN_KINDS = {EastAsian.latin: 55, EastAsian.native: 15, EastAsian.undefined: 30}
_KINDS: dict[Callable[[_Writer, Draft], None], float] = {
    Definitions.bracketed: 52,
    Definitions.bare: 9,
    Definitions.translated: 2,
    Definitions.listed: 4,
    Definitions.coordinated: 4,
    Definitions.series: 3,
    Definitions.lettered: 3.5,
    Definitions.nested: 3,
    Definitions.in_another_script: 0.4,
    Genres.worded: 2.5,
    Genres.glossary: 4,
    Genres.branded: 1.5,
    Genres.foreign: 3.5,
    Genres.shortened: 3,
    Genres.patent: 3,
    Notation.emphasis: 6,
    Notation.identifier: 7,
    Notation.reference: 6,
    Notation.table: 1,
    Notation.example: 3.5,
    Decoys.unrelated: 10,
    Decoys.coincidental: 3,
    Decoys.near_miss: 4,
    Decoys.catalogue: 1,
    Decoys.affiliation: 4,
    Decoys.described: 2,
    Decoys.scattered: 3,
    Decoys.gloss: 6,
    lambda writer, draft: negatives.look_alike(draft, writer.phrases, writer.random): 14,
    lambda writer, draft: negatives.enumeration(draft, writer.phrases, writer.random): 3,
    lambda writer, draft: negatives.contributions(draft, writer.phrases, writer.random): 1.2,
    lambda writer, draft: negatives.capitals(draft, writer.phrases, writer.random): 6,
}
# These are written with English words.
_ENGLISH_KINDS: dict[Callable[[_Writer, Draft], None], float] = _KINDS | {
    Genres.official: 4,
    Genres.gene: 2,
    Genres.contract: 4,
    Genres.lead: 3,
    Notation.requirement: 2,
    Notation.keyword: 4,
    Notation.code: 1.5,
    Notation.label: 4,
    Notation.party: 6,
    Notation.authors: 1.5,
}
_OWN_KINDS = {"en": _ENGLISH_KINDS, "es": _KINDS | {Genres.doubled: 7}}


class Generator:
    def __init__(
        self,
        rules: Rules,
        prose: Mapping[str, Sequence[str]],
        attested: Mapping[str, Sequence[Pair]],
        random: Random,
    ) -> None:
        """Real paragraphs and real pairs are given by language."""
        self._rules, self._random = rules, random
        self._writers = [
            _Writer(Phrases(language, prose.get(code, ())), attested.get(code, ()), random)
            for code, language in languages().items()
        ]
        self._east_asian = [
            EastAsian(code, prose.get(code, ()), attested.get("en", ()), random)
            for code in ("zh", "ja", "ko")
        ]

    def generate(self) -> LabelledText:
        random, draft = self._random, Draft(self._rules)
        if random.random() < _EAST_ASIAN_SHARE:
            write = random.choices(list(_EAST_ASIAN_KINDS), list(_EAST_ASIAN_KINDS.values()))[0]
            write(random.choice(self._east_asian), draft)
            return draft.finish()
        shares = [_LANGUAGE_SHARES.get(writer.language.code, 1) for writer in self._writers]
        writer = random.choices(self._writers, shares)[0]
        kinds = _OWN_KINDS.get(writer.language.code, _KINDS)
        random.choices(list(kinds), list(kinds.values()))[0](writer, draft)
        return draft.finish()
