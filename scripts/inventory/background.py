"""Counting how common words are, and learning their subjects from the model-written list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from scripts.bundle.open_text import OpenDocument
from scripts.bundle.wording import languages
from scripts.common_knowledge import KnownSense, subject_vocabulary
from scripts.inventory.word_vectors import build_vectors
from spacy_irf.senses.background import RARE, Background
from spacy_irf.senses.context import words_of

_PASSAGE, _PASSAGES_A_DOCUMENT = 1200, 12
_FUNCTION_WORDS = 30
_TOO_COMMON = 0.2
_VOCABULARY_VOTES = 5


def _passage_counts(documents: Sequence[OpenDocument], random: Random) -> dict[str, Counter[str]]:
    """By language. The empty word counts the passages."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        starts = range(0, len(document.text), _PASSAGE)
        for start in random.sample(starts, min(len(starts), _PASSAGES_A_DOCUMENT)):
            passage = document.text[start : start + _PASSAGE]
            counts[document.language].update({"", *words_of(passage)})
    return counts


def _subject_words(
    known: Sequence[KnownSense], subjects: list[str], shares: dict[str, float]
) -> dict[str, list[tuple[int, float]]]:
    sizes = Counter(sense.field for sense in known)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sense in known:
        for word in set(words_of(" ".join([sense.short, sense.long, *sense.cues]))):
            if shares.get(word, 0) < _TOO_COMMON:
                counts[word][sense.field] += 1
    for subject, vocabulary in subject_vocabulary().items():
        for word in set(words_of(vocabulary)):
            counts[word][subject] += _VOCABULARY_VOTES
    table = {}
    for word, own in sorted(counts.items()):
        odds = {subject: count / sizes[subject] ** 0.5 for subject, count in own.items()}
        # A word that one entry uses says less, and so does one that stands everywhere.
        trust = own.total() / (own.total() + 2) * min(1.0, 0.01 / shares.get(word, RARE)) ** 0.5
        weights = {subject: each / sum(odds.values()) for subject, each in sorted(odds.items())}
        table[word] = [
            (subjects.index(subject), round(weight * trust, 2))
            for subject, weight in weights.items()
            if weight >= 0.08
        ]
    return table


def build_background(
    documents: Sequence[OpenDocument], known: Sequence[KnownSense], random: Random
) -> Background:
    shares: dict[str, float] = {}
    function_words = {
        code: sorted(
            set(words_of(" ".join([*each.articles, *each.connectors, *each.conjunctions])))
        )
        for code, each in languages().items()
    }
    for language, counts in _passage_counts(documents, random).items():
        passages = counts.pop("")
        ranked = sorted(counts, key=lambda word: (-counts[word], word))
        function_words[language] = ranked[:_FUNCTION_WORDS]
        for word in ranked:
            if counts[word] > 5 and counts[word] / passages > RARE:
                shares[word] = max(shares.get(word, 0), float(f"{counts[word] / passages:.2g}"))
    subjects = sorted({sense.field for sense in known})
    subject_words = _subject_words(known, subjects, shares)
    vectors = build_vectors(documents, known, shares)
    return Background(shares, subjects, subject_words, function_words, vectors)
