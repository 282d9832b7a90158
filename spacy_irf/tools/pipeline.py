"""Load a pipeline by the name a user gives, and run it over a stream of documents."""

import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_irf.core.batching import in_batches
from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.errors import InputError
from spacy_irf.pipeline.annotations import replace_acronyms
from spacy_irf.pipeline.factory import FACTORY_NAME
from spacy_irf.records import Acronym
from spacy_irf.senses.options import SenseOptions
from spacy_irf.senses.reading import GlossarySource
from spacy_irf.tools.entries import apply_entries

if TYPE_CHECKING:
    from spacy_irf.documents import Document

# spaCy's tokenizer takes quadratic time over a run of punctuation, which it strips a character at a
# time, and over many colons, which it tries as a URL. These are longer than a ruled line.
_FILLER = r"(?=.{128})(?:.*?(?:(?![^\W\d_]{3})\D){128}|(?:[^:]*+:){128})"

_LOCKS: WeakKeyDictionary[Language, AbstractContextManager[object]] = WeakKeyDictionary()


def load_pipeline(
    model: str | PathLike[str] | None = None,
    glossary: GlossarySource | None = None,
    *,
    resolve: bool | None = None,
    resolve_threshold: float | None = None,
    match_glossary: bool | None = None,
    ignore_case: bool | None = None,
) -> Language:
    """Load the bundled model, or a trained pipeline's folder or package.

    `glossary` fills in acronyms that a text leaves undefined, in place of any glossary saved
    with the pipeline. The keywords are the component's settings; None leaves one as it is.
    """
    changes = SenseOptions(resolve, resolve_threshold, match_glossary, ignore_case).given()
    if model is None or model in BUNDLED_NAMES:
        nlp = spacy.blank("xx")
        nlp.add_pipe(FACTORY_NAME, config={"model": {"weights": model or "default"}})
    else:
        nlp = _load_trained(model)
    # The limit guards against the parser's memory use. Ours is linear, and links need one Doc.
    nlp.max_length = sys.maxsize
    _keep_filler_whole(nlp)
    for name, component in _acronym_components(nlp).items():
        if glossary is not None:
            component.set_glossary(glossary)
        if changes:
            component._change_options(changes)
            # So that they are saved with the pipeline.
            nlp.get_pipe_config(name).update(changes)
    return nlp


def annotate(nlp: Language, documents: Iterable["Document"]) -> Iterator[tuple["Document", Doc]]:
    """Pair each document with its Doc, in order, reading one batch ahead."""
    for batch in batch_documents(documents):
        with _lock(nlp):
            docs = list(nlp.pipe([document.text for document in batch], batch_size=len(batch)))
            for document, doc in zip(batch, docs, strict=True):
                if document._entries:
                    replace_acronyms(doc, apply_entries(document, doc._.acronyms))
        yield from zip(batch, docs, strict=True)


def find_acronyms(
    nlp: Language, documents: Iterable["Document"]
) -> Iterator[tuple["Document", list[Acronym]]]:
    """Pair each document with its acronyms. Unlike `annotate`, this never grows the vocabulary."""
    for batch in batch_documents(documents):
        texts = [document.text for document in batch]
        if _reads_only_text(nlp):
            # One token for each text, in a vocabulary that no other thread sees.
            vocab = Vocab()
            found = _acronyms(
                nlp, [Doc(vocab, [text], [False]) if text else Doc(vocab) for text in texts]
            )
        else:
            # The zone's end frees the words of every Doc made meanwhile, in any thread.
            with _lock(nlp), nlp.memory_zone():
                found = _acronyms(nlp, texts)
        for document, acronyms in zip(batch, found, strict=True):
            yield document, apply_entries(document, acronyms)


def _acronyms(nlp: Language, texts: Sequence[str | Doc]) -> list[list[Acronym]]:
    return [list(doc._.acronyms) for doc in nlp.pipe(texts, batch_size=len(texts))]


def _reads_only_text(nlp: Language) -> bool:
    models = (nlp.get_pipe_config(name).get("model") for name in nlp.pipe_names)
    return all(
        isinstance(model, dict) and model.get("@architectures", "").startswith("spacy-irf.Compact.")
        for model in models
    )


def _lock(nlp: Language) -> AbstractContextManager[object]:
    return _LOCKS.setdefault(nlp, threading.RLock())


def batch_documents(documents: Iterable["Document"]) -> Iterator[list["Document"]]:
    return in_batches(documents, lambda document: len(document.text))


def _keep_filler_whole(nlp: Language) -> None:
    """With a pattern, since a tokenizer cannot save a function."""
    if not isinstance(nlp.tokenizer, Tokenizer):
        return
    pattern = _FILLER
    if own := nlp.tokenizer.token_match:
        theirs = getattr(own, "__self__", None)
        if not isinstance(theirs, re.Pattern) or _FILLER in theirs.pattern:
            return
        # Their pattern comes first, since it may open with flags.
        pattern = f"{theirs.pattern}|{_FILLER}"
    nlp.tokenizer.token_match = re.compile(pattern).match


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


def _acronym_components(nlp: Language) -> dict[str, Any]:
    return {
        name: pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory == FACTORY_NAME
    }
