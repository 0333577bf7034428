"""The wordings that are understood. To teach the reader another, add it to a table here.

Contractions are spelt out before these are tried, so "can not" covers "can't" and "cannot".
"""

from __future__ import annotations

from typing import NamedTuple

from cluewise.knowledge.reading.tokens import Phrases


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Knowing


class Verb(NamedTuple):
    """`after` lists the auxiliaries that make it a verb of knowing, if it needs one."""

    is_denial: bool = False
    is_past: bool = False
    after: frozenset[str] | None = None


ABLE, BE, HAVE = _set("can could"), _set("am is are was were"), _set("have has had")
DO = _set("do does did")
AUXILIARIES = ABLE | BE | HAVE | DO | {"would", "will"}
PAST = _set("did could was were had would")

_FIND = (
    "know, tell, say, determine, deduce, identify, name, infer, conclude, find, find out,"
    "figure out, work out, figure it out, work it out, be sure, be certain"
)
VERBS = Phrases.of(
    {
        Verb(): "know, knows, figured out, figured it out, worked out, worked it out, deduced,"
        "determined, found out, found, got it",
        Verb(is_past=True): "knew",
        Verb(is_past=True, after=HAVE): "known",
        Verb(after=ABLE): _FIND,
        Verb(after=BE): "sure, certain, aware, able to " + _FIND.replace(",", ", able to "),
        Verb(True, after=BE): "unsure, uncertain, unable to " + _FIND.replace(",", ", unable to "),
        Verb(True, after=HAVE): "no idea, no clue, no way of knowing, no way to know,"
        "no way of telling, no way to tell",
        Verb(True): "need more information, needs more information",
        Verb(after=HAVE | DO): "enough information, enough information to know,"
        "have enough information, have enough information to know, have any idea, have a clue",
    }
)
KNOWING = _set("know knows knew known knowledge tell sure certain idea determine deduce")

# "first" and "previous" set the time. "all along" is "first" for the outermost past tense.
# "until" is the past, and the opposite now. "too" refers back. "" changes nothing.
ADVERBS = Phrases.of(
    {
        "first": "at first, initially, originally, at the start, at the beginning, at the outset,"
        "in the beginning, to begin with, to start with",
        "all along": "all along, from the start, from the beginning, from the outset,"
        "from the very start, from the very beginning, right from the start, always",
        "previous": "before, earlier, previously, a moment ago, beforehand, before you spoke,"
        "before you said that, before you said so, before you said it, before that",
        "until": "until now, until just now, until you said that, until you spoke",
        "now": "now, finally, at last, right now, by now, now that you say that,"
        "now that you said that, now that you have said that, after hearing that, after that,"
        "with that, based on that, from that, given that information, thanks to you",
        "too": "too, also, as well, either, still, likewise",
        "": "then, already, yet, really, certainly, definitely, surely, for sure, for certain,"
        "with certainty, for a fact, possibly, indeed, actually, in fact, of course, obviously,"
        "clearly, simply, just, exactly, therefore, thus, hence, in that case, unfortunately,"
        "sadly, honestly, quite, absolutely, even, again, at all, both, all, each, myself, however",
    }
)
INTERJECTIONS = Phrases.of(
    {
        "": "ah, aha, ha, oh, well, hmm, hm, um, okay, ok, sorry, great, good, right, alas, wait,"
        "yes, no, nope, really, interesting, thanks, thank you, eureka, i see, i am afraid,"
        "i am sorry, if so, of course, wow, perfect, excellent, that helps, that is helpful,"
        "that is tricky, that is hard, this is hard, this is tricky, that is interesting"
    }
)
# Unlike "Aha!" or "Sorry", these tell nothing even when they are a whole speech.
SMALL_TALK = Phrases.of(
    {
        "": "hello, hi, hey, good morning, good evening, good luck, nice to meet you, goodbye,"
        "happy birthday, congratulations, well done, let me think, let me see, let's see,"
        "let's play, let's begin, let's start, you go first, you first, your turn"
    }
)
HOSTS = _set(
    "host hostess narrator teacher professor father mother king queen warden guard guru judge"
    " referee dealer moderator visitor stranger"
)
BREAKS = _set("but so though although however yet whereas while then therefore")
STOPS = _set(". ! ; ... ?")
ECHOES = Phrases.of(
    {
        "same": "me too, me as well, same here, same for me, ditto",
        "not": "me neither, me either, nor me",
    }
)
SAID_BEFORE = Phrases.of(
    {"": "that, this, you would say that, that you would say that, as much, you would say so"}
)
FRAMES = Phrases.of(
    {
        "not": "it is not the case that, it is not true that, it is false that, there is no way,"
        "there is no way that",
        "so": "it is the case that, it is true that",
        "common": "it is common knowledge, it is now common knowledge, it is commonly known",
        "not common": "it is not common knowledge, it is not yet common knowledge",
        "distributed": "it is distributed knowledge",
        "not distributed": "it is not distributed knowledge",
    }
)
POOLING = Phrases.of({"": "together, between us, between them, jointly, collectively"})

