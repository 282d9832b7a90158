"""Choosing among the senses that a glossary learnt from a user's own corpus."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.page import table
from scripts.bundle.open_text import OpenDocument, read_source
from scripts.inventory.mining import mine
from scripts.inventory.questions import without_definitions
from scripts.meanings import same_meaning
from spacy_irf import Finder, tools
from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document


def measure(learnt: Sequence[OpenDocument], asked: Sequence[OpenDocument]) -> str:
    documents = [Document(each.id, each.text, each.source) for each in learnt]
    found = Finder().find_all(each.text for each in documents)
    entries = tools.build_glossary(zip(documents, found, strict=True))
    senses: dict[str, list[str]] = {}
    for entry in entries:
        senses.setdefault(mention_key(entry.short), []).append(entry.long)
    questions = [
        without_definitions(use)
        for use in mine(asked)
        if use.long and use.definitions
        for own in [senses.get(mention_key(use.short), [])]
        if {same_meaning(use.long, long) for long in own} == {True, False}
    ]
    with TemporaryDirectory() as folder:
        glossary = Path(folder, "senses.json")
        glossary.write_text(tools.format_glossary(entries, "json"), "utf-8")
        finders = {
            "With `resolve`": Finder(glossary=glossary, resolve=True),
            "With `resolve`, never abstaining": Finder(
                glossary=glossary, resolve=True, resolve_threshold=0
            ),
            "The commonest sense": Finder(glossary=glossary),
        }
    rows = []
    for name, finder in finders.items():
        outcomes = Counter[bool | None]()
        texts = (each.document.text for each in questions)
        for use, acronyms in zip(questions, finder.find_all(texts), strict=True):
            own = (a.long for a in acronyms if mention_key(a.short) == mention_key(use.short))
            long = next(own, None)
            outcomes[same_meaning(long, use.long or "") if long else None] += 1
        right, answered = outcomes[True], outcomes[True] + outcomes[False]
        rows.append([name, f"{100 * right / len(questions):.1f} ({100 * right / answered:.1f})"])
    return table(["Glossary", f"{len(questions):,} acronyms"], rows)


def own_corpus_table() -> str:
    return measure(read_source("arxiv"), read_source("arxiv", "report"))
