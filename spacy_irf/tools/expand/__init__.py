"""Write long forms in at their acronyms, so that any cut-out passage makes sense."""

from spacy_irf.tools.expand.expansion import Expansion, Insertion
from spacy_irf.tools.expand.mentions import expand_document, expand_text

__all__ = ["Expansion", "Insertion", "expand_document", "expand_text"]
