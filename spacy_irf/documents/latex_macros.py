"""What the LaTeX reader knows of macros and environments. Others have their arguments read."""


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names(
    """title subtitle part chapter section subsection subsubsection paragraph subparagraph caption
    frametitle author keywords"""
)
DEFINITIONS = _names("newcommand renewcommand providecommand DeclareRobustCommand def gdef edef")
ACRONYM_DEFINITIONS = _names("newacronym newabbreviation acro acrodef")
READ_IN_PREAMBLE = DEFINITIONS | ACRONYM_DEFINITIONS | {"title"}
INLINE_CODE = _names("verb lstinline mintinline texttt url path nolinkurl ensuremath")

# Macros that print a defined acronym, with the ending that they add.
ACRONYM_USES = dict.fromkeys(_names("gls acrshort acrfull acrlong ac acs acf acl"), "") | (
    dict.fromkeys(_names("glspl acrshortpl acrfullpl acrlongpl acp acsp acfp aclp"), "s")
)

# How many leading arguments are keys, paths or sizes. Macros named like \cite have one.
HIDDEN_ARGUMENTS = {
    "hyperref": 0,
    **dict.fromkeys(
        _names(
            """label ref eqref pageref autoref cref Cref nameref vref href hypertarget hyperlink
            includegraphics includepdf graphicspath input include lstinputlisting verbatiminput
            bibliography bibliographystyle addbibresource usepackage documentclass hypersetup
            lstset tikzset captionsetup color textcolor colorbox rowcolor cellcolor vspace hspace
            pagestyle thispagestyle pagenumbering index cline cmidrule parbox scalebox rotatebox
            raisebox selectlanguage foreignlanguage email doi ce si unit phantom glsadd"""
        ),
        1,
    ),
    **dict.fromkeys(
        _names(
            """multicolumn multirow resizebox setlength addtolength setcounter addtocounter rule
            fontsize newtheorem DeclareMathOperator inputminted SI qty"""
        ),
        2,
    ),
    **dict.fromkeys(_names("newenvironment renewenvironment definecolor addcontentsline"), 3),
}

SPACING = {
    **dict.fromkeys([" ", "\t", "\n", "\r", ",", ";", ":", "quad", "qquad", "hfill", "and"], " "),
    **dict.fromkeys(["-", "/", "@", "!", "xspace", "maketitle", "today"], ""),
    **dict.fromkeys(["par", "newpage", "clearpage"], "\n\n"),
}

TABLES = _names("tabular tabularx tabulary longtable supertabular description acronym")
HIDDEN_ENVIRONMENTS = _names(
    """equation align alignat flalign gather multline eqnarray math displaymath IEEEeqnarray dmath
    verbatim Verbatim alltt lstlisting minted comment filecontents algorithmic tikzpicture picture
    CCSXML"""
)
ENVIRONMENT_ARGUMENTS = {
    **dict.fromkeys(
        _names(
            """tabular longtable supertabular minipage subfigure subtable multicols thebibliography
            adjustbox otherlanguage"""
        ),
        1,
    ),
    **dict.fromkeys(_names("tabular* tabularx tabulary wrapfigure wraptable"), 2),
}
