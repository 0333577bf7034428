"""The wordings that are understood. To teach the reader a new one, add it to a table here.

In a pattern, `a/b` is a choice and `[a]` may be left out. Patterns are written in keys (see
`tokens`): lower case, American spelling, and digits for number words other than "one".
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

CONNECTIVES = {
    "not": "not, never, cannot, can not, other than, nothing to do with, !=, ≠, "
    "doesnt/isnt/didnt/wasnt/dont/arent/werent/hasnt/wont/cant",
    "and": "and, as well as",
    "but": "but, yet, although, though",
    "stop": "., ;, !, while, whereas, however",
    "or": "or, or else",
    "either": "either",
    "neither": "neither",
    "nor": "nor",
    "both": "both",
    "if": "if",
    "then": "then",
    "only if": "only if/when",
    "iff": "if and only if, iff, exactly when/if",
    "unless": "unless",
    "denial": "it is not true/so that, it is not the case that, it is false that",
    "exclusive": "but not both, but not more than one",
    "inclusive": "or both, or possibly/maybe both, or several of these",
    "one of": "one of, exactly one of",
    "some of": "at least one of",
    "none of": "none/neither of",
    "the other": "the other [one]",
    "any order": "in some/either/any order, in no particular order, or vice versa, "
    "[but/though] not necessarily in that/this order",
    "in order": "in that/this order, respectively",
    "pronoun": "he, she, it, they",
    "only": "only",
    "along": "in order of",
    "word": "not all/only/just/always/necessarily/yet, not the only, used to, "
    "gave/gives/given up/away, 's [best] friend/friends, a friend of, steers/steered clear, "
    "passes/passed on/up/over, once had/owned/lived, no longer, is/was off on, "
    "sold/lost his/her/their, lies about, shares/share a wall/fence, is/was too, "
    "a couple [of] days/weeks/months/years, a couple of, swore/sworn/swears off, out of town",
}

RELATIONS = {
    "is": "==, =",
    "next to": "next to, next door [to], beside, alongside, adjacent [to], adjoins, adjoining, "
    "neighbor [of/to], neighbors [of/with], neighboring, side by side [with], "
    "next door neighbor/neighbors [of], on either side of, "
    "consecutively",
    "consecutive": "consecutive, successive",
    "either way": "left or [to/on] [the] [immediate] right of, "
    "right or [to/on] [the] [immediate] left of, "
    "above/before or [directly/immediately] below/after, "
    "below/after or [directly/immediately] above/before",
    "opposite": "opposite [to/of], across from, facing, faces",
    "opposite ends": "opposite/different ends [from]",
    "each other": "each other, one another",
    "between": "between, in between, separates, sandwiched between, flanked by",
    "between them": "[in] between them",
    "apart": "apart [from], away from, over from",
    "separated": "separated by",
    "same": "same, together",
    "different": "different, distinct, separate",
    "same parity": "same parity",
    "different parity": "different/opposite parity/parities",
    "than": "than",
}

MODIFIERS = {
    "directly": "directly, immediately, immediate, just",
    "somewhere": "somewhere, anywhere, sometime, some time, somewhat, at some point, "
    "an unknown number of",
    "not directly": "but not directly/immediately",
    "loosely": "[but/though] not necessarily directly/immediately/adjacent",
    "exactly": "exactly, precisely",
    "at least": "at least, no fewer/less than, a minimum of, on/at/in or after",
    "at most": "at most, no more than, within, a maximum of, on/at/in or before",
}

SPOTS = {
    "first": "leftmost, left most, far/extreme/very left, left [hand] end, "
    "furthest/farthest [to] [the] left, at the front/head",
    "last": "rightmost, right most, far/extreme/very right, right [hand] end, "
    "furthest/farthest [to] [the] right, last, at the back",
    "bottom": "bottom, bottommost, ground",
    "top": "top, topmost",
    "last but one": "penultimate, next to last, last but one",
    "winner": "winner, won [the] [race]",
    "runner up": "runner up",
    "middle": "middle, center, central",
    "an end": "one of the [2] ends/end, an/either/one end, the ends, "
    "far left or [the] [far] right, "
    "far right or [the] [far] left",
    "the end": "the end",
    "odd": "odd [numbered]",
    "even": "even [numbered]",
}

COUNTING_FROM = {
    "from first": "from/on the left, from the bottom/front",
    "from last": "from/on the right, from the top/back, to/from [the] last",
}

IDIOMS = {
    "idiom": "took/takes/take place, 1st/last name, 1st seen/found/spotted, "
    "picked/signed/showed/ended/grew/lined up, all, each, o'clock, we know that, "
    "can be found/seen, a total of, top speed"
}
"""Phrases that look as if they mattered, and do not."""


class Order(NamedTuple):
    """A word that puts one thing before another.

    signs: for each kind of axis (see `scales`), 1 if the subject has the larger number. Kinds
        after a "|" are considered only if the puzzle has none of those before it.
    reach: "any" distance, "direct", or for a phrase that people read both ways, "side" or "open".
    hint: a heading's word that picks among several axes of the right kind.
    """

    signs: str
    reach: str = "any"
    hint: str = ""

    def reversed(self) -> Order:
        """The order that the opposite word gives."""
        return self._replace(signs=self.signs.translate({ord("+"): "-", ord("-"): "+"}))


_SIZES = "+money +count +score +length +weight +duration +speed +age +order"
_LATER = "+when +rank +place +row +stack | +duration +order | +count"

BY_BIRTH = {
    Order(_LATER): Order("+when | -age"),
    Order(_LATER).reversed(): Order("-when | +age"),
}
"""What "after" and "before" mean when they follow "born"."""

ORDERS = {
    ("right [hand] [side] of", "left [hand] [side] of"): Order("+row +stack | +place", "side"),
    ("right [hand] neighbor of", "left [hand] neighbor of"): Order("+row +stack", "direct"),
    ("'s [immediate] right [hand] [side/neighbor]", "'s [immediate] left [hand] [side/neighbor]"): (
        Order("+row +stack | +place", "side")
    ),
    ("above, over", "below, beneath, under, underneath"): Order(
        f"+stack -rank -place {_SIZES} | +row", "open"
    ),
    ("on top of, atop", ""): Order("+stack", "direct"),
    ("up from", "down from"): Order("+stack"),
    ("after", "before, prior to"): Order(_LATER),
    ("follows, followed", "precedes, preceded, is/was followed by"): Order(_LATER, "open"),
    ("behind", "ahead of, in front of"): Order(
        "+rank +place +row +when +duration -score -length", "any"
    ),
    ("lost to, beaten/defeated/outranked by", "beat, beats, defeated, outranks, outranked"): Order(
        "+rank +place | +duration"
    ),
    ("outscores, outscored", "outscored by"): Order("+score"),
    ("outweighs, outweighed", "outweighed by"): Order("+weight"),
}
"""Pairs of opposite prepositions and verbs. The order is that of the first."""

COMPARATIVES = {
    ("more, greater", "less, fewer, lesser"): Order(_SIZES),
    ("larger, bigger", "smaller"): Order(_SIZES, hint="size"),
    ("higher [up]", "lower [down]"): Order(f"+stack -rank -place {_SIZES}", hint="height"),
    ("later, more recently/recent", "earlier, sooner"): Order(_LATER),
    ("older", "younger, newer"): Order("+age | -when"),
    ("taller", "shorter"): Order("+length", hint="height"),
    ("longer", "shorter"): Order("+length +duration | +count", hint="length"),
    ("farther/further [away]", "closer, nearer"): Order("+length", hint="distance"),
    ("farther/further [to] [the] right", "farther/further [to] [the] left"): Order("+row"),
    ("wider", "narrower"): Order("+length", hint="width"),
    ("deeper", "shallower"): Order("+length", hint="depth"),
    ("heavier", "lighter"): Order("+weight"),
    ("faster, quicker", "slower"): Order("+speed -duration | -rank -place | -when"),
    ("pricier, dearer, costlier", "cheaper"): Order("+money"),
    ("warmer, hotter", "colder, cooler"): Order("+count", hint="temperature"),
    ("thicker", "thinner"): Order("+length", hint="thickness"),
    ("richer", "poorer"): Order("+money"),
    ("better", "worse"): Order("-rank -place"),
}
"""Pairs of opposite words that are followed by "than". A word listed twice has its later sense."""

SUPERLATIVES = {
    "more": "most",
    "less": "least, fewest",
    "larger": "largest, biggest",
    "smaller": "smallest",
    "higher": "highest",
    "lower": "lowest",
    "later": "latest, most recent/recently",
    "earlier": "earliest",
    "older": "oldest, eldest",
    "younger": "youngest, newest",
    "taller": "tallest",
    "longer": "longest",
    "shorter": "shortest",
    "heavier": "heaviest",
    "lighter": "lightest",
    "faster": "fastest",
    "slower": "slowest",
    "cheaper": "cheapest",
    "pricier": "priciest, dearest, costliest",
    "farther": "farthest, furthest",
    "closer": "closest, nearest",
    "wider": "widest",
    "narrower": "narrowest",
    "deeper": "deepest",
    "shallower": "shallowest",
    "warmer": "warmest, hottest",
    "colder": "coldest",
    "richer": "richest",
    "poorer": "poorest",
}
"""The superlatives of some comparatives."""

DEGREES = {
    "more": "as much/many",
    "larger": "as large/big as",
    "higher": "as high as",
    "later": "as late as",
    "earlier": "as early/soon as",
    "older": "as old as",
    "younger": "as young as",
    "taller": "as tall as",
    "longer": "as long as",
    "farther": "as far as",
    "wider": "as wide as",
    "deeper": "as deep as",
    "heavier": "as heavy as",
    "faster": "as fast as",
    "pricier": "as expensive as",
}
"""The forms of some comparatives that follow "not", or a factor such as "twice"."""

TWO_READINGS = {
    "on the side": ('"on the left of" or "on the right of"', "directly", "somewhere to the"),
    "to the side": ('"to the left of" or "to the right of"', "somewhere", "directly"),
    "open order": ('"above", "below", "follows" or "precedes"', "somewhere", "directly"),
    "between": ('"between"', "next to both", "somewhere between"),
    "or": ('"or"', "one or both", "but not both"),
    "either": ('"is either ... or"', "just one of the two", "or both"),
    "neither": ('"neither A nor B"', "letting A be B", "A is not B"),
    "strict neither": ('"neither A nor B"', "saying that A is not B", "A is not C. B is not C."),
    "first axis": ("a comparison", "along the first category that fits", "in order of CATEGORY"),
    "the end": ('"the end"', "either end", "last"),
}
"""Phrases that people read in two ways: the phrase, the stated reading, and the words that
select the other."""


class Sense(NamedTuple):
    """What a phrase means: the kind of item that it makes, and that kind's details."""

    kind: str
    detail: str | Order | None = None


