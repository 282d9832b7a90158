"""BioC, as XML or JSON: a record for each document, with its passages as paragraphs."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from typing import IO, Any

from spacy_irf.charsets import decoded_blocks, stream_lines
from spacy_irf.documents.document import Document
from spacy_irf.documents.formats import is_json
from spacy_irf.documents.jats import run_in_entries
from spacy_irf.documents.passages import passage_record
from spacy_irf.documents.prose import RegionKind
from spacy_irf.documents.tabular import Fields, Records, json_values
from spacy_irf.documents.unpacking import peek
from spacy_irf.documents.xml_tree import Element, read_elements
from spacy_irf.errors import InputError

_Passage = tuple[Mapping[str, str], str]

# By the `section_type` of PMC's files, or else the `type` of PubMed's.
_REGIONS: dict[str, RegionKind] = {
    "title": "heading",
    "abstract": "abstract",
    "ref": "bibliography",
    "abbr": "abbreviations",
}
_MAX_LISTED_ACRONYM = 20


def read_records(stream: IO[bytes], source: str, fields: Fields, encoding: str | None) -> Records:
    head, stream = peek(stream)
    if is_json(head):
        yield from _read_json(stream, source, encoding)
        return
    blocks = decoded_blocks(stream, source, encoding)
    for document in read_elements(blocks, source, ["document"], ["annotation", "relation"]):
        passages = map(_xml_passage, document.find("passage"))
        yield _record(passages, document.text_at("id"), source, document.line)


def _xml_passage(passage: Element) -> _Passage:
    infons = {each.attributes.get("key", ""): each.text for each in passage.find("infon")}
    texts = chain(passage.find("text"), passage.find("sentence", "text"))
    # As it stands, since BioC's own offsets count its spaces.
    whole = ["".join(piece.text for piece in each.pieces()) for each in texts]
    return infons, whole[0] if passage.text_at("text") else " ".join(filter(None, whole))


def _read_json(stream: IO[bytes], source: str, encoding: str | None) -> Records:
    number = 0
    for value in json_values(stream_lines(stream, source, encoding), source):
        if isinstance(value, InputError):
            yield value
            continue
        for document in _json_documents(value.content):
            number += 1
            try:
                passages = [_json_passage(each) for each in document["passages"]]
            except (AttributeError, KeyError, TypeError):
                cause = "not a BioC document with a list of passages"
                yield InputError(source, cause, f"record {number}")
            else:
                yield _record(passages, document.get("id"), source, number)


def _json_documents(value: Any) -> list[Any]:
    """A collection, PubTator's wrapper, or one document."""
    if isinstance(value, dict):
        documents = value.get("documents", value.get("PubTator3"))
        if isinstance(documents, list):
            return documents
    return [value]


def _json_passage(passage: Any) -> _Passage:
    infons = {key: str(value) for key, value in (passage.get("infons") or {}).items()}
    parts = [passage] if passage.get("text") else passage.get("sentences") or ()
    return infons, " ".join(each["text"] for each in parts)


def _record(
    passages: Iterable[_Passage], record_id: object, source: str, number: int
) -> Document | InputError:
    roles = [(_role(infons), text) for infons, text in passages]
    listed = [text.strip() for role, text in roles if role == "abbreviations"]
    return passage_record(roles, record_id, source, "bioc", number, _entries(listed))


def _role(infons: Mapping[str, str]) -> RegionKind | None:
    kind = infons.get("type", "").lower()
    if kind.startswith("title"):
        return "heading"
    return _REGIONS.get(infons.get("section_type", kind).lower())


def _entries(listed: list[str]) -> Iterator[tuple[str, str]]:
    """PMC makes a passage of each acronym, and the next one of its long form."""
    is_taken = False
    for short, long in pairwise(listed):
        is_taken = not is_taken and len(short) <= min(_MAX_LISTED_ACRONYM, len(long) - 1)
        if is_taken:
            yield short, long
    for text in listed:
        yield from run_in_entries(text)
