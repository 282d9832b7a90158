"""Taking runs from raw corpus to stored result, unattended."""

import json
import multiprocessing
import sys
import time
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import spacy
import torch
from filelock import FileLock, Timeout
from spacy.language import Language

from benchmarks.baselines.crf_wrapper import CrfShim
from benchmarks.machine import processor
from benchmarks.reproduce import predictions, training
from benchmarks.reproduce.ensemble import predict_together
from benchmarks.reproduce.grid import CORPORA, FIRST_SEED, JOINT, SYSTEMS, Run
from benchmarks.reproduce.results import Result, read_result, result_path, write_result
from scripts.convert import hold_out
from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write, read_text
from spacy_irf.pipeline.component import AcronymPipe
from spacy_irf.pipeline.factory import FACTORY_NAME
from spacy_irf.pipeline.wrapper import get_shim
from spacy_irf.records import LabelledText


def _gamma(nlp: Language) -> int | None:
    pipe = dict(nlp.pipeline).get(FACTORY_NAME)
    if not isinstance(pipe, AcronymPipe) or isinstance(get_shim(pipe.model), CrfShim):
        return None
    return pipe.gamma


class _Cost(NamedTuple):
    epochs: int
    cpu_seconds: float
    wall_seconds: float


def _train_and_choose(corpus: str) -> tuple[list[LabelledText], list[LabelledText]]:
    """Joint training holds out each corpus's own slice, so that none of them is learnt."""
    names = CORPORA if corpus == JOINT else (corpus,)
    parts = [hold_out(predictions.read_part(name, "train")) for name in names]
    trains, chooses = zip(*parts, strict=True)
    return list(chain(*trains)), list(chain(*chooses))


def _train(run: Run, gpu: int) -> _Cost:
    config = training.compose_config(run, gpu)
    before = _Cost(0, 0.0, 0.0)
    if SYSTEMS[run.system].joint_stage and run.corpus != JOINT:
        joint = run._replace(corpus=JOINT)
        before = _train_once(joint, gpu)
        config["components"][FACTORY_NAME] = {"source": str(joint.folder / "model-best")}
    training.prepare(config, run.folder, *_train_and_choose(run.corpus))
    cpu_start, wall_start = time.process_time(), time.perf_counter()
    training.fit(run.folder, gpu)
    return _Cost(
        before.epochs + config["vars"]["epochs"],
        before.cpu_seconds + time.process_time() - cpu_start,
        before.wall_seconds + time.perf_counter() - wall_start,
    )


def _train_once(run: Run, gpu: int) -> _Cost:
    """For a model that several runs start from. Its stored cost marks it as finished."""
    run.folder.mkdir(parents=True, exist_ok=True)
    path = run.folder / "cost.json"
    with FileLock(run.folder / "running.lock"):
        if not path.is_file():
            cost = _train(run, gpu)
            with atomic_write(path) as stream:
                json.dump(cost._asdict(), stream)
    return _Cost(**json.loads(read_text(path)))


def _train_members(run: Run, gpu: int) -> _Cost:
    """Models are not kept in the repository, so a finished member may need training again."""
    results = []
    for member in run.members:
        member.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(member.folder / "running.lock"):
            if not (result_path(member).is_file() and (member.folder / "model-best").is_dir()):
                measure(member, gpu)
        results.append(read_result(result_path(member)))
    return _Cost(
        max(each.epochs for each in results),
        sum(each.cpu_seconds for each in results),
        sum(each.wall_seconds for each in results),
    )


def measure(run: Run, gpu: int = -1) -> Result:
    cost = _train_members(run, gpu) if run.members else _train(run, gpu)
    pipelines = [spacy.load(each.folder / "model-best") for each in run.members or [run]]
    _, choose = _train_and_choose(run.corpus)
    dev = predictions.read_part(run.corpus, "dev")
    found = predict_together(pipelines, dev)
    result = Result(
        *run,
        dev=predictions.score(dev, found),
        choose=predictions.score(choose, predict_together(pipelines, choose)),
        dev_macro_interval=predictions.bootstrap_interval(dev, found),
        gamma=_gamma(pipelines[0]),
        epochs=cost.epochs,
        cpu_seconds=round(cost.cpu_seconds, 1),
        wall_seconds=round(cost.wall_seconds, 1),
        threads=torch.get_num_threads(),
        device=torch.cuda.get_device_name(gpu) if gpu >= 0 else processor(),
    )
    if run.seed == FIRST_SEED:
        predictions.write_predictions(predictions.stored_path(run.system, run.corpus), found)
    # Last, because it is what marks the run as finished.
    write_result(result)
    return result


def measure_unless_taken(run: Run, gpu: int = -1, force: bool = False) -> None:
    """The lock ends with its process, so an interrupted run is simply started again."""
    run.folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(run.folder / "running.lock").acquire(blocking=False)
    except Timeout:
        print(f"{run}: left to the process that is running it")
        return
    with lock:
        if force or not result_path(run).is_file():
            print(f"{run}: started", flush=True)
            print(f"{run}: dev macro F1 {100 * measure(run, gpu).dev['macro']['f']:.2f}")


def _work(run: Run, gpu: int, force: bool) -> None:
    try:
        measure_unless_taken(run, gpu, force)
    except InputError as error:
        sys.exit(f"error: {error}")


def run_all(runs: Iterable[Run], gpu: int = -1, force: bool = False) -> list[Run]:
    """Return the runs that failed. Each has its own process, so that the rest outlive it."""
    failed = []
    for run in runs:
        if force or not result_path(run).is_file():
            process = multiprocessing.get_context("spawn").Process(
                target=_work, args=(run, gpu, force)
            )
            process.start()
            process.join()
            if process.exitcode:
                failed.append(run)
    return failed
