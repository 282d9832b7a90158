import pytest

from spacy_irf.senses.long_forms import sense_key, tidy_long_form


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Magnetic Resonance Imaging", "magnetic resonance imaging"),
        ("multi-layer perceptron", "multilayer perceptrons"),
        ("signal-to-noise ratio", "signal to noise ratio"),
        ("regions of interest", "region of interest"),
        ("monoclonal antibodies", "monoclonal antibody"),
        ("principal component analyses", "principal component analysis"),
        ("Gaussian processes", "Gaussian process"),
        ("tumour necrosis factor", "tumor necrosis factor"),
        ("World Health Organisation", "the World Health Organization"),
        ("haemoglobin", "hemoglobin"),
        ("data centres", "data center"),
        ("Alzheimer’s disease", "Alzheimer disease"),
        ("research & development", "research and development"),
        ("Union europe\u0301enne", "Union Européenne"),
        ("arti\ufb01cial intelligence", "artificial intelligence"),
    ],
)
def test_spellings_share_a_sense(one, other):
    assert sense_key(one) == sense_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("hypertension", "hypotension"),
        ("region of interest", "return on investment"),
        ("recurrent neural network", "recursive neural network"),
        ("type 1 diabetes", "type 2 diabetes"),
        ("intensive care unit", "intermediate care unit"),
        ("磁共振成像", "计算机断层"),
        ("काम", "कम"),
        ("---", "***"),
    ],
)
def test_meanings_stay_apart(one, other):
    assert sense_key(one) != sense_key(other)


@pytest.mark.parametrize(
    ("short", "long", "tidy"),
    [
        ("MRI", "magnetic\r\n  resonance imaging", "magnetic resonance imaging"),
        ("MRI", "magnetic reso-\nnance imaging", "magnetic resonance imaging"),
        ("MRI", "magnetic reso\u00adnance imaging", "magnetic resonance imaging"),
        ("LTP", "long-\nterm potentiation", "long-term potentiation"),
        ("IL-6", "interleukin-\n6", "interleukin-6"),
        ("UE", "Union europe\u0301enne", "Union européenne"),
        ("AB", "a\x1b\x00b\u202e", "a b"),
    ],
)
def test_tidy(short, long, tidy):
    assert tidy_long_form(short, long) == tidy
