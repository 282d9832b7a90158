"""Bringing a corpus's labels in line with a reader's sense, or masking them."""

import re
from dataclasses import replace

from scripts.bundle.definition_rules import explains, may_be_defined
from scripts.bundle.rules import ROMAN, Rules, overlaps
from scripts.bundle.wording import Language, formulae, words
from spacy_irf.core.letters import WORD, acronym_letters, letter_match
from spacy_irf.corpora.corpus import cuts_word
from spacy_irf.records import Extent, LabelledText, Labels

_MALFORMED = re.compile(r"^\W|[^\w.+]$|['’]|[()]|\s.*\s")
_UNFINISHED = re.compile(r"[\w\s'’-]*\w(?=\s?\($)")


def _counts_undefined(short: str) -> bool:
    if ROMAN.fullmatch(short) or short in words("units") or short in formulae():
        return False
    word_like = re.fullmatch(r"[A-Z][a-z]{4,}|G-?\d+", short)
    return sum(map(str.isupper, short)) > 1 or bool(word_like)


def _repaired_long_form(
    text: str, acronym: Extent, long_form: Extent, language: Language
) -> Extent | None:
    """None where the label cannot be trusted."""
    (start, end), short = long_form, text[slice(*acronym)]
    if end < acronym[0] and (rest := _UNFINISHED.match(text[end : acronym[0]])):
        longer = text[start : end + rest.end()]
        gains = letter_match(short, longer) > letter_match(short, text[start:end])
        dangles = text[start:end].split()[-1] in language.connectors
        if len(rest[0].split()) <= 4 and (gains or dangles or cuts_word(text, end)):
            end += rest.end()
        elif letter_match(short, text[start:end]) < 1:
            return None
    spans = [word.span() for word in WORD.finditer(text, start, end)]
    if not spans:
        return None
    first, last = text[slice(*spans[0])].lower(), text[slice(*spans[-1])]
    if len(spans) > 1 and first in language.articles and text[spans[0][1]] in " '’":
        if letter_match(short, text[spans[1][0] : end]) >= letter_match(short, text[start:end]):
            start = spans[1][0]
    elif first in language.connectors and first[0] != acronym_letters(short)[:1]:
        return None
    long = text[start:end]
    if last in language.connectors or long.count("(") != long.count(")") or len(long) <= len(short):
        return None
    if explains(short, long):
        return start, end
    # Outside English, a name is often followed by its English acronym.
    translated = language.code != "en" and len(spans) > 2 and text[end : acronym[0]].strip() == "("
    return (start, end) if translated else None


def _is_plausible(text: str, acronym: Extent, long_form: Extent) -> bool:
    """Without brackets, an inferred link needs all of its letters."""
    between = text[min(acronym[1], long_form[1]) : max(acronym[0], long_form[0])]
    return "(" in between or explains(text[slice(*acronym)], text[slice(*long_form)], 1.0)


def repair(labelled: LabelledText, language: Language, rules: Rules) -> LabelledText:
    text, old = labelled.text, labelled.labels
    new = Labels(discontinuous=old.discontinuous, masked_links=list(old.masked_links))
    long_forms = dict(old.links)
    defined = {text[slice(*extent)] for extent in long_forms}
    for extent in old.acronyms:
        short = text[slice(*extent)]
        # The BioC corpora were revised with care, so their odd shapes are real.
        if _MALFORMED.search(short) and not old.defined_only:
            new.masked.append(extent)
        elif extent in long_forms:
            long_form = long_forms[extent]
            doubtful = old.links_inferred and not _is_plausible(text, extent, long_form)
            if not (doubtful or long_form in old.discontinuous) and (
                repaired := _repaired_long_form(text, extent, long_form, language)
            ):
                new.acronyms.append(extent)
                new.long_forms.append(repaired)
                new.links.append((extent, repaired))
            elif _counts_undefined(short):
                new.acronyms.append(extent)
                new.masked_links.append(extent)
            else:
                new.masked.append(extent)
        elif _counts_undefined(short):
            new.acronyms.append(extent)
            new.masked_links += [extent] * may_be_defined(text, extent)
        elif short in defined:
            new.masked.append(extent)

    guessed = rules.mentions(text)
    unlabelled = [extent for extent in guessed.acronyms if not overlaps(extent, old.acronyms)]
    new.masked += guessed.masked
    if old.defined_only:
        new.acronyms += unlabelled
    else:
        new.masked += unlabelled
    return replace(labelled, labels=new)
