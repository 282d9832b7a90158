"""Write a glossary for readers, spreadsheets, LaTeX and search engines."""

import csv
import io
import json
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING

from spacy_irf.charsets import MAX_SOURCE_CHARACTERS
from spacy_irf.escaping import escape_latex, escape_markdown, escape_synonym, for_terminal
from spacy_irf.senses.reading import GLOSSARY_VERSION
from spacy_irf.tables import protect_cell

if TYPE_CHECKING:
    from spacy_irf.senses.building import GlossaryEntry

Entries = Sequence["GlossaryEntry"]

# A table must stay readable, and Excel cuts a cell at 32,767.
_MARKDOWN_SOURCES = 5
_CSV_SOURCES = 100


def format_glossary(entries: Entries, output_format: str = "markdown") -> str:
    """The glossary as "markdown", "csv", "json", "latex" or "solr"."""
    if output_format not in GLOSSARY_FORMATS:
        raise ValueError(f"output_format must be one of {', '.join(GLOSSARY_FORMATS)}")
    return GLOSSARY_FORMATS[output_format](entries)


def _markdown(entries: Entries) -> str:
    lines = ["| Acronym | Long form | Also written | Mentions | Sources |", "|---|---|---|--:|---|"]
    for entry in entries:
        variants = "; ".join(entry.short_variants + entry.long_variants)
        sources = _first_sources(entry, _MARKDOWN_SOURCES)
        long = entry.long + " (guess)" * (entry.source in ("document", "inventory"))
        cells = (entry.short, long, variants, str(entry.count), sources)
        lines.append(f"| {' | '.join(escape_markdown(for_terminal(cell)) for cell in cells)} |")
    return "\n".join(lines) + "\n"


def _csv(entries: Entries) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(
        ("short", "long", "count", "documents", "sources", "short_variants", "long_variants")
        + ("confidence", "example", "source")
    )
    for entry in entries:
        cells = (
            entry.short,
            entry.long,
            str(entry.count),
            str(entry.documents),
            for_terminal(_first_sources(entry, _CSV_SOURCES)),
            " | ".join(entry.short_variants),
            " | ".join(entry.long_variants),
            str(entry.confidence),
            entry.example,
            entry.source,
        )
        writer.writerow(map(protect_cell, cells))
    return output.getvalue()


def _json(entries: Entries) -> str:
    """An entry a line, since a line for each word of the evidence would bury the rest."""
    records = (
        {field.name: getattr(each, field.name) for field in fields(each)} for each in entries
    )
    lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    text = f'{{"version": {GLOSSARY_VERSION}, "entries": [\n{lines}\n]}}\n'
    if len(text) > MAX_SOURCE_CHARACTERS:
        cause = f"the glossary is longer than the {MAX_SOURCE_CHARACTERS:,} characters"
        warnings.warn(f"{cause} that can be read back; keep fewer senses", stacklevel=3)
    return text


def _latex(entries: Entries) -> str:
    lines = []
    uses: Counter[str] = Counter()
    for entry in entries:
        # Labels are written to the .aux file, where only plain ASCII is safe.
        label = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", entry.short).lower())
        label = label or "acronym"
        uses[label] += 1
        if uses[label] > 1:
            label += f"-{uses[label]}"
        short, long = escape_latex(entry.short), escape_latex(entry.long)
        lines.append(f"\\newacronym{{{label}}}{{{short}}}{{{long}}}\n")
    return "".join(lines)


def _solr(entries: Entries) -> str:
    """One rule a sense, so that the senses of an acronym never become each other's synonyms."""
    lines = []
    for entry in entries:
        terms = (entry.short, *entry.short_variants, entry.long, *entry.long_variants)
        lines.append(", ".join(map(escape_synonym, terms)) + "\n")
    return "".join(lines)


def _first_sources(entry: "GlossaryEntry", limit: int) -> str:
    listed = entry.sources[:limit]
    more = entry.documents - len(listed)
    return ", ".join(listed) + (f" and {more} more" if more > 0 else "")


GLOSSARY_FORMATS: dict[str, Callable[[Entries], str]] = {
    "markdown": _markdown,
    "csv": _csv,
    "json": _json,
    "latex": _latex,
    "solr": _solr,
}
