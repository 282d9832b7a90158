import pytest

from scripts.bundle.open_text import OpenDocument
from scripts.inventory.merging import Merger
from scripts.inventory.mining import Use
from scripts.inventory.questions import without_definitions
from spacy_irf.senses.inventory import Inventory, bundled_inventory, pack


def merged(*long_forms):
    uses = [
        Use(OpenDocument("source", str(number), "en", "QZ near kidneys"), "QZ", ((0, 2),), long, ())
        for number, long in enumerate(long_forms)
    ]
    return Merger(uses, [], [], bundled_inventory().background).senses("QZ")


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("small and medium enterprise", "Small and Medium-Sized Enterprises"),
        ("forced expiratory volume in 1 second", "forced expiratory volume in one second"),
        ("glomerular filtration rate", "glomerular flitration rate"),
    ],
)
def test_rewordings_become_one_sense_with_the_usual_spelling(usual, other):
    assert [(each.long, each.documents) for each in merged(other, usual, usual)] == [(usual, 3)]


@pytest.mark.parametrize(
    "pair",
    [
        ("orthostatic hypertension", "orthostatic hypotension"),
        ("diabetes mellitus type 1", "diabetes mellitus type 2"),
        ("decision maker", "dark matter"),
    ],
)
def test_other_meanings_stay_apart(pair):
    assert {each.long for each in merged(*pair)} == set(pair)


def test_a_packed_inventory_gives_back_its_senses():
    (sense,) = merged("quiet zone", "quiet zone")
    (read,) = Inventory(pack([sense], bundled_inventory().background, {})).senses("qz")
    assert vars(read) == vars(sense)


def test_a_cut_definition_leaves_its_acronym():
    document = OpenDocument("source", "1", "en", "A quiet zone (QZ) is a QZ.")
    use = Use(document, "QZ", ((14, 16), (23, 25)), "quiet zone", (((2, 12), (14, 16)),))
    cut = without_definitions(use)
    assert (cut.document.text, cut.mentions) == ("A QZ is a QZ.", ((2, 4), (10, 12)))
