"""An endless, seeded stream of generated examples, in each language's share."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from scripts.bundle import negatives
from scripts.bundle.coinage import Pair
from scripts.bundle.decoys import Decoys
from scripts.bundle.definitions import Definitions
from scripts.bundle.draft import Draft
from scripts.bundle.phrases import Phrases
from scripts.bundle.rules import Rules
from scripts.bundle.wording import languages
from spacy_irf.records import LabelledText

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
            Decoys(Phrases(language, prose.get(code, ())), attested.get(code, ()), random)
            for code, language in languages().items()
        ]

    def generate(self) -> LabelledText:
        shares = [_LANGUAGE_SHARES.get(writer.language.code, 1) for writer in self._writers]
        writer = self._random.choices(self._writers, shares)[0]
        draft = Draft(self._rules)
        self._random.choices(list(_KINDS), list(_KINDS.values()))[0](writer, draft)
        return draft.finish()
