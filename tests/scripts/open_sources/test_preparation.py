import io
import re
import tarfile
import zlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from scripts.bundle.open_text import SOURCES, read_source
from scripts.open_sources import preparation, prose, repositories
from spacy_irf import InputError

FILLER = "The office opens at nine and closes at five on each working day of the year, save one."
PAGES = {f"app/content/{n}.html": f"<h1>Page {n}. {FILLER}</h1>" for n in range(20)}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Where a local server expects GOV.UK's archive."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    Thread(target=server.serve_forever, args=(0.01,)).start()
    url = f"http://127.0.0.1:{server.server_port}/served.tar.gz"
    monkeypatch.setattr(repositories, "ARCHIVE_URL", url)
    monkeypatch.delenv("IRF_DATA", raising=False)
    monkeypatch.chdir(tmp_path)
    yield tmp_path / "served.tar.gz"
    server.shutdown()
    server.server_close()


def pack(path, contents):
    with tarfile.open(path, "w:gz") as archive:
        for name, text in contents.items():
            member = tarfile.TarInfo(f"repository-commit/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


def test_a_source_is_fetched_once_and_split(served, capsys):
    pack(served, PAGES | {"app/content/empty.html": "", "lib/other.html": f"<h1>{FILLER}</h1>"})
    train = read_source("govuk")
    served.unlink()
    for documents, fifths in ((train, {2, 3, 4}), (read_source("govuk", "report"), {1})):
        wanted = {path for path in PAGES if zlib.crc32(path.encode()) % 5 in fifths}
        assert {each.id for each in documents} == wanted != set()
    assert "app/content/empty.html" in capsys.readouterr().err


def test_only_labelled_sources_keep_a_fifth_back():
    path = next(path for path in PAGES if zlib.crc32(path.encode()) % 5 == 0)
    kept_back = {source for source in SOURCES if preparation.part_of(source, path) is None}
    assert kept_back == {"govuk", "nist", "pmc-trials"}
    assert preparation.part_of("cuad", path) == "train"


@pytest.mark.parametrize(
    ("serve", "message"),
    [
        (lambda path: None, "download failed"),
        (lambda path: path.write_text("Sign in first"), "not a whole archive"),
        (lambda path: pack(path, {"README": "Moved"}), "no usable file"),
    ],
)
def test_a_failed_fetch_names_its_cause(served, serve, message):
    serve(served)
    with pytest.raises(InputError, match=message):
        read_source("govuk")


def test_nothing_is_fetched_into_irf_data(served, monkeypatch):
    pack(served, PAGES)
    monkeypatch.setenv("IRF_DATA", str(served.parent))
    with pytest.raises(InputError, match="not found under IRF_DATA"):
        read_source("govuk")


def test_the_cap_prefers_definitions_in_the_latest_version():
    texts = {
        "law/versions/2020/fr.md": f"{FILLER} (AB) (CD)",
        "law/versions/2024/fr.md": f"{FILLER} (EF)",
        "a-plain.md": FILLER,
    }
    records = [{"id": path, "text": text} for path, text in texts.items()]
    assert [r["id"] for r in preparation.choose(records, 150)] == ["law/versions/2024/fr.md"]


def test_every_source_is_pinned_and_has_a_reader():
    pinned = repositories.repositories()
    assert {each.source for each in pinned} == set(SOURCES)
    for each in pinned:
        assert re.fullmatch("[0-9a-f]{40}", each.commit) and callable(getattr(prose, each.reader))
