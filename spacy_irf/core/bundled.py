"""The model and the inventory that come with the package."""

from pathlib import Path

# Both name the one model.
BUNDLED_NAMES = ("default", "open")
BUNDLED_FOLDER = Path(__file__).parent.parent / "weights"
BUNDLED_WEIGHTS = BUNDLED_FOLDER / "default.safetensors"
BUNDLED_INVENTORY = BUNDLED_FOLDER / "inventory.zip"
