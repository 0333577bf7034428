"""Sentences that say who is told what. The things told are left as text, to be read later."""

from __future__ import annotations

import re
from typing import NamedTuple

from cluewise.knowledge.reading.phrases import PICKS

_ASIDES = r"(?:(?:then|also|only|just|now|each|both|secretly|privately|separately|quietly) )*"
_TOLD = (
    rf"{_ASIDES}(?P<verb>(?:is|are|was|were|has been|have been) {_ASIDES}(?:told|given|shown)"
    rf"|knows?|learns?|gets?|receives?|(?:can {_ASIDES})?(?:sees?|observes?))"
)
_TELLS = (
    rf"{_ASIDES}(?:tells|told|has told|whispers|whispered|reveals|revealed|gives|gave|shows|showed)"
)
_NO_NAME = (
    r"and|not|never|is|are|was|were|to|that|who|it|do|does|did|nobody|neither|nor|or|if"
    r"|cannot|\w+n't|might|could|would|should|must"
)
_WORD = rf"(?!(?:{_NO_NAME})\b)[^\W\d][\w'.-]*"
_ANY_NAME = rf"{_WORD}(?: (?:{_WORD}|\d+(?: to \d+)?)){{0,4}}?"
_PROPER = r"(?-i:[^\W\da-z_][\w'.-]*(?: (?:van |von |de |da )?[^\W\da-z_][\w'.-]*){0,3})"
_AND = r"(?:,? and |, )"
_ANY_NAMES = rf"{_ANY_NAME}(?:{_AND}{_ANY_NAME}){{0,30}}?"
_PROPERS = rf"{_PROPER}(?:{_AND}{_PROPER}){{0,30}}"
_LEAD = r"(?:(?:then|next|now|later|first|finally|and),? )?"
_NEXT = r"(?:,? (?:and|while|but|whereas) |[,;] )(?:then )?"
_MANNER = (
    r",? \(?(?:respectively|separately|privately|secretly|in secret|in private|only|alone)\b\)?"
    r"|(?<= )(?:only|just) |^(?:only|just) |,? (?:and|but) nothing (?:else|more)"
    r"|,? but not the \w+$"
)
_INSISTING = r"\b(the \w{1,30}) ?(?:[,(]|-+) ?and only \1\b(?:\)| ?-+|,(?= of ))?"
_TELLING = {"tells", "told", "whispers", "whispered", "reveals", "revealed", "gives", "gave"}
_TELLING |= {"shows", "showed"}
_VERBS = {*_TELLING, "given", "shown", "know", "knows", "learn", "learns", "get", "gets"}
_VERBS |= {"see", "sees", "receive", "receives", "observe", "observes", "announces"}
_IS_TOLD = re.compile(r" (?:is|are|was|were) told ")
_SMALL_WORDS = (
    "the|an|and|of|to|in|her|his|their|them|she|he|then|only|just|but|while|whether|separately"
    "|respectively|secretly|privately|secret|private"
)
KNOWN_TO_ALL = r" knows? (?:all (?:of )?)?(?:this|the above|the information in this paragraph)"
_HAVING_PICKED = (
    rf"(?:(?:{PICKS}) (?:an? \w+|one(?: of (?:them|these))?)(?: at random)?,? (?:and )?)?"
)
_LONGEST_STORY = 2_000  # a longer sentence can only be one agent and an expression


class Telling(NamedTuple):
    """`verb` is "told", "sees" or "knows". `host` is who does the telling, if anyone is named."""

    names: tuple[str, ...]
    what: str
    verb: str = "told"
    host: str | None = None


