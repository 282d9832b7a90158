"""PubMed XML, JATS and BioC."""

import io
import json
import sys
from pathlib import Path

import pytest

from spacy_irf import InputError
from spacy_irf.cli import main
from spacy_irf.documents import read_documents, xml_tree

ARTICLE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "missing.dtd">
<article xmlns:mml="urn:m"><front><journal-meta><issn>ISSN</issn></journal-meta><article-meta>
<title-group><article-title>Café RNA</article-title><alt-title>Short</alt-title></title-group>
<contrib-group><surname>Name</surname></contrib-group>
<abstract><p>On m<sup>6</sup>A and TNF-&alpha;.</p></abstract></article-meta></front>
<body><sec><label>1</label><title>Methods</title>
<p>R&amp;D used CO<sub>2</sub> and MRI<sup><xref ref-type="bibr">3</xref></sup>
 [<xref ref-type="bibr">4</xref>–<xref ref-type="bibr">6</xref>],
with <inline-formula><mml:math>XY</mml:math></inline-formula>
 and <abbrev>PET<def><p>positron emission tomography</p></def></abbrev>.</p>
<table><tr><td>BMI<xref ref-type="table-fn">a</xref></td><td><p>Two</p></td></tr></table></sec>
</body><back><ref-list><ref><element-citation><surname>Name</surname>
<article-title>Old work</article-title><source>JAMA</source></element-citation></ref></ref-list>
</back></article>"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(content, name="a.xml", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_documents(name, **options))


def regions(document):
    return [(kind, document.text[start:end]) for kind, start, end in document._regions]


def citation(pmid, abstract=""):
    return f"""<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>
<Journal><Title>JAMA</Title></Journal><ArticleTitle>On <i>MRI</i></ArticleTitle>{abstract}</Article>
<CommentsCorrectionsList><PMID>9</PMID></CommentsCorrectionsList></MedlineCitation></PubmedArticle>
"""


@pytest.mark.parametrize(
    "data",
    [ARTICLE, ARTICLE.replace("\n", "\r\n"), ARTICLE.encode("utf-16"), ARTICLE.encode("cp1252")],
    ids=["plain", "crlf", "utf-16", "cp1252"],
)
def test_an_article_is_its_prose_with_positions_and_roles(data):
    (document,) = read(data)
    assert document.text.split("\n\n") == [
        "Café RNA",
        "On m6A and TNF-α.",
        "Methods",
        "R&D used CO2 and MRI [4–6], with … and PET.",
        "BMI\tTwo",
        "Old work",
    ]
    assert regions(document) == [
        ("heading", "Café RNA"),
        ("abstract", "On m6A and TNF-α."),
        ("heading", "Methods"),
        ("bibliography", "Old work"),
    ]
    assert document._entries == [("PET", "positron emission tomography")]
    assert str(document.locate(document.text.index("MRI"))) == "8:36"
    after = document.raw_offset(document.text.index("α") + 1, end=True)
    assert document.raw[:after].endswith("TNF-&alpha;")


@pytest.mark.parametrize(
    "listing",
    [
        "<glossary><def-list><def-item><term>HR</term><def><p>heart rate</p></def></def-item>"
        "<def-item><term>BP</term><def><p>blood pressure</p></def></def-item></def-list>"
        "</glossary>",
        "<sec><title>List of abbreviations</title><p>HR: heart rate; BP: blood pressure.</p></sec>",
        "<fn fn-type='abbr'><p>Abbreviations: HR, heart rate; BP, blood pressure</p></fn>",
        "<app><title>Acronyms</title><table><tr><td>HR</td><td>heart rate</td></tr>"
        "<tr><td>BP</td><td>blood pressure</td></tr></table></app>",
    ],
)
def test_a_list_of_abbreviations(listing):
    other = "<sec><title>Abbreviations in notes</title><p>EHR, however, has many.</p></sec>"
    (document,) = read(f"<article><body>{other}</body><back>{listing}</back></article>")
    assert document._entries == [("HR", "heart rate"), ("BP", "blood pressure")]
    (listed,) = [text for kind, text in regions(document) if kind == "abbreviations"]
    assert "heart rate" in listed and "EHR" not in listed


def test_a_set_of_articles_is_records():
    ids = '<article-meta><article-id pub-id-type="pmc">7</article-id>'
    article = ARTICLE[ARTICLE.index("<article ") :]
    first, second = read(
        f"<pmc-articleset>{article.replace('<article-meta>', ids)}\n{article}</pmc-articleset>"
    )
    assert (first.id, second.id) == ("PMC7", "a.xml:14")
    assert first.text == second.text == read(ARTICLE)[0].text


def test_entities_are_neither_loaded_nor_expanded():
    Path("other.txt").write_text("loaded")
    Path("a.dtd").write_text('<!ENTITY c "loaded">')
    declared = '<!ENTITY a SYSTEM "other.txt"><!ENTITY b "expanded">'
    doctype = f'<!DOCTYPE article SYSTEM "a.dtd" [{declared}]>'
    (document,) = read(f"{doctype}<article><body><p>x&a; &b; &c;</p></body></article>")
    assert document.text == "x … …"


