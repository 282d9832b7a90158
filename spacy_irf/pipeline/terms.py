"""The licence and credits of bundled weights, which follow them into saved pipelines."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy_irf.core.bundled import BUNDLED_FOLDER

TERMS_FILE = "LICENSES_SOURCES.md"


@dataclass(frozen=True)
class Terms:
    model: str
    # An SPDX identifier.
    licence: str
    url: str
    # Without any, the model card has them.
    credits: str = ""

    @property
    def source(self) -> dict[str, str]:
        """An entry for the `sources` of a pipeline's meta."""
        return {
            "name": f"{self.model} (credits: {TERMS_FILE}, beside the weights)",
            "author": "The spacy-irf maintainers",
            "license": self.licence,
        }

    def text(self) -> str:
        credits = self.credits or (BUNDLED_FOLDER / "default.md").read_text("utf-8")
        return (
            f"The weights in this folder are, or were trained further from, {self.model}, by the\n"
            f"spacy-irf maintainers. Its licence is {self.licence}: {self.url}\n\n{credits}"
        )


_ATTRIBUTION = "CC-BY-4.0", "https://creativecommons.org/licenses/by/4.0/"
_FIRST_CREDITS = """\
It learnt from:

- BIOADI (Kuo et al. 2009, revised by Islamaj Doğan et al. 2014), under NLM's general notice
- The CRAFT papers (their authors, and the CRAFT project), CC BY
- EUR-Lex documents (the European Union, through Amazon Science's mt-markup-tags), CC BY 4.0
"""
BUNDLED = Terms("spacy-irf's bundled model", *_ATTRIBUTION)
FIRST_OPEN = Terms("the open model of spacy-irf 0.1.0", *_ATTRIBUTION, _FIRST_CREDITS)
FIRST_DEFAULT = Terms(
    "the default model of spacy-irf 0.1.0",
    "CC-BY-NC-SA-4.0",
    "https://creativecommons.org/licenses/by-nc-sa/4.0/",
    f"""\
Non-commercial use only. The same terms cover a model fine-tuned from it.

{_FIRST_CREDITS}\
- SDU-22 (Veyseh et al. 2022) and SciAI (Veyseh et al. 2020), CC BY-NC-SA 4.0
- MEDSTRACT (revised by Islamaj Doğan et al. 2014), which states no licence
- NTREX (Microsoft Translator) and XQuAD (Google DeepMind, from Wikipedia), CC BY-SA 4.0
""",
)


def terms_of(weights: str, features: int) -> Terms:
    """The bundled names have been reused, but only the first release's weights have version 1."""
    if features > 1:
        return BUNDLED
    return FIRST_OPEN if weights == "open" else FIRST_DEFAULT


def declare_terms(meta: dict[str, Any], terms: Terms | None, replaced: Terms | None = None) -> None:
    """Name the terms in a pipeline's meta. A licence that someone else put there stays."""
    sources = list(meta.get("sources") or ())
    if replaced and replaced != terms and replaced.source in sources:
        sources.remove(replaced.source)
        meta["sources"] = sources
        if meta.get("license") == replaced.licence:
            meta["license"] = ""
    if terms:
        meta["license"] = meta.get("license") or terms.licence
        meta["sources"] = sources if terms.source in sources else [*sources, terms.source]


def write_terms(folder: Path, terms: Terms | None) -> None:
    if terms:
        (folder / TERMS_FILE).write_text(terms.text(), "utf-8")
    else:
        # The folder may have held other weights.
        (folder / TERMS_FILE).unlink(missing_ok=True)
