"""Definitions as particular kinds of document write them."""

from scripts.bundle.coinage import Pair
from scripts.bundle.definitions import Definitions
from scripts.bundle.draft import Draft
from scripts.bundle.wording import words
from spacy_irf.core.letters import WORD

_CONTRACT = {
    "L (Q)": 8,
    "L (the Q)": 4,
    "L (C Q)": 3,
    "L (S)": 2,
    "L, a Z (Q)": 3,
    "L's (Q)": 1,
    "L’s (S)": 1,
    "Q means L": 3,
    "Q means the L": 3,
    "Q shall mean the L": 1,
    "Q or Y means the L": 0.5,
    "L (Q or the Y)": 2,
    "L (the Y or Q)": 1,
}
_LEADS = {
    "L (S), V": 2,
    "L (C S) V": 3,
    "L, C S, V": 3,
    "L, C the S, V": 1,
    "L (P; S) V": 2,
    "L (F; S) V": 3,
    "L (F, S) V": 2,
    "L (S; F) V": 2,
    "L (F; C S) V": 1,
    "S, officially the L, V": 2,
    "S (P), M L, V": 1,
    "S (P; M L) V": 1,
    "S, M the L, V": 1,
}
_GLOSSARY_GAPS = (": ", " – ", " - ", " — ", "—", "\t", "", "", "\n", "\n    ", "\n\t", "\n\n")


