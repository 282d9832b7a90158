"""What each mention means and links to, and the glossary that sums them up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.documents.document import Entry
from spacy_irf.records import Acronym
from spacy_irf.senses.building import build_glossary, sense_of
from spacy_irf.senses.long_forms import tidy_long_form
from spacy_irf.tools.report.letters import Run, lettered

_GUESSED_FROM = {"document": "from the text", "inventory": "from the inventory"}


@dataclass
class Mention:
    acronym: Acronym
    anchor: str
    # The anchor of its definition, or else of its row in the glossary.
    target: str | None = None

    @property
    def kind(self) -> str:
        if self.acronym.source in _GUESSED_FROM:
            return "guess"
        if self.acronym.is_definition:
            return "definition"
        return "use" if self.acronym.long else "undefined"

    @property
    def guess(self) -> str | None:
        """How sure a guess is and where it comes from, in words."""
        if self.acronym.source not in _GUESSED_FROM:
            return None
        score = self.acronym.link_score
        # No guess is certain, however it rounds.
        probability = "" if score is None else f", {min(score, 0.99):.0%}"
        return f"guess {_GUESSED_FROM[self.acronym.source]}{probability}"

    @property
    def hint(self) -> str:
        long = tidy_long_form(self.acronym.short, self.acronym.long or "Not defined")
        return f"{long} ({self.guess})" if self.guess else long


@dataclass
class Row:
    """A sense in the glossary. Unlike in an exported glossary, it may lack a long form."""

    anchor: str
    short: str
    long: list[Run]
    variants: tuple[str, ...] = ()
    # Of its surest mention, if all are guesses.
    guess: str | None = None
    count: int = 0
    # By file or record: the anchor of the first definition, or else of the first mention.
    places: dict[str, str] = field(default_factory=dict)


def anchor_of(document_number: int, acronym: Acronym) -> str:
    return f"mention-{document_number}-{acronym.start_char}"


def linked_mentions(
    results: Sequence[tuple[Document, Sequence[Acronym]]], together: bool
) -> list[list[Mention]]:
    """Each document's mentions. With `together`, a definition holds in the other documents too."""
    mentions = [
        [Mention(acronym, anchor_of(number, acronym)) for acronym in acronyms]
        for number, (_, acronyms) in enumerate(results)
    ]
    for own in mentions:
        definitions = {_definition_key(each): each for each in own if each.acronym.is_definition}
        for mention in own:
            if mention.kind == "use" and (definition := definitions.get(_definition_key(mention))):
                mention.target = definition.anchor
    if together:
        entries = [entry for document, _ in results for entry in document._entries]
        _share_definitions([each for own in mentions for each in own], entries)
    return mentions


def _definition_key(mention: Mention) -> tuple[str, int | None]:
    return mention_key(mention.acronym.short), mention.acronym.long_start_char


def _share_definitions(mentions: Sequence[Mention], entries: Sequence[Entry]) -> None:
    """A mention that its own document leaves undefined takes the last definition, or the first.

    Failing that it takes an entry, which a file may hold without ever mentioning its acronym.
    """
    listed = {mention_key(short): long for short, long in reversed(entries)}
    in_force = {
        mention_key(each.acronym.short): each
        for each in reversed(mentions)
        if each.acronym.is_definition
    }
    for mention in mentions:
        acronym, key = mention.acronym, mention_key(mention.acronym.short)
        if acronym.is_definition:
            in_force[key] = mention
        elif mention.target is None and acronym.source != "definition":
            definition = in_force.get(key)
            if long := definition.acronym.long if definition else listed.get(key):
                mention.acronym = replace(acronym, long=long, source="definition")
                mention.target = definition.anchor if definition else None


def glossary_rows(
    documents: Sequence[Document], mentions: Sequence[Sequence[Mention]]
) -> list[Row]:
    """In alphabetical order. A mention that has no target yet gets its row."""
    results = list(zip(documents, mentions, strict=True))
    entries = build_glossary((each, [one.acronym for one in own]) for each, own in results)
    spellings = {sense_of(entry.short, entry.long): entry for entry in entries}
    rows: dict[tuple[str, str], Row] = {}
    surest: dict[tuple[str, str], Mention] = {}
    for document, own in results:
        for mention in sorted(own, key=lambda each: not each.acronym.is_definition):
            short, long = mention.acronym.short, mention.acronym.long or ""
            sense = sense_of(short, long)
            if sense not in rows:
                entry = spellings.get(sense)
                short, long = (
                    (entry.short, entry.long) if entry else (short, tidy_long_form(short, long))
                )
                variants = entry.short_variants + entry.long_variants if entry else ()
                rows[sense] = Row(f"entry-{len(rows)}", short, lettered(short, long), variants)
            row = rows[sense]
            surest[sense] = max(surest.get(sense, mention), mention, key=_sureness)
            row.guess = surest[sense].guess
            row.count += 1
            offset = mention.acronym.start_char
            place = document.source_at(offset) if document._included else document.id
            row.places.setdefault(place, mention.anchor)
            mention.target = mention.target or row.anchor
    return sorted(rows.values(), key=lambda row: (mention_key(row.short).casefold(), -row.count))


def _sureness(mention: Mention) -> tuple[bool, float]:
    return mention.kind != "guess", mention.acronym.link_score or 0
