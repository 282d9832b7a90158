"""PubMed XML: a record for each article, with its title and abstracts, named by its PMID."""

from collections.abc import Iterator
from typing import IO

from spacy_irf.charsets import decoded_blocks
from spacy_irf.documents.passages import Passage, passage_record
from spacy_irf.documents.prose import OMISSION
from spacy_irf.documents.tabular import Fields, Records
from spacy_irf.documents.xml_tree import Element, Text, read_elements

_RECORDS = ("MedlineCitation", "BookDocument")
# Most of a file. Trees are not built for them.
_UNREAD = frozenset(
    """AuthorList ChemicalList CommentsCorrectionsList GrantList InvestigatorList Journal
    KeywordList MedlineJournalInfo MeshHeadingList PubmedBookData PubmedData ReferenceList
    """.split()  # noqa: SIM905
)


def read_records(stream: IO[bytes], source: str, fields: Fields, encoding: str | None) -> Records:
    blocks = decoded_blocks(stream, source, encoding)
    for citation in read_elements(blocks, source, _RECORDS, _UNREAD):
        # A book's chapter has these parts directly.
        article = next(citation.find("Article"), citation)
        title = [*article.find("ArticleTitle"), *article.find("Book", "BookTitle")][:1] + [
            *article.find("VernacularTitle")
        ]
        sections = [
            *article.find("Abstract", "AbstractText"),
            *citation.find("OtherAbstract", "AbstractText"),
        ]
        passages: list[Passage] = [("heading", _prose(each)) for each in title]
        passages += [("abstract", _prose(each)) for each in sections]
        yield passage_record(passages, citation.text_at("PMID"), source, "pubmed", citation.line)


def _prose(element: Element) -> str:
    return " ".join("".join(_pieces(element)).split())


def _pieces(element: Element) -> Iterator[str]:
    run: list[str] = []
    for child in element.children:
        if isinstance(child, Text):
            run.append(child.text)
            continue
        before, run = "".join(run), []
        # A pretty-printer breaks the line before the "2" of "β<sub>2</sub>".
        is_indented = child.tag == "sub" and "\n" in before[len(before.rstrip()) :]
        yield before.rstrip() if is_indented else before
        yield from [OMISSION] if child.tag == "math" else _pieces(child)
    yield from run
