import re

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
        "A QZB server (quiet zone buffer) is slow.",
        "The Quiet Zone of Buffers\n\nEvery QZB is slow.",
        "QZB User’s Guide\n\nWelcome.",
        "Then press the QZB key.",
        "It follows QZB 800-12 closely.",
        "End the block with .QZB on a line of its own.",
        "See Lee et al., QZB 117, 5179-5197, 1995.",
        "For example:\nM1 2 9 QZB L = 10 W = 5\nThat is all.",
        "Give the keywords QZB and WXY.",
        "Clear it first:\nQZB = 0;\nThen go on.",
        "Type show NAME|QZB to see it.",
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
        "The QZB quickly zeroes bytes.",
        "At QZB 2021 we spoke.",
    ],
)
def test_what_still_does(text):
    assert is_reported(text, "QZB")


def test_states_and_part_numbers():
    assert not is_reported("A pump (Acme, Dayton, OH, USA).", "OH")
    assert not is_reported("A QZ810 pump.", "QZ810")
    assert is_reported("For Smith, MI was the cause.", "MI")


@pytest.mark.parametrize(
    ("text", "short"), [("Say STOP to stop.", "STOP"), ("On ZetaBSD.", "ZetaBSD"), ("qzb", "qzb")]
)
def test_words_and_odd_spellings_need_a_sure_model(text, short):
    assert not is_reported(text, short, 0.9)
    assert is_reported(text, short, 1.0)


def test_long_words_in_capitals():
    assert not is_reported("CHOWN lets you call chown.", "CHOWN")
    assert not is_reported("It stops on SIGHUP.", "SIGHUP")
    assert not is_reported("Give it ARGS here.", "ARGS", 0.8)
    assert is_reported("It needs QZBWX here.", "QZBWX")


def test_names_of_fields_and_registers():
    assert not is_reported("Give QZB1, QZB2 and QZB3.", "QZB1")
    assert is_reported("QZB1 came before QZB2.", "QZB1")
    assert not is_reported("Each QZBWn gives a length.", "QZBWn")
    assert not is_reported("ZSCALE holds the scale.", "ZSCALE")
    assert not is_reported("PORTB is the second port.", "PORTB")
    assert is_reported("QZBWS secures QZBW, on the qzbw port.", "QZBWS")


def test_classes_and_call_signs():
    assert not is_reported("Pass a QColor to it.", "QColor")
    assert is_reported("The unit needs C4ISR.", "C4ISR")
    assert not is_reported("Thanks to C4ISR, K1AB, W2CD, G3EFG, DL4HI and VK5JK.", "C4ISR")


@pytest.mark.parametrize(
    "first, second",
    [
        ("forward error correction", "forward error correcting"),
        ("flight engine control", "flight engine controller"),
    ],
)
def test_another_ending_is_the_same_meaning(by_rule, first, second):
    text = f"We use {first} (FEC). FEC is fast. We add {second} (FEC) to it."
    findings = check_documents([by_rule(text, first, second)])
    assert [each.code for each in findings] == ["redefined"]


def test_a_table_describes_its_parameters():
    rows = [f"{key} Gate series resistance 0.5" for key in ("QZB", "WXY", "RQ", "VQK", "KFW")]
    assert not is_reported("Raise QZB first.\n" + "\n".join(rows), "QZB")
    assert is_reported("Raise QZB first.\n" + "\n".join(rows[:3]), "QZB")


@pytest.mark.parametrize("line", ["{} is slow and costly.", "{}\t91.2\t88.0"])
def test_sentences_and_results_describe_nothing(line):
    assert is_reported("\n".join(map(line.format, ("QZB", "WXY", "RQ", "VQK", "KFW"))), "QZB")


@pytest.mark.parametrize(
    "text",
    ["The risk rose with age (QZB = 1.5, p = 0.01).", "年齢とともに上昇した QZB = 1.5 (n = 20)"],
)
def test_a_figure_in_a_sentence_is_not_code(text):
    assert is_reported(text, "QZB")


