"""The component's contract, with the bundled models."""

import dataclasses
import pickle
import subprocess
import sys
import unicodedata

import pytest
import spacy
from hypothesis import example, given
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc, DocBin, Span

from spacy_irf import InputError
from spacy_irf.core import storage
from spacy_irf.pipeline.wrapper import get_shim

TEXT = "Magnetic resonance imaging (MRI) is slow. Two MRIs were lost, and the USB drive too."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("irf_acronyms")
    return nlp


def summary(doc):
    return [(each.short, each.long, each.is_definition) for each in doc._.acronyms]


def span_rows(doc, key="acronyms"):
    return [(span.text, span.label_, span.id_) for span in doc.spans[key]]


@pytest.mark.parametrize("weights", ["default", "open"])
def test_records_and_spans(make_nlp, weights):
    doc = make_nlp(model={"weights": weights})(TEXT)
    long = "Magnetic resonance imaging"
    assert summary(doc) == [("MRI", long, True), ("MRIs", long, False), ("USB", None, False)]
    link = doc.spans["acronyms"][0].id_
    assert link
    assert span_rows(doc) == [
        (long, "LONG_FORM", link),
        ("MRI", "ACRONYM", link),
        ("MRIs", "ACRONYM", link),
        ("USB", "ACRONYM", ""),
    ]
    assert doc[4:5]._.long_form == doc[0:3]
    assert doc[3:5]._.long_form is None
    assert doc._.acronyms[2].link_score is None
    with pytest.raises(dataclasses.FrozenInstanceError):
        doc._.acronyms[0].short = "CT"
    assert "LONG_FORM" in displacy.render(doc, style="span", options={"spans_key": "acronyms"})


def test_found_through_entry_points_and_light_until_used():
    program = (
        "import spacy, sys; nlp = spacy.blank('da');"
        "assert 'spacy_irf.network.network' not in sys.modules;"
        f"nlp.add_pipe('irf_acronyms'); print(nlp({TEXT!r})._.acronyms[0].short)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "MRI"


def test_offsets_are_exact_inside_tokens_and_the_doc_is_left_alone(make_nlp):
    nlp = make_nlp(spans_key="short")
    doc = Doc(nlp.vocab, words=["A", "ground", "penetrating", "radar(GPR)survey", "of", "EU's"])
    doc.ents = [Span(doc, 5, 6, "ORG")]
    doc.spans["mine"] = [doc[0:2]]
    nlp(doc)
    assert summary(doc) == [("GPR", "ground penetrating radar", True), ("EU", None, False)]
    assert span_rows(doc, "short")[-1][0] == "EU's"
    assert (len(doc), doc.ents[0].label_, set(doc.spans)) == (6, "ORG", {"mine", "short"})


def test_results_survive_storage(nlp):
    doc = nlp(TEXT)
    copies = [
        *DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("xx").vocab),
        Doc(spacy.blank("xx").vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        pickle.loads(pickle.dumps(nlp))(TEXT),
        *nlp.pipe([TEXT] * 4, n_process=2, batch_size=1),
        nlp(nlp(TEXT)),
    ]
    for copy in copies:
        assert copy._.acronyms == doc._.acronyms
        assert span_rows(copy) == span_rows(doc)
        assert copy[4:5]._.long_form.text == "Magnetic resonance imaging"


def test_results_do_not_depend_on_batch_or_tokenizer(nlp, project_root):
    texts = (project_root / "assets/demo.txt").read_text("utf-8").split("\n") + ["", TEXT, "(UK)"]
    alone = [nlp(text)._.acronyms for text in texts]
    assert sum(map(len, alone)) > 5
    assert [doc._.acronyms for doc in nlp.pipe(texts)] == alone
    assert [doc._.acronyms for doc in nlp.pipe(texts[::-1], batch_size=3)] == alone[::-1]
    whole = [
        Doc(nlp.vocab, words=[text] if text else [], spaces=[False] * bool(text)) for text in texts
    ]
    assert [doc._.acronyms for doc in nlp.pipe(whole)] == alone


def test_long_texts_are_read_in_pieces_without_seams(nlp):
    sentence = "The crew checked the emergency locator transmitter (ELT) again. "
    mentions = nlp(sentence * 1200)._.acronyms
    assert len(mentions) == 1200
    assert {(each.long, each.is_definition) for each in mentions} == {
        ("emergency locator transmitter", True)
    }


def test_decomposed_accents_and_crlf_change_nothing(nlp):
    text = (
        "Le comité économique et\nsocial (CES) a voté.\n\nL'École normale supérieure (ÉNS) aussi."
    )
    rough = unicodedata.normalize("NFD", text).replace("\n", "\r\n")
    clean, other = nlp(text)._.acronyms, nlp(rough)._.acronyms
    assert len(clean) == 2
    assert [(each.score, each.link_score) for each in clean] == [
        (each.score, each.link_score) for each in other
    ]
    assert unicodedata.normalize("NFC", other[1].short) == "ÉNS"


FRAGMENTS = ["heat pump", " (HP)", "HP", "HPs", "(", ")", " ", "\n", "é", "\u0301", "\0", "İ", "ß"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=6), max_size=20).map("".join))
@example("\u0301")
@example("\u00ad")
@example("heat pump (HP\u0301) 𝐇𝐏 ǅ ﬁ")
def test_any_text_gives_true_offsets(nlp, text):
    doc = nlp(text)
    previous_end = 0
    for each in doc._.acronyms:
        assert each.short == text[each.start_char : each.end_char] != ""
        assert previous_end <= each.start_char
        previous_end = each.end_char
        assert 0 < each.score <= 1
        if each.long is not None:
            assert each.long == text[each.long_start_char : each.long_end_char] != ""
    assert sum(span.label_ == "ACRONYM" for span in doc.spans["acronyms"]) == len(doc._.acronyms)


