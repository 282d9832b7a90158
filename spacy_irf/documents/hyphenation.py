"""Mend the words that a line's end split."""

import re
from collections import Counter

_SPLIT = re.compile(r"(?<!\w)(?P<head>\w++)[-\u2010\xad]\n(?P<tail>\w++)(?P<rest>\S*+) ?")
_WORD = re.compile(r"(\w++)(?=(-\w+)?)")
# As in "pre- and post-operative".
_CONJUNCTIONS = frozenset({"and", "or", "og", "eller", "und", "oder", "et", "ou"})
_SHORTEST_WORD = 3


def mend_split_words(pages: list[str]) -> list[str]:
    """Move each word's end up to its start, so that the lines keep their numbers."""
    spellings: Counter[str] = Counter()
    for page in pages:
        for word, next_part in _WORD.findall(_SPLIT.sub(" ", page).lower()):
            spellings.update({word, word + next_part})

    def mend(split: re.Match[str]) -> str:
        head, tail = split["head"], split["tail"]
        if tail in _CONJUNCTIONS and not spellings[(head + tail).lower()]:
            return split[0]
        hyphen = "-" if "\xad\n" not in split[0] and _has_hyphen(head, tail, spellings) else ""
        # A line that is left empty would be taken for a gap between paragraphs, and not counted.
        filler = " " if split.string.startswith("\n", split.end()) else ""
        return f"{head}{hyphen}{tail}{split['rest']}\n{filler}"

    return [_SPLIT.sub(mend, page) for page in pages]


def _has_hyphen(head: str, tail: str, spellings: Counter[str]) -> bool:
    """As the document spells it elsewhere. Failing that, only between two words or in a name."""
    closed, hyphenated = (spellings[f"{head}{joint}{tail}".lower()] for joint in ("", "-"))
    if closed or hyphenated:
        return hyphenated > closed
    if not (head[-1].islower() and tail[0].islower()):
        return True
    return all(len(part) >= _SHORTEST_WORD and spellings[part.lower()] for part in (head, tail))
