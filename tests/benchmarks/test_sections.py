import sys

import pytest

from benchmarks import processes, undefined
from benchmarks.accuracy import is_wholly_right
from benchmarks.commands import against_release
from benchmarks.listed import is_found
from benchmarks.systems import RELEASE, Mention
from scripts.bundle.open_text import OpenDocument
from spacy_irf import InputError


def test_a_case_fails_on_a_false_alarm():
    case = {"pairs": [["HP", "heat pump"]], "not_acronyms": ["MUST"]}
    found = [Mention("HP", "Heat Pump"), Mention("EU", None, False)]
    assert is_wholly_right(case, found)
    assert not is_wholly_right(case, [*found, Mention("MUST", None, False)])
    assert not is_wholly_right(case, found[1:])


def test_a_mark_must_overlap_a_mention():
    found = [Mention("NGOs", None, False, 0, 4)]
    assert is_found((0, 3), found) and not is_found((4, 6), found)


def test_the_sample_has_distinct_undefined_strings_in_any_order():
    document = OpenDocument("nist", "id", "en", "text")
    found = [Mention(f"A{n % 20}", None, False, 0, 1) for n in range(40)]
    chosen = list(undefined.sample([(document, found)], 5))
    assert len(chosen) == 5 and chosen == list(undefined.sample([(document, found[::-1])], 5))
    assert not undefined.sample([(document, [Mention("HP", "heat pump", False, 0, 1)])])


def test_missing_verdicts_give_bounds_and_no_figure():
    verdicts = undefined.read_verdicts()
    assert undefined.precision(["NTFS", "SECTION"], verdicts) == "50.0 (1 of 2)"
    assert undefined.precision(["NTFS", "?"], verdicts) == "50.0 to 100.0 (1 of 2 lack a verdict)"


def test_a_ratio_says_which_way_it_goes():
    cells = against_release({"quick": 1, RELEASE: 4, "slow": 8})
    assert cells == ["1.00 (4.00 ×, faster)", "4.00", "8.00 (0.50 ×, slower)"]
    assert against_release({"alone": 1}) == ["1.00"]


def test_a_missing_release_is_explained(monkeypatch, capsys, tmp_path):
    monkeypatch.delenv(processes.RELEASE_VARIABLE, raising=False)
    assert processes.release_python() is None
    assert processes.RELEASE_VARIABLE in capsys.readouterr().out
    monkeypatch.setenv(processes.RELEASE_VARIABLE, str(tmp_path / "python"))
    with pytest.raises(InputError, match="not a program"):
        processes.release_python()


def test_a_failed_process_is_not_measured():
    with pytest.raises(InputError, match="status 1: broken"):
        processes.run(sys.executable, "-c", "raise SystemExit('broken')")
