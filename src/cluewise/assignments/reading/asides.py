"""Commas and pronouns: rewrite a sentence so that every statement in it has its own subject."""

from __future__ import annotations

from cluewise.assignments.reading.coordination import JOINERS, TAILS
from cluewise.assignments.reading.english import (
    AUXILIARIES,
    COPULAS,
    DETERMINERS,
    POSSESSIVES,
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


def tidy_commas(items: list[Item]) -> list[Item]:
    """Drop the commas beside a conjunction, and read ", not" as "but not"."""
    waiting, done = items[::-1], list[Item]()
    while waiting:
        item = waiting.pop()
        if item.kind != ",":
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
        return not COPULAS.intersection(items[1].gap)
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
                is_clear = starts and len(done) < 5 and leaves_one_person(done[:-1])
                meant = done[0].detail if is_clear else None
            if meant is None or (item.gap and not is_owner):
                said = f'"{item.gap[0]}"' if is_owner else attempt.words(item)
                raise InputError(f"cannot tell whom {said} means; use the name")
            done.append(Item("thing", meant, [], item.start, item.end))
            if not is_owner:
                continue
            item.gap = ["has"]
        done.append(item)
    return done