class Genres(Definitions):
    def _content(self, phrase: str) -> list[str]:
        return [w for w in WORD.findall(phrase) if w.lower() not in self.language.connectors]

    def _initialism(self, least: int = 2, most: int = 4) -> Pair:
        while True:
            long = self.phrases.slot(self.random, self.random.randint(least, most)).phrase
            if len(content := self._content(long)) >= least:
                return "".join(word[0] for word in content).upper(), long

    def worded(self, draft: Draft) -> None:
        """The acronym spells an ordinary word."""
        random = self.random
        slot = self._open(draft)
        word = min((self.phrases.common_word(random) for _ in range(4)), key=len)
        parts = [self.phrases.ordinary_word(letter, random) for letter in word]
        if (
            len(word) > 6
            or word in self.language.articles
            or "".join(part[0] for part in parts) != word
        ):
            self._fill(draft, "L <S>", self._clear_pair())
            draft.prose(slot.after)
            return
        if random.random() < 0.5:
            connector = random.choice(sorted(self.language.connectors))
            parts.insert(random.randrange(1, len(parts)), connector)
        long = " ".join(parts)
        long = self.phrases.titled(long) if random.random() < 0.7 else long
        form = random.choice(("L <S>",) * 5 + ("S <L>", "S <L>", "L <Q>", "L <C O>"))
        self._fill(draft, form, (word.upper(), long))
        self._close(draft, slot, word.upper())

    def glossary(self, draft: Draft) -> None:
        """Entries that may go on to explain, among terms that are no acronyms."""
        random = self.random
        gap, reverse = random.choice(_GLOSSARY_GAPS), random.random() < 0.12
        between = "\n\n" if "\n" in gap and random.random() < 0.8 else random.choice(("\n", "\n\n"))
        bullet = random.choice(("",) * 7 + ("- ", "• ", "* ", "   "))
        explained = random.choice(("", "", "", ". ", ". ", ": ", " – ", ", ", "\n", "\t", "; "))
        case = random.choice((self.phrases.titled, _capitalised, str))
        draft.prose(random.choice((*self.language.lists, "")) + between)
        for _ in range(random.randint(2, 5)):
            short, long = self._clear_pair() if "\n" in gap else self._pair()
            space = gap or " " * max(12 - len(short), 2)
            sentence = " ".join(self.phrases.sentence(random)[: random.randint(5, 11)]).rstrip(".,")
            draft.plain(bullet)
            if random.random() < 0.15:
                term = self.phrases.slot(random, random.randint(1, 2)).phrase
                draft.prose(f"{_capitalised(term)}{space}{sentence}.{between}")
                continue
            form = f"L{space}S" if reverse and "\n" not in gap else f"S{space}L"
            self._fill(draft, form, (short, case(long)))
            if explained and random.random() < 0.8:
                lower = explained in (", ", "; ")
                lower = lower and sentence[1:2].islower()
                sentence = sentence[0].lower() + sentence[1:] if lower else sentence
                draft.prose(f"{explained}{sentence}.")
            draft.plain(between)

    def official(self, draft: Draft) -> None:
        """A name is kept whole though its first words give no letter. Its owner is left out."""
        random = self.random
        slot = self.phrases.slot(random)
        short, long = self._initialism(random.choice((2, 3, 3)))
        long, chance = self.phrases.titled(long), random.random()
        head = random.choice(words("name_starts"))
        if random.random() < 0.3:
            head = self.phrases.common_word(random).capitalize()
        if chance < 0.55:
            before = self.phrases.before_article(slot)
            bare = before[-12:].islower() and random.random() < 0.3
            draft.prose(before + ("" if bare else "the " if before else "The "))
            long = f"{head} {long}"
        elif chance < 0.75:
            owner = random.choice(words("surnames") + words("defined_terms"))
            draft.prose(slot.before + owner + random.choice(("'s ", "’s ")))
        else:
            ending = " ".join(self.phrases.sentence(random)[-5:]).rstrip(".") + ". "
            first = self.phrases.sentence(random)[0]
            first = first if first.isalpha() and first.istitle() else "The"
            draft.prose(random.choice((ending, "")) + first + " ")
        self._fill(draft, random.choice(("L <S>",) * 5 + ("L <Q>", "L <C O>")), (short, long))
        self._close(draft, slot, short)

    def branded(self, draft: Draft) -> None:
        """Initials for the head of a name, joined to one of its later words kept whole."""
        random = self.random
        slot = self._open(draft)
        short, head = self._initialism(2, 3)
        subject = self.phrases.slot(random, random.randint(1, 6)).phrase
        content = [word for word in self._content(subject) if len(word) > 3] or [subject]
        word = random.choice((content[-1], random.choice(content))).capitalize()
        joint = random.choice((" ", f" {random.choice(sorted(self.language.connectors))} "))
        long = self.phrases.titled(head + joint + subject)
        self._fill(draft, "L <S>", (short + random.choice("---- ") + word, long))
        draft.prose(slot.after)

    def foreign(self, draft: Draft) -> None:
        """A real name or term whose acronym comes from another language."""
        if not self.language.foreign:
            return self.translated(draft)
        slot = self._open(draft)
        pair = self.random.choice(self.language.foreign)
        forms = ("L <S>",) * 9 + ("L <ST>", "L <C O>", "S <L>", "L <Q>")
        self._fill(draft, self.random.choice(forms), pair)
        self._close(draft, slot, pair[0])

    def doubled(self, draft: Draft) -> None:
        """Spanish doubles each letter of a plural."""
        random = self.random
        slot = self._open(draft)
        for gap in ["", f" {self.language.conjunctions[0]} "][: random.randint(1, 2)]:
            short, long = self._initialism(2, 2)
            short = random.choice((" ", " ", "")).join(f"{letter * 2}." for letter in short)
            draft.plain(gap and f"{gap}{random.choice(sorted(self.language.articles))} ")
            self._fill(draft, "L (S)", (short, random.choice((str, self.phrases.titled))(long)))
        draft.prose(slot.after)

    def shortened(self, draft: Draft) -> None:
        """Numeronyms, clippings and contractions."""
        random = self.random
        slot = self._open(draft)
        long = max((self.phrases.slot(random, 1).phrase for _ in range(2)), key=len)
        word, chance = long.lower(), random.random()
        consonants = word[0] + "".join(each for each in word[1:] if each not in "aeiouy")
        if not word.isalpha() or len(word) < 8:
            short, long = self._clear_pair()
        elif chance < 0.25:
            short = f"{word[0]}{len(word) - 2}{word[-1]}"
            short = random.choice((short, short, short, short.upper(), short.capitalize()))
        elif chance < 0.45 and self.language.code == "en":
            short, long = random.choice(words("clippings")).split("|")
        elif chance < 0.75:
            short = word[: random.randint(3, min(5, len(word) - 4))]
        else:
            short = consonants[: random.randint(1, 3)] + word[-1]
        forms = ("L (S)",) * 5 + ("L (Q)", "L (Q)", "L (C O)", "L (ST)", "L, C Q,", "Q (M L)")
        self._fill(draft, random.choice(forms), (short, long))
        self._close(draft, slot, short)

    def patent(self, draft: Draft) -> None:
        """Initials straight after the words, among reference numerals."""
        random = self.random
        slot = self.phrases.slot(random)
        draft.prose(self.phrases.before_article(slot))
        articles = sorted(self.language.articles - {"l"}) or [""]
        numerals = random.choice(("", " {}", " {}", " ({})"))
        for number in range(random.randint(1, 3)):
            joint = random.choice((",", f" {random.choice(sorted(self.language.connectors))}"))
            if random.random() < 0.5:
                joint = " " + " ".join(self.phrases.slot(random).after.lower().split()[-4:])
            joint = "" if draft.text.endswith(joint) else joint
            article = f"{random.choice(articles)} ".lstrip() * (random.random() < 0.75)
            draft.plain(f"{joint} " * bool(number) + article)
            short, long = self._initialism(*random.choice(((2, 2), (2, 4), (3, 4))))
            if random.random() < 0.2:
                # Another part's acronym, which these words do not spell.
                draft.prose(f"{long} ")
                draft.mention(random.choice("QXZKW") + self._initialism()[0][::-1])
            else:
                self._fill(draft, random.choice(("L S",) * 5 + ("L, S,",)), (short, long))
            draft.plain("" if draft.text[-1] == "," else numerals.format(random.randint(10, 720)))
        draft.prose(slot.after)

    def gene(self, draft: Draft) -> None:
        random = self.random
        slot = self._open(draft)
        short, long = self._initialism()
        content, number = self._content(long), random.randint(1, 14)
        if len(short) == 2:
            short = random.choice((content[0][:2] + short[1], short[0] + content[1][:2]))
        tail = random.choice(("", "", "", "p", "p", "a", "b"))
        endings = ("", "", f" {number}", f" {number}", f"-{number}", f" protein {number}")
        pair = f"{short.capitalize()}{number}{tail}", long + random.choice(endings)
        self._fill(draft, random.choice(("S (L)", "S (L)", "S (L)", "S (for L)", "L (S)")), pair)
        draft.prose(slot.after)

    def contract(self, draft: Draft) -> None:
        random = self.random
        short, long = self._initialism()
        long, chance = self.phrases.titled(long), random.random()
        if chance < 0.3:
            first, second = random.sample(words("surnames"), 2)
            if random.random() < 0.5:
                first, second = self._content(long)[:2]
            short = first[0] + random.choice(("&", "&", "&", "")) + second[0]
            long = first + random.choice(("", "", "'s", "’s")) + random.choice((" & ", " and "))
            short, long = short.upper(), long + second
            if random.random() < 0.25:
                long += random.choice(("'s ", "’s ")) + self.phrases.common_word(random).title()
        if random.random() < 0.4:
            suffix = random.choice(words("company_suffixes"))
            short += suffix.strip(", ")[0].upper() * (random.random() < 0.25)
            long += suffix
        form, slot = self._form(_CONTRACT), self.phrases.slot(random)
        if form[0] == "Q":
            lead = random.choice(("\n", "\n\n", " ", f"\n1.{random.randint(1, 40)} ", "\n(c) "))
            draft.prose(" ".join(self.phrases.sentence(random)[-6:]) + lead)
            slot = slot._replace(after=random.choice((".\n", ";\n", ", as amended.", slot.after)))
        else:
            draft.prose(slot.before)
        fields = {"Y": f'"{random.choice(words("defined_terms"))}"'}
        fields["Z"] = random.choice(words("company_kinds"))
        self._fill(draft, form, (short, long), fields=fields)
        self._close(draft, slot, short)

    def lead(self, draft: Draft) -> None:
        """The first sentence of an encyclopedia's article."""
        random = self.random
        slot, form = self.phrases.slot(random), self._form(_LEADS)
        short, long = self._clear_pair(slot.phrase)
        long = random.choice((self.phrases.titled, _capitalised))(long)
        tongue, native = random.choice(words("native_names")).split("|")
        fields = {"F": f"{tongue}: {native}", "V": random.choice(words("lead_verbs"))}
        draft.plain(random.choice(("", "The ")) * (form[0] == "L"))
        self._fill(draft, form, (short, long), fields=fields)
        draft.prose(f" {self.phrases.slot(random).phrase}{slot.after}")


def _capitalised(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]
