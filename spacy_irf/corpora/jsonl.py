"""Our own JSONL, in either shape: `spans` with optional `links`, or the output of `extract`."""

from typing import Any

from spacy_irf.corpora.corpus import Corpus, json_records
from spacy_irf.errors import InputError
from spacy_irf.records import Extent, LabelledText, Labels

FORMAT_VERSION = 1


def read_jsonl(content: str, corpus: Corpus) -> None:
    for place, record in json_records(content, corpus.source):
        if record.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            cause = f"format version {record['version']!r} is unknown; upgrade spacy-irf"
            raise InputError(corpus.source, cause, place)
        text = corpus.text_of(record, place)
        if record.get("spans") is not None:
            labels = _from_spans(record, text, corpus, place)
        elif record.get("acronyms") is not None:
            labels = _from_mentions(record, text, corpus, place)
        else:
            cause = 'has neither "spans" nor "acronyms"; give an empty list if there are none'
            raise InputError(corpus.source, cause, place)
        if record.get("defined_only") not in (None, True, False):
            raise InputError(corpus.source, '"defined_only" must be true or false', place)
        labels.defined_only = bool(record.get("defined_only"))
        corpus.add(LabelledText(str(record.get("id", place)), text, labels), place)


def _objects(record: dict[str, Any], key: str, corpus: Corpus, place: str) -> list[dict[str, Any]]:
    entries = corpus.list_of(record, key, place)
    if not all(isinstance(entry, dict) for entry in entries):
        raise InputError(corpus.source, f'each entry of "{key}" must be an object', place)
    return entries


def _from_spans(record: dict[str, Any], text: str, corpus: Corpus, place: str) -> Labels:
    numbered: dict[str, dict[int, Extent]] = {"ACRONYM": {}, "LONG_FORM": {}}
    for number, span in enumerate(_objects(record, "spans", corpus, place)):
        label = str(span.get("label")).upper()
        if label not in numbered:
            cause = f"the label {span.get('label')!r} is neither ACRONYM nor LONG_FORM"
            raise InputError(corpus.source, cause, place)
        numbered[label][number] = corpus.extent((span.get("start"), span.get("end")), text, place)
    acronyms, long_forms = numbered.values()
    labels = Labels(list(acronyms.values()), list(long_forms.values()))
    labels.links_inferred = record.get("links") is None and bool(long_forms)
    for link in corpus.list_of(record, "links", place):
        match link:
            case [int(short), int(long)] if short in acronyms and long in long_forms:
                labels.links.append((acronyms[short], long_forms[long]))
            case _:
                cause = f"the link {link!r} is not [index of an ACRONYM, index of a LONG_FORM]"
                raise InputError(corpus.source, cause, place)
    return labels


def _from_mentions(record: dict[str, Any], text: str, corpus: Corpus, place: str) -> Labels:
    def extent(mention: dict[str, Any], name: str, prefix: str) -> Extent:
        offsets = mention.get(f"{prefix}start_char"), mention.get(f"{prefix}end_char")
        start, end = corpus.extent(offsets, text, place)
        if mention.get(name) not in (None, text[start:end]):
            cause = f"{name} is {mention[name]!r}, but its offsets point to {text[start:end]!r}"
            raise InputError(corpus.source, cause, place)
        return start, end

    labels = Labels()
    for mention in _objects(record, "acronyms", corpus, place):
        labels.acronyms.append(extent(mention, "short", ""))
        has_offsets, source = mention.get("long_start_char") is not None, mention.get("source")
        # A guess may have offsets, and what the markup defines has none.
        is_in_markup = source == "definition" and not has_offsets
        if mention.get("is_definition", has_offsets and source != "document") and not is_in_markup:
            long = extent(mention, "long", "long_")
            labels.links.append((labels.acronyms[-1], long))
    labels.long_forms = list({long for _, long in labels.links})
    return labels
