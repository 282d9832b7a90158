"""Choose the mentions to expand, and the edit of the source that each needs."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym, Extent
from spacy_irf.senses.long_forms import sense_key, tidy_long_form
from spacy_irf.tools.expand.addresses import addresses_and_tags, is_part_of_name
from spacy_irf.tools.expand.expansion import Edit, Expansion, apply_edits
from spacy_irf.tools.expand.syntax import SYNTAXES, Syntax, mask

First = Literal["document", "paragraph"] | Iterable[Extent] | None

# A plural or possessive ending stays on its acronym.
_ENDING = re.compile(r"(?:['’:][a-zåäæöø]{1,4}|s|(?<=s)['’](?= [a-z]))(?![^\W\d_])")
_PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]|[\f\u2029]")
# These may read back otherwise than they were written, as LaTeX's `--` does.
_TYPESET = re.compile(r"[\s–—`'“”-]+")
_LEFT_ALONE = frozenset({"abbreviations", "bibliography", "fixed-width"})


class _Mention(NamedTuple):
    acronym: Acronym
    long: str
    # In the document's text, after any ending.
    end: int
    # The text has the long form beside it, as after an earlier run.
    is_expanded: bool


class _Change(NamedTuple):
    mention: _Mention
    file: str
    # Of the mention, in that file's source.
    start: int
    edit: Edit


def expand_text(
    text: str, acronyms: Sequence[Acronym], *, first: First = None, replace: bool = False
) -> Expansion:
    """Insert " (long form)" after each mention in prose that has one, except within definitions.

    `first` keeps to an acronym's first such mention in the "document", in each "paragraph", or in
    each of the given (start, end) chunks. `replace` writes the long form in the mention's place.
    """
    return expand_document(Document("", text, ""), acronyms, first=first, replace=replace)


def expand_document(
    document: Document, acronyms: Sequence[Acronym], *, first: First = None, replace: bool = False
) -> Expansion:
    """Like `expand_text`, on the source with its markup (`document.raw`) where there is one."""
    return expand_files(document, acronyms, first=first, replace=replace)[document.source]


def expand_files(
    document: Document, acronyms: Sequence[Acronym], *, first: First = None, replace: bool = False
) -> dict[str, Expansion]:
    """The expansion of the document's own source, and then of each file that it includes."""
    raws = {document.source: document.text if document.raw is None else document.raw}
    raws |= {each.source: each.raw for each in document._included}
    syntax = Syntax if document.raw is None else SYNTAXES.get(document.format, Syntax)
    files = {name: syntax(raw) for name, raw in raws.items()}
    changes = [
        change
        for mention in _mentions_in_prose(document, acronyms, syntax)
        if (change := _change(document, mention, files, replace))
    ]
    if first is not None:
        changes = [each for part in _parts(document, changes, first) for each in _firsts(part)]
    edits = defaultdict(list)
    for change in changes:
        if not change.mention.is_expanded:
            edits[change.file].append(change.edit)
    return {name: apply_edits(raw, edits[name]) for name, raw in raws.items()}


def _mentions_in_prose(
    document: Document, acronyms: Sequence[Acronym], syntax: type[Syntax]
) -> Iterator[_Mention]:
    text = document.text
    kinds = _LEFT_ALONE | {"heading"} if syntax.has_heading_anchors else _LEFT_ALONE
    long_forms = {
        (each.long_start_char, each.long_end_char)
        for each in acronyms
        if each.long_start_char is not None and each.long_end_char is not None
    }
    regions = [(each.start, each.end) for each in document._regions if each.kind in kinds]
    closed = mask(len(text), [*long_forms, *regions, *addresses_and_tags(text)])
    expanded_until = 0
    for acronym in sorted(acronyms, key=lambda each: each.start_char):
        start = acronym.start_char
        # A definition that only the markup makes, as `<abbr title>` does, is not in the prose.
        is_defined_here = acronym.is_definition and (
            acronym.long_start_char is not None or not document._entries
        )
        if not acronym.long or closed[start] or start < expanded_until:
            continue
        ending = _ENDING.match(text, acronym.end_char)
        end = ending.end() if ending else acronym.end_char
        long = tidy_long_form(acronym.short, acronym.long)
        if not long or is_part_of_name(text, start, end) or _follows(text, start, f"{long} ("):
            continue
        # What an earlier run wrote is read as a definition.
        is_expanded = _precedes(text, end, f"({long})")
        if is_defined_here and not is_expanded:
            continue
        if is_expanded:
            expanded_until = end + len(f" ({long})")
        yield _Mention(acronym, long, end, is_expanded)


def _follows(text: str, offset: int, words: str) -> bool:
    return _folded(text[max(0, offset - 2 * len(words)) : offset]).endswith(_folded(words))


def _precedes(text: str, offset: int, words: str) -> bool:
    after = text[offset : offset + 2 * len(words) + 8]
    return _folded(after).lstrip("]").startswith(_folded(words))


def _folded(text: str) -> str:
    return _TYPESET.sub("", text).casefold()


def _change(
    document: Document, mention: _Mention, files: dict[str, Syntax], replace: bool
) -> _Change | None:
    acronym = mention.acronym
    if document.raw is None:
        file, start, end = document.source, acronym.start_char, mention.end
    elif point := document._insertion_point(mention.end):
        (file, end), start = point, document._place(acronym.start_char)[1]
    else:
        return None
    syntax = files[file]
    offset = syntax.insertion_point(start, end)
    if offset is None:
        return None
    long = syntax.escape(mention.long, start)
    edit = Edit(offset, offset, f"{syntax.space_at(offset)}({long})", acronym)
    if replace and not syntax.is_label(start, end):
        # Markup within a mention would be lost with it, so such a one gets an insertion.
        for spelling in (acronym.short, syntax.escape(acronym.short, start)):
            if syntax.raw.startswith(spelling, start, end):
                edit = Edit(start, start + len(spelling), long, acronym)
    return _Change(mention, file, start, edit)


def _parts(
    document: Document, changes: list[_Change], first: str | Iterable[Extent]
) -> Iterable[list[_Change]]:
    """The changes of each document, paragraph or chunk. Chunks may overlap."""
    if first == "document":
        return [changes]
    if first == "paragraph":
        breaks = [match.start() for match in _PARAGRAPH_BREAK.finditer(document.text)]
        paragraphs = defaultdict(list)
        for change in changes:
            paragraphs[bisect_right(breaks, change.mention.acronym.start_char)].append(change)
        return paragraphs.values()
    if isinstance(first, str) or not isinstance(first, Iterable):
        raise ValueError('first must be "document", "paragraph" or a list of (start, end) chunks')
    own = [each for each in changes if each.file == document.source]
    own.sort(key=lambda each: each.start)
    starts = [each.start for each in own]
    chunks = (
        (own[bisect_left(starts, start) : bisect_left(starts, end)], end) for start, end in first
    )
    return ([each for each in chunk if each.edit.end <= end] for chunk, end in chunks)


def _firsts(changes: list[_Change]) -> Iterable[_Change]:
    """The first change for each sense."""
    firsts: dict[tuple[str, str], _Change] = {}
    for change in changes:
        sense = mention_key(change.mention.acronym.short), sense_key(change.mention.long)
        firsts.setdefault(sense, change)
    return firsts.values()
