import re

import pytest

from spacy_irf.documents import Document
from spacy_irf.linking import link_mentions
from spacy_irf.records import Detection


@pytest.fixture(scope="session")
def by_rule():
    """Make (document, acronyms) without a model, so that tests of the tools outlive its weights.

    Runs of capitals are acronyms, defined by any of `long_forms` that stands before the bracket.
    """

    def annotate(document, *long_forms, name="paper.txt", glossary=None):
        if isinstance(document, str):
            document = Document(name, document, name, raw=document)
        text = document.text
        detections = []
        for short in re.finditer(r"\b(?:f?[A-Z]{2,}s?\b|(?:[A-Z]\.){2,})", text):
            end = short.start() - len(" (")
            defining = (each for each in long_forms if text.endswith(f"{each} (", 0, short.start()))
            extent = next(((end - len(each), end) for each in defining), None)
            detections.append(Detection(short.span(), 1.0, extent, 1.0))
        return document, link_mentions(text, detections, glossary or {}, search=False)

    return annotate
