"""Tokens with BIO tags: JSON records as in SciAI, or one token and its tag on each line."""

from collections.abc import Iterator
from typing import Any

from spacy_irf.corpora.corpus import Corpus, json_records, looks_like_json
from spacy_irf.errors import InputError
from spacy_irf.records import LabelledText, Labels

_ACRONYM_TAGS = {"short", "acronym", "sf", "ac"}
_LONG_FORM_TAGS = {"long", "long_form", "long-form", "lf"}


def _column_records(content: str, source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    rows: list[list[str]] = []
    for number, line in enumerate([*content.splitlines(), ""], 1):
        cells = line.split()
        if len(cells) == 1:
            raise InputError(source, "expected a token and its tag", f"line {number}")
        if cells and cells[0] != "-DOCSTART-":
            rows.append(cells)
        elif rows:
            record = {"tokens": [row[0] for row in rows], "labels": [row[-1] for row in rows]}
            yield f"sentence at line {number - len(rows)}", record
            rows = []


def read_bio(content: str, corpus: Corpus) -> None:
    is_json = looks_like_json(content)
    for place, record in (json_records if is_json else _column_records)(content, corpus.source):
        tokens = corpus.list_of(record, "tokens", place)
        tags = corpus.list_of(record, "labels" if "labels" in record else "tags", place)
        if len(tokens) != len(tags):
            raise InputError(corpus.source, f"{len(tokens)} tokens but {len(tags)} tags", place)
        if not all(isinstance(each, str) for each in tokens + tags):
            raise InputError(corpus.source, "tokens and tags must be strings", place)
        text = corpus.text_of({"text": " ".join(tokens)}, place)
        labels = _labels(tokens, tags, corpus, place)
        corpus.add(LabelledText(str(record.get("id", place)), text, labels), place)


def _labels(tokens: list[str], tags: list[str], corpus: Corpus, place: str) -> Labels:
    labels = Labels(links_inferred=True)
    start, previous = 0, ""
    for token, tag in zip(tokens, tags, strict=True):
        prefix, _, kind = tag.lower().partition("-")
        end = start + len(token)
        if tag.upper() != "O":
            if prefix not in ("b", "i") or kind not in _ACRONYM_TAGS | _LONG_FORM_TAGS:
                cause = f"unknown tag {tag!r}; expected O, or B- or I- with short or long"
                raise InputError(corpus.source, cause, place)
            extents = labels.acronyms if kind in _ACRONYM_TAGS else labels.long_forms
            if prefix == "i" and kind == previous:
                extents[-1] = (extents[-1][0], end)
            else:
                extents.append((start, end))
                if prefix == "i":
                    corpus.report.repaired.append(f"{place}: {tag} at {token!r} begins a span")
        start, previous = end + 1, kind
    return labels
