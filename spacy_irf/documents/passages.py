"""A record that is made of passages, as in PubMed and BioC."""

from collections.abc import Iterable
from dataclasses import replace

from spacy_irf.documents.document import Document, Entry, Region
from spacy_irf.documents.prose import PARAGRAPH, RegionKind
from spacy_irf.documents.tabular import record_document
from spacy_irf.errors import InputError

Passage = tuple[RegionKind | None, str]


def passage_record(
    passages: Iterable[Passage],
    record_id: object,
    source: str,
    input_format: str,
    number: int,
    entries: Iterable[tuple[str, str]] = (),
) -> Document | InputError:
    """Each passage is a paragraph. Neighbours of one role make one region, headings apart."""
    texts: list[str] = []
    regions: list[Region] = []
    start, previous = 0, None
    for role, text in passages:
        if not text.strip():
            continue
        if role:
            first = regions.pop().start if role == previous != "heading" else start
            regions.append(Region(role, first, start + len(text)))
        texts.append(text)
        start, previous = start + len(text) + len(PARAGRAPH), role
    place = f"record {record_id or number}"
    record = record_document(PARAGRAPH.join(texts), record_id, source, input_format, number, place)
    if isinstance(record, InputError):
        return record
    return replace(record, _regions=regions, _entries=[Entry(*e) for e in dict.fromkeys(entries)])
