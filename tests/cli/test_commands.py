"""The frame, and every command but `extract`, from arguments to output with the bundled model."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest
import yaml

from spacy_irf.cli import main

ROOT = Path(__file__).parents[2]
MRI = "magnetic resonance imaging"
CLEAN = f"We used {MRI} (MRI) in the study.\nThe MRI scan was slow.\n"
EXPANDED = CLEAN.replace("MRI scan", f"MRI ({MRI}) scan")
UNDEFINED = "The patient had an MRI scan.\n"
UNUSED = f"We used {MRI} (MRI) in the study.\n"
DOCUMENT_COMMANDS = ("glossary", "check", "expand", "report")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()
    for name, text in (("clean.txt", CLEAN), ("undefined.txt", UNDEFINED), ("unused.txt", UNUSED)):
        Path(name).write_text(text)


@pytest.fixture
def run(capsys):
    def status_and_output(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return status_and_output


def test_help_and_usage_errors_load_no_model():
    script = f"""if True:
        import sys
        from spacy_irf.cli import main
        calls = [[each, "--help"] for each in {(*DOCUMENT_COMMANDS, "evaluate")}]
        for arguments in [[], ["--help"], ["--version"], ["check", "--select", "x"], *calls]:
            try:
                main(arguments)
            except SystemExit as stop:
                print("status", stop.code)
        print("status", main(["check", "missing.txt"]))
        assert not {{"spacy", "torch", "numpy", "pydantic"}} & set(sys.modules)
    """
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "".join(re.findall(r"^status (\d)", result.stdout, re.MULTILINE)) == "2002000002"


def test_a_closed_pipe_is_quiet(run, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert run("expand clean.txt") == (141, "", "")


def test_ctrl_c_is_quiet_and_keeps_the_old_output(run, monkeypatch):
    def interrupt(builder):
        raise KeyboardInterrupt

    monkeypatch.setattr("spacy_irf.senses.building.GlossaryBuilder.finish", interrupt)
    Path("out.md").write_text("old")
    assert run("glossary clean.txt -o out.md") == (130, "", "")
    assert Path("out.md").read_text() == "old"


@pytest.mark.parametrize("command", DOCUMENT_COMMANDS)
def test_a_bad_input_gets_one_line_and_the_rest_is_processed(run, command):
    Path("binary.txt").write_bytes(bytes(range(256)))
    status, output, errors = run(f"{command} binary.txt missing.txt unused.txt")
    assert status == 2
    assert "MRI" in output
    named = [line.split(": ")[1] for line in errors.splitlines() if "--well-known" not in line]
    assert named == ["binary.txt", "missing.txt"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--model nowhere", "nowhere: not a model"),
        ("--glossary nowhere.csv", "nowhere.csv: no such file"),
        ("--output .git", ".git: Is a directory"),
    ],
)
def test_a_bad_option_gets_one_line(run, options, message):
    status, output, errors = run(f"glossary clean.txt {options}")
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith(f"spacy-irf: {message}")


@pytest.mark.parametrize("command", ["glossary", "expand", "report"])
@pytest.mark.parametrize("source", ["./clean.txt", "missing.txt"])
def test_output_never_replaces_an_input_or_comes_from_nothing(run, command, source):
    assert run(f"{command} {source} --output clean.txt")[0] == 2
    assert Path("clean.txt").read_text() == CLEAN


def test_output_never_replaces_the_users_glossary(run):
    Path("terms.csv").write_text("short,long\nAB,not in any document\n")
    assert run("glossary clean.txt --glossary terms.csv --output terms.csv")[0] == 2
    assert "not in any document" in Path("terms.csv").read_text()


def test_an_earlier_output_in_an_input_folder_is_not_read(run):
    pages = []
    for _ in range(2):
        assert run("report . --output report.html") == (0, "", "")
        pages.append(Path("report.html").read_text(encoding="utf-8"))
    assert pages[0] == pages[1]


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert run("expand") == (0, EXPANDED, "")


def test_a_terminal_is_neither_waited_for_nor_sent_a_page(run, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for command, message in (("check", "name a file"), ("report clean.txt", "--output")):
        status, _, errors = run(command)
        assert status == 2
        assert message in errors.splitlines()[-1]


def test_control_codes_reach_a_pipe_but_not_a_terminal(run, monkeypatch):
    text = "A plain\ttext that is long enough.\r\n\x1b[2J"
    Path("codes.txt").write_text(text, newline="")
    assert run("expand codes.txt")[1] == text
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run("expand codes.txt")[1] == "A plain\ttext that is long enough.\n\\x1b[2J"


def test_glossary_merges_and_filters(run):
    row = f"| MRI | {MRI} |  | 3 | clean.txt, unused.txt |"
    assert run("glossary clean.txt unused.txt")[1].splitlines()[2:] == [row]
    assert run("glossary clean.txt -f solr --min-count 2") == (0, f"MRI, {MRI}\n", "")
    assert run("glossary clean.txt -f solr --min-count 3") == (0, "", "")


@pytest.mark.parametrize("name", ["terms.csv", "terms.json"])
def test_a_glossary_feeds_back(run, name):
    assert run(f"glossary clean.txt undefined.txt --output {name}") == (0, "", "")
    assert f"MRI ({MRI}) scan" in run(f"expand undefined.txt --glossary {name}")[1]


def test_check_prints_findings_and_exits_1(run):
    assert run("check clean.txt") == (0, "", "")
    assert run("check clean.txt undefined.txt unused.txt --no-well-known") == (
        1,
        "undefined.txt:1:20: undefined MRI is never defined\n"
        "unused.txt:1:37: unused MRI is defined but never used\n",
        "",
    )


@pytest.mark.parametrize(
    ("settings", "options", "codes"),
    [
        ("", "--select unused,redefined --select conflicting", ["unused"]),
        ("", "--ignore unused", ["undefined"]),
        ("", "--allow DNA,MRI", []),
        ("", "--together", []),
        ('allow = ["MRI"]', "--allow DNA", []),
        ('select = ["unused"]', "", ["unused"]),
        ('ignore = ["unused"]', "", ["undefined"]),
        ('ignore = ["unused"]', "--select unused", ["unused"]),
        ("together = true", "--no-together", ["unused", "undefined"]),
        ('glossary = "terms.csv"', "", ["unused"]),
        ('allow = ["MRI"]', "--config other.toml", ["undefined"]),
    ],
)
def test_check_combines_settings_and_options(run, settings, options, codes):
    Path("pyproject.toml").write_text(f"[tool.spacy-irf.check]\n{settings}")
    Path("other.toml").write_text('[check]\nselect = ["undefined"]')
    Path("terms.csv").write_text(f"short,long\nMRI,{MRI}\n")
    status, output, _ = run(f"check unused.txt undefined.txt {options}")
    assert (status, [line.split()[1] for line in output.splitlines()]) == (bool(codes), codes)


def test_the_pre_commit_hook_checks_prose_files(run):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert [name for name in ("a.md", "a.tex", "a.py") if re.search(hook["files"], name)] == [
        "a.md",
        "a.tex",
    ]
    assert run(hook["entry"].removeprefix("spacy-irf") + " undefined.txt")[0] == 1


def test_expand_keeps_documents_apart(run):
    assert run("expand clean.txt undefined.txt")[1] == f"{EXPANDED}\n{UNDEFINED}"


def test_expand_records(run):
    Path("in.jsonl").write_text(json.dumps({"key": 7, "body": CLEAN}))
    assert run("expand in.jsonl --text-field body --id-field key -o out.jsonl") == (0, "", "")
    offset = CLEAN.index(" scan")
    insertion = {"original_offset": offset, "start": offset, "end": offset + len(f" ({MRI})")}
    insertion |= {"original_end": offset, "source": "definition", "link_score": ANY}
    record = json.loads(Path("out.jsonl").read_text())
    assert record == {"id": "7", "text": EXPANDED, "insertions": [insertion]}


def test_report_follows_the_settings_and_findings_are_no_failure(run):
    Path("spacy-irf.toml").write_text('[check]\nignore = ["unused"]')
    status, page, _ = run("report unused.txt undefined.txt --title Scans")
    assert status == 0
    assert re.findall("<(?:h1|code)>(.*?)<", page) == ["Scans", "undefined"]


@pytest.fixture
def labelled():
    """The long form is labelled without its first word, so a right answer counts as wrong."""
    spans = [
        {"start": 17, "end": 34, "label": "LONG_FORM"},
        {"start": 36, "end": 39, "label": "ACRONYM"},
    ]
    Path("gold.jsonl").write_text(json.dumps({"id": "one", "text": UNUSED, "spans": spans}))


def test_evaluate_lists_errors_then_scores(run, labelled):
    status, output, _ = run("evaluate gold.jsonl --errors long_forms")
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert status == 0
    assert lines[:2] == [
        f'one:8: spurious long form "{MRI}" in: {UNUSED.strip()}',
        f'one:17: missed long form "resonance imaging" in: {UNUSED.strip()}',
    ]
    assert "macro 50.00 50.00 50.00" in lines
    assert "links 0.00 0.00 0.00 (gold links inferred)" in lines


def test_evaluate_as_jsonl_goes_on_after_a_bad_file(run, labelled):
    Path("bad.jsonl").write_text('{"text": "no labels"}')
    status, output, errors = run("evaluate bad.jsonl gold.jsonl --format jsonl --errors pairs")
    result = json.loads(output)
    assert (status, result["source"], result["scores"]["acronyms"]["f"]) == (2, "gold.jsonl", 1)
    assert [each["texts"][1] for each in result["mistakes"]] == ["resonance imaging", MRI]
    assert errors.startswith("spacy-irf: bad.jsonl: line 1: ")


def test_the_manuals_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    manual = Path("docs/commands.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(example, {})
    assert "CT,computed tomography," in capsys.readouterr().out


def test_a_glossary_is_not_passed_off_as_a_workbook(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("We used magnetic resonance imaging (MRI).")
    with pytest.raises(SystemExit, match="2"):
        main(["glossary", str(tmp_path / "a.txt"), "-o", str(tmp_path / "g.xlsx")])
    assert "name the output .csv" in capsys.readouterr().err
    assert not (tmp_path / "g.xlsx").exists()
