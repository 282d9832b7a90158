"""The paper's rule: capitals make an acronym, and the initials before it make its long form."""

from spacy_irf.core.letters import acronym_letters, fold
from spacy_irf.core.units import IDEOGRAPH
from spacy_irf.core.v1.units import split_units
from spacy_irf.records import Extent, Labels

_CAPITAL_SHARE = 0.6


def _words(text: str) -> list[Extent]:
    units = split_units([text])
    is_word, base = units.kinds[units.first_chars] >= IDEOGRAPH, units.text_starts[0]
    starts, ends = units.starts[is_word] - base, units.ends[is_word] - base
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _is_acronym(word: str) -> bool:
    # The paper sets no least length, but without one every "A" and "I" would count.
    return len(word) > 1 and sum(map(str.isupper, word)) / len(word) > _CAPITAL_SHARE


def apply_rule(text: str) -> Labels:
    found, words = Labels(), _words(text)
    for number, (start, end) in enumerate(words):
        if not _is_acronym(text[start:end]):
            continue
        found.acronyms.append((start, end))
        letters = acronym_letters(text[start:end])
        before = words[max(number - len(letters), 0) : number]
        if before and fold("".join(text[first] for first, _ in before)) == letters:
            long_form = before[0][0], before[-1][1]
            found.long_forms.append(long_form)
            found.links.append(((start, end), long_form))
    return found
