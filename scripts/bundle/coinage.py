"""Inventing acronyms for phrases, and technical terms with their acronyms, as people do."""

import re
from random import Random

from scripts.bundle.wording import Language, words
from spacy_irf.core.letters import WORD

Pair = tuple[str, str]  # An acronym and its long form.
_ONSET = re.compile(r"(?<=..)[^aeiouyäöüéèæøå\d](?=[lrh]?[aeiouyäöüéèæøå].{2})", re.IGNORECASE)
_ROMANS = ("I", "II", "III", "IV", "V")


def _inner_letters(word: str, count: int, random: Random) -> str:
    onsets = [onset.start() for onset in _ONSET.finditer(word)]
    if len(onsets) < count or random.random() < 0.2:
        onsets = list(range(1, len(word)))
    return "".join(word[place] for place in sorted(random.sample(onsets, min(count, len(onsets)))))


def _piece(word: str, random: Random, compounding: float) -> str:
    """What one content word gives to the acronym."""
    if word.isdigit() or (sum(map(str.isupper, word)) > 1 and random.random() < 0.7):
        return word
    if word.lower().startswith("ex") and random.random() < 0.15:
        return "X"
    if len(word) > 8 and random.random() < compounding:
        return (word[0] + _inner_letters(word, 1 + (random.random() < 0.2), random)).upper()
    chance = random.random()
    if chance < 0.03:
        return word[: random.randint(2, 3)].capitalize()
    return word[: 1 + (chance < 0.055)].upper()


def _of_one_word(word: str, random: Random) -> str:
    chance = random.random()
    if chance < 0.1 or len(word) < 5:
        return word[0].upper() if chance < 0.07 or len(word) < 4 else word[:2].upper()
    if chance < 0.35:
        return random.choice((str.upper, str.capitalize))(word[: random.randint(2, 3)])
    short = word[0] + _inner_letters(word, random.choice((1, 1, 2, 2, 2, 3)), random)
    return short.capitalize() if chance < 0.43 else short.upper()


def coin(phrase: str, language: Language, random: Random) -> str:
    parts = WORD.findall(phrase)
    if len(parts) == 1 or (len(parts) == 2 and len(parts[0]) > 6 and random.random() < 0.025):
        return _of_one_word(parts[0], random)
    if len(parts) == 2 and phrase.islower() and random.random() < 0.04:
        # A quantity's symbol comes first, and its qualifier is a subscript: Rin, Tb.
        symbol = random.choice((parts[1][0].upper(),) * 4 + ("V", "E"))
        return symbol + random.choice((parts[0][0].upper(), parts[0][: random.randint(1, 3)]))
    compounding = 0.5 if language.code in ("de", "da", "nl", "sv") else 0.16
    pieces = []
    for number, word in enumerate(parts):
        inner = 0 < number < len(parts) - 1
        if inner and word.lower() in language.connectors:
            chance = random.random()
            if word in language.conjunctions and chance < 0.25 and len(parts) == 3:
                pieces.append("&")
            elif chance < 0.14:
                pieces.append(word[0].upper() if chance < 0.08 else word[0].lower())
        elif not (inner and len(parts) > 3 and random.random() < 0.07):
            pieces.append(_piece(word, random, compounding))
    if len(pieces) > 2 and random.random() < 0.025:
        pieces.pop()
    elif len(pieces) > 2 and random.random() < 0.01:
        pieces.insert(1, pieces.pop())
    return _style(pieces, phrase, random)


def _style(pieces: list[str], phrase: str, random: Random) -> str:
    short, chance = "".join(pieces), random.random()
    plain = short.isalpha() and len(short) <= 5
    if chance < 0.04 and plain:
        return short.lower()
    if chance < 0.075 and plain:
        letters = short.lower() if chance < 0.055 else short.upper()
        return random.choice((".", ".", ".", ". ")).join(letters) + "."
    if chance < 0.08 and plain and len(short) == 2:
        return random.choice((" ", "")).join(f"{letter * 2}." for letter in short.upper())
    if chance < 0.095 and plain:
        return short.capitalize()
    if chance < 0.135 and len(pieces) > 2:
        short = pieces[0].lower() + "".join(pieces[1:])
    elif chance < 0.2 and len(pieces) > 2 and "&" not in pieces:
        cut = random.randrange(1, len(pieces))
        short = "".join(pieces[:cut]) + random.choice("------/ ") + "".join(pieces[cut:])
    return short + "s" * (phrase.endswith("s") and short[-1].isupper() and random.random() < 0.5)


