import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_irf import Acronym
from spacy_irf.documents import Document, read_documents
from spacy_irf.documents.document import Entry
from spacy_irf.tools import expand_document, expand_text
from spacy_irf.tools.entries import apply_entries
from spacy_irf.tools.expand.outputs import Output

MRI = "magnetic resonance imaging"
DEFINITION = f"{MRI} (MRI). "


@pytest.fixture(scope="module")
def expand(by_rule):
    def expanded(text, *long_forms, glossary=None):
        return expand_text(text, by_rule(text, *long_forms, glossary=glossary)[1])

    return expanded


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("An MRI\r\n\ton a GPU. ", f"An MRI ({MRI})\r\n\ton a GPU. "),
        ("Two MRIs", f"Two MRIs ({MRI})"),
        ("The MRI's cost", f"The MRI's ({MRI}) cost"),
        ("The MRIs' cost", f"The MRIs' ({MRI}) cost"),
        ("An 'MRI' scan", f"An 'MRI ({MRI})' scan"),
        ("MRI-based", f"MRI ({MRI})-based"),
        (f"MRI ({MRI})", f"MRI ({MRI})"),
        ("functional MRI (fMRI), fMRI", "functional MRI (fMRI), fMRI (functional MRI)"),
    ],
)
def test_only_insertions_are_made(expand, rest, expected):
    assert expand(DEFINITION + rest, MRI, "functional MRI").text == DEFINITION + expected


def test_earlier_mentions_and_glossary_entries_are_expanded(expand):
    expansion = expand(f"MRI on a GPU. {DEFINITION}", MRI, glossary={"GPU": "graphics card"})
    assert expansion.text == f"MRI ({MRI}) on a GPU (graphics card). {DEFINITION}"


def test_a_wrapped_long_form_is_written_on_one_line(expand):
    wrapped = "magnetic reso-\nnance\nimaging"
    assert expand(f"{wrapped} (MRI). MRI", wrapped).text == f"{wrapped} (MRI). MRI ({MRI})"


@settings(deadline=None)
@given(st.lists(st.sampled_from([DEFINITION, "MRI", "MRIs", "GPU"]) | st.text(max_size=4)))
def test_the_offset_map_leads_both_ways(expand, parts):
    text = " ".join(parts)
    expansion = expand(text, MRI)
    inserted = 0
    for insertion in expansion.insertions:
        assert expansion.text[insertion.start : insertion.end] == f" ({MRI})"
        inside = range(insertion.start, insertion.end + 1)
        assert set(map(expansion.to_original, inside)) == {insertion.original_offset}
        inserted += insertion.end - insertion.start
    assert len(expansion.text) == len(text) + inserted
    for offset, character in enumerate(text):
        start, end = expansion.to_expanded(offset), expansion.to_expanded(offset + 1, end=True)
        assert expansion.text[start:end] == character
        assert (expansion.to_original(start), expansion.to_original(end)) == (offset, offset + 1)


@pytest.mark.parametrize(
    ("name", "source", "escaped"),
    [
        ("a.txt", "Plain\r\nAB@ <b>", "a & <b>_c_"),
        ("a.md", "# T\r\n\r\n**AB@** `AB` [AB@](AB.md)\n\n    AB\n", r"a & \<b\>\_c\_"),
        (
            "a.md",
            "[AB]@, [the AB][]@, [AB@][x]\n\n[AB]: a\n[the AB]: b\n[x]: c\n",
            r"a & \<b\>\_c\_",
        ),
        ("a.html", '<p title="AB">&lt;<b>A&#66;@</b> <code>AB</code>', "a &amp; &lt;b&gt;_c_"),
        ("a.tex", "\\emph{AB@} \\cite{AB} % AB\n", r"a \& \textless{}b\textgreater{}\_c\_"),
    ],
)
def test_markup_is_kept_and_long_forms_stay_text(by_rule, tmp_path, name, source, escaped):
    """`@` marks where an insertion belongs."""
    (tmp_path / name).write_text(source.replace("@", ""), newline="")
    [document] = read_documents(tmp_path / name)
    expansion = expand_document(*by_rule(document, glossary={"AB": "a & <b>_c_"}))
    assert expansion.text == source.replace("@", f" ({escaped})")


