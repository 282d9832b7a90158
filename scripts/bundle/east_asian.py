"""Chinese, Japanese and Korean, where neither spaces nor letters show where a term begins."""

import re
from collections.abc import Iterable, Sequence
from random import Random

from scripts.bundle.coinage import Pair
from scripts.bundle.draft import Draft
from scripts.bundle.phrases import Slot
from scripts.bundle.wording import east_asian, languages

_BRACKETS = re.compile(r"\s*[(（\[【][^()（）\[\]【】]*[)）\]】]")
_SENTENCE = re.compile(r"[^。\n]{15,}?(?:。|다\.)")
# A likely noun phrase of real prose, between function words or marks.
_TERMS = {
    "zh": re.compile(
        r"(?:(?<=[，、的])|(?<=通过|采用|使用|利用|基于|包括|根据|以及))"
        r"(?:(?![的和与在对由是了为将把被并而也都就不有可这其该从以或及等中上个们但如它则此请某你])"
        r"[一-龥]){4,9}"
        r"(?=[、的和与]|进行)"
    ),
    "ja": re.compile(r"(?<=[、はがをにのとでやるた])[一-龥ァ-ヶー]{4,16}(?=[はがをにのとでや、])"),
    "ko": re.compile(
        r"(?<=[은는을를의에한된,] )(?:[가-힣]{1,5}"
        r"(?![은는이가을를의에한된로과와고서며여게도할인던지해적나른우])"
        r"[가-힣] ){0,2}[가-힣]{3,9}(?=(?:을|를|의|에서) )"
    ),
}
# N is the native term, S its acronym, E its English name, C a cue, and G an example's cue.
_LATIN = {
    "N<S>": 50,
    "N<CS>": 9,
    "N<C{S}T>": 8,
    "{N}<S>": 2,
    "{N<S>}": 2,
    "S<N>": 9,
    "S<E>": 8,
    "S<E:N>": 5,
    "S<E,N>": 4,
    "S<N:E>": 1,
    "N<E,S>": 7,
    "N<E:S>": 2,
    "N<S:E>": 4,
    "N<S,E>": 1,
    "N<E,CS>": 2,
}
_NATIVE = {"N<C{S}T>": 6, "N<CS>": 3, "N<C{S}>": 2}
# O is another native term, and R a party's role.
_UNDEFINED = {"S": 14, "SO": 3, "S,S": 2, "N<GS>": 3, "N<O>": 3, "N<E>": 3, "N<C{R}T>": 2, "N": 3}


class EastAsian:
    def __init__(
        self, code: str, texts: Iterable[str], english: Sequence[Pair], random: Random
    ) -> None:
        self._code, self._wording, self._random = code, east_asian(code), random
        pairs = english or languages()["en"].pairs
        self._english = [pair for pair in pairs if pair[0].isupper() and pair[0].isalpha()]
        self._space = " " * (code == "ko")
        plain = (_BRACKETS.sub("", text) for text in texts)
        sentences = [each.strip() for text in plain for each in _SENTENCE.findall(text)]
        self._slots = [
            Slot(each[max(term.start() - 24, 0) : term.start()], term[0], each[term.end() :][:18])
            for each in sentences
            if not re.search(r"[()（）]", each)
            for term in _TERMS[code].finditer(each)
        ]

    def _choice(self, name: str) -> str:
        return self._random.choice(self._wording[name]).replace("_", " ")

    def _slot(self) -> Slot:
        random = self._random
        own = Slot(self._choice("leads") + self._space, "", self._choice("continuations"))
        real = random.choice(self._slots) if self._slots else own
        if (chance := random.random()) < 0.45:
            return real
        # Our lead-ins also follow a real sentence, and a term may begin the text.
        earlier = real.after[: real.after.rfind("。") + 1]
        before = earlier if chance > 0.9 else earlier + own.before
        return Slot(before, "", random.choice((own.after, real.after)))

    def _term(self) -> str:
        heads = (self._choice("modifiers") for _ in range(self._random.choice((1, 2, 2, 3))))
        gap = self._random.choice(("", self._space))
        return gap.join([*heads, self._choice("heads")])

    def _write(
        self, draft: Draft, forms: dict[str, int], slot: Slot, parts: dict[str, str]
    ) -> None:
        random = self._random
        form = random.choices(list(forms), list(forms.values()))[0]
        wide = random.random() < (0.05 if self._space else 0.7)
        quotes = self._choice("quotes")
        marks = {
            "<": "（" if wide else random.choice(("(", "(", " (")),
            ">": "）" if wide else ")",
            ",": self._choice("commas") if wide else random.choice((", ", ",", "; ")),
            ":": "：" if wide else random.choice((": ", ":")),
            "{": quotes[0],
            "}": quotes[1],
        }
        lists = {"C": "cues", "T": "tails", "G": "asides", "R": "roles"}
        spaced = form[0] == "S" and not self._space and random.random() < 0.2
        draft.prose(slot.before + " " * spaced)
        extents = {}
        for symbol in form:
            if symbol == "S":
                short = parts["S"] if "S" not in extents else random.choice(self._english)[0]
                extents["S"] = draft.acronym(short)
            elif symbol in "NEO":
                extents[symbol] = draft.prose(parts.get(symbol) or self._term())
            else:
                draft.plain(marks.get(symbol) or self._choice(lists[symbol]).strip("-"))
        if forms is not _UNDEFINED:
            draft.link(extents["S"], extents.get("E") or extents["N"])
        draft.prose(" " * (spaced and form == "S") + slot.after)
        if "S" in form and parts["S"].isascii() and random.random() < 0.2:
            again = self._slot()
            draft.prose(self._space + again.before)
            draft.acronym(parts["S"])
            draft.prose(again.after)

    def _latin_parts(self, slot: Slot) -> dict[str, str]:
        random = self._random
        short, english = random.choice(self._english)
        english = english.title() if random.random() < 0.6 else english
        native = slot.phrase if slot.phrase and random.random() < 0.6 else self._term()
        return {"S": short, "E": english, "N": native}

    def latin(self, draft: Draft) -> None:
        slot = self._slot()
        parts, forms = self._latin_parts(slot), _LATIN
        if self._random.random() < 0.35:
            parts["N"], parts["S"] = self._choice("terms").split("=")
            forms = {form: share for form, share in _LATIN.items() if "E" not in form}
        self._write(draft, forms, slot, parts)

    def native(self, draft: Draft) -> None:
        """A short form made of the long form's own characters."""
        random = self._random
        long, short = self._choice("short_forms").split("=")
        if random.random() < 0.65:
            pieces = [self._choice("modifiers") for _ in range(random.randint(2, 3))]
            pieces.append(self._choice("heads"))
            long = "".join(pieces)
            kept = pieces[random.randint(0, len(pieces) - 3) :]
            short = "".join(each[: 1 + ("ァ" <= each[0] <= "ヶ")] for each in kept[:-1])
            short += random.choice((kept[-1][0], kept[-1][-1], kept[-1][-2:]))
        self._write(draft, _NATIVE, self._slot(), {"N": long, "S": short})

    def undefined(self, draft: Draft) -> None:
        slot = self._slot()
        self._write(draft, _UNDEFINED, slot, self._latin_parts(slot))
