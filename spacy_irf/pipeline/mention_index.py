"""A Doc's mentions, read once and kept for as long as its span groups stay as they are."""

from bisect import bisect_left
from collections.abc import Sequence

from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, SpanGroup

from spacy_irf.pipeline import annotations
from spacy_irf.pipeline.annotations import ACRONYM, enclosing, long_extent
from spacy_irf.pipeline.bare_spans import link_spans
from spacy_irf.records import Acronym, Extent

# Kept on `doc.spans`, which dies with its Doc and is saved, copied and pickled without it.
_ATTRIBUTE = "_spacy_irf_index"
_FEW_SPANS = 256


class MentionIndex:
    def __init__(self, mentions: Sequence[Acronym], ids: Sequence[str | int]) -> None:
        self.mentions = tuple(mentions)
        # The `Span.id` of each mention.
        self.ids = ids
        self._by_tokens: dict[tuple[int, ...], dict[int, Extent | None]] = {}

    def long_form(self, span: Span) -> Extent | None:
        by_id = self._long_forms_on(span)
        if len(by_id) > 1 and span.label_ == ACRONYM:
            # Several acronyms share these tokens (CT/MRI), and only the id tells them apart.
            return by_id.get(span.id)
        return next(filter(None, by_id.values()), None)

    def _long_forms_on(self, span: Span) -> dict[int, Extent | None]:
        """By id, for the mentions whose enclosing tokens are exactly the span's."""
        if not len(span):
            return {}
        # By characters, which retokenizing leaves as they are.
        key = span.start_char, len(span[0]), span.end_char, len(span[-1])
        if key not in self._by_tokens:
            first, stop = (
                bisect_left(self.mentions, offset, key=lambda mention: mention.start_char)
                for offset in (span.start_char, span.end_char)
            )
            by_id: dict[int, Extent | None] = {}
            for mention, span_id in zip(
                self.mentions[first:stop], self.ids[first:stop], strict=True
            ):
                own = enclosing(span.doc, mention.start_char, mention.end_char)
                if (own.start, own.end) == (span.start, span.end):
                    by_id.setdefault(get_string_id(span_id), long_extent(mention))
            if not by_id:
                return {}
            self._by_tokens[key] = by_id
        return self._by_tokens[key]


class _StoredIndex(MentionIndex):
    """Of the record that `write_acronyms` leaves, which is replaced and never edited."""

    def __init__(self, stored: annotations.Stored) -> None:
        mentions = annotations.stored_mentions(stored)
        super().__init__(mentions, annotations.mention_ids(mentions))
        self.stored = stored


class _BareIndex(MentionIndex):
    """Of spans without a record, which users edit in place. A SpanGroup gives no sign of that."""

    def __init__(self, doc: Doc) -> None:
        self._group = annotations.bare_group(doc)
        shorts, longs = annotations.shorts_and_longs(self._group)
        super().__init__(link_spans(shorts, longs)[0], [short.id for short in shorts])
        self._outline = _outline(doc)
        self._content = _content(doc)
        self._places = {
            (span.start_char, span.end_char): (number, _identity(span))
            for number, span in enumerate(self._group)
        }

    def is_current(self, doc: Doc, span: Span | None) -> bool:
        if _outline(doc) != self._outline:
            return False
        # To compare a large group again for each of its spans would be quadratic.
        is_large = sum(map(len, annotations.bare_candidates(doc))) > _FEW_SPANS
        if span is not None and is_large and self._has_same_sources(span):
            return True
        return _content(doc) == self._content

    def _has_same_sources(self, span: Span) -> bool:
        """Whether the spans that give this span's long form are still in their places."""
        extents = [(span.start_char, span.end_char), self.long_form(span)]
        if span.label_ == ACRONYM and extents[0] not in self._places:
            return False
        places = (self._places[each] for each in extents if each in self._places)
        return all(_identity(self._group[number]) == was for number, was in places)


def _identity(span: Span) -> tuple[int, ...]:
    return span.start_char, span.end_char, span.label, span.id, span.kb_id


def _outline(doc: Doc) -> object:
    return len(doc), [(group, len(group)) for group in annotations.bare_candidates(doc)]


def _content(doc: Doc) -> list[bytes]:
    # A user's attrs may be anything, and need not be serialisable.
    groups = annotations.bare_candidates(doc)
    return [(SpanGroup(doc, spans=each) if each.attrs else each).to_bytes() for each in groups]


def index_of(doc: Doc, span: Span | None = None) -> MentionIndex:
    """The Doc's index. With `span`, it need only be right about that span."""
    index = vars(doc.spans).get(_ATTRIBUTE)
    if stored := annotations.find_stored(doc):
        if not (isinstance(index, _StoredIndex) and index.stored is stored):
            index = _StoredIndex(stored)
    elif not (isinstance(index, _BareIndex) and index.is_current(doc, span)):
        index = _BareIndex(doc)
    vars(doc.spans)[_ATTRIBUTE] = index
    return index
