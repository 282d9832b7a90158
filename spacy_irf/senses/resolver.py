"""Giving a meaning to the acronyms that a text does not define, or abstaining."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from spacy_irf.core.letters import mention_key
from spacy_irf.records import Acronym, Extent
from spacy_irf.senses.candidates import Candidate, Chooser, Question, Setting
from spacy_irf.senses.chooser import choose
from spacy_irf.senses.inventory import bundled_inventory
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.senses.sense import Sense

DEFAULT_THRESHOLD = 0.5
# Below this `link_score`, a definition gives way to the user's glossary.
_DOUBTFUL = 0.9
_SCORE_DIGITS = 3


@lru_cache(4096)
def _with_evidence(own: Sense, known: tuple[Sense, ...]) -> Sense:
    """A sense of a plain glossary borrows what the inventory knows of it."""
    same = (each for each in known if sense_key(each.long) == sense_key(own.long))
    return own if own.context else replace(next(same, own), short=own.short, long=own.long)


def gather_candidates(
    setting: Setting, short: str, own: Sequence[Sense], known: tuple[Sense, ...]
) -> tuple[Candidate, ...]:
    """The glossary's senses if it has any, and otherwise the inventory's and the text's."""
    phrases = setting.phrases
    if own:
        senses = (_with_evidence(sense, known) for sense in own)
        return tuple(
            Candidate(each.long, "glossary", 0.0, tuple(phrases.occurrences(each.long)), each)
            for each in senses
        )
    spelt: dict[str, list[Extent]] = defaultdict(list)
    for place in phrases.spelling_out(short):
        spelt[sense_key(setting.text[slice(*place)])].append(place)
    candidates = []
    for sense in known:
        in_initials = spelt.pop(sense_key(sense.long), []) if spelt else []
        if places := phrases.occurrences(sense.long) or in_initials:
            candidates.append(_in_document(setting.text, places, sense))
        elif not _has_native_name(sense, known, setting):
            candidates.append(Candidate(sense.long, "inventory", 0.0, (), sense))
    return (*candidates, *(_in_document(setting.text, places, None) for places in spelt.values()))


def _has_native_name(sense: Sense, known: tuple[Sense, ...], setting: Setting) -> bool:
    """English is better attested, and would make a German text's EU the "European Union"."""
    if (sense.language, sense.rank) != ("en", 1) or setting.language == "en":
        return False
    alike = (each for each in known if (each.rank, each.subject) == (1, sense.subject))
    return any(each.language == setting.language for each in alike)


def _in_document(text: str, places: list[Extent], sense: Sense | None) -> Candidate:
    # A heading's capitals are not the long form's own.
    ordered = tuple(sorted(places, key=lambda place: text[slice(*place)].isupper()))
    return Candidate(text[slice(*ordered[0])], "document", 0.0, ordered, sense)


class Resolver:
    """`glossary` is keyed by `mention_key`. An acronym gets one sense in all of a text."""

    def __init__(
        self,
        glossary: Mapping[str, Sequence[Sense]],
        *,
        threshold: float = DEFAULT_THRESHOLD,
        chooser: Chooser | None = None,
    ) -> None:
        self._glossary, self._threshold, self._chooser = glossary, threshold, chooser or choose

    def resolve(self, text: str, acronyms: list[Acronym]) -> list[Acronym]:
        """Fill in the records that the text leaves without a long form."""
        setting = Setting(text, bundled_inventory().background)
        resolved = list(acronyms)
        by_key = defaultdict(list)
        for number, acronym in enumerate(acronyms):
            if self._is_open(acronym):
                by_key[mention_key(acronym.short)].append(number)
        for numbers in by_key.values():
            ranked = self._rank(setting, [acronyms[number] for number in numbers])
            if ranked and ranked[0].probability >= self._threshold and ranked[0].probability:
                for number in numbers:
                    resolved[number] = _meaning(acronyms[number], ranked[0])
            else:
                for number in numbers:
                    resolved[number] = _without_first_sense(acronyms[number])
        return resolved

    def candidates(
        self, text: str, acronyms: Sequence[Acronym], mention: Acronym
    ) -> list[Candidate]:
        """The likeliest first. A definition that stands is the only candidate."""
        if mention.long and not self._is_open(mention):
            start, end = mention.long_start_char, mention.long_end_char
            places = () if start is None or end is None else ((start, end),)
            return [Candidate(mention.long, "definition", mention.link_score or 1.0, places)]
        key = mention_key(mention.short)
        same = [each for each in acronyms if mention_key(each.short) == key and self._is_open(each)]
        return self._rank(Setting(text, bundled_inventory().background), same or [mention])

    def _is_open(self, acronym: Acronym) -> bool:
        if acronym.source != "definition":
            return True
        own = self._glossary.get(mention_key(acronym.short))
        if not own or (acronym.link_score or 1.0) >= _DOUBTFUL:
            return False
        return sense_key(acronym.long or "") not in {sense_key(sense.long) for sense in own}

    def _rank(self, setting: Setting, mentions: list[Acronym]) -> list[Candidate]:
        short = mentions[0].short
        own = self._glossary.get(mention_key(short), ())
        if len(own) == 1:
            return [Candidate(own[0].long, "glossary", 1.0)]
        candidates = gather_candidates(setting, short, own, bundled_inventory().senses(short))
        if not candidates:
            return []
        extents = tuple((each.start_char, each.end_char) for each in mentions)
        chances = list(self._chooser(Question(setting.text, short, extents, candidates, setting)))
        if len(chances) != len(candidates) or not all(0 <= chance <= 1 for chance in chances):
            raise ValueError(
                f"A chooser must give each of the {len(candidates)} candidates for {short!r} a "
                f"probability from 0 to 1, but it gave {chances}"
            )
        ranked = sorted(zip(chances, candidates, strict=True), key=lambda pair: -pair[0])
        return [
            Candidate(c.long, c.source, round(float(chance), _SCORE_DIGITS), c.places, c._sense)
            for chance, c in ranked
        ]


def _without_first_sense(acronym: Acronym) -> Acronym:
    """Linking gives a glossary's first sense, which must not pass for a sure choice."""
    return replace(acronym, long=None, link_score=None) if acronym.source == "glossary" else acronym


def _meaning(acronym: Acronym, chosen: Candidate) -> Acronym:
    start, end = chosen.places[0] if chosen.source == "document" else (None, None)
    mention = (acronym.short, acronym.start_char, acronym.end_char)
    return Acronym(
        *mention, chosen.long, start, end, False, acronym.score, chosen.probability, chosen.source
    )
