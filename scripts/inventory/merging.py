"""From all that is said of one acronym to its senses, with spelling variants merged."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

from scripts.bundle.open_text import OpenDocument
from scripts.common_knowledge import KnownSense
from scripts.inventory.mining import Use
from scripts.public_lists import ListedPair
from spacy_irf.core.letters import fold, mention_key, singular
from spacy_irf.senses.background import RARE, Background
from spacy_irf.senses.context import words_of
from spacy_irf.senses.in_document import LINKING_WORDS
from spacy_irf.senses.inventory import lookup_key
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.senses.sense import Sense

_DOCUMENTS_READ = 30
_FEW_WORDS, _MOST_WORDS = 28, 90
_MOST_SENSES = 24
_TOO_COMMON = 0.15
_ALIKE = 0.92
_NUMBERS = ("one|first", "two|second", "three|third", "four|fourth", "five|fifth", "six|sixth")
_sense_key = cache(sense_key)


@dataclass
class _Claims:
    uses: list[Use] = field(default_factory=list)
    listed: list[ListedPair] = field(default_factory=list)
    known: list[KnownSense] = field(default_factory=list)

    @property
    def first_long(self) -> str:
        return (self.known or self.uses or self.listed)[0].long or ""


@cache
def _with_digits(long: str) -> str:
    folded = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", fold(long))
    for number, words in enumerate(_NUMBERS, 1):
        folded = re.sub(rf"\b(?:{words})\b", str(number), folded)
    return folded


@cache
def _stems(long: str) -> frozenset[str]:
    """Looser than `sense_key`: "computed" and "computerised" agree in their first letters."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", _with_digits(long)))
    return frozenset(word[:6].rstrip("s")[:5] for word in words if word not in LINKING_WORDS)


def _is_rewording(one: _Claims, other: _Claims) -> bool:
    return not (one.known and other.known) and _say_the_same(one.first_long, other.first_long)


@cache
def _say_the_same(one: str, other: str) -> bool:
    """Misspelt, in another order, or with a word more: "small and medium(-sized) enterprise"."""
    if _opposites(one) != _opposites(other):
        return False
    fewer, more = sorted((_stems(one), _stems(other)), key=len)
    if len(fewer) > 1 and fewer <= more and len(more) - len(fewer) <= len(fewer) // 2:
        return True
    if len(fewer - more) > 1 or any(map(str.isdigit, fewer ^ more)):
        return False
    letters = SequenceMatcher(None, _sense_key(one), _sense_key(other))
    return letters.quick_ratio() >= _ALIKE and letters.ratio() >= _ALIKE


@cache
def _opposites(long: str) -> tuple[str, ...]:
    return tuple(re.findall(r"hyper|hypo|inter(?!n)|intra|micro|macro", fold(long)))


def _group(claims: _Claims) -> list[_Claims]:
    """The best attested first."""
    spellings: dict[str, _Claims] = defaultdict(_Claims)
    for known in claims.known:
        spellings[_sense_key(known.long)].known.append(known)
    for use in claims.uses:
        spellings[_sense_key(use.long or "")].uses.append(use)
    for listed in claims.listed:
        spellings[_sense_key(listed.long)].listed.append(listed)
    groups: list[_Claims] = []
    for each in sorted(spellings.values(), key=_standing):
        if same := next((group for group in groups if _is_rewording(group, each)), None):
            same.known += each.known
            same.uses += each.uses
            same.listed += each.listed
        else:
            groups.append(each)
    return sorted(groups, key=_standing)


def _standing(claims: _Claims) -> tuple[bool, int, int]:
    return not claims.known, -len(claims.uses), -len(claims.listed)


