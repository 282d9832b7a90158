"""The commands of `python -m benchmarks.reproduce`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import spacy
import typer
from spacy.cli._util import setup_gpu

from benchmarks.page import replace_section
from benchmarks.reproduce import grid, mistakes, predictions, runner, tables, training
from benchmarks.reproduce.ensemble import predict_together
from benchmarks.reproduce.results import result_path
from scripts.convert import hold_out
from spacy_irf.errors import InputError
from spacy_irf.tools.pipeline import load_pipeline

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)
Gpu = Annotated[int, typer.Option(help="The GPU's number, or -1 for the CPU.")]
_REPEATABLE = typer.Option(help="May be given several times.")


@app.command()
def run(
    system: Annotated[list[str] | None, _REPEATABLE] = None,
    corpus: Annotated[list[str] | None, _REPEATABLE] = None,
    seed: Annotated[list[int] | None, _REPEATABLE] = None,
    gpu: Gpu = -1,
    force: Annotated[bool, typer.Option("--force", help="Repeat finished runs too.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the runs.")] = False,
) -> None:
    """Train and score the unfinished runs of the grid, or those selected."""
    runs = grid.select(system or (), corpus or (), seed or ())
    if not runs:
        raise typer.BadParameter("no run of the grid matches; name a --system to go beyond it")
    if dry_run:
        for each in runs:
            print(f"{each}: {'finished' if result_path(each).is_file() else 'to do'}")
    elif failed := runner.run_all(runs, gpu, force):
        sys.exit(f"failed: {', '.join(map(str, failed))}")


@app.command()
def probe(
    system: str,
    corpus: str = "danish",
    updates: Annotated[int, typer.Option(min=1)] = 3,
    gpu: Gpu = -1,
) -> None:
    """Make a system's first few updates with its real checkpoint, and store nothing."""
    (chosen,) = grid.select([system], [corpus], [grid.FIRST_SEED])
    if chosen.members:
        raise InputError(system, "is an ensemble; probe one of its members")
    config = training.compose_config(chosen, gpu)
    if not config["vars"]["epochs"]:
        raise InputError(system, "learns nothing, so it has no updates")
    setup_gpu(gpu)
    with TemporaryDirectory() as scratch:
        training.prepare(config, Path(scratch), *hold_out(predictions.read_part(corpus, "train")))
        steps = training.first_updates(Path(scratch), updates, gpu)
        for number, (loss, seconds) in enumerate(steps, 1):
            total = config["training"]["max_steps"]
            print(f"update {number} of {total}: loss {loss:.3f}, {seconds:.1f} s", flush=True)


@app.command()
def report(page: Path = Path("docs/reproduce.md")) -> None:
    """Rebuild the page's tables, and the plot beside it, from the stored results."""
    # No other command needs matplotlib.
    from benchmarks.reproduce.plot import draw_plot

    for name, content in tables.build_tables().items():
        replace_section(page, name, content)
    draw_plot(page.with_suffix(".png"))


@app.command()
def rescore(files: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    """Score dev predictions named CORPUS.json; by default, all that are stored."""
    paths = files or sorted(predictions.PREDICTIONS.glob("*/*.json"))
    if not paths:
        raise InputError(predictions.PREDICTIONS, "holds no predictions")
    for path in paths:
        gold = predictions.read_part(path.stem, "dev")
        found = predictions.read_predictions(path, gold)
        f1 = {part: 100 * each["f"] for part, each in predictions.score(gold, found).items()}
        low, high = (100 * bound for bound in predictions.bootstrap_interval(gold, found))
        print(
            f"{path}: macro F1 {f1['macro']:.2f} (95% interval {low:.1f} to {high:.1f}), "
            f"acronyms {f1['acronyms']:.2f}, long forms {f1['long_forms']:.2f}"
        )


@app.command()
def errors(system: str, corpus: str) -> None:
    """Print a fixed random sample of a system's dev errors, each with its stored verdict."""
    grid.check_name(system, grid.SYSTEMS)
    gold = predictions.read_part(corpus, "dev")
    found = predictions.read_predictions(predictions.stored_path(system, corpus), gold)
    texts = {each.id: each.text for each in gold}
    verdicts = mistakes.read_verdicts(system, corpus)
    everything = mistakes.find_mistakes(gold, found)
    sample = mistakes.draw_sample(everything)
    for each in sample:
        print(
            f"{each.key} ({verdicts.get(each.key, 'unsorted')}): {each.show(texts[each.text_id])}"
        )
    print(f"{len(sample)} of {len(everything)} errors")


@app.command()
def submit(models: list[str], corpus: str, output: Path, gpu: Gpu = -1) -> None:
    """Answer a corpus's unlabelled test set, in the shared task's format. Several models vote."""
    texts = predictions.read_part(corpus, "test")
    setup_gpu(gpu, silent=True)
    # `load_pipeline` would refuse the baselines that have no irf_acronyms.
    pipelines = [
        spacy.load(model) if Path(model, "meta.json").is_file() else load_pipeline(model)
        for model in models
    ]
    predictions.write_predictions(output, predict_together(pipelines, texts))
    print(f"{output}: {len(texts)} texts")


if __name__ == "__main__":
    try:
        app()
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
