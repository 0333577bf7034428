"""`Knowledge`: a space of worlds, and a dialogue that rules some out."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

from cluewise.core.budget import Budget
from cluewise.core.display import Block, Drawing
from cluewise.core.errors import InputError
from cluewise.core.puzzle import Puzzle
from cluewise.core.results import Answer, Explanation, Reading, Report, Solved, WhyNot
from cluewise.core.words import listed
from cluewise.knowledge.engines import ENGINES, Engine, suited_to, worlds_of
from cluewise.knowledge.engines.dialogue import Judge, Stage
from cluewise.knowledge.engines.waiting import abandonable
from cluewise.knowledge.engines.worlds import UnsuitedError
from cluewise.knowledge.model import Clue, Event, Lent, Question, Space, Tell, World, formulas_in

if TYPE_CHECKING:
    from cluewise.knowledge.reading.vocabulary import Names

T = TypeVar("T")


@dataclass(frozen=True)
class Play:
    """A dialogue played through on one engine.

    start: the stage before anyone is told anything.
    before, after: the stage on each side of each clue.
    end: the stage when the script is over.
    """

    start: Stage
    before: tuple[Stage, ...]
    after: tuple[Stage, ...]
    end: Stage


@dataclass(frozen=True)
class Knowledge(Puzzle[World]):
    """An "I don't know" puzzle. A world is a dict with a value for each field.

    Everyone is truthful, reasons perfectly, and knows who was told what. The cost of a clue is
    linear in the worlds left, or in the size of their decision diagram if they cannot be listed.

    >>> from cluewise.knowledge import knows
    >>> pairs = Knowledge.over(x=range(1, 5), y=range(1, 5), where="x <= y")
    >>> talk = pairs.tell("Sam", "x + y").tell("Pat", lambda world: world["x"] * world["y"])
    >>> talk.given(~knows("Pat"), "Sam: I still don't know.").trace()
    [10, 2, 0]

    script: who is told what, and the clues, in order. `dataclasses.replace` gives the same
        puzzle with another script or space.
    story: the sentences that the reader passed over.
    remarks: the reader's own doubts, which are given as notes.
    names: the groups and definitions that further clues may mention.
    engine: one of `ENGINES`, to overrule the automatic choice.
    """

    kind: ClassVar[str] = "knowledge"
    views: ClassVar[tuple[str, ...]] = ("worlds",)

    space: Space
    agents: tuple[str, ...] = ()
    script: tuple[Event, ...] = ()
    questions: tuple[Question, ...] = ()
    story: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    names: Names | None = None
    engine: Engine | None = None
    # Solutions, answers and notes all need the same play, which may have taken seconds.
    _plays: dict[Engine, Play | UnsuitedError] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        if self.engine not in (None, *ENGINES):
            raise InputError(f"there is no engine {self.engine!r}; choose {listed(ENGINES, 'or')}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, part.name) for part in fields(self) if part.init)

    # Building one in Python

    @classmethod
    def of(cls, worlds: Iterable[Any] | Puzzle[Any]) -> Self:
        """A puzzle over these dicts, named tuples or dataclasses, or another puzzle's solutions.

        A record that is repeated counts once.
        """
        from cluewise.knowledge.constructors import space_of

        return cls(space_of(worlds))

    @classmethod
    def over(
        cls,
        domains: Mapping[str, Iterable[Hashable]] | None = None,
        /,
        *,
        where: Any = None,
        **more: Iterable[Hashable],
    ) -> Self:
        """A puzzle over each combination of the fields' values that satisfies `where`."""
        from cluewise.knowledge.constructors import ranges_of

        return cls(ranges_of({**(domains or {}), **more}, where))

    def tell(self, agent: str, *what: Any) -> Self:
        """This puzzle once the agent is told each field, expression or function of the world."""
        from cluewise.knowledge.constructors import telling

        agents = self.agents if agent in self.agents else (*self.agents, agent)
        known = replace(self, agents=agents)
        return replace(known, script=(*self.script, telling(known, agent, what)))

    def given(self, *clues: Any) -> Self:
        """This puzzle with more clues: lines of the format, clue values, or formulas said aloud."""
        from cluewise.knowledge.constructors import extended

        return cast(Self, reduce(extended, clues, cast(Knowledge, self)))

    # Its parts

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The script, less the tellings."""
        return tuple(event for event in self.script if not isinstance(event, Tell))

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number of each of `clues`: the author's own, or else one more than any before."""
        highest, numbers = max((clue.clue for clue in self._lent_reading()), default=0), []
        for clue in self.clues:
            numbers.append(highest + 1 if clue.number is None else clue.number)
            highest = max(highest, numbers[-1])
        return tuple(numbers)

    def reading(self) -> tuple[Reading, ...]:
        from cluewise.knowledge.wording import all_fields, restated

        meanings = [restated(clue, all_fields(self.space)) for clue in self.clues]
        ours = (
            Reading(number, clue.text or meaning, meaning, clue.line)
            for number, clue, meaning in zip(self.numbers, self.clues, meanings, strict=True)
        )
        return (*self._lent_reading(), *ours)

    def _lent_reading(self) -> tuple[Reading, ...]:
        return self.space.puzzle.reading() if isinstance(self.space, Lent) else ()

    # Playing it through

    def judge(self, budget: Budget) -> Judge:
        """What evaluates formulas at this puzzle's stages."""
        asked = (formula for question in self.questions for formula in question.about)
        return Judge(budget, max((f.reach for f in (*formulas_in(self.script), *asked)), default=1))

    def play(self, budget: Budget) -> Play:
        """Every stage of the dialogue, on the first engine that can manage it."""
        return self.studying(lambda play: play, budget)

    def studying(self, study: Callable[[Play], T], budget: Budget) -> T:
        """`study(play)`, on the first engine that can manage both the play and the study."""

        def studied(engine: Engine) -> T:
            return study(self._played(engine, budget))

        refusals = []
        for engine in [self.engine] if self.engine else suited_to(self.space):
            try:
                if engine == "diagrams":
                    return abandonable(partial(studied, engine), budget)
                return studied(engine)
            except UnsuitedError as refusal:
                refusals.append(refusal.with_traceback(None))
        raise refusals[0]

    def replay(self, script: Iterable[Event], start: Stage, budget: Budget) -> Play:
        """Another script, played from a stage of this puzzle, so that no world is built again."""
        script = tuple(script)
        judge = replace(self, script=script).judge(budget)
        stage, before, after = start, [], []
        for done, event in enumerate(script):
            budget.report("following the dialogue", done, len(script))
            previous, stage = stage, judge.after(event, stage)
            if not isinstance(event, Tell):
                before.append(previous)
                after.append(stage)
        return Play(start, tuple(before), tuple(after), stage)

    def _played(self, engine: Engine, budget: Budget) -> Play:
        if engine not in self._plays:
            try:
                start = Stage.of(worlds_of(self.space, engine, budget))
                self._plays[engine] = self.replay(self.script, start, budget)
            except UnsuitedError as refusal:
                self._plays[engine] = UnsuitedError(*refusal.args)
        if isinstance(play := self._plays[engine], UnsuitedError):
            raise UnsuitedError(*play.args)
        return play

    # What every family supplies

    def _count(self, budget: Budget) -> int:
        return self.play(budget).end.left.count()

    def _trace(self, budget: Budget) -> list[int]:
        play = self.play(budget)
        lent = self.space.puzzle.trace(budget=budget)[:-1] if isinstance(self.space, Lent) else []
        return [*lent, *(stage.left.count() for stage in (play.start, *play.after))]

    def _solutions(self, budget: Budget) -> Iterator[World]:
        for world in self.play(budget).end.left:
            budget.check()
            yield world

    def _sample(self, n: int, rng: random.Random, budget: Budget) -> list[World]:
        return self.play(budget).end.left.sample(n, rng, budget)

    def _answers(self, budget: Budget) -> tuple[Answer, ...]:
        from cluewise.knowledge.answering import answer

        judge = self.judge(budget)
        return self.studying(
            lambda play: tuple(answer(asked, play.end, judge) for asked in self.questions), budget
        )

    def _notes(self, budget: Budget) -> tuple[str, ...]:
        from cluewise.knowledge.doubts import second_readings

        lent = self.space.puzzle.notes(budget=budget) if isinstance(self.space, Lent) else ()
        return (*lent, *self.remarks, *second_readings(self, budget))

    def show(self, solved: Solved[World], budget: Budget) -> tuple[Block, ...]:
        from cluewise.knowledge.showing import show

        return show(self, solved, budget)

    def lay_out(self, *worlds: World) -> tuple[Block, ...]:
        from cluewise.knowledge.showing import lay_out

        return lay_out(worlds)

    def to_json(self, world: World) -> object:
        return {k: v if isinstance(v, int | float | str) else str(v) for k, v in world.items()}

    def record(self, world: World) -> dict[str, Hashable]:
        return dict(world)

    def _explain(self, budget: Budget) -> Explanation:
        from cluewise.knowledge import explaining

        return explaining.explain(self, budget)

    def _hint(self, known: tuple[Any, ...], budget: Budget) -> Explanation:
        from cluewise.knowledge import explaining

        return explaining.hint(self, known, budget)

    def _why_not(self, claim: Any, budget: Budget) -> WhyNot:
        from cluewise.knowledge import explaining

        return explaining.why_not(self, claim, budget)

    def _check(self, budget: Budget) -> Report:
        from cluewise.knowledge import checking

        return checking.check(self, budget)

    def _draw(self, view: str, budget: Budget) -> Drawing:
        from cluewise.knowledge import drawing

        return drawing.draw(self, view, budget)
