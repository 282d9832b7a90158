"""What the LaTeX reader knows of macros and environments."""

import re

from spacy_irf.documents.prose import RegionKind


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names(
    """title subtitle part chapter section subsection subsubsection paragraph subparagraph
    frametitle addchap addsec addpart"""
)
BLOCKS = _names("caption author keywords")
# These make an environment for code or comments.
HIDING_DEFINITIONS = _names(
    "lstnewenvironment DefineVerbatimEnvironment newtcblisting NewTCBListing excludecomment"
)
DEFINITIONS = HIDING_DEFINITIONS | _names(
    """newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd def gdef edef xdef
    let newif NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand
    newenvironment renewenvironment NewDocumentEnvironment"""
)
INLINE_CODE = _names("verb lstinline mintinline texttt url path nolinkurl ensuremath")
# Whether each starts or stops letting a character enclose code, as in `|code|`.
# A bare `@` as that character is read as the end of the name.
CODE_MARK_SWITCHES = {
    **dict.fromkeys(
        _names("MakeShortVerb DefineShortVerb lstMakeShortInline lstMakeShortInline@"), True
    ),
    **dict.fromkeys(
        _names("DeleteShortVerb UndefineShortVerb lstDeleteShortInline lstDeleteShortInline@"),
        False,
    ),
}
# These let the bar enclose code.
CLASSES_WITH_CODE_MARK = _names("ltxdoc ltxguide l3doc")

# What follows these in braces is prose, even where it is one word.
TEXT = _names(
    """emph textbf textit textsl textsc textsf textrm textup textmd textnormal textsubscript text
    underline uline hl mbox fbox enquote textquote alert centerline MakeUppercase makecell thead
    bf it em sc bfseries itshape scshape sffamily normalfont tiny scriptsize footnotesize small
    normalsize large Large LARGE huge Huge centering noindent hline toprule midrule bottomrule"""
)
# By convention, macros with such names take keys, paths or settings.
TAKES_KEYS = re.compile(
    r"cite|ref(?:s|range)?$|label$|url$|^(?:include|input|gls|print)|(?:setup|style|keys)$", re.I
)

# How many leading arguments are keys, paths or sizes.
HIDDEN_ARGUMENTS = {
    "hyperref": 0,
    **dict.fromkeys(
        _names(
            """href hypertarget hyperlink graphicspath lstinputlisting verbatiminput bibliography
            addbibresource lstset tikzset color textcolor colorbox rowcolor cellcolor vspace hspace
            pagenumbering index cline cmidrule parbox scalebox rotatebox raisebox selectlanguage
            foreignlanguage email doi ce si unit phantom acroextra acused acuse pgfplotstableread
            pgfplotstabletypeset"""
        ),
        1,
    ),
    **dict.fromkeys(
        _names(
            """multicolumn multirow resizebox setlength addtolength setcounter addtocounter rule
            fontsize newtheorem DeclareMathOperator inputminted SI qty newacroindefinite
            acrodefindefinite pdfbookmark"""
        ),
        2,
    ),
    **dict.fromkeys(_names("definecolor addcontentsline"), 3),
}

SPACING = {
    **dict.fromkeys([" ", "\t", "\n", "\r", ",", ";", ":", "quad", "qquad", "hfill", "and"], " "),
    **dict.fromkeys(["-", "/", "@", "!", "xspace", "maketitle", "today"], ""),
    **dict.fromkeys(["par", "newpage", "clearpage"], "\n\n"),
}

TABLES = _names("tabular tabularx tabulary longtable supertabular description acronym")
HIDDEN_WITH_COMMENTS = _names(
    """equation align alignat flalign gather multline eqnarray math displaymath IEEEeqnarray dmath
    comment algorithmic tikzpicture picture pgfpicture circuitikz"""
)
HIDDEN_ENVIRONMENTS = HIDDEN_WITH_COMMENTS | _names("alltt minted filecontents CCSXML")
# A plain `listing` is a float, with a caption.
_NAMED_FOR_CODE = re.compile(r"code$|[vV]erbatim|.listing$|^listing(?!s?$)")
REGIONS: dict[str, RegionKind] = {
    "abstract": "abstract",
    "thebibliography": "bibliography",
    **dict.fromkeys(_names("acronym abbreviations nomenclature"), "abbreviations"),
}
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


def is_hidden_environment(name: str) -> bool:
    name = name.rstrip("*")
    return name in HIDDEN_ENVIRONMENTS or bool(_NAMED_FOR_CODE.search(name))
