"""What people say about knowing, as formulas.

    speech     = sentence, with . ! ; "but" "so" or ", and" between
    sentence   = clause, with all "and" or all "or" between
    clause     = head complement | "(" speech ")" | frame sentence | "if" .. "then" .. | fact
    complement = "that" sentence | "whether" sentence | object | nothing

A "that" clause runs on to the next comma or "but". Where an "and" could belong to more than one
clause, the text is refused.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from cluewise.core.errors import InputError
from cluewise.core.limits import NESTING
from cluewise.knowledge import formulas as f
from cluewise.knowledge.formulas import Formula, Recursion
from cluewise.knowledge.limits import WORDS_READ
from cluewise.knowledge.reading import objects, phrases
from cluewise.knowledge.reading.expressions import Expression
from cluewise.knowledge.reading.heads import Head, head_at
from cluewise.knowledge.reading.objects import Stretch
from cluewise.knowledge.reading.tokens import Words
from cluewise.knowledge.reading.vocabulary import Scope, Vocabulary, some_of

Predicate = Callable[[tuple[str, ...], Scope], Formula]
"""What is known, waiting for who knows it."""

_JOINERS = ("and", "or", "nor")
_HELP = 'say such things as "I don\'t know x", "I know that Bob knows" or "x is even"'
_SCOPE = "it is not clear which clause this belongs to; put a comma before it, or use brackets"


def knows_everything(agents: tuple[str, ...], scope: Scope) -> Formula:
    return f.Knows(agents)


@dataclass(frozen=True)
class Memory:
    """What later words may refer back to.

    thing: the last thing that was known or not, for "know it".
    latest: the last clause to end, for "now I do".
    main: the main clauses of the last speech, each with whether it was a denial, for "so do I".
    said: all of the last speech, for "I knew that".
    """

    thing: Stretch | None = None
    latest: Predicate | None = None
    main: tuple[tuple[bool, Predicate], ...] = ()
    said: Formula | None = None


class _Frame(NamedTuple):
    """Where a clause stands. `depth` counts the clauses that are open since the last bracket."""

    scope: Scope
    depth: int = 0
    is_past: bool = False
    is_mine: bool = False  # the clause around it is a plain "I know that"
    is_main: bool = True


class Statements:
    """Reads one speech. With `imply_objects`, "know too" is read as "know it too"."""

    def __init__(
        self, words: Words, vocabulary: Vocabulary, memory: Memory, imply_objects: bool = False
    ) -> None:
        self._words, self._vocabulary = words, vocabulary
        self._imply_objects = imply_objects
        self._place = self._nesting = self._words_read = 0
        self._third: list[str] = []  # those named so far, who "he" or "she" might be
        self._main: list[tuple[bool, Predicate]] = []
        self._is_at_first = False
        self._choices: Formula | None = None
        self._clausal = _clausal_brackets(words)
        self.memory = memory
        self.could_imply = False

    def parts(self, scope: Scope, start: int = 0, third: str | None = None) -> list[Formula]:
        """All that the speech says, part by part."""
        self._place, self._third = start, [third] if third else []
        parts: list[Formula] = f.unwind(self._speech(_Frame(scope)))
        if self._place < len(self._words) or not parts:
            raise self._words.refusal(self._place if parts else 0, len(self._words), _HELP)
        self.memory = replace(self.memory, main=tuple(self._main), said=f.all_of(parts))
        return parts

    def _next(self, ahead: int = 0) -> str:
        return self._words[self._place + ahead]

    def _refusal(self, advice: str) -> InputError:
        return self._words.refusal(self._place, len(self._words), advice)

    def _head(self, place: int, frame: _Frame) -> Head | None:
        others = self._third or self._vocabulary.others(frame.scope)[:2]
        third = others[0] if len(others) == 1 else None
        if self._words[place] == "they":
            third = frame.scope.knower
        return head_at(self._words, place, self._vocabulary, frame.scope, third)

    def _opens_clause(self, place: int, frame: _Frame) -> bool:
        return bool(
            place in self._clausal
            or self._head(place, frame)
            or phrases.FRAMES.at(self._words, place)
        )

    # Sentences

    def _speech(self, frame: _Frame) -> Recursion[list[Formula]]:
        parts: list[Formula] = []
        while True:
            start = self._place
            self._pass_breaks(frame)
            if self._next() in ("", ")") or (
                parts and self._place == start and self._next() != "nor"
            ):
                return parts
            joiner, clauses = yield self._sentence(frame)
            parts += clauses if joiner == "and" else [f.any_of(clauses)]

    def _pass_breaks(self, frame: _Frame) -> None:
        while word := self._next():
            aside = phrases.INTERJECTIONS.at(self._words, self._place)
            if word == "?" and not phrases.INTERJECTIONS.ending(self._words, 0, self._place):
                raise InputError("a speech cannot ask a question; put it on a line of its own")
            if word in phrases.STOPS or word in (",", "and", "-"):
                if word == "-" and not self._opens_clause(self._place + 1, frame):
                    return
                self._is_at_first &= word not in phrases.STOPS
                self._place += 1
            elif self._opens_clause(self._place, frame):
                self._place += word in phrases.BREAKS and word != "so"
                return
            elif word in phrases.BREAKS:
                self._place += 1
            elif aside and (
                self._words[aside[1]] in phrases.STOPS | {",", "-"}
                or (word != "no" and self._opens_clause(aside[1], frame))
            ):
                self._place = aside[1]
            else:
                return

    def _sentence(self, frame: _Frame) -> Recursion[tuple[str, list[Formula]]]:
        clauses, joiner = [], ""
        while True:
            start = self._place
            clauses.append((yield self._clause(frame)))
            has_loose_or = "or" in self._words.words[start : min(self._place, start + 200)]
            is_loose = has_loose_or and clauses[-1].is_plain and self._words[start] != "("
            place = self._place + (
                self._next() == "," and self._next(1) == "or" and not frame.depth
            )
            word = self._words[place]
            goes_on = word in _JOINERS and self._words[place + 1] not in ("that", "whether")
            goes_on = goes_on and self._belongs_here(place, frame)
            meaning = "or" if word == "or" else "and"
            if goes_on and joiner not in ("", meaning):
                raise self._refusal('use brackets to show how "and" and "or" are grouped')
            joiner = meaning if goes_on else joiner
            if is_loose and joiner == "and":
                raise self._words.refusal(start, self._place, 'put brackets around this "or"')
            if not goes_on:
                return joiner or "and", clauses
            self._place = place + (word != "nor")

    def _belongs_here(self, joiner: int, frame: _Frame) -> bool:
        """Whether the clause after "and" is inside the open "that", or follows the main clause."""
        if frame.depth == 0:
            return True
        word = self._words[joiner]
        if self._words[joiner + 1] == "not" and not self._opens_clause(joiner + 1, frame):
            return False  # "whether ... or not"
        head = self._head(joiner + (word != "nor"), frame)
        is_about_me = head is not None and head.crowd.agents == (frame.scope.speaker,)
        if word != "or" and head and ((is_about_me and frame.is_mine) or "now" in head.adverbs):
            if frame.depth == 1 or is_about_me:
                return False
        if frame.depth == 1 and not is_about_me and (frame.is_mine or word == "or" or not head):
            return True
        if frame.depth == 1 and frame.scope.speaker is None:
            return True
        raise self._words.refusal(joiner, len(self._words), _SCOPE)

    def _whole(self, frame: _Frame) -> Recursion[Formula]:
        self._nesting += 1
        NESTING.enforce(self._nesting - 1)
        joiner, clauses = yield self._sentence(frame)
        self._nesting -= 1
        return f.all_of(clauses) if joiner == "and" else f.any_of(clauses)

    # Clauses

    def _clause(self, frame: _Frame) -> Recursion[Formula]:
        inner = frame._replace(depth=frame.depth + 1, is_mine=False, is_main=False)
        if head := self._head(self._place, frame):
            return (yield from self._knowing(head, frame))
        if self._place in self._clausal:
            self._place += 1
            self._nesting += 1
            NESTING.enforce(self._nesting // 2)
            parts = yield self._speech(inner._replace(depth=0))
            if self._next() != ")" or not parts:
                raise self._refusal('expected ")"')
            self._place += 1
            self._nesting -= 1
            return f.all_of(parts)
        if framing := phrases.FRAMES.at(self._words, self._place):
            self._place = framing[1]
            claim: Formula = yield self._framed(framing[0].removeprefix("not "), inner)
            return ~claim if framing[0].startswith("not") else claim
        if self._next() == "not" and self._place + 1 in self._clausal:
            self._place += 1
            return ~(yield self._clause(inner))  # type: ignore[no-any-return]
        if self._next() == "either" and self._opens_clause(self._place + 1, frame):
            self._place += 1
            return (yield self._clause(frame))  # type: ignore[no-any-return]
        if self._next() == "if":
            self._place += 1
            condition = yield self._whole(inner._replace(depth=0))
            self._place += self._next() == ","
            self._place += self._next() == "then"
            return ~condition | (yield self._whole(inner))  # type: ignore[no-any-return]
        return self._fact(frame)

    def _framed(self, kind: str, frame: _Frame) -> Recursion[Formula]:
        if kind in ("not", "so"):
            return (yield self._whole(frame))  # type: ignore[no-any-return]
        agents = self._vocabulary.agents
        if self._next() in ("among", "between", "to", "for"):
            if found := self._vocabulary.crowd_at(self._words, self._place + 1, frame.scope):
                if found[0].bound is not None:
                    raise self._refusal('list the agents with "and"')
                agents, self._place = found[0].agents, found[1]
            elif self._next(1) == "us":
                self._place += 2
        mode = self._next()
        if mode not in ("that", "whether"):
            raise self._refusal('write "it is common knowledge among Ann and Bob that ..."')
        self._place += 1
        claim = yield self._whole(frame)
        knowing = f.Common if kind == "common" else f.KnowsThat
        known = knowing(agents, claim)
        return known if mode == "that" else known | knowing(agents, ~claim)

    def _fact(self, frame: _Frame) -> Formula:
        while (adverb := phrases.ADVERBS.at(self._words, self._place)) and self._next() in (
            "then", "also", "actually", "indeed", "in", "therefore",
        ):  # fmt: skip
            self._place = adverb[1] + (self._words[adverb[1]] == ",")
        stretch = self._stretch(frame)[0]
        words = stretch.words.words[stretch.start : stretch.end]
        if verb := next((n for n, word in enumerate(words) if word in phrases.KNOWING), None):
            agents = some_of(self._vocabulary.agents)
            advice = _HELP if self._names_a_subject(stretch, frame) else f"the agents are {agents}"
            raise self._words.refusal(stretch.start, max(stretch.end, stretch.start + verb), advice)
        if not words:
            raise self._refusal(_HELP)
        if self._vocabulary.lender:
            return objects.fact(stretch, self._vocabulary, frame.scope)
        expression = Expression(*stretch, self._vocabulary, frame.scope)
        claim = expression.claim()
        self._choices = expression.choices
        return claim

    def _names_a_subject(self, stretch: Stretch, frame: _Frame) -> bool:
        return self._vocabulary.crowd_at(self._words, stretch.start, frame.scope) is not None

    def _stretch(self, frame: _Frame, adverbs: bool = False) -> tuple[Stretch, set[str]]:
        """The words up to the end of the clause, less any adverbs there, whose meanings follow."""
        words, start = self._words, self._place
        end, depth, has_comma = start, 0, False
        while word := words[end]:
            if depth == 0 and self._ends_clause(end, has_comma, frame):
                break
            depth += (word in "([{") - (word in ")]}")
            has_comma |= word == "," and depth == 0
            end += 1
        self._words_read += end - start + 1
        WORDS_READ.enforce(self._words_read)
        self._place, meanings = end, set()
        while adverb := phrases.ADVERBS.ending(words, start, end):
            meaning, place = adverb
            if words[place] in ("even", "both", "all") and place == end - 1:
                break
            if place > start and words[place - 1] in (*phrases.COMPARISONS, "is"):
                if self._vocabulary.thing_at(words, place):
                    break
            end = place - (place > start and words[place - 1] == ",")
            is_outer = not adverbs and meaning not in ("", "too")
            if is_outer or (meaning == "all along" and frame.is_past):
                self._place = place  # it belongs to the clause around this one
            else:
                meanings.add(meaning)
        return Stretch(words, start, end), meanings

    def _ends_clause(self, place: int, has_comma: bool, frame: _Frame) -> bool:
        word, following = self._words[place], self._words[place + 1]
        if word == "!" and following == "(":
            return False
        if word == "yet":
            return self._opens_clause(place + 1, frame)
        if word in phrases.STOPS or word == ")":
            return True
        if word in phrases.BREAKS:
            return not self._vocabulary.thing_at(self._words, place)
        if word == "," and following in (*_JOINERS, *phrases.BREAKS):
            is_in_a_list = following in _JOINERS and (has_comma or following == "or")
            return not is_in_a_list or self._ends_clause(place + 1, has_comma, frame)
        if word == "or" and following == "not" and not self._words[place + 2].strip(".,!)?"):
            return True
        if word in _JOINERS and following in ("that", "whether"):
            return True
        return word in (*_JOINERS, ",", "-") and (
            self._opens_clause(place + 1, frame) or self._opens_clause(place, frame)
        )

    # Knowing

    def _knowing(self, head: Head, frame: _Frame) -> Recursion[Formula]:
        start, self._place = self._place, head.end
        crowd, scope = head.crowd, frame.scope
        if len(crowd.agents) == 1 and crowd.agents[0] not in (scope.speaker, *self._third):
            self._third.append(crowd.agents[0])
        if head.adverbs & {"first", "all along"} and frame.depth == 0:
            self._is_at_first = True
        is_shifted = head.is_past or bool(head.adverbs & {"first", "all along", "previous"})
        is_mine = crowd.agents == (scope.speaker,) and not head.is_denial
        inner = _Frame(scope, frame.depth + 1, frame.is_past or is_shifted, is_mine, False)
        if head.has_verb:
            predicate = yield from self._complement(head, frame, inner)
        else:
            predicate = self._echoed(head, start)
        self.memory = replace(self.memory, latest=predicate)
        if frame.is_main:
            self._main.append((head.is_denial, predicate))
        knowers = [crowd.agents] if head.is_pooled else [(agent,) for agent in crowd.agents]
        claims = [predicate(agents, scope._replace(knower=agents[0])) for agents in knowers]
        self._words_read += len(claims)
        claim = crowd.of([~known for known in claims] if head.is_denial else claims)
        return self._timed(claim, head, frame, start)

    def _timed(self, claim: Formula, head: Head, frame: _Frame, start: int) -> Formula:
        times = head.adverbs - {"", "too"}
        if "now" in times and (head.is_past or frame.is_past or len(times) > 1):
            raise self._words.refusal(start, self._place, 'this mixes "now" with the past')
        if "would" in head.auxiliaries and not frame.is_past:
            raise self._words.refusal(start, self._place, "use the present or the past tense")
        if times & {"first", "all along"}:
            then = f.Earlier("first", claim)
        elif frame.is_past or not (head.is_past or times & {"previous", "until"}):
            return claim
        else:
            is_first = self._is_at_first and frame.depth == 0 and "previous" not in times
            then = f.Earlier("first" if is_first else "previous", claim)
        return then & ~claim if "until" in times else then

    def _echoed(self, head: Head, start: int) -> Predicate:
        """What "so do I", "me neither" or "now I do" repeats."""
        main = self._main or self.memory.main
        if head.echo == "same" and len({is_denial for is_denial, _ in main}) == 1:
            head.is_denial = main[-1][0]
        head.is_denial |= head.echo == "not"
        options = [known for is_denial, known in main if is_denial == head.is_denial]
        if head.echo == "same" and len(options) < len(main) and self.memory.said is not None:
            present = [part for part in f.conjuncts([self.memory.said]) if not part.reach]
            options = options if len(present) == 1 else []
        if not head.echo:
            mine = [known for _, known in self._main] if head.crowd.agents else []
            is_main = self._nesting == 0 and mine
            options = mine if is_main else [self.memory.latest or self._object(None)]
        if not options:
            raise self._words.refusal(start, head.end, "it is not clear what this repeats")
        return options[-1]

    def _complement(self, head: Head, frame: _Frame, inner: _Frame) -> Recursion[Predicate]:
        words = self._words
        while (adverb := phrases.ADVERBS.at(words, self._place)) and (
            words[adverb[1]] in ("that", "whether", "if", "what", "which", "when", "the")
            and self._next() not in ("both", "all", "either", "then")
        ):
            head.adverbs.add(adverb[0])
            self._place = adverb[1]
        start = self._place
        is_clause = self._next() in ("whether", "if") or (
            self._next() not in ("so", "nor", "then", ",") and self._opens_clause(start, inner)
        )
        said = phrases.SAID_BEFORE.at(words, start)
        if said and not (words[said[1]] and self._starts_something(said[1], inner)):
            self._place = said[1]
            head.adverbs |= self._trailing(frame)
            if (claim := self.memory.said) is None:
                raise words.refusal(start, said[1], "no one speech comes just before this")
            return lambda agents, _: f.KnowsThat(agents, claim)
        if is_clause or self._next() == "that":
            predicate: Predicate = yield from self._clauses_known(head, inner)
            head.adverbs |= self._trailing(frame)
            return predicate
        stretch, adverbs = self._stretch(frame, adverbs=True)
        head.adverbs |= adverbs
        if stretch.end == start + 1 and words[start] == "it":
            if head.is_past and not head.is_denial and not head.adverbs and not frame.depth:
                raise words.refusal(start - 1, start + 1, 'write "I knew that", or name the thing')
            return self._object(self.memory.thing)
        if stretch.start == stretch.end and (self._main or "too" in head.adverbs):
            self.could_imply |= self.memory.thing is not None
            return self._object(self.memory.thing if self._imply_objects else None)
        return self._object(stretch if stretch.start < stretch.end else None)

    def _starts_something(self, place: int, frame: _Frame) -> bool:
        """Whether the "that" before this place opens a clause, or stands for the last speech."""
        if self._opens_clause(place, frame):
            return self._words[place] not in (",", "so", "nor")
        is_end = self._ends_clause(place, False, frame) or self._words[place] == ","
        adverb = phrases.ADVERBS.at(self._words, place)
        return not (is_end or (adverb and not self._words[adverb[1]].isalnum()))

    def _trailing(self, frame: _Frame) -> set[str]:
        meanings = set()
        while adverb := phrases.ADVERBS.at(self._words, self._place + (self._next() == ",")):
            is_last = not self._words[adverb[1]].isalnum() or self._next() != ","
            if not is_last or (adverb[0] == "all along" and frame.is_past):
                break
            if self._next() in phrases.BREAKS or self._opens_clause(self._place, frame):
                break
            meanings.add(adverb[0])
            self._place = adverb[1]
        return meanings

    def _object(self, stretch: Stretch | None) -> Predicate:
        """Knowing a thing. It is read afresh for each knower, since "my hat" is each one's own."""
        if stretch is None:
            return knows_everything

        def known(agents: tuple[str, ...], scope: Scope) -> Formula:
            self._words_read += stretch.end - stretch.start
            WORDS_READ.enforce(self._words_read)
            claim = objects.knowing(agents, stretch, self._vocabulary, scope)
            if isinstance(claim, f.Knows):
                self.memory = replace(self.memory, thing=stretch if claim.about else None)
            return claim

        return known

    def _clauses_known(self, head: Head, inner: _Frame) -> Recursion[Predicate]:
        """Knowing that or whether. "Their" and "they" make it differ from knower to knower."""
        start, knowers = self._place, head.crowd.agents
        readings = {}
        for knower in knowers:
            self._place = start
            frame = inner._replace(scope=inner.scope._replace(knower=knower))
            readings[knower] = yield self._that_and_whether(frame)
            if len(knowers) == 1 or not self._mentions(start, "their they his her he she our"):
                break
        end, speaker = self._place, inner.scope.speaker

        def known(agents: tuple[str, ...], scope: Scope) -> Formula:
            joiner, clauses = readings.get(agents[0], readings[knowers[0]])
            is_reused = scope.speaker != speaker or agents[0] not in knowers
            if is_reused and self._mentions(start, "i my you your we his her their", end):
                raise InputError("this repeats a clause with a pronoun in it; say it in full")
            return joiner(
                f.KnowsThat(agents, about[0]) if is_that else f.Knows(agents, about)
                for is_that, about in clauses
            )

        return known

    def _mentions(self, start: int, pronouns: str, end: int | None = None) -> bool:
        return not set(pronouns.split()).isdisjoint(self._words.words[start : end or self._place])

    def _that_and_whether(self, frame: _Frame) -> Recursion[tuple[object, list[object]]]:
        clauses: list[object] = []
        joiner = ""
        while True:
            is_that = self._next() not in ("whether", "if")
            self._place += self._next() in ("that", "whether", "if")
            self._place += 2 * (not is_that and self._next() == "or" and self._next(1) == "not")
            claim = yield self._whole(frame if is_that else frame._replace(is_mine=False))
            self._place += 2 * (not is_that and self._next() == "or" and self._next(1) == "not")
            asks_which = not is_that and claim is self._choices
            clauses.append((is_that, claim.parts if asks_which else (claim,)))
            place = self._place + (self._next() == ",")
            word = self._words[place]
            if word not in _JOINERS or self._words[place + 1] not in ("that", "whether"):
                return (f.all_of if joiner == "and" else f.any_of), clauses
            if frame.depth > 1 or joiner not in ("", word):
                raise self._refusal(_SCOPE)
            joiner, self._place = word, place + 1


def _clausal_brackets(words: Words) -> set[int]:
    """The opening brackets that hold a verb of knowing, and so are no part of an expression."""
    clausal: set[int] = set()
    open_brackets = []
    for place, word in enumerate(words.words):
        if word == "(":
            open_brackets.append(place)
        elif word == ")" and open_brackets:
            if open_brackets.pop() in clausal and open_brackets:
                clausal.add(open_brackets[-1])
        elif word in phrases.KNOWING and open_brackets:
            clausal.add(open_brackets[-1])
    return clausal | set(open_brackets if clausal.intersection(open_brackets) else ())
