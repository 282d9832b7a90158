from dataclasses import replace

import pytest

from spacy_irf.documents import read_documents
from spacy_irf.records import Acronym
from spacy_irf.tools import check_documents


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


def test_allow_takes_patterns(check):
    found = check("QZA, QZBs, XQZ, AB and ABC", allow=["QZ?", "A[A-C]"])
    assert [line.split()[2] for line in found] == ["XQZ", "ABC"]


def test_well_known_acronyms_are_reported_unless_asked_not_to_be(codes):
    text = "A PDF, two URLs and a QZB."
    assert len(codes(text)) == 3
    assert codes(text, well_known=True) == ["undefined QZB"]


def test_a_well_known_acronym_may_still_conflict(by_rule):
    result = by_rule("one form (PDF), or a density (PDF)", "one form", "a density")
    assert [each.code for each in check_documents([result], well_known=True)] == ["conflicting"]


@pytest.mark.parametrize(("short", "is_reported"), [("USB3", 0), ("PDF/HTML", 0), ("PDF/QZB", 1)])
def test_versions_and_compounds_of_well_known_acronyms(by_rule, short, is_reported):
    document, _ = by_rule(short)
    result = document, [Acronym(short, 0, len(short))]
    assert len(list(check_documents([result], well_known=True))) == is_reported


def test_min_confidence_takes_the_surest_mention_and_the_weakest_link(by_rule):
    document, found = by_rule("QZB, QZB, bit error rate (BER)", "bit error rate")
    found = [
        replace(found[0], score=0.6),
        replace(found[1], score=0.8),
        replace(found[2], link_score=0.7),
    ]
    for threshold, expected in ((0.7, [0.8, 0.7]), (0.75, [0.8]), (0.9, [])):
        findings = check_documents([(document, found)], min_confidence=threshold)
        assert [each.confidence for each in findings] == expected
    with pytest.raises(ValueError, match="from 0 to 1"):
        check_documents([], min_confidence=90)


@pytest.mark.parametrize("source", ["document", "inventory"])
def test_a_guess_is_no_definition(by_rule, source):
    document, [found] = by_rule("A QZB.")
    [finding] = check_documents([(document, [replace(found, long="quiet zone", source=source)])])
    assert finding.message == 'QZB is never defined; it probably means "quiet zone"'


def test_a_fuller_name_is_no_conflict(codes):
    assert codes("Office of Student Aid (SA), SA, and Student Aid (SA)") == ["redefined SA"]


def test_latex_entries_missing_keys_and_included_files(findings_in):
    files = {
        "main.tex": "\\newacronym{ber}{BER}{bit error rate}\n\\begin{document}\n"
        "The \\gls{ber}, \\acrfull{ber} and \\acrfull{ber}.\n\\input{part}\n\\end{document}",
        "part.tex": "A \\gls{VCO} and a \\gls{VCO}.\nA QZB.",
    }
    found = findings_in(files, read=["main.tex"])
    assert [(each.path, each.position.line, each.code, each.message) for each in found] == [
        ("part.tex", 1, "missing-entry", "VCO has no entry (used 2 times)"),
        ("part.tex", 2, "undefined", "QZB is never defined"),
    ]
