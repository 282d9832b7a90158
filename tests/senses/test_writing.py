import csv
import io
import json
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from spacy_irf.senses.reading import read_glossary
from spacy_irf.tools import GlossaryEntry, format_glossary

MARKUP = r"=1+1 | *a* _b_ `c` <i>d</i> [e](f) &amp; $g$ ~~h~~ \input{i} ^^5c #1 50%, a => b; \ "
MARKUP += '"q"'

ENTRIES = [
    GlossaryEntry("R&D", MARKUP, 1, ("@list.txt",)),
    GlossaryEntry("ROI", "return on investment", 3, ("a.md", "b.md"), ("ROIs",)),
    GlossaryEntry("ROI", "region of interest", 2, ("a.md",), (), ("Region of Interest",)),
    GlossaryEntry("UÉ", "Union européenne", 1, ("c.md",)),
]


@pytest.mark.parametrize("output_format", ["csv", "json"])
@pytest.mark.parametrize("entries", [ENTRIES, []])
def test_output_feeds_back_with_every_sense(tmp_path, output_format, entries):
    path = tmp_path / f"glossary.{output_format}"
    path.write_text(format_glossary(entries, output_format), encoding="utf-8")
    read = [(sense.short, sense.long) for each in read_glossary(path).values() for sense in each]
    assert read == [(entry.short, entry.long) for entry in entries]


def test_json_is_versioned_and_complete():
    content = json.loads(format_glossary(ENTRIES[1:2], "json"))
    entry = {
        "short": "ROI",
        "long": "return on investment",
        "count": 3,
        "sources": ["a.md", "b.md"],
        "short_variants": ["ROIs"],
        "long_variants": [],
        "documents": 2,
        "confidence": 1.0,
        "example": "",
        "source": "definition",
        "defined_in": 0,
        "context": {},
    }
    assert content == {"version": 2, "entries": [entry]}


def test_csv_holds_no_formula():
    row = next(csv.DictReader(io.StringIO(format_glossary(ENTRIES, "csv"))))
    assert (row["long"], row["sources"]) == ("'" + MARKUP, "'@list.txt")


@pytest.mark.parametrize(("output_format", "rest"), [("markdown", 995), ("csv", 900)])
def test_tables_say_how_many_sources_they_leave_out(output_format, rest):
    entry = GlossaryEntry("AB", "a b", 1000, tuple(map(str, range(1000))))
    assert f" and {rest} more" in format_glossary([entry], output_format)


def test_markdown_renders_as_the_same_text():
    entry = GlossaryEntry("R&D", MARKUP, 1, ("two\nlines.txt",))
    parser = MarkdownIt().enable(["table", "strikethrough"])
    cells = [token for token in parser.parse(format_glossary([entry])) if token.type == "inline"]
    body = [[(part.type, part.content) for part in cell.children] for cell in cells[5:]]
    texts = ["R&D", MARKUP, "", "1", "two lines.txt"]
    assert body == [[("text", text)] if text else [] for text in texts]


def test_latex_labels_are_distinct_and_plain():
    lines = format_glossary(ENTRIES + [GlossaryEntry("США", "Штаты", 1, ())], "latex").splitlines()
    assert lines[0].startswith(r"\newacronym{rd}{R\&D}{")
    assert r"\textbackslash{}input\{i\} \textasciicircum{}\textasciicircum{}5c \#1 50\%" in lines[0]
    assert lines[1:] == [
        r"\newacronym{roi}{ROI}{return on investment}",
        r"\newacronym{roi-2}{ROI}{region of interest}",
        r"\newacronym{ue}{UÉ}{Union européenne}",
        r"\newacronym{acronym}{США}{Штаты}",
    ]


def test_latex_compiles_with_the_glossaries_package(tmp_path):
    tools = shutil.which("kpsewhich") and shutil.which("pdflatex")
    if not tools or subprocess.run(["kpsewhich", "glossaries.sty"], capture_output=True).returncode:
        pytest.skip("needs pdflatex and the glossaries package")
    (tmp_path / "entries.tex").write_text(format_glossary(ENTRIES, "latex"), encoding="utf-8")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{glossaries}\makeglossaries\input{entries}"
        r"\begin{document}\gls{rd} \gls{roi} \gls{roi-2} \gls{ue}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stdout


def test_synonyms_have_a_rule_for_each_sense():
    assert format_glossary(ENTRIES[1:3], "solr").splitlines() == [
        "ROI, ROIs, return on investment",
        "ROI, region of interest, Region of Interest",
    ]


def test_synonym_terms_cannot_split_map_or_comment():
    entry = GlossaryEntry("#AB", "2,4-a => b\\", 1, ())
    assert format_glossary([entry], "solr") == "\\#AB, 2\\,4-a \\=> b\\\\\n"


def test_unknown_format():
    with pytest.raises(ValueError, match="markdown, csv"):
        format_glossary(ENTRIES, "xml")
