"""Generated text that looks as if it held acronyms, and does not."""

from random import Random

from scripts.bundle.definition_rules import could_define, spells_last_word
from scripts.bundle.definitions import QUOTES
from scripts.bundle.draft import Draft
from scripts.bundle.phrases import Phrases
from scripts.bundle.wording import formulae, words

_CAPITALS = "ABCDEFGHJKLMNPRSTW"


def _roman(random: Random) -> str:
    ones = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * random.choice((0, 0, 0, 1, 2)) + random.choice(ones) or "II"


def _initials(random: Random) -> str:
    return "".join(random.choices(_CAPITALS, k=random.choice((2, 2, 3))))


def _codons(random: Random) -> str:
    bases = "".join(random.choices("ACGT", k=random.randint(14, 30)))
    return " ".join(bases[start : start + 3] for start in range(0, len(bases), 3))


def _address(name: str, random: Random) -> str:
    site = f"{name.lower()}.{random.choice(('com', 'org', 'edu', 'de', 'co.uk'))}"
    path = random.choice(("", "/", "/index.html", f"/{_initials(random)}/{random.randint(1, 999)}"))
    start = random.choice(("http://www.", "https://", "www.", "ftp://", "info@"))
    return start + site + path * (start != "info@")


def _reference(random: Random, names: list[str]) -> str:
    style = random.choice(("{n} {a}{b}", "{n} {a}{b}", "{a}.{b}. {n}", "{n}, {a}. {b}."))
    authors = [
        style.format(n=name, a=random.choice(_CAPITALS), b=random.choice(_CAPITALS))
        for name in names
    ]
    ending = random.choice((" ({}).", ", et al. {}.", ". {};", ".", ".", ":"))
    return ", ".join(authors) + ending.format(random.randint(1950, 2030))


def _name(phrases: Phrases, random: Random) -> str:
    if random.random() < 0.5:
        return random.choice(words("surnames"))
    return phrases.slot(random, 1).phrase[: random.randint(3, 9)].strip("-/'’").capitalize()


def _look_alike(phrases: Phrases, random: Random) -> str:
    name, other, *more = (_name(phrases, random) for _ in range(random.randint(2, 4)))
    number, year = random.randint(1, 60), random.randint(1900, 2030)
    letter, variable = random.choice("ABCDEF"), random.choice("xyztnkia") + random.choice(("", "x"))
    formula, roman = random.choice(formulae()), _roman(random)
    quotes = random.choice(QUOTES)
    lead = random.choice(("the ", "the ", "", random.choice(phrases.language.cues) + " "))
    term = lead + quotes[0] + random.choice(words("defined_terms")) + quotes[1]
    metal = random.choice([each for each in words("cations") if each.istitle() and each.isalpha()])
    return random.choice(
        [
            f"({name} et al., {year})",
            f"({name}, {year}{letter.lower()}; {other} {year})",
            f"({name}, {other})",
            f"({name})",
            _reference(random, [name, other, *more]),
            _reference(random, [name, *more]),
            random.choice(("{}", "({})", f"({other}, {{}})")).format(_address(name, random)),
            f"{letter}0{number % 9}-{_initials(random)}{random.choice(('', '-'))}0{year}"
            + random.choice(("", f" ({_initials(random)})", f" (to {_initials(random)})")),
            f"({random.choice(('Fig.', 'Figure', 'Table', 'Abb.', 'Figs.'))} {number % 9}{letter})",
            f"({random.choice(('Table', 'Figure'))} S{number % 9}{random.choice(('', letter))})",
            f"{name[:3]}{random.choice((letter, roman, letter + roman, f'{number}{letter}'))}",
            f"{letter}{number}{random.choice(_CAPITALS)}{random.choice(('', 'L', '/6'))}",
            f"({letter})",
            f"({letter.lower()})",
            f"({roman.lower()})",
            f"({roman})",
            f"{random.choice(words('numbered'))} {roman}",
            f"{random.choice(words('numbered'))} {roman}",
            f"{name} {roman}",
            f"{number}({number % 5})({letter.lower()})",
            f"({random.choice('pPrnN')} {random.choice('<=>')} 0.{number})",
            f"{random.choice(('f', 'g', 'h', 'log', 'sin', 'max', 'P', 'O'))}({variable})",
            formula,
            f"({formula})",
            f"{metal}({random.choice(('OH', 'NO3', 'CO', 'CN', 'SO4'))}){random.randint(2, 6)}",
            f"{metal}({random.choice(('II', 'III', 'IV', '2+'))})",
            f"{number} {random.choice(words('units') + words('counted_units'))}",
            f"({number} {random.choice(words('units'))})",
            f"({random.choice(words('units'))}/{random.choice(words('units'))})",
            random.choice(words("short_forms")),
            f"({term})",
            f"{random.choice(_CAPITALS)}{random.choice(_CAPITALS)}{year}{number}",
            "".join(random.choices("ACGT", k=random.randint(6, 20))),
            random.choice(("{}", "5'-{}-3'", "5′-{}-3′", "(5'-{}-3')")).format(_codons(random)),
        ]
    )


