"""One LaTeX file: conditionals, the author's macros, and the acronym packages."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_irf import InputError
from spacy_irf.documents import latex
from spacy_irf.records import Acronym
from spacy_irf.tools.entries import apply_entries

HP = r"\newacronym{hp}{HP}{heat pump}"


def parse(body, preamble=""):
    raw = f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    return latex.parse(raw.encode(), "doc")


def body_text(body, preamble=""):
    return parse(f"START {body}", preamble).text.partition("START ")[2]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\iffalse a \else b \fi c", "b c"),
        (r"\iftrue a \else b \fi c", "a c"),
        (r"\if0 a \fi c", "c"),
        (r"\iffalse \ifx\a\b a \else b \fi c \else d \fi e", "d e"),
        (r"\iftrue \ifdraft a \else b \fi \else c \fi d", "a b d"),
        ("\\iffalse $a \\iff b$ \\ifthenelse{a}{b}{c} % \\fi\n a \\fi b", "b"),
        (r"\iffalse \newif\ifdraft a \fi b", "b"),
        (r"\iffalse \ifoddname a \fi b", "b"),
        (r"\choose{\iffalse}{\iftrue} a \fi \iffalse \ifx b \fi c \fi", "a"),
        (r"a \own{\begin{equation}} b", "a\n\nb"),
        ("a \\cmd\\author\\\nb", "a\n\nb"),
        (r"a\kern-.2em b \itemsep0pt \parindent=1in \pdfbookmark[1]{A}{B} c", "a b c"),
        (r"a \begin{listingshell}{ AB \end{listingshell} b", "a\n\nb"),
        (r"TNF-$\alpha$ $\beta$-cell CO$_{2}$ NO$_\mathrm{x}$", "TNF-α β-cell CO2 NOx"),
        (r"m$^6$A $^{18}$F Ca$^{2+}$ MRI$^{12}$ x", "m6A 18F Ca2+ MRI x"),
        (r"a $\alpha$ ($\Lambda$) A$_{i,j}$ A$\times$B", "a … (…) A… A…B"),
        (r"\let\ifdraft\iffalse a", "a"),
        ("a\n\\endinput\nb", "a"),
        (r"\texorpdfstring{a}{b} \crefrange{A}{B} \cites[1]{A}[2]{B} c", "a … c"),
        (r"\own{two words}{AB} \own{sec:AB} \own{fig/AB} \own{title=AB CD}", "two words AB"),
    ],
)
def test_only_what_is_printed_is_read(body, text):
    assert body_text(body) == text


@pytest.mark.parametrize(
    ("preamble", "body", "text"),
    [
        ("", r"\us{} x \newcommand\us{\textsc{US}}", "US x"),
        (r"\def\a{A\b}\NewDocumentCommand{\b}{}{B}", r"\a", "AB"),
        (r"\def\a{x\a}", r"\a", "x"),
        (r"\newcommand{\acl}{ACL}", r"\acl{} \ACP x", "ACL x"),
        (HP + r"\newcommand{\pump}{\gls{hp}}", r"\pump", "HP"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"a \be AB \ee b", "a\n\nb"),
        (HP + r"\newcommand{\g}[1]{\emph{\acl{#1}}}", r"\g{hp}", "heat pump"),
        (HP + r"\let\g\gls \def\h{\glspl}", r"\g{hp} \h{hp}", "HP HPs"),
        (r"\lstnewenvironment{sh}[1][]{}{}", r"a \begin{sh} AB \end{sh} b", "a\n\nb"),
        (r"\excludecomment{old}", r"a \begin{old} AB \end{old} b", "a\n\nb"),
        (r"\newenvironment{e}{\begin{align}}{\end{align}}", r"a \begin{e} AB \end{e}", "a"),
        (r"\newenvironment{e}{\begin{math}\end{math}}{}", r"a \begin{e} b \end{e}", "a\n\nb"),
        (r"\renewcommand{\section}{\relax}", r"a \section[B]{b}", "a\n\nb"),
    ],
)
def test_the_authors_macros(preamble, body, text):
    assert body_text(body, preamble) == text


def test_macros_that_double_each_other_stay_small():
    names = ["m" * length for length in range(1, 60)]
    preamble = "".join(rf"\def\{a}{{x\{b}\{b}}}" for a, b in zip(names, names[1:], strict=False))
    assert len(body_text(r"\m", preamble)) <= 300


@pytest.mark.parametrize(
    "preamble",
    [
        HP,
        r"\newabbreviation[category={a, b}]{hp}{\textsc{HP}}{heat pump}",
        r"\oldacronym[hp]{HP}{heat pump}{}",
        r"\newglossaryentry{hp}{type=\acronymtype, name={HP}, description={heat pump}}",
        r"\newglossaryentry{hp}{name=HP, description=heat pump}",
        r"\newglossaryentry{hp}{name=HP, description={It warms.}, first={heat pump (HP)}}",
        r"\longnewglossaryentry{hp}{name=HP}{heat pump}",
        "\\DeclareAcronym{hp}{% a, {\n long = heat\n pump , % b=c\n short = {HP} ,\n}",
        r"\newacro{hp}[HP]{heat pump}",
        r"\acrodefplural{hp}{heat pumps}\acrodef{hp}[HP]{heat pump\acroextra{ (warms)}}",
    ],
)
def test_an_entry_of_each_package(preamble):
    document = parse(r"An \gls{hp}, two \acp{hp}.", preamble)
    assert document.text.endswith("An HP, two HPs.")
    assert document._entries == [("HP", "heat pump")]
    assert not document._missing_keys


@pytest.mark.parametrize(
    ("preamble", "body", "text"),
    [
        (HP, r"\Acrlong{hp} \glsxtrlongpl{hp} \acl*{hp}", "Heat pump heat pumps heat pump"),
        (HP, r"\acrfull{hp} \gls+[a]{hp} \glsentryshort{hp} \iac{hp}", "HP HP HP a HP"),
        (HP, r"\glsadd{hp}\glsreset{hp}\glslink{hp}{the pump}", "the pump"),
        (r"\newacronym[longplural={a, b},plural=X]{k}{K}{c}", r"\aclp{k} \acsp{k}", "a, b X"),
        (r"\DeclareAcronym{OS}{long=a, short-plural=es, alt=B}", r"\acp{OS} \aca{OS}", "OSes B"),
        (r"\newacronym{k}{CO$_2$}{a}\acrodef{t}[R\&D]{b}", r"\gls{k} \ac{t}", "CO2 R&D"),
        (r"\newglossaryentry{k}{name=pump, description={A tool}}", r"\Glspl{k}", "Pumps"),
    ],
)
def test_what_a_use_prints(preamble, body, text):
    assert body_text(body, preamble) == text


def test_a_short_form_may_be_a_formula():
    entries = r"\acro{w}[$\mathrm{H_2O}$]{water}\acro{r}[R$^2$]{fit}\acro{s}[$\sum_i x$]{sum}"
    assert parse("", entries)._entries == [("H2O", "water"), ("R2", "fit")]


def test_entries_may_use_entries_in_any_order():
    entries = r"\DeclareAcronym{g}{short=GHP, long=ground \ac{hp}}" + HP
    assert parse("", entries)._entries == [("GHP", "ground HP"), ("HP", "heat pump")]


def test_a_terms_description_is_no_long_form():
    assert not parse("", r"\newglossaryentry{k}{name=HP, description={a warm box}}")._entries


def test_keys_without_an_entry():
    preamble = HP + r"\acrodef{g}[G]{a \ac{inner}}\newcommand{\g}[1]{\gls{#1}}"
    document = parse(r"\gls{hp} \as{x} \ac{VCO}", preamble)
    found = [(key, str(document.locate(offset))) for key, offset in document._missing_keys]
    assert found == [("inner", "2:46"), ("VCO", "4:17")]


def test_keys_are_not_missed_where_entries_may_be_out_of_sight():
    assert not parse(r"\gls{hp}", r"\newglssymbol{hp}{x}")._missing_keys
    assert parse(r"\gls{hp}", r"\newacronymstyle{a}{}{}")._missing_keys
    assert not latex.parse(rb"A chapter's \gls{hp}", "doc")._missing_keys
    assert not parse(r"\gls{hp}", r"\newcommand{\new}[3]{\newacronym{#1}{#2}{#3}}")._missing_keys


def test_regions():
    document = parse(
        r"\begin{abstract}A\end{abstract}\section*{B}\caption{no}"
        r"\begin{acronym}[WIDEST]\acro{HP}{heat pump}\end{acronym}"
        r"\begin{thebibliography}{9}\bibitem{k} C\end{thebibliography}"
    )
    assert {(kind, document.text[start:end]) for kind, start, end in document._regions} == {
        ("abstract", "A"),
        ("heading", "B"),
        ("abbreviations", "HP\theat pump"),
        ("bibliography", "C"),
    }


def test_an_entrys_row_defines_only_its_own_acronym_and_in_full():
    document = parse("The HP", HP)
    assert document.text == "HP\theat pump\n\nThe HP"
    found = [Acronym("HP", 0, 2, "pump", 8, 12, True), Acronym("HP", 18, 20, "heat", 3, 7, True)]
    records = [(each.long, each.is_definition) for each in apply_entries(document, found)]
    assert records == [("heat pump", True), ("heat pump", False)]


PIECES = [
    *"{}[]%,=$#\\ \n",
    *[
        r"\iffalse",
        r"\iftrue",
        r"\else",
        r"\fi",
        r"\def",
        r"\let",
        r"\a",
        r"\own",
        r"\gls",
        r"\input",
        r"\import",
        r"\endinput",
        r"\csname",
    ],
    *[
        r"\DeclareAcronym",
        r"\newacronym",
        r"\acro",
        r"\newglossaryentry",
        r"\begin{document}",
        r"\documentclass",
    ],
    *["{k}", "{long=", "short=", " QQ "],
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_on_any_source_an_insertion_follows_its_word_or_the_error_is_ours(raw):
    try:
        document = latex.parse(f"x {raw}".encode(), "doc")
    except InputError:
        return
    for word in re.finditer("QQ", document.text):
        if point := document._insertion_point(word.end()):
            assert re.search(r"(QQ|\\\w+|\})$", document.raw[: point[1]])
