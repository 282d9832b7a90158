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
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

from spacy_irf.documents import Document
from spacy_irf.documents.extras import import_extra
from spacy_irf.documents.reading import Item
from spacy_irf.documents.sources import Source
from spacy_irf.errors import InputError
from spacy_irf.tools.extract.batches import Batch, Batches
from spacy_irf.tools.extract.workers import Extractor, Results, use_one_thread

LOCAL = "local"

MAX_ATTEMPTS = 3
# A local start patches Ray's private names. setup.cfg allows the same releases.
PATCHED_RELEASE = "2.61."

_READ_AHEAD_BYTES_PER_WORKER = 64_000_000
# Under `uv run`, Ray would upload the working folder to every worker.
_ENVIRONMENT = {"RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0"}
_LOCAL_ENVIRONMENT = _ENVIRONMENT | {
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
        attempts = ray.remote(_Attempts).options(num_cpus=0, label_selector=here).remote()
        # One row to start the reader. `range` would need a core, and wait for ever for one.
        dataset = ray.data.from_items([0])
        _configure(dataset.context, workers)
        # Ray warns that `max_retries` is deprecated, but has nothing in its place yet.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # The reader reserves no core, so that it cannot be starved by the actors that it feeds.
            dataset = dataset.map_batches(
                _read,
                fn_args=(batches,),
                batch_size=None,
                num_cpus=0,
                label_selector=here,
                max_retries=MAX_ATTEMPTS - 1,
            )
        dataset = dataset.map_batches(
            _Worker,
            fn_constructor_args=(extractor, attempts),
            batch_size=1,
            compute=ray.data.ActorPoolStrategy(min_size=1, max_size=workers, initial_size=workers),
            num_cpus=1,
        )
        try:
            for rows in dataset.iter_batches(batch_size=None, prefetch_batches=0):
                for result in map(pickle.loads, rows["pickled"]):
                    if isinstance(result, Exception):
                        raise result
                    yield result
        except (ray.exceptions.WorkerCrashedError, ray.exceptions.OutOfMemoryError):
            cause = f"the process that reads the input died {MAX_ATTEMPTS} times"
            raise ChildProcessError(f"{cause}, perhaps for lack of memory") from None


def _read(_seed: object, batches: Batches) -> Iterator[dict[str, Any]]:
    yield from map(_row, batches)


class _Attempts:
    """Counts the starts of each batch. Ray's own limit also counts those queued behind it."""

    def __init__(self) -> None:
        self._starts: Counter[int] = Counter()

    def start(self, number: int) -> int:
        self._starts[number] += 1
        return self._starts[number]


class _Worker:
    def __init__(self, extractor: Extractor, attempts: Any) -> None:
        use_one_thread()
        self._extractor = extractor
        self._attempts = attempts

    def __call__(self, rows: dict[str, Any]) -> dict[str, Any]:
        import ray

        batch = pickle.loads(rows["pickled"][0])
        if ray.get(self._attempts.start.remote(batch.number)) > MAX_ATTEMPTS:
            cause = f"its worker died {MAX_ATTEMPTS} times, perhaps for lack of memory"
            return _row(ChildProcessError(f"{_describe(batch)}: {cause}"))
        try:
            return _row(self._extractor(batch))
        except InputError as error:
            # A model that does not load. Raised here, it would reach the user inside a traceback.
            return _row(error)


def _describe(batch: Batch) -> str:
    ends = dict.fromkeys(map(_name, batch.items[:1] + batch.items[-1:]))
    return f"batch {batch.number} ({' to '.join(ends)})"


def _name(item: Item) -> str:
    if not isinstance(item, Document):
        return item.source
    return item.id if item.id.startswith(item.source) else f"{item.source}: {item.id}"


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
        environment = _LOCAL_ENVIRONMENT if address == LOCAL else _ENVIRONMENT
        stack.enter_context(mock.patch.dict(os.environ, environment))
        ray = import_extra("ray", "ray", "--ray")
        import_extra("ray.data", "ray", "--ray")
        if not ray.is_initialized():
            stack.callback(ray.shutdown)
            # Ray reads its environment when it is first imported, which may have been earlier.
            for_uv = "ray._private.ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV"
            stack.enter_context(mock.patch(for_uv, False, create=True))
            if address == LOCAL:
                _start_locally(ray, workers)
            else:
                _join_cluster(ray, address)
            logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        yield ray


def _start_locally(ray: Any, workers: int | None) -> None:
    if not ray.__version__.startswith(PATCHED_RELEASE):
        cause = f"needs Ray {PATCHED_RELEASE}x to stay on this machine, not {ray.__version__}"
        raise InputError("--ray local", f"{cause}: pip install 'spacy-irf[ray]'")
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