# Who: (how the number who do compares with a bound, and whether the speaker is left out).
# A bound of None is all of them.
CROWDS: Phrases[tuple[str, int | None, bool]] = Phrases.of(
    {
        ("==", None, False): "we, everyone, everybody",
        ("==", None, True): "everyone else, everybody else, the others, you both, you all,"
        "you two, the rest of you",
        ("==", 0, False): "nobody, no one, no-one",
        ("==", 0, True): "nobody else, no one else",
        (">=", 1, False): "someone, somebody, anyone, anybody",
        (">=", 1, True): "someone else, somebody else, anyone else",
        ("<", None, False): "not everyone, not everybody",
    }
)
QUANTITIES: Phrases[tuple[str, int | None]] = Phrases.of(
    {
        ("==", None): "all, both, each, every, every one",
        ("<", None): "not all, not every, not both",
        ("==", 0): "none, neither, no",
        (">=", 1): "some, any",
    }
)
BOUNDS = Phrases.of(
    {
        "==": "exactly, only, just, precisely",
        ">=": "at least, no fewer than, no less than",
        "<=": "at most, no more than",
        ">": "more than",
        "<": "fewer than, less than",
    }
)
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split())}

# Expressions

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
OPERATORS = Phrases.of(
    {
        **{symbol: symbol for symbol in (*COMPARISONS, "**", "and", "or", "xor", "div")},
        "==": "==, equals",
        "+": "+, plus",
        "-": "-, minus",
        "*": "*, times",
        "/": "/, divided by",
        "%": "%, mod, modulo",
        "implies": "implies, ->",
        "iff": "iff, if and only if",
    }
)
RELATIONS = Phrases.of(
    {
        "==": "equal to, the same as, equal, exactly",
        "!=": "different from",
        "<": "less than, smaller than, lower than, fewer than, below, under",
        ">": "greater than, more than, larger than, bigger than, higher than, above, over",
        "<=": "at most, no more than, no greater than, less than or equal to",
        ">=": "at least, no less than, greater than or equal to",
        "multiple": "a multiple of, divisible by",
        "divisor": "a divisor of, a factor of",
    }
)
PROPERTIES = Phrases.of(
    {
        "even": "even, an even number",
        "odd": "odd, an odd number",
        "prime": "prime, a prime, a prime number, primes",
        "composite": "composite, a composite number",
        "square": "a square, a perfect square, a square number",
        "positive": "positive",
        "negative": "negative",
    }
)
LIKENESS = Phrases.of({"==": "equal, the same", "!=": "different, distinct", "next": "consecutive"})
FUNCTIONS = Phrases.of(
    {
        **{name: name for name in ("floor", "ceil", "isqrt", "lcm", "even", "odd", "count")},
        "abs": "abs, absolute value",
        "min": "min, minimum, smaller, smallest",
        "max": "max, maximum, larger, largest, greater, bigger",
        "gcd": "gcd, greatest common divisor",
        "prime": "prime, is_prime, isprime",
        "square": "is_square, issquare",
        "digit_sum": "digit_sum, digitsum, digit sum, sum_of_digits, sum of the digits",
        "digit_product": "digit_product, digitproduct, digit product, product of the digits",
        "digit_count": "digit_count, number of digits",
        "first digit": "first digit, leading digit",
        "last digit": "last digit, units digit, ones digit",
        "divisor_count": "divisor_count, number of divisors, number of factors",
        "parity": "parity",
        "different": "different, distinct, all_different",
        "difference": "difference, absolute difference",
        "+": "sum, total",
        "*": "product",
    }
)

# The adjectives in "two different positive integers", and what each says of the numbers.
KINDS = {
    **dict.fromkeys(("whole", "secret", "unknown", "hidden", "random"), ""),
    **{word: word for word in ("different", "distinct", "consecutive", "prime", "odd", "even")},
    "positive": "greater than 0",
    "non-negative": "at least 0",
    "two-digit": "between 10 and 99 inclusive",
    "three-digit": "between 100 and 999 inclusive",
}
PICKS = "(?:pick|choose|select|draw|take|hide)s|picked|chose|drew|took|hid|thinks of|thought of"

# Nouns

POSSESSIVES = _set("my your his her their our")
DETERMINERS = _set("the both all these those this")
IDLE_ADJECTIVES = _set("own exact actual secret hidden right correct true whole full chosen")
WHOLE_WORLD = _set("birthday date answer solution secret birthdate")
ASKING = _set("what which when where who")
NUMBER_NOUNS = _set("number value integer")

INFORMING = _set(
    """tells told sees see saw hears heard learns learnt learned says said whispers reveals shown
    given shows gives announces silent looks reads finds discovers remembers"""
)

# A word that could change a puzzle's answer, and so is never passed over as story or as a noun.
WEIGHTY = frozenset(NUMBERS) | _set(
    """not no never none neither nor nobody nothing only except unless if either or than more less
    fewer least most greater larger smaller bigger higher lower older younger oldest youngest
    eldest largest smallest highest lowest biggest first second third last other even odd prime
    square sum product difference total ratio quotient remainder parity digit digits half twice
    double same different distinct equal consecutive multiple divisible between above below lie
    lies lied lying liar liars false wrong mistaken overhears overheard peeks average sign factor
    factors divisor divisors maximum minimum hundred thousand anything something much any some"""
)
