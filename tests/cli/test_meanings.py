"""`--resolve`, the matching of entries, and learning a corpus's own senses."""

import json
import os
from pathlib import Path

import pytest

from spacy_irf.cli import main
from spacy_irf.corpora import read_corpus
from spacy_irf.tools import glossary


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("terms.csv").write_text("short,long\nn/v,nausea and vomiting\nGCS,Google Cloud Storage\n")
    Path("note.txt").write_text("Has n/v; see gcs. The GPU ran out of RAM.")


@pytest.fixture
def run(capsys):
    def output(command, status=0):
        assert main(command.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return output


@pytest.mark.parametrize("command", ["extract", "glossary", "expand", "report"])
def test_each_option_adds_its_meanings(run, command):
    meanings = ["nausea and vomiting", "Google Cloud Storage", "graphics processing unit"]
    for count, options in enumerate(
        ["", "--match-glossary", "--ignore-case", "--ignore-case --resolve"]
    ):
        printed = run(f"{command} note.txt --glossary terms.csv {options}")
        assert [each for each in meanings if each in printed] == meanings[:count]


def test_the_table_marks_guesses(run):
    printed = run("extract note.txt --glossary terms.csv --match-glossary --resolve")
    assert "from the glossary" in printed and "guess from the inventory, " in printed


@pytest.mark.parametrize(
    "options", ["--resolve-threshold 0.5", "--resolve --resolve-threshold 50", "--ignore-case"]
)
def test_an_option_that_would_do_nothing_is_refused(options, capsys):
    with pytest.raises(SystemExit):
        main(f"extract note.txt {options}".split())
    assert options.split()[0] in capsys.readouterr().err.splitlines()[-1]


def test_a_guess_in_the_text_is_no_training_label(run):
    Path("a.txt").write_text("The Jet Propulsion Laboratory lies north. Engineers at JPL build.")
    record = json.loads(run("extract a.txt --resolve --with-text"))
    (mention,) = record["acronyms"]
    assert (mention["source"], mention["long_start_char"]) == ("document", 4)
    as_written = json.dumps(record)
    del mention["is_definition"]
    Path("gold.jsonl").write_text(f"{as_written}\n{json.dumps(record | {'id': 'b'})}\n")
    assert [each.labels.long_forms for each in read_corpus("gold.jsonl").texts] == [[], []]


def test_a_folder_is_not_resumed_with_other_meanings(run):
    command = "extract note.txt --output-dir out --glossary terms.csv"
    run(command)
    run(f"{command} --no-resolve")
    assert "another --resolve;" in run(f"{command} --resolve", 2)
    with Path("terms.csv").open("a") as terms:
        terms.write("GCS,Glasgow Coma Scale\n")
    assert "another set of glossary senses" in run(command, 2)


def test_a_corpus_teaches_its_senses_with_any_number_of_workers(run, monkeypatch):
    monkeypatch.setattr(glossary, "STREAM_BATCH", (2, 1000))
    topics = {
        "decision maker": "signs the appeal of a claimant after the tribunal hearing",
        "direct message": "reaches the inbox of a follower in the chat app",
    }
    texts = [f"A {long} (DM) {topic}." for long, topic in topics.items()] * 4
    Path("wiki.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    run("glossary wiki.jsonl --output senses.json")
    assert run("glossary wiki.jsonl -f json --workers 2") == Path("senses.json").read_text()
    for long, topic in topics.items():
        Path("ticket.txt").write_text(f"The DM {topic}.")
        assert f"DM ({long})" in run("expand ticket.txt --glossary senses.json --resolve")


@pytest.mark.parametrize("command", ["check", "report"])
def test_a_glossary_defines_an_acronym_even_if_no_sense_is_chosen(run, command):
    Path("terms.csv").write_text("short,long\nDM,decision maker\nDM,direct message\n")
    Path("note.txt").write_text("The DMs came late.")
    options = "note.txt --glossary terms.csv --resolve --resolve-threshold 1"
    (line,) = run(f"extract {options} --format jsonl").splitlines()
    assert [(each["short"], each["long"]) for each in json.loads(line)["acronyms"]] == [
        ("DMs", None)
    ]
    assert "is never defined" not in run(f"{command} {options}")


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs pipes with names")
def test_check_reads_a_glossary_once_and_may_ignore_its_case(run):
    reading, writing = os.pipe()
    with open(writing, "w") as stream:
        stream.write("short,long\nqzb,quick zebra box\nqzb,quiet zone beacon\n")
    Path("note.txt").write_text("The Qzb and the QZB hum.")
    with open(reading):
        options = f"--glossary /dev/fd/{reading} --ignore-case --resolve --resolve-threshold 1"
        assert run(f"check note.txt {options}") == ""
