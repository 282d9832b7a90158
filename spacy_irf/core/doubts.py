"""What the whole text says against an undefined acronym. The network sees only its neighbours."""

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.features import Features
from spacy_irf.core.letters import singular
from spacy_irf.core.spelling import word_key
from spacy_irf.records import Detection


def looks_like_an_acronym(short: str) -> bool:
    """Two capitals, or one and a digit. Anything else needs a definition to be told from a word."""
    if len(short) > 1 and short.isalpha() and short.isupper():
        return True
    return sum(map(str.isupper, short)) + any(map(str.isdigit, short)) > 1


def without_doubtful(detections: list[Detection], features: Features) -> list[Detection]:
    """Drop undefined forms that look like words, and names that are also written `Acme`."""
    text, lexicon = features.units.text, features.lexicon
    kept, unknown = [], []
    for each in detections:
        short = text[slice(*each.extent)]
        if each.long_form or looks_like_an_acronym(short):
            kept.append(each)
            in_capitals = len(short) > 2 and short.isalpha() and short.isupper()
            if in_capitals and not each.long_form and not lexicon.as_acronym(short):
                unknown.append(each)
    if not unknown:
        return kept

    keys = (features.text_index.astype(np.uint64) << np.uint64(32)) + features.word_hashes
    asked = keys[features.units.starts.searchsorted([each.extent[0] for each in unknown])]
    ordered = np.sort(asked)
    same = (ordered.take(ordered.searchsorted(keys), mode="clip") == keys) & ~features.acronym_like
    words = set(keys[same].tolist())
    names = set(keys[same & (features.kinds >= u.UPPER)].tolist())
    if not words:
        return kept

    def spelling(each: Detection) -> tuple[int, str]:
        number = int(features.units.text_starts.searchsorted(each.extent[0], side="right"))
        return number, singular(text[slice(*each.extent)])

    defined = {spelling(each) for each in kept if each.long_form}
    doubtful = {
        each
        for each, key in zip(unknown, asked.tolist(), strict=True)
        # Addresses and code write acronyms in lower case too.
        if key in names or (key in words and lexicon.as_word(word_key(spelling(each)[1])) > 1)
        if spelling(each) not in defined
    }
    return [each for each in kept if each not in doubtful]
