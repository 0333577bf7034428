"""From a sentence to its words, each with a key that ignores how it happens to be written."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from cluewise.core.words import ordinal

_TOKEN = re.compile(
    r"""(?:[^\W\d_]\.)+[^\W\d_]\b\.?           # a.m.
      | [A-Fa-f][Bb]?-(?![\w-])                # a grade
      | [^\W\d_]\w*(?:-\d\w*|'(?![sS]\b)\w+|[+\#]+(?!\w))?
      | \d+(?i:st|nd|rd|th)\b
      | (?:(?<![\w.%-])-)?(?:\d+(?:,\d{3}(?!\d))*(?:[.:/]\d+)*|(?<![\w.])\.\d+)
      | '[sS]\b | [=!<>]= | [^\s"'`*_-]""",
    re.VERBOSE,
)
_CONTRACTION = re.compile(r"n't\b", re.IGNORECASE)
_DECIMAL = re.compile(r"-?(?:\d{1,60}(?:\.\d{1,60})?|\.\d{1,60}|\d{1,60}/[1-9]\d{0,60})", re.ASCII)
_ORDINAL = re.compile(r"(\d{1,9})(?:st|nd|rd|th)")

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TEN_KEYS = {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
# "One" keeps its spelling, because it is a pronoun more often than a number.
_KEYS = {
    **{word: str(number) for number, word in enumerate(_CARDINALS.split()) if word != "one"},
    **{word: str(number) for word, number in _TEN_KEYS.items()},
    **{word: ordinal(number) for number, word in enumerate(_ORDINALS.split(), start=1)},
    "&": "and",
    "[": "(",
    "]": ")",
    "centre": "center",
    "grey": "gray",
    "favourite": "favorite",
    **{"colour" + ending: "color" + ending for ending in ("", "s", "ed")},
    **{"neighbour" + ending: "neighbor" + ending for ending in ("", "s", "ing")},
}
_IRREGULAR_PLURALS = {
    "feet": "foot",
    "people": "person",
    "men": "man",
    "women": "woman",
    "children": "child",
    "mice": "mouse",
    "geese": "goose",
    "movies": "movie",
    "cookies": "cookie",
    "smoothies": "smoothie",
    "calories": "calorie",
    "shoes": "shoe",
    "wolves": "wolf",
    "scarves": "scarf",
    "shelves": "shelf",
    "knives": "knife",
    "wives": "wife",
    "buses": "bus",
    "series": "series",
    "species": "species",
}


class Tokens(NamedTuple):
    """A sentence's words as written, and their keys: "Third" and "3rd" share the key "3rd"."""

    written: list[str]
    keys: list[str]


def tokenize(text: str) -> Tokens:
    """Split a sentence. Quotes and hyphens are dropped, and "n't" becomes "not".

    >>> tokenize("Zoë's F-150 doesn't cost $1,250.50").keys
    ['zoe', "'s", 'f150', 'does', 'not', 'cost', '$', '1250.5']
    """
    if text.isalnum() and text.isascii() and text[0].isalpha():  # most values
        return Tokens([text], [_KEYS.get(text.lower(), text.lower())])
    if "'" in text:
        text = _CONTRACTION.sub(" not", text)
    written = _TOKEN.findall(text)
    if not written:
        return Tokens([], [])
    lowered = " ".join(written).casefold()
    if not lowered.isascii():
        lowered = _without_accents(lowered)
    keys = [_KEYS.get(low) or (low if low.isalnum() else _key(low)) for low in lowered.split(" ")]
    return _joining_tens(written, keys) if "ty " in lowered else Tokens(written, keys)


def _without_accents(text: str) -> str:
    return "".join(
        unicodedata.normalize("NFD", letter)[0] if "À" <= letter <= "ɏ" else letter
        for letter in text
    )


def _key(word: str) -> str:
    if len(word) == 1:
        return word
    if word[0].isalpha():
        return word if word[-1] == "-" else word.replace("-", "").replace(".", "")
    word = word.replace(",", "").removesuffix(":00")
    return word.rstrip("0").rstrip(".") or "0" if word.count(".") == 1 else word


def _joining_tens(written: list[str], keys: list[str]) -> Tokens:
    """Make one token of "twenty five" and of "twenty first"."""
    joined = Tokens([], [])
    for word, key in zip(written, keys, strict=True):
        tens = _TEN_KEYS.get(joined.written[-1].casefold()) if joined.written else None
        digit = "1" if key == "one" else key
        if tens and word.isalpha() and (number_of(digit) or ordinal_of(digit) or 10) < 10:
            joined.written[-1] += "-" + word
            joined.keys[-1] = f"{tens // 10}{digit}"
        else:
            joined.written.append(word)
            joined.keys.append(key)
    return joined


def number_of(key: str) -> Fraction | int | None:
    """The number that a key stands for, if it is one."""
    if key == "one":
        return 1
    if key[0].isalpha() or not _DECIMAL.fullmatch(key):
        return None
    return int(key) if key.isdigit() else Fraction(key)


def ordinal_of(key: str) -> int | None:
    """3 for "3rd"."""
    found = _ORDINAL.fullmatch(key)
    return int(found[1]) if found else None


def singular(word: str) -> str:
    """The word without its plural ending, as far as spelling can tell.

    >>> [singular(word) for word in ("lilies", "boxes", "horses", "feet", "chess")]
    ['lily', 'box', 'horse', 'foot', 'chess']
    """
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "oes")) else word[:-1]


def other_numbers(word: str) -> list[str]:
    """The plurals of a singular word, or the singulars of a plural. Some may be no real word."""
    if (one := singular(word)) != word:
        return [one, word[:-1]] if word.endswith("es") and one != word[:-1] else [one]
    forms = [many for many, one in _IRREGULAR_PLURALS.items() if one == word]
    if word[-1] == "y" and word[-2:-1] not in "aeiou":
        forms.append(word[:-1] + "ies")
    elif word.endswith(("s", "x", "ch", "sh", "o")):
        forms.append(word + "es")
    return [*forms, word + "s"]


def root(word: str) -> str:
    """What a verb, its doer and its activity share.

    >>> {root(word) for word in ("paints", "painter", "painting")}, root("pianist") == root("piano")
    ({'paint'}, True)
    """
    word = singular(word)
    for ending in ("ing", "ist", "er"):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            word = word.removesuffix(ending)
            if word[-1] == word[-2] and word[-1] not in "ls":
                return word[:-1]
            break
    return word[:-1] if word[-1] in "eoy" and len(word) > 4 else word


def as_written(words: list[str]) -> str:
    """Tokens put back together, for a message."""
    return re.sub(r" (?='s\b|[.,:;?)%])|(?<=[$€£(]) ", "", " ".join(words))
