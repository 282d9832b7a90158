"""The names and files of the models that come with the package."""

from pathlib import Path

BUNDLED_NAMES = ("default", "open")
BUNDLED_FOLDER = Path(__file__).parent.parent / "weights"
BUNDLED_WEIGHTS = BUNDLED_FOLDER / "default.safetensors"
