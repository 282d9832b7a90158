"""A reference Doc's gold labels, however the user made or corrected its spans."""

from dataclasses import replace

from spacy.tokens import Doc

from spacy_irf.corpora.links import infer_links
from spacy_irf.pipeline.annotations import (
    ACRONYM,
    LONG_FORM,
    enclosing,
    has_exact_offsets,
    labels_of_spans,
    read_labels,
)
from spacy_irf.records import Extent, Labels


def _reconcile(
    doc: Doc, spans_key: str, label: str, exact: list[Extent]
) -> tuple[list[Extent], dict[Extent, Extent]]:
    """The extents that stand now, and the one that each span over whole tokens stands for."""
    spans = {(s.start_char, s.end_char) for s in doc.spans[spans_key] if s.label_ == label}
    covers = {e: ((s := enclosing(doc, *e)).start_char, s.end_char) for e in exact}
    kept = {cover: extent for extent, cover in covers.items() if cover in spans}
    added = {cover: cover for cover in spans if cover not in kept}
    return sorted([*(e for e in exact if covers[e] in spans), *added]), kept | added


def read_gold(doc: Doc, spans_key: str) -> Labels:
    """The spans decide what is labelled; stored offsets only make them exact."""
    group = doc.spans[spans_key]
    stored = read_labels(doc, spans_key) if has_exact_offsets(group) else Labels()
    acronyms, shorts = _reconcile(doc, spans_key, ACRONYM, stored.acronyms)
    long_forms, longs = _reconcile(doc, spans_key, LONG_FORM, stored.long_forms)
    if (acronyms, long_forms) == (sorted(stored.acronyms), sorted(stored.long_forms)):
        return stored

    links = {
        short: long for short, long in stored.links if short in acronyms and long in long_forms
    }
    for short, long in labels_of_spans(group).links:
        if longs[long] not in links.values():
            links.setdefault(shorts[short], longs[long])
    inferred = []
    # Among spans that the user gave ids, a long form without one has no acronym.
    if has_exact_offsets(group) or not any(span.id for span in group):
        settled = {*stored.long_forms, *links.values()}
        inferred = infer_links(
            doc.text,
            [extent for extent in acronyms if extent not in links],
            [extent for extent in long_forms if extent not in settled],
        )
    return replace(
        stored,
        acronyms=acronyms,
        long_forms=long_forms,
        links=sorted([*links.items(), *inferred]),
        links_inferred=stored.links_inferred or bool(inferred),
    )