def test_a_use_in_code_is_a_use(codes):
    assert codes("The bit error rate (BER) is in `stats.BER`.", "a.md") == []


def test_initials():
    assert not is_reported("See Roe AB, Poe C, et al.", "AB")
    assert not is_reported("It was written by AB.", "AB", 0.7)


@pytest.mark.parametrize(("score", "expected"), [(0.8, []), (0.95, ["unused"])])
def test_a_setting_beside_its_description_is_no_definition(score, expected):
    text = "Go home by the home position (HOME)."
    found = Acronym("HOME", 30, 34, "home position", 15, 28, True, 1.0, score)
    findings = check_documents([(Document("a", text, "a"), [found])])
    assert [each.code for each in findings] == expected


def test_a_command_beside_its_description_is_no_definition():
    text = "sed stream editor. sed stream editor."
    for score, expected in ((0.9, []), (1.0, ["redefined"])):
        found = [
            Acronym("sed", at, at + 3, "stream editor", at + 4, at + 17, True, score, 1.0)
            for at in (0, 19)
        ]
        findings = check_documents([(Document("a", text, "a"), found)])
        assert [each.code for each in findings] == expected


@pytest.mark.parametrize(
    ("text", "short", "long", "expected"),
    [
        ("It has a quiet zone buffer (QZB).", "QZB", "quiet zone buffer", ["unused"]),
        ("It has a QZB (quiet zone buffer).", "QZB", "quiet zone buffer", []),
        ("It takes a file descriptor (fd).", "fd", "file descriptor", []),
    ],
)
def test_which_definitions_are_needless(text, short, long, expected):
    start, long_start = text.index(short), text.index(long)
    found = Acronym(
        short, start, start + len(short), long, long_start, long_start + len(long), True
    )
    findings = check_documents([(Document("a", text, "a"), [found])])
    assert [each.code for each in findings] == expected


def test_a_program_named_after_an_acronym_is_no_second_sense():
    text = "QZB: qzbd. A QZB (quiet zone buffer)."
    found = [
        Acronym("QZB", 0, 3, "qzbd", 5, 9, True),
        Acronym("QZB", 13, 16, "quiet zone buffer", 18, 35, True),
    ]
    assert not any(check_documents([(Document("a", text, "a"), found)]))


def test_a_compound_adds_nothing_to_its_parts(codes):
    text = "The QZB is old. The QZB2 is new, and so is WXY3."
    found = [Acronym(each[0], *each.span()) for each in re.finditer(r"[A-Z]{3}\d?", text)]
    findings = check_documents([(Document("a", text, "a"), found)])
    assert [each.acronym.short for each in findings] == ["QZB", "WXY3"]
    text = "The bit error rate (BER) is low. The BER is the USB-BER."
    assert codes(text, well_known=True) == []


def test_a_definition_may_return_after_many_pages(codes):
    definition = "The bit error rate (BER) is low, as a BER should be. "
    assert codes(definition + "So it goes. " * 3000 + definition) == []
    assert codes(definition + "So goes the BER. " * 3000 + definition) == ["redefined BER"]


@pytest.mark.parametrize(
    "line",
    [
        "| ber | the bit error rate (BER) of a link. |",
        "ber\tthe bit error rate (BER) of a link.",
        "RFC 9999 The bit error rate (BER) of links. May 2004.",
    ],
)
def test_tables_and_cited_titles_may_define_again(codes, line):
    opening = "The bit error rate (BER) is low, as a BER should be.\n\n"
    assert codes(opening + line) == []
    assert codes(opening + "1.\tThe bit error rate (BER) again.") == ["redefined BER"]


def test_the_menu_of_a_site_needs_no_definitions(codes):
    def page(items):
        return f"<ul>{'<li>About the QZB</li>' * items}</ul><p>{'So it goes. ' * 100}</p>"

    assert codes(page(10), "a.html") == []
    assert codes(page(2), "a.html") == ["undefined QZB"]
