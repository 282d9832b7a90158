"""Whatever the source and the long form, an independent parser sees the same structure after."""

import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pylatexenc import latexwalker

from spacy_irf import Acronym
from spacy_irf.cli import main
from spacy_irf.documents import asciidoc
from spacy_irf.documents.reading import UnparsedFile, parse_item
from spacy_irf.tools import expand_document

LONG_FORMS = st.sampled_from(
    [
        "a b",
        "1. a",
        "# a",
        "- a",
        "> a",
        "a | b",
        "a *b* _c_ `d`",
        "[a](b) <b> &amp;",
        "a}{ $ % \\ ^",
    ]
)


def markdown_structure(source):
    def shape(tokens):
        for token in tokens:
            if token.type == "html_block":
                yield html_structure(token.content)
            elif token.type == "inline":
                yield list(shape(token.children))
            elif token.type != "text":
                yield token.type, token.attrs, token.info, token.content

    return list(shape(MarkdownIt().enable(["table", "strikethrough"]).parse(source)))


def html_structure(source):
    events = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attrs):
            events.append((tag, attrs))

        def handle_endtag(self, tag):
            events.append(tag)

        def handle_comment(self, data):
            events.append(data)

        def handle_data(self, data):
            if events and events[-1][0] in ("code", "pre", "script"):
                events.append(data)

    Parser().feed(source)
    return events


def latex_structure(source):
    """Less the escapes that spell a long form, and with all else but prose verbatim."""
    escapes = {*"#$%&_{}", "textbackslash", "textasciicircum", "textless", "textgreater", "textbar"}

    def shape(nodes):
        for node in nodes:
            name = getattr(node, "macroname", None)
            if name in ("emph", "textbf", "section", "footnote"):
                yield name, list(shape(filter(None, node.nodeargd.argnlist)))
            elif hasattr(node, "nodelist") and not isinstance(node, latexwalker.LatexMathNode):
                if node.latex_verbatim() not in ("{}", "{[}", "{]}"):
                    yield getattr(node, "environmentname", "group"), list(shape(node.nodelist))
            elif name not in escapes and not isinstance(node, latexwalker.LatexCharsNode):
                yield node.latex_verbatim()

    return list(shape(latexwalker.LatexWalker(source, tolerant_parsing=False).get_latex_nodes()[0]))


def rst_structure(source):
    tree = publish_doctree(source, settings_overrides={"report_level": 5})
    verbatim = nodes.literal | nodes.FixedTextElement | nodes.title | nodes.table
    return [
        (node.tagname, node.attributes, isinstance(node, verbatim) and node.astext())
        for node in tree.findall(nodes.Element)
    ]


# For each format: the parser, pieces of a line, blocks to put a line in, and what ends the source.
FORMATS = {
    "markdown": (
        markdown_structure,
        "AB¦AB's¦*AB*¦**AB**語¦__AB__¦~~AB~~¦`AB`¦[AB]¦[the AB][]¦[AB][x]¦[the\nAB]"
        "¦[AB](AB.md 'AB')¦![AB](AB.png)¦<https://a.org/AB>¦<b title='AB'>AB</b>¦A&#66;"
        "¦<!-- AB -->¦AB  \nAB¦(AB)",
        "@¦## @¦@\n===¦> @¦- @¦1. @¦    @¦```\n@\n```¦| a | b |\n|-|-|\n| @ | AB |"
        "¦<div>\n@\n</div>",
        "\n\n[AB]: a\n[the AB]: b\n[x]: c 'AB'\n",
    ),
    "html": (
        html_structure,
        "AB¦<b>A</b>B¦A<sub>B</sub>¦A&#66;¦<a href='AB' id=AB>AB</a>¦<code>AB</code>¦<!-- AB -->"
        "¦<img alt='AB'>¦AB<br>AB¦&lt; AB &amp;¦<script>AB</script>",
        "<p>@</p>¦<h1 id='AB'>@</h1>¦<ul><li>@</ul>¦<table><tr><td>@<td>AB</table>¦<pre>AB</pre>@",
        "",
    ),
    "latex": (
        latex_structure,
        "AB¦\\emph{AB}¦\\textbf{A}B¦A\\textbf{B}¦{AB}¦AB~AB¦$AB$¦\\cite[p. 1]{AB}¦\\ref{AB}¦% AB\n"
        "¦\\label{AB}¦\\verb|AB|¦\\url{AB}¦\\includegraphics{AB}¦\\footnote{AB}¦AB\\\\ AB",
        "@¦\\section{@}¦\\begin{quote}@\\end{quote}¦\\begin{tabular}{ll}@ & AB\\end{tabular}"
        "¦\\begin{verbatim}\nAB\n\\end{verbatim} @¦\\[ AB \\] @",
        "",
    ),
    "rst": (
        rst_structure,
        "AB¦AB's¦*AB*¦**AB**¦``AB``¦AB_¦`the AB`_¦`AB <AB.html>`__¦|AB|¦:abbr:`AB`¦(AB)¦[AB1]_"
        "¦A\\ :sub:`B`¦*A*\\ B¦:math:`AB`",
        "@¦AB\n==\n\n@¦- @¦1. @¦a::\n\n  @¦.. note:: @¦.. @¦:AB: @¦AB\n  @¦| @¦== ==\nAB AB\n== =="
        "¦.. list-table::\n\n  * - a\n\n.. figure:: AB.png\n\n  @",
        "\n\n.. _AB: a\n.. _the AB: b\n.. |AB| replace:: AB\n.. [AB1] c\n",
    ),
}
ASCIIDOC_PIECES = (
    'AB¦AB\'s¦*AB*¦**AB**s¦_AB_¦#AB#¦`AB`¦+AB+¦A~B~¦^AB^¦(AB)¦((AB))¦"`AB`"¦<<AB,the AB>>¦{AB}'
    "¦https://a.org/AB[AB]¦image:AB.png[AB]¦footnote:[The AB]¦A&#66;"
)
ASCIIDOC_BLOCKS = (
    "@¦== @¦* @\n* AB¦AB:: @¦.A @\na¦NOTE: @¦----\n@\n----¦|===\n|@ |AB\n|===¦,===\nAB,AB\n,==="
)


