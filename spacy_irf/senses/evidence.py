"""The numbers that describe each candidate to the default chooser."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_irf.core.letters import acronym_letters, mention_key
from spacy_irf.core.units import Array
from spacy_irf.senses.background import RARE, Background
from spacy_irf.senses.candidates import Candidate, Question
from spacy_irf.senses.context import words_around, words_of
from spacy_irf.senses.sense import Sense

PUBLIC_LISTS = ("nasa", "us-gov", "foss")
# A text this short is all "near" its acronyms.
_SHORT_TEXT, _NEAR, _CLOSEST = 2500, 400, 100
# The leading columns, which are also given as their distance from the best candidate's.
_COMPARED = 11


class _Profile(NamedTuple):
    """A sense's words, with how much each says for it."""

    context: dict[str, float]
    context_total: float
    own: dict[str, float]
    own_total: float
    # The directions of its long form and of its context.
    directions: Array
    fixed: list[float]


@lru_cache(2**13)
def _profile(sense: Sense, background: Background) -> _Profile:
    # The odds of a word near this sense against its odds anywhere, discounted for few documents.
    most = max([sense.documents, *sense.context.values()]) + 2
    context = {
        word: math.log1p(count / most / (background.shares.get(word, RARE) + 0.004))
        for word, count in sense.context.items()
    }
    own = {word: background.rarity(word) for word in words_of(sense.long)}
    lists = [name in sense.origins for name in PUBLIC_LISTS]
    fixed = [
        *(sense.rank == rank for rank in (1, 2, 3)),
        lists[0],
        any(lists[1:]),
        min(len(sense.origins) - sum(lists), 4) / 2,
        sense.documents == 0,
        sense.documents == 1,
        math.log1p(len(context)) / 3,
        " " not in sense.long,
    ]
    directions = np.stack([background.vectors.direction(words) for words in (own, context)])
    context_total, own_total = sum(context.values()) + 5, sum(own.values()) + 0.1
    return _Profile(context, context_total, own, own_total, directions, fixed)


def _matched(weights: dict[str, float], words: set[str]) -> float:
    # fsum is exact, so the order of a set does not show in the result.
    return math.fsum([weights[word] for word in words.intersection(weights)])


def _standing(question: Question, candidate: Candidate) -> list[float]:
    """How the long form stands in the text."""
    if not candidate.places:
        return [0.0] * 7
    text, (start, end), first_mention = question.text, candidate.places[0], question.mentions[0][0]
    words = text[start:end].replace("-", " ").split()
    capitals = "".join(word[0] for word in words if word[0].isupper()).lower()
    before, after = text[max(start - 25, 0) : start].split(), text[end : end + 3]
    distance = min(abs(place[0] - first_mention) for place in candidate.places)
    return [
        1.0,
        math.log(len(candidate.places)) / 2,
        capitals == acronym_letters(question.short) and not text[start:end].isupper(),
        bool(before) and before[-1].istitle() and before[-1].isalpha() and before[-1] != "The",
        after[:1] == " " and after[1:2].isupper(),
        math.log1p(distance) / 8,
        len(words) > len(acronym_letters(question.short)),
    ]


def describe(question: Question) -> Array:
    """(candidates, columns)."""
    setting, text, key = question._setting, question.text, mention_key(question.short)
    words, background = setting.words, setting.background
    near = words if len(text) < _SHORT_TEXT else words_around(text, question.mentions, _NEAR)
    # The acronym's own vector would only speak for its commonest sense.
    own_words = set(words_of(key))
    closest = words_around(text, question.mentions, _CLOSEST) - own_words
    directions = np.stack([background.vectors.direction(closest), setting.direction], axis=1)
    senses = [each._sense or Sense(key, each.long) for each in question.candidates]
    documents = sum(sense.documents for sense in senses)
    letters = len(acronym_letters(key))
    shared = [
        *(letters == count for count in (2, 3)),
        letters > 4,
        math.log(len(senses)) / 2,
        math.log1p(documents) / 4,
        math.log1p(len(near)) / 3 - 1.5,
        math.log1p(len(words)) / 3 - 2,
        math.log(len(question.mentions)) / 2,
        any(sense.rank == 1 for sense in senses),
    ]
    rows = []
    for candidate, sense in zip(question.candidates, senses, strict=True):
        profile, is_known = _profile(sense, background), candidate._sense is not None
        nearby = _matched(profile.context, near)
        anywhere = nearby if near is words else _matched(profile.context, words)
        subject = setting.subjects.get(sense.subject or "", 1 / len(setting.subjects))
        is_foreign = (
            bool(sense.language and setting.language) and sense.language != setting.language
        )
        rows.append(
            [
                *(4 * profile.directions @ directions).ravel().tolist(),
                math.log1p(sense.documents) / 2,
                math.log1p(nearby) / 2,
                4 * nearby / profile.context_total,
                2 * anywhere / profile.context_total,
                _matched(profile.own, near) / profile.own_total * is_known,
                _matched(profile.own, words) / profile.own_total * is_known,
                math.log(subject * len(setting.subjects)),
                (sense.documents + 0.2) / (documents + 1),
                min(profile.own_total, 30) / 15,
                is_known,
                candidate.source == "glossary",
                mention_key(sense.short) != key,
                sense.subject == "general",
                is_foreign and sense.language == "en",
                is_foreign and sense.language != "en",
                *profile.fixed,
                *_standing(question, candidate),
                *shared,
            ]
        )
    table = np.array(rows, np.float32)
    compared = table[:, :_COMPARED]
    return np.concatenate([table, compared - compared.max(0)], axis=1)
