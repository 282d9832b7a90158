"""The entries of the glossaries, glossaries-extra, acro and acronym packages, and their uses."""

import re
from typing import Literal, NamedTuple

from spacy_irf.documents.latex.scanner import Scanner
from spacy_irf.records import Extent

# The arguments of each macro that makes an entry. One in brackets is optional, and `*` stands for
# a list of fields.
SIGNATURES = {
    name: signature.split()
    for names, signature in {
        "newacronym newabbreviation": "[*] key short long",
        "newdualentry": "[*] key short long description",
        "oldacronym": "[key] short long *",
        "newglossaryentry provideglossaryentry newentry DeclareAcronym": "key *",
        "longnewglossaryentry longprovideglossaryentry": "key * description",
        "newterm glsxtrnewnumber": "[*] key",
        "glsxtrnewsymbol": "[*] key name",
        "acro acrodef newacro": "key [short] long",
        "acroplural acrodefplural newacroplural": "key [shortplural] longplural",
        "nomenclature": "[sort] name description",
    }.items()
    for name in names.split()
}
_SYNONYMS = {
    "short-plural-form": "shortplural",
    "long-plural-form": "longplural",
    "plural": "shortplural",
    r"\glsshortpluralkey": "shortplural",
    r"\glslongpluralkey": "longplural",
}
_FIELD_NAME = re.compile(r"(?:[\s,]|%[^\r\n]*)*+([^=,%{}]*+)(?:=(?:\s|%[^\r\n]*)*+)?")
_FIELD_PIECE = re.compile(r"(?P<text>\\.|[^\\{,%\s]+)|%[^\r\n]*|\s+", re.S)

Form = Literal["usual", "short", "long", "full", "alt", "description", "symbol", "none"]
Fields = dict[str, str]


class Use(NamedTuple):
    """What a macro prints of an entry. The usual form is the full one first, then the short."""

    form: Form
    is_plural: bool = False


def _uses(form: Form, singulars: str, plurals: str = "") -> dict[str, Use]:
    return dict.fromkeys(singulars.split(), Use(form)) | dict.fromkeys(
        plurals.split(), Use(form, is_plural=True)
    )


# By their names in small letters. With `i` for an indefinite article, they are the same uses.
USES = {
    **_uses("usual", "gls cgls rgls pgls dgls ac ab", "glspl cglspl rglspl pglspl dglspl acp abp"),
    **_uses(
        "short",
        """acs acsu as glstext glsname glsentrytext glsentryname glsfmttext glsfmtname glsps glspt
        glshyperlink""",
        "acsp asp glsplural glsentryplural glsfmtplural",
    ),
    **_uses("long", "acl aclu al", "aclp alp"),
    **_uses(
        "full",
        "acf acfi acflike af glsfirst glsentryfirst glsfmtfirst",
        "acfp acfip afp glsfirstplural glsentryfirstplural glsfmtfirstpl",
    ),
    **_uses("alt", "aca", "acap"),
    **_uses("description", "glsdesc glsentrydesc", "glsdescplural"),
    **_uses("symbol", "glssymbol glsentrysymbol", "glssymbolplural"),
    # The caller's own text follows the key of \glslink and \glsdisp.
    **_uses("none", "glsadd glslink glsdisp"),
}
_FORMS: tuple[Form, ...] = ("short", "long", "full")
USES |= {
    f"{prefix}{form}{ending}": Use(form, bool(ending))
    for prefix in ("acr", "glsxtr", "glsfmt", "glsentry", "glsaccess")
    for form in _FORMS
    for ending in ("", "pl")
}
# Optional shortcuts of glossaries-extra, whose names other packages use too.
SHORTCUTS = frozenset(["ab", "abp", "as", "asp", "al", "alp", "af", "afp"])
# After these, a use prints the full form again. With `all` added, they take no keys.
RESETS = frozenset(["acreset", "glsreset", "glslocalreset"])
# What a class that we cannot see may call its own way to make entries.
MAKES_ENTRIES = re.compile(r"(?:new|def|declare)(?:gls|acro|abbr)(?!\w*(?:style|template))", re.I)


def use_of(name: str) -> Use | None:
    name = name.lower()
    return USES.get(name.removeprefix("i") if name.startswith("iac") else name)


def read_entry(scanner: Scanner, name: str) -> dict[str, Extent]:
    """Pass the arguments of a macro in `SIGNATURES`, and give the extent of each field."""
    fields: dict[str, Extent] = {}
    for parameter in SIGNATURES[name]:
        extent = scanner.option() if parameter.startswith("[") else scanner.argument()
        if extent and "*" in parameter:
            fields |= read_fields(scanner, extent)
        elif extent:
            fields[parameter.strip("[]")] = extent
    if "key" in fields and "long" in fields:
        fields.setdefault("short", fields["key"])
    if name == "oldacronym" and "short" in fields:
        fields.setdefault("key", fields["short"])
    return fields


def read_fields(outer: Scanner, extent: Extent) -> dict[str, Extent]:
    """The values in `short = {A, B}, long = a and b`, without their outer braces."""
    scanner = Scanner(outer.raw, outer.source, *extent)
    fields: dict[str, Extent] = {}
    while scanner.at < scanner.end and (name := scanner.take(_FIELD_NAME)):
        start = end = scanner.at
        first_group = None
        while scanner.at < scanner.end and scanner.raw[scanner.at] != ",":
            if scanner.raw[scanner.at] == "{":
                group = scanner.group()
                if group is None:
                    return fields
                first_group, end = first_group or group, scanner.at
            elif (piece := scanner.take(_FIELD_PIECE)) is None:
                return fields
            elif piece["text"]:
                end = scanner.at
        value = first_group if first_group == (start + 1, end - 1) else (start, end)
        field = name[1].strip()
        fields[_SYNONYMS.get(field, field)] = value
    return fields


def source_of(fields: Fields, use: Use) -> str:
    """The LaTeX that a use stands for. The full form is read as the short one, which it holds."""
    short = fields.get("short") or fields.get("text") or fields.get("name") or fields["key"]
    if use.form in ("description", "symbol"):
        return fields.get(use.form) or (fields.get("long", "") if use.form != "symbol" else "")
    form = "long" if use.form == "long" and "long" in fields else "short"
    singular = fields["long"] if form == "long" else short
    if use.form == "alt":
        singular = fields.get("alt", short)
    if not use.is_plural:
        return singular
    return fields.get(f"{form}plural") or f"{singular}{{}}{fields.get(f'{form}-plural', 's')}"


def is_spelled_out(name: str, description: str) -> bool:
    """Whether a term of a general glossary is an acronym, and its description the long form."""
    letters = re.findall(r"[^\W\d_]", name)
    if " " in name or sum(map(str.isupper, letters)) < 2:
        return False
    if len(description.split()) > 2 * len(letters):
        return False
    rest = iter(description.lower())
    starts_alike = description[:1].lower() == letters[0].lower()
    return starts_alike and all(letter.lower() in rest for letter in letters)
