from spacy_irf.senses.context import words_of
from spacy_irf.senses.inventory import bundled_inventory


def direction(text):
    return bundled_inventory().background.vectors.direction(words_of(text))


def test_texts_on_one_subject_point_the_same_way():
    music = direction("guitar")
    assert music @ direction("drummer") > music @ direction("kidney") + 0.3


def test_unknown_words_point_nowhere():
    assert not direction("qzxvw").any()
