"""A labelled text that is written piece by piece."""

from scripts.bundle.rules import Rules
from spacy_irf.records import Extent, LabelledText, Labels


class Draft:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.text = ""
        self.labels = Labels()

    def plain(self, text: str) -> Extent:
        """Add text that holds no acronym, whatever it looks like."""
        self.text += text
        return len(self.text) - len(text), len(self.text)

    def prose(self, text: str) -> Extent:
        """Add text whose acronyms the rules label."""
        if not text or text.islower():
            return self.plain(text)
        found, base = self._rules.mentions(text), len(self.text)
        self.labels.acronyms += [(base + start, base + end) for start, end in found.acronyms]
        self.labels.masked += [(base + start, base + end) for start, end in found.masked]
        return self.plain(text)

    def acronym(self, short: str) -> Extent:
        self.labels.acronyms.append(self.plain(short))
        return self.labels.acronyms[-1]

    def mention(self, short: str) -> None:
        """Add an acronym away from its definition, where only capitals show what it is."""
        if sum(map(str.isupper, short)) > 1 and " " not in short:
            self.acronym(short)
        else:
            self.labels.masked.append(self.plain(short))

    def link(self, acronym: Extent, long_form: Extent) -> None:
        self.labels.long_forms.append(long_form)
        self.labels.links.append((acronym, long_form))

    def finish(self) -> LabelledText:
        return LabelledText("generated", self.text, self.labels)
