"""Readers of labelled corpora, one for each format."""

from os import PathLike
from pathlib import Path

from spacy_irf.charsets import check_encoding
from spacy_irf.corpora.bio import read_bio
from spacy_irf.corpora.bioc import read_bioc
from spacy_irf.corpora.corpus import Corpus, json_records, looks_like_json
from spacy_irf.corpora.jsonl import read_jsonl
from spacy_irf.corpora.sdu22 import read_sdu22
from spacy_irf.documents.limits import check_source_length
from spacy_irf.errors import InputError
from spacy_irf.files import read_text

__all__ = ["FORMATS", "Corpus", "read_corpus"]

_READERS = {"sdu22": read_sdu22, "bioc": read_bioc, "bio": read_bio, "jsonl": read_jsonl}
FORMATS = tuple(_READERS)


def _detect_format(content: str, source: str) -> str:
    opening = content.lstrip()[:100]
    if Path(source).suffix.lower() == ".xml" or opening.startswith(("<?xml", "<collection")):
        return "bioc"
    if Path(source).suffix.lower() not in (".json", ".jsonl") and not looks_like_json(opening):
        return "bio"
    _, first = next(json_records(content, source), ("", {}))
    if "tokens" in first and "spans" not in first:
        return "bio"
    return "sdu22" if "spans" not in first and {"long-forms", "ID"} & set(first) else "jsonl"


def read_corpus(
    path: str | PathLike[str], corpus_format: str | None = None, *, encoding: str | None = None
) -> Corpus:
    """Read a labelled file. Its format is detected unless one of FORMATS is given."""
    if corpus_format not in (None, *FORMATS):
        raise InputError(path, f"unknown format {corpus_format!r}; choose {', '.join(FORMATS)}")
    content = read_text(path, check_encoding(encoding))
    check_source_length(len(content), str(path))
    corpus = Corpus(str(path))
    _READERS[corpus_format or _detect_format(content, corpus.source)](content, corpus)
    if not corpus.texts:
        raise InputError(path, "holds no records")
    return corpus
