import pytest

from spacy_irf import InputError
from spacy_irf.senses.reading import read_glossary

EXPECTED = {"CT": "computed tomography", "UE": "Union européenne"}


@pytest.mark.parametrize(
    "content",
    [
        "short,long\nCT,computed tomography\nUE,Union européenne\nCT,Connecticut\n",
        "Ours\r\n\r\nN;Long Form;ACRONYM\r\n1;computed tomography;CT\r\n;;\r\n"
        "2; Union  europe\u0301enne ;UE",
        "CT\tcomputed tomography\0\nUE\tUnion européenne\n",
        "sep=;\nCT;computed tomography\nUE;Union européenne\n",
        '{"CT": "computed tomography", "UE": "Union européenne", "CT": "Connecticut"}',
        '{"version": 1, "entries": [{"short": "CT", "long": "computed tomography", "count": 2},'
        '{"short": "CT", "long": "Connecticut"}, {"short": "UE", "long": "Union européenne"}]}',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_layout_gives_the_same_glossary(tmp_path, content, encoding):
    (tmp_path / "g").write_bytes(content.encode(encoding))
    assert read_glossary(tmp_path / "g") == EXPECTED


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Term,Abbreviation", "{long},{short}"),
        ("Term,Meaning", "{short},{long}"),
        ("Acronym,Full form,Notes", "{short},{long},slow"),
        ("No.,Stands for,Abbr.", "1,{long},{short}"),
        ("Acronyms/Abbreviations,Description,Full name", "{short},a thing,{long}"),
        ("Term,Acronym,Definition", "{long},{short},a thing"),
        ("Wording,Abbreviation", "{long},{short}"),
        ("", "{long},{short}"),
    ],
)
def test_columns_are_found_by_name_or_by_content(tmp_path, header, row):
    rows = [row.format(short=short, long=long) for short, long in EXPECTED.items()]
    (tmp_path / "g.csv").write_text("\n".join([header, *rows]), "utf-8")
    assert read_glossary(tmp_path / "g.csv") == EXPECTED


def test_an_entry_is_not_taken_for_a_header(tmp_path):
    (tmp_path / "g.csv").write_text("ABBR,abbreviation\nSF,San Francisco\nTERM,terminal\n")
    assert list(read_glossary(tmp_path / "g.csv")) == ["ABBR", "SF", "TERM"]


def test_a_mapping_is_checked_too():
    assert read_glossary(EXPECTED) == EXPECTED
    with pytest.raises(InputError, match="entry 'CT': the long form must be text, not int"):
        read_glossary({"CT": 1})


def test_the_spreadsheet_guard_is_undone(tmp_path):
    (tmp_path / "g.csv").write_text("short,long\n'+TIP,'+end protein\n")
    assert read_glossary(tmp_path / "g.csv") == {"+TIP": "+end protein"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.csv", "short,long\nCT,\n", "line 2: the long form is missing"),
        ("g.csv", "short,long\nCT,tomography, computed\n", "line 2: more than 2 columns"),
        ("g.csv", "", "the file is empty"),
        ("g.csv", "a,b,c\n", "line 1: more than 2 columns.*add a header"),
        ("g.json", '{"version": 2, "entries": []}', "version 2 .*upgrade"),
        ("g.json", '{"version": 2, "senses": {}}', "version 2 .*upgrade"),
        ("g.json", '{\n"CT": }', "line 2: not valid JSON"),
        ("g.json", '["CT"]', "entry 1: expected"),
        pytest.param("g.json", "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_faults_name_the_place_and_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_glossary(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Condition,Abbreviation\nhypertension,HTN\n", {"HTN": "hypertension"}),
        ("abbr,abbreviation\nHTN,hypertension\n", {"abbr": "abbreviation", "HTN": "hypertension"}),
    ],
)
def test_a_heading_of_acronyms_on_the_right_is_enough(tmp_path, content, expected):
    (tmp_path / "g.csv").write_text(content)
    assert read_glossary(tmp_path / "g.csv") == expected
