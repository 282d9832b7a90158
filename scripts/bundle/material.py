"""Everything that training reads, worked out from the sources once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from scripts.bundle.evidence import Evidence, Pair, gather
from scripts.bundle.open_text import OpenDocument
from scripts.bundle.real_text import Anchor, RealText
from scripts.bundle.rules import Rules, Verdict
from scripts.bundle.verdicts import find_sites, string_verdicts
from spacy_irf.core.letters import letter_match, singular
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.spelling import split_words
from spacy_irf.records import LabelledText

_PROSE_CHARACTERS = {"en": 6_000_000}
_OTHER_PROSE_CHARACTERS = 1_200_000
# What only one document attests stays unknown, so that training meets new words as users will.
_KNOWN = 2


@dataclass
class Material:
    rules: Rules
    lexicon: Lexicon
    real: RealText
    anchors: dict[str, list[Anchor]]
    # By language, for the generator.
    prose: dict[str, list[str]]
    attested: dict[str, list[Pair]]


def _prose(documents: Sequence[OpenDocument], random: Random) -> dict[str, list[str]]:
    """A few paragraphs from each of many documents, so that no long one dominates."""
    paragraphs: dict[str, list[str]] = defaultdict(list)
    for document in documents:
        own = [line for line in document.text.splitlines() if 40 < len(line) < 2000]
        count = min(len(own), 1 + int(len(own) ** 0.5))
        paragraphs[document.language] += random.sample(own, count)
    prose = defaultdict(list)
    for language, own in paragraphs.items():
        room = _PROSE_CHARACTERS.get(language, _OTHER_PROSE_CHARACTERS)
        for paragraph in random.sample(own, len(own)):
            if (room := room - len(paragraph)) < 0:
                break
            prose[language].append(paragraph)
    return dict(prose)


def _is_clean(short: str, long: str) -> bool:
    plain = all(char.isalnum() or char in " -'’" for char in long) and 1 < len(short) < 11
    return plain and short[0].lower() == long[0].lower() and letter_match(short, long) == 1


def _lexicon(evidence: Evidence, judged: Counter[str], listed: Sequence[Pair]) -> Lexicon:
    """`listed` pairs come from lists that are not text, so one listing is enough."""
    spellings = Counter[Pair]()
    for pairs in evidence.pairs.values():
        for (short, long), count in pairs.items():
            spellings[singular(short), long.lower()] += count
    known = [pair for pair, count in spellings.items() if count >= _KNOWN] + list(listed)
    acronyms = Counter({short: n for short, n in evidence.defined.items() if n >= _KNOWN})
    acronyms |= judged | Counter(short for short, _ in listed)
    return Lexicon.build(evidence.ordinary, acronyms, [p for p in known if split_words(p[1])])


def prepare(
    documents: Sequence[OpenDocument],
    abstracts: Sequence[LabelledText],
    listed: Sequence[Pair],
    random: Random,
) -> Material:
    sites, verdicts = find_sites(documents), string_verdicts()
    # The abstracts' words and pairs count as evidence too.
    extra = {
        OpenDocument("bioadi", each.id, "en", each.text): each.labels.links for each in abstracts
    }
    labelled = {
        document: [(site.extent, site.long_form) for site in own if site.long_form]
        for document, own in sites.items()
    }
    evidence = gather([*documents, *extra], labelled | extra)
    rules = Rules(evidence.ordinary, evidence.defined, verdicts)
    real = RealText(documents, evidence, sites, rules)
    anchors = real.anchors(verdicts, random)
    used = {word: evidence.capitalised[word] for word, v in verdicts.items() if v is Verdict.YES}
    judged = Counter({word: count for word, count in used.items() if count > _KNOWN})
    attested = {
        language: sorted(pair for pair in pairs if _is_clean(*pair))
        for language, pairs in evidence.pairs.items()
    }
    lexicon = _lexicon(evidence, judged, listed)
    return Material(rules, lexicon, real, anchors, _prose(documents, random), attested)
