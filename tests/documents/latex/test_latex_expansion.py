"""Where `expand` may write in LaTeX."""

import shutil
import subprocess
from pathlib import Path
from string import punctuation

import pytest

from spacy_irf.cli import main
from spacy_irf.documents import latex, read_documents
from spacy_irf.documents.prose import OMISSION
from spacy_irf.tools import expand_document

PREAMBLE = (
    r"\newacronym{hp}{HP}{heat pump}\def\hp{HP}\def\size{HP size}\def\first{\acrfull{hp}}"
    r"\newcommand{\topic}[1]{\section{#1}\label{#1}}"
    "\n\n"
)


# Each @ is a place where the long form belongs.
@pytest.mark.parametrize(
    "marked",
    [
        r"An HP@, \emph{HP@}, {\bf HP@} and \todo{fix the HP@ now}",
        r"\subfile{ch/HP} \includesvg[HP]{HP} \Cpageref{HP} \figref{the HP} \cpagerefrange{HP}{HP}",
        r"\own{HP} \own[HP]{a}{HP} \own {HP, HP} \own{\textbf{HP}} \own{my figures/HP a.png}",
        "\\own{two words}%\n  {HP} \\own{title = the HP} \\begin{own}{HP} HP@ \\end{own}",
        r"\topic{The HP unit} \item[HP] \input HP \csname HP\endcsname",
        r"\MakeShortVerb{\|} |an HP % $| and an HP@, |\end{document}| HP@ |" + "\nHP@ |",
        r"\lstMakeShortInline[style=HP]! An HP@, !an HP! and $n!$ HP@ \! HP@ \!",
        r"\DefineShortVerb[frame=none]{\+}\MakeShortVerb* \| +an HP+ |an HP| HP@",
        r"\MakeShortVerb{\|} |HP| \DeleteShortVerb{\|} A bar |, an HP@ and $|x| = HP + 1$",
        r"An |HP@ unit| \lstMakeShortInline! \lstDeleteShortInline! Good! An HP@ works!",
        r"\MakeShortVerb{\¦} ¦an HP unit¦ HP@",
        r"\MakeShortVerb{\|} \iffalse a | b \fi An HP@ |x|",
        r"No mark: |an HP@ unit|",
        r"\acrfull{hp} \acf{hp}'s \acrlong{hp} \first",
        r"\gls{hp} \gls{hp}@ \glsresetall \gls{hp} \acrshort{hp}@ \gls{hp}[ unit]",
        r"\gls{hp} \glsreset{hp} \gls{hp} \acreset{a, hp} \ac{hp} \ac{hp}@",
        r"\hp{}@ and a\\HP@ but \size",
    ],
)
def test_only_prose_changes(by_rule, marked):
    document = latex.parse((PREAMBLE + marked.replace("@", "")).encode(), "doc")
    expansion = expand_document(*by_rule(document, glossary={"HP": "heat pump"}))
    assert expansion.text == PREAMBLE + marked.replace("@", " (heat pump)")


def test_the_space_after_a_macro_is_printed(by_rule):
    document = latex.parse((PREAMBLE + r"An \hp, then").encode(), "doc")
    expansion = expand_document(*by_rule(document, glossary={"HP": "heat pump"}))
    assert expansion.text == PREAMBLE + r"An \hp{} (heat pump), then"


@pytest.mark.parametrize(
    "preamble", [r"\documentclass{ltxdoc}", r"\documentclass{article}\usepackage{own}"]
)
def test_a_class_or_a_package_may_declare_the_mark_for_code(write, capsys, preamble):
    source = preamble + r"\begin{document} Type |an MRI scan| for an MRI@ scan. \end{document}"
    write({"a.tex": source.replace("@", ""), "own.sty": r"\MakeShortVerb{\|}"})
    write({"terms.csv": "short,long\nMRI,magnetic resonance imaging"})
    assert main(["expand", "a.tex", "--glossary", "terms.csv"]) == 0
    assert capsys.readouterr().out.strip() == source.replace("@", " (magnetic resonance imaging)")


def test_an_at_sign_that_encloses_code_ends_the_name_of_a_macro():
    source = r"\lstMakeShortInline@ Type \small@an HP unit@ now"
    assert latex.parse(source.encode(), "doc").text.split() == ["Type", OMISSION, "now"]


@pytest.mark.parametrize("named", ["t", "t/main.tex"])
@pytest.mark.parametrize(
    "shown",
    [
        r"|\documentclass{article}| @ |\begin{document}|",
        r"|\end{document}| @",
        r"|\input{missing}| @",
        r"$P(a|b)$ @ $P(c|d)$",
    ],
)
def test_commands_count_only_outside_marked_code(write, capsys, shown, named):
    chapter = shown.replace("@", r"\newacronym{q}{QZB}{quick zebra} \gls{q} \input{last}")
    body = r"\begin{document}\input{chapter}\end{document}"
    main_file = r"\documentclass{article}\MakeShortVerb{\|}" + body
    write({"t/main.tex": main_file, "t/chapter.tex": chapter, "t/last.tex": "The QZB is fast."})
    assert main(["expand", named, "--into", "out"]) == 0
    assert Path("out/last.tex").read_text() == "The QZB (quick zebra) is fast."
    assert capsys.readouterr().err == ""


def test_a_file_that_is_only_named_in_code_is_read_on_its_own(write):
    body = r"\begin{document}\input{chapter}\end{document}"
    main_file = r"\documentclass{article}\MakeShortVerb{\|}" + body
    write({"t/main.tex": main_file, "t/chapter.tex": r"|\documentclass{book}\input{other}|"})
    write({"t/other.tex": "Apart."})
    assert [each.source for each in read_documents(["t"])] == ["t/main.tex", "t/other.tex"]


@pytest.mark.parametrize("long", [f"a{mark}b" for mark in [*punctuation, "--", "---", "``", "''"]])
def test_expanding_twice_adds_nothing_whatever_the_long_form_holds(by_rule, long):
    def expand(source):
        document = latex.parse(source.encode(), "doc")
        return expand_document(*by_rule(document, glossary={"HP": long})).text

    once = expand("An HP hums.")
    assert once.startswith("An HP (a")
    assert expand(once) == once


def test_an_expanded_project_compiles(write):
    packages = ["kpsewhich", "glossaries.sty", "subfiles.sty", "cleveref.sty"]
    if not shutil.which("pdflatex") or subprocess.run(packages, capture_output=True).returncode:
        pytest.skip("needs pdflatex with glossaries, subfiles and cleveref")
    write(
        {
            "t/main.tex": r"""\documentclass{article}
                \usepackage{glossaries, cleveref, subfiles}
                \loadglsentries{terms}
                \begin{document} \subfile{ch/GHP} See \Cpageref{sec:GHP}. \end{document}""",
            "t/terms.tex": r"\newacronym{ghp}{GHP}{ground \& heat pump}",
            "t/ch/GHP.tex": r"""\documentclass[../main]{subfiles} \begin{document}
                \section{The GHP}\label{sec:GHP} A \acrfull{ghp} hums. \end{document}""",
        }
    )
    assert main(["expand", "t/main.tex", "--into", "out"]) == 0
    (expanded,) = Path("out").rglob("main.tex")
    chapter = (expanded.parent / "ch/GHP.tex").read_text()
    assert r"{The GHP (ground \& heat pump)}\label{sec:GHP} A \acrfull{ghp} hums" in chapter
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "main.tex"]
    result = subprocess.run(command, cwd=expanded.parent, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
