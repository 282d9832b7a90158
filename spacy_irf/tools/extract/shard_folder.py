"""An output folder that a later run can resume.

A part is in the folder whole or not at all, and its name holds its number and a digest of its
input. So the listing is the record of progress, and cannot disagree with the files.
"""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import IO, Any

from spacy_irf.errors import InputError
from spacy_irf.files import UNFINISHED_SUFFIX, atomic_write
from spacy_irf.tools.extract.batches import BatchResult

# The parts of version 1 have no `source`.
MANIFEST_VERSION = 2
# A setting that version 1 did not record, since it read only first senses.
SENSES = "set of glossary senses"

_MANIFEST = "_manifest.json"
_SUCCESS = "_SUCCESS"
_ERRORS = "_errors"
_PART = re.compile(r"part-(\d{6,})-([0-9a-f]{16})\.\w+")
_START_AFRESH = "or use a new folder"
# Recorded beside the settings. An upgrade changes them, and must not strand a folder.
_RELEASE = "version of spacy-irf"
_WEIGHTS = "bundled model"
_INVENTORY = "bundled inventory"
# The first release recorded only the model's name.
_FIRST_WEIGHTS = {"default": "4dc2a2d31b3c51a5", "open": "e0c8be9c47b85db8"}


class ShardFolder:
    def __init__(
        self,
        path: Path,
        suffix: str,
        settings: dict[str, Any],
        weights: str | None,
        inventory: str | None,
    ) -> None:
        """`weights` and `inventory` are the digests of the bundled files in use, if they are."""
        made_by = {
            _RELEASE: metadata.version("spacy-irf"),
            _WEIGHTS: weights,
            _INVENTORY: inventory,
        }
        # All parts of a folder have the same columns.
        self.has_source = True
        self._upgraded: list[str] = []
        self._path = path
        self._suffix = suffix
        path.mkdir(parents=True, exist_ok=True)
        names = (_PART.fullmatch(file.name) for file in path.iterdir())
        # Digests by part number.
        self.finished = {int(name[1]): name[2] for name in names if name}
        self._has_parts = bool(self.finished)
        # Then it is finished with the files that release 0.1.0 would have read.
        self.is_from_first_release = False
        if self._has_parts:
            earlier = self._check_manifest(settings)
            self.is_from_first_release = _WEIGHTS not in earlier
            earlier.setdefault(_WEIGHTS, _FIRST_WEIGHTS.get(earlier["--model"]))
            self._upgraded = _changed(earlier, made_by)
        else:
            self._refuse_others_files()
            with atomic_write(path / _MANIFEST) as stream:
                manifest = {"version": MANIFEST_VERSION, "settings": made_by | settings}
                json.dump(manifest, stream, indent=2)
        for name in (_MANIFEST, "part*"):
            for left_over in path.glob(f".{name}.*{UNFINISHED_SUFFIX}"):
                left_over.unlink()
        (path / _SUCCESS).unlink(missing_ok=True)

    def owns(self, file: Path) -> bool:
        """Whether this is one of our files, which a folder of inputs may well contain."""
        folder = self._path.resolve()
        is_ours = file.name in (_MANIFEST, _SUCCESS) or bool(_PART.fullmatch(file.name))
        return (is_ours and file.parent == folder) or file.parent == folder / _ERRORS

    @contextmanager
    def write_part(self, result: BatchResult) -> Iterator[IO[bytes]]:
        if self._upgraded:
            cause = f"was started with another {' and '.join(self._upgraded)}"
            advice = "for results of one kind, use a new folder"
            warnings.warn(f"{self._path}: {cause}, so its parts are mixed; {advice}", stacklevel=2)
            self._upgraded = []
        # The errors come first, so that no finished part is without them.
        errors = self._errors_path(result.number)
        if result.errors:
            with atomic_write(errors) as stream:
                fields = [[error.source, error.cause, error.place] for error in result.errors]
                json.dump(fields, stream)
        else:
            errors.unlink(missing_ok=True)
        with atomic_write(self._part_path(result.number, result.digest), binary=True) as stream:
            yield stream
        self._has_parts = True

    def recall_errors(self, result: BatchResult) -> list[InputError]:
        """Check that a finished part was made from the same input, and give its errors again."""
        if self.finished[result.number] != result.digest:
            raise self._changed_input(result.number)
        errors = self._errors_path(result.number)
        if not errors.exists():
            return []
        try:
            return [InputError(*fields) for fields in json.loads(errors.read_bytes())]
        except (ValueError, TypeError):
            raise InputError(errors, f"damaged; delete it, {_START_AFRESH}") from None

    def finish(self, parts: int) -> None:
        if surplus := [number for number in self.finished if number >= parts]:
            raise self._changed_input(min(surplus))
        if self._has_parts:
            (self._path / _SUCCESS).touch()

    def _refuse_others_files(self) -> None:
        """Other programs use these names too."""
        manifest, success = self._path / _MANIFEST, self._path / _SUCCESS
        cause = f"is not from spacy-irf, and would be overwritten; move it, {_START_AFRESH}"
        if manifest.exists() and not _is_manifest(manifest):
            raise InputError(manifest, cause)
        if success.exists() and success.stat().st_size:
            raise InputError(success, cause)

    def _check_manifest(self, settings: dict[str, Any]) -> dict[str, Any]:
        path = self._path / _MANIFEST
        try:
            manifest = json.loads(path.read_bytes())
            version = manifest["version"]
            earlier = dict(manifest["settings"]) if version in (1, MANIFEST_VERSION) else None
        except (FileNotFoundError, ValueError, TypeError, KeyError):
            raise InputError(path, "missing or damaged; use a new folder") from None
        if earlier is None:
            raise InputError(path, f"version {version!r} is not supported; use a new folder")
        if version == 1:
            self.has_source = False
            earlier[SENSES] = settings[SENSES]
        if changed := _changed(earlier, settings):
            if "--glossary" in changed and SENSES in changed:
                changed.remove(SENSES)
            cause = f"was started with another {' and '.join(changed)}"
            raise InputError(self._path, f"{cause}; repeat that command, {_START_AFRESH}")
        return earlier

    def _changed_input(self, number: int) -> InputError:
        advice = f"restore the input, delete the part to have it made again, {_START_AFRESH}"
        part = self._part_path(number, self.finished[number])
        return InputError(part, f"made from other input than this run reads; {advice}")

    def _part_path(self, number: int, digest: str) -> Path:
        return self._path / f"part-{number:06d}-{digest}{self._suffix}"

    def _errors_path(self, number: int) -> Path:
        return self._path / _ERRORS / f"part-{number:06d}.json"


def _changed(earlier: dict[str, Any], now: dict[str, Any]) -> list[str]:
    return [name for name, value in now.items() if earlier.get(name) != value]


def _is_manifest(path: Path) -> bool:
    try:
        return _RELEASE in json.loads(path.read_bytes())["settings"]
    except (ValueError, TypeError, KeyError):
        return False
