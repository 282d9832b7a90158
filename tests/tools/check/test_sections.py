import pytest

BODY = "The QZB feeds the magnetic resonance imaging (MRI) unit, whose MRI is slow.\n\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "listing",
    [
        "List of Abbreviations\n\nQZB  zone buffer\nMRI  magnetic resonance imaging\nXY  unused",
        "Appendix B. Acronyms and Abbreviations\n\nQZB\nquiet zone buffer\nMRI\nimaging",
        "ABKÜRZUNGSVERZEICHNIS\nQZB: Ruhezone\nMRI: Bildgebung",
        "2.1 Liste des abréviations\nQZB – zone calme",
        "Список сокращений\nQZB — тихая зона",
        "Abbreviations: QZB, quiet zone buffer; MRI, magnetic resonance imaging.",
        "Siglas\n\nquiet zone buffer\tQZB\nmagnetic resonance imaging (MRI)",
        "QZB quiet zone buffer\nMRI magnetic resonance imaging\nBER bit error rate",
        "- QZB: quiet zone buffer\n- magnetic resonance imaging (MRI)\n- bit error rate (BER)",
    ],
)
def test_a_list_defines_for_the_whole_document(codes, listing, line_end):
    for text in (BODY + listing, f"{listing}\n\n{BODY}"):
        assert codes(f"{text}\n\nWe also have a WXY.".replace("\n", line_end)) == ["undefined WXY"]


def test_a_list_holds_across_chapters(findings_in):
    files = {"a.md": BODY, "b.md": "# Acronyms\n\n| A | B |\n|-|-|\n| QZB | quiet zone buffer |\n"}
    assert len(findings_in(files)) == 1
    assert findings_in(files, together=True) == []


def test_a_list_does_not_excuse_the_prose(codes):
    text = "Acronyms\nregion of interest (ROI)\n\nOur return on investment (ROI) is high. "
    assert codes(text + "Yes, return on investment (ROI).") == ["conflicting ROI", "redefined ROI"]


def test_sentences_that_start_with_acronyms_are_no_list(codes):
    assert len(codes("QZB is slow.\nWXY is fast.\nXYZ is neither.")) == 3


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "References\n\n[1] Roe AB. The QZB. JAMA 2019.\n\nAppendix\n\nA WXY."),
        ("a.md", "## 7. Bibliografía\n\n- Roe AB (2019). The QZB.\n\n## More\n\nA WXY of 2020."),
        ("a.txt", "References\n\nA reference points to a WXY."),
        ("a.tex", "A WXY.\n\\begin{thebibliography}{9}\\bibitem{a} QZB.\\end{thebibliography}"),
    ],
)
def test_bibliographies_are_skipped(codes, name, text):
    assert codes(text, name) == ["undefined WXY"]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "Abstract\n\n{0}\n\n1 Introduction\n\n{0}"),
        ("a.txt", "Abstract\n\nBackground\n\n{0}\n\nResults\n\nGood.\n\nBackground\n\n{0}"),
        ("a.md", "# Résumé\n\n{0}\n\n# Le projet\n\n{0}"),
        ("a.tex", "\\begin{{abstract}}{0}\\end{{abstract}}\n\n{0}"),
    ],
)
def test_an_abstract_may_define_again(codes, name, layout):
    sentence = "A bit error rate (BER) is a BER."
    assert codes(layout.format(sentence), name) == []
    assert codes(f"{layout.format(sentence)} {sentence}", name) == ["redefined BER"]


def test_headings_neither_use_early_nor_define_twice(codes):
    text = "# BER and QZB\n\n## The bit error rate (BER)\n\nA bit error rate (BER) is a BER."
    assert codes(text, "a.md") == []


def test_an_undefined_acronym_is_reported_where_it_can_be_defined(findings_in):
    [finding] = findings_in({"a.md": "# The QZB\n\nA QZB is slow."})
    assert finding.position.line == 3
