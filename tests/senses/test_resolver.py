import pickle
import re

import pytest

from spacy_irf import Acronym
from spacy_irf.core.bundled import BUNDLED_INVENTORY
from spacy_irf.senses.inventory import bundled_inventory, is_well_known
from spacy_irf.senses.resolver import Resolver
from spacy_irf.senses.sense import Sense


def mentions(text):
    return [Acronym(each[0], *each.span()) for each in re.finditer(r"\b[A-Z]{2,}s?\b", text)]


def meanings(text, glossary=None, **settings):
    found = Resolver(glossary or {}, **settings).resolve(text, mentions(text))
    return [(each.long and each.long.lower().replace("-", " "), each.source) for each in found]


def test_the_inventory_knows_what_readers_know():
    assert meanings("The GPU ran out of RAM.") == [
        ("graphics processing unit", "inventory"),
        ("random access memory", "inventory"),
    ]


@pytest.mark.parametrize(
    ("text", "long"),
    [
        ("She withdrew cash from her bank account at an ATM with a card.", "automated teller"),
        ("The ATM switch forwards cells over a virtual circuit in the network.", "asynchronous"),
    ],
)
def test_the_context_chooses(text, long):
    best = Resolver({}).candidates(text, mentions(text), mentions(text)[0])[0]
    assert best.long.lower().startswith(long)


def test_a_long_form_elsewhere_in_the_text_has_offsets():
    text = "The Kestrel Valley Observatory lies north. Engineers at KVO like it, and KVO grows."
    for each in Resolver({}).resolve(text, mentions(text)):
        assert (each.long, each.source) == ("Kestrel Valley Observatory", "document")
        assert text[each.long_start_char : each.long_end_char] == each.long
        assert not each.is_definition and 0.6 <= each.link_score <= 1


def test_initials_alone_are_not_enough_and_the_unknown_stays_unknown():
    text = "We agreed at this meeting to move the ATM and the QZXV."
    found = meanings(text, threshold=0)
    assert found[0][0] != "at this meeting"
    assert found[1] == (None, None)


def test_the_threshold_decides_when_to_abstain():
    text = "Ask about the PA."
    (best, *others) = Resolver({}).candidates(text, mentions(text), mentions(text)[0])
    assert others and sum(each.probability for each in (best, *others)) < 1.001
    assert meanings(text) == [(None, None)]
    assert meanings(text, threshold=best.probability)[0][0] == best.long.lower()


GLOSSARY = {
    "DM": [
        Sense("DM", "decision maker", 9, {"approve": 8, "budget": 7, "owner": 6, "plan": 5}),
        Sense("DM", "direct message", 4, {"chat": 4, "send": 4, "channel": 3, "private": 3}),
    ],
    "GPU": [Sense("GPU", "ground power unit")],
}


def test_a_glossary_comes_first_and_its_evidence_chooses():
    assert meanings("Send a private DM in chat, not in the channel, on the GPU.", GLOSSARY) == [
        ("direct message", "glossary"),
        ("ground power unit", "glossary"),
    ]
    assert meanings("The DM must approve the budget plan.", GLOSSARY)[0][0] == "decision maker"


@pytest.mark.parametrize(
    ("long", "score", "source"),
    [
        ("good pump", 0.6, "glossary"),
        ("good pump", 0.95, "definition"),
        ("Ground power units", 0.6, "definition"),
    ],
)
def test_a_glossary_beats_only_a_doubtful_definition_of_another_sense(long, score, source):
    text = f"{long} (GPU)"
    defined = Acronym("GPU", len(long) + 2, len(long) + 5, long, 0, len(long), True, 1.0, score)
    (found,) = Resolver(GLOSSARY).resolve(text, [defined])
    assert (found.source, found.is_definition) == (source, source == "definition")


def last(question):
    return [float(each is question.candidates[-1]) for each in question.candidates]


def test_a_chooser_of_ones_own():
    resolver = pickle.loads(pickle.dumps(Resolver(GLOSSARY, chooser=last)))
    assert resolver.resolve("DM", mentions("DM"))[0].long == "direct message"
    with pytest.raises(ValueError, match="each of the 2 candidates for 'DM'"):
        meanings("DM", GLOSSARY, chooser=lambda _: [1.0])


def test_the_inventory_is_small_and_marks_the_well_known():
    assert BUNDLED_INVENTORY.stat().st_size <= 15_000_000
    assert [is_well_known(each) for each in ("URLs", "U.S.A.", "DMARC", "url")] == [1, 1, 0, 0]
    assert {each.language for each in bundled_inventory().senses("ONU")} >= {"fr"}


def test_a_name_comes_in_the_language_of_the_text():
    text = "Die Regierung hat sich mit der EU auf einen Plan geeinigt, der von den Ländern ist."
    assert meanings(text) == [("europäische union", "inventory")]
