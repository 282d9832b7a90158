"""A whole corpus: workers, resuming, and Ray."""

import errno
import io
import ipaddress
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pyarrow.parquet
import pytest

from spacy_irf import InputError
from spacy_irf.tools import pipeline
from spacy_irf.tools.extract import extract

SIZE = 40
TEXTS = ["Magnetic resonance imaging (MRI) is slow.", "We used computed tomography (CT)."]


@pytest.fixture(autouse=True)
def in_folder_with_a_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text(corpus(SIZE))


def corpus(size):
    return "".join(json.dumps({"id": n, "text": TEXTS[n % 2]}) + "\n" for n in range(size))


def parts(folder="out"):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).glob("part-*"))}


def ids(folder="out"):
    return [int(json.loads(line)["id"]) for line in b"".join(parts(folder).values()).splitlines()]


def run(inputs="in.jsonl", **options):
    return extract(inputs, **{"output_dir": "out", "shard_size": 10} | options)


def test_a_run_that_fills_the_disk_resumes(monkeypatch):
    def fsync(descriptor):
        if len(parts()) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space.*part-000002"):
        patch.setattr(os, "fsync", fsync)
        run()
    assert ids() == list(range(20)) and not Path("out/_SUCCESS").exists()
    assert run() == 20
    assert ids() == list(range(SIZE)) and Path("out/_SUCCESS").exists()


def test_a_killed_run_leaves_no_workers_and_resumes():
    command = [sys.executable, "-m", "spacy_irf", "extract", "--input-format", "jsonl"]
    command += ["--output-dir", "out", "--shard-size", "10", "--workers", "2"]
    Path("in.jsonl").write_text(corpus(1500))
    with psutil.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        # Standard input stays open, so the run cannot end before it is killed.
        process.stdin.write(Path("in.jsonl").read_bytes()[:80_000])
        process.stdin.flush()
        while len(parts()) < 3:
            assert process.poll() is None
            time.sleep(0.05)
        workers = process.children()
        process.kill()
    while any(is_alive(worker) for worker in workers):
        time.sleep(0.05)
    done = len(ids())
    Path("out/.part.0000.unfinished").write_text("{")
    assert run() == 1500 - done
    assert ids() == list(range(1500))
    assert not list(Path("out").glob(".*"))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_give_the_output_of_one_process_and_report_errors():
    Path("bad.pdf").write_text("not a PDF")
    inputs, errors = ["in.jsonl", "bad.pdf"], []
    run(inputs, output_dir="one", shard_size=3, on_error=errors.append)
    run(inputs, workers=2, shard_size=3, on_error=errors.append)
    assert parts() == parts("one") and ids() == list(range(SIZE))
    assert list(map(str, errors)) == ["bad.pdf: damaged, or not a PDF"] * 2


def test_a_worker_that_dies_stops_the_run_with_a_message():
    earlier = set(psutil.Process().children())

    def kill_workers(_):
        for child in set(psutil.Process().children()) - earlier:
            if is_alive(child) and "--multiprocessing-fork" in child.cmdline():
                child.kill()

    # Parts of errors alone need no model, which keeps the workers' start short.
    Path("in.jsonl").write_text("bad\n" * 200)
    with pytest.raises(ChildProcessError, match="a worker process died"):
        run(workers=2, shard_size=1, on_error=kill_workers)


def test_a_finished_run_repeats_its_errors_and_loads_no_model(monkeypatch):
    Path("bad.docx").write_text("not a zip")
    errors = []
    run(["bad.docx", "in.jsonl"], on_error=errors.append)
    monkeypatch.delattr(pipeline, "load_pipeline")
    assert run(["bad.docx", "in.jsonl"], on_error=errors.append) == 0
    assert list(map(str, errors)) == ["bad.docx: damaged, or not a Word document"] * 2


