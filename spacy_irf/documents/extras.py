"""Import a library that comes with an extra."""

from importlib import import_module
from typing import Any

from spacy_irf.errors import InputError


def import_extra(module: str, extra: str, source: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        cause = f"needs the {extra} extra: pip install 'spacy-irf[{extra}]'"
        raise InputError(source, cause) from None
