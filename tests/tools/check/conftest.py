import pytest

from spacy_irf.documents import read_documents
from spacy_irf.tools import check_documents
from spacy_irf.tools.entries import apply_entries

LONG_FORMS = (
    "region of interest",
    "Regions of Interest",
    "return on investment",
    "functional MRI",
    "magnetic resonance imaging",
    "GNU's Not Unix",
    "bit error rate",
    "Office of Student Aid",
    "Student Aid",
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


@pytest.fixture
def findings_in(by_rule, tmp_path, monkeypatch):
    """Write files, given as a dictionary, and check those in `read`, or all."""
    monkeypatch.chdir(tmp_path)

    def findings(files, read=None, **options):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        results = (by_rule(each, *LONG_FORMS) for each in read_documents(read or list(files)))
        applied = [(document, apply_entries(document, found)) for document, found in results]
        return list(check_documents(applied, **options))

    return findings


@pytest.fixture
def codes(findings_in):
    def brief(text, name="a.txt", **options):
        return [
            f"{each.code} {each.acronym.short}" for each in findings_in({name: text}, **options)
        ]

    return brief
