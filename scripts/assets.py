"""Getting the public corpora. Unlike `spacy project assets`, a wrong checksum is fatal here."""

import os
from functools import cache
from pathlib import Path

import pooch
from weasel.util import load_project_config

from spacy_irf.errors import InputError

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


def fetch(name: str) -> Path:
    """A verified local copy of the asset at `name` below the data folder."""
    asset, path = _declared(Path.cwd())[name], data_folder() / name
    url, checksum = asset["url"], asset["checksum"]
    # pooch would download over a copy that differs, and it may be the user's own.
    if path.is_file():
        if (found := pooch.file_hash(str(path), "md5")) != checksum:
            cause = f"the checksum is {found}, but project.yml pins {checksum}"
            raise InputError(path, f"{cause}; delete or replace this copy")
        return path
    if os.environ.get("IRF_DATA"):
        raise InputError(path, "not found under IRF_DATA; add it, or unset IRF_DATA to download")
    try:
        pooch.retrieve(url, f"md5:{checksum}", path.name, path.parent)
    except OSError as error:
        cause = f"download failed ({error}); IRF_DATA can name a folder with a local copy"
        raise InputError(url, cause) from None
    except ValueError as error:
        raise InputError(url, f"cannot get a file with project.yml's checksum: {error}") from None
    return path


def fetch_all(prefix: str) -> list[Path]:
    return [fetch(name) for name in _declared(Path.cwd()) if name.startswith(prefix)]
