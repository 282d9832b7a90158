"""Keeping torch's OpenMP threads from slowing a small network, or hanging a forked process."""

import os
from contextlib import AbstractContextManager
from typing import Any

import torch
from threadpoolctl import ThreadpoolController

_OPENMP = ThreadpoolController().select(user_api="openmp")
_SOFT_PAUSE = 1


def one_thread() -> AbstractContextManager[Any]:
    """Our layers are too small to gain from threads, and on a busy machine they wait for them.

    OpenMP's limit belongs to the calling thread, so the user's other work keeps its own.
    """
    # torch sets the limit when a thread first uses it, which must not happen inside ours.
    torch.get_num_threads()
    return _OPENMP.limit(limits=1)


def _dismiss_threads() -> None:
    """A forked child would wait for ever on its parent's threads. They restart when needed."""
    for library in _OPENMP.lib_controllers:
        if pause := getattr(library.dynlib, "omp_pause_resource_all", None):
            pause(_SOFT_PAUSE)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_dismiss_threads)
