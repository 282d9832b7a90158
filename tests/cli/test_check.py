"""The baseline, the output formats and the advice of `check`."""

import json
import shlex
from pathlib import Path

import pytest

from spacy_irf.cli import main
from spacy_irf.tools.model import Model

UPDATE = "--baseline known.json --update-baseline"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, by_rule):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Model, "find", lambda _, documents: map(by_rule, documents))
    Path(".git").mkdir()
    Path("a.md").write_text("A QZB.\n")


@pytest.fixture
def check(capsys):
    def output(arguments, status):
        try:
            assert main(["check", *shlex.split(arguments)]) == status
        except SystemExit as stop:
            assert stop.code == status
        return capsys.readouterr()

    return output


def test_a_baseline_holds_when_lines_move_and_from_another_folder(check, monkeypatch):
    Path("spacy-irf.toml").write_text('[check]\nbaseline = "known.json"')
    assert "--update-baseline" in check("a.md", 2).err
    check("a.md --update-baseline", 0)
    Path("a.md").write_text("# New\n\nTwo QZBs, a QZB and a WXY.\n")
    Path("below").mkdir()
    monkeypatch.chdir("below")
    assert check("../a.md", 1).out == "../a.md:3:23: undefined WXY is never defined\n"


def test_an_update_keeps_what_it_did_not_check(check):
    for name in ("b.md", "gone.md"):
        Path(name).write_text("A WXY.")
    check(f". {UPDATE}", 0)
    Path("gone.md").unlink()
    Path("a.md").write_text("Mended.")
    check(f"a.md {UPDATE}", 0)
    check(f"b.md --select unused {UPDATE}", 0)
    assert json.loads(Path("known.json").read_text())["findings"] == [
        {"path": "b.md", "rule": "undefined", "acronym": "WXY", "count": 1}
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("My notes", "line 1: not valid JSON"),
        ('{"version": 1, "entries": []}', "not a baseline"),
        ('{"format": "spacy-irf-baseline", "version": 2}', "newer spacy-irf"),
        ('{"format": "spacy-irf-baseline", "version": 1, "findings": [3]}', "finding 1: needs"),
    ],
)
def test_another_file_is_not_replaced(check, content, cause):
    Path("known.json").write_text(content)
    assert cause in check(f"a.md {UPDATE}", 2).err
    assert Path("known.json").read_text() == content


def test_outputs_are_guarded(check):
    check(f"a.md {UPDATE}", 0)
    assert "is the baseline too" in check("a.md --baseline known.json -o known.json", 2).err
    assert "is an input too" in check("a.md --baseline a.md --update-baseline", 2).err
    assert "is an input too" in check("a.md -o a.md", 2).err
    assert "needs --baseline" in check("a.md --update-baseline", 2).err
    check(f"missing.md {UPDATE}", 2)
    check("a.md --baseline known.json", 0)


def test_json(check):
    check("a.md --format json --output found.json", 1)
    [found] = json.loads(Path("found.json").read_text())["findings"]
    expected = {"path": "a.md", "line": 1, "column": 3, "short": "QZB", "source": None}
    assert expected.items() <= found.items()
    assert json.loads(check("a.md --format json --allow 'Q*'", 0).out)["findings"] == []


def test_users_text_stays_text(check):
    Path("a, 5%.tex").write_text("A \\gls{[x](y)}.\\newacronym{a}{AB}{a b}")
    [run] = json.loads(check("'a, 5%.tex' --format sarif", 1).out)["runs"]
    [result] = run["results"]
    assert result["message"]["text"] == "\\[x\\](y) has no entry"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%205%25.tex"},
        "region": {"startLine": 1, "startColumn": 3},
    }
    assert check("'a, 5%.tex' --format github", 1).out == (
        "::warning file=a%2C 5%25.tex,line=1,col=3,title=spacy-irf missing-entry"
        "::[x](y) has no entry\n"
    )


def test_well_known_is_recommended_until_it_is_chosen(check):
    assert check("a.md", 1).err == ""
    Path("a.md").write_text("A PDF.")
    assert "--well-known" in check("a.md", 1).err
    Path("spacy-irf.toml").write_text("[check]\nwell-known = true")
    assert check("a.md", 0) == ("", "")
    assert check("a.md --no-well-known", 1).err == ""


def test_a_file_that_two_documents_include_has_each_finding_once(check):
    Path("part.tex").write_text("A QZB and a WXY.\n")
    for name, preamble in {"long": r"\newacronym{w}{WXY}{wide xylem}", "short": ""}.items():
        body = r"\begin{document}\input{part}\end{document}"
        Path(f"{name}.tex").write_text(rf"\documentclass{{article}}{preamble}{body}")
    assert check("long.tex short.tex", 1).out.splitlines() == [
        "part.tex:1:3: undefined QZB is never defined",
        "part.tex:1:13: undefined WXY is never defined",
    ]


def test_a_shared_file_is_one_however_its_path_is_spelt(check):
    Path("below").mkdir()
    Path("part.tex").write_text("A WXY.\n")
    for name, part in {"main.tex": "part", "below/main.tex": "../part"}.items():
        Path(name).write_text(rf"\documentclass{{a}}\begin{{document}}\input{{{part}}}")
    assert check(".", 1).out.count("undefined WXY") == 1
