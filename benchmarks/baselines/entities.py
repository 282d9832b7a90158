"""What spaCy's `ner` needs to compete: units as its tokens, and our labels as its entities."""

from collections.abc import Iterator

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from benchmarks.baselines.flat import flatten, link_spans
from spacy_irf.core.settings import Settings
from spacy_irf.core.units import PAD
from spacy_irf.core.v1.features import extract_features
from spacy_irf.core.v1.units import split_units
from spacy_irf.pipeline.annotations import read_labels
from spacy_irf.records import Labels


class UnitTokenizer(DummyTokenizer):
    """One token a unit. Whatever else lies between two units, beyond one space, is a token too."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        units = split_units([text])
        live = units.kinds[units.first_chars] != PAD
        edges = np.union1d(units.starts[live], units.ends[live]) - units.text_starts[0]
        cuts = sorted({0, *edges.tolist(), len(text)})
        words: list[str] = []
        spaces: list[bool] = []
        for start, end in zip(cuts, cuts[1:], strict=False):
            if words and text[start] == " ":
                spaces[-1] = True
                start += 1
            if start < end:
                words.append(text[start:end])
                spaces.append(False)
        return Doc(self.vocab, words=words, spaces=spaces)


def with_entities(nlp: Language, example: Example) -> Iterator[Example]:
    """The example with its labels as entities, on a reference cut into units."""
    text = example.reference.text
    features = extract_features([text], Settings().word_rows)
    spans, outside = flatten(features, [read_labels(example.reference)])
    reference = UnitTokenizer(nlp.vocab)(text)
    # The token of each unit. Padding units get none that is used.
    starts = features.units.starts - features.units.text_starts[0]
    tokens = np.searchsorted([token.idx for token in reference], starts).tolist()
    unknown = ~outside & (features.kinds != PAD)
    for span in spans:
        unknown[span.first : span.last + 1] = False
    reference.set_ents(
        [Span(reference, tokens[first], tokens[last] + 1, label) for first, last, label in spans],
        missing=[reference[tokens[unit] : tokens[unit] + 1] for unit in np.flatnonzero(unknown)],
    )
    yield Example(example.predicted, reference)


def read_entities(doc: Doc) -> Labels:
    return link_spans(doc.text, (((ent.start_char, ent.end_char), ent.label_) for ent in doc.ents))
