"""What the readers share: checking labels, and accounting for every change to them."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from spacy_irf.corpora.links import infer_links
from spacy_irf.documents.limits import check_length
from spacy_irf.errors import InputError, describe_json_error
from spacy_irf.records import Extent, LabelledText, Labels


@dataclass
class Report:
    kept: Counter[str] = field(default_factory=Counter)
    repaired: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        kept = ", ".join(f"{count} {what}" for what, count in self.kept.items() if count)
        return f"kept {kept}; repaired {len(self.repaired)}; dropped {len(self.dropped)}"


@dataclass
class Corpus:
    source: str
    texts: list[LabelledText] = field(default_factory=list)
    report: Report = field(default_factory=Report)

    def text_of(self, record: dict[str, Any], place: str) -> str:
        text = record.get("text")
        if not isinstance(text, str):
            raise InputError(self.source, 'has no "text" string', place)
        try:
            text.encode()
        except UnicodeEncodeError as error:
            cause = f"the text holds half a surrogate pair at character {error.start}"
            raise InputError(self.source, cause, place) from None
        return text

    def list_of(self, record: dict[str, Any], key: str, place: str) -> list[Any]:
        values = record.get(key)
        if not isinstance(values, list | None):
            raise InputError(self.source, f'"{key}" must be a list', place)
        return values or []

    def extent(self, offsets: Any, text: str, place: str) -> Extent:
        if not isinstance(offsets, list | tuple) or list(map(_is_whole, offsets)) != [True, True]:
            cause = f"a span needs a start and an end as whole numbers, not {offsets!r}"
            raise InputError(self.source, cause, place)
        start, end = map(int, offsets)
        if not 0 <= start <= end <= len(text):
            cause = f"the span {start} to {end} does not lie in the text ({len(text)} characters)"
            raise InputError(self.source, cause, place)
        return start, end

    def add(self, labelled: LabelledText, place: str) -> None:
        check_length(len(labelled.text), self.source, place)
        if _labelled_when_composed(labelled):
            labelled = replace(labelled, text=unicodedata.normalize("NFC", labelled.text))
            self.report.repaired.append(f"{place}: composed the accents, as the offsets count them")
        text, labels = labelled.text, labelled.labels
        labels.acronyms = self._distinct(labels.acronyms, text, place)
        labels.long_forms = self._distinct(labels.long_forms, text, place)
        if labels.links_inferred:
            labels.links = infer_links(text, labels.acronyms, labels.long_forms)
        acronyms, long_forms = set(labels.acronyms), set(labels.long_forms)
        labels.links = sorted(
            {(a, b) for a, b in labels.links if a in acronyms and b in long_forms}
        )
        self.texts.append(labelled)
        self.report.kept.update(
            {
                "texts": 1,
                "acronyms": len(labels.acronyms),
                "long forms": len(labels.long_forms),
                "inferred links" if labels.links_inferred else "links": len(labels.links),
                "spans that are scored but not trained on": _inexpressible(text, labels),
            }
        )

    def _distinct(self, extents: list[Extent], text: str, place: str) -> list[Extent]:
        kept = []
        for (start, end), count in sorted(Counter(extents).items()):
            if not text[start:end].strip():
                self.report.dropped.append(f"{place}: the span {start} to {end} is blank")
                continue
            if count > 1:
                self.report.repaired.append(f"{place}: merged repeats of {start} to {end}")
            kept.append((start, end))
        return kept


def _is_whole(number: object) -> bool:
    """Data frames write 21 as 21.0."""
    return type(number) is int or (type(number) is float and number.is_integer())


def _labelled_when_composed(labelled: LabelledText) -> bool:
    """Whether the accents were decomposed after labelling, which shifts the text."""
    text, labels = labelled.text, labelled.labels
    composed = unicodedata.normalize("NFC", text)
    if composed == text or any(
        end > len(composed) for _, end in labels.acronyms + labels.long_forms
    ):
        return False
    return _inexpressible(composed, labels) < _inexpressible(text, labels)


def cuts_word(text: str, offset: int) -> bool:
    return offset > 0 and offset < len(text) and text[offset - 1 : offset + 1].isalnum()


def _inexpressible(text: str, labels: Labels) -> int:
    return sum(
        (start, end) in labels.discontinuous
        or cuts_word(text, start)
        or cuts_word(text, end)
        or text[start:end] != text[start:end].strip()
        for start, end in labels.acronyms + labels.long_forms
    )


def _parse(content: str, source: str, first_line: int) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}"
        cause = describe_json_error(error)
        raise InputError(source, cause, place) from None
    except RecursionError:
        raise InputError(source, "the JSON is nested too deeply", f"line {first_line}") from None


def looks_like_json(content: str) -> bool:
    """A bracket may also be the first token of a file of columns."""
    return bool(re.match(r'\s*(\[\s*)?(\{\s*["}]|\]\s*$|$)', content))


def json_records(content: str, source: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of a JSON list or of JSON lines, each with its place."""
    if content.lstrip().startswith("["):
        values = ((f"record {n}", value) for n, value in enumerate(_parse(content, source, 1), 1))
    else:
        # A carriage return cannot stand inside a JSON string.
        lines = enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
        values = ((f"line {n}", _parse(line, source, n)) for n, line in lines if line.strip())
    for place, value in values:
        if not isinstance(value, dict):
            raise InputError(source, "is not a JSON object", place)
        yield place, value
