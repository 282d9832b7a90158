"""Run the model over batches, in this process or in several."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any, TypeVar

from spacy_irf.documents import Document
from spacy_irf.documents.reading import parse_item
from spacy_irf.errors import InputError
from spacy_irf.tools.extract.batches import Batch, BatchResult
from spacy_irf.tools.extract.formats import OUTPUT_FORMATS, Layout
from spacy_irf.tools.model import Model

Results = Generator[BatchResult, None, None]

_Result = TypeVar("_Result")
_BATCHES_AHEAD_PER_WORKER = 3


def parse_batch(batch: Batch) -> tuple[list[Document], list[InputError]]:
    parsed = [parse_item(item) for item in batch.items]
    documents = [each for each in parsed if isinstance(each, Document)]
    return documents, [each for each in parsed if isinstance(each, InputError)]


@dataclass
class Extractor:
    """Turns a batch into output. The model is loaded once, in the process that first needs it."""

    model: Model
    output_format: str
    layout: Layout

    def __call__(self, batch: Batch) -> BatchResult:
        documents, errors = parse_batch(batch)
        encode = OUTPUT_FORMATS[self.output_format].encode
        data = encode(self.model, documents, self.layout) if documents else b""
        return BatchResult(batch.number, batch.digest, data, len(documents), errors)


def run_locally(
    work: Callable[[Batch], _Result], batches: Iterable[Batch], workers: int
) -> Generator[_Result, None, None]:
    """The results in order. Only a few batches are read ahead, so memory stays flat."""
    if workers == 1:
        yield from map(work, batches)
        return
    # Spawned, since a fork would copy the locks that the caller's other threads hold.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work,))
    pending: deque[Future[_Result]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_run_in_worker, batch))
            if len(pending) >= workers * _BATCHES_AHEAD_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise ChildProcessError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def use_one_thread() -> None:
    """Workers that each take every core only slow one another."""
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    # A spawned process imports the user's script first, and torch may have come with it.
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


_work: Callable[[Batch], Any]


def _start_worker(work: Callable[[Batch], Any]) -> None:
    global _work
    _work = work
    # Ctrl-C reaches every process, and one report of it is enough.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    use_one_thread()


def _exit_with_parent() -> None:
    """A pool's workers would wait for ever after their parent is killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _run_in_worker(batch: Batch) -> Any:
    return _work(batch)
