"""How results and gold labels are stored on a Doc, and the extensions that read them.

Exact offsets live in the span group's `attrs`, which a default DocBin keeps. The extensions are
getters, so nothing is put in `doc.user_data`.
"""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from operator import attrgetter
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from spacy_irf.core.letters import mention_key
from spacy_irf.records import Acronym, Extent, Labels

DEFAULT_SPANS_KEY = "acronyms"
ACRONYM, LONG_FORM = "ACRONYM", "LONG_FORM"
FORMAT_VERSION = 1

_ATTRS_KEY = "spacy-irf"
_ID_PREFIX = "irf-"
# A stored mention is a list of the record's fields, in order.
_as_row = attrgetter(*(field.name for field in fields(Acronym)))
_START = 1


def enclosing(doc: Doc, start: int, end: int, label: str = "", span_id: str | int = 0) -> Span:
    span = doc.char_span(start, end, label, alignment_mode="expand", span_id=span_id)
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
    entries: list[tuple[int, int, str, str | int]] = [
        (mention.start_char, mention.end_char, ACRONYM, ids[long] if long else 0)
        for mention, long in zip(acronyms, map(_long_extent, acronyms), strict=True)
    ]
    lone = [list(extent) for extent in lone_long_forms]
    entries += [(*extent, LONG_FORM, span_id) for extent, span_id in ids.items()]
    entries += [(start, end, LONG_FORM, 0) for start, end in lone]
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


def _long_extent(mention: Acronym) -> Extent | None:
    if mention.long_start_char is None or mention.long_end_char is None:
        return None
    return mention.long_start_char, mention.long_end_char


def _link_ids(acronyms: Iterable[Acronym]) -> dict[Extent, str]:
    """Numbered within the Doc, so that the vocabulary does not grow with a corpus."""
    long_forms = dict.fromkeys(filter(None, map(_long_extent, acronyms)))
    return {extent: f"{_ID_PREFIX}{number}" for number, extent in enumerate(long_forms, 1)}


def _stored(doc: Doc, spans_key: str | None = None) -> dict[str, Any]:
    keys = [key for key in reversed(list(doc.spans)) if spans_key in (None, key)]
    for key in keys:
        if stored := doc.spans[key].attrs.get(_ATTRS_KEY):
            if stored["version"] > FORMAT_VERSION:
                raise ValueError("This Doc was saved by a newer spacy-irf; upgrade spacy-irf")
            return stored
    if spans_key is None and DEFAULT_SPANS_KEY not in doc.spans:
        ours = (key for key in keys if any(s.id_.startswith(_ID_PREFIX) for s in doc.spans[key]))
        spans_key = next(ours, None)
    return _recover(doc.spans.get(spans_key or DEFAULT_SPANS_KEY, ()))


def has_exact_offsets(group: SpanGroup) -> bool:
    return _ATTRS_KEY in group.attrs


def _recover(spans: Iterable[Span]) -> dict[str, Any]:
    """Whole-token mentions from bare spans: a user's own, or what `Doc.from_docs` leaves."""
    ordered = sorted(spans, key=lambda span: span.start)
    shorts = [span for span in ordered if span.label_ == ACRONYM]
    longs = [span for span in ordered if span.label_ == LONG_FORM]

    def nearest(span: Span, others: list[Span]) -> Span | None:
        same = (other for other in others if span.id and other.id == span.id)
        return min(same, key=lambda o: max(o.start - span.end, span.start - o.end), default=None)

    definers = {nearest(long, shorts): long for long in longs}
    meanings: dict[tuple[int, str], list[Span]] = {}
    for definer, defined in definers.items():
        if definer:
            meanings.setdefault((definer.id, mention_key(definer.text)), []).append(defined)
    mentions = []
    for short in shorts:
        row: list[Any] = [short.text, short.start_char, short.end_char]
        # Merged Docs reuse ids, so prefer a long form of the same acronym, and an earlier one.
        own = meanings.get((short.id, mention_key(short.text)), longs)
        earlier = [long for long in own if long.id == short.id and long.end <= short.start]
        if long := definers.get(short) or nearest(short, earlier or own):
            row += [long.text, long.start_char, long.end_char, short in definers, 1.0, 1.0]
        mentions.append(row)
    lone = [[long.start_char, long.end_char] for long in longs if nearest(long, shorts) is None]
    return {"mentions": mentions, "lone_long_forms": lone, "make_serializable": False}


def read_acronyms(doc: Doc) -> tuple[Acronym, ...]:
    return tuple(Acronym(*row) for row in _stored(doc)["mentions"])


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
    stored = _stored(doc, spans_key)
    if "labels" in stored:
        values: dict[str, Any] = {
            name: value if isinstance(value, bool) else list(_as_tuples(value))
            for name, value in stored["labels"].items()
        }
        return Labels(**values)
    return _found_labels(stored)


