"""Several LaTeX files as one document."""

import json
import os
from pathlib import Path

import pytest

from spacy_irf import InputError
from spacy_irf.cli import main
from spacy_irf.documents import read_documents
from spacy_irf.documents.sources import find_sources
from spacy_irf.documents.tabular import Fields
from spacy_irf.tools.extract.batches import Batches

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

HP = r"\newacronym{hp}{HP}{heat pump}"


def whole(body, preamble=""):
    return f"\\documentclass{{book}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


THESIS = {
    "t/main.tex": whole(r"\include{ch/one} End.", r"\input{terms}"),
    "t/ch/one.tex": "Title\r\n\r\nThe \\gls{hp} and the \\box.",
    "t/terms.tex": HP + r"\def\box{QZB} Not printed.",
}


def texts(*inputs):
    return {each.id: " ".join(each.text.split()) for each in read_documents(inputs)}


@pytest.mark.parametrize("inputs", [["t/main.tex"], ["t"], sorted(THESIS)])
def test_a_project_is_one_document_whose_positions_name_their_files(write, inputs):
    write(THESIS)
    (document,) = read_documents(inputs)
    assert document.text == "HP\theat pump\n\nTitle\n\nThe HP and the QZB.\n\nEnd."
    assert (document.id, document.raw) == ("t/main.tex", THESIS["t/main.tex"])
    offsets = [document.text.index(word) for word in ("HP", "Title", "QZB", "End")]
    assert [f"{document.source_at(each)}:{document.locate(each)}" for each in offsets] == [
        "t/terms.tex:1:17",
        "t/ch/one.tex:1:1",
        "t/ch/one.tex:3:22",
        "t/main.tex:4:18",
    ]
    extent = document.raw_offset(offsets[2]), document.raw_offset(offsets[2] + 3, end=True)
    assert document.raw[slice(*extent)] == r"\include{ch/one}"


@pytest.mark.parametrize(
    "command",
    [
        r"\input{ch/a b}",
        r'\input{"./ch/a b.tex"}',
        r"\input ch/short ",
        r"\subfile{ch/sub}",
        r"\import{ch/}{relative}",
        r"\subimport*{ch}{relative.tex}",
        r"\def\folder{ch}\input{\folder/a b}",
        r"\InputIfFileExists{absent}{}{}\input{glyphtounicode}\include{ch/a b}\input{ch/a b}",
        "% \\input{absent}\n\\iffalse\\input{absent}\\else\\input{ch/a b}\\fi",
        r"\begin{verbatim}\input{absent}\end{verbatim}\resizebox{1}{2}{\input{ch/a b}}",
    ],
)
def test_ways_to_include(write, command):
    sub = r"\documentclass[../main]{subfiles} no \begin{document}\input{a b}\end{document} no"
    write({"main.tex": whole(f"a {command} z"), "ch/a b.tex": "text", "ch/sub.tex": sub})
    write({"ch/relative.tex": r"\input{a b}", "ch/short.tex": "text"})
    assert texts("main.tex") == {"main.tex": "a text z"}


def test_the_preamble_may_be_in_another_file(write):
    write({"main.tex": r"\input{head} no \begin{document} a", "head.tex": r"\documentclass{x} no"})
    assert texts("main.tex") == {"main.tex": "a"}


def test_packages_and_bib_files_give_only_their_definitions(write):
    preamble = r"\usepackage{graphicx, own}\GlsXtrLoadResources[src={terms}]"
    write({"main.tex": whole(r"\box{} \gls{hp}", preamble), "own.sty": r"no \def\box{QZB}"})
    write({"terms.bib": "@abbreviation{hp,\n short={HP},\n long={heat pump}\n}"})
    (document,) = read_documents("main.tex")
    assert (document.text, document._entries) == ("QZB HP", [("HP", "heat pump")])


@pytest.mark.parametrize("name", ["../outside", "link", "linked/outside", "{folder}/outside"])
def test_nothing_outside_the_folder_is_read(write, tmp_path, name):
    write({"t/main.tex": f"a\n\\input{{{name.format(folder=tmp_path)}}}", "outside.tex": "no"})
    Path("t/link.tex").symlink_to("../outside.tex")
    Path("t/linked").symlink_to("..")
    with pytest.warns(UserWarning, match="t/main.tex: line 2: .* lies outside the project's"):
        assert texts("t/main.tex") == {"t/main.tex": "a"}


