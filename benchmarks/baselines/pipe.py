"""The pipe of the baselines that have no weights of their own."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from spacy_irf.pipeline.annotations import write_labels
from spacy_irf.pipeline.scoring import score_examples
from spacy_irf.records import Labels


class LabellingPipe:
    """Stores what a function finds where `irf_acronyms` would, and scores it the same way."""

    def __init__(self, find: Callable[[Doc], Labels]) -> None:
        self._find = find

    def __call__(self, doc: Doc) -> Doc:
        write_labels(doc, self._find(doc))
        return doc

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_examples(examples)
