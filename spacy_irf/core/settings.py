"""What a network is built from. These values are stored with its weights."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class TaggerSettings:
    kind: str = "letters"  # Or "published".
    acronym_vector: bool = True
    initials: bool = True
    width: int = 48
    candidates: int = 8


@dataclass(frozen=True)
class Settings:
    tagger: TaggerSettings = TaggerSettings()
    width: int = 96
    depth: int = 4
    word_rows: int = 16384
    initials: bool = True
    # Of the token vectors from a transformer or tok2vec; 0 without one.
    token_width: int = 0
    gamma: int = 32
    lone_long_forms: bool = True
    skip_plain_text: bool = False

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Settings":
        return cls(**{**stored, "tagger": TaggerSettings(**stored["tagger"])})


@dataclass(frozen=True)
class Decoding:
    """What the pipe's config means for prediction."""

    threshold: float = 0.5
    link_threshold: float = 0.6
    gamma: int | None = None
    # What the first stage was trained to answer where there is nothing.
    resting_chance: float = 0.0
