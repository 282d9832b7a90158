import dataclasses
import json

import pytest

from spacy_irf import InputError
from spacy_irf.corpora import read_corpus

TEXT = "A heat pump (HP) and USB."
LONG, SHORT, OTHER = (2, 11), (13, 15), (21, 24)
SPANS = [
    {"start": 2, "end": 11, "label": "LONG_FORM"},
    {"start": 13, "end": 15, "label": "ACRONYM"},
    {"start": 21, "end": 24, "label": "ACRONYM"},
]


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8"):
        content = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(content, encoding)
        return read_corpus(tmp_path / name)

    return read


def bioc(long_locations, long_text="heat pump"):
    locations = "".join(f'<location offset="{a}" length="{b}"/>' for a, b in long_locations)
    return f"""<?xml version="1.0"?><!DOCTYPE collection SYSTEM "BioC.dtd">
<collection><document><id>7</id>
<passage><offset>0</offset><text>Title</text></passage>
<passage><offset>100</offset><text>{TEXT}</text>
<annotation id="S"><infon key="ABBR">ShortForm</infon><location offset="113" length="2"/>
<text>HP</text></annotation>
<annotation id="L"><infon key="ABBR">LongForm</infon>{locations}<text>{long_text}</text>
</annotation><relation id="R"><node refid="L"/><node refid="S"/></relation>
</passage></document></collection>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_sdu22_infers_links_and_reports_changes(read, encoding):
    record = {
        "ID": "1",
        "text": TEXT,
        "acronyms": [OTHER, SHORT, SHORT, (1, 2)],
        "long-forms": [LONG],
    }
    corpus = read("train.json", [record], encoding)
    labels = corpus.texts[0].labels
    assert (labels.acronyms, labels.links, labels.links_inferred) == (
        [SHORT, OTHER],
        [(SHORT, LONG)],
        True,
    )
    assert str(corpus.report).endswith("1 inferred links; repaired 1; dropped 1")


def test_letters_decide_between_neighbours(read):
    text = "HP, heat pump; SC, solar cell"
    record = {"text": text, "acronyms": [(0, 2), (15, 17)], "long-forms": [(4, 13), (19, 29)]}
    assert read("a.json", [record]).texts[0].labels.links == [
        ((0, 2), (4, 13)),
        ((15, 17), (19, 29)),
    ]


@pytest.mark.parametrize(("offset", "repairs"), [(102, 0), (104, 1)])
def test_bioc_joins_passages_and_repairs_offsets(read, offset, repairs):
    corpus = read("a.xml", bioc([(offset, 9)]))
    (labelled,) = corpus.texts
    ((short, long),) = labelled.labels.links
    assert (labelled.text[slice(*short)], labelled.text[slice(*long)]) == ("HP", "heat pump")
    assert labelled.text == f"Title\n{TEXT}" and labelled.labels.defined_only
    assert len(corpus.report.repaired) == repairs


def test_bioc_keeps_discontinuous_and_lost_gold_for_scoring(read):
    gapped = read("a.xml", bioc([(100, 1), (107, 4)], "A pump")).texts[0]
    assert (gapped.labels.discontinuous, gapped.pairs) == ([(6, 17)], [("HP", "A pump")])
    lost = read("b.xml", bioc([(102, 9)], "cold pump"))
    assert lost.texts[0].pairs == [("HP", "cold pump")]
    assert lost.texts[0].labels.masked_links and lost.report.dropped


@pytest.mark.parametrize("in_sentences", [False, True])
@pytest.mark.parametrize("in_bytes", [False, True])
@pytest.mark.parametrize("is_stated", [False, True])
def test_bioc_sentences_and_byte_offsets(read, in_sentences, in_bytes, is_stated):
    sentences = ["Été à 5 °C.", "Le “α–β–γ–δ” pompe à chaleur (PAC), PAC."]
    text = " ".join(sentences)

    def size(part):
        return len(part.encode() if in_bytes else part)

    labels = "".join(
        f'<annotation id="{role}"><infon key="type">{role}</infon>'
        f'<location offset="{50 + size(text[: text.index(form)])}" length="{size(form)}"/>'
        f"<text>{form * is_stated}</text></annotation>"
        for role, form in [("ShortForm", "PAC"), ("LongForm", "pompe à chaleur")]
    )
    labels += '<relation><node refid="ShortForm"/><node refid="LongForm"/></relation>'
    body = f"<text>{text}</text>{labels}"
    if in_sentences:
        body = (
            f"<sentence><offset>50</offset><text>{sentences[0]}</text></sentence><sentence>"
            f"<offset>{51 + size(sentences[0])}</offset><text>{sentences[1]}</text>{labels}"
            "</sentence>"
        )
    passage = f"<passage><offset>50</offset>{body}</passage>"
    corpus = read("a.xml", f"<collection><document>{passage}</document></collection>")
    short, long = text.index("PAC"), text.index("pompe")
    assert corpus.texts[0].text == text
    assert corpus.texts[0].labels.links == [((short, short + 3), (long, long + 15))]
    assert not corpus.report.repaired and not corpus.report.dropped


def test_bio_as_json_or_columns(read):
    tokens, tags = ["heat", "pump", "(", "HP", ")"], ["B-long", "I-long", "O", "B-short", "O"]
    columns = "".join(f"{token}\t{tag}\n" for token, tag in zip(tokens, tags, strict=True))
    for corpus in read("a.json", [{"tokens": tokens, "labels": tags}]), read("a.tsv", columns):
        assert corpus.texts[0].labels.links == [((12, 14), (0, 9))]


@pytest.mark.parametrize(
    ("links", "expected"), [(None, [(SHORT, LONG)]), ([], []), ([[2, 0]], [(OTHER, LONG)])]
)
def test_jsonl_links_are_optional(read, links, expected):
    corpus = read("a.jsonl", {"text": TEXT, "spans": SPANS, "links": links})
    assert corpus.texts[0].labels.links == expected


def test_extracted_records_are_valid_and_only_definitions_link(read, make_nlp):
    doc = make_nlp()(f"{TEXT} The HP hums.")
    mentions = [dataclasses.asdict(each) for each in doc._.acronyms]
    labels = read("a.jsonl", {"id": 1, "text": doc.text, "acronyms": mentions}).texts[0].labels
    assert (len(labels.acronyms), labels.links) == (3, [(SHORT, LONG)])


GOOD = json.dumps({"text": "", "spans": []}) + "\n"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", GOOD + "{", "line 2: not valid JSON"),
        ("a.json", '[{"text": }]', "line 1: not valid JSON: Expecting value at column 11"),
        ("a.jsonl", GOOD + "3", "line 2: is not a JSON object"),
        ("a.jsonl", {"spans": []}, 'line 1: has no "text"'),
        ("a.jsonl", {"text": "a"}, "line 1: has neither"),
        ("a.jsonl", {"text": "a", "spans": SPANS}, "line 1: the span 2 to 11 does not lie"),
        ("a.jsonl", {"text": TEXT, "spans": SPANS, "links": [[0, 1]]}, "line 1: the link"),
        ("a.jsonl", {"text": TEXT, "spans": [{"label": "ORG"}]}, "line 1: the label 'ORG'"),
        ("a.jsonl", {"text": "", "spans": [], "version": 2}, "line 1: format version 2"),
        (
            "a.jsonl",
            {"text": TEXT, "acronyms": [{"short": "HP", "start_char": 0, "end_char": 2}]},
            "line 1: short is 'HP', but",
        ),
        (
            "a.json",
            [{"text": "a", "acronyms": [["0", 1]], "long-forms": []}],
            "record 1: a span needs",
        ),
        ("a.json", [{"tokens": ["a"], "labels": []}], "record 1: 1 tokens but 0 tags"),
        ("a.json", [], "holds no records"),
        ("a.conll", "a O\nb B-PER\n", "sentence at line 1: unknown tag"),
        ("a.xml", "<collection>", "not usable XML"),
        ("a.xml", bioc([("x", 9)]), "document 7: bad offset"),
    ],
)
def test_a_broken_record_is_named(read, name, content, message):
    with pytest.raises(InputError) as caught:
        read(name, content)
    assert f"{name}: {message}" in str(caught.value)


@pytest.mark.parametrize(("acronym", "long_form"), [((21, 24), (4, 19)), ((22, 25), (4, 20))])
def test_offsets_may_count_decomposed_accents_either_way(read, acronym, long_form):
    text = "Une pompe a\u0300 chaleur (PAC) ronronne."
    record = {"text": text, "acronyms": [acronym], "long-forms": [long_form]}
    (labelled,) = read("train.json", [record]).texts
    ((short, long),) = labelled.labels.links
    assert labelled.text[slice(*short)] == "PAC"
    assert labelled.text[slice(*long)].endswith("chaleur")


def test_offsets_may_be_whole_floats(read):
    record = {"text": TEXT, "acronyms": [[13.0, 15.0]], "long-forms": []}
    assert read("train.json", [record]).texts[0].labels.acronyms == [SHORT]
    with pytest.raises(InputError, match="whole numbers"):
        read("train.json", [{**record, "acronyms": [[13.5, 15]]}])


def test_bioc_finds_a_long_form_whose_spaces_differ(read):
    (labelled,) = read("train.xml", bioc([(102, 9)], "heat\u00a0pump")).texts
    assert labelled.labels.links == [((19, 21), (8, 17))]


def test_our_records_may_have_an_id_in_capitals(read):
    record = {"ID": "x", "text": TEXT, "spans": SPANS}
    assert read("train.jsonl", record).texts[0].labels.acronyms == [SHORT, OTHER]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ID": "1", "acronyms": [], "long_forms": [LONG]}, 'no "long-forms"'),
        ({"spans": None}, "neither"),
        ({"spans": [], "defined_only": "true"}, "true or false"),
    ],
)
def test_labels_are_not_lost_in_silence(read, fields, cause):
    with pytest.raises(InputError, match=cause):
        read("train.json", [{"text": TEXT, **fields}])


def test_a_column_file_may_begin_with_a_bracket(read):
    (labelled,) = read("train.bio", "[ O\n1 O\n] O\nHP B-short\n").texts
    assert labelled.labels.acronyms == [(6, 8)]
