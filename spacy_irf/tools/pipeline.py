"""Load a pipeline by the name a user gives, and run it over a stream of documents."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.errors import InputError
from spacy_irf.pipeline.factory import FACTORY_NAME
from spacy_irf.records import Acronym

if TYPE_CHECKING:
    from spacy_irf.documents import Document

# Large enough to keep the network busy, small enough that memory does not follow the input.
BATCH_CHARACTERS = 100_000
BATCH_DOCUMENTS = 256


def load_pipeline(
    model: str | PathLike[str] | None = None,
    glossary: Mapping[str, str] | str | PathLike[str] | None = None,
) -> Language:
    """Load a bundled model ("default" or "open"), or a trained pipeline's folder or package.

    `glossary` fills in acronyms that a text leaves undefined, in place of any glossary saved
    with the pipeline.
    """
    if model is None or model in BUNDLED_NAMES:
        nlp = spacy.blank("xx")
        nlp.add_pipe(FACTORY_NAME, config={"model": {"weights": model or "default"}})
    else:
        nlp = _load_trained(model)
    # The limit guards against the parser's memory use. Ours is linear, and links need one Doc.
    nlp.max_length = sys.maxsize
    if glossary is not None:
        for component in _acronym_components(nlp):
            component.set_glossary(glossary)
    return nlp


def annotate(nlp: Language, documents: Iterable["Document"]) -> Iterator[tuple["Document", Doc]]:
    """Pair each document with its Doc, in order, reading one batch ahead."""
    for batch in batch_documents(documents):
        docs = nlp.pipe([document.text for document in batch], batch_size=len(batch))
        yield from zip(batch, docs, strict=True)


def find_acronyms(
    nlp: Language, documents: Iterable["Document"]
) -> Iterator[tuple["Document", list[Acronym]]]:
    """Pair each document with its acronyms. Unlike `annotate`, this never grows the vocabulary."""
    for batch in batch_documents(documents):
        # A Doc is invalid once its memory zone ends, so only plain records leave it.
        with nlp.memory_zone():
            found = [(document, list(doc._.acronyms)) for document, doc in annotate(nlp, batch)]
        yield from found


def batch_documents(documents: Iterable["Document"]) -> Iterator[list["Document"]]:
    """Group documents in order. One that is longer than a batch stays whole."""
    batch: list[Document] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _load_trained(model: str | PathLike[str]) -> Language:
    path = Path(model)
    is_package = isinstance(model, str) and model != "" and spacy.util.is_package(model)
    if not is_package and not (path / "config.cfg").is_file():
        names = ", ".join(map(repr, BUNDLED_NAMES))
        cause = f"not a model: give {names}, or a trained pipeline's folder or package"
        raise InputError(model, cause)
    try:
        nlp = spacy.load(str(model) if is_package else path)
    except Exception as error:
        # A damaged pipeline fails in whichever library reads the damaged part.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise InputError(model, f"cannot load the pipeline: {cause}") from error
    if not _acronym_components(nlp):
        raise InputError(model, f"the pipeline has no {FACTORY_NAME} component")
    return nlp


def _acronym_components(nlp: Language) -> list[Any]:
    return [pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory == FACTORY_NAME]
