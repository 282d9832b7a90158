"""The project's steps, run on the sample in a scratch copy."""

import hashlib
import json
import shutil
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.util import load_config, load_model_from_config

from scripts import assets, package, train
from scripts.convert import convert, docbin_path
from spacy_irf import InputError


@pytest.fixture
def project(project_root, tmp_path, monkeypatch):
    for name in ("configs", "scripts", "assets/sample", "assets/ward-notes"):
        shutil.copytree(project_root / name, tmp_path / name)
    shutil.copy(project_root / "project.yml", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("IRF_DATA", raising=False)
    return tmp_path


def run(*arguments):
    command = [sys.executable, "-m", "spacy", "project", "run", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_sample_goes_from_raw_data_to_a_score_and_package_meta(project, monkeypatch):
    result = run("train", ".", "--vars.corpus", "sample")
    assert result.returncode == 0, result.stderr
    assert "IRF_MACRO_F" in result.stdout and "sample dev macro F1" in result.stdout
    (found,) = spacy.load("training/sample/model-best")("Buy a steam iron (SI) now.")._.acronyms
    assert (found.short, found.long) == ("SI", "steam iron")

    # Building the wheel itself would need a package index.
    metas = []
    monkeypatch.setattr(package, "spacy_package", lambda *a, **_: metas.append(a[2].read_text()))
    package.package("sample")
    meta = json.loads(metas[0])
    assert (meta["license"], meta["requirements"][0][:11]) == ("MIT", "spacy-irf>=")
    assert meta["performance"]["spans_acronyms_f"] > 0.8


def test_finetuning_learns_new_acronyms_and_keeps_the_old(project, monkeypatch):
    convert("assets/ward-notes")
    train.fit("assets/ward-notes", encoder="open")
    doc = spacy.load("training/ward-notes/model-best")("Gave abx for a chest infection (CI).")
    assert [(each.short, each.long) for each in doc._.acronyms] == [
        ("abx", None),
        ("CI", "chest infection"),
    ]

    train.evaluate("assets/ward-notes")
    metas = []
    monkeypatch.setattr(package, "spacy_package", lambda *a, **_: metas.append(a[2].read_text()))
    package.package("assets/ward-notes")
    meta = json.loads(metas[0])
    assert (meta["license"], meta["sources"][1]["license"]) == ("Proprietary", "CC-BY-4.0")


def test_one_file_is_split_three_ways(project):
    shutil.copy("assets/sample/train.jsonl", "my data.jsonl")
    convert("my data.jsonl")
    vocab = spacy.blank("xx").vocab
    parts = [
        {doc.text for doc in DocBin().from_disk(docbin_path("my data.jsonl", part)).get_docs(vocab)}
        for part in ("train", "choose", "dev")
    ]
    assert all(parts)
    lines = (project / "my data.jsonl").read_text("utf-8").splitlines()
    assert sum(map(len, parts)) == len(set().union(*parts)) == len(lines)


def test_unknown_corpus_and_untrained_package_are_explained(project):
    with pytest.raises(InputError, match="nor one of danish"):
        convert("dansk")
    with pytest.raises(InputError, match="run train"):
        package.package("sample")


def test_a_wrong_local_copy_is_fatal(project, monkeypatch):
    (project / "local/sdu22/danish").mkdir(parents=True)
    (project / "local/sdu22/danish/train.json").write_text("[]")
    monkeypatch.setenv("IRF_DATA", "local")
    with pytest.raises(InputError, match="checksum"):
        convert("danish")
    with pytest.raises(InputError, match="not found under IRF_DATA"):
        convert("french")


@pytest.fixture
def server(project, monkeypatch):
    """The address of a server of the project's folder."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_downloads_are_verified_before_they_are_kept(project, server, monkeypatch):
    (project / "remote").write_bytes(b"data")
    right = {"url": f"{server}/remote", "checksum": hashlib.md5(b"data").hexdigest()}
    declared = {"right": right, "wrong": right | {"checksum": "0" * 32}}
    declared["gone"] = right | {"url": f"{server}/gone"}
    monkeypatch.setattr(assets, "_declared", lambda _: declared)
    assert assets.fetch("right").read_bytes() == b"data"
    with pytest.raises(InputError, match="checksum"):
        assets.fetch("wrong")
    with pytest.raises(InputError, match="download failed.*404.*IRF_DATA"):
        assets.fetch("gone")
    assert [path.name for path in assets.DOWNLOADS.iterdir()] == ["right"]


@pytest.mark.parametrize("name", ["compact", "tok2vec", "minilm", "transformer"])
def test_training_configs_build_and_start_from_scratch(project, name):
    nlp = load_model_from_config(load_config(f"configs/{name}.cfg"), auto_fill=True)
    assert nlp.config["components"]["irf_acronyms"]["model"].get("weights") is None
