import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_irf import Finder

TEXT = "Magnetic resonance imaging (MRI) is slow. Two MRIs were lost, and the USB drive too."


@pytest.fixture(scope="module")
def finder():
    return Finder()


def pairs(found):
    return [(each.short, each.long) for each in found]


def test_records_are_the_components(make_nlp):
    settings = {"glossary": {"USB": "universal serial bus"}, "threshold": 0.2}
    found = Finder(**settings).find(TEXT)
    assert found == list(make_nlp(**settings)(TEXT)._.acronyms)
    assert pairs(found)[1:] == [
        ("MRIs", "Magnetic resonance imaging"),
        ("USB", "universal serial bus"),
    ]


def test_batches_threads_and_pickles_change_nothing(finder):
    texts = [f"{TEXT} word{number}" * (number % 4) for number in range(300)]
    expected = list(finder.find_all(iter(texts)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finder.find, texts[:40])) == expected[:40]
    assert pickle.loads(pickle.dumps(finder)).find(texts[-1]) == expected[-1] != []


def test_what_is_not_text_is_named(finder):
    with pytest.raises(TypeError, match="not NoneType"):
        list(finder.find_all([TEXT, None]))
    with pytest.raises(TypeError, match="use find"):
        finder.find_all(TEXT)


@pytest.mark.parametrize("gap", ["\n\n", "\t", " | "])
def test_a_long_form_never_crosses_a_paragraph_or_a_cell(gap):
    found = Finder(link_threshold=0).find(f"We used magnetic{gap}resonance imaging (MRI) here.")
    assert "magnetic" not in (found[0].long or "")


def test_later_mentions_need_no_spaces_and_are_not_in_identifiers(finder):
    text = "A virtual wire service (VWS) runs. VWS는 빠르다. これはVWSです。 Set MAX_VWS_COUNT."
    assert pairs(finder.find(text)) == [("VWS", "virtual wire service")] * 3


def test_commands_import_neither_spacy_nor_torch(tmp_path):
    (path := tmp_path / "a.md").write_text(TEXT)
    program = (
        "import sys; from spacy_irf.cli import main\n"
        "for name in 'extract glossary check expand report'.split(): main([name, sys.argv[1]])\n"
        "assert not {'spacy', 'torch', 'thinc'} & set(sys.modules)"
    )
    assert b"MRIs" in subprocess.check_output([sys.executable, "-c", program, path])


def test_a_long_form_keeps_the_locant_that_its_acronym_has():
    (found,) = Finder().find("We studied N6-methyladenosine (m6A) in cells.")
    assert found.long == "N6-methyladenosine"
