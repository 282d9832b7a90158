"""SDU@AAAI-22 JSON: character offsets, and no links."""

from spacy_irf.corpora.corpus import Corpus, json_records
from spacy_irf.errors import InputError
from spacy_irf.records import LabelledText, Labels

_KEYS = ("acronyms", "long-forms")


def read_sdu22(content: str, corpus: Corpus) -> None:
    for place, record in json_records(content, corpus.source):
        text = corpus.text_of(record, place)
        # The test sets have neither list.
        missing = [key for key in _KEYS if record.get(key) is None]
        if missing and set(record) - {"ID", "text"}:
            cause = f'has no "{missing[0]}" list; give an empty one if there are none'
            raise InputError(corpus.source, cause, place)
        acronyms, long_forms = (
            [corpus.extent(offsets, text, place) for offsets in corpus.list_of(record, key, place)]
            for key in _KEYS
        )
        labels = Labels(acronyms, long_forms, links_inferred=True)
        corpus.add(LabelledText(str(record.get("ID", place)), text, labels), place)