def tellings(sentence: str) -> list[Telling]:
    """Who is told what, or nothing if this is another kind of sentence.

    >>> [told[:2] for told in tellings("Eve tells Al and Bo the suit and the rank respectively.")]
    [(('Al',), 'the suit'), (('Bo',), 'the rank')]
    """
    text = re.sub(_INSISTING, r"\1", sentence.removesuffix("."))
    opening = set(text[:_LONGEST_STORY].lower().split())
    if opening.isdisjoint(_VERBS) or re.search(KNOWN_TO_ALL + "$", text[-80:]):
        return []
    if "announces" in opening and (aloud := re.fullmatch(r".{1,80}? announces (.+)", text)):
        return [Telling(("everyone",), aloud[1])]
    is_a_story = len(text) < _LONGEST_STORY
    if is_a_story and not opening.isdisjoint(_TELLING) and not _IS_TOLD.search(text):
        hosted = re.fullmatch(
            rf"(?i){_LEAD}(?P<host>{_ANY_NAME}) {_HAVING_PICKED}{_TELLS} (?P<rest>.*)",
            _evened(text),
        )
        if hosted and (found := _hosted(hosted["rest"])):
            return [telling._replace(host=hosted["host"]) for telling in found]
    clauses = [text]
    if is_a_story and re.search(r"(?:[,;]| and| while| but| whereas| then) [^\W\da-z]", text):
        clauses = _split(rf"(?i){_NEXT}(?={_PROPER} (?:{_TOLD} |(?:only |just )?the ))", text)
    found = []
    while clauses:
        clause = clauses.pop(0)
        if told := re.fullmatch(
            rf"(?i){_LEAD}(?P<names>{_ANY_NAMES}) {_TOLD} (?P<what>.+)", clause
        ):
            verb = told["verb"].casefold()
            verb = "sees" if re.search("see|obs", verb) else "knows" if "know" in verb else "told"
            found += [one._replace(verb=verb) for one in _shared_out(told["names"], told["what"])]
        elif found and (short := re.fullmatch(rf"(?P<name>{_PROPER}) (?P<what>.+)", clause)):
            found.append(Telling((short["name"],), _plain(short["what"]), found[-1].verb))
        elif not found and clauses:  # that "and" was between names: "Al and Bo are told x"
            clauses[0] = f"{clause} and {clauses[0]}"
        else:
            return []
    return found


def _evened(text: str) -> str:
    """The sentence with its names in capitals, and each hearer straight after the verb."""
    if text.isupper() or text.islower():
        text = re.sub(
            rf"(?<![\w'])(?!(?:{_SMALL_WORDS}|{_TELLS})\b)\w{{2,}}",
            lambda word: word[0].title(),
            text.lower(),
        )
    text = re.sub(rf"\bin(?:to)? ({_PROPER})'s ear\b", r"\1", text)
    return re.sub(rf"^To ({_PROPER}),? (\w+ {_TELLS}) ", r"\2 \1 ", text)


def _split(boundary: str, text: str) -> list[str]:
    cuts = [0, *(end for found in re.finditer(boundary, text) for end in found.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _hosted(text: str) -> list[Telling]:
    """What follows "Cheryl tells"."""
    text = re.sub(rf"(?i)(?<=[ ,])(?:(?:she|he) )?{_TELLS} ", "", text)
    text = re.sub(rf"^(?:only |just )?(?:to )?(?={_PROPER})", "", text)
    if re.match(_PROPER, text):
        found: list[Telling] = []
        boundary = rf"{_NEXT}(?:to )?(?={_PROPER} (?:only |just )?the )"
        opening = re.match(_PROPERS, text)
        names = opening[0] if opening else ""
        first, *others = _split(boundary, text[len(names) :])
        found += _shared_out(names, first)
        for clause in others:
            name, _, what = re.split(r"( )(?=only |just |the )", clause, maxsplit=1)
            found.append(Telling((name,), _plain(what)))
        return found
    pairs = re.findall(rf"(.+?) to ({_PROPER})(?:{_NEXT}|$)", _plain(text))
    is_whole = pairs and _plain(text).endswith(pairs[-1][1])
    return [Telling((name,), what) for what, name in pairs] if is_whole else []


def _shared_out(names: str, what: str) -> list[Telling]:
    """All are told the same, unless it is "respectively" or "separately"."""
    people = tuple(re.split(_AND, names))
    if len(people) > 1 and re.search(r"(?i)\b(?:respectively|separately)\b", what):
        things = re.split(_AND, _plain(what))
        if len(things) == len(people):
            return [Telling((name,), thing) for name, thing in zip(people, things, strict=True)]
        if "respectively" in what.casefold():
            return [Telling(people, what.strip())]  # to be refused, with the word in it
    return [Telling(people, _plain(what))]


def _plain(what: str) -> str:
    return re.sub(_MANNER, "", what).strip(" ,")
