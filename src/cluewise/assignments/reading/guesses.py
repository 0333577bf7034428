"""Weigh the words that the reader had to guess at, such as the verb of "Ann snubs the cat".

No list of verbs that deny can be complete, so the burden lies the other way. A guess is trusted if
its words are known to affirm, if the text itself uses them to describe, or if the puzzle bears it
out: one solution as read, and not one with the guess turned round. Any other guess earns a note.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import pairwise

from cluewise.assignments.puzzle import Assignments
from cluewise.assignments.reading.english import (
    AUXILIARIES,
    DETERMINERS,
    FREE_RELATIVES,
    RELATIVES,
    VERBS,
)
from cluewise.assignments.reading.items import Guess
from cluewise.assignments.reading.tokens import root, tokenize

AFFIRMING = """
    acquire add adopt adore appear arrive ask assign attend award bake base become began begin begun
    bid book born borrow bring brought build came capture carry catch caught celebrate charge chose
    choose chosen claim climb coach code collect come compete complete compose contain cook cover
    create dance date debut decorate deliver depart design develop direct discover discuss display
    donate done draw drawn dress drew driven earn eaten fall fell employ enter feature feed fed find
    finish flew flown fly focus found gave give given go going gone got graduate grew grow grown
    hail handle happen head held hike hire host include install invent invest keep know land last
    launch lead learn leave led listen made major make manage manufacture measure meet move need
    occur offer open operate order paint pay perform pick pilot plan plant practice prepare present
    print produce publish purchase pursue race raise ran reach receive record release report
    represent request research retail ride ridden rode run sail sang save saw schedule score see
    seen select sell send sent serve set sew ship shop show sign sing sip sleep slept speak
    specialize spend spent spoke spoken sport spot star start study suffer support swam swim taken
    talk taught teach threw throw tour train travel travelled treat try turn using vacation visit
    walk want watch weigh win won worn worth write written wrote
    actually already always back currently happily just now often proudly really still today up
    usually
"""
"""Verbs by which somebody has a value, and adverbs that leave it so. Any regular form will do."""

_BEFORE_A_DESCRIPTION = DETERMINERS | RELATIVES | FREE_RELATIVES | {"one"}


def doubtful(
    puzzle: Assignments,
    guessed: Iterable[Guess],
    is_unique: Callable[[Collection[Guess]], bool],
) -> Iterator[Guess]:
    """The guesses that nothing vouches for. `is_unique` tries the puzzle with some turned round."""
    unknown = list(guessed)
    if unknown:
        stems = _affirming() | _described(puzzle)
        unknown = [guess for guess in unknown if guess.along or not _stems(guess.words) <= stems]
    if unknown and (not is_unique(()) or (len(unknown) > 1 and is_unique(unknown))):
        yield from unknown
    else:
        yield from (guess for guess in unknown if is_unique([guess]))


def _described(puzzle: Assignments) -> set[str]:
    """The stems in the story, the headings and descriptions, such as "the one who snubs cats"."""
    stems = _stems(" ".join([*puzzle.story, *(each.name for each in puzzle.layout.categories)]))
    for each in (*puzzle.clues, *puzzle.questions):
        keys = [key for key in tokenize(each.text or "").keys if key not in AUXILIARIES]
        stems.update(
            _stem(key) for before, key in pairwise(keys) if before in _BEFORE_A_DESCRIPTION
        )
    return stems


@cache
def _affirming() -> set[str]:
    return _stems(AFFIRMING) | {*map(_stem, VERBS)}


def _stems(text: str) -> set[str]:
    return {_stem(key) for key in tokenize(text).keys}


def _stem(word: str) -> str:
    """What all regular forms of a verb share.

    >>> [{*map(_stem, forms.split())} for forms in ("carry carries carried", "order ordered")]
    [{'carr'}, {'ord'}]
    """
    stem = root(root(word[:-2] + "ing" if word.endswith("ed") and len(word) > 4 else word))
    return stem.rstrip("eiy") or stem
