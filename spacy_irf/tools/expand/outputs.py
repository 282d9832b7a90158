"""What `expand` writes: an expansion for each file or record."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.tools.expand.expansion import Expansion
from spacy_irf.tools.expand.mentions import First, expand_files

_DECLARATIONS = {
    "html": re.compile(r"<meta[^<>]{1,200}charset\s*=[\s\"']*+(?!utf-?8)([\w.:-]+)", re.I),
    "latex": re.compile(r"^[ \t]*\\usepackage\[(?!utf8)(\w+)\]\{inputenc\}", re.M),
}


class Output(NamedTuple):
    """The expansion of a document, or of a file that it includes."""

    document: Document
    source: str
    expansion: Expansion

    @property
    def is_included(self) -> bool:
        return self.source != self.document.source

    @property
    def is_record(self) -> bool:
        return self.document.id != self.document.source

    def as_text(self) -> str:
        """Warns if markup that is written as UTF-8 says otherwise, which garbles its accents."""
        text, pattern = self.expansion.text, _DECLARATIONS.get(self.document.format)
        if pattern and not text.isascii() and (found := pattern.search(self.document.raw or "")):
            advice = f"is written as UTF-8, so declare that in place of {found[1]}"
            warnings.warn(f"{self.document.source}: {advice}", UnicodeWarning, stacklevel=2)
        return text

    def as_jsonl(self) -> str:
        expansion = self.expansion
        insertions = [
            insertion._asdict()
            | {
                "original_end": expansion._original_end(number),
                "source": expansion.acronyms[number].source,
                "link_score": expansion.acronyms[number].link_score,
            }
            for number, insertion in enumerate(expansion.insertions)
        ]
        name = self.source if self.is_included else self.document.id
        record = {"id": name, "text": expansion.text, "insertions": insertions}
        return json.dumps(record, ensure_ascii=False) + "\n"


def expand_results(
    results: Iterable[tuple[Document, Sequence[Acronym]]], *, first: First, replace: bool
) -> Iterator[Output]:
    for document, acronyms in results:
        files = expand_files(document, acronyms, first=first, replace=replace)
        yield from (Output(document, source, expansion) for source, expansion in files.items())
