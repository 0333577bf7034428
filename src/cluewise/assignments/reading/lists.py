"""Find lists of values in a sentence: "pet: cat, dog", or "their pets are a cat and a dog"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cluewise.assignments.reading.english import (
    ABBREVIATIONS,
    AUXILIARIES,
    DETERMINERS,
    PLAIN,
    VERBS,
    words,
)
from cluewise.assignments.reading.scales import run_between

_COLON = re.compile(r"(?<!\d):|:(?!\d)")
_OTHER_COLON = re.compile(r"^(\w+(?: \w+)?) ?(?:=| -) (?!.* - |.*=)")
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))")
_LAST_PAIR = re.compile(r" (?:and|or) ", re.IGNORECASE)
_LEADING_AND = re.compile(r"(?:and|or) ", re.IGNORECASE)
_REMARK = re.compile(
    r",? ?\(?(?:but )?(?:in (?:some|no particular|any)|not necessarily in (?:that|this)) order\)?",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\(([^()]+)\)|\s-\s([^()]+?)(?:\s-\s|$)")
_RUN = re.compile(
    r"(?:^(?P<heading>\w+(?: \w+)?) ?: |\b(?P<age>age[ds]? (?:from )?)|\b)"
    r"(?P<first>[A-Z][a-z]{2,8}|\d{1,4})(?: to | through | thru | ?- ?)"
    r"(?P<last>[A-Z][a-z]{2,8}|\d{1,4})\b"
)
_NUMBER_AND_UNIT = re.compile(r"[\d.,]+([ -][a-z -]+)")
_STATING = words("are were include named called")
_LISTING_VERBS = words("include includes either namely chose ordered brought aged")
_NAMES = re.compile(r"(?:[A-Z][\w']*, )+[A-Z][\w']*,? and [A-Z][\w']*")
_PROSE = words("each every everyone everybody they their there the people")
_NOT_IN_A_VALUE = AUXILIARIES - {"am"} | words("who whose not than")
_LONGEST_VALUE = 7  # words; an item longer than this is a sentence
_LONGEST_PROSE = 2_000  # characters searched for a list with no colon


class Listing(NamedTuple):
    """A list of values and the words that introduce it.

    is_sure: a colon makes it a category. Other lists count only if they have the right length.
    is_bare: the heading is just the category's name.
    is_weak: it could be any list in a story, so it counts only if a clue uses it.
    """

    heading: str
    values: tuple[str, ...]
    is_sure: bool = False
    is_bare: bool = False
    is_ordered: bool = False
    is_weak: bool = False


def listings_in(text: str, known: set[str], in_prose: bool) -> list[Listing]:
    """The lists in a sentence. Those with no colon are sought only `in_prose`, among new words.

    >>> [each.values for each in listings_in("Al, Bo and Cy have a pet: a cat, a dog or a rat.",
    ...                                      set(), True)]
    [('Al', 'Bo', 'Cy'), ('cat', 'dog', 'rat')]
    """
    found = []
    head = text = _OTHER_COLON.sub(r"\1: ", text) if "," in text and ":" not in text else text
    colon = _COLON.search(text) if ":" in text else None
    if colon and (listing := _after_colon(text[: colon.start()], text[colon.end() :])):
        if not in_prose and any(value.casefold() in known for value in listing.values[:1]):
            return []
        found.append(listing)
        head = listing.heading
    if in_prose and "," in head and len(head) < _LONGEST_PROSE:
        found[:0] = [
            listing
            for listing in _in_prose(head)
            if not any(_mentions(value, known) for value in listing.values)
        ]
    if in_prose and not (found and found[-1].is_bare and found[-1].values[1:]):
        runs = [
            each for each in _runs(text[:_LONGEST_PROSE]) if not _mentions(each.values[0], known)
        ]
        found = [each for each in found if each.values[1:] or not runs] + runs
    return found


def _runs(text: str) -> Iterator[Listing]:
    """Values given by their ends: "Monday through Friday", "aged 7 to 10", "year: 2001-2004"."""
    for found in _RUN.finditer(text):
        values = run_between(found["first"], found["last"])
        if len(values) < 3:
            continue
        if found["heading"] and not text[found.end() :].strip("."):
            yield Listing(found["heading"], values, is_bare=True)
        elif found["age"]:
            yield Listing("age", values)
        elif values[0].isalpha():
            yield Listing("day" if values[0].endswith("day") else "month", values, is_weak=True)


def _mentions(value: str, known: set[str]) -> bool:
    text = value.casefold().replace("'s", "")
    return text in known or any(word in known for word in text.split())


def _after_colon(heading: str, tail: str) -> Listing | None:
    if not heading.strip() or "==" in tail or "!=" in tail:
        return None
    if not tail.startswith(" ") and ("," not in tail or re.search(r"[^\W\d]:\w", tail)):
        return None
    is_ordered = " < " in tail
    values = _values(tail.replace(" < ", ", "))
    if not values:
        return None
    about = heading.casefold().split()
    is_bare = len(about) < 5 and not (
        len(about) > 1 and any(word in _PROSE or word in AUXILIARIES for word in about)
    )
    return Listing(heading.strip(' `"'), values, True, is_bare, is_ordered)


def _in_prose(text: str) -> list[Listing]:
    found = []
    start = 0
    for aside in _ASIDE.finditer(text):
        values = _values(aside[1] or aside[2])
        if len(values) > 2 and not any(map(_is_sentence, values)):
            found.append(Listing(text[start : aside.start()], values))
            start = aside.end()
    if found:
        return found
    names = _NAMES.search(text)
    if names and not any(map(_introduces, text[: names.start()].split()[-1:])):
        return [Listing("name", _values(names[0])), *_at_the_end(text[names.end() :])]
    return _at_the_end(text)


def _at_the_end(text: str) -> list[Listing]:
    """A list that closes a sentence: "The cakes sold for $6, $8 and $10"."""
    pieces = _COMMA.split(text)
    if not re.search(r"\b(?:and|or)\b", pieces[-1]):
        return []
    count = 1
    while count < len(pieces) - 1 and len(pieces[-count - 1].split()) < 4:
        count += 1
    said = ",".join(pieces[:-count]).split()
    start = len(said) - 1
    while start > 0 and not _introduces(said[start - 1]) and len(said) - start < 4:
        start -= 1
    if start < 1 or not _introduces(said[start - 1]):
        return []
    values = _values(",".join([" ".join(said[start:]), *pieces[-count:]]))
    if len(values) < 3 or not all(map(_is_a_name, values)):
        return []
    heading = "name" if said[start - 1] in ("named", "called") else " ".join(said[:start])
    if said[start - 1] == "aged" or values[-1].endswith("years old"):
        heading = "age"
    return [Listing(heading, values, is_weak=said[start - 1] not in _STATING)]


def _is_a_name(value: str) -> bool:
    said = value.split()
    return 0 < len(said) < 4 and not _is_sentence(value) and not _introduces(said[0])


def _introduces(word: str) -> bool:
    return (word in PLAIN and word not in DETERMINERS) or word in VERBS or word in _LISTING_VERBS


def _values(text: str) -> tuple[str, ...]:
    """The items of a list, or nothing if they look like sentences."""
    text = (_REMARK.sub("", text) if " order" in text else text).strip()
    last_word = text.rpartition(" ")[2]
    keeps_its_stop = text.count(".,") * 2 >= text.count(", ") > 0 and not text.endswith("..")
    is_abbreviation = last_word[:-1].casefold() in ABBREVIATIONS or "." in last_word[:-1]
    if text.endswith(".") and not (keeps_its_stop and is_abbreviation):
        text = text[:-1]
    if text.count("`") > 1:
        return tuple(value.strip() for value in text.split("`")[1::2])
    separator = ";" if text.rstrip(";").count(";") else "|" if "|" in text else None
    items = text.split(separator) if separator else _COMMA.split(text.rstrip(";"))
    if len(items) == 1 and " / " in text:
        items = text.split(" / ")
    items = [item.strip() for item in items]
    if len(items) > 1 and not items[-1]:
        items.pop()
    if found := _LEADING_AND.match(items[-1]):
        items[-1] = items[-1][found.end() :]
    elif not any(_LAST_PAIR.search(item) for item in items[:-1]):
        items[-1:] = _LAST_PAIR.split(items[-1], maxsplit=1)
    if all(item.startswith(("one ", "another ", "the other ")) for item in items):
        items = [_without_verb(item) for item in items]
    elif 2 * sum(" " in item and _is_sentence(item) for item in items) >= len(items):
        return ()
    if sum(item.startswith(("a ", "an ", "the ")) for item in items) * 2 >= len(items):
        items = [re.sub("^(?:an?|the) ", "", item) for item in items]
    unit = _NUMBER_AND_UNIT.fullmatch(items[-1])
    if unit and all(item[-1:].isdigit() and item[0].isdigit() for item in items[:-1]):
        items[:-1] = (item + unit[1] for item in items[:-1])  # "7, 8 and 9 years old"
    return tuple(item.strip('"') for item in items)


def _is_sentence(item: str) -> bool:
    said = item.split()
    return len(said) > _LONGEST_VALUE or any(word in _NOT_IN_A_VALUE for word in said)


def _without_verb(item: str) -> str:
    """ "one is wearing boots" gives "boots"."""
    said = item.removeprefix("the ").split()[1:]
    while len(said) > 1 and said[0] in ("only", "also"):
        del said[0]
    if len(said) > 1 and said[0] not in DETERMINERS:
        del said[0]
    while len(said) > 1 and (said[0] in PLAIN or said[0] in VERBS):
        del said[0]
    return " ".join(said)
