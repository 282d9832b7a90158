import pytest

from spacy_irf.corpora.splitting import cut_into_pieces
from spacy_irf.records import LabelledText, Labels


@pytest.mark.parametrize("gap", ["\n\n", ". ", " ", ""])
def test_pieces_keep_all_the_text_and_every_link(gap):
    unit = f"heat\n\npump (HP){gap}"
    starts = range(0, 500 * len(unit), len(unit))
    links = [((at + 12, at + 14), (at, at + 10)) for at in starts]
    labels = Labels(*map(list, zip(*links, strict=True)), links, defined_only=True)
    pieces = cut_into_pieces(LabelledText("a", unit * 500, labels))
    assert "".join(each.text for each in pieces) == unit * 500
    assert all(len(each.text) <= 2000 and each.labels.defined_only for each in pieces)
    found = [
        (each.text[slice(*short)], each.text[slice(*long)])
        for each in pieces
        for short, long in each.labels.links
        if short in each.labels.acronyms and long in each.labels.long_forms
    ]
    assert found == [("HP", "heat\n\npump")] * 500
