"""What a chooser is asked, and the long forms that it chooses among."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from spacy_irf.core.units import Array
from spacy_irf.records import Extent
from spacy_irf.senses.background import Background
from spacy_irf.senses.context import words_of
from spacy_irf.senses.in_document import PhraseIndex
from spacy_irf.senses.sense import Sense


@dataclass(frozen=True)
class Candidate:
    """A long form that an acronym may have."""

    long: str
    # "definition", "glossary", "document" or "inventory".
    source: str
    # The chooser's answer; 0 in the question that it is asked.
    probability: float = 0.0
    # Where the long form stands in the text, if it does.
    places: tuple[Extent, ...] = ()
    _sense: Sense | None = field(default=None, repr=False, compare=False)


class Setting:
    """What the questions about one text share. Each part is worked out when it is first needed."""

    def __init__(self, text: str, background: Background) -> None:
        self.text, self.background = text, background

    @cached_property
    def phrases(self) -> PhraseIndex:
        return PhraseIndex(self.text)

    @cached_property
    def words(self) -> set[str]:
        return set(words_of(self.text))

    @cached_property
    def direction(self) -> Array:
        return self.background.vectors.direction(self.words)

    @cached_property
    def subjects(self) -> dict[str, float]:
        return self.background.subject_shares(self.words)

    @cached_property
    def language(self) -> str | None:
        return self.background.language_of(self.words)


@dataclass(frozen=True)
class Question:
    """Which of the candidates, if any, does an acronym mean in this text?"""

    text: str = field(repr=False)
    short: str
    mentions: tuple[Extent, ...]
    candidates: tuple[Candidate, ...]
    _setting: Setting = field(repr=False, compare=False)


# Gives each candidate a probability. What they leave of 1 is for "none of these".
Chooser = Callable[[Question], Sequence[float]]
