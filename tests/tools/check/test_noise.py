import pytest

from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.tools import check_documents


def is_reported(text, short, score=1.0):
    start = text.index(short)
    acronym = Acronym(short, start, start + len(short), score=score)
    return any(check_documents([(Document("a", text, "a", raw=text), [acronym])]))


@pytest.mark.parametrize(
    "text",
    [
        "See https://example.org/QZB/ for more.",
        "It is in /etc/QZB now.",
        "Set QZB first, as in QZB=1.",
        "Read the QZB environment variable.",
        "As [QZB] shows.",
        "Read “Tuning the QZB for Speed” first.",
        "It was made by QZB Inc. last year.",
        "QZB 2.1 documentation\n\nWelcome.",
        "Use QZB.\n\nCopyright 2020 The QZB authors",
        "A QZB (quiet zone of the buffer) is slow.",
    ],
)
def test_what_needs_no_definition(text):
    assert not is_reported(text, "QZB")


@pytest.mark.parametrize(
    "text",
    [
        "The QZB/WXY link is slow.",
        "She said “we never had a QZB here”.",
        "A QZB (see below) is slow.",
        "It was made in Paris (QZB).",
        "The QZB, e.g. this one.",
    ],
)
def test_what_still_does(text):
    assert is_reported(text, "QZB")


def test_states_and_part_numbers():
    assert not is_reported("A pump (Acme, Dayton, OH, USA).", "OH")
    assert not is_reported("A QZ810 pump.", "QZ810")
    assert is_reported("For Smith, MI was the cause.", "MI")


@pytest.mark.parametrize(
    ("text", "short"), [("Press STOP to stop.", "STOP"), ("On ZetaBSD.", "ZetaBSD"), ("qzb", "qzb")]
)
def test_words_and_odd_spellings_need_a_sure_model(text, short):
    assert not is_reported(text, short, 0.9)
    assert is_reported(text, short, 1.0)


def test_a_use_in_code_is_a_use(codes):
    assert codes("The bit error rate (BER) is in `stats.BER`.", "a.md") == []


def test_initials():
    assert not is_reported("See Roe AB, Poe C, et al.", "AB")
    assert not is_reported("It was written by AB.", "AB", 0.7)


def test_a_command_beside_its_description_is_no_definition():
    text = "sed stream editor"
    for score, expected in ((0.9, []), (1.0, ["unused"])):
        found = Acronym("sed", 0, 3, "stream editor", 4, 17, True, score, 1.0)
        findings = check_documents([(Document("a", text, "a"), [found])])
        assert [each.code for each in findings] == expected
