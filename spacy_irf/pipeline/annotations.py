"""How results and gold labels are stored on a Doc.

Exact offsets live in the span group's `attrs`, which a default DocBin keeps.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from spacy_irf.pipeline.bare_spans import link_spans, meaning_id
from spacy_irf.records import Acronym, Extent, Labels

DEFAULT_SPANS_KEY = "acronyms"
ACRONYM, LONG_FORM = "ACRONYM", "LONG_FORM"
# The mentions of version 1 end before `source`.
FORMAT_VERSION = 2

_ATTRS_KEY = "spacy-irf"
_ID_PREFIX = "irf-"
# A stored mention is a list of the record's fields, in order.
_as_row = attrgetter(*(field.name for field in fields(Acronym)))

Stored = dict[str, Any]


def enclosing(
    doc: Doc, start: int, end: int, label: str = "", span_id: str | int = 0, kb_id: str = ""
) -> Span:
    span = doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
    if span is None:
        raise ValueError(f"No token lies at characters {start} to {end} of this Doc")
    return span


def write_acronyms(
    doc: Doc,
    acronyms: Sequence[Acronym],
    lone_long_forms: Iterable[Extent] = (),
    *,
    spans_key: str = DEFAULT_SPANS_KEY,
    make_serializable: bool = False,
) -> None:
    """Replace the span group. The mentions must be in text order."""
    ids = _link_ids(acronyms)
    entries: list[tuple[int, int, str, str | int, str]] = [
        (mention.start_char, mention.end_char, ACRONYM, span_id, meaning_id(mention))
        for mention, span_id in zip(acronyms, mention_ids(acronyms), strict=True)
    ]
    lone = [list(extent) for extent in lone_long_forms]
    entries += [(*extent, LONG_FORM, span_id, "") for extent, span_id in ids.items()]
    entries += [(start, end, LONG_FORM, 0, "") for start, end in lone]
    for span_id in ids.values():
        doc.vocab.strings.add(span_id)
    stored = {
        "version": FORMAT_VERSION,
        "mentions": [list(_as_row(mention)) for mention in acronyms],
        "lone_long_forms": lone,
        "make_serializable": make_serializable,
    }
    spans = [enclosing(doc, *entry) for entry in sorted(entries, key=lambda entry: entry[:3])]
    # The extensions read the group that was written last.
    doc.spans.pop(spans_key, None)
    doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=spans, attrs={_ATTRS_KEY: stored})


def replace_acronyms(doc: Doc, acronyms: Sequence[Acronym]) -> None:
    """Write the group that was written last again, with other mentions."""
    key = next(key for key in reversed(list(doc.spans)) if has_exact_offsets(doc.spans[key]))
    stored = doc.spans[key].attrs[_ATTRS_KEY]
    lone, make_serializable = stored["lone_long_forms"], stored["make_serializable"]
    write_acronyms(doc, acronyms, lone, spans_key=key, make_serializable=make_serializable)


def long_extent(mention: Acronym) -> Extent | None:
    """Where the text defines it. A long form that merely stands in the text gets no span."""
    start, end = mention.long_start_char, mention.long_end_char
    return None if mention.source != "definition" or start is None or end is None else (start, end)


def _link_ids(acronyms: Iterable[Acronym]) -> dict[Extent, str]:
    """Numbered within the Doc, so that the vocabulary does not grow with a corpus."""
    long_forms = dict.fromkeys(filter(None, map(long_extent, acronyms)))
    return {extent: f"{_ID_PREFIX}{number}" for number, extent in enumerate(long_forms, 1)}


def mention_ids(acronyms: Sequence[Acronym]) -> list[str | int]:
    ids = _link_ids(acronyms)
    return [ids[long] if long else 0 for long in map(long_extent, acronyms)]


def find_stored(doc: Doc, spans_key: str | None = None) -> Stored | None:
    """The record in the group with this key, or else in the group that was written last."""
    for key in reversed(list(doc.spans)):
        if spans_key in (None, key) and (stored := doc.spans[key].attrs.get(_ATTRS_KEY)):
            if stored["version"] > FORMAT_VERSION:
                raise ValueError("This Doc was saved by a newer spacy-irf; upgrade spacy-irf")
            return stored
    return None


def stored_mentions(stored: Stored) -> list[Acronym]:
    return [Acronym(*row) for row in stored["mentions"]]


def has_exact_offsets(group: SpanGroup) -> bool:
    return _ATTRS_KEY in group.attrs


def bare_candidates(doc: Doc) -> list[SpanGroup]:
    """The groups that `bare_group` looks at."""
    if DEFAULT_SPANS_KEY in doc.spans:
        return [doc.spans[DEFAULT_SPANS_KEY]]
    return list(doc.spans.values())


def bare_group(doc: Doc) -> SpanGroup:
    """Where no group has a record: the default group, or else the last one with our ids."""
    if DEFAULT_SPANS_KEY in doc.spans:
        return doc.spans[DEFAULT_SPANS_KEY]
    groups = reversed(bare_candidates(doc))
    ours = (group for group in groups if any(span.id_.startswith(_ID_PREFIX) for span in group))
    return next(ours, SpanGroup(doc))


def shorts_and_longs(spans: Iterable[Span]) -> tuple[list[Span], list[Span]]:
    ordered = sorted(spans, key=lambda span: span.start)
    return (
        [span for span in ordered if span.label_ == ACRONYM],
        [span for span in ordered if span.label_ == LONG_FORM],
    )


def write_labels(doc: Doc, labels: Labels, spans_key: str = DEFAULT_SPANS_KEY) -> None:
    """Make `doc` a reference for training and scoring."""
    text, long_forms = doc.text, dict(labels.links)
    mentions = []
    for start, end in sorted(labels.acronyms):
        long = long_forms.get((start, end))
        if long:
            link = (text[slice(*long)], *long, True, 1.0, 1.0)
            mentions.append(Acronym(text[start:end], start, end, *link))
        else:
            mentions.append(Acronym(text[start:end], start, end))
    lone = sorted(set(labels.long_forms) - set(long_forms.values()))
    write_acronyms(doc, mentions, lone, spans_key=spans_key)
    doc.spans[spans_key].attrs[_ATTRS_KEY]["labels"] = asdict(labels)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def read_labels(doc: Doc, spans_key: str | None = None) -> Labels:
    """A reference's gold labels, or a prediction in the same shape."""
    stored = find_stored(doc, spans_key)
    if stored is None:
        return labels_of_spans(doc.spans.get(spans_key, ()) if spans_key else bare_group(doc))
    if "labels" in stored:
        values: dict[str, Any] = {
            name: value if isinstance(value, bool) else list(_as_tuples(value))
            for name, value in stored["labels"].items()
        }
        return Labels(**values)
    return _found_labels(stored_mentions(stored), _as_tuples(stored["lone_long_forms"]))


def labels_of_spans(spans: Iterable[Span]) -> Labels:
    return _found_labels(*link_spans(*shorts_and_longs(spans)))


def _found_labels(mentions: Sequence[Acronym], lone_long_forms: Iterable[Extent]) -> Labels:
    labels = labels_of(mentions)
    labels.long_forms += lone_long_forms
    return labels


def labels_of(mentions: Sequence[Acronym]) -> Labels:
    links = [
        ((mention.start_char, mention.end_char), long_form)
        for mention in mentions
        if mention.is_definition and (long_form := long_extent(mention))
    ]
    acronyms = [(mention.start_char, mention.end_char) for mention in mentions]
    return Labels(acronyms, sorted({long_form for _, long_form in links}), links)
