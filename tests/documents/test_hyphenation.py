import pytest

from spacy_irf.documents.hyphenation import mend_split_words


@pytest.mark.parametrize(
    ("page", "elsewhere", "mended"),
    [
        ("reso-\nnance, as", "", "resonance,\nas"),
        ("reso\xad\nnance as", "", "resonance\nas"),
        ("COVID-\n19 is", "", "COVID-19\nis"),
        ("non-\nEU states", "", "non-EU\nstates"),
        ("UNES-\nCO is", "UNESCO", "UNESCO\nis"),
        ("e-\nmail it", "an e-mail", "e-mail\nit"),
        ("high-\nspeed rail", "high, at speed", "high-speed\nrail"),
        ("data-\nbase is", "data, base and database", "database\nis"),
        ("pre-\nand post-war", "", "pre-\nand post-war"),
        ("a -\nb", "", "a -\nb"),
    ],
)
def test_a_split_word_is_spelled_as_elsewhere_in_the_document(page, elsewhere, mended):
    assert mend_split_words([page, elsewhere]) == [mended, elsewhere]
