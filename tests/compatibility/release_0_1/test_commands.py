"""The commands, flags, settings and output fields of release 0.1.0."""

import csv
import io
import json
import re
import runpy
import sys
from importlib.metadata import distribution
from pathlib import Path

import pyarrow.parquet
import pytest
import srsly
from spacy.tokens import DocBin
from spacy.vocab import Vocab

pytestmark = pytest.mark.usefixtures("paper")
LONG = "magnetic resonance imaging"
FIELDS = ["short", "start_char", "end_char", "long", "long_start_char", "long_end_char"]
FIELDS += ["is_definition", "score", "link_score"]
ENTRY = ["short", "long", "count", "documents", "sources", "short_variants", "long_variants"]
MEASURES = ["macro", "acronyms", "long_forms", "links", "pairs"]
RULES = {"undefined", "used-before-defined", "conflicting", "redefined", "unused"}
FAULTY = f"""The MRI was slow. We used {LONG} (MRI).
We repeated the {LONG} (MRI) in a region of interest (ROI).
The ROI was small. So was the return on investment (ROI).
We wrote to the World Health Organization (WHO). The scan was sent to the QZX for review.
"""


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the installed script in this process, and gives what it prints."""
    main = distribution("spacy-irf").entry_points["spacy-irf"].load()

    def run(command, status=0):
        monkeypatch.setattr(sys, "argv", ["spacy-irf", *command.split()])
        with pytest.raises(SystemExit) as stop:
            sys.exit(main())
        printed = capsys.readouterr()
        assert (stop.value.code or 0) == status, printed.err
        return printed.out

    return run


def begins(fields, released):
    return list(fields)[: len(released)] == released


def rules(printed):
    return set(re.findall(r"^\S+:\d+:\d+: (\S+) ", printed, re.MULTILINE))


def test_ways_to_start(run, monkeypatch, capsys, project_root):
    assert distribution("spacy-irf").version in run("--version")
    monkeypatch.setattr(sys, "argv", ["spacy_irf", "--help"])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_module("spacy_irf", run_name="__main__")
    assert "extract" in capsys.readouterr().out
    extras = distribution("spacy-irf").metadata.get_all("Provides-Extra")
    assert set(extras) >= {"pdf", "parquet", "ray"}
    hooks = srsly.read_yaml(project_root / ".pre-commit-hooks.yaml")
    assert "spacy-irf-check" in [hook["id"] for hook in hooks]


@pytest.mark.parametrize("command", ["extract", "glossary", "check", "expand", "report"])
def test_shared_options(command, run):
    options = "--input-format jsonl --text-field abstract --id-field pmid --glossary terms.csv"
    printed = run(f"{command} records.data {options} --model open")
    # With the glossary, `check` has nothing to report.
    assert ("query zone" in printed) == (command != "check")
    run(f"{command} gone.txt", status=2)
    run(f"{command} notes --no-such-option", status=2)


@pytest.mark.parametrize("argument", ["", "-"])
def test_standard_input(argument, run, paper, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(paper.encode())))
    lines = [" ".join(line.split()) for line in run(f"extract {argument}").splitlines()]
    starts = ["<stdin>", f"1:37 MRI {LONG} defined here", f"1:47 MRI {LONG}", "2:26 QZX -"]
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("name", "extension"), [("table", "txt"), ("jsonl", "jsonl"), ("csv", "csv")]
)
def test_extract_chooses_a_format_by_name_or_extension(name, extension, run):
    run(f"extract notes -o out.{extension}")
    assert run(f"extract notes --format {name}") == Path(f"out.{extension}").read_bytes().decode()


def test_extract_jsonl_and_parquet(run, paper):
    assert begins(json.loads(run("extract notes --format jsonl")), ["id", "acronyms"])
    run("extract notes --with-text --output out.jsonl")
    run("extract notes --with-text --format parquet --output out")
    record = json.loads(Path("out.jsonl").read_text())
    assert begins(record, ["id", "text", "acronyms"]) and begins(record["acronyms"][0], FIELDS)
    assert (record["id"], record["text"]) == ("notes/paper.txt", paper)
    assert list(record["acronyms"][0].values())[:7] == ["MRI", 36, 39, LONG, 8, 34, True]
    assert pyarrow.parquet.read_table("out").to_pylist() == [record]
    assert json.loads(run("evaluate out.jsonl --format jsonl"))["scores"]["macro"]["f"] == 1


def test_extract_csv(run):
    first, *_ = csv.DictReader(io.StringIO(run("extract notes --format csv")))
    assert begins(first, ["id", *FIELDS, "location"])
    assert (first["long"], first["location"]) == (LONG, "notes/paper.txt:1:37")


def test_extract_docbin(run):
    run("extract notes --format spacy --output out")
    (doc,) = DocBin().from_disk("out").get_docs(Vocab())
    assert (doc.user_data["id"], doc._.acronyms[0].long) == ("notes/paper.txt", LONG)


def test_extract_into_a_folder(run):
    Path("two.jsonl").write_text('{"text": "An MRI."}\n{"text": null}\n{"text": "A CT."}\n')
    run("extract two.jsonl --output-dir out --shard-size 2 --workers 1", status=2)
    names = {re.sub(r"-[0-9a-f]+\.", "-DIGEST.", path.name) for path in Path("out").iterdir()}
    assert names >= {"part-000000-DIGEST.jsonl", "part-000001-DIGEST.jsonl"}
    assert names >= {"_manifest.json", "_errors", "_SUCCESS"}
    assert "version" in json.loads(Path("out/_manifest.json").read_text())
    assert "--ray" in run("extract --help").split()


def test_glossary_formats(run):
    assert f"| MRI | {LONG} |" in run("glossary notes --format markdown")
    assert f"MRI, {LONG}" in run("glossary notes -f solr")
    assert "MRI" not in run("glossary notes --min-count 3")
    for name, extension in (("csv", "csv"), ("json", "json"), ("latex", "tex")):
        run(f"glossary notes --output out.{extension}")
        written = Path(f"out.{extension}").read_bytes().decode()
        assert run(f"glossary notes --format {name}") == written
    (row,) = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert begins(row, ENTRY) and begins(row.values(), ["MRI", LONG, "2", "1", "notes/paper.txt"])
    stored = json.loads(Path("out.json").read_text())
    assert stored["version"] >= 1
    assert begins(stored["entries"][0], [name for name in ENTRY if name != "documents"])
    assert f"\\newacronym{{mri}}{{MRI}}{{{LONG}}}" in Path("out.tex").read_text()


def test_check_rules_and_options(run):
    Path("faulty.txt").write_text(FAULTY)
    assert rules(run("check faulty.txt", status=1)) >= RULES
    assert rules(run("check faulty.txt --select unused,redefined", 1)) == {"unused", "redefined"}
    assert RULES - rules(run("check faulty.txt --ignore unused", 1)) == {"unused"}
    assert run("check notes --allow DNA,QZX") == ""
    Path("next.txt").write_text("The MRI was repeated.")
    assert rules(run("check notes next.txt --allow QZX", 1)) == {"undefined"}
    assert run("check notes next.txt --allow QZX --together") == ""


@pytest.mark.parametrize(
    ("name", "table", "option"),
    [
        ("spacy-irf.toml", "check", ""),
        (".spacy-irf.toml", "check", ""),
        ("pyproject.toml", "tool.spacy-irf.check", ""),
        ("mine.toml", "check", "--config mine.toml"),
    ],
)
def test_check_settings(name, table, option, run):
    Path("faulty.txt").write_text(FAULTY)
    Path("next.txt").write_text("The MRI needed a GPU.")
    Path(name).write_text(
        f'[{table}]\nselect = ["undefined", "unused", "conflicting"]\nignore = ["unused"]\n'
        'allow = ["GPU"]\ntogether = true\nmodel = "open"\nglossary = "terms.csv"\n'
    )
    assert rules(run(f"check faulty.txt next.txt {option}", 1)) == {"conflicting"}
    assert "undefined" in rules(run(f"check faulty.txt next.txt {option} --no-together", 1))


def test_expand(run, paper):
    expanded = paper.replace("The MRI", f"The MRI ({LONG})")
    assert run("expand notes") == run("expand notes -f text") == expanded
    run("expand notes --output out.jsonl")
    record = json.loads(run("expand notes --format jsonl"))
    assert record == json.loads(Path("out.jsonl").read_text())
    assert begins(record, ["id", "text", "insertions"]) and record["text"] == expanded
    assert begins(
        record["insertions"][0].items(), [("original_offset", 49), ("start", 49), ("end", 78)]
    )


def test_report(run):
    run("report notes --output out.html --title Pilot")
    page = Path("out.html").read_text("utf-8")
    assert LONG in page and "Pilot" in page and "is never defined" in page
    Path("mine.toml").write_text("[check]\n")
    options = "--select undefined --ignore unused --allow QZX --together --config mine.toml"
    assert "is never defined" not in run(f"report notes {options}")


def test_evaluate(run):
    printed = run("evaluate gold.jsonl --model open --glossary terms.csv --corpus-format jsonl")
    assert printed.startswith('gold:85: spurious acronym "QZX"')
    assert set(MEASURES) <= set(re.findall(r"^(\w+)(?: +[\d.]+){3}", printed, re.MULTILINE))
    for errors in ("acronyms", "long_forms", "links", "pairs", "none"):
        assert ("QZX" in run(f"evaluate gold.jsonl --errors {errors}")) == (errors == "acronyms")
    record = json.loads(run("evaluate gold.jsonl --format jsonl"))
    assert begins(record, ["source", "texts", "scores", "links_inferred", "mistakes"])
    assert begins(record["mistakes"][0], ["id", "measure", "kind", "texts", "offsets", "context"])
    assert all(0 < record["scores"][measure][part] <= 1 for measure in MEASURES for part in "prf")
