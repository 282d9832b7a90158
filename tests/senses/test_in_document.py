from spacy_irf.senses.in_document import PhraseIndex


def spelt(text, short):
    return [text[slice(*each)] for each in PhraseIndex(text).spelling_out(short)]


def test_a_lone_small_letter_ends_no_long_form():
    assert spelt("an absolute object module f ile", "AOMF") == []
    assert spelt("with chronic hepatitis B today", "CHB") == ["chronic hepatitis B"]
