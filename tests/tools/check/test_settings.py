import pytest

from spacy_irf import InputError
from spacy_irf.tools.check.settings import CheckSettings, find_settings, read_settings


@pytest.fixture
def project(tmp_path):
    root = tmp_path.resolve() / "project"
    (root / ".git").mkdir(parents=True)
    (root / "docs").mkdir()
    return root


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("pyproject.toml", "[tool.spacy-irf.check]"),
        ("spacy-irf.toml", "[check]"),
        (".spacy-irf.toml", "[check]"),
        ("spacy-irf.toml", "[tool.spacy-irf.check]"),
    ],
)
def test_settings_are_found_from_a_folder_below(project, name, heading, encoding):
    content = f'{heading}\nallow = ["DNA"]\nignore = ["unused"]\nglossary = "terms.csv"\n'
    (project / name).write_text(content, encoding=encoding, newline="\r\n")
    assert find_settings(project / "docs") == CheckSettings(
        allow=("DNA",), ignore=("unused",), glossary=str(project / "terms.csv")
    )


@pytest.mark.parametrize("content", ['[project]\ndependencies = ["spacy-irf"]', "not = = toml"])
def test_a_pyproject_meant_for_others_is_passed_over(project, content):
    (project / "docs" / "pyproject.toml").write_text(content)
    (project / "spacy-irf.toml").write_text("[check]\ntogether = true")
    assert find_settings(project / "docs").together


def test_the_search_stops_at_the_repository(project):
    (project.parent / "spacy-irf.toml").write_text('[check]\nallow = ["DNA"]')
    assert find_settings(project) == CheckSettings()


def test_a_model_is_a_folder_beside_the_file_or_else_a_name(project):
    (project / "docs" / "config.cfg").touch()
    for model, expected in (("docs", str(project / "docs")), ("open", "open")):
        (project / "spacy-irf.toml").write_text(f'[check]\nmodel = "{model}"')
        assert find_settings(project).model == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", "[check\n", "not valid TOML.*line 1"),
        ("a.toml", 'allow = ["DNA"]', r"belong under \[check\]"),
        ("a.toml", '[check]\nalow = ["DNA"]', "alow: unknown setting"),
        ("a.toml", '[check]\nallow = "DNA"', "allow: must be a list of strings"),
        ("a.toml", '[check]\nselect = ["unsued"]', "select: unknown rule 'unsued'"),
        ("a.toml", '[check]\ntogether = "no"', "together: must be true or false"),
        ("a.toml", "[check]\ntogether = 1", "together: must be true or false"),
        ("a.toml", "[check]\nignore = [1]", "ignore: must be a list of strings"),
        ("a.toml", "[check.allow]\nDNA = 1", "allow: must be a list of strings"),
        ("a.toml", '[check]\npath = "b"', "path: unknown setting; the settings are select, "),
        ("a.toml", "[check]\nglossary = 1", "glossary: must be a string"),
        ("a.toml", "[check]\nwell_known = 1", "well_known: must be true or false"),
        ("a.toml", "[check]\nmin-confidence = 90", "min-confidence: must be a number from 0 to 1"),
        ("pyproject.toml", "[tool.spacy-irf]\nallow = []", r"under \[tool.spacy-irf.check\]"),
        ("pyproject.toml", "[project]", r"no \[tool.spacy-irf.check\] table"),
    ],
)
def test_bad_settings_name_the_file_and_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_settings(tmp_path / name)