def test_thresholds(make_nlp):
    text = "We met the BGN people (Tor) at a hall of fame (HLF) with Zed and Q7 or QRs."
    loose = make_nlp(threshold=0.01)(text)._.acronyms
    best = max(each.score for each in loose)
    strict = make_nlp(threshold=best)(text)._.acronyms
    assert 0 < len(strict) < len(loose)
    assert all(each.score == best for each in strict)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"threshold": 1.5}, "threshold must lie"),
        ({"gamma": 0}, "gamma must be"),
        ({"model": {"weights": "big"}}, "weights must be"),
        ({"model": {"width": 32}}, "set weights = null"),
    ],
)
def test_bad_settings(make_nlp, config, message):
    with pytest.raises(ValueError, match=message):
        make_nlp(**config)


def test_initialize_keeps_bundled_weights_and_null_does_not(make_nlp, nlp):
    kept, scratch = make_nlp(), make_nlp(model={"weights": None})
    kept.initialize()
    scratch.initialize()
    assert kept(TEXT)._.acronyms == nlp(TEXT)._.acronyms
    assert not get_shim(scratch.get_pipe("irf_acronyms").model).is_trained


def test_saved_pipeline_loads_without_the_bundled_files(make_nlp, tmp_path, monkeypatch):
    nlp = make_nlp(model={"weights": "open"})
    nlp.to_disk(tmp_path / "saved")
    expected = nlp(TEXT)._.acronyms
    monkeypatch.setattr(storage, "BUNDLED_WEIGHTS", tmp_path / "gone")
    loaded = spacy.load(tmp_path / "saved")
    loaded.initialize()
    assert loaded(TEXT)._.acronyms == expected
    with pytest.raises(InputError, match="reinstall"):
        make_nlp()(TEXT)


def test_glossary_fills_gaps_and_the_text_wins(make_nlp):
    doc = make_nlp(glossary={"USB": "universal serial bus", "MRI": "other"})(TEXT)
    usb = doc._.acronyms[-1]
    assert (usb.long, usb.long_start_char, usb.is_definition) == (
        "universal serial bus",
        None,
        False,
    )
    assert doc.spans["acronyms"][-1]._.long_form is None
    assert doc._.acronyms[1].long == "Magnetic resonance imaging"


def test_glossary_file_is_saved_with_the_pipeline(make_nlp, tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("short,long\nUSB,universal serial bus\n")
    make_nlp(glossary=str(path)).to_disk(tmp_path / "saved")
    path.unlink()
    assert spacy.load(tmp_path / "saved")(TEXT)._.acronyms[-1].long == "universal serial bus"
    with pytest.raises(InputError, match="terms.csv"):
        make_nlp(glossary=str(path))(TEXT)


def test_glossary_with_awkward_entries_is_saved(make_nlp, tmp_path):
    glossary = {
        "U.S.B.": "universal serial bus",
        "R&D": "100% research",
        "A:B=C": "odd",
        "US$": "$",
    }
    make_nlp(glossary=glossary).to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe("irf_acronyms").cfg["glossary"] == glossary
    assert loaded(TEXT)._.acronyms[-1].long == "universal serial bus"


@pytest.mark.parametrize(
    "glossary",
    [{"C16:0": "palmitic acid", "C16:1": "palmitoleic acid"}, {"HD": ["hard disk", "${HOME} dir"]}],
)
def test_a_glossary_that_would_break_the_config_is_not_saved_there(make_nlp, tmp_path, glossary):
    with pytest.raises(InputError, match="set_glossary"):
        make_nlp(glossary=glossary).to_disk(tmp_path)
    nlp = make_nlp()
    nlp.get_pipe("irf_acronyms").set_glossary(glossary)
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("irf_acronyms").cfg["glossary"] == glossary


def test_a_glossary_given_at_load_time_replaces_the_saved_one(make_nlp, tmp_path):
    make_nlp(glossary={"USB": "old"}).to_disk(tmp_path)
    config = {"components": {"irf_acronyms": {"glossary": {"USB": "new: v2"}}}}
    assert spacy.load(tmp_path, config=config)(TEXT)._.acronyms[-1].long == "new: v2"


def test_naming_other_weights_at_load_time_warns(make_nlp, tmp_path):
    make_nlp().to_disk(tmp_path)
    with pytest.warns(UserWarning, match="come from the 'default' model"):
        spacy.load(tmp_path, config={"components.irf_acronyms.model.weights": "open"})


@pytest.mark.parametrize("setting", [{"gamma": 10**6}, {"loss": "x"}, {"glossary": ["a"]}])
def test_unusable_settings_are_named(make_nlp, setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        make_nlp(**setting)(TEXT)


def test_vocabulary_stays_flat_in_memory_zones(make_nlp):
    nlp = make_nlp()
    sizes = []
    for number in range(3):
        with nlp.memory_zone():
            assert nlp(f"{TEXT} word{number}")._.acronyms
        sizes.append(len(nlp.vocab.strings))
    assert len(set(sizes)) == 1
