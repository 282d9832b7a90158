"""The `glossary` setting, which spaCy also writes to config.cfg, not always faithfully.

The entries that count are the ones saved with the component. The setting only tells whether the
user asked for another glossary when loading.
"""

import configparser
import re
from collections.abc import Mapping
from typing import Any

from confection import Config

from spacy_irf.errors import InputError
from spacy_irf.senses.reading import GlossarySource

Setting = dict[str, Any] | str | None


def as_setting(source: GlossarySource | None) -> Setting:
    if source is None:
        return None
    if not isinstance(source, Mapping):
        return str(source)
    # As it will come back from JSON.
    return {key: list(each) if isinstance(each, tuple) else each for key, each in source.items()}


def is_overridden(saved: Setting, given: Setting) -> bool:
    if isinstance(saved, dict) and isinstance(given, dict):
        cut = {re.split("[:=]", short)[0].strip() for short in saved if re.search("[:=]", short)}
        # The config cuts a key at a colon or an equals sign, and doubles dollar signs.
        return any(
            saved.get(short) != long and short not in cut and "$" not in f"{short}{long}"
            for short, long in given.items()
        )
    return given not in (None, saved)


def check_loadable(setting: Setting) -> None:
    """Refuse to save a pipeline whose config.cfg could not be read back."""
    if isinstance(setting, dict):
        try:
            Config().from_str(Config({"glossary": setting}).to_str(interpolate=False))
        except (ValueError, configparser.Error) as error:
            cause = "spaCy's config cannot hold these entries; give them as a file or through"
            raise InputError("glossary", f"{cause} set_glossary instead") from error