def spellings(patterns: str) -> Iterator[tuple[str, ...]]:
    """Every run of words that the patterns allow.

    >>> list(spellings("next door [to], beside/by"))
    [('next', 'door', 'to'), ('next', 'door'), ('beside',), ('by',)]
    """
    for pattern in filter(None, patterns.split(", ")):
        choices = [
            [*part[1:-1].split("/"), ""] if part[0] == "[" else part.split("/")
            for part in pattern.split()
        ]
        for chosen in product(*choices):
            yield tuple(filter(None, chosen))


@cache
def senses() -> dict[tuple[str, ...], Sense]:
    """Every phrase's sense."""
    found: dict[tuple[str, ...], Sense] = {(mark,): Sense(mark) for mark in ",()"}
    for table in (CONNECTIVES, RELATIONS, MODIFIERS, COUNTING_FROM, IDIOMS):
        for kind, patterns in table.items():
            found.update(dict.fromkeys(spellings(patterns), Sense(kind)))
    for name, patterns in SPOTS.items():
        found.update(dict.fromkeys(spellings(patterns), Sense("spot name", name)))
    for kind, orders in (("order", ORDERS), ("comparative", COMPARATIVES)):
        for (forward, backward), order in orders.items():
            found.update(dict.fromkeys(spellings(forward), Sense(kind, order)))
            found.update(dict.fromkeys(spellings(backward), Sense(kind, order.reversed())))
    for kind, table in (("superlative", SUPERLATIVES), ("degree", DEGREES)):
        for comparative, patterns in table.items():
            sense = Sense(kind, found[comparative,].detail)
            found.update(dict.fromkeys(spellings(patterns), sense))
    return found


@cache
def phrase_lengths() -> dict[str, list[int]]:
    """For each word that begins a phrase, the lengths of those phrases, longest first."""
    lengths: dict[str, set[int]] = {}
    for phrase in senses():
        lengths.setdefault(phrase[0], set()).add(len(phrase))
    return {word: sorted(sizes, reverse=True) for word, sizes in lengths.items()}


def phrase_at(keys: list[str], start: int) -> tuple[int, Sense] | None:
    """The end and the sense of the longest phrase that starts at a key, if one does."""
    table = senses()
    for length in phrase_lengths().get(keys[start], ()) if start < len(keys) else ():
        phrase = tuple(keys[start : start + length])
        if phrase in table:
            return start + len(phrase), table[phrase]
    return None
