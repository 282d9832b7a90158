import re

import pytest

from spacy_irf.core.doubts import without_doubtful
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.reader import Reader
from spacy_irf.core.storage import load_bundled
from spacy_irf.network.network import Network
from spacy_irf.records import Detection, Labels

READ = Reader(Lexicon.build({"task": 50, "ram": 50}, {"RAM": 9}, [("RAM", "a b")]), 64)


def kept(texts, short, defined=False, score=1.0):
    """How many of the marks on `short` survive. With `defined`, the first has a long form."""
    features = READ(texts)
    marks = [Detection(m.span(), score) for m in re.finditer(short, features.units.text)]
    marks[0] = marks[0]._replace(long_form=(0, 1) if defined else None)
    return len(without_doubtful(marks, features))


@pytest.mark.parametrize(
    ("text", "short", "count"),
    [
        ("Velmora Inc. is here. VELMORA shall pay.", "VELMORA", 0),
        ("Each TASK is a task.", "TASK", 0),
        ("A path (blue) is open.", "blue", 0),
        ("Ask a user (Bob).", "Bob", 0),
        ("The RAM of Ram is no ram.", "RAM", 1),
        ("QZML is at example.org/qzml today.", "QZML", 1),
        ("A 3D view.", "3D", 1),
        ("Run it on getHostID now.", "getHostID", 0),
        ("Log in to FileSrv2 now.", "FileSrv2", 0),
        ("Log in to QZ-01 now.", "QZ-01", 0),
        ("We sell VELMORAXIN here.", "VELMORAXIN", 0),
        ("As shown in [QZBOOK] and [QZB1].", "QZBOOK|QZB1", 0),
        ("Это AD QZный сервер.", "QZный", 0),
        ("Some lncRNA and QZ-1 rose.", "lncRNA|QZ-1", 2),
    ],
)
def test_an_undefined_form_needs_capitals_and_no_other_spelling(text, short, count):
    assert kept([text], short) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("[4] Okafor JB, Lind P, Müller KT (2011) A study.", 0),
        ("See Okafor JB and Lind KT et al. for more.", 0),
        ("Okafor JB, Lind P, McNab KT. A study of things. Heart. 2011;4:12.", 0),
        ("Write to Leeds, LS2 9JT or Ottawa K1A 0B1.", 0),
        ("We run Oracle JB, Azure AD, Apache KT. They work.", 2),
        ("The Oracle JB (2011) was sold, and LS2 too.", 2),
    ],
)
def test_initials_and_postcodes_are_no_acronyms(text, count):
    assert kept([text], "JB|KT|LS2|9JT|K1A") == count


def test_an_unknown_form_of_an_odd_shape_needs_a_sure_network():
    text = "QZ-22 and QZMLOR are not QZML, Q.Z.M. or RAM5."
    assert kept([text], r"QZ-22|QZMLOR", score=0.9) == 0
    assert kept([text], r"QZML\b|Q\.Z\.M\.|RAM5", score=0.9) == 3


def test_a_definition_settles_it_for_the_whole_text():
    assert kept(["TASK, a task, and TASK again."], "TASK", defined=True) == 2
    assert kept(["VELMORAXIN, and VELMORAXIN again."], "VELMORAXIN", defined=True) == 2
    assert kept(["A radar."], "radar", defined=True) == 1


def test_one_text_of_a_batch_says_nothing_about_another():
    assert kept(["Velmora is here.", "VELMORA shall pay."], "VELMORA") == 1


def test_labels_with_an_undefined_word_end_the_doubts():
    network = Network.from_weights(load_bundled())
    network.stop_doubting_if_labelled(["An MRI."], [Labels(acronyms=[(3, 6)])])
    assert network.settings.doubts_undefined
    network.stop_doubting_if_labelled(["MRI of pt."], [Labels(acronyms=[(7, 9)])])
    assert not network.settings.doubts_undefined
