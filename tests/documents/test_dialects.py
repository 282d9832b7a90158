"""What HTML and Markdown say beyond their prose, and what site generators add to them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_irf import InputError
from spacy_irf.documents import html, markdown
from spacy_irf.tools import expand_document


def parse(reader, raw):
    return reader.parse(raw.encode(), "doc")


BOTH = [
    ("Scanners {#sec-MRI .wide} a{: .MRI } b{title=MRI}", "Scanners a b"),
    ("a {{ MRI | upper }} {{< include MRI.qmd >}} {{{MRI}}} {{</MRI>}} b", "a … … … … b"),
    ("a {% if MRI < 2 %}b{% endif %} {# <b>MRI</b> #} {{% MRI\nx %}}", "a b …"),
    ("{% comment %}\nMRI\n\nMRI\n{% endcomment %}\na", "a"),
    ("{{< highlight go >}}\nMRI\n{{< /highlight >}}\na", "a"),
    ("As @MRI2020 [@WHO:a, p. 3; @{X.}] say, a@B.org", "As … […, p. 3; …] say, a@B.org"),
    ("<code>{{</code> and <code>}}</code> {a, b} {{ open", "… and … {a, b} {{ open"),
    ("m<sup>6</sup>A, N<sup>6</sup>-methyl.<sup>12</sup>So", "m6A, N6-methyl.So"),
    ("a <select><option>MRI<option>CT</select> b", "a b"),
    ("MRI<sup>1</sup>-based CT<sup>2</sup> scans<sup>3 </sup>and", "MRI-based CT scans and"),
]
MARKDOWN = [
    ('!!! note "A title"\n    One\n\n\n    two\n\n        CODE\nEnd', "A title|One|two|End"),
    ('- a\n\n    ???+ tip inline\n        b\n\n=== "Tab"\n\n    c', "a|b|Tab|c"),
    ("/// note | Title\n    attrs: {a: MRI}\nOne\n///\nEnd", "Title|One|End"),
    ("% Title\n\na\n\n% MRI\n% MRI\n\nimport MRI, {B} from './MRI';\n\nb", "% Title|a|b"),
    ("CO~2~ m^6^A TNF-$\\alpha$ H$_2$O a~~2~~ `a~2~`", "CO2 m6A TNF-α H2O a2 …"),
    ("!!! What a day!", "!!! What a day!"),
    ("```{note}\n:class: MRI\nOne\n```\nEnd", "One|End"),
    ("````{admonition} Title\n---\nname: MRI\n---\n```{tip}\na\n```\n````\nb", "Title|a|b"),
    ("> ```{figure} MRI.png\n> Caption\n\nb", "Caption|b"),
    ("```{code-block} c\nMRI\n```\n\n```{r}\nMRI\n```\n:::{math}\nMRI\n:::\na", "a"),
    ("::::{grid} 2\n:::{note}\na\n:::\n::::\nb", "a|b"),
    ("::: {.callout-tip}\n::: MRI\na\n:::\n:::\n:::tip[Title]\nb\n:::", "a|Title|b"),
    ("> [!TIP]\n> a\n\n[TOC]\n\n(MRI)=\n# See {ref}`MRI`", "a|See …"),
    ("`{{` a `}}` [b]({{ site.url }}/MRI)", "… a … b"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("reader", "raw", "prose"),
    [(html, *case) for case in BOTH] + [(markdown, *case) for case in BOTH + MARKDOWN],
)
def test_only_prose_is_read(reader, raw, prose, newline):
    raw = raw.replace("\n", newline)
    document = parse(reader, raw)
    assert (document.text, document.raw) == (prose.replace("|", "\n\n"), raw)


@pytest.mark.parametrize(
    ("reader", "raw"),
    [
        (html, '<p>An <abbr title="R &amp;\n D"> <b>RD</b></abbr> unit'),
        (html, 'An <acronym title="R &amp; D">RD</acronym> unit'),
        (markdown, 'An <abbr title="R & D">RD</abbr> unit'),
        (markdown, "An RD unit\n*[RD]: R & D\n\n```\n*[X]: code\n```"),
        (markdown, "An {abbr}`RD (R & D)` unit"),
    ],
)
def test_markup_defines_acronyms(reader, raw):
    document = parse(reader, raw)
    assert (document.text, document._entries) == ("An RD unit", [("RD", "R & D")])


def test_a_tooltip_is_not_always_a_long_form():
    pairs = [("2020-05-01", "1 May"), ("required", "*"), ("", "CT"), ("{{ name }}", "CT")]
    page = " ".join(f'<abbr title="{title}">{text}</abbr>' for title, text in pairs)
    assert not parse(html, page)._entries


def test_a_time_is_no_long_form():
    assert not parse(html, '<abbr title="3 May 2020, 10:00">2 days</abbr>')._entries


def test_an_acronym_in_a_role_ends_after_the_role():
    document = parse(markdown, "{abbr}`CT (a scan)` b")
    assert document.raw[document.raw_offset(2, end=True) :] == " b"


def test_expanding_changes_only_prose(by_rule):
    markup = "{{ MRI }} @MRI {#sec-MRI} {ref}`MRI` [MRI]{.smallcaps}"
    found = by_rule(parse(markdown, markup), glossary={"MRI": "a scan"})
    assert expand_document(*found).text == f"{markup} (a scan)"


def regions(document):
    return [(kind, document.text[start:end]) for kind, start, end in document._regions]


def test_regions():
    page = (
        '<h1>A <kbd>b</kbd></h1><div class="abstract"><div>c</div>d</div>e<h2></h2>'
        '<section role="doc-bibliography">f</section>g'
    )
    expected = [("heading", "A …"), ("fixed-width", "…")]
    assert regions(parse(markdown, "a\n# A `b`\nc\n\nD\n---")) == [*expected, ("heading", "D")]
    expected += [("abstract", "c\n\nd"), ("bibliography", "f")]
    assert regions(parse(html, page)) == expected


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("us-ascii", "cp1252", "it’s €5, š"),
        ("latin5", "cp1254", "İş’te"),
        ("x-cp1250", "cp1250", "ś"),
        ("gb2312", "gbk", "朱镕基"),
        ("x-sjis", "cp932", "①髙"),
        ("utf-16", "utf-8", "café"),
        ("iso-8859-1", "utf-8-sig", "café"),
        ("cp850", "cp850", "café"),
    ],
)
def test_a_charset_label_means_what_it_does_to_a_browser(label, codec, text):
    assert html.parse(f'<meta charset="{label}">{text}'.encode(codec), "doc").text == text


def test_blocks_nest_no_deeper_than_the_limit():
    with pytest.raises(InputError, match="nested deeper"):
        parse(markdown, "```{note}\n" * 500)


PIECES = [
    *["!!! note", '??? a "', "```{note}", "```", ":::", ":::{tip}", "{abbr}`", "*[A]:", ":a: "],
    *["{{", "}}", "{%", "%}", "{#a}", "@a", "<sup>", "</sup>", "1", "<abbr title=a>", "</abbr>"],
    *['"', "`", "> ", "- ", "# ", "---", "|", "\n", "\n", "\r\n", "\n    ", "\t", " QQ ", " QQ "],
]


@pytest.mark.parametrize("reader", [html, markdown])
@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_on_any_mixture_offsets_are_true(reader, raw):
    try:
        document = parse(reader, raw)
    except InputError:
        return
    # The text of a role is one piece, with no inside.
    if "{abbr}" not in raw:
        for word in re.finditer(" QQ ", document.text):
            assert raw.startswith("QQ", document.raw_offset(word.start() + 1))
    assert all(start < end <= len(document.text) for _, start, end in document._regions)
