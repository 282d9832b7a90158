import pytest

from spacy_irf.documents import read_documents
from spacy_irf.tools import check_documents

LONG_FORMS = (
    "region of interest",
    "Regions of Interest",
    "return on investment",
    "functional MRI",
    "magnetic resonance imaging",
    "GNU's Not Unix",
)


@pytest.fixture
def check(by_rule):
    def lines(*texts, glossary=None, **options):
        results = [
            by_rule(text, *LONG_FORMS, name=name, glossary=glossary)
            for name, text in zip("abc", texts, strict=False)
        ]
        return [str(finding) for finding in check_documents(results, **options)]

    return lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("A region of interest (ROI). Two ROIs.", []),
        ("One\nGPU, two GPUs.", ["a:2:1: undefined GPU is never defined (used 2 times)"]),
        ("A region of interest (ROI).", ["a:1:23: unused ROI is defined but never used"]),
        (
            "ROI, ROI.\nregion of interest (ROI)",
            ["a:1:1: used-before-defined ROI is used before its definition at 2:21"],
        ),
        (
            "region of interest (ROI) ROI\nRegions of Interest (ROIs)",
            ["a:2:22: redefined ROIs is already defined at 1:21"],
        ),
        (
            "region of interest (ROI) ROI\nreturn on investment (ROI)\nreturn on investment (ROI)",
            [
                'a:2:23: conflicting ROI is "return on investment" here '
                'but "region of interest" at 1:21',
                "a:3:23: redefined ROI is already defined at 2:23",
            ],
        ),
        ("GNU's Not Unix (GNU). GNU is free.", []),
        ("magnetic resonance imaging (MRI), functional MRI (fMRI), fMRI", []),
    ],
)
def test_rules(check, text, expected):
    assert check(text) == expected


def test_findings_come_in_reading_order(check):
    found = check("region of interest (ROI) GPU ROI region of interest (ROI) CPU")
    assert [line.split()[1:3] for line in found] == [
        ["undefined", "GPU"],
        ["redefined", "ROI"],
        ["undefined", "CPU"],
    ]


def test_select(check):
    found = check("GPU, region of interest (ROI)", select=["unused"])
    assert [line.split()[1] for line in found] == ["unused"]


def test_allow_covers_plurals_and_dots(check):
    found = check("GPUs in the U.S. and a CPU", allow=["GPU", "US"])
    assert found == ["a:1:24: undefined CPU is never defined"]


def test_a_glossary_counts_as_a_definition(check):
    assert check("A GPU.", glossary={"GPU": "graphics processing unit"}) == []


def test_documents_stand_alone_unless_together(check):
    chapters = ("region of interest (ROI)", "ROI", "region of interest (ROI)")
    assert [line.split()[1] for line in check(*chapters)] == ["unused", "undefined", "unused"]
    assert check(*chapters, together=True) == ["c:1:21: redefined ROI is already defined at a:1:21"]


def test_positions_are_those_of_the_marked_up_source(by_rule, tmp_path):
    path = tmp_path / "page.md"
    path.write_text("# Title\n\n```\nCPU\n```\n\n> A **GPU**.\n")
    [finding] = check_documents([by_rule(*read_documents(path))])
    assert (finding.acronym.short, finding.position.line, finding.position.column) == ("GPU", 7, 7)


@pytest.mark.parametrize("options", [{"select": ["unsued"]}, {"select": ""}, {"allow": "DNA"}])
def test_bad_options_fail_at_once(options):
    with pytest.raises(ValueError, match="must be a list"):
        check_documents([], **options)
