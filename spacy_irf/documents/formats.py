"""Which format a file has, by its name or by how it starts."""

import codecs
import re
import warnings
from pathlib import PurePath

from spacy_irf.errors import InputError

_FIRST_EXTENSIONS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".qmd", ".rmd"),
    "html": (".html", ".htm", ".xhtml"),
    "latex": (".tex", ".ltx", ".latex"),
    "docx": (".docx",),
    "pdf": (".pdf",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv", ".tsv"),
    "parquet": (".parquet",),
}
_EXTENSIONS = _FIRST_EXTENSIONS | {
    "rst": (".rst", ".rest"),
    "asciidoc": (".adoc", ".asciidoc"),
    "ipynb": (".ipynb",),
    "jats": (".nxml", ".jats"),
    "pubmed": (),
    "bioc": (".bioc",),
}
_FORMAT_OF = {extension: name for name, each in _EXTENSIONS.items() for extension in each}
INPUT_FORMATS = tuple(_EXTENSIONS)

# The binary formats, which have no encoding to choose.
SIGNATURES = {b"%PDF-": "pdf", b"PK\x03\x04": "docx", b"PAR1\x15": "parquet"}
# These hold settings or data more often than documents, so their content decides.
AMBIGUOUS_EXTENSIONS = (".xml", ".json")

_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+"
_XML_ROOT = re.compile(_PROLOGUE + r"<([^\W\d][\w.:-]*)(?:\s[^>]*)?/?>", re.S)
_STARTS_AS_XML = re.compile(r"\s*<(?:\?xml\s|!DOCTYPE\s|[^<>]*\sxmlns[:=])")
# DocBook has an <article> too, and other vocabularies a <collection>.
_XML_FORMATS = {
    "PubmedArticleSet": ("pubmed", ""),
    "PubmedBookArticleSet": ("pubmed", ""),
    "MedlineCitationSet": ("pubmed", ""),
    "PubmedArticle": ("pubmed", ""),
    "pmc-articleset": ("jats", ""),
    "article": ("jats", r"<(?:front|body)[\s>]|//NLM//"),
    "collection": ("bioc", r"BioC\.dtd|<(?:passage|infon)[\s>]|<(?:source|date)\b.*<key\b"),
    "html": ("html", ""),
}
_BIOC_JSON = re.compile(r'\s*[\[{](?=.*"passages"\s*:\s*\[).*"(?:infons|offset)"\s*:', re.S)
_UNREADABLE = {
    rb"(?:\xef\xbb\xbf)?\{\\rtf": "RTF; save it as DOCX",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "OpenDocument; save it as DOCX",
    rb"PK\x03\x04.{26}mimetypeapplication/epub": "EPUB; unzip it and name the folder",
    rb"\xd0\xcf\x11\xe0": "an old or encrypted Office file; save it as DOCX without a password",
    rb"%!PS": "PostScript; convert it to PDF",
    rb".{257}ustar": "a tar archive; unpack it and name the folder",
}
# Mostly prose, so reading these as plain text is of some use.
_LIGHT_MARKUP = {
    ".creole": "Creole",
    ".mdx": "MDX",
    ".mediawiki": "MediaWiki",
    ".org": "Org",
    ".pod": "POD",
    ".sgml": "SGML",
    ".texi": "Texinfo",
    ".texinfo": "Texinfo",
    ".textile": "Textile",
    ".typ": "Typst",
    ".wiki": "wiki",
}


def extension(path: str) -> str:
    """In small letters, and without `.gz`."""
    return PurePath(path.lower().removesuffix(".gz")).suffix


def format_by_name(path: str) -> str | None:
    return _FORMAT_OF.get(extension(path))


def format_by_content(head: bytes, source: str) -> str:
    """For standard input, and for a file whose extension does not settle it."""
    if found := structured_format(head):
        return found
    if extension(source) == ".json":
        return "jsonl"
    for signature, cause in _UNREADABLE.items():
        if re.match(signature, head, re.S):
            raise InputError(source, f"cannot read {cause}")
    found = first_format_by_content(head)
    start = _as_text(head)
    root = xml_root(head)
    is_xml = extension(source) == ".xml" or _STARTS_AS_XML.match(start)
    if found == "text" and is_xml and start.strip():
        kind = f"XML with the root <{root[:40]}>" if root else "this XML"
        cause = f"cannot read {kind}, only PubMed, JATS and BioC"
        raise InputError(source, f"{cause}; --input-format text reads it with its tags")
    if markup := _LIGHT_MARKUP.get(extension(source)):
        cause = f"{markup} markup is read as plain text, code and all"
        warnings.warn(f"{source}: {cause}; --input-format text accepts that", stacklevel=2)
    return found


def structured_format(head: bytes) -> str | None:
    """The kind of XML or JSON, if it is one that has a reader."""
    start = _as_text(head)
    if root := xml_root(head):
        name, evidence = _XML_FORMATS.get(root, (None, ""))
        return name if re.search(evidence, start, re.S) else None
    # A line of JSONL that has a text of its own is a record, whatever else it holds.
    is_record = '"text"' in start.partition('"passages"')[0] and '"documents"' not in start
    return "bioc" if not is_record and _BIOC_JSON.match(start) else None


def xml_root(head: bytes) -> str | None:
    root = _XML_ROOT.match(_as_text(head))
    return root[1] if root else None


def is_json(head: bytes) -> bool:
    return _as_text(head).lstrip().startswith(("[", "{"))


def _as_text(head: bytes) -> str:
    """The ASCII in it, which is all that tells formats apart, in any Unicode encoding."""
    return head.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"").decode("ascii", "ignore")


def first_format_by_name(path: str, *, is_named: bool) -> str | None:
    """As release 0.1.0 chose. An output folder that it began must be given the same inputs."""
    suffix = PurePath(path.lower()).suffix
    if is_named and suffix == ".json":
        return "jsonl"
    return next((name for name, each in _FIRST_EXTENSIONS.items() if suffix in each), None)


def first_format_by_content(head: bytes) -> str:
    if head[:200].lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!doctype html", b"<html")):
        return "html"
    return next((name for start, name in SIGNATURES.items() if head.startswith(start)), "text")
