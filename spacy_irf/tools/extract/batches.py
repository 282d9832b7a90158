"""Cut the stream of inputs into batches, the same way on every run."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from spacy_irf.documents import Document
from spacy_irf.documents.reading import Item, UnparsedFile, read_items
from spacy_irf.documents.sources import Source
from spacy_irf.documents.tabular import Fields
from spacy_irf.errors import InputError

# Batches for one stream are small, so that output starts soon and workers finish together.
STREAM_BATCH = (256, 200_000)
# Most of a PDF or a Word file is fonts and pictures.
_BYTES_PER_CHARACTER = {"pdf": 10, "docx": 10}


@dataclass(frozen=True)
class Batch:
    number: int
    # Of the content, so that a resumed run can tell that it has the same input.
    digest: str
    # Empty if an earlier run has finished the batch.
    items: list[Item]


@dataclass(frozen=True)
class BatchResult:
    number: int
    digest: str
    data: bytes = b""
    documents: int = 0
    errors: list[InputError] = field(default_factory=list)


@dataclass(frozen=True)
class Batches:
    """Can be sent to another process and iterated there."""

    sources: list[Source | InputError]
    fields: Fields
    max_items: int
    max_characters: int
    finished: Collection[int] = ()

    def __iter__(self) -> Iterator[Batch]:
        for number, items in enumerate(self._group(read_items(self.sources, self.fields))):
            yield Batch(number, _digest(items), [] if number in self.finished else items)

    def _group(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        group: list[Item] = []
        characters = 0
        for item in items:
            group.append(item)
            if isinstance(item, Document):
                characters += len(item.text)
            elif isinstance(item, UnparsedFile):
                characters += len(item.data) // _BYTES_PER_CHARACTER.get(item.format, 1)
                characters += sum(map(len, item.project.contents)) if item.project else 0
            if len(group) >= self.max_items or characters >= self.max_characters:
                yield group
                group, characters = [], 0
        if group:
            yield group


def _digest(items: list[Item]) -> str:
    digest = hashlib.sha256()
    for item in items:
        if isinstance(item, Document):
            name, content = item.id, item.text.encode()
        elif isinstance(item, UnparsedFile):
            name, content = f"{item.format}:{item.source}", item.data
            content += item.project.digest if item.project else b""
        else:
            name, content = str(item), b""
        digest.update(f"{name!a}{len(content)}:".encode())
        digest.update(content)
    return digest.hexdigest()[:16]
