"""Which parts of a directive are prose."""

import re

_ALL_PROSE = re.compile(
    """admonition|attention|card|caution|centered|danger|dropdown|epigraph|error|footer
    |grid-item-card|header|highlights|hint|hlist|impl-detail|important|line-block|note|pull-quote
    |rubric|seealso|sidebar|tab|tab-item|group-tab|tip|todo|topic|warning|glossary|compound
    |(?:list-|csv-|flat-)?table""",
    re.X,
)
_VERSIONED = re.compile("version-?(?:added|changed|removed|deprecated)|deprecated(?:-removed)?")
# Their argument is a path, a class or a signature. So is that of a domain's, such as `c:macro`.
_PROSE_CONTENT = re.compile(
    r"""(?:auto)?(?:(?:class|static|abstract|coroutine|decorator|awaitable)?(?:method|function)
    |attribute|(?:rst-|css)?class|data|decorator|exception|module|property|type)
    |cmdoption|confval|container|describe|envvar|event|figure|grid|grid-item|ifconfig|object
    |only|option|setting|signal|tab-set|tabs|.+:.+""",
    re.X,
)
_NO_PROSE = re.compile(
    r""".*code.*|(?:doc)?test.*|.*include|(?:di)?graph(?:viz)?|autosummary|contents|highlight|image
    |index|ipython|jupyter-execute|math|mermaid|meta|parsed-literal|plot|productionlist|prompt
    |raw|role|sectnum|toctree|uml|.*author""",
    re.X,
)
_OPTION = re.compile(r":[\w -]+:(?!\S)")


def prose_lines(name: str, lines: list[str]) -> list[str] | None:
    """`lines`, from after the `::` on, with all but the prose blanked. None if it is unknown."""
    head = next((at for at in range(1, len(lines)) if not lines[at]), len(lines))
    options = next((at for at in range(head) if _OPTION.match(lines[at])), head)
    arguments, content = lines[:options], lines[head:]
    if _VERSIONED.fullmatch(name):
        arguments[:1] = [each.partition(" ")[2].lstrip() for each in arguments[:1]]
    elif _PROSE_CONTENT.fullmatch(name):
        arguments = []
    elif not _ALL_PROSE.fullmatch(name):
        return [] if _NO_PROSE.fullmatch(name) or not any(content) else None
    return arguments + [""] * (head - len(arguments)) + content
