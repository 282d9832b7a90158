from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
import spacy

from spacy_irf import InputError, tools
from spacy_irf.core import batching
from spacy_irf.documents import Document
from spacy_irf.tools import annotate, find_acronyms, load_pipeline, pipeline

MRI = "magnetic resonance imaging"
DEFINITION = f"We used {MRI} (MRI) in the study. "


def document(text):
    return Document("id", text, "source")


@pytest.fixture(scope="module")
def nlp():
    return load_pipeline()


@pytest.mark.parametrize(("model", "weights"), [(None, "default"), ("open", "open")])
def test_bundled_models(model, weights):
    nlp = load_pipeline(model)
    assert nlp.config["components"]["irf_acronyms"]["model"]["weights"] == weights
    assert [(each.short, each.long) for each in nlp(DEFINITION)._.acronyms] == [("MRI", MRI)]


def test_a_saved_pipeline_keeps_its_glossary_unless_given_another(tmp_path):
    saved = spacy.blank("en")
    saved.add_pipe("irf_acronyms", name="renamed").set_glossary({"MRI": "saved"})
    saved.to_disk(tmp_path)
    for glossary, expected in ((None, "saved"), ({"MRI": "given"}, "given")):
        doc = load_pipeline(tmp_path, glossary)("The patient had an MRI scan.")
        assert [each.long for each in doc._.acronyms] == [expected]


def test_what_is_not_our_pipeline_is_an_input_error(tmp_path):
    for model in ("no-such-model", "", tmp_path):
        with pytest.raises(InputError, match="not a model"):
            load_pipeline(model)
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="has no irf_acronyms component"):
        load_pipeline(tmp_path)
    (tmp_path / "meta.json").write_text("{")
    with pytest.raises(InputError, match="cannot load the pipeline"):
        load_pipeline(tmp_path)


def test_a_book_past_spacys_limit_is_linked_from_end_to_end(nlp):
    filler = "extraordinarily uncharacteristically\n" * 28_000
    assert len(filler) > spacy.blank("xx").max_length
    [(_, acronyms)] = find_acronyms(nlp, [document(f"{DEFINITION}{filler}The MRI was slow.")])
    assert [each.long for each in acronyms] == [MRI, MRI]


def test_an_endless_stream_is_read_one_batch_ahead(nlp, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_CHARACTERS", 12)
    numbers = count()
    pairs = annotate(nlp, (document(f"text {number}") for number in numbers))
    for number in range(3):
        read, doc = next(pairs)
        assert read.text == doc.text == f"text {number}"
    assert next(numbers) == 4


def test_empty_documents_still_fill_a_batch():
    batches = pipeline.batch_documents([document("")] * (batching.BATCH_TEXTS + 1))
    assert list(map(len, batches)) == [batching.BATCH_TEXTS, 1]


def test_finding_acronyms_leaves_the_vocabulary_as_it_was(nlp):
    before = len(nlp.vocab.strings)
    results = list(find_acronyms(nlp, (document(f"{DEFINITION}word{n}") for n in range(20))))
    assert len(nlp.vocab.strings) == before
    assert [[each.long for each in acronyms] for _, acronyms in results] == [[MRI]] * 20


def test_every_public_name_resolves():
    assert [getattr(tools, name).__name__ for name in tools.__all__] == tools.__all__
    assert not hasattr(tools, "Document")


@pytest.mark.parametrize("filler", ["=", "_", "*_", "(", "'s", "US$", "abc:"])
def test_a_long_run_of_punctuation_is_one_token(nlp, filler):
    [(_, doc)] = annotate(nlp, [document(f"Title\nab{filler * 4000}\n{DEFINITION}")])
    assert len(doc[2]) == 2 + 4000 * len(filler)
    assert doc._.acronyms[-1].long == MRI


@pytest.mark.parametrize("lang", ["xx", "fr"])
def test_ordinary_text_keeps_its_tokens_and_the_pipeline_can_be_saved(tmp_path, lang):
    plain = spacy.blank(lang)
    plain.add_pipe("irf_acronyms")
    plain.to_disk(tmp_path)
    load_pipeline(tmp_path).to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    chinese = "我们使用磁共振成像(MRI)，效果很好。" * 30
    address = f"(https://example.org/{'page/' * 60})."
    text = f"{DEFINITION}{'=' * 100} anti-inflammatoire {address} {chinese}"
    assert [each.text for each in loaded.make_doc(text)] == [each.text for each in plain(text)]
    assert len(loaded.make_doc("=" * 200)) == 1


def test_texts_without_words_have_no_acronyms(nlp):
    assert [found for _, found in find_acronyms(nlp, map(document, ["", " ", "\n"]))] == [[]] * 3


def test_a_doc_made_while_acronyms_are_found_keeps_its_words(monkeypatch):
    """As another thread's `nlp(text)` would be."""
    nlp, made = load_pipeline(), []
    component = nlp.get_pipe("irf_acronyms")
    predict = component.predict
    monkeypatch.setattr(
        component, "predict", lambda docs: made.append(nlp.make_doc("zebu")) or predict(docs)
    )
    list(find_acronyms(nlp, [document(DEFINITION)]))
    assert "zebu" in nlp.vocab.strings and made[0].text == "zebu"


@pytest.mark.parametrize("other_components", [[], ["sentencizer"]])
def test_threads_share_a_pipeline(other_components):
    nlp = load_pipeline()
    for name in other_components:
        nlp.add_pipe(name)

    def work(number):
        text = f"{DEFINITION}{' '.join(f'word{number}x{n}' for n in range(50))}"
        if number % 3:
            [(_, acronyms)] = find_acronyms(nlp, [document(text)])
        else:
            [(_, doc)] = annotate(nlp, [document(text)])
            assert doc.text == text
            acronyms = doc._.acronyms
        return acronyms[0].long

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(60))) == [MRI] * 60
    assert "word0x0" in nlp.vocab.strings and "word1x0" not in nlp.vocab.strings
