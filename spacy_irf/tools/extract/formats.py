"""The output formats of `extract`. A worker encodes a batch, and the writer joins the batches."""

import csv
import dataclasses
import io
import json
import re
from collections.abc import Callable, Iterable
from itertools import chain
from typing import IO, Any, NamedTuple

from spacy_irf.documents import Document
from spacy_irf.documents.extras import import_extra
from spacy_irf.escaping import for_terminal
from spacy_irf.records import Acronym
from spacy_irf.tables import protect_cell
from spacy_irf.tools.model import Model

_FIELDS = [field.name for field in dataclasses.fields(Acronym)]
# Columns keep their places, so later fields come after the location.
_BEFORE_LOCATION = _FIELDS.index("source")
# JSON allows these raw, but they steer terminals or split lines.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MAX_COLUMN_WIDTH = 60


class Layout(NamedTuple):
    with_text: bool
    # False to finish a folder whose earlier parts lack it.
    with_source: bool = True

    @property
    def fields(self) -> list[str]:
        return _FIELDS if self.with_source else _FIELDS[:_BEFORE_LOCATION]


class OutputFormat(NamedTuple):
    suffix: str
    is_binary: bool
    encode: Callable[[Model, list[Document], Layout], bytes]
    join: Callable[[Iterable[bytes], IO[bytes], Layout], None]


def _records(model: Model, documents: list[Document], layout: Layout) -> list[dict[str, Any]]:
    return [
        {
            "id": document.id,
            **({"text": document.text} if layout.with_text else {}),
            "acronyms": [
                {name: getattr(each, name) for name in layout.fields} for each in acronyms
            ],
        }
        for document, acronyms in model.find(documents)
    ]


def _concatenate(chunks: Iterable[bytes], stream: IO[bytes], layout: Layout) -> None:
    for chunk in chunks:
        stream.write(chunk)
        stream.flush()


def _encode_table(model: Model, documents: list[Document], layout: Layout) -> bytes:
    from spacy_irf.senses.long_forms import tidy_long_form

    lines = []
    for document, acronyms in model.find(documents):
        is_named = document.id.startswith(document.source)
        lines.append(for_terminal(document.id if is_named else f"{document.source}: {document.id}"))
        rows = [
            (
                _place(document, acronym.start_char),
                for_terminal(acronym.short),
                for_terminal(tidy_long_form(acronym.short, acronym.long or "-")),
                _remark(acronym),
            )
            for acronym in acronyms
        ]
        widths = [min(max(map(len, cells)), _MAX_COLUMN_WIDTH) for cells in zip(*rows, strict=True)]
        lines += ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        if not rows:
            lines.append("  no acronyms")
    return "".join(line + "\n" for line in lines).encode()


def _place(document: Document, offset: int) -> str:
    file, position = document.source_at(offset), document.locate(offset)
    return str(position) if file == document.source else f"{for_terminal(file)}:{position}"


def _remark(acronym: Acronym) -> str:
    if acronym.source in (None, "definition"):
        return "defined here" if acronym.is_definition else ""
    if acronym.source == "glossary" and acronym.link_score == 1:
        return "from the glossary"
    return f"guess from the {acronym.source}, {acronym.link_score:.2f}"


def _encode_jsonl(model: Model, documents: list[Document], layout: Layout) -> bytes:
    records = _records(model, documents, layout)
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", lines).encode()


def _encode_csv(model: Model, documents: list[Document], layout: Layout) -> bytes:
    return _csv_lines(
        [
            document.id,
            *(getattr(acronym, name) for name in _FIELDS[:_BEFORE_LOCATION]),
            f"{document.source_at(acronym.start_char)}:{document.locate(acronym.start_char)}",
            *(getattr(acronym, name) for name in layout.fields[_BEFORE_LOCATION:]),
        ]
        for document, acronyms in model.find(documents)
        for acronym in acronyms
    )


def _csv_lines(rows: Iterable[list[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [protect_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()


def _join_csv(chunks: Iterable[bytes], stream: IO[bytes], layout: Layout) -> None:
    header = ["id", *_FIELDS[:_BEFORE_LOCATION], "location", *layout.fields[_BEFORE_LOCATION:]]
    chunks = chain([_csv_lines([header])], chunks)
    _concatenate(map(_displayed, chunks) if stream.isatty() else chunks, stream, layout)


def _displayed(chunk: bytes) -> bytes:
    return "\n".join(map(for_terminal, chunk.decode().split("\r\n"))).encode()


def _encode_docbin(model: Model, documents: list[Document], layout: Layout) -> bytes:
    from spacy.tokens import DocBin

    from spacy_irf.tools.pipeline import annotate

    docs = DocBin(store_user_data=True)
    with model.nlp.memory_zone():
        for document, doc in annotate(model.nlp, documents):
            # The acronyms are in the spans. Other data here is large, such as a transformer's.
            doc.user_data = {"id": document.id}
            docs.add(doc)
    return docs.to_bytes()


def _join_docbins(chunks: Iterable[bytes], stream: IO[bytes], layout: Layout) -> None:
    from spacy.tokens import DocBin

    docs = DocBin(store_user_data=True)
    for chunk in chunks:
        docs.merge(DocBin(store_user_data=True).from_bytes(chunk))
    stream.write(docs.to_bytes())


def _parquet_schema(layout: Layout) -> Any:
    """Stated, since a batch without acronyms would leave the types open."""
    arrow = import_extra("pyarrow", "parquet", "--format parquet")
    types = dict.fromkeys(_FIELDS, arrow.int64()) | {
        "short": arrow.string(),
        "long": arrow.string(),
        "source": arrow.string(),
        "is_definition": arrow.bool_(),
        "score": arrow.float64(),
        "link_score": arrow.float64(),
    }
    acronym = arrow.struct({name: types[name] for name in layout.fields})
    text = {"text": arrow.string()} if layout.with_text else {}
    return arrow.schema({"id": arrow.string(), **text, "acronyms": arrow.list_(acronym)})


def _encode_arrow(model: Model, documents: list[Document], layout: Layout) -> bytes:
    schema = _parquet_schema(layout)
    import pyarrow

    batch = pyarrow.RecordBatch.from_pylist(_records(model, documents, layout), schema)
    return batch.serialize().to_pybytes()


def _join_parquet(chunks: Iterable[bytes], stream: IO[bytes], layout: Layout) -> None:
    schema = _parquet_schema(layout)
    import pyarrow.parquet

    with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
        for chunk in chunks:
            writer.write_batch(pyarrow.ipc.read_record_batch(pyarrow.py_buffer(chunk), schema))


OUTPUT_FORMATS = {
    "table": OutputFormat(".txt", False, _encode_table, _concatenate),
    "jsonl": OutputFormat(".jsonl", False, _encode_jsonl, _concatenate),
    "csv": OutputFormat(".csv", False, _encode_csv, _join_csv),
    "spacy": OutputFormat(".spacy", True, _encode_docbin, _join_docbins),
    "parquet": OutputFormat(".parquet", True, _encode_arrow, _join_parquet),
}
