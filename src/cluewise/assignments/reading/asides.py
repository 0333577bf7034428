"""Commas and pronouns: rewrite a sentence so that every statement in it has its own subject."""

from __future__ import annotations

from dataclasses import replace

from cluewise.assignments.reading.coordination import JOINERS, TAILS
from cluewise.assignments.reading.english import (
    AUXILIARIES,
    COPULAS,
    DETERMINERS,
    DO,
    POSSESSIVES,
    PREPOSITIONS,
    RELATIVES,
    VERBS,
)
from cluewise.assignments.reading.folding import drop
from cluewise.assignments.reading.items import Attempt, Item
from cluewise.assignments.reading.statements import missing_value, require_no_verb
from cluewise.core.errors import InputError

CONDITIONS = frozenset(["if", "only if", "iff", "unless"])
_TAKE_A_COMMA = frozenset(["and", "or", "but", "nor", "then", *CONDITIONS, *TAILS])


def lift_asides(items: list[Item], attempt: Attempt) -> list[list[Item]]:
    """The sentence, then its asides as sentences: "Ann, who is not the Dane, has the cat"."""
    waiting = items[::-1]
    sentences: list[list[Item]] = [[]]
    main = sentences[0]
    while waiting:
        item = waiting.pop()
        opens = item.kind in (",", "(") and waiting and RELATIVES.intersection(waiting[-1].gap[:1])
        if not opens:
            main.append(item)
            continue
        if not main or main[-1].kind != "thing":
            raise InputError(f'cannot tell whom "{waiting[-1].gap[0]}" means; use the name')
        owner = main[-1]
        aside = [Item("thing", owner.detail, [], owner.start, owner.end)]
        while waiting and waiting[-1].kind != ("," if item.kind == "," else ")"):
            aside.append(waiting.pop())
        if len(aside) == 1:
            raise missing_value([owner], attempt)
        aside[1].gap = aside[1].gap[1:] or ["is"]
        sentences.append(aside)
        if waiting:
            waiting.pop()
        goes_on = waiting and item.kind == "," and waiting[-1].kind == "thing"
        if goes_on and (not waiting[-1].gap or waiting[-1].gap[0] in DETERMINERS):
            raise InputError(
                f"cannot tell where the remark on {attempt.words(owner)} ends; use brackets"
            )
    return sentences


def lift_echo(items: list[Item]) -> list[list[Item]]:
    """Make a sentence of a second denial: "..., nor does she drink tea", "and neither is Bob"."""
    at = next((i for i, item in enumerate(items[:-1]) if item.kind in ("nor", "neither")), 0)
    first = [item for item in items[:at] if item.kind != ","]
    first = first[:-1] if first and first[-1].kind == "and" else first
    subject, *said = items[at + 1 :] or items
    if not (
        len(subject.gap) > 0
        and subject.gap[0] in AUXILIARIES
        and [item.kind for item in first[:2]] == ["thing", "not"]
        and all(item.kind in ("thing", "relation") for item in (*first[2:], *said))
    ):
        return [items]
    denial = replace(first[1], gap=subject.gap[:1])
    if subject.kind == "pronoun" and said:
        return [first, [first[0], denial, *said]]
    is_named = subject.kind == "thing" and not PREPOSITIONS.intersection(subject.gap[:2])
    if not is_named or (not said and items[at].kind == "nor" and _may_be_either(first, subject)):
        return [items]
    return [first, [replace(subject, gap=subject.gap[1:]), denial, *(said or first[2:])]]


def _may_be_either(denial: list[Item], thing: Item) -> bool:
    """Whether the thing after "nor is" may be a new object, as in "is not red nor is blue"."""
    kinds = [getattr(item.detail, "category", None) for item in (denial[0], denial[-1], thing)]
    return kinds[2] != kinds[0] and (kinds[2] == kinds[1] or thing.gap[0] not in DO)


