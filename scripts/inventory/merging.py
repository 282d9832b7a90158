"""From all that is said of one acronym to its senses, with spelling variants merged."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from scripts.bundle.open_text import OpenDocument
from scripts.common_knowledge import KnownSense
from scripts.inventory.mining import Use
from scripts.public_lists import ListedPair
from spacy_irf.core.letters import fold, mention_key, singular
from spacy_irf.senses.background import RARE, Background
from spacy_irf.senses.context import words_of
from spacy_irf.senses.inventory import lookup_key
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.senses.sense import Sense

_DOCUMENTS_READ = 30
_FEW_WORDS, _MOST_WORDS = 28, 90
_MOST_SENSES = 24
_TOO_COMMON = 0.15


@dataclass
class _Claims:
    uses: list[Use] = field(default_factory=list)
    listed: list[ListedPair] = field(default_factory=list)
    known: list[KnownSense] = field(default_factory=list)


def _variant_key(long: str) -> tuple[str, ...]:
    """Looser than `sense_key`: "computed" and "computerised" agree in their first letters."""
    words = re.findall(r"[^\W_]+", fold(long))
    return tuple(
        w[:5].rstrip("s") for w in words if len(w) > 3 or not w.isalpha() or len(words) < 3
    )


def _group(claims: _Claims) -> list[_Claims]:
    groups: list[_Claims] = []
    by_key: dict[object, _Claims] = {}

    def group_of(long: str) -> _Claims:
        exact, loose = sense_key(long), _variant_key(long)
        found = by_key.get(exact) or (by_key.get(loose) if len(loose) > 1 else None)
        if found is None:
            groups.append(found := _Claims())
        by_key.setdefault(loose, by_key.setdefault(exact, found))
        return found

    for known in claims.known:
        group_of(known.long).known.append(known)
    for use in claims.uses:
        group_of(use.long or "").uses.append(use)
    for listed in claims.listed:
        group_of(listed.long).listed.append(listed)
    return groups


def _spelling(claims: _Claims) -> tuple[str, str]:
    """The model-written list's, or else the commonest that running text gives."""
    if claims.known:
        return claims.known[0].short, claims.known[0].long
    pairs = Counter((each.short, each.long or "") for each in claims.uses or claims.listed)
    short, long = max(
        pairs,
        key=lambda p: (singular(p[0]) == p[0], not p[1].isupper(), pairs[p], p[1][0].islower()),
    )
    is_plural = singular(short) != short and re.search(r"[^sieau]s$|[^ishx]es$", long)
    return (singular(short), long[:-1]) if is_plural else (short, long)


def context_of(uses: Sequence[Use], background: Background, size: int) -> dict[str, int]:
    """The words that say most: frequent near this sense, and neither common nor freakish."""
    read = uses[:: -(-len(uses) // _DOCUMENTS_READ)] if uses else []
    counts = Counter(word for use in read for word in use.words)

    def worth(word: str) -> tuple[float, str]:
        share = background.shares.get(word, RARE)
        useful = share < _TOO_COMMON and (share > RARE or counts[word] > 1)
        return -useful * counts[word] * min(background.rarity(word), 6.5 + 50 * share), word

    best = (word for word in sorted(counts, key=worth)[:size] if worth(word)[0])
    return {word: round(counts[word] * len(uses) / len(read)) for word in best}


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
        groups.sort(key=lambda each: (not each.known, -len(each.uses), -len(each.listed)))
        return tuple(_sense(each, self.background) for each in groups[:_MOST_SENSES])
