"""SDU@AAAI-22 JSON: character offsets, and no links."""

from spacy_irf.corpora.corpus import Corpus, json_records
from spacy_irf.records import LabelledText, Labels


def read_sdu22(content: str, corpus: Corpus) -> None:
    for place, record in json_records(content, corpus.source):
        text = corpus.text_of(record, place)
        acronyms, long_forms = (
            [corpus.extent(offsets, text, place) for offsets in corpus.list_of(record, key, place)]
            for key in ("acronyms", "long-forms")
        )
        labels = Labels(acronyms, long_forms, links_inferred=True)
        corpus.add(LabelledText(str(record.get("ID", place)), text, labels), place)