def look_alike(draft: Draft, phrases: Phrases, random: Random) -> None:
    slot = phrases.slot(random)
    draft.prose(f"{slot.before}{slot.phrase} ")
    insert = _look_alike(phrases, random)
    if random.random() < 0.15:
        insert = f"({phrases.slot(random, random.choice((1, 1, 2, 3))).phrase.lower()})"
    could_be_real = len(insert) < 7 and could_define(insert, slot.phrase)
    draft.plain("" if could_be_real and insert.startswith("(") else insert)
    draft.prose(slot.after)


def enumeration(draft: Draft, phrases: Phrases, random: Random) -> None:
    """Numbered items and panels, even where the words before a label begin with its letters."""
    if random.random() < 0.5:
        label = random.choice(("i", "ii", "iii", "iv", "v", "vi", "ix", "II", "III"))
        slot = phrases.slot(random, 3)
        kept = slot.phrase.lower().split()[-max(len(label), 2) :]
        spelt = " ".join(a + word[1:] for a, word in zip(label.lower(), kept, strict=False))
        draft.prose(slot.before + (spelt if len(label) > 1 else slot.phrase))
        draft.plain(f" ({label})")
        draft.prose(slot.after)
        return
    if random.random() < 0.3:
        # Clauses in sequence: the earlier label shows what the later one is.
        for number, label in enumerate(random.choice(("ABC", "ABC", "abc", "ABCD"))):
            word = phrases.ordinary_word(label, random) if number else ""
            draft.prose(random.choice((word, word.capitalize())))
            draft.plain(f" ({label}) ")
            draft.prose(_ordinary_words(phrases, random, random.randint(2, 6)))
            draft.plain(random.choice((", ", " ", "; ")))
        return
    for label in random.choice(("abc", "ABC", "BCD", "DE", ("i", "ii", "iii"), "123")):
        slot = phrases.slot(random)
        draft.prose(random.choice((slot.before, "")) + slot.phrase)
        if spells_last_word(label, slot.phrase + " "):
            draft.plain(".")
        draft.plain(
            random.choice((" ({}), ", " ({}) ", "; ({}) ", ", {}) ", ". ({}) ")).format(label)
        )


def contributions(draft: Draft, phrases: Phrases, random: Random) -> None:
    """Authors' initials. The same verbs follow a real acronym too seldom to matter."""
    for _ in range(random.randint(1, 3)):
        *others, last = (_initials(random) for _ in range(random.choice((1, 1, 2, 2, 3, 6))))
        joint = random.choice((" and ", ", and " if others[1:] else " and "))
        draft.plain((", ".join(others) + joint) * bool(others) + last)
        draft.plain(f" {random.choice(words('contributions'))}")
        draft.prose(random.choice((". ", "; ", f" and the {phrases.slot(random).phrase}. ")))


def _ordinary_words(phrases: Phrases, random: Random, count: int) -> str:
    sentence = [word for word in phrases.sentence(random) if word[1:].islower() or word.islower()]
    first = random.randrange(max(len(sentence) - count, 1))
    return " ".join(sentence[first : first + count])


def capitals(draft: Draft, phrases: Phrases, random: Random) -> None:
    """Headings, labels, warnings and emphasis."""
    before, after = " ".join(phrases.sentence(random)[-8:]), " ".join(phrases.sentence(random)[:8])
    chance = random.random()
    if chance < 0.3:
        shouted = random.choice(words("headings"))
    elif chance < 0.45:
        shouted = max(_ordinary_words(phrases, random, 5).split() or ["notice"], key=len)
    else:
        shouted = _ordinary_words(phrases, random, random.randint(3, 14))
        if random.random() < 0.25:
            shouted = f"{random.choice(words('headings'))}: {shouted}"
        if random.random() < 0.25:
            shouted += f" ({_ordinary_words(phrases, random, random.randint(2, 3))})."
    number = random.choice(("", "", "", f"{_roman(random)}. ", f"{random.randint(1, 9)}. "))
    opening, closing = random.choice(
        [("\n\n" + number, "\n\n"), ("\n" + number, "\n"), (" ", ": "), (" ", ". "), (" ", " ")]
    )
    if random.random() < 0.75:
        draft.prose(before + opening)
    draft.plain(shouted.upper() + closing)
    if random.random() < 0.85:
        draft.prose(after)
