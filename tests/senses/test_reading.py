import openpyxl
import pytest

from spacy_irf import InputError
from spacy_irf.senses.reading import as_mapping, read_glossary

EXPECTED = {"CT": "computed tomography", "UE": "Union européenne"}


def first_senses(source):
    return {short: senses[0].long for short, senses in read_glossary(source).items()}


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
    assert first_senses(tmp_path / "g") == EXPECTED


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Term,Abbreviation", "{long},{short}"),
        ("Term,Meaning", "{short},{long}"),
        ("Term,Definition", "{long},{short}"),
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
    assert first_senses(tmp_path / "g.csv") == EXPECTED


def test_an_entry_is_not_taken_for_a_header(tmp_path):
    (tmp_path / "g.csv").write_text("ABBR,abbreviation\nSF,San Francisco\nTERM,terminal\n")
    assert list(read_glossary(tmp_path / "g.csv")) == ["ABBR", "SF", "TERM"]


def test_a_mapping_is_checked_too():
    assert first_senses(EXPECTED) == EXPECTED
    with pytest.raises(InputError, match="entry 'CT': the long form must be text, not int"):
        read_glossary({"CT": 1})


def test_the_spreadsheet_guard_is_undone(tmp_path):
    (tmp_path / "g.csv").write_text("short,long\n'+TIP,'+end protein\n")
    assert first_senses(tmp_path / "g.csv") == {"+TIP": "+end protein"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.csv", "short,long\nCT,\n", "line 2: the long form is missing"),
        ("g.csv", "short,long\nCT,tomography, computed\n", "line 2: more than 2 columns"),
        ("g.csv", "", "the file is empty"),
        ("g.csv", "a,b,c\n", "line 1: more than 2 columns.*add a header"),
        ("g.json", '{"version": 3, "entries": []}', "version 3 .*upgrade"),
        ("g.json", '{"version": 3, "senses": {}}', "version 3 .*upgrade"),
        ("g.json", '{\n"CT": }', "line 2: not valid JSON"),
        ("g.json", '{"CT": []}', "entry 'CT': the long form is missing"),
        ("g.json", '{"CT": [{"long": "c", "context": ["a"]}]}', '"context" must give'),
        ("g.json", '{"CT": [{"long": "c", "defined_in": -1}]}', '"defined_in" must be'),
        ("g.xlsx", "short,long", "not an Excel workbook"),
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
    assert first_senses(tmp_path / "g.csv") == expected


@pytest.mark.parametrize(
    "content",
    [
        "CT,clinical trial\nCT,Connecticut\nCT,Clinical Trials\n",
        '{"CT": ["clinical trial", "Connecticut"]}',
        '{"CT": "clinical trial", "CT": "Connecticut"}',
        '{"entries": [{"short": "CT", "long": "clinical trial", "context": "ours"},'
        '{"short": "CT", "long": "Connecticut"}]}',
    ],
)
def test_every_sense_is_kept_once_and_in_order(tmp_path, content):
    (tmp_path / "g").write_text(content)
    assert as_mapping(read_glossary(tmp_path / "g")) == {"CT": ["clinical trial", "Connecticut"]}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_from_each_sheet_with_a_header(tmp_path):
    path = workbook(
        tmp_path / "g.XLSX",
        about=[["Our terms", "2024"]],
        scans=[["Scans"], [], [None, "No.", "Meaning", "Acronym"], [None, 1, EXPECTED["CT"], "CT"]],
        bodies=[["short", "long"], ["UE", "Union\neuropéenne "], [" ", None]],
    )
    assert as_mapping(read_glossary(path)) == EXPECTED


def test_a_workbook_needs_no_header_and_its_faults_have_a_place(tmp_path):
    rows = [[None, *pair] for pair in EXPECTED.items()]
    assert first_senses(workbook(tmp_path / "g.xlsx", terms=rows)) == EXPECTED
    with pytest.raises(InputError, match="sheet 'terms', row 4: the long form is missing"):
        read_glossary(workbook(tmp_path / "g.xlsx", terms=[*rows, [], [None, "MRI"]]))
    with pytest.raises(InputError, match="the workbook is empty"):
        read_glossary(workbook(tmp_path / "g.xlsx"))


def test_excels_own_codes_are_not_long_forms(tmp_path):
    rows = [["CT", "computed_x000D_\ntomography"]]
    assert first_senses(workbook(tmp_path / "g.xlsx", terms=rows)) == {"CT": "computed tomography"}
    with pytest.raises(InputError, match="row 2: the long form is missing"):
        read_glossary(workbook(tmp_path / "g.xlsx", terms=[*rows, ["MRI", "#N/A"]]))