def test_a_record_has_no_markup_to_keep(by_rule, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "An AB."}')
    [document] = read_documents(tmp_path / "a.jsonl")
    assert expand_document(*by_rule(document, glossary={"AB": "a & b"})).text == "An AB (a & b)."


def test_a_second_run_changes_nothing(expand):
    long_forms = (MRI, "functional MRI")
    once = expand(f"{DEFINITION}functional MRI (fMRI). An fMRI, an MRI, [MRI]", *long_forms).text
    assert once.endswith(f"An fMRI (functional MRI), an MRI ({MRI}), [MRI] ({MRI})")
    assert expand(once, *long_forms).text == once


@pytest.mark.parametrize(
    ("first", "marked"),
    [
        ("document", "AB@ CD@ ABs\r\nAB\r\n\r\nAB AB"),
        ("paragraph", "AB@ CD@ ABs\r\nAB\r\n\r\nAB@ AB"),
        ("paragraph", "a/AB.csv AB@ AB\n \nAB (x) AB"),
        ([(0, 5), (3, 11), (13, 14)], "AB@ AB@ AB CD@ AB"),
        (iter([(3, 8), (0, 8)]), "CD@ AB@ AB"),
    ],
)
def test_first_mentions(by_rule, first, marked):
    text = marked.replace("@", "")
    _, acronyms = by_rule(text, glossary={"AB": "x", "CD": "x"})
    assert expand_text(text, acronyms, first=first).text == marked.replace("@", " (x)")


def test_each_sense_has_a_first_mention_and_a_definition_is_none(by_rule):
    text = "a b (AB). AB, AB. all bad (AB). AB, AB."
    expansion = expand_text(text, by_rule(text, "a b", "all bad")[1], first="document")
    assert expansion.text == "a b (AB). AB (a b), AB. all bad (AB). AB (all bad), AB."


@pytest.mark.parametrize("first", ["sentence", True])
def test_an_unknown_scope_is_refused(first):
    with pytest.raises(ValueError, match="first must be"):
        expand_text("", [], first=first)


def test_replacing_keeps_definitions_and_the_offset_map(by_rule):
    text = f"{DEFINITION}The MRI's cost, [MRI] and MRI"
    expansion = expand_text(text, by_rule(text, MRI)[1], replace=True)
    assert expansion.text == f"{DEFINITION}The {MRI}'s cost, [MRI] ({MRI}) and {MRI}"
    start, cost = text.index("MRI's"), text.index("cost")
    _, new_start, new_end = expansion.insertions[0]
    assert [expansion.to_expanded(start + each) for each in (0, 1)] == [new_start] * 2
    assert [expansion.to_expanded(start + each, end=True) for each in (1, 3)] == [new_end] * 2
    assert [expansion.to_original(each) for each in (new_end - 1, new_end)] == [start, start + 3]
    assert expansion.to_original(expansion.text.index("cost")) == cost
    assert expansion.to_expanded(len(text)) == len(expansion.text)


def test_guesses_are_expanded_and_say_so():
    text = "Jet Propulsion Laboratory. JPL has a GPU."
    acronyms = [
        Acronym("JPL", 27, 30, text[:25], 0, 25, link_score=0.9, source="document"),
        Acronym("GPU", 37, 40, "graphics card", link_score=0.8, source="inventory"),
    ]
    record = json.loads(
        Output(Document("a", text, "a"), "a", expand_text(text, acronyms)).as_jsonl()
    )
    assert record["text"].endswith("JPL (Jet Propulsion Laboratory) has a GPU (graphics card).")
    found = [(each["source"], each["link_score"]) for each in record["insertions"]]
    assert found == [("document", 0.9), ("inventory", 0.8)]


def test_what_only_markup_defines_is_expanded_unless_the_prose_says_it():
    text = "AB. A b (AB)."
    document = Document("a", text, "a", _entries=[Entry("AB", "a b")])
    assert expand_document(document, apply_entries(document, [])).text == "AB (a b). A b (AB)."
