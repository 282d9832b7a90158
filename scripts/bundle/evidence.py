"""What a whole corpus says about its words, its acronyms and their long forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from scripts.bundle.definition_rules import Link, evident_links
from scripts.bundle.open_text import OpenDocument
from spacy_irf.core.letters import singular
from spacy_irf.core.spelling import UNSPACED, word_key

Pair = tuple[str, str]
_SPELT = re.compile(rf"[^\W\d_{UNSPACED}]+")
_EDGES = "\"'“”‘’«»„()[],.;:!?"
_ELISION = re.compile(r"^[ldLD]['’]")


@dataclass
class Evidence:
    """Counts are of documents."""

    ordinary: Counter[str] = field(default_factory=Counter)  # By `word_key`.
    capitalised: Counter[str] = field(default_factory=Counter)  # Words with inner capitals.
    defined: Counter[str] = field(default_factory=Counter)
    pairs: dict[str, Counter[Pair]] = field(default_factory=lambda: defaultdict(Counter))
    links: dict[OpenDocument, list[Link]] = field(default_factory=dict)


def _words_in_prose(text: str) -> set[str]:
    """Words that stand by themselves, so that parts of addresses and identifiers do not count."""
    chunks = {_ELISION.sub("", chunk.strip(_EDGES)) for chunk in set(text.split())}
    return {chunk for chunk in chunks if _SPELT.fullmatch(chunk)}


def pairs_of(document: OpenDocument, links: Iterable[Link]) -> set[Pair]:
    text = document.text
    found = {(text[slice(*short)], text[slice(*long)]) for short, long in links}
    return found.union(pair for pair in document.listed if len(pair[0]) <= 12 and pair[1].strip())


def gather(documents: Iterable[OpenDocument], labelled: dict[OpenDocument, list[Link]]) -> Evidence:
    evidence, capitals = Evidence(), Counter[str]()
    for document in documents:
        spellings = _words_in_prose(document.text)
        plain = {word for word in spellings if word[1:].islower() or len(word) == 1}
        evidence.ordinary.update(set(map(word_key, plain)))
        evidence.capitalised.update(spellings - plain)
        capitals.update({word_key(word) for word in spellings if word.isupper()})
        evidence.links[document] = list(evident_links(document.text))
        pairs = pairs_of(document, evidence.links[document] + labelled.get(document, []))
        evidence.pairs[document.language].update(pairs)
        evidence.defined.update({singular(short) for short, _ in pairs})
    # An acronym that is now and then typed in lower case is not a word for that.
    evidence.ordinary = Counter(
        {
            key: count
            for key, count in evidence.ordinary.items()
            if count > max(capitals[key] / 2, 1)
        }
    )
    return evidence
