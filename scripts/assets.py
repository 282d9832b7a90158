"""Getting the public corpora. Unlike `spacy project assets`, a wrong checksum is fatal here."""

import hashlib
import os
from functools import cache
from pathlib import Path
from urllib.request import urlopen

from weasel.util import load_project_config

from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write

DOWNLOADS = Path("assets/data")
SDU22_FOLDERS = {
    "danish": "sdu22/danish",
    "spanish": "sdu22/spanish",
    "french": "sdu22/french",
    "english-legal": "sdu22/english/legal",
    "english-scientific": "sdu22/english/scientific",
    "persian": "sdu22/persian",
    "vietnamese": "sdu22/vietnamese",
}


def data_folder() -> Path:
    return Path(os.environ.get("IRF_DATA") or DOWNLOADS)


@cache
def _declared(project: Path) -> dict[str, dict[str, str]]:
    assets = load_project_config(project)["assets"]
    return {Path(asset["dest"]).relative_to(DOWNLOADS).as_posix(): asset for asset in assets}


def _verify(data: bytes, asset: dict[str, str], source: str | Path) -> None:
    found = hashlib.md5(data, usedforsecurity=False).hexdigest()
    if found != asset["checksum"]:
        cause = f"the checksum is {found}, but project.yml pins {asset['checksum']}"
        raise InputError(source, f"{cause}; delete or replace this copy")


def fetch(name: str) -> Path:
    """A verified local copy of the asset at `name` below the data folder."""
    asset, path = _declared(Path.cwd())[name], data_folder() / name
    if path.is_file():
        _verify(path.read_bytes(), asset, path)
        return path
    if os.environ.get("IRF_DATA"):
        raise InputError(path, "not found under IRF_DATA; add it, or unset IRF_DATA to download")
    try:
        with urlopen(asset["url"], timeout=60) as response:
            data = response.read()
    except OSError as error:
        cause = f"download failed ({error}); IRF_DATA can name a folder with a local copy"
        raise InputError(asset["url"], cause) from None
    _verify(data, asset, asset["url"])
    with atomic_write(path, binary=True) as stream:
        stream.write(data)
    return path


def fetch_all(prefix: str) -> list[Path]:
    return [fetch(name) for name in _declared(Path.cwd()) if name.startswith(prefix)]
