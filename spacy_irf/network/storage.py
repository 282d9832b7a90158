"""Networks as safetensors: weights, sizes and versions together, and no code to run."""

import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from spacy_irf.core.features import FEATURE_VERSION
from spacy_irf.core.settings import Settings
from spacy_irf.errors import InputError
from spacy_irf.network.network import Network

FORMAT_VERSION = 1
BUNDLED_FOLDER = Path(__file__).parent.parent / "weights"
BUNDLED_NAMES = ("default", "open")
_HEADER = "spacy-irf"


def network_to_bytes(network: Network, dtype: torch.dtype = torch.float32) -> bytes:
    header = {
        "format": FORMAT_VERSION,
        "features": FEATURE_VERSION,
        "settings": asdict(network.settings),
    }
    tensors = {name: value.to("cpu", dtype).clone() for name, value in network.state_dict().items()}
    # safetensors can read its own metadata from files only, not from bytes.
    tensors[_HEADER] = torch.tensor(list(json.dumps(header).encode()), dtype=torch.uint8)
    return save(tensors)


def network_from_bytes(data: bytes, source: str) -> Network:
    try:
        tensors = load(data)
        header = json.loads(bytes(tensors.pop(_HEADER).tolist()))
    except (SafetensorError, KeyError, ValueError) as error:
        raise InputError(source, f"damaged, or not spacy-irf weights ({error})") from error
    if header["format"] > FORMAT_VERSION or header["features"] > FEATURE_VERSION:
        raise InputError(source, "saved by a newer spacy-irf; upgrade spacy-irf to load it")
    # Building draws random weights, which must not disturb the caller's seeded run.
    with torch.random.fork_rng(devices=[]):
        network = Network(Settings.from_dict(header["settings"]))
    network.load_state_dict(tensors)
    return network


def load_bundled(name: str) -> Network:
    path = BUNDLED_FOLDER / f"{name}.safetensors"
    if not path.is_file():
        raise InputError(path, "the bundled weights are missing; reinstall spacy-irf")
    return network_from_bytes(path.read_bytes(), str(path))
