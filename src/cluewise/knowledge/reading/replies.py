"""A question and its "Yes" or "No", as the one speech that they amount to.

Asking tells nobody anything, so only the answer is a clue.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cluewise.knowledge.reading.layout import Item

_ASKING = (
    r"(?i)(?P<before>.*[.!] )?(?:(?:so|and|well|now),? )*(?P<auxiliary>do|can) you (?:now )?"
    r"(?P<what>(?:know|tell|say|determine|deduce|work|figure)\b[^.?!]*?)(?:,? (?:now|yet))?\?"
)
_ANSWER = (
    r"(?i)(?:(?P<yes>yes|yeah)|no|nope|not yet|still no)"
    r"(?:[,.!]? (?:now )?I (?:still )?(?:(?(yes)(?:do|can)|(?:don't|do not|can't|cannot))))?"
    r"(?P<after>[.!]?|,? but .*|[.!] (?:do|can) you .*\?)"
)
_OTHER_PERSON = {"your": "my", "yours": "mine", "you": "I"}
_LONGEST = 1_000  # characters in a question or an answer


def answered(items: Sequence[Item]) -> Iterator[Item]:
    """The items, with each answer said in full, and each answered question made an aside."""
    held = None
    for item in items:
        if held and (pair := _in_full(held, item)):
            yield pair[0]
            item = pair[1]
        elif held:
            yield held
        held = item
    if held:
        yield held


def _in_full(question: Item, answer: Item) -> tuple[Item, Item] | None:
    said, reply = question.body.strip('"'), answer.body.strip('"')
    is_an_exchange = question.kind == answer.kind == "speech" and question.head != answer.head
    if not (is_an_exchange and said.endswith("?") and max(len(said), len(reply)) < _LONGEST):
        return None
    asked, found = re.fullmatch(_ASKING, said), re.fullmatch(_ANSWER, reply)
    if not (asked and found):
        return None
    # The asker's "my" is written as a name, since "your" might be someone else.
    persons = _OTHER_PERSON | {"my": f"{question.head}'s", "mine": f"{question.head}'s number"}
    persons |= dict.fromkeys(("i", "me"), question.head)
    what = re.sub(r"\w+", lambda word: persons.get(word[0].lower(), word[0]), asked["what"])
    verb = asked["auxiliary"].lower() + ("" if found["yes"] else " not")
    return (
        replace(
            question, kind="speech" if asked["before"] else "aside", body=asked["before"] or ""
        ),
        replace(answer, body=f"I {verb} {what}{found['after']}"),
    )
