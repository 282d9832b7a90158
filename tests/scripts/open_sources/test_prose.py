import json

import pytest

from scripts.open_sources import prose

CC = "http://creativecommons.org/licenses"


def read(reader, source):
    return list(reader(source.encode(), "file"))


def article(licence, back=""):
    return f"""<article><front><title-group><article-title>A trial</article-title></title-group>
    {licence}<abstract><p>Heart rate (<bold>HR</bold>) fell.</p></abstract>
    </front><body><p>See<table-wrap><p>Cell</p></table-wrap> below.</p>{back}</body></article>"""


@pytest.mark.parametrize(
    "listing",
    [
        "<glossary><def-list><title>Abbreviations</title><def-item><term>HR</term><def><p>heart"
        " rate</p></def></def-item><def-item><term>BP</term><def><p>blood pressure</p></def>"
        "</def-item></def-list></glossary>",
        "<sec><title>List of abbreviations</title><p>HR: heart rate; BP: blood pressure.</p></sec>",
    ],
)
def test_an_articles_list_becomes_labels_and_leaves_the_text(listing):
    assert read(prose.jats_article, article(f'<license href="{CC}/by/4.0/"/>', listing)) == [
        {
            "text": "A trial\n\nHeart rate (HR) fell.\n\nSee below.",
            "listed": [("HR", "heart rate"), ("BP", "blood pressure")],
        }
    ]


@pytest.mark.parametrize(
    "licence",
    [
        "",
        "<license>Free to read.</license>",
        f'<license href="{CC}/by-nc/4.0/"/>',
        f'<license href="{CC}/by-sa/4.0/">Data: creativecommons.org/publicdomain/zero/</license>',
        "<license>Creative Commons Attribution License, for non-commercial use.</license>",
    ],
)
def test_articles_under_other_licences_are_dropped(licence):
    assert read(prose.jats_article, article(licence)) == []


def test_a_govuk_page_keeps_its_prose_and_marks():
    page = """<main><p>Home</p><h1>Exams</h1><div class="govspeak"><p>Ask the board (
    <abbr title="Joint Exam Board">
    JEB
    </abbr>
    ).</p><table><tr><td><abbr title="row">R</abbr></td><td>2</td></tr></table></div></main>"""
    (record,) = read(prose.govuk_page, page)
    assert record["text"] == "Exams\n\nAsk the board (JEB)."
    assert record["listed"] == [("JEB", "Joint Exam Board")]
    assert [record["text"][start:end] for start, end in record["abbr_spans"]] == ["JEB"]


@pytest.mark.parametrize("entry", ["KDF Key Maker", "| KDF | Key Maker |\n| --- | --- |"])
def test_a_standards_appendix_becomes_labels(entry):
    source = f"# Scope\n\nUse a KDF.\n\n## **APPENDIX C ACRONYMS**\n\n{entry}\n\n# Index\n"
    assert read(prose.nist_standard, source) == [
        {"text": "Scope\n\nUse a KDF.\n\nIndex", "listed": [("KDF", "Key Maker")]}
    ]


CLAUSE = "the longest period that the clearing house has published for any contract in that set"


@pytest.mark.parametrize(
    ("reader", "source", "texts"),
    [
        (prose.plain_text, "One\nline.\n \nTwo.", ["One line.\n\nTwo."]),
        (
            prose.law,
            f"### art_1\n\n<sup>1</sup> If:\n\n| (a) | {CLAUSE} |\n|-|-|",
            [f"If:\n\n{CLAUSE}"],
        ),
        (prose.translated_page, "---\nms.translationtype: MT\n---\n> [!NOTE]\n> Gut.", ["Gut."]),
        (prose.translated_page, "---\ntitle: x\n---\nEnglish.", []),
        (prose.hmrc_section, json.dumps({"body": "<p>R&amp;D</p>"}), ["R&D"]),
        (prose.arxiv_day, json.dumps({"id": "1", "title": "T", "summary": "a\nb"}), ["T\n\na b"]),
        (prose.arxiv_post, '---\ntitle: "T"\n---\n## Abstract\nOne.\n\n## URL\nx', ["T\n\nOne."]),
    ],
)
def test_the_other_kinds_of_file(reader, source, texts):
    assert [record["text"] for record in read(reader, source)] == texts
