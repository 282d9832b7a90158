"""The functions and classes of release 0.1.0's commands.md, extract.md and input.md."""

import json
import sys
from pathlib import Path

import docx
import pyarrow.parquet
import pytest
from matplotlib.figure import Figure

from spacy_irf import InputError, tools
from spacy_irf.corpora import read_corpus
from spacy_irf.documents import Document, Position, read_documents
from spacy_irf.tools.extract import extract

pytestmark = pytest.mark.usefixtures("paper")
LONG = "magnetic resonance imaging"
FIELDS = {"text_field": "abstract", "id_field": "pmid", "input_format": "jsonl"}
BIOC = """<collection><document><id>1</id><passage><offset>0</offset>
<text>Magnetic resonance imaging (MRI)</text>
<annotation id="L"><infon key="ABBR">LongForm</infon><location offset="0" length="26"/>
<text>Magnetic resonance imaging</text></annotation>
<annotation id="S"><infon key="ABBR">ShortForm</infon><location offset="28" length="3"/>
<text>MRI</text></annotation>
<relation id="R"><node refid="L" role="LongForm"/><node refid="S" role="ShortForm"/></relation>
</passage></document></collection>"""
TOKENS = ["Magnetic", "resonance", "imaging", "(", "MRI", ")"]
TAGS = ["B-long", "I-long", "I-long", "O", "B-short", "O"]
SDU22 = {
    "text": "Magnetic resonance imaging (MRI)",
    "acronyms": [[28, 31]],
    "long-forms": [[0, 26]],
}


@pytest.fixture(scope="module")
def nlp():
    return tools.load_pipeline()


@pytest.fixture
def results(nlp):
    return list(tools.find_acronyms(nlp=nlp, documents=read_documents("notes")))


def test_documents():
    Path("a.md").write_text("Plain.\n\nAn *MRI* scan.")
    (document,) = read_documents(inputs=["a.md"])
    assert isinstance(document, Document)
    assert (document.id, document.source, document.format) == ("a.md", "a.md", "markdown")
    start = document.text.index("MRI")
    place = document.locate(offset=start)
    assert isinstance(place, Position)
    assert (place.line, place.column, place.page, place.paragraph) == (3, 5, None, None)
    end = document.raw_offset(offset=start + 3, end=True)
    assert document.raw[document.raw_offset(start) : end] == "MRI"


def test_records_and_bad_input(paper):
    errors = []
    (record,) = read_documents(["records.data", "gone"], on_error=errors.append, **FIELDS)
    assert (record.id, record.text) == ("7", paper)
    assert [isinstance(error, InputError) for error in errors] == [True]
    with pytest.raises(InputError):
        list(read_documents(["gone"]))


def write_sample(path, input_format):
    if input_format == "docx":
        document = docx.Document()
        document.add_paragraph("An MRI.")
        document.save(path)
    elif input_format == "pdf":
        Figure().text(0.1, 0.5, "An MRI.").figure.savefig(path, format="pdf")
    elif input_format == "parquet":
        pyarrow.parquet.write_table(pyarrow.table({"text": ["An MRI."]}), path)
    else:
        records = {"jsonl": '{"text": "An MRI."}\n', "csv": "text\nAn MRI.\n"}
        Path(path).write_text(records.get(input_format, "An MRI."))


@pytest.mark.parametrize(
    ("input_format", "extensions"),
    [
        ("text", "txt text"),
        ("markdown", "md markdown qmd rmd"),
        ("html", "html htm xhtml"),
        ("latex", "tex ltx latex"),
        ("docx", "docx"),
        ("pdf", "pdf"),
        ("jsonl", "jsonl ndjson"),
        ("csv", "csv tsv"),
        ("parquet", "parquet"),
    ],
)
def test_input_formats(input_format, extensions):
    for extension, named in [*((each, None) for each in extensions.split()), ("x", input_format)]:
        write_sample(f"a.{extension}", input_format)
        (document,) = read_documents(f"a.{extension}", input_format=named)
        assert (document.format, document.text.strip()) == (input_format, "An MRI.")


