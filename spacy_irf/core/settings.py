"""What a network is built from. These values are stored with its weights."""

from dataclasses import dataclass
from typing import Any

# None may exceed units.PADDING, or one text would see the next.
_DILATIONS = (1, 2, 4, 2)
WINDOW_DILATIONS = (1, 2, 1)
# What a threshold of 0 stands for. `spacy find-threshold` starts there.
_LOWEST_SCORE = 0.001
# Memory grows with its square.
_MAX_GAMMA = 256


@dataclass(frozen=True)
class TaggerSettings:
    kind: str = "letters"  # Or "convolutions", or "published".
    acronym_vector: bool = True
    initials: bool = True
    width: int = 48
    candidates: int = 8

    @property
    def verifies_acronyms(self) -> bool:
        """Whether the tagger learns from false proposals, so that a link vouches for an acronym."""
        return self.kind != "published"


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
    doubts_undefined: bool = False
    # The version of the features that the weights learnt from.
    features: int = 1

    @property
    def dilations(self) -> list[int]:
        return [_DILATIONS[layer % len(_DILATIONS)] for layer in range(self.depth)]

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

    @classmethod
    def checked(
        cls,
        threshold: float,
        link_threshold: float,
        gamma: int | None = None,
        resting_chance: float = 0.0,
    ) -> "Decoding":
        """From a user's settings."""
        for setting, value in (("threshold", threshold), ("link_threshold", link_threshold)):
            if not 0 <= value <= 1:
                raise ValueError(f"{setting} must lie between 0 and 1, not {value}")
        if gamma is not None and not 1 <= gamma <= _MAX_GAMMA:
            raise ValueError(f"gamma must be 1 to {_MAX_GAMMA}, or null to learn it, not {gamma}")
        return cls(
            threshold or _LOWEST_SCORE, link_threshold or _LOWEST_SCORE, gamma, resting_chance
        )
