import re

import pytest

from spacy_irf import Acronym
from spacy_irf.tools import expand_text

NOT_PROSE = r"""
https://example.org/wiki/MRI | https://example.org/a_(b),MRI?q=1 | www.example.org?MRI | MRI://a
example.org/MRI | doi:10.1000/x(1)MRI | MRI@example.org | a@MRI.org | MRI-team@example.org | @MRI
data/MRI.csv | data/MRI | /MRI | ~/MRI | (../MRI) | C:\Scans\MRI | MRI/ | MRI/scans/one | .MRI
MRI.csv | MRI-scans.tar.gz | scan-MRI.pdf | scans.MRI | MRI_SIZE | raw_MRI | getMRI | MRIScanner
MRI-1234 | MRI/1.1 | $MRI | ${MRI} | %MRI% | %(MRI)s | --MRI | --with-MRI | <MRI> | MRI()
sec:MRI | mode=MRI | MRI=on | #MRI | {#sec-MRI} | {.wide MRI} | {MRI} | {{ MRI }} | {% if MRI %}
{{< include MRI >}} | <%= MRI %> | [[MRI scans]] | `run MRI now` | MRI::scan | scan_mode=MRI
:MRI: | MRI#12 | MRI++ | MRI(S) | (MRI)DHE | MRI.1 is
"""
PROSE = """
MRI^. | (MRI^) | "MRI^" | MRI^-based | non-MRI^ | CT/MRI^ | MRI^/CT | CT/MRI^/PET | MRI^/ultrasound
MRI^, CT | MRI^: slow | MRI^=1.2 | MRI^... | ...MRI^ | MRI^.1 A | MRI^[1] | MRI^—a.b | MRI^(s)
用MRI^检查a.csv | https://example.org/。MRI^ | MRI^'s | l'MRI^ | ``MRI^'' and ``CT''
{CT, MRI^} | MRI^? | MRI^.12 A
"""


def cases(table):
    return re.split(r" \| |\n", table.strip())


def expanded(text):
    start = text.index("MRI")
    return expand_text(text, [Acronym("MRI", start, start + 3, "x")]).text


@pytest.mark.parametrize("name", cases(NOT_PROSE))
def test_names_are_left_alone(name):
    for text in (name, f"See {name}, then go.", f"(Open {name})"):
        assert expanded(text) == text


@pytest.mark.parametrize("marked", cases(PROSE))
def test_prose_is_expanded(marked):
    expected = marked.replace("^'s", "'s^").replace("^", " (x)")
    assert expanded(f"See {marked.replace('^', '')} now") == f"See {expected} now"
