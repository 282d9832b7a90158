"""One self-contained HTML page: the marked text, a glossary and the findings of `check`."""

import base64
import hashlib
import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib import resources
from typing import Any, NamedTuple

import jinja2

from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.tools.check.rules import check_documents
from spacy_irf.tools.check.settings import RULES
from spacy_irf.tools.report.layout import blocks
from spacy_irf.tools.report.letters import Run, character_kinds, runs
from spacy_irf.tools.report.mentions import Mention, anchor_of, glossary_rows, linked_mentions


class _Piece(NamedTuple):
    """A mention, or a stretch between two."""

    mention: Mention | None
    runs: list[Run]


def render_report(
    results: Iterable[tuple[Document, Sequence[Acronym]]],
    *,
    title: str = "Acronym report",
    select: Collection[str] = tuple(RULES),
    allow: Collection[str] = (),
    together: bool = False,
    **options: Any,
) -> str:
    """The page as a string. All arguments but `title` are those of `check_documents`."""
    results = list(results)
    numbers = {id(document): number for number, (document, _) in enumerate(results)}
    found = list(check_documents(results, select=select, allow=allow, together=together, **options))
    anchors = [anchor_of(numbers[id(each.document)], each.acronym) for each in found]
    documents = [document for document, _ in results]
    mentions = linked_mentions(results, together)
    rows = glossary_rows(documents, mentions)
    # A finding may stand where no acronym does, as at a key without an entry.
    unmarked = dict(zip(anchors, found, strict=True))
    for mention in (each for own in mentions for each in own):
        unmarked.pop(mention.anchor, None)
    for anchor, finding in unmarked.items():
        mentions[numbers[id(finding.document)]].append(Mention(finding.acronym, anchor, anchor))
    style, script = _read_asset("report.css"), _read_asset("report.js")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(_read_asset("report.html")).render(
        title=title,
        documents=[
            (each, _marked_blocks(each, own)) for each, own in zip(documents, mentions, strict=True)
        ],
        has_several_files=len(documents) > 1 or any(each._included for each in documents),
        folder=_common_folder(documents),
        rows=rows,
        findings=list(zip(anchors, found, strict=True)),
        rules=Counter(each.code for each in found).most_common(),
        flagged=set(anchors),
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
    )


def _marked_blocks(
    document: Document, mentions: Sequence[Mention]
) -> Iterator[tuple[str | None, list[_Piece]]]:
    """The whole text, block by block. A mention is never cut, and no character is shown twice."""
    text = document.text
    kinds = character_kinds(text, [each.acronym for each in mentions])
    waiting = sorted(mentions, key=lambda each: each.acronym.start_char)[::-1]
    done = 0
    for kind, block_end in [*blocks(document), (None, len(text) + 1)]:
        pieces = []
        while waiting and waiting[-1].acronym.start_char < block_end:
            mention = waiting.pop()
            start, end = max(mention.acronym.start_char, done), max(mention.acronym.end_char, done)
            pieces.append(_Piece(None, runs(text, kinds, done, start)))
            pieces.append(_Piece(mention, runs(text, kinds, start, end)))
            done = end
        pieces.append(_Piece(None, runs(text, kinds, done, block_end)))
        done = max(done, block_end)
        yield kind, pieces


def _common_folder(documents: Sequence[Document]) -> str:
    """The narrow columns name files without it."""
    files = [document.source for document in documents]
    files += [each.source for document in documents for each in document._included]
    prefix = os.path.commonprefix(files)
    return prefix.removesuffix(os.path.basename(prefix))


def _read_asset(name: str) -> str:
    return (resources.files("spacy_irf.tools.report") / name).read_text(encoding="utf-8")


def _policy_hash(content: str) -> str:
    """Lets the browser run our own style and script, and nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