def qualified(pair: Pair, random: Random) -> Pair:
    """With a number, year, letter or Greek name added to both forms."""
    short, long = pair
    number, greek = random.randint(1, 5), random.choice(words("greek"))
    digits, year = str(random.choice((number, random.randint(1, 40)))), random.randint(1950, 2030)
    letter, dash, gap = random.choice("ABCDE"), random.choice(("", "-")), random.choice("  -")
    noun = random.choice(words("kept_nouns"))
    spelt = words("number_words")[number]
    primed = random.choice("35") + random.choice("''′")
    prefix = random.choice((greek, greek, primed, "c", "L", "N", "D", "1,2"))
    isotope = random.choice(("[{}]", "[{}]-", "{}-")).format(random.choice(words("isotopes")))
    symbol, element = random.choice(words("elements")).split("|")
    locants = f"{number},{random.randint(2, 25)}"
    sign, state = random.choice(words("signs")).split("|")
    return random.choice(
        [
            (f"{short}{dash}{digits}", f"{long}{gap}{digits}"),
            (f"{short}{dash}{digits}", f"{long}{gap}{digits}"),
            (f"{short}{dash}{digits}", f"{long} type {digits}"),
            (f"{short}{dash}{number}", f"{long} {_ROMANS[number - 1]}"),
            (f"{short}{random.choice('- ')}{_ROMANS[number - 1]}", f"{long} {_ROMANS[number - 1]}"),
            (f"{short}{random.choice((dash, dash, ' '))}{greek}", f"{long}{gap}{greek}"),
            (f"{greek}{dash}{short}", f"{greek}-{long}"),
            (f"{short}({number})", f"{long}{gap}{number}"),
            (f"{short} {noun}", f"{long} {noun}"),
            (f"{short}-{letter}", f"{long} {letter}"),
            (f"{short} {year}", f"{long} {year}"),
            (short, f"{long} {random.choice(('', 'of '))}{year}"),
            (f"{number}{dash}{short}", f"{random.choice((number, spelt))}-{long}"),
            (f"{number}{long[0].upper()}", f"{spelt}-{long.split()[0]}"),
            (f"T{number}{short}", f"type {number} {long}"),
            (f"{short}{dash}{random.choice((number, digits))}", long),
            (
                f"{short}{dash}{number}",
                f"type {random.choice((number, _ROMANS[number - 1]))} {long}",
            ),
            (f"{short}-{digits}", f"{digits}-item {long}"),
            (f"{letter}{number}{short}", f"{long} {letter}{number}"),
            (f"{primed}{dash}{short}", f"{primed}{gap}{long}"),
            (short, f"{prefix}-{long}"),
            (short, f"{prefix}-{long}"),
            (short + sign, long + state),
            (isotope + short, isotope + long),
            (f"{short} {greek} {letter}", f"{long} {greek} {letter}"),
            (
                f"anti-{short}",
                f"{random.choice(('antibody to ', 'anti-'))}{long}",
            ),
            (f"{symbol}{dash}{short}", f"{element} {long}"),
            (f"{locants}{dash}{short}", f"{locants}-{long}"),
            (f"{locants}{dash}(OH){number}{short}", f"{locants}-dihydroxy{long.lower()}"),
            (f"{short[0].lower()}{long[1]} {short[1:]}", long),
        ]
    )


def chemical(random: Random) -> Pair:
    short, long = "", ""
    for number in range(random.choice((1, 1, 2, 2, 3))):
        if random.random() < 0.5:
            locants = sorted(random.sample("123456789", random.choice((1, 1, 2, 3))))
            locant = random.choice((",".join(locants),) * 4 + ("N", "N,N", "N,N'", "L", "p", "O"))
            long += "-" * bool(long) + locant + "-"
            if not number and random.random() < 0.4:
                short += locant + "-" * (random.random() < 0.7)
        group = [random.choice(words("chemical_parts")) for _ in range(random.choice((1, 1, 2)))]
        group[:0] = [random.choice(words("chemical_prefixes"))] * (random.random() < 0.4)
        bracketed = long.endswith("-") and random.random() < 0.2
        long += f"({''.join(group)})" if bracketed else "".join(group)
        short += "".join(part[0].upper() for part in group if not short or random.random() < 0.8)
    stem = random.choice(words("chemical_stems"))
    long, short = long + " " * (random.random() < 0.15) + stem, short + stem[0].upper()
    if random.random() < 0.3:
        tail = random.choice(words("chemical_tails"))
        long, short = f"{long} {tail}", short + tail[0].upper() * (random.random() < 0.75)
    if random.random() < 0.08:
        return f"P{short}", f"poly({long})"
    return short, long


def compound(random: Random) -> Pair:
    parts = random.sample(words("combining_forms"), random.choice((1, 1, 2)))
    parts.append(random.choice(words("compound_ends")))
    return "".join(part[0] for part in parts).upper(), "".join(parts)
