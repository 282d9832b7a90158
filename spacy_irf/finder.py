"""From plain strings to acronyms with the bundled model, without spaCy or torch."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from spacy_irf.core.batching import in_batches
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.settings import Decoding
from spacy_irf.core.storage import load_bundled
from spacy_irf.records import Acronym
from spacy_irf.senses.linker import Linker
from spacy_irf.senses.options import SenseOptions
from spacy_irf.senses.reading import GlossarySource, read_glossary

if TYPE_CHECKING:
    from spacy_irf.senses.candidates import Candidate, Chooser


class Finder:
    """Gives the records that `doc._.acronyms` does. Threads may share one.

    The settings mean what they do for the `irf_acronyms` component.
    """

    def __init__(
        self,
        *,
        glossary: GlossarySource | None = None,
        threshold: float = Decoding.threshold,
        link_threshold: float = Decoding.link_threshold,
        resolve: bool = False,
        resolve_threshold: float | None = None,
        match_glossary: bool = False,
        ignore_case: bool = False,
        chooser: "Chooser | None" = None,
    ) -> None:
        self._decoding = Decoding.checked(threshold, link_threshold)
        entries = {} if glossary is None else read_glossary(glossary)
        options = SenseOptions(resolve, resolve_threshold, match_glossary, ignore_case)
        self._linker = Linker(entries, options, chooser)
        self._runtime = Runtime(load_bundled())

    def find(self, text: str) -> list[Acronym]:
        """Every mention of an acronym, in text order."""
        return self._find_in_batch([_checked(text)])[0]

    def find_all(self, texts: Iterable[str]) -> Iterator[list[Acronym]]:
        """As `find` for each text, but faster. It reads one batch ahead."""
        if isinstance(texts, str):
            raise TypeError("find_all takes several texts; use find for one")
        batches = in_batches(map(_checked, texts), len)
        return (found for batch in batches for found in self._find_in_batch(batch))

    def candidates(self, text: str, mention: Acronym) -> list["Candidate"]:
        """What one of the text's mentions may mean, the likeliest first. Reads the text again."""
        return self._linker.candidates(text, self.find(text), mention)

    def _find_in_batch(self, texts: list[str]) -> list[list[Acronym]]:
        predictions = self._runtime.predict(texts, self._decoding)
        return [
            self._linker.link(text, found.acronyms)
            for text, found in zip(texts, predictions, strict=True)
        ]


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a text must be a str, not {type(text).__name__}")
    return text