def uncleft(items: list[Item], attempt: Attempt) -> list[Item]:
    """ "It was not Ann who had the cat" is "Ann did not have the cat"."""
    at = 2 if items[1:] and items[1].kind == "not" else 1
    if attempt.tokens.keys[items[0].start] != "it" or len(items) != at + 2:
        return items
    subject, said = items[at:]
    is_cleft = items[1].gap[:1] in (["is"], ["was"]) and said.gap[:1] in (["who"], ["that"])
    if not is_cleft or subject.kind != "thing":
        return items
    return [replace(subject, gap=[]), *items[1:at], replace(said, gap=said.gap[1:])]


def tidy_commas(items: list[Item]) -> list[Item]:
    """Drop commas beside a conjunction, read ", not" as "but not", put "in some order" last."""
    waiting, done = items[::-1], list[Item]()
    while waiting:
        item = waiting.pop()
        if [each.kind for each in (item, *waiting[:-3:-1])] == [",", "any order", ","]:
            waiting.insert(0, waiting.pop())
            drop(waiting.pop(), waiting)
            drop(item, waiting)
        elif item.kind != ",":
            done.append(item)
        elif not waiting or not done or done[-1].kind in _TAKE_A_COMMA - TAILS:
            drop(item, waiting)
        elif waiting[-1].kind == "not" and not waiting[-1].gap:
            done.append(Item("but", None, item.gap, item.start, item.end))
        elif waiting[-1].kind in _TAKE_A_COMMA and not waiting[-1].gap:
            drop(item, waiting)
        else:
            done.append(item)
    return done


def in_apposition(items: list[Item], attempt: Attempt) -> list[Item]:
    """With no conjunction, commas set off a description: "Ann, the Dane, owns the cat"."""
    runs = "".join("," if item.kind == "," else "x" for item in items).split(",")
    if all(len(run) > 1 for run in runs):
        return items
    done: list[Item] = []
    for index, item in enumerate(items):
        if item.kind == ",":
            require_no_verb(done[-1], item.gap, attempt)
            continue
        if index and items[index - 1].kind == ",":
            is_noun = item.kind == "thing" and DETERMINERS.intersection(item.gap[:1])
            has_verb = any(word in AUXILIARIES or word in VERBS for word in item.gap)
            item.gap = ["who", "is", *item.gap] if is_noun and not has_verb else item.gap
        done.append(item)
    return done


def leaves_one_person(items: list[Item]) -> bool:
    """Whether a statement is about its subject alone, so that a pronoun after it is clear."""
    kinds = [item.kind for item in items]
    if kinds == ["thing", "not", "thing"]:
        is_somewhere = (
            items[2].gap[:1] in (["in"], ["on"], ["at"], ["from"]) and not items[2].gap[2:]
        )
        return is_somewhere or not COPULAS.intersection(items[1].gap)
    return kinds == ["thing", "thing"]


def with_pronouns(items: list[Item], attempt: Attempt) -> list[Item]:
    """Put for "he", "she", "it" or a leading "her" the one thing that it can mean."""
    done: list[Item] = []
    for item in items:
        starts = not done or done[-1].kind in JOINERS
        is_owner = starts and item.kind == "thing" and POSSESSIVES.intersection(item.gap[:1])
        if item.kind == "pronoun" or is_owner:
            meant = attempt.antecedent
            if done:
                clause = [each for each in done[:5] if each.kind != "either"][:-1]
                is_clear = starts and len(done) < 5 and leaves_one_person(clause)
                meant = clause[0].detail if is_clear else None
            if meant is None or (item.gap and not is_owner):
                said = f'"{item.gap[0]}"' if is_owner else attempt.words(item)
                raise InputError(f"cannot tell whom {said} means; use the name")
            done.append(Item("thing", meant, [], item.start, item.end))
            if not is_owner:
                continue
            item.gap = ["has"]
        done.append(item)
    return done
