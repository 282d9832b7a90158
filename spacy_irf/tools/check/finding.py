"""What `check` reports."""

from dataclasses import dataclass, field

from spacy_irf.documents import Document, Position
from spacy_irf.records import Acronym


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem, at one mention. Reads as `path:line:column: code message`."""

    document: Document = field(repr=False)
    acronym: Acronym
    code: str
    message: str
    # The model's lowest score among the marks and links that the finding rests on.
    confidence: float = 1.0

    @property
    def path(self) -> str:
        """The file that holds the mention, which in a LaTeX project may be an included one."""
        return self.document.source_at(self.acronym.start_char)

    @property
    def position(self) -> Position:
        return self.document.locate(self.acronym.start_char)

    def __str__(self) -> str:
        return f"{self.path}:{self.position}: {self.code} {self.message}"
