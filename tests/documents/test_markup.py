"""Markdown, HTML and LaTeX: what is prose, and where it stands in the source."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_irf import InputError
from spacy_irf.documents import html, latex, markdown

READERS = {"md": markdown, "html": html, "tex": latex}


def parse(kind, raw):
    return READERS[kind].parse(raw.encode(), "doc")


CASES = [
    ("md", "---\nkey: ABC\n---\n# The *big* one #\n\nText", "The big one\n\nText"),
    ("md", "> one **two**\n> three", "one two\nthree"),
    ("md", "[text](http://a/ABC 'T') <http://A.B> ![ALT](x) end\n\n[R]: http://a", "text end"),
    ("md", "a `ABC` b\n\n```\nABC\n```\n\n    ABC\n\nc", "a … b\n\nc"),
    ("md", "$k$-means $AB$ for $5 or $6\n\n$$\nABC\n$$", "k-means … for $5 or $6"),
    ("md", r"R&amp;D \* a_b * c", "R&D * a_b * c"),
    ("md", "| A | B |\n|-|-|\n| CT | x \\| y |\n\nend", "A\tB\nCT\tx | y\n\nend"),
    ("md", "a <b>b</b> <code>ABC</code> c<sup>1</sup>[^n]\n\n[^n]: note", "a b … c\n\nnote"),
    ("md", "<div>a <i>b</i></div>\n\n<!-- ABC -->\n\nc", "a b\n\nc"),
    ("md", "the <script> tag\n\nnext", "the\n\nnext"),
    ("md", "$$ a\n\nb $$", "$$ a\n\nb $$"),
    ("md", "```\nonly code\n```", ""),
    ("html", "<title>T</title><style>A{}</style><script>a<B</script><p>a\n\n\tb</p>", "T\n\na b"),
    ("html", "<p>R&amp;D&nbsp;caf&eacute; a < b R&D", "R&D café a < b R&D"),
    ("html", "<b>M</b>agnetic<br>field<pre>ABC</pre>x <code>ABC</code>", "Magnetic\nfield\n\nx …"),
    ("html", r'a \(AB\) <math><mi>AB</mi></math> <span class="math">AB</span>', "a … … …"),
    ("html", "MRI<sup><a>[1]</a></sup> Ca<sup>2+</sup> <sup>13</sup>C", "MRI Ca2+ 13C"),
    ("html", "a<table><tr><td><p>CT</p><td><p>x</p><tr><td>b</table>c", "a\n\nCT\tx\nb\n\nc"),
    ("html", "<dl><dt>CT<dd>x<dt>US<dd>y</dl>", "CT\tx\nUS\ty"),
    ("html", "<![if !x]>a<![endif]><![odd]> <p><code>x</p>b", "a\n\n…\n\nb"),
    ("tex", "a % ABC\n  b 5\\% c%\nd\n\ne", "a b 5% cd\n\ne"),
    ("tex", r"\section*[S]{Head}\label{ABC} \emph{a}~\citep[p.~3]{ABC} b", "Head\n\na b"),
    ("tex", r"\'Ecole Stra\ss e na\"{\i}ve \c{c}a R\&D", "École Straße naïve ça R&D"),
    ("tex", r"$k$-means $AB$ \[AB\] \verb|A{B| \url{a%B} x", "k-means … … … … x"),
    ("tex", "a\\begin{align*}AB\\end{align*}b\\begin{verbatim}{$%\\end{verbatim}c", "a\n\nb\n\nc"),
    ("tex", r"m\textsuperscript{6}A MRI\textsuperscript{12} is", "m6A MRI is"),
    ("tex", r"a\begin{pythoncode}\def\x{\end{pythoncode}b", "a\n\nb"),
    ("tex", "costs $5\n\nnext $x+y$", "costs 5\n\nnext …"),
    ("tex", r"\begin{tabular}{ll}CT & x \\[2pt] US & y\end{tabular}", "CT\tx\nUS\ty"),
    ("tex", r"\begin{description}\item[CT] x\item[US] y\end{description}", "CT\tx\nUS\ty"),
    ("tex", r"\input{OTHER}\href{http://A}{link} \iffalse AB \fi end", "link end"),
    ("tex", r"\newacronym{ct}{CT}{a scan} Two \glspl{ct}", "CT\ta scan\n\nTwo CTs"),
    (
        "tex",
        r"\documentclass{a}\usepackage{AB}\setup{AB}\newcommand{\us}{\textsc{US}\xspace}"
        r"\newcommand{\be}[1]{\begin{equation}}\title{T}\begin{document}\us, x\end{document} AB",
        "T\n\nUS, x",
    ),
]


@pytest.mark.parametrize(("kind", "raw", "prose"), CASES)
def test_only_prose_is_read(kind, raw, prose):
    assert parse(kind, raw).text == prose
    assert parse(kind, raw.replace("\n", "\r\n")).text == prose


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("kind", "raw", "position"),
    [
        ("md", "# T\n\n> - [a](MRI) `MRI`\n>   &amp; **MRI**", "4:13"),
        ("md", "a\n\xa0b MRI", "2:4"),
        ("md", "a|b\n-|-\n`MRI`|x \\| MRI", "3:12"),
        ("html", '<p title="MRI">a\n&eacute; <b>MRI</b>', "2:13"),
        ("tex", "% MRI\n\\label{MRI} \\textbf{MRI}", "2:21"),
    ],
)
def test_positions_lead_to_the_source(kind, raw, position, newline):
    document = parse(kind, raw.replace("\n", newline))
    start = document.text.index("MRI")
    assert str(document.locate(start)) == position
    extent = document.raw_offset(start), document.raw_offset(start + 3, end=True)
    assert document.raw[slice(*extent)] == "MRI"


@pytest.mark.parametrize("text", ["[0, 1) " * 400, "[0, 1) " * 400 + "(0, 1] " * 400, "![" * 400])
def test_open_brackets_are_text_and_links_beside_them_still_work(text):
    document = parse("md", f"[a](URL) {text}[b [c]](URL) MRI")
    assert document.text == f"a {text}b [c] MRI"
    assert document.raw_offset(document.text.index("MRI")) == document.raw.index("MRI")


@pytest.mark.parametrize("raw", ["- a\n" * 60, "|a" * 10 + "\n" + "|-" * 10 + "\na" * 30 + "\n\nb"])
def test_markdown_s_marks_are_limited(monkeypatch, raw):
    monkeypatch.setattr(READERS["md"], "MAX_MARKDOWN_MARKS", 100)
    with pytest.raises(InputError, match="limit of 100 lines, cells and marks"):
        parse("md", raw)


@pytest.mark.parametrize("kind", READERS)
def test_the_prose_of_markup_is_limited(monkeypatch, kind):
    monkeypatch.setattr("spacy_irf.documents.limits.MAX_TEXT_CHARACTERS", 3)
    with pytest.raises(InputError, match="limit of 3 characters"):
        parse(kind, "four")


def test_a_page_in_its_declared_encoding():
    assert html.parse('<meta charset="iso-8859-2">śą'.encode("iso-8859-2"), "p").text == "śą"
    assert html.parse('<meta charset="iso-8859-1">it’s'.encode("cp1252"), "p").text == "it’s"
    page = '<meta charset="windows-1251"><p>томография (МРТ)'
    assert html.parse(page.encode("cp1251"), "p").text == "томография (МРТ)"
    assert html.parse(page.encode(), "p").text == "томография (МРТ)"


def test_html_entities_are_not_fetched(tmp_path):
    (tmp_path / "other").write_text("OUTSIDE")
    page = f'<!DOCTYPE p [<!ENTITY x SYSTEM "{(tmp_path / "other").as_uri()}">]><p>&x;</p>'
    assert "OUTSIDE" not in parse("html", page).text


@pytest.mark.parametrize(
    ("kind", "raw", "message"),
    [
        ("md", ">" * 500 + " a", "nested deeper"),
        ("tex", "{" * 500, "nested deeper"),
        ("tex", "\\footnote{" * 500 + "}" * 500, "nested deeper"),
        ("tex", "a\n\\begin{verbatim} b", r"line 2: the closing \\end\{verbatim\} is missing"),
        ("tex", "\\section{a\n\nb", "line 1: the closing } is missing"),
        ("html", "<p>a</p>\n<!-- b", "line 2: .* never closed"),
        ("html", "<script>app()</script>", "holds no text"),
    ],
    ids=lambda value: value[:12],
)
def test_faults_are_named(kind, raw, message):
    with pytest.raises(InputError, match=f"^doc: {message}"):
        parse(kind, raw)


PIECES = [
    *"*_`$\\{}[]()<>&|#-~%!:=\"' \t\n\r",
    *[
        r"\item",
        r"\begin",
        r"\end",
        r"\def",
        r"\verb",
        r"\acro",
        r"\section",
        r"\cite",
        r"{tabular}",
        r"\'",
        r"\textsuperscript",
    ],
    *["<b>", "</b>", "<code>", "<td>", "<!--", "-->", "<![", "&amp;", "&#", "[^1]", "```"],
    "\n\n",
    "\n|-|-|\n",
    " QQ ",
    " QQ ",
]


@pytest.mark.parametrize("kind", READERS)
@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_on_any_markup_offsets_are_true_or_the_error_is_ours(kind, raw):
    try:
        document = parse(kind, raw)
    except InputError:
        return
    for word in re.finditer(" QQ ", document.text):
        assert document.raw.startswith("QQ", document.raw_offset(word.start() + 1))