def _spelling(claims: _Claims) -> tuple[str, str]:
    """The model-written list's, or else the commonest that running text gives."""
    if claims.known:
        return claims.known[0].short, claims.known[0].long
    pairs = Counter((each.short, each.long or "") for each in claims.uses or claims.listed)
    wordings = Counter(_sense_key(long) for _, long in pairs.elements())

    def merit(pair: tuple[str, str]) -> tuple[int, ...]:
        short, long = pair
        is_singular, usual = singular(short) == short, wordings[_sense_key(long)]
        return usual, is_singular, not long.isupper(), pairs[pair], long[0].islower()

    short, long = max(pairs, key=merit)
    is_plural = singular(short) != short and re.search(r"[^sieau]s$|[^ishx]es$", long)
    return (singular(short), long[:-1]) if is_plural else (short, long)


def context_of(uses: Sequence[Use], background: Background, size: int) -> dict[str, int]:
    """The words that say most: frequent near this sense, and neither common nor freakish."""
    read = uses[:: -(-len(uses) // _DOCUMENTS_READ)] if uses else []
    counts = Counter(word for use in read for word in use.words)

    worth = {word: count * _worth(word, count > 1, background) for word, count in counts.items()}
    best = sorted(sorted(worth), key=worth.__getitem__, reverse=True)[:size]
    return {word: round(counts[word] * len(uses) / len(read)) for word in best if worth[word]}


@cache
def _worth(word: str, recurs: bool, background: Background) -> float:
    share = background.shares.get(word, RARE)
    is_useful = share < _TOO_COMMON and (share > RARE or recurs)
    return is_useful * min(background.rarity(word), 6.5 + 50 * share)


def _sense(claims: _Claims, background: Background) -> Sense:
    short, long = _spelling(claims)
    uses, known = claims.uses, min(claims.known, key=lambda each: each.rank, default=None)
    context = context_of(uses, background, min(_FEW_WORDS + 12 * (len(uses) - 1), _MOST_WORDS))
    for cue in words_of(" ".join(cue for each in claims.known for cue in each.cues)):
        context[cue] = max(context.get(cue, 0), len(uses) // 2 + 1)
    subjects = background.subject_shares([*context, *words_of(long)])
    languages = Counter(use.document.language for use in uses)
    languages.update(["en"] * len(claims.listed) + [each.language for each in claims.known] * 2)
    origins = {use.document.source for use in uses} | {each.source for each in claims.listed}
    return Sense(
        short,
        long,
        len(uses),
        context,
        # An English long form stays English where a translated manual quotes it.
        "en" if languages["en"] else languages.most_common(1)[0][0],
        known.field if known else max(subjects, key=subjects.__getitem__),
        known.rank if known else None,
        tuple(sorted(origins)),
    )


class Merger:
    def __init__(
        self,
        uses: Iterable[Use],
        listed: Iterable[ListedPair],
        known: Iterable[KnownSense],
        background: Background,
    ) -> None:
        self.background = background
        self._made: dict[tuple[object, ...], Sense] = {}
        self.claims: dict[str, _Claims] = defaultdict(_Claims)
        for use in uses:
            if use.long and not mention_key(use.short).isdigit():
                self.claims[lookup_key(use.short)].uses.append(use)
        for pair in listed:
            self.claims[lookup_key(pair.short)].listed.append(pair)
        for sense in known:
            self.claims[lookup_key(sense.short)].known.append(sense)

    def senses(
        self, key: str, keep: Callable[[OpenDocument], bool] = lambda _: True
    ) -> tuple[Sense, ...]:
        """The best attested first. `keep` says which documents may speak."""
        claims = self.claims.get(key, _Claims())
        uses = [use for use in claims.uses if keep(use.document)]
        groups = _group(_Claims(uses, claims.listed, claims.known))
        return tuple(map(self._sense, groups[:_MOST_SENSES]))

    def _sense(self, claims: _Claims) -> Sense:
        """Leaving a document out changes only the sense that it speaks for."""
        key = (*claims.uses, *claims.listed, *((each.short, each.long) for each in claims.known))
        if key not in self._made:
            self._made[key] = _sense(claims, self.background)
        return self._made[key]