def expand(input_format, source, long="x", **options):
    """Every AB that the reader lets through is a mention."""
    document = parse_item(UnparsedFile("a", input_format, source.encode(), "utf-8"))
    acronyms = [Acronym("AB", *each.span(), long) for each in re.finditer("AB", document.text)]
    return expand_document(document, acronyms, **options).text


@pytest.mark.parametrize("input_format", FORMATS)
@settings(max_examples=120)
@given(
    data=st.data(), long=LONG_FORMS, replace=st.booleans(), line_end=st.sampled_from(["\n", "\r\n"])
)
def test_the_structure_is_kept(input_format, data, long, replace, line_end):
    structure, pieces, blocks, ending = FORMATS[input_format]
    line = st.lists(st.sampled_from(pieces.split("¦")), min_size=1, max_size=4).map(" ".join)
    block = st.builds(str.replace, st.sampled_from(blocks.split("¦")), st.just("@"), line)
    source = "\n\n".join(["So AB is.", *data.draw(st.lists(block, max_size=4))]) + ending
    source = source.replace("\n", line_end)
    expanded = expand(input_format, source, long, replace=replace)
    assert not expanded.startswith("So AB is.")
    assert structure(expanded) == structure(source)


@settings(max_examples=60)
@given(data=st.data(), long=LONG_FORMS, replace=st.booleans())
def test_only_the_prose_of_a_notebook_changes(data, long, replace):
    _, pieces, blocks, ending = FORMATS["markdown"]
    line = " ".join(data.draw(st.lists(st.sampled_from(['"é"', *pieces.split("¦")]), max_size=4)))
    text = "So AB is.\n\n" + data.draw(st.sampled_from(blocks.split("¦"))).replace("@", line)

    def notebook(markdown):
        cells = [("code", "AB"), ("markdown", markdown)]
        cells = [{"cell_type": kind, "source": each.splitlines(True)} for kind, each in cells]
        return {"cells": cells, "metadata": {"source": "AB"}}

    expanded = expand("ipynb", json.dumps(notebook(text + ending)), long, replace=replace)
    assert json.loads(expanded) == notebook(
        expand("markdown", text + ending, long, replace=replace)
    )


@pytest.mark.skipif(not shutil.which("asciidoctor"), reason="needs asciidoctor")
@settings(max_examples=4)
@given(
    long=st.sampled_from(["1. *a* _b_ `c` #d# ^e^", "(a) [b] {c} <<d>> e:: f;; |"]),
    replace=st.booleans(),
)
def test_the_structure_of_asciidoc_is_kept(long, replace):
    def structure(source):
        command = ["asciidoctor", "--embedded", "--out-file", "-", "-"]
        page = subprocess.run(command, input=source.encode(), capture_output=True, check=True)
        return html_structure(page.stdout.decode())

    source = "\n\n".join(
        block.replace("@", f"{piece} {piece}")
        for block in ASCIIDOC_BLOCKS.split("¦")
        for piece in ASCIIDOC_PIECES.split("¦")
    )
    expanded = expand("asciidoc", source, long, replace=replace)
    assert expanded != source and structure(expanded) == structure(source)


