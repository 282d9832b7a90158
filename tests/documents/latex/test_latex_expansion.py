"""Where `expand` may write in LaTeX."""

import shutil
import subprocess
from pathlib import Path

import pytest

from spacy_irf.cli import main
from spacy_irf.documents import latex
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
