import json

import pytest
import spacy

from spacy_irf.cli import main
from spacy_irf.corpora import read_corpus
from spacy_irf.tools import evaluate_pipeline, load_pipeline
from spacy_irf.tools.finetune import save_pipeline


@pytest.fixture
def notes(project_root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return project_root / "assets/ward-notes"


def finetune(*arguments):
    return main(["finetune", *map(str, arguments)])


def weights(folder):
    return spacy.load(folder).get_pipe("irf_acronyms").model.to_bytes()


def test_it_learns_shorthand_in_plain_text_and_keeps_what_it_knew(notes, capsys):
    plain = "the window was opened a little after lunch at the request of the pt"
    assert not load_pipeline()(plain)._.acronyms
    assert finetune(notes, "--output", "mine") == 0
    printed = capsys.readouterr().out
    assert "50 learnt, 30 held out" in printed
    before, after = map(float, printed.split("acronyms")[1].split()[:2])
    assert after > before + 30

    nlp = spacy.load("mine")
    assert [each.short for each in nlp(plain)._.acronyms] == ["pt"]
    known = read_corpus(notes.parent / "sample/train.jsonl").texts
    old, new = (evaluate_pipeline(each, known).scores for each in (load_pipeline(), nlp))
    assert all(new[measure]["f"] > old[measure]["f"] - 0.03 for measure in ("acronyms", "links"))


def test_one_long_document_from_extract_is_enough_and_seeded(notes, tmp_path, capsys):
    text = "\n\n".join(f"Café {n} has a heat pump (HP). " + "It is warm. " * 40 for n in range(20))
    (tmp_path / "a.txt").write_text(text, "utf-8")
    assert main(["extract", "a.txt", "--format", "jsonl", "--with-text", "-o", "a.jsonl"]) == 0
    record = json.loads((tmp_path / "a.jsonl").read_bytes())
    (tmp_path / "a.jsonl").write_text(json.dumps(record, ensure_ascii=False), "cp1252")
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        options = ["--epochs", 1, "--seed", seed, "--encoding", "cp1252"]
        assert finetune("a.jsonl", "-o", folder, *options) == 0
    assert "8 learnt, 2 held out" in capsys.readouterr().out
    assert weights("a") == weights("b") != weights("c")


def test_other_components_stay_as_they_are(notes, capsys):
    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec")
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 96}
    model = {"@architectures": "spacy-irf.Encoded.v1", "tok2vec": listener, "width": 16}
    nlp.add_pipe("irf_acronyms", config={"model": model, "spans_key": "mine"})
    example = spacy.training.Example.from_dict(nlp.make_doc("An HP."), {})
    nlp.update([example], sgd=nlp.initialize(lambda: [example]))
    nlp.to_disk("base")
    assert finetune(notes, "--model", "base", "-o", "mine", "--epochs", 1, "--no-dev") == 0
    assert "before" not in capsys.readouterr().out
    assert weights("mine") != weights("base")
    encoders = {spacy.load(each).get_pipe("tok2vec").model.to_bytes() for each in ("base", "mine")}
    assert len(encoders) == 1


@pytest.mark.parametrize("output", [".", "kept", "kept/work.txt"])
def test_nothing_is_overwritten(notes, tmp_path, capsys, output):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept/work.txt").write_text("mine")
    assert finetune(notes, "-o", output) == 2
    assert "name a new or empty folder" in capsys.readouterr().err
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == ["kept", "work.txt"]
    assert (tmp_path / "kept/work.txt").read_text() == "mine"


def test_a_folder_filled_during_training_loses_neither_model(tmp_path):
    (tmp_path / "meta.json").write_text("mine")
    with pytest.raises(ValueError, match="the model is in") as error:
        save_pipeline(spacy.blank("de"), tmp_path)
    assert (tmp_path / "meta.json").read_text() == "mine"
    assert spacy.load(str(error.value).split("the model is in ")[1]).lang == "de"


LABELLED = '{"text": "An HP.", "spans": [{"start": 3, "end": 5, "label": "ACRONYM"}]}\n'


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ('{"text": "No.", "spans": []}', [], "no labelled acronyms"),
        ('{"acronyms": []}', [], 'line 1: has no "text"'),
        (LABELLED, [], "too little text"),
        (LABELLED, ["--dev", "data.jsonl"], "among those held out"),
        (LABELLED, ["--no-dev", "--model", "nowhere"], "not a model"),
    ],
)
def test_bad_input_is_explained(notes, tmp_path, capsys, content, options, cause):
    (tmp_path / "data.jsonl").write_text(content)
    assert finetune("data.jsonl", "-o", "mine", *options) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize("option", ["--epochs=0", "--learn-rate=nan", "--seed=-1"])
def test_bad_numbers_are_usage_errors(notes, capsys, option):
    with pytest.raises(SystemExit):
        finetune(notes, "-o", "mine", option)
    assert f"{option.split('=')[0]} must" in capsys.readouterr().err