def labels_of_spans(spans: Iterable[Span]) -> Labels:
    return _found_labels(_recover(spans))


def _found_labels(stored: dict[str, Any]) -> Labels:
    labels = labels_of([Acronym(*row) for row in stored["mentions"]])
    labels.long_forms += _as_tuples(stored["lone_long_forms"])
    return labels


def labels_of(mentions: Sequence[Acronym]) -> Labels:
    links = [
        ((mention.start_char, mention.end_char), long_form)
        for mention in mentions
        if mention.is_definition and (long_form := _long_extent(mention))
    ]
    acronyms = [(mention.start_char, mention.end_char) for mention in mentions]
    return Labels(acronyms, sorted({long_form for _, long_form in links}), links)


def _long_form(span: Span) -> Span | None:
    doc, rows = span.doc, _stored(span.doc)["mentions"]
    first = bisect_left(rows, span.start_char, key=lambda row: row[_START])
    stop = bisect_right(rows, span.end_char - 1, key=lambda row: row[_START])
    long_forms = []
    for mention in (Acronym(*row) for row in rows[first:stop]):
        own = enclosing(doc, mention.start_char, mention.end_char)
        if (own.start, own.end) == (span.start, span.end):
            long_forms.append(_long_extent(mention))
    if len(set(long_forms)) > 1 and span.label_ == ACRONYM:
        # Several acronyms share these tokens (CT/MRI), and only the id tells them apart.
        groups = (group for group in doc.spans.values() if has_exact_offsets(group))
        partners = [
            other
            for group in groups
            for other in group
            if span.id and other.id == span.id and other.label_ == LONG_FORM
        ]
        return doc[partners[-1].start : partners[-1].end] if partners else None
    extent = next(filter(None, long_forms), None)
    return enclosing(doc, *extent) if extent else None


def _abbreviations(doc: Doc) -> list[Span] | list[dict[str, Any]]:
    """scispaCy's view: the mentions of acronyms that the text defines."""
    stored = _stored(doc)
    mentions = [Acronym(*row) for row in stored["mentions"]]
    ids = _link_ids(mentions)
    pairs = []
    for mention in mentions:
        if extent := _long_extent(mention):
            short = enclosing(doc, mention.start_char, mention.end_char)
            long = enclosing(doc, *extent)
            if short.end_char - short.start_char > len(mention.short) and _long_form(short) != long:
                # It shares its token with another acronym, and needs its id to find its own.
                short = enclosing(doc, mention.start_char, mention.end_char, ACRONYM, ids[extent])
            pairs.append((short, long))
    if not stored["make_serializable"]:
        return [short for short, _ in pairs]
    return [
        {
            f"{side}_{name}": getattr(span, name)
            for side, span in (("short", short), ("long", long))
            for name in ("text", "start", "end")
        }
        for short, long in pairs
    ]


_SHARED_EXTENSIONS: tuple[tuple[Any, str, Any], ...] = (
    (Doc, "abbreviations", _abbreviations),
    (Span, "long_form", _long_form),
)
_CONFLICT = (
    "Another component, probably scispaCy's AbbreviationDetector, also uses doc._.abbreviations "
    "and span._.long_form. They belong to whichever was constructed last: now {owner}. "
    "doc._.acronyms and doc.spans are not affected."
)


def _taken_by_another() -> bool:
    return any(
        kind.has_extension(name) and kind.get_extension(name)[2] is not getter
        for kind, name, getter in _SHARED_EXTENSIONS
    )


def claim_extensions() -> None:
    if _taken_by_another():
        warnings.warn(_CONFLICT.format(owner="irf_acronyms"), stacklevel=2)
    Doc.set_extension("acronyms", getter=read_acronyms, force=True)
    for kind, name, getter in _SHARED_EXTENSIONS:
        kind.set_extension(name, getter=getter, force=True)


def check_extensions() -> None:
    """Restore missing extensions, as in a spawned worker, and warn if they were taken over."""
    if _taken_by_another():
        warnings.warn(_CONFLICT.format(owner="the other one"), stacklevel=2)
    elif not Doc.has_extension("abbreviations"):
        claim_extensions()


# For Docs loaded from disk in a process that builds no pipeline. The names that scispaCy shares
# wait for a component, since its EntityLinker changes behaviour when they exist.
if not Doc.has_extension("acronyms"):
    Doc.set_extension("acronyms", getter=read_acronyms)
if not Span.has_extension("long_form"):
    Span.set_extension("long_form", getter=_long_form)