@pytest.mark.parametrize(
    ("input_format", "marked"),
    [
        ("markdown", "# AB\n\nSee [AB@](#ab), [[AB]] and **AB**@語. {{ AB }} {#sec-AB}"),
        ("markdown", ":::tip[The AB@]\nAn AB@\n:::"),
        ("html", "<h1>AB@</h1> A<sub>B</sub>@ <abbr>AB</abbr>@ {{ AB }}"),
        ("latex", "\\section{AB@} A\\textbf{B}@ \\subfile{AB} \\Cpageref{AB} [AB@]"),
        ("latex", "\\newacronym{ab}{AB}{x}\\acrfull{ab} and \\gls{ab}, but AB@."),
        ("rst", "AB\n==\n\nAn *AB@*, `AB`_ and :abbr:`AB`.\n\n.. note:: AB@"),
        ("asciidoc", "== AB\n\nAn *AB@*, A~B~@, <<AB,AB>> and `AB`.\n\nAB:: AB@"),
        ("text", "As in [AB]@ and [an AB@]."),
    ],
)
def test_where_a_long_form_goes(input_format, marked):
    assert expand(input_format, marked.replace("@", "")) == marked.replace("@", " (x)")


def test_a_long_form_follows_a_subscript():
    document = parse_item(UnparsedFile("a", "markdown", b"CO~2~ rose", "utf-8"))
    assert expand_document(document, [Acronym("CO2", 0, 3, "x")]).text == "CO~2~ (x) rose"


@pytest.mark.parametrize(
    ("name", "declaration"),
    [("a.html", "<meta charset={}>"), ("a.tex", "\\usepackage[{}]{{inputenc}}")],
)
@pytest.mark.parametrize("encoding", ["latin1", "utf8"])
def test_a_declaration_that_no_longer_holds_is_named(tmp_path, capsys, name, declaration, encoding):
    (tmp_path / name).write_text(f"{declaration.format(encoding)}\nA café.", encoding)
    assert main(["expand", str(tmp_path / name), "--encoding", encoding]) == 0
    assert ("in place of" in capsys.readouterr().err) == (encoding == "latin1")


def test_a_mention_with_markup_inside_is_not_replaced():
    assert expand("html", "<b>AB</b>, <b>A</b>B", replace=True) == "<b>x</b>, <b>A</b>B (x)"


@pytest.fixture
def thesis(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("thesis/ch").mkdir(parents=True)
    Path("terms.csv").write_text("MRI,R&D [50%] of_imaging\n")
    Path("thesis/main.tex").write_text(
        "\\documentclass{article}\\begin{document}\nThe MRI is slow.\n"
        "\\input{ch/MRI}\\end{document}\n"
    )
    Path("thesis/ch/MRI.tex").write_text(
        "\\section[The MRI]{The MRI}\\label{MRI}\nSee \\ref{MRI}.\n"
        "\\begin{description}\\item[MRI] The MRI is dear.\\end{description}\n"
    )
    return ["expand", "--glossary", "terms.csv"]


def test_a_project_is_written_file_by_file(thesis, capsys):
    expanded = "The MRI (R\\&D {[}50\\%{]} of\\_imaging) is"
    assert main([*thesis, "thesis/main.tex", "--into", "out"]) == 0
    assert all(expanded in Path("out", each).read_text() for each in ("main.tex", "ch/MRI.tex"))
    assert main([*thesis, "thesis"]) == 0
    assert capsys.readouterr().out.count(expanded) == 2
    assert main([*thesis, "thesis/main.tex"]) == 0
    printed = capsys.readouterr()
    assert printed.out == Path("out/main.tex").read_text() and "--into" in printed.err


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_an_expanded_project_compiles(thesis):
    assert main([*thesis, "thesis", "--into", "out"]) == 0
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "main"]
    result = subprocess.run(command, cwd="out", capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "\\newlabel{MRI}" in Path("out/main.aux").read_text()


def test_an_included_file_is_never_overwritten(thesis, capsys):
    Path("thesis/ch/MRI.tex").rename("thesis/ch/main.tex")
    Path("thesis/main.tex").write_text("\\documentclass{book}\\begin{document}\\input{ch/main}")
    before = Path("thesis/ch/main.tex").read_text()
    assert main([*thesis, "thesis/main.tex", "--into", "thesis/ch"]) == 2
    assert "is an input too" in capsys.readouterr().err
    assert Path("thesis/ch/main.tex").read_text() == before


def test_the_columns_of_an_included_table_do_not_reach_the_next_table(by_rule):
    source = '[cols="1m,2"]\ninclude::t.adoc[]\n\nAn MRI@.\n\n|===\n|a |An MRI@\n|===\n'
    document = asciidoc.parse(source.replace("@", "").encode(), "a.adoc")
    expansion = expand_document(*by_rule(document, glossary={"MRI": "scan"}))
    assert expansion.text == source.replace("@", " (scan)")