def test_load_and_annotate():
    nlp = tools.load_pipeline(model="open", glossary="terms.csv")
    ((document, doc),) = tools.annotate(nlp=nlp, documents=read_documents("notes"))
    assert doc.text == document.text
    assert [each.long for each in doc._.acronyms] == [LONG, LONG, "query zone"]


def test_glossary(results):
    (entry,) = entries = tools.build_glossary(results=results)
    assert isinstance(entry, tools.GlossaryEntry)
    assert (entry.short, entry.long, entry.count) == ("MRI", LONG, 2)
    assert [*entry.sources, *entry.short_variants, *entry.long_variants] == ["notes/paper.txt"]
    assert f"| MRI | {LONG} |" in tools.format_glossary(entries)
    assert f"MRI, {LONG}" in tools.format_glossary(entries=entries, output_format="solr")


def test_check(results):
    options = {"select": ["undefined"], "allow": ["DNA"], "together": True}
    (finding,) = tools.check_documents(results=results, **options)
    assert isinstance(finding, tools.Finding) and finding.document is results[0][0]
    assert (finding.code, finding.acronym.short, finding.position.line) == ("undefined", "QZX", 2)
    assert "QZX" in finding.message
    assert "Pilot study" in tools.render_report(results=results, title="Pilot study", **options)


def test_expand(results, paper):
    ((document, acronyms),) = results
    expansion = tools.expand_text(text=paper, acronyms=acronyms)
    assert isinstance(expansion, tools.Expansion)
    assert expansion.text == paper.replace("The MRI", f"The MRI ({LONG})")
    (insertion,) = expansion.insertions
    assert (insertion.original_offset, insertion.start, insertion.end) == (49, 49, 78)
    assert expansion.to_original(offset=expansion.text.index("slow")) == paper.index("slow")
    assert (expansion.to_expanded(offset=49), expansion.to_expanded(49, end=True)) == (78, 49)
    assert tools.expand_document(document=document, acronyms=acronyms).text == expansion.text


def test_evaluate(nlp):
    evaluation = tools.evaluate_pipeline(nlp=nlp, texts=read_corpus(path="gold.jsonl").texts)
    assert isinstance(evaluation, tools.Evaluation)
    assert evaluation.scores["links"]["f"] == 1 > evaluation.scores["acronyms"]["p"]
    assert len(evaluation.mistakes) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sdu22.json", json.dumps([SDU22])),
        ("bioc.xml", BIOC),
        ("bio.json", json.dumps([{"tokens": TOKENS, "labels": TAGS}])),
        ("bio.txt", "".join(map("{} {}\n".format, TOKENS, TAGS))),
    ],
    ids=["sdu22", "bioc", "bio records", "bio lines"],
)
def test_labelled_formats(name, content, nlp):
    Path(name).write_text(content)
    scores = tools.evaluate_pipeline(nlp, read_corpus(name).texts).scores
    assert scores["macro"]["f"] == scores["links"]["f"] == 1


def test_extract(paper):
    assert extract(["notes/"], "acronyms.jsonl") == 1
    assert json.loads(Path("acronyms.jsonl").read_text())["id"] == "notes/paper.txt"
    errors, progress = [], []
    count = extract(
        ["records.data", "gone"],
        output_dir="out",
        output_format="parquet",
        with_text=True,
        model="open",
        glossary="terms.csv",
        workers=1,
        shard_size=10,
        on_error=errors.append,
        on_progress=progress.append,
        **FIELDS,
    )
    assert (count, sum(progress), len(errors)) == (1, 1, 1)
    (row,) = pyarrow.parquet.read_table("out").to_pylist()
    assert (row["id"], row["text"], row["acronyms"][-1]["long"]) == ("7", paper, "query zone")


def test_ray_address_asks_for_ray(monkeypatch):
    # Starting Ray is slow, and has its own tests.
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(InputError, match=r"spacy-irf\[ray\]"):
        extract(["notes/"], output_dir="out", ray_address="local")
