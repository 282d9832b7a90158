import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_irf.documents import read_documents
from spacy_irf.tools import expand_document, expand_text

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
