"""The pinned repositories, and the files that we take from them."""

import re
import tarfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pooch

from spacy_irf.errors import InputError

ARCHIVE_URL = "https://github.com/{name}/archive/{commit}.tar.gz"


class Repository(NamedTuple):
    source: str
    name: str
    commit: str
    paths: str
    language: str
    reader: str
    cap: float
    licence: str


def repositories() -> list[Repository]:
    listing = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [Repository(**each) for each in listing["repositories"]]


def _archive(repository: Repository, folder: Path) -> str:
    url = ARCHIVE_URL.format(name=repository.name, commit=repository.commit)
    try:
        # The commit is the pin: GitHub does not promise an archive's own checksum.
        return pooch.retrieve(url, None, f"{repository.commit}.tar.gz", folder)
    except OSError as error:
        cause = f"download failed ({error}); IRF_DATA can name a folder with the prepared text"
        raise InputError(url, cause) from None


def files(repository: Repository, archives: Path) -> Iterator[tuple[str, bytes]]:
    """Paths and contents. Nothing is unpacked to disk."""
    archive = _archive(repository, archives)
    try:
        with tarfile.open(archive, "r|gz", encoding="utf-8") as members:
            for member in members:
                path = member.name.partition("/")[2]
                is_wanted = member.isfile() and re.fullmatch(repository.paths, path)
                if is_wanted and (stream := members.extractfile(member)):
                    yield path, stream.read()
    except tarfile.TarError as error:
        raise InputError(archive, f"not a whole archive ({error}); delete it") from None
