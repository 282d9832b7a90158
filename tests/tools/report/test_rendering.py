"""The report, opened from a file in a real browser."""

import shutil

import pytest

from spacy_irf import Acronym
from spacy_irf.documents import Document
from spacy_irf.documents.document import Entry, IncludedFile, Region
from spacy_irf.tools import render_report

LONG_FORMS = ("Magnetic resonance imaging", "region of interest", "return on investment")
TEXT = (
    "Magnetic resonance imaging (MRI) needs a GPU.\n  Mark a region of interest (ROI), one ROI."
    + "\nFiller." * 200
    + "\nThe return on investment (ROI). This ROI is high, as MRI is dear in the UE."
)
MARKUP = "</div></title><script>document.title='ran'</script><img src=x>\"' &amp; {{ 7*7 }}"


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("needs Chromium on PATH")
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        # Playwright turns off the browser's own background traffic.
        browser = playwright.chromium.launch(executable_path=executable, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def show(browser, tmp_path):
    """Open a report. No test may cause a second request, or an error in the console."""
    path = tmp_path / "report.html"
    page = browser.new_page(offline=True)
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(str(error)))

    def open_page(results, **options):
        path.write_text(render_report(results, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert events == [path.as_uri()]


@pytest.fixture
def page(show, by_rule):
    return show([by_rule(TEXT, *LONG_FORMS, glossary={"UE": "Union européenne"})])


def in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


def test_the_text_is_whole_and_marked(page):
    assert page.locator(".text").text_content() == TEXT
    assert "".join(page.locator(".text .letter").all_text_contents()) == "Mriroiroi"
    marked = page.locator(".text .long, .text .letter").all_text_contents()
    assert "".join(marked) == "".join(LONG_FORMS)
    assert page.locator(".text .definition").all_text_contents() == ["MRI", "ROI", "ROI"]
    assert page.locator(".text .undefined").all_text_contents() == ["GPU"]
    colour = "element => getComputedStyle(element).backgroundColor"
    selectors = (".text", ".text .long", ".text .letter", ".text .use", ".text .definition")
    assert len({page.locator(each).first.evaluate(colour) for each in selectors}) == len(selectors)


def test_each_mention_leads_to_its_own_definition(page):
    mentions = page.locator(".text .use")
    for index, long_form in enumerate(LONG_FORMS[1:] + LONG_FORMS[:1]):
        assert mentions.nth(index).get_attribute("title") == long_form
        mentions.nth(index).click()
        assert page.locator(".definition:target").get_attribute("title") == long_form
        assert in_view(page, ":target")


def test_search_filters_the_glossary(page):
    shown = page.locator(".entry:visible .short")
    for query, expected in (("roi invest", ["ROI"]), ("EUROPEENNE", ["UE"]), ("zzz", [])):
        page.fill("#search", query)
        assert shown.all_text_contents() == expected
    assert page.inner_text("#search-status") == "0 of 5 shown"

    page.locator(".text .use").last.click()
    assert "Union européenne" in page.inner_text(".entry:target")
    assert shown.all_text_contents() == ["MRI", "ROI", "ROI", "UE", "GPU"]


def test_findings_lead_to_their_mentions(page):
    assert page.locator(".finding code").all_text_contents() == ["undefined", "conflicting"]
    page.locator(".finding a").last.click()
    assert page.locator(".flagged:target").get_attribute("title") == "return on investment"
    assert in_view(page, ":target")


def test_every_link_of_several_documents_has_one_target(show, by_rule):
    page = show([by_rule(TEXT, *LONG_FORMS, name=name) for name in "aabcdefg"], allow=["GPU"])
    targets = page.evaluate(
        """[...document.links].map(link => link.hash.slice(1))
           .map(id => document.querySelectorAll(`[id="${id}"]`).length)"""
    )
    assert set(targets) == {1}
    assert "and 2 more" in page.locator(".entry").first.inner_text()
    assert "GPU" not in page.inner_text("#findings")


def test_users_text_stays_text(show, by_rule):
    text = f"{MARKUP} (AB) AB, CD and EF"
    page = show([by_rule(text, MARKUP, name=MARKUP, glossary={"CD": MARKUP})] * 2, title=MARKUP)
    assert page.title() == page.inner_text("h1") == page.locator("h2").first.inner_text() == MARKUP
    assert page.locator(".text").first.text_content() == text
    assert page.locator(".text .use").first.get_attribute("title") == MARKUP
    assert page.locator(".meaning").first.text_content() == MARKUP
    assert page.locator("script, img").count() == 1


def test_nested_and_overlapping_marks_keep_the_text(show):
    text = "e\u0301tude MRI (eMRI)"
    acronyms = [
        Acronym("MRI", 7, 10),
        Acronym("RI", 8, 10),
        Acronym("eMRI", 12, 16, text[:10], 0, 10, is_definition=True),
    ]
    page = show([(Document("a", text, "a"), acronyms)])
    assert page.locator(".text").text_content() == text
    assert page.locator(".text .letter").all_text_contents() == ["e\u0301", "MRI"]


def test_a_narrow_screen_does_not_scroll_sideways(show, by_rule):
    page = show([by_rule("x" * 500 + " GPU", name="y" * 200)])
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_text_without_acronyms_says_so(show, by_rule):
    page = show([by_rule("Nothing here.")])
    assert "No acronyms found." in page.inner_text("#glossary")
    assert "No findings." in page.inner_text("#findings")


def test_an_invisible_character_in_an_acronym_leaves_it_one_entry(show):
    text = "a b (A\u200bB)"
    acronym = Acronym(text[5:8], 5, 8, "a b", 0, 3, is_definition=True)
    page = show([(Document("a", text, "a"), [acronym])])
    assert page.locator(".meaning").all_text_contents() == ["a b"]


def test_chapters_share_their_definitions(show, by_rule):
    chapters = ["AB first.", "a b (AB).", "AB again.", "all bad (AB).", "AB last, and CD."]
    results = [by_rule(each, "a b", "all bad", name=each) for each in chapters]
    page = show(results, together=True)
    assert page.locator(".chips .short").all_text_contents() == ["CD"]
    uses = page.locator(".text .use")
    assert [each.get_attribute("title") for each in uses.all()] == ["a b", "a b", "all bad"]
    uses.last.click()
    assert page.locator(".definition:target").get_attribute("title") == "all bad"


def test_chapters_share_a_file_of_entries(show, by_rule):
    entries = Document("docs/in/list.md", "", "docs/in/list.md", _entries=[Entry("AB", "a b")])
    page = show([by_rule("AB and CD.", name="docs/intro.md"), (entries, [])], together=True)
    assert page.locator(".chips .short").all_text_contents() == ["CD"]
    assert page.get_attribute(".text .use", "title") == "a b"
    assert page.locator(".finding a").last.inner_text() == "intro.md:1:8"


def test_findings_are_filtered_by_rule_and_words(show, by_rule):
    shorts = [first + second for first in "BDFG" for second in "HJKNPQRS"]
    page = show([by_rule(f"a b (AB), {', '.join(shorts)}.", "a b")])
    shown = page.locator(".finding:visible")
    assert shown.count() == 33
    assert in_view(page, ".finding:nth-child(10)")
    page.select_option("#findings select", "unused")
    assert shown.count() == 1 and "AB" in shown.inner_text()
    page.select_option("#findings select", "undefined")
    page.fill("#findings input", "gq")
    assert page.inner_text("#findings [role=status]") == "1 of 33 shown"


def test_a_long_acronym_stays_on_one_line(show, by_rule):
    page = show([by_rule("AB UNESCOCOMESTIBC", glossary={"AB": "a b", "UNESCOCOMESTIBC": "u"})])
    assert len({each.bounding_box()["height"] for each in page.locator(".short").all()}) == 1


def test_guesses_are_marked_with_their_probability(show):
    text = "Jet Propulsion Lab. JPL, GPU, RAM"
    acronyms = [
        Acronym("JPL", 20, 23, text[:18], 0, 18, link_score=0.999, source="document"),
        Acronym("GPU", 25, 28, "graphics card", link_score=0.874, source="inventory"),
        Acronym("RAM", 30, 33, "memory"),
    ]
    page = show([(Document("a", text, "a"), acronyms)])
    labels = ["guess from the inventory, 87%", "guess from the text, 99%"]
    assert page.locator(".entry .guess").all_text_contents() == labels
    assert page.locator(".text .guess").all_text_contents() == ["JPL", "GPU"]
    assert (
        page.locator(".text .guess").last.get_attribute("title") == f"graphics card ({labels[0]})"
    )


def test_headings_and_columns_keep_their_look(show, by_rule):
    text = "The AB\n\nWords.\n\nAB   i\nmm   CD"
    regions = [Region("heading", 0, 5), Region("fixed-width", 16, len(text))]
    page = show([by_rule(Document("a", text, "a", "html", _regions=regions))])
    assert page.locator(".text").text_content() == text
    assert page.get_by_role("heading", name="The").text_content() == "The AB"
    first, second = (each.bounding_box() for each in page.locator(".fixed-width a").all())
    assert second["x"] - first["x"] == pytest.approx(2.5 * first["width"], abs=0.5)


def test_an_included_file_is_named(show, by_rule):
    included = [IncludedFile("part.tex", "AB", 6, (5, 6))]
    page = show([by_rule(Document("main.tex", "Main. AB", "main.tex", _included=included))])
    assert page.inner_text(".finding a") == "part.tex:1:1"
    assert page.get_attribute(".entry", "title") == "in part.tex"