def test_pubmed_has_a_record_for_each_article():
    abstract = """<Abstract><AbstractText Label="AIM">A β
      <sub>2</sub>-agonist.</AbstractText><AbstractText>m<sup>6</sup>A</AbstractText></Abstract>"""
    deleted = "<DeleteCitation><PMID>3</PMID></DeleteCitation>"
    first, second = read(
        f"<PubmedArticleSet>\n{citation(1, abstract)}{citation(2)}{deleted}</PubmedArticleSet>"
    )
    assert (first.id, second.id, second.text, str(second.locate(3))) == ("1", "2", "On MRI", "6:4")
    assert regions(first) == [("heading", "On MRI"), ("abstract", "A β2-agonist.\n\nm6A")]


def test_pubmed_is_streamed(monkeypatch):
    data = io.BytesIO(b"<PubmedArticleSet>" + citation(1).encode() * 5000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    assert next(read_documents("-")).id == "1"
    assert data.tell() < 100_000


def test_the_records_before_a_fault_are_kept():
    errors = []
    documents = read(f"<PubmedArticleSet>{citation(1)}<a></b>", on_error=errors.append)
    assert [each.id for each in documents] == ["1"]
    assert list(map(str, errors)) == ["a.xml: line 4: not valid XML: mismatched tag at column 6"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<article><body>", "line 1: not valid XML: it ends early"),
        (b"<html/>", "not JATS"),
        (b"<article>" + b"<p>" * 200, "nested deeper"),
        (b"<article>" + b"<p/>" * 2000, "limit of 1,000 elements"),
        (b"<article><!--" + b"a" * 2000, "a tag or comment over the limit"),
        (b"<pmc-articleset>\n<article>\x92", "line 2: a byte does not fit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_xml(content, cause, monkeypatch):
    monkeypatch.setattr(xml_tree, "MAX_XML_NODES", 1000)
    monkeypatch.setattr(xml_tree, "MAX_XML_TAG_BYTES", 1000)
    with pytest.raises(InputError, match=cause):
        read(content, "a.nxml", encoding="utf-8")


PASSAGES = [
    ({"type": "title"}, "On HR"),
    ({"type": "abstract"}, "It  fell."),
    ({"section_type": "ABBR", "type": "paragraph"}, "HR"),
    ({"section_type": "ABBR", "type": "paragraph"}, "heart rate"),
]


def bioc_xml():
    passages = "".join(
        "<passage>"
        + "".join(f'<infon key="{key}">{value}</infon>' for key, value in infons.items())
        + f"<text>{text}</text><annotation><text>HR</text></annotation></passage>"
        for infons, text in PASSAGES
    )
    sentences = "<sentence><text>One.</text></sentence><sentence><text>Two.</text></sentence>"
    document = f"<document><id>5</id>{passages}<passage>{sentences}</passage></document>"
    return f"<collection>{document}</collection>"


def bioc_document():
    passages = [{"infons": infons, "text": text} for infons, text in PASSAGES]
    sentences = [{"text": "One."}, {"text": "Two."}]
    return {"id": "5", "passages": [*passages, {"text": "", "sentences": sentences}]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", bioc_xml()),
        ("a.json", json.dumps({"documents": [bioc_document()]}, indent=1)),
        ("a.xml", json.dumps([{"documents": [bioc_document()]}])),
        ("a.json", json.dumps(bioc_document())),
    ],
    ids=["xml", "collection", "array", "document"],
)
def test_bioc(name, content):
    (document,) = read(content, name)
    assert (document.id, document.format) == ("5", "bioc")
    assert document.text == "On HR\n\nIt  fell.\n\nHR\n\nheart rate\n\nOne. Two."
    assert [kind for kind, _ in regions(document)] == ["heading", "abstract", "abbreviations"]
    assert document._entries == [("HR", "heart rate")]


def test_a_bad_bioc_document_costs_only_itself():
    errors = []
    content = json.dumps({"documents": [{"passages": [{"text": 1}]}, bioc_document()]})
    assert [each.id for each in read(content, "a.json", on_error=errors.append)] == ["5"]
    assert "record 1: not a BioC document" in str(*errors)


def test_a_record_with_its_own_text_is_not_taken_for_bioc():
    (document,) = read(json.dumps([{"text": "a", **bioc_document()}]), "a.json")
    assert (document.format, document.text) == ("jsonl", "a")


def test_an_expanded_article_is_still_xml():
    Path("terms.csv").write_text("PET,a <b> & c\nBMI,a <b> & c\n")
    Path("a.nxml").write_text(ARTICLE)
    main(["expand", "a.nxml", "--glossary", "terms.csv", "--match-glossary", "-o", "b.nxml"])
    assert "BMI (a <b> & c)\t" in next(read_documents("b.nxml")).text
    assert "<abbrev>PET<def>" in Path("b.nxml").read_text()
