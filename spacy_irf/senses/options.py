"""The settings that decide how acronyms get meanings that their text does not give."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class SenseOptions:
    """None leaves a setting as a saved pipeline has it, or else at its default."""

    resolve: bool | None = None
    resolve_threshold: float | None = None
    match_glossary: bool | None = None
    ignore_case: bool | None = None

    def __post_init__(self) -> None:
        threshold = self.resolve_threshold
        if threshold is not None and not 0 <= threshold <= 1:
            raise ValueError(f"resolve_threshold must lie between 0 and 1, not {threshold}")

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}
