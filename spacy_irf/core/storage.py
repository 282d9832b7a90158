"""Weights as safetensors: arrays, sizes and versions together, and no code to run."""

import json
from dataclasses import asdict, dataclass

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from spacy_irf.core.bundled import BUNDLED_WEIGHTS
from spacy_irf.core.feature_versions import FEATURE_VERSIONS
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.settings import Settings
from spacy_irf.core.units import Array
from spacy_irf.errors import InputError

FORMAT_VERSION = 1
_HEADER, _LEXICON = "spacy-irf", "lexicon."


@dataclass
class Weights:
    settings: Settings
    arrays: dict[str, Array]
    lexicon: Lexicon = Lexicon()

    def to_bytes(self) -> bytes:
        settings = asdict(self.settings)
        header = {
            "format": FORMAT_VERSION,
            "features": settings.pop("features"),
            "settings": settings,
        }
        known = {_LEXICON + name: each for name, each in asdict(self.lexicon).items() if len(each)}
        # safetensors can read its own metadata from files only, not from bytes.
        return save(
            {**self.arrays, **known, _HEADER: np.frombuffer(json.dumps(header).encode(), np.uint8)}
        )

    @classmethod
    def from_bytes(cls, data: bytes, source: str) -> "Weights":
        try:
            arrays = load(data)
            header = json.loads(arrays.pop(_HEADER).tobytes())
        except (SafetensorError, KeyError, ValueError) as error:
            raise InputError(source, f"damaged, or not spacy-irf weights ({error})") from error
        if header["format"] > FORMAT_VERSION or header["features"] not in FEATURE_VERSIONS:
            raise InputError(source, "saved by a newer spacy-irf; upgrade spacy-irf to load it")
        settings = Settings.from_dict({**header["settings"], "features": header["features"]})
        known = [name for name in arrays if name.startswith(_LEXICON)]
        lexicon = Lexicon(**{name.removeprefix(_LEXICON): arrays.pop(name) for name in known})
        return cls(settings, arrays, lexicon)


def load_bundled() -> Weights:
    path = BUNDLED_WEIGHTS
    if not path.is_file():
        raise InputError(path, "the bundled weights are missing; reinstall spacy-irf")
    return Weights.from_bytes(path.read_bytes(), str(path))
