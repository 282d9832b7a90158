"""The runner, in a scratch project whose "danish" corpus is our own sample."""

import hashlib
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from filelock import FileLock
from spacy.tokens import DocBin
from spacy.util import load_model_from_config
from spacy.vocab import Vocab
from typer.testing import CliRunner

from benchmarks.reproduce import mistakes, predictions, runner, tables, training
from benchmarks.reproduce.__main__ import app
from benchmarks.reproduce.ensemble import vote
from benchmarks.reproduce.grid import ABLATIONS, SYSTEMS, Run, select
from benchmarks.reproduce.results import read_results, result_path, write_result
from spacy_irf.corpora import read_corpus
from spacy_irf.errors import InputError
from spacy_irf.pipeline.wrapper import get_shim
from spacy_irf.records import LabelledText, Labels

RULE = Run("rule", "danish", 0)
RULE_PREDICTIONS = Path("benchmarks/predictions/rule/danish.json")


@pytest.fixture
def project(project_root, tmp_path, monkeypatch):
    assets = []
    for part, source in (("train", "train"), ("dev", "dev"), ("test", "dev")):
        records = []
        for number, each in enumerate(
            read_corpus(project_root / f"assets/sample/{source}.jsonl").texts
        ):
            labels = {"acronyms": each.labels.acronyms, "long-forms": each.labels.long_forms}
            records.append(
                {"ID": str(number), "text": each.text, **(labels if part != "test" else {})}
            )
        name, data = f"assets/data/sdu22/danish/{part}.json", json.dumps(records[:25]).encode()
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
        url, checksum = (tmp_path / name).as_uri(), hashlib.md5(data).hexdigest()
        assets.append({"dest": name, "url": url, "checksum": checksum})
    (tmp_path / "project.yml").write_text(json.dumps({"assets": assets}))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(project_root)
    monkeypatch.setenv("IRF_DATA", str(tmp_path / "assets/data"))
    return tmp_path


@pytest.fixture
def shrink(monkeypatch, tiny_encoder):
    """Gives a system the tiny encoder and one epoch."""

    def apply(name):
        overrides = {**SYSTEMS[name].overrides, "vars.epochs": 1, "training.batcher.size": 100}
        if "compact" not in SYSTEMS[name].configs:
            overrides["components.transformer.model.name"] = str(tiny_encoder)
            overrides["components.transformer.model.transformer_config"] = {}
        monkeypatch.setitem(SYSTEMS, name, replace(SYSTEMS[name], overrides=overrides))

    return apply


