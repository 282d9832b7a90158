"""The model that a command's options name. The bundled one runs without spaCy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import tee
from typing import TYPE_CHECKING

from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.options import SenseOptions

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_irf.finder import Finder
    from spacy_irf.senses.reading import GlossarySource


@dataclass
class Model:
    """Loads when it is first used, so it can be sent to another process before that."""

    name: str | None = None
    glossary: "GlossarySource | None" = None
    options: SenseOptions = SenseOptions()

    @cached_property
    def nlp(self) -> "Language":
        from spacy_irf.tools.pipeline import load_pipeline

        return load_pipeline(self.name, self.glossary, **self.options.given())

    @cached_property
    def _finder(self) -> "Finder":
        from spacy_irf.finder import Finder

        return Finder(glossary=self.glossary, **self.options.given())

    def find(self, documents: Iterable[Document]) -> Iterator[tuple[Document, list[Acronym]]]:
        if self.name is not None and self.name not in BUNDLED_NAMES:
            from spacy_irf.tools.pipeline import find_acronyms

            return find_acronyms(self.nlp, documents)
        from spacy_irf.tools.entries import apply_entries

        documents, ahead = tee(documents)
        found = zip(documents, self._finder.find_all(each.text for each in ahead), strict=True)
        return ((document, apply_entries(document, acronyms)) for document, acronyms in found)
