"""Run the model over batches on Ray Data.

One task on the driver's node reads the inputs, actors parse and annotate them, and the driver
writes. So the cluster needs no shared file system, and a retried batch is still written once.
"""

import dataclasses
import logging
import os
import pickle
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from spacy_irf.documents.extras import import_extra
from spacy_irf.documents.sources import Source
from spacy_irf.errors import InputError
from spacy_irf.tools.extract.batches import Batches
from spacy_irf.tools.extract.workers import Extractor, Results, use_one_thread

LOCAL = "local"

_READ_AHEAD_BYTES_PER_WORKER = 64_000_000
_LOCAL_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, this keeps Ray on the loopback interface on every system.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


def run_on_ray(
    extractor: Extractor, batches: Batches, workers: int | None, address: str
) -> Results:
    """The results in order. Without `workers`, every core of the cluster gets one."""
    with _connect(address, workers) as ray, _replayable(batches) as batches:
        workers = workers or max(1, int(ray.cluster_resources().get("CPU", 1)))
        here = {"ray.io/node-id": ray.get_runtime_context().get_node_id()}
        # One row to start the reader. `range` would need a core, and wait for ever for one.
        dataset = ray.data.from_items([0])
        _configure(dataset.context, workers)
        # The reader reserves no core, so that it cannot be starved by the actors that it feeds.
        dataset = dataset.map_batches(
            _read, fn_args=(batches,), batch_size=None, num_cpus=0, label_selector=here
        )
        dataset = dataset.map_batches(
            _Worker,
            fn_constructor_args=(extractor,),
            batch_size=1,
            compute=ray.data.ActorPoolStrategy(min_size=1, max_size=workers, initial_size=workers),
            num_cpus=1,
        )
        for rows in dataset.iter_batches(batch_size=None, prefetch_batches=0):
            for result in map(pickle.loads, rows["pickled"]):
                if isinstance(result, InputError):
                    raise result
                yield result


def _read(_seed: object, batches: Batches) -> Iterator[dict[str, Any]]:
    yield from map(_row, batches)


class _Worker:
    def __init__(self, extractor: Extractor) -> None:
        use_one_thread()
        self._extractor = extractor

    def __call__(self, rows: dict[str, Any]) -> dict[str, Any]:
        try:
            return _row(self._extractor(pickle.loads(rows["pickled"][0])))
        except InputError as error:
            # A model that does not load. Raised here, it would reach the user inside a traceback.
            return _row(error)


def _row(value: object) -> Any:
    import pyarrow

    return pyarrow.table({"pickled": pyarrow.array([pickle.dumps(value)], pyarrow.large_binary())})


def _configure(context: Any, workers: int) -> None:
    options = context.execution_options
    options.preserve_order = True
    # Or the reader runs ahead until it has filled a third of the machine's memory.
    limit = workers * _READ_AHEAD_BYTES_PER_WORKER
    options.resource_limits = options.resource_limits.copy(object_store_memory=limit)
    # A row is a whole batch. Were rows gathered into larger blocks, one actor would get them all.
    context.target_max_block_size = context.target_min_block_size = 1
    context.enable_progress_bars = False
    context.print_on_execution_start = False


@contextmanager
def _connect(address: str, workers: int | None) -> Iterator[Any]:
    """Ray, connected. A connection that the caller has made is used and left open."""
    with ExitStack() as stack:
        if address == LOCAL:
            stack.enter_context(mock.patch.dict(os.environ, _LOCAL_ENVIRONMENT))
        ray = import_extra("ray", "ray", "--ray")
        import_extra("ray.data", "ray", "--ray")
        if not ray.is_initialized():
            stack.callback(ray.shutdown)
            if address == LOCAL:
                _start_locally(ray, workers)
            else:
                _join_cluster(ray, address)
            logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        yield ray


def _start_locally(ray: Any, workers: int | None) -> None:
    # Ray reads the loopback setting when it is first imported, which may have been earlier.
    # With the dashboard and usage reports off it still starts their server, which then asks cloud
    # metadata addresses where it is running. No option prevents that, and we need none of it.
    with (
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        mock.patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init(
            LOCAL,
            num_cpus=workers,
            include_dashboard=False,
            log_to_driver=False,
            logging_level=logging.ERROR,
        )


def _join_cluster(ray: Any, address: str) -> None:
    if "://" in address:
        raise InputError(address, "Ray Data cannot run over Ray Client; run on a cluster node")
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError) as error:
        raise InputError(address, f"cannot join the Ray cluster: {error}") from None


@contextmanager
def _replayable(batches: Batches) -> Iterator[Batches]:
    """Put standard input in a file, which the reading task can open, and open again if it dies."""
    with tempfile.TemporaryDirectory() as folder:
        sources = list(batches.sources)
        for index, source in enumerate(sources):
            if isinstance(source, Source) and source.path is None:
                path = Path(folder, str(index))
                with path.open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer, copy)
                sources[index] = dataclasses.replace(source, path=str(path))
        yield dataclasses.replace(batches, sources=sources)