def invoke(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def config_of(name, gpu=-1):
    return training.compose_config(Run(name, "danish", 3), gpu)


def texts_in(folder, part):
    return {doc.text for doc in DocBin().from_disk(folder / f"{part}.spacy").get_docs(Vocab())}


def test_selection():
    grid = select()
    assert len(grid) == len(set(grid))
    assert not any(SYSTEMS[run.system].needs_gpu for run in grid)
    assert sum(run.system == "compact" for run in grid) == 7 * 5
    assert select(corpora=["persian"], seeds=[4]) == [Run("compact", "persian", 4)]
    assert len(select(["irf-roberta-large"])) == 2 * 5
    assert select(["rule"], ["french"], [7]) == [Run("rule", "french", 7)]
    with pytest.raises(InputError, match="klingon: is not one of danish"):
        select(corpora=["klingon"])


@pytest.mark.parametrize("name", [name for name in SYSTEMS if not SYSTEMS[name].members])
def test_every_config_builds(name):
    config = config_of(name)
    assert load_model_from_config(config, auto_fill=True).pipe_names == config["nlp"]["pipeline"]
    assert config.interpolate()["training"]["seed"] == 3


def test_every_ablation_changes_something():
    names = ("compact", "compact-published", "adversarial", *ABLATIONS)
    configs = [config_of(name).to_str() for name in names]
    assert len(set(configs)) == len(configs)


@pytest.mark.parametrize(
    "baseline, rival",
    [("bilstm-crf", "compact"), ("minilm-crf", "minilm"), ("roberta-crf", "irf-roberta-large")],
)
def test_crf_baselines_get_the_same_budget_and_encoder(baseline, rival):
    def recipe(name):
        config = config_of(name)
        scale = config["components"]["irf_acronyms"]["model"].get("learn_rate_scale")
        return config["vars"], config["training"], config["components"].get("transformer"), scale

    assert recipe(baseline) == recipe(rival)


def test_layers_change_only_what_they_name():
    base, large = (config_of(name).interpolate() for name in ("irf-bert-base", "irf-roberta-large"))
    assert large["components"]["transformer"]["model"]["name"] == "FacebookAI/xlm-roberta-large"
    schedules = [config["training"]["optimizer"]["learn_rate"] for config in (base, large)]
    assert schedules[1] == {**schedules[0], "rate": 2e-5}
    pipe = large["components"]["irf_acronyms"]
    assert pipe["loss"]["@losses"] == "spacy-irf.InTrust.v1"
    assert pipe["model"]["long_form_tagger"] == {"@architectures": "spacy-irf.PublishedTagger.v1"}
    assert "tok2vec" in pipe["model"]


def test_mixed_precision_is_for_the_gpu():
    models = [config_of("bert-crf", gpu)["components"]["transformer"]["model"] for gpu in (-1, 0)]
    assert [model["mixed_precision"] for model in models] == [False, True]


@pytest.mark.parametrize("name", ["bilstm-crf", "ner", "compact", "minilm-crf", "irf-bert-large"])
def test_a_run_stores_a_result_that_its_predictions_bear_out(name, project, shrink):
    shrink(name)
    run = Run(name, "danish", 0)
    result = runner.measure(run)
    assert read_results(name, "danish") == [result]
    assert (result.gamma is None) == (name not in ("compact", "irf-bert-large"))
    assert f"macro F1 {100 * result.dev['macro']['f']:.2f} " in invoke("rescore")
    meta = json.loads((run.folder / "model-best/meta.json").read_text())
    assert meta["performance"]["irf_macro_f"] == pytest.approx(result.choose["macro"]["f"])

    train, choose = (texts_in(run.folder, part) for part in ("train", "choose"))
    assert choose and train.isdisjoint(choose)
    assert train | choose == {each.text for each in predictions.read_part("danish", "train")}


def test_an_ensemble_trains_only_the_members_that_it_lacks(project, shrink, monkeypatch):
    shrink("compact")
    monkeypatch.setitem(SYSTEMS, "compact", replace(SYSTEMS["compact"], seeds=3))
    monkeypatch.setitem(SYSTEMS, "ensemble", replace(SYSTEMS["ensemble"], members=("compact",)))
    first = runner.measure(Run("compact", "danish", 0))
    result = runner.measure(Run("ensemble", "danish", 0))
    members = read_results("compact", "danish")
    assert members[0] == first
    assert len(members) == 3
    assert result.cpu_seconds == pytest.approx(sum(each.cpu_seconds for each in members))
    assert f"ensemble/danish.json: macro F1 {100 * result.dev['macro']['f']:.2f}" in invoke(
        "rescore"
    )


def test_joint_training_is_done_once_and_each_corpus_continues_from_it(
    project, shrink, monkeypatch
):
    texts = predictions.read_part("danish", "train")
    parts = {"danish": texts[:15], "spanish": texts[15:]}
    monkeypatch.setattr(runner, "CORPORA", tuple(parts))
    monkeypatch.setattr(predictions, "read_part", lambda corpus, part: parts[corpus])
    shrink("joint")
    joint = Run("joint", "all", 0).folder
    danish = runner.measure(Run("joint", "danish", 0))
    cost = (joint / "cost.json").read_text()
    runner.measure(Run("joint", "spanish", 0))
    assert (joint / "cost.json").read_text() == cost
    assert danish.epochs == 4 + 1
    assert danish.cpu_seconds > json.loads(cost)["cpu_seconds"]

    folders = [Run("joint", corpus, 0).folder for corpus in parts]
    for part in ("train", "choose"):
        assert texts_in(joint, part) == set().union(*(texts_in(each, part) for each in folders))
    # Only the joint stage asks for this size.
    pipe = spacy.load(folders[0] / "model-best").get_pipe("irf_acronyms")
    assert get_shim(pipe.model).network.settings.word_rows == 32768


def test_most_members_must_mark_a_span_and_the_commonest_boundaries_win():
    ballots = [[(0, 9), (20, 25)], [(4, 9), (20, 25)], [(4, 9)], [(2, 9), (30, 35)], []]
    found = vote([{"1": Labels(long_forms=ballot)} for ballot in ballots])
    assert found == {"1": Labels(long_forms=[(4, 9)])}


def test_a_failed_run_does_not_stop_the_next_and_a_finished_one_is_skipped(project):
    broken = Run("rule", "spanish", 0)
    assert runner.run_all([broken, RULE]) == [broken]
    assert read_results("rule", "danish")[0].dev["acronyms"]["f"] > 0.5
    shutil.rmtree("training")
    invoke("run", "--system", "rule", "--corpus", "danish")
    assert not Path("training").exists()
    listing = invoke("run", "--system", "rule", "--dry-run")
    assert listing == "rule/danish/seed-0: finished\nrule/spanish/seed-0: to do\n"


def test_a_run_that_another_process_holds_is_left_alone(project):
    RULE.folder.mkdir(parents=True)
    with FileLock(RULE.folder / "running.lock"):
        runner.measure_unless_taken(RULE)
    assert not result_path(RULE).exists()
    runner.measure_unless_taken(RULE)
    RULE_PREDICTIONS.unlink()
    runner.measure_unless_taken(RULE, force=True)
    assert RULE_PREDICTIONS.exists()


def test_only_the_first_seed_keeps_predictions(project):
    runner.measure(RULE._replace(seed=1))
    assert not RULE_PREDICTIONS.exists()


def test_probe_updates_and_stores_nothing(project, shrink):
    shrink("irf-roberta-large")
    assert invoke("probe", "irf-roberta-large", "--updates", 2).count(": loss ") == 2
    assert sorted(path.name for path in project.iterdir()) == ["assets", "project.yml"]


def test_submission_has_the_shared_tasks_format_without_text(project):
    runner.measure(RULE)
    invoke("submit", RULE.folder / "model-best", "danish", "out.json")
    records = json.loads(Path("out.json").read_text())
    assert records[0] == {"ID": "0", "acronyms": [[26, 29]], "long-forms": [[4, 24]]}
    assert records == json.loads(RULE_PREDICTIONS.read_text())


@pytest.mark.parametrize(
    "records, message",
    [
        ([], "predictions for 0 of the 1"),
        ([{"ID": "1"}, {"ID": "1"}], "record 2: the ID 1 is repeated"),
        ([{"ID": "2"}], "not in this corpus"),
        ([{"ID": "1", "acronyms": [[0, 9]]}], "does not lie in the text"),
    ],
)
def test_predictions_for_other_texts_are_refused(records, message, tmp_path):
    (tmp_path / "danish.json").write_text(json.dumps(records))
    with pytest.raises(InputError, match=message):
        predictions.read_predictions(tmp_path / "danish.json", [LabelledText("1", "HP", Labels())])


def test_a_wrong_boundary_is_a_false_and_a_missed_span():
    text = "A heat pump (HP), a DC fan"
    gold = [LabelledText("7", text, Labels([(13, 15), (20, 22)], [(2, 11)]))]
    found = mistakes.find_mistakes(gold, {"7": Labels([(13, 15)], [(7, 11)])})
    assert {each.key: each.show(text) for each in found} == {
        "7 missed acronyms 20 22": "A heat pump (HP), a ⟦DC⟧ fan",
        "7 false long_forms 7 11": "A heat ⟦pump⟧ (HP), a DC fan | label: ⟦heat pump⟧",
        "7 missed long_forms 2 11": "A ⟦heat pump⟧ (HP), a DC fan | found: ⟦pump⟧",
    }


def test_errors_are_listed_with_their_verdicts_and_counted_in_the_report(project, monkeypatch):
    monkeypatch.setattr(mistakes, "SAMPLE_SIZE", 3)
    runner.measure(RULE)
    *lines, total = invoke("errors", "rule", "danish").splitlines()
    assert len(lines) == 3 and total.startswith("3 of ")
    keys = [line.partition(" (unsorted): ")[0] for line in lines]
    path = mistakes.VERDICTS / "rule/danish.json"
    path.parent.mkdir(parents=True)
    verdicts = dict(zip(keys, ("label", "label", "unclear"), strict=True))
    path.write_text(json.dumps({"version": 1, "verdicts": verdicts}))
    assert "(unsorted)" not in invoke("errors", "rule", "danish")
    assert "| `danish` | `rule` | 0 | 2 | 1 |" in tables.build_tables()["verdicts"]


def test_bootstrap_interval_follows_the_binomial():
    right, wrong = Labels([(0, 1)], [(2, 3)]), Labels([(2, 3)], [(0, 1)])
    gold = [LabelledText(str(number), "a b", right) for number in range(100)]
    found = {each.id: right if number % 2 else wrong for number, each in enumerate(gold)}
    assert predictions.bootstrap_interval(gold, found) == pytest.approx([0.4, 0.6], abs=0.015)


def test_report_shows_what_is_measured_and_marks_the_rest(project, project_root):
    page = Path(shutil.copy(project_root / "docs/reproduce.md", project))
    measured = runner.measure(RULE)
    for seed, f1 in enumerate((0.8, 0.9)):
        dev = {**measured.dev, "macro": {"f": f1}}
        write_result(replace(measured, system="compact", seed=seed, dev=dev))
    invoke("report", "--page", page)
    text = page.read_text("utf-8")
    assert f"(`rule`) | {100 * measured.dev['macro']['f']:.2f} | *70.21* |" in text
    assert "(`rule`) | not measured | *56.67* | not measured |" in text
    assert "| `danish` | 85.00 ± 7.07 (2) |" in text
    assert text.count("(`bert-crf-cpu`)") == 1
    assert "(`bert-crf-cpu`) | not measured | *86.73* |" in text
    assert page.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    invoke("report", "--page", page)
    assert page.read_text("utf-8") == text


@pytest.mark.parametrize("content, message", [('{"version": 2}', "newer"), ("[", "not a result")])
def test_unreadable_results_are_refused(content, message, project):
    result_path(RULE).parent.mkdir(parents=True)
    result_path(RULE).write_text(content)
    with pytest.raises(InputError, match=message):
        read_results("rule", "danish")
