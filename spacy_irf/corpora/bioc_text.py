"""The text of a BioC document, and where the file's offsets lie in it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from xml.etree.ElementTree import Element

from spacy_irf.corpora.corpus import cuts_word
from spacy_irf.records import Extent


@dataclass
class Segment:
    """A passage or sentence with text. `offset` is the file's, and `start` is in our text."""

    text: str
    offset: int
    start: int

    def position(self, offset: int, in_bytes: bool) -> int:
        inside = offset - self.offset
        if in_bytes and 0 <= inside <= self._byte_starts[-1]:
            inside = bisect_left(self._byte_starts, inside)
        return self.start + inside

    @cached_property
    def _byte_starts(self) -> range | list[int]:
        if self.text.isascii():
            return range(len(self.text) + 1)
        return list(accumulate((len(each.encode()) for each in self.text), initial=0))


class DocumentText:
    """Passages are joined by a line break, and the sentences of a passage by a space."""

    def __init__(self, document: Element) -> None:
        self._segments: dict[Element, list[Segment]] = {document: []}
        # The element that each annotation's offsets are looked up in.
        self.scopes = dict.fromkeys(document.findall("annotation"), document)
        passages: list[str] = []
        start = 0
        for passage in document.iter("passage"):
            has_text = (passage.findtext("text") or "").strip()
            parts = [passage] if has_text else passage.findall("sentence") or [passage]
            segments = []
            for part in parts:
                offset = int(part.findtext("offset") or 0)
                segments.append(Segment(part.findtext("text") or "", offset, start))
                self._segments[part] = segments[-1:]
                start += len(segments[-1].text) + 1
            self._segments[passage] = segments
            self._segments[document] += segments
            self.scopes |= dict.fromkeys(passage.iter("annotation"), passage)
            for part in parts:
                self.scopes |= dict.fromkeys(part.findall("annotation"), part)
            passages.append(" ".join(segment.text for segment in segments))
        self.text = "\n".join(passages)
        # The format counts UTF-8 bytes, but many files count characters.
        self._in_bytes = not self.text.isascii() and self._fit(True) > self._fit(False)

    def bounds(self, annotation: Element) -> Extent:
        """The stretch of the text that an annotation belongs in."""
        segments = self._segments[self.scopes[annotation]] or [Segment("", 0, 0)]
        return segments[0].start, segments[-1].start + len(segments[-1].text)

    def locate(self, annotation: Element) -> list[Extent]:
        return self._locate(annotation, self._in_bytes)

    def _locate(self, annotation: Element, in_bytes: bool) -> list[Extent]:
        segments = self._segments[self.scopes[annotation]] or [Segment("", 0, 0)]

        def position(offset: int, inside: int) -> int:
            index = bisect_right(segments, inside, key=lambda segment: segment.offset)
            return segments[max(index - 1, 0)].position(offset, in_bytes)

        extents = []
        for location in annotation.iter("location"):
            start = int(location.get("offset", ""))
            end = start + int(location.get("length", ""))
            extents.append((position(start, start), position(end, end - 1)))
        return extents

    def _fit(self, in_bytes: bool) -> tuple[int, int]:
        """How many annotations stand on their stated text, and how many parts are whole words."""
        matches = whole = 0
        for annotation in self.scopes:
            extents = self._locate(annotation, in_bytes)
            parts = [self.text[start:end] for start, end in extents]
            matches += " ".join(parts) == (annotation.findtext("text") or None)
            whole += sum(
                len(part) == end - start
                and part == part.strip()
                and not (cuts_word(self.text, start) or cuts_word(self.text, end))
                for part, (start, end) in zip(parts, extents, strict=True)
            )
        return matches, whole