def test_other_settings_or_input_never_mix_with_finished_parts():
    run()
    before = parts()
    with pytest.raises(InputError, match="another --glossary and --with-text"):
        run(with_text=True, glossary={"A": "b"})
    Path("in.jsonl").write_text(corpus(20))
    with pytest.raises(InputError, match="part-000002.*made from other input"):
        run()
    Path("in.jsonl").write_text(corpus(SIZE).replace('"id": 15', '"id": 99'))
    with pytest.raises(InputError, match="part-000001.*made from other input") as caught:
        run()
    assert parts() == before and not Path("out/_SUCCESS").exists()
    Path(caught.value.source).unlink()
    assert run() == 10 and ids()[15] == 99


@pytest.mark.parametrize("upgraded", ["version of spacy-irf", "bundled model"])
def test_a_folder_resumes_after_an_upgrade_and_says_when_results_mix(upgraded, recwarn):
    run()
    manifest = json.loads(Path("out/_manifest.json").read_text())
    manifest["settings"][upgraded] = "earlier"
    Path("out/_manifest.json").write_text(json.dumps(manifest))
    recwarn.clear()
    assert run() == 0 and not recwarn
    Path("out", max(parts())).unlink()
    with pytest.warns(UserWarning, match=f"another {upgraded}, so its parts are mixed"):
        assert run() == 10
    assert ids() == list(range(SIZE))


def test_the_function_guards_its_glossary_and_input_folders():
    Path("book").mkdir()
    for name in "terms.csv", "book/one.md", "book/two.md":
        Path(name).write_text("AB,a b\n")
    with pytest.raises(InputError, match="is the glossary too"):
        extract("in.jsonl", "terms.csv", glossary="terms.csv")
    with pytest.raises(InputError, match="is an input too"):
        extract("missing.txt", "missing.txt")
    with pytest.warns(UserWarning, match=r"kept in .*\.one\.md\.1\.bak"):
        extract("book", "book/one.md")
    assert Path("terms.csv").read_text() == Path("book/.one.md.1.bak").read_text() == "AB,a b\n"


def test_a_newer_manifest_is_refused():
    run()
    Path("out/_manifest.json").write_text('{"version": 3}')
    with pytest.raises(InputError, match="version 3 is not supported"):
        run()


def test_a_mistyped_model_or_input_does_not_spoil_the_folder():
    with pytest.raises(InputError, match="not a model"):
        run(model="no-such-model")
    assert run("mistyped.jsonl", on_error=lambda error: None) == 0
    assert not Path("out/_SUCCESS").exists()
    assert run() == SIZE


def test_parquet_parts_read_as_one_dataset():
    Path("in.jsonl").write_text('{"id": "plain", "text": "nothing"}\n' + corpus(1))
    run(output_format="parquet", shard_size=1)
    rows = pyarrow.parquet.read_table("out").to_pylist()
    assert [(row["id"], len(row["acronyms"])) for row in rows] == [("plain", 0), ("0", 1)]


def test_ray_gives_the_output_of_one_process_though_a_worker_is_killed(monkeypatch):
    inputs, errors, killed, addresses, commands = ["-", "gone.txt", "in.jsonl"], [], [], set(), []

    def run_on(**options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(corpus(600).encode())))
        run(inputs, input_format="jsonl", on_error=errors.append, **options)

    def kill_a_worker(_):
        if killed:
            return
        for child in filter(is_alive, psutil.Process().children(recursive=True)):
            commands.append(" ".join(child.cmdline()))
            for each in child.net_connections():
                addresses.update(end.ip for end in (each.laddr, each.raddr) if end)
            if not killed and commands[-1].startswith("ray::MapWorker"):
                killed.append(child)
        killed[0].kill()

    run_on(output_dir="one")
    run_on(ray_address="local", workers=2, on_progress=kill_a_worker)
    assert killed and parts() == parts("one") and len(ids()) == 600 + SIZE
    assert list(map(str, errors)) == ["gone.txt: no such file or directory"] * 2
    assert addresses
    assert all(ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in addresses)
    assert not any("dashboard/dashboard.py" in command for command in commands)


def test_without_ray_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(InputError, match=r"pip install 'spacy-irf\[ray\]'"):
        run(ray_address="local")
