"""reStructuredText, AsciiDoc and Jupyter notebooks."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_irf import InputError
from spacy_irf.cli import main
from spacy_irf.documents import asciidoc, ipynb, rst
from spacy_irf.documents.rst import parsing

RST = [
    ("Title\n=====\n\nOne *two* **three** ``MRI`` :class:`MRI`", "Title|One two three … …"),
    ("a::\n\n  MRI\n\n>>> MRI\n\n.. MRI\n\n.. _MRI: MRI.html\n\nb", "a:|b"),
    (".. code-block:: c\n\n   MRI\n\n.. math:: MRI\n\n.. toctree::\n\n   MRI\n\na", "a"),
    (".. note:: One\n   :class: MRI\n\n\t.. tip::\n\n\t   two\n\nEnd", "One|two|End"),
    (".. function:: f(MRI)\n\n   a\n\n   :param int MRI: b", "a|b"),
    (".. figure:: MRI.png\n   :alt: MRI\n\n   a\n\n.. versionadded:: 1.0 b", "a|b"),
    ("`a <MRI.html>`_ :ref:`b <MRI>` :ref:`MRI` [1]_ c_\n\n.. [1] d", "a b … c|d"),
    ("m\\ :sup:`6`\\ A, CO\\ :sub:`2` TNF-:math:`\\alpha` MRI\\ :sup:`1`", "m6A, CO2 TNF-α MRI"),
    ("|a| and |MRI|\n\n.. |a| replace:: b c", "b c and …"),
    ("+---+---+\n| a | a |\n+---+---+\n| b | c |\n+---+---+", "a\ta\nb\tc"),
    ("=== ===\na   b\n=== ===\n\nterm\n  meaning\n\n- c\n  d", "a\tb|term\tmeaning|c\nd"),
]
ASCIIDOC = [
    ("= Title\nA. MRI <a@b.org>\n:x: MRI \\\n  MRI\n\n== One ==\n\nTwo\n---\na", "Title|One|Two|a"),
    ("*a* __b__c [.MRI]#d# *_e_* `MRI` +MRI+ C# a_b_c 2 * 3", "a bc d e … … C# a_b_c 2 * 3"),
    ("a\n----\nMRI\n\n====\n----\n....\nMRI\n....\n```c\nMRI\n```\n////\nMRI\n////\nb", "a|b"),
    ("[source,c]\nMRI\nMRI\n\n  MRI\n\n[stem]\n--\nMRI\n\nMRI\n--\na\n// MRI\nb", "a\nb"),
    ("[[MRI]]\n.Title\n[NOTE]\n====\na\n====\n\nTIP: b\n\nimage::MRI.png[MRI]", "Title|a|b"),
    ("* [x] a\n  b\n** c\n+\nd\n. e\n\nf::\n\n  g\nh:: i", "a\nb|c|d|e|f\tg|h\ti"),
    ("|===\n|a 2+|b\n\n|c\nm|MRI\na|\n----\n|MRI\n----\n|===\nd", "a\tb\nc|d"),
    ("https://a.org/MRI[a^] link:MRI.pdf[b,role=MRI] <<MRI,c>> <<MRI>> kbd:[MRI]", "a b c … …"),
    ("a.footnote:MRI[b] (((MRI))) ((c)) https://a.org/MRI.", "a.\nb\nc …."),
    (':a: b c\n\n{a}{nbsp}{MRI} \\*d* &amp; "`e`" f`\'s', 'b c … *d* & "e" f\'s'),
    ("m^6^A, CO~2~ and MRI^1^ +\na", "m6A, CO2 and MRI\na"),
    ("ifdef::MRI[]\na\nendif::MRI[]\n\n> b\n> c", "a|b\nc"),
]


def parse(reader, raw):
    return reader.parse(raw.encode(), "doc", "utf-8")


def notebook(*cells, **options):
    cells = [{"source": source, "cell_type": kind} for kind, source in cells]
    return json.dumps({"cells": cells, "nbformat": 4}, **options)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("reader", "raw", "prose"),
    [(rst, *each) for each in RST] + [(asciidoc, *each) for each in ASCIIDOC],
)
def test_only_prose_is_read(reader, raw, prose, newline):
    document = parse(reader, raw.replace("\n", newline))
    assert document.text == prose.replace("|", "\n\n")


@pytest.mark.parametrize(
    ("reader", "raw", "position"),
    [
        (rst, "a\n\n.. note::\n\n\t- b *é*\n\t  c MRI", "6:6"),
        (rst, "=== ===\nMR  MRI\n=== ===", "2:5"),
        (rst, "a\n\n" * 400 + "- The MRI", "801:7"),
        (asciidoc, "|===\n|é |*MRI*\n|===", "2:6"),
        (ipynb, notebook(("markdown", ["a\n", '"é" MRI']), indent=1), "6:17"),
    ],
)
def test_positions(reader, raw, position):
    document = parse(reader, raw)
    assert str(document.locate(document.text.index("MRI"))) == position


@pytest.mark.parametrize(
    ("reader", "raw"),
    [
        (rst, "An :abbr:`LRU (least recently\nused)` cache"),
        (rst, "An |LRU| cache\n\n.. |LRU| replace:: :abbr:`LRU (least recently used)`"),
        (asciidoc, 'An +++<abbr title="least recently used">LRU</abbr>+++ cache'),
        (ipynb, notebook(("markdown", 'An <abbr title="least recently used">LRU</abbr> cache'))),
    ],
)
def test_markup_defines_acronyms(reader, raw):
    document = parse(reader, raw)
    assert (document.text, document._entries) == ("An LRU cache", [("LRU", "least recently used")])


def test_regions():
    document = parse(asciidoc, "[bibliography]\n== Works\n\n* [[[a]]] b\n\n== Next")
    regions = [(kind, document.text[start:end]) for kind, start, end in document._regions]
    assert regions == [("heading", "Works"), ("bibliography", "Works\n\nb"), ("heading", "Next")]


@pytest.mark.parametrize(
    ("reader", "raw"),
    [
        (rst, ".. include:: {0}\n\n.. raw:: html\n   :file: {0}\n\n.. csv-table::\n   :file: {0}"),
        (asciidoc, "include::{0}[]"),
    ],
)
def test_nothing_is_included(reader, raw, tmp_path):
    (other := tmp_path / "other.txt").write_text("Other")
    assert parse(reader, "a\n\n" + raw.format(other)).text == "a"


@pytest.mark.parametrize(
    ("reader", "raw", "cause"),
    [
        (rst, "a\n\n.. own::\n\n   b", r"the directive own \(line 3\)"),
        (rst, "a\n\n+---+\n| b  |\n+---+", "malformed table"),
        (asciidoc, "a\n\n----\nb", "line 3: .* never closed"),
    ],
)
def test_what_is_not_read_is_named(reader, raw, cause):
    with pytest.warns(UserWarning, match=cause):
        assert parse(reader, raw).text == "a"


@pytest.mark.parametrize(
    ("reader", "raw", "cause"),
    [
        (rst, "- " * 50 + "a", "nested deeper"),
        (rst, "a " * 100, "line 1: a paragraph over the limit"),
        (rst, "- a\n" * 100, "a block over the limit"),
        (ipynb, '{"cells": [\n{]}', "line 2: not valid JSON"),
        (ipynb, "[1]", "not a Jupyter notebook"),
        (ipynb, '{"worksheets": []}', "older than format 4"),
    ],
)
def test_faults_are_named(reader, raw, cause, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_RST_PARAGRAPH", 150)
    monkeypatch.setattr(parsing, "MAX_RST_BLOCK_LINES", 50)
    with pytest.raises(InputError, match=cause):
        parse(reader, raw)


def test_a_notebook_is_its_markdown_cells_each_on_its_own():
    cells = [("markdown", ["# A 😀\n", "```"]), ("code", "MRI"), ("raw", "MRI"), ("markdown", "b")]
    assert parse(ipynb, notebook(*cells, ("markdown", []))).text == "A 😀\n\nb"


def test_a_comment_in_a_notebook_turns_a_rule_off(tmp_path, capsys):
    lines = ["<!-- spacy-irf: disable-next-line -->\n", "\n", "We use the MRI.\n", "And the EEG."]
    (tmp_path / "a.ipynb").write_text(notebook(("markdown", lines), indent=1))
    assert main(["check", str(tmp_path)]) == 1
    assert re.findall("MRI|EEG", capsys.readouterr().out) == ["EEG"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("reader", "cases"), [(rst, RST), (asciidoc, ASCIIDOC)])
@settings(max_examples=150)
@given(data=st.data())
def test_on_any_mixture_offsets_are_true(reader, cases, data):
    pieces = {piece for raw, _ in cases for piece in re.findall(r"\s+|\S+|$", raw)}
    mixture = st.sampled_from(sorted(pieces - {":a:", "replace::"})) | st.sampled_from(
        [" Ж ", "\n", "\n\n"]
    )
    document = parse(reader, "".join(data.draw(st.lists(mixture, max_size=30))))
    for mark in re.finditer("Ж", document.text):
        assert document.raw[document.raw_offset(mark.start())] == "Ж"


def test_sphinx_class_directive_holds_prose():
    assert parse(rst, "a\n\n.. rst-class:: wide\n\n   b").text.split() == ["a", "b"]
