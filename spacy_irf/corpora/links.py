"""Inferring which long form defines which acronym, for corpora that do not say."""

from bisect import bisect_left

from spacy_irf.core.letters import letter_match
from spacy_irf.records import Extent

# In characters. Beyond the first, the letters must agree; beyond the second, nothing links.
_ADJACENT, _NEARBY = 12, 200
_AGREEMENT = 0.75


def infer_links(
    text: str, acronyms: list[Extent], long_forms: list[Extent]
) -> list[tuple[Extent, Extent]]:
    """Pair them one to one, best first, by distance and letter match. Both lists are sorted."""
    candidates = []
    for long in long_forms:
        first = bisect_left(acronyms, long[0] - _NEARBY, key=lambda extent: extent[0])
        stop = bisect_left(acronyms, long[1] + _NEARBY, key=lambda extent: extent[0])
        for short in acronyms[first:stop]:
            gap = max(short[0] - long[1], long[0] - short[1])
            if gap < 0:
                continue
            match = letter_match(text[slice(*short)], text[slice(*long)])
            if gap <= _ADJACENT or match >= _AGREEMENT:
                between = text[min(short[1], long[1]) : max(short[0], long[0])]
                bracketed = gap <= _ADJACENT and any(mark in between for mark in "([")
                merit = match + 0.4 * bracketed + 1 / (1 + gap / _ADJACENT)
                candidates.append((-merit, short, long))
    links: dict[Extent, Extent] = {}
    used: set[Extent] = set()
    for _, short, long in sorted(candidates):
        if short not in links and long not in used:
            links[short] = long
            used.add(long)
    return sorted(links.items())
