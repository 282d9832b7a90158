"""Folders that release 0.1.0 was stopped in, after two parts of three. Never regenerate them."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from spacy_irf.cli import main
from spacy_irf.tools.extract import run

SAVED = Path(__file__).parents[1] / "data/version-1"
IDS = ["inputs/a.md", "inputs/b.txt", "c1", "d2", "d3", "d4", "d5", "d6"]


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAVED / "unfinished", tmp_path / "copy"))


def parts(folder):
    return [path.read_bytes() for path in sorted(Path(folder).glob("part-*"))]


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def resume(folder, capsys, *options):
    finished = parts(folder)
    assert len(finished) == 2
    status = main(["extract", "inputs", "--output-dir", folder, "--shard-size", "3", *options])
    # The bad record lies in a finished part, and is the only complaint but for an upgrade.
    (complaint,) = [line for line in capsys.readouterr().err.splitlines() if "mixed" not in line]
    assert status == 2 and "d.jsonl: line 1: the text is null" in complaint
    assert parts(folder)[:2] == finished
    assert Path(folder, "_SUCCESS").exists()
    found = records(b"".join(parts(folder)))
    assert [record["id"] for record in found] == IDS
    return found


def test_a_saved_pipeline_finishes_as_the_release_would_have(capsys):
    found = resume("saved-pipeline", capsys, "--model", str(SAVED / "pipeline"))
    for record, released in zip(found, records(Path("whole.jsonl").read_bytes()), strict=True):
        for acronym, expected in zip(record["acronyms"], released["acronyms"], strict=True):
            assert {name: acronym[name] for name in expected} == pytest.approx(expected, abs=0.002)


def test_the_bundled_model_finishes_with_no_record_lost_or_doubled(capsys):
    last_definition = resume("bundled-model", capsys)[-2]["acronyms"][0]
    assert (last_definition["short"], last_definition["long"]) == ("GHP", "ground heat pump")


def test_a_replaced_bundled_model_is_noticed(capsys, monkeypatch):
    monkeypatch.setattr(run, "_bundled_digest", lambda model: "replaced")
    main(["extract", "inputs", "--output-dir", "bundled-model", "--shard-size", "3"])
    assert "bundled model, so its parts are mixed" in capsys.readouterr().err
    assert len(parts("bundled-model")) == 3


def test_a_csv_folder_keeps_its_columns_and_its_glossary():
    options = "--format csv --shard-size 3 --glossary terms.csv"
    main(f"extract inputs --output-dir csv {options}".split())
    tables = [list(csv.reader(part.decode().splitlines())) for part in parts("csv")]
    assert len(tables) == 3 and len(tables[2]) > 1
    assert {len(row) for table in tables for row in table} == {len(tables[0][0])}


def test_a_parquet_folder_keeps_its_columns():
    parquet = pytest.importorskip("pyarrow.parquet")
    command = ["extract", "inputs", "--output-dir", "parquet", "--format", "parquet"]
    main([*command, "--shard-size", "3"])
    schemas = [parquet.read_schema(path) for path in sorted(Path("parquet").glob("part-*"))]
    assert schemas == [schemas[0]] * 3


def test_resolve_is_not_switched_on_half_way(capsys):
    main(["extract", "inputs", "--output-dir", "bundled-model", "--shard-size", "3", "--resolve"])
    assert "another --resolve" in capsys.readouterr().err
    assert len(parts("bundled-model")) == 2


def test_files_that_the_release_passed_over_do_not_strand_its_folder(capsys):
    Path("inputs/a.nxml").write_text("<article><body><p>An MRI.</p></body></article>")
    main(["extract", "inputs", "--output-dir", "bundled-model", "--shard-size", "3"])
    assert "passed over 1 file" in capsys.readouterr().err
    assert [record["id"] for record in records(b"".join(parts("bundled-model")))] == IDS
