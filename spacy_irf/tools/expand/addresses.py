"""Tell prose from what any format can hold in its running text: addresses, names and tags."""

import re
from collections.abc import Iterator

from spacy_irf.records import Extent

# Scripts that use no spaces end a name as a space does.
_IN_NAME = r"[^\s\u2013\u2014\u0e00-\u0eff\u2e80-\ua4cf\uac00-\ud7af\uff00-\uffef]"
# Each search is bounded or stops at the next opening, which keeps the cost linear.
_ADDRESS_OR_TAG = re.compile(
    rf"""(?:://|\bwww\.|\b(?i:mailto|doi|urn):|\b10\.\d{{4,9}}/)(?:(?![<>"]){_IN_NAME})++
    | \{{\{{ (?:[^{{}}]|\{{[^{{}}]*+\}}){{0,500}}+ \}}\}}
    | \{{% (?:(?!\{{%).){{0,500}}? %\}}
    | <% (?:(?!<%).){{0,500}}? %>
    | (?:\$\{{|\{{[#.:]) [^{{}}\n]*+ \}}
    | \{{ [^{{}}\s]++ \}}
    | \[\[ [^\[\]\n]++ \]\]
    | (?<!`)` [^`'\n]++ `
    """,
    re.S | re.X,
)
# Unlike a note's number after a full stop, that of "ASN.1 is" stands within its sentence.
_NUMBER_IN_SENTENCE = re.compile(r"\.\d+[\s-][a-z]")
_REACH = 120
_NAME_RUN = re.compile(rf"(?:(?![,;\"“”]){_IN_NAME})*+")
# These are matched against the characters around a mention, with NUL in the mention's place.
_PART_OF_NAME = re.compile(
    r"""[A-Za-z_]\0 | \0[A-Za-z\d]                      # getMRI, MRIScanner
    | [\w\0]_[\w-]*\0 | \0[\w-]*_                       # raw_MRI, MRI-scan_2
    | (?:\w|^\W?)\.(?:\w[\w/+-]*)?\0                    # scans.MRI, .MRI
    | \0[\w/+-]*\.[^\W\d] | \0[/-][\w/+-]*\.\d          # MRI.csv, HTTP/1.1
    | \0[/-]\d                                          # SHA-256, HTTP/2
    | \0\#\d | \0\+\+ | \0\([A-Z]\) | \(\0\)[A-Z]       # PKCS#12, VC++, HTTP(S), (EC)DHE
    | @[\w.+-]*\0 | \0[\w.+-]*@                         # MRI@example.org, @MRI
    | \\                                                # C:\MRI
    | ^[(\[<'‘]*(?:~?|\.\.?|\w:|\$\w+)/.*\0             # /MRI, ../MRI
    | (?<![\w-])[a-z][\w.-]*/[\w./-]*\0                 # data/MRI, unlike CT/MRI
    | \0[\w-]*/(?:[\w/-]*/)?(?:[a-z][\w-]*/|[.)\]]*$)   # MRI/scans/1, MRI/
    | [$#]\0 | %\(?\0[%)] | ^\W?--[\w-]*\0 | </?\0/?>   # $MRI, %MRI%, --MRI, <MRI>
    | \0\((?!e?s\))[a-z_'\d]*(?:\)|$) | \0::\w | ::\0   # MRI(), MRI::scan
    | ^:\0:                                             # :MRI:
    | \b[a-z_]+[:=]\0 | \0=[^\d.\u2212-] | [?&]\0=      # sec:MRI, mode=MRI, unlike OR=1.2
    """,
    re.X,
)


def addresses_and_tags(text: str) -> Iterator[Extent]:
    """URLs, template tags, attributes, wiki links and code in backticks."""
    return (match.span() for match in _ADDRESS_OR_TAG.finditer(text))


def is_part_of_name(text: str, start: int, end: int) -> bool:
    """Whether `text[start:end]` belongs to a path, an e-mail address or an identifier."""
    if _NUMBER_IN_SENTENCE.match(text, end):
        return True
    before = _name_run(text[max(0, start - _REACH) : start][::-1])[::-1]
    after = _name_run(text[end : end + _REACH])
    return after.startswith("://") or bool(_PART_OF_NAME.search(f"{before}\0{after}"))


def _name_run(text: str) -> str:
    run = _NAME_RUN.match(text)
    return run[0] if run else ""
