"""The start of a clause about knowledge, up to its verb: "at first Bernard still didn't know"."""

from __future__ import annotations

from dataclasses import dataclass, field

from cluewise.core.errors import InputError
from cluewise.knowledge.reading import phrases
from cluewise.knowledge.reading.tokens import Words
from cluewise.knowledge.reading.vocabulary import Crowd, Scope, Vocabulary

_MOST_MODIFIERS = 12  # so that looking for a head takes constant time
_CLAUSE_ENDS = phrases.STOPS | phrases.BREAKS | {"", ",", ")", "and", "or", "nor"}


@dataclass
class Head:
    """Who knows or does not, and when.

    adverbs: meanings from `phrases.ADVERBS`.
    has_verb: false in "so do I" and "now I do", which repeat an earlier clause.
    echo: for such a clause, whether it repeats a "yes", a "not", or the "same" either way.
    """

    end: int = 0
    crowd: Crowd = Crowd(())  # noqa: RUF009 (a named tuple does not change)
    adverbs: set[str] = field(default_factory=set)
    auxiliaries: set[str] = field(default_factory=set)
    is_denial: bool = False
    is_past: bool = False
    is_pooled: bool = False
    has_verb: bool = True
    echo: str = ""


def head_at(
    words: Words, start: int, vocabulary: Vocabulary, scope: Scope, third: str | None
) -> Head | None:
    """The head that starts here, if one does. `third` is who "he" or "she" would be."""
    head = Head()
    place = _past_adverbs(words, start, head, may_be_subject=True)
    if (echo := phrases.ECHOES.at(words, place)) and scope.speaker:
        head.crowd, head.has_verb = Crowd((vocabulary.me(scope),)), False
        head.echo, head.end = echo[0], _past_adverbs(words, echo[1], head)
        return head
    if words[place] in ("so", "neither", "nor") and words[place + 1] in phrases.DO | phrases.ABLE:
        head.is_denial = words[place] != "so"
        head.echo = "not" if head.is_denial else "yes"
        head.auxiliaries.add(words[place + 1])
        place += 2
    is_pronoun = words[place] in ("he", "she", "they")
    subject = (Crowd(()), place + 1) if is_pronoun else vocabulary.crowd_at(words, place, scope)
    if start == 0 and scope.speaker and words[place] in ("do", "can") and words[place + 1] == "not":
        subject = Crowd((vocabulary.me(scope),)), place  # "Still don't know."
    if start == 0 and scope.speaker and words.words[place : place + 2] == ["got", "it"]:
        subject = Crowd((vocabulary.me(scope),)), place
    if subject is None:
        return None
    head.crowd = subject[0]
    if not _takes_verb(words, subject[1], head):
        return None
    if is_pronoun:
        if third is None or (words[place] == "they" and third != scope.knower):
            raise words.refusal(place, head.end, "it is not clear who this is; use the name")
        head.crowd = Crowd((third,))
    if "will" in head.auxiliaries:
        raise words.refusal(start, head.end, "use the present or the past tense")
    head.is_past |= not head.auxiliaries.isdisjoint(phrases.PAST)
    return head


def _past_adverbs(words: Words, place: int, head: Head, may_be_subject: bool = False) -> int:
    for _ in range(_MOST_MODIFIERS):
        ahead = place + (words[place] == ",")
        if pooling := phrases.POOLING.at(words, ahead):
            head.is_pooled, place = True, pooling[1]
            continue
        adverb = phrases.ADVERBS.at(words, ahead)
        if not adverb or (may_be_subject and words[ahead] in _ALSO_SUBJECTS):
            break
        head.adverbs.add(adverb[0])
        place = adverb[1]
        is_comma_paired = words[place] == "," and (may_be_subject or words[ahead - 1] == ",")
        place += is_comma_paired
    return place


_ALSO_SUBJECTS = ("both", "all", "each", "either", "just", "exactly")


def _takes_verb(words: Words, place: int, head: Head) -> bool:
    """Read on to the verb, or to where it is left out."""
    for _ in range(_MOST_MODIFIERS):
        verb = phrases.VERBS.at(words, place)
        if verb and (
            verb[0].after is None or verb[0].after & head.auxiliaries or words[place] == "know"
        ):
            head.is_denial ^= verb[0].is_denial
            head.is_past |= verb[0].is_past
            head.end = verb[1]
            return True
        if words[place] in phrases.AUXILIARIES:
            head.auxiliaries.add(words[place])
            place += 1
        elif words[place] in ("not", "never"):
            if words[place + 1] in ("all", "both", "always", "just", "exactly"):
                raise InputError(f'"not {words[place + 1]}" is unclear here; say who does not know')
            head.is_denial ^= True
            place += 1
        elif words[place] == "," and words[place + 1] not in ("too", "also", "however"):
            break
        elif (after := _past_adverbs(words, place, head)) > place:
            place = after
        else:
            break
    head.has_verb, head.end = False, place
    return words[place] in _CLAUSE_ENDS and bool(head.auxiliaries - phrases.HAVE)
