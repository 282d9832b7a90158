import json

import pytest

from spacy_irf.cli import main


@pytest.mark.parametrize(
    "command", ["extract", "check", "glossary", "expand", "report", "evaluate"]
)
def test_every_command_takes_an_encoding(command, tmp_path, capsys):
    path = tmp_path / "a.jsonl"
    path.write_bytes('{"text": "Łódź", "spans": []}'.encode("cp1250"))
    assert main([command, str(path), "--encoding", "windows-1250"]) == 0
    assert main([command, str(path), "--encoding", "utf-8"]) == 2
    assert "a.jsonl" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main([command, str(path), "--encoding", "utf-9"])
    assert "unknown encoding 'utf-9'" in capsys.readouterr().err


def test_a_folder_is_resumed_only_with_the_same_encoding(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes("£ś".encode("iso8859-13"))
    command = ["extract", str(tmp_path / "a.txt"), "--output-dir", str(tmp_path / "out")]
    for spelling in "iso8859-13", "ISO-8859-13":
        assert main([*command, "--with-text", "--encoding", spelling]) == 0
    (part,) = (tmp_path / "out").glob("part-*")
    assert json.loads(part.read_bytes())["text"] == "£ś"
    assert main([*command, "--with-text"]) == 2
    assert "another --encoding" in capsys.readouterr().err


def test_an_unsure_guess_gets_one_line(tmp_path, capsys):
    path = tmp_path / "a.txt"
    path.write_bytes("Wyższa Szkoła Bankowa działa w Łodzi.".encode("cp1250"))
    assert main(["extract", str(path)]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"spacy-irf: {path}: read as cp1250") and "--encoding" in line
