"""Apply the acronyms that a document's markup defines to what the model found in its prose."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spacy_irf.core.decoding import Coverage
from spacy_irf.core.letters import mention_key
from spacy_irf.core.linking import is_lettered, whole_word_mentions
from spacy_irf.documents.document import Document
from spacy_irf.records import Acronym, Extent


def apply_entries(document: Document, acronyms: Sequence[Acronym]) -> list[Acronym]:
    """Give every mention of an entry its long form. The prose's own definitions stay as found."""
    if not document._entries:
        return list(acronyms)
    text = document.text
    # Of two entries for one acronym, the first wins.
    by_spelling = dict(reversed(document._entries))
    by_key = {mention_key(short): long for short, long in reversed(document._entries)}
    acronyms = _without_misread_rows(document, acronyms, by_key)

    settled = [
        _extent(each)
        for each in acronyms
        if each.long_start_char is not None
        or mention_key(each.short) in by_key
        or is_lettered(each.short)
    ]
    coverage = Coverage(len(text), settled)
    found = {_extent(each): each for each in acronyms}
    # The rest of the model's marks give way, since they may have run an entry into a compound.
    candidates = [*whole_word_mentions(text, by_spelling), *found]
    extents = settled + [extent for extent in candidates if coverage.claim(extent)]

    defined = {mention_key(each.short) for each in acronyms if each.is_definition}
    records = []
    for start, end in sorted(extents):
        short, own = text[start:end], found.get((start, end))
        key = mention_key(short)
        if key in by_key and not (own and own.is_definition):
            long, is_first = by_spelling.get(short, by_key[key]), key not in defined
            defined.add(key)
            own = Acronym(
                short, start, end, long, is_definition=is_first, link_score=1.0, source="definition"
            )
        if own:
            records.append(own)
    return records


def _without_misread_rows(
    document: Document, acronyms: Sequence[Acronym], long_forms: Mapping[str, str]
) -> list[Acronym]:
    """A list's row defines an entry only at the row's start, and with the entry's long form."""
    rows = [(start, end) for kind, start, end in document._regions if kind == "abbreviations"]
    is_listed = bytearray(len(document.text))
    for start, end in rows:
        is_listed[start:end] = b"\1" * (end - start)

    def is_misread(each: Acronym) -> bool:
        long, start = long_forms.get(mention_key(each.short)), each.long_start_char
        if not (long and each.is_definition and start is not None and is_listed[start]):
            return False
        return each.long != long or start != each.end_char + 1

    return [replace(each, is_definition=False) if is_misread(each) else each for each in acronyms]


def _extent(acronym: Acronym) -> Extent:
    return acronym.start_char, acronym.end_char