def test_a_named_folder_is_the_projects_folder(write):
    write({"t/paper/main.tex": whole(r"\input{../common}"), "t/common.tex": "text"})
    (document,) = read_documents("t")
    assert (document.text, document.source_at(0)) == ("text", "t/common.tex")


@pytest.mark.parametrize("name", ["absent", "pipe", "folder", "x" * 5000], ids=lambda n: n[:6])
def test_a_missing_file_is_reported_and_may_have_held_the_entries(write, name):
    write({"main.tex": whole(rf"\input{{{name}}} a \gls{{hp}}"), "folder/a": ""})
    os.mkfifo("pipe.tex")
    with pytest.warns(UserWarning, match=f"main.tex: line 4: {name[:200]} was not found"):
        (document,) = read_documents("main.tex")
    assert (document.text, document._missing_keys) == ("a …", [])


def test_a_loop_is_read_once(write):
    write({"a.tex": r"a \input{b}", "b.tex": r"b \input{a}"})
    with pytest.warns(UserWarning, match="b.tex: line 1: a includes itself"):
        assert texts(".") == {"./a.tex": "a b"}


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"\n\\section{a", "one.tex: line 2: the closing } is missing"), (bytes(range(9)), "one.tex")],
)
def test_a_bad_file_is_named(write, data, message):
    write({"main.tex": whole(r"\input{one} }")})
    Path("one.tex").write_bytes(data)
    with pytest.raises(InputError, match=f"^{message}"):
        texts("main.tex")


def test_limits(write, monkeypatch):
    write(
        {f"{number}.tex": rf"a \input{{{number + 1}}}" for number in range(102)} | {"102.tex": ""}
    )
    assert texts("3.tex") == {"3.tex": " ".join("a" * 99)}
    with pytest.raises(InputError, match="0.tex: nested deeper than the limit of 100"):
        texts("0.tex")
    monkeypatch.setattr("spacy_irf.documents.latex.project.MAX_FILES", 5)
    with pytest.raises(InputError, match="includes more than the limit of 5 files"):
        texts("3.tex")


@pytest.mark.parametrize("step", [1, -1])
def test_chapters_named_without_their_main_file_share_definitions(write, step):
    write(THESIS)
    documents = {each.id: each for each in read_documents(["t/ch/one.tex", "t/terms.tex"][::step])}
    assert documents["t/ch/one.tex"].text.endswith("The HP and the QZB.")
    assert documents["t/ch/one.tex"]._entries == [("HP", "heat pump")]


def test_whole_documents_keep_their_entries_to_themselves(write):
    write({"a.tex": whole(r"\gls{hp}"), "b.tex": whole("b", HP), "c.tex": HP})
    assert [key for key, _ in next(read_documents("."))._missing_keys] == ["hp"]


@pytest.mark.parametrize("inputs", [["t/main.tex"], ["t/ch/one.tex", "t/terms.tex"]])
def test_a_batchs_digest_covers_the_files_that_it_depends_on(write, inputs):
    def first_digest():
        return next(iter(Batches(list(find_sources(inputs)), Fields("text", "id"), 1, 99))).digest

    write(THESIS)
    before = first_digest()
    assert first_digest() == before
    write({"t/terms.tex": HP})
    assert first_digest() != before


def test_a_table_of_mentions_names_the_included_file(write, capsys):
    write(THESIS)
    assert main(["extract", "t/main.tex", "--format", "table"]) == 0
    assert "t/ch/one.tex:3:5" in capsys.readouterr().out


def test_workers_get_the_included_files(write):
    write(THESIS)
    assert main(["extract", "t", "--workers", "2", "--with-text", "-o", "out.jsonl"]) == 0
    assert "the QZB" in json.loads(Path("out.jsonl").read_text())["text"]


@pytest.mark.parametrize("command", ["expand", "extract", "glossary"])
def test_an_included_file_is_not_overwritten(write, capsys, command):
    write(THESIS)
    assert main([command, "t/main.tex", "-o", "t/terms.tex"]) == 2
    assert "is included by t/main.tex" in capsys.readouterr().err
    assert Path("t/terms.tex").read_text() == THESIS["t/terms.tex"]


def test_a_glossary_names_the_files_that_hold_an_acronym(write, capsys):
    write(THESIS)
    assert main(["glossary", "t/main.tex", "-f", "json"]) == 0
    entries = {each["short"]: each for each in json.loads(capsys.readouterr().out)["entries"]}
    assert entries["HP"]["sources"] == ["t/terms.tex", "t/ch/one.tex"]
