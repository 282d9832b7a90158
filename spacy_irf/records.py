"""Plain records of what is found in a text. Offsets count characters, end exclusive."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Extent = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Acronym:
    """One mention of an acronym, with its long form where that is known."""

    short: str
    start_char: int
    end_char: int
    long: str | None = None
    long_start_char: int | None = None
    long_end_char: int | None = None
    is_definition: bool = False
    score: float = 1.0
    link_score: float | None = None
    # Where `long` comes from: "definition", "glossary", "document" or "inventory".
    source: str | None = None

    def __post_init__(self) -> None:
        """Records that were made or stored without a source have the one that they imply."""
        if self.long is None or self.source is None:
            implied = "glossary" if self.long_start_char is None else "definition"
            object.__setattr__(self, "source", None if self.long is None else implied)


def _restore(acronym: Acronym, values: list[Any]) -> None:
    """Unpickle, also what was pickled before a field was added."""
    Acronym.__init__(acronym, *values)


# Set afterwards, since `dataclass` would replace it.
Acronym.__setstate__ = _restore  # type: ignore[attr-defined]


class Detection(NamedTuple):
    """An acronym as the network sees it, with the long form that defines it on the spot."""

    extent: Extent
    score: float
    long_form: Extent | None = None
    link_score: float | None = None


@dataclass
class Prediction:
    """The network's output for one text, before mentions are linked."""

    acronyms: list[Detection] = field(default_factory=list)
    lone_long_forms: list[Extent] = field(default_factory=list)


@dataclass
class Labels:
    """The gold labels of one text."""

    acronyms: list[Extent] = field(default_factory=list)
    long_forms: list[Extent] = field(default_factory=list)
    # (acronym, long form), for defining mentions only.
    links: list[tuple[Extent, Extent]] = field(default_factory=list)
    links_inferred: bool = False
    # The corpus leaves acronyms unlabelled except where they are defined.
    defined_only: bool = False
    # Outer bounds of spans with gaps. They are in the lists above too, and nothing matches them.
    discontinuous: list[Extent] = field(default_factory=list)
    # Stretches that teach the acronym tagger nothing.
    masked: list[Extent] = field(default_factory=list)
    # Acronyms that teach the long-form tagger nothing.
    masked_links: list[Extent] = field(default_factory=list)


@dataclass
class LabelledText:
    id: str
    text: str
    labels: Labels
    # Distinct (acronym, long form) strings, where the corpus states them apart from offsets.
    pairs: list[tuple[str, str]] | None = None
