import re
from itertools import product

import pytest

from spacy_irf.core.letters import mention_key
from spacy_irf.core.linking import link_mentions
from spacy_irf.records import Detection


def link(marked, glossary=None, **options):
    """Links a text in which {long forms}, [their acronyms] and <other detections> are marked."""
    text, detections, long_form = "", [], None
    for part in re.split(r"(\{.*?\}|\[.*?\]|<.*?>)", marked):
        mark = part[:1] if part[:1] in ("{", "[", "<") else ""
        part = part[1:-1] if mark else part
        extent = len(text), len(text) + len(part)
        text += part
        if mark == "{":
            long_form = extent
        elif mark:
            detections.append(Detection(extent, 0.9, *[long_form, 0.8] * (mark == "[")))
    return [(m.short, m.long) for m in link_mentions(text, detections, glossary or {}, **options)]


def test_plurals_possessives_and_compounds_link():
    found = link("{heat pump} [HP]. HPs, HP's, HP-Anlage, l'HP, not HPV, hp, sHP or HP-2.")
    assert found == [(short, "heat pump") for short in ("HP", "HPs", "HP", "HP", "HP")]


def test_singular_of_a_plural_definition_links():
    assert link("{heat pumps} [HPs]: one HP.")[1] == ("HP", "heat pumps")


def test_nearest_preceding_definition_wins_and_early_mentions_take_the_first():
    found = link("HP. {heat pump} [HP], HP. {high pressure} [HP], HP.")
    assert [long for _, long in found] == ["heat pump"] * 3 + ["high pressure"] * 2


def test_a_defined_acronym_is_found_inside_an_undefined_compound():
    assert link("{heat pump} [HP]. <HP-PV> units") == [("HP", "heat pump")] * 2


def test_numbered_relatives_stay_apart():
    assert link("{interleukin} [IL] and <IL-6>")[1] == ("IL-6", None)


@pytest.mark.parametrize("short", ["C", "at", "In"])
def test_ambiguous_short_strings_are_not_searched_for(short):
    assert len(link(f"{{some term}} [{short}]. {short} the end.")) == 1


def test_lower_case_forms_link_once_defined():
    assert link("{miles per hour} [mph], 5 mph")[1] == ("mph", "miles per hour")
    assert len(link("{miles per hour} [mph], 5 mph", search=False)) == 1


def test_many_definitions_take_the_linear_search():
    marked = " ".join(f"{{term {n}}} [T{n}X]" for n in range(100))
    assert link(marked + " T7X, T7XY")[100:] == [("T7X", "term 7")]


def test_glossary_covers_plurals():
    assert link("<CPUs>", {"CPU": "processor"}) == [("CPUs", "processor")]


def test_keys():
    assert mention_key("U.S.") == mention_key("US") != mention_key("us")
    assert mention_key("IL‐6") == mention_key("IL6")
    assert mention_key("Ras") == "Ras"


@pytest.mark.parametrize(("second", "expected"), [(0.8, "heat pump"), (0.95, "hospital")])
def test_a_doubtful_definition_does_not_replace_a_sure_one(second, expected):
    text = "heat pump (HP), hospital (HP)"
    detections = [Detection((11, 13), 1, (0, 9), 0.99), Detection((26, 28), 1, (16, 24), second)]
    last = link_mentions(text, detections, {})[1]
    assert (last.long, last.is_definition) == (expected, expected == "hospital")
    assert link_mentions(text.replace("hospital", "hot pipe"), detections, {})[1].is_definition


def test_the_search_passes_over_headings_and_numerals():
    assert len(link("{information technology} [IT].\nWHY IT MATTERS\nCALL IT")) == 1
    found = link("{intravenous} [IV]. Stage IV, type IV, Henry IV. The IV line, and IV <CT>.")
    assert [short for short, _ in found] == ["IV", "IV", "IV", "CT"]


def test_a_lettered_relative_stays_apart():
    assert link("{heat pump} [HP] and <R-HP>")[1] == ("R-HP", None)


def test_plurals_in_es_link():
    assert link("{operating system} [OS]. Most OSes.")[1] == ("OSes", "operating system")
    assert link("{operating systems} [OSes]. One OS.")[1] == ("OS", "operating systems")


def test_acronyms_that_share_a_first_word_are_not_tried_one_by_one():
    class Text(str):
        looks = 0

        def __getitem__(self, key):
            Text.looks += 1
            return super().__getitem__(key)

        def startswith(self, *arguments):
            Text.looks += 1
            return super().startswith(*arguments)

    shorts = ["H-" + "".join(letters) for letters in product("ABCDEFG", repeat=3)]
    text = Text("".join(f"long {short} and {short}. " for short in shorts))
    detections = [
        Detection(each.span(2), 1.0, each.span(1), 1.0)
        for each in re.finditer(r"(long) (\S+)", text)
    ]
    assert [each.short for each in link_mentions(text, detections, {})[1::2]] == shorts
    assert Text.looks < 30 * len(shorts)
