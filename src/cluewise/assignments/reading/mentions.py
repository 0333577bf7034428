"""The third pass: from a sentence's words to items. The longest phrase or value wins.

Every word becomes part of an item or of the gap before one. A word that may matter but is in no
phrase becomes an item of the kind "word", which no rule of the grammar accepts.
"""

from __future__ import annotations

from fractions import Fraction

from cluewise.assignments.model import Value
from cluewise.assignments.reading import english
from cluewise.assignments.reading.english import COPULAS, KNOWN, MATTER, PEOPLE, PLAIN, VERBS
from cluewise.assignments.reading.items import Amount, Item
from cluewise.assignments.reading.lexicon import Lexicon
from cluewise.assignments.reading.phrases import COUNTING_FROM, Sense, phrase_lengths, senses
from cluewise.assignments.reading.scales import MULTIPLIERS, UNITS
from cluewise.assignments.reading.tokens import Tokens, number_of, ordinal_of, root, singular

_CURRENCIES = frozenset("$€£¥")
_BEFORE_AN_AMOUNT = _CURRENCIES | {"a", "an", "one", "half", "no", "nobody"}
_MEASURED = frozenset(["order", "comparative", "apart", "between", "between them"])
_HARMLESS_MARKS = frozenset("$€£¥#?°")
_TOO_COMMON = english.words("may one it he no not or and")
_DEGREES = english.words("very quite super extremely fairly semi")
_FILLER = Sense("idiom")

Match = tuple[int, Sense] | tuple[int, tuple[str, object]]


def find_items(tokens: Tokens, lexicon: Lexicon) -> list[Item]:
    """The sentence's items, in time linear in its length."""
    keys = tokens.keys
    phrases, lengths = phrase_lengths(), lexicon.lengths
    items: list[Item] = []
    gap: list[str] = []
    start = 0
    while start < len(keys):
        key = keys[start]
        if key in KNOWN and key not in phrases and key not in lengths and key not in ("a", "an"):
            gap.append(key)
            start += 1
            continue
        end, (kind, detail) = _match(tokens, start, lexicon, items)
        if kind == "idiom":
            gap += keys[start:end]
        else:
            if kind == "verb":  # "Ann paints" is read as "Ann has painting"
                kind, gap = "value", [*gap, "has"]
            items.append(Item(kind, detail, gap, start, end))
            gap = []
            if kind == "value" and _ends_a_sentence(tokens, end):
                items.append(Item("stop", None, [], end, end))
        start = end
    return items


def _ends_a_sentence(tokens: Tokens, end: int) -> bool:
    """Whether a value's own full stop is also its sentence's: "at 9 a.m. Bob has"."""
    written = tokens.written
    return written[end - 1][-1] == "." and end < len(written) and written[end].istitle()


def _match(tokens: Tokens, start: int, lexicon: Lexicon, items: list[Item]) -> Match:
    keys = tokens.keys
    key = keys[start]
    is_counting = key[0].isdigit() or key in _BEFORE_AN_AMOUNT
    own = _own_words(tokens, start, lexicon) if key in lexicon.lengths else None
    if (
        is_counting
        and not (own and keys[start - 1] == ":")
        and (counted := _counted(tokens, start, lexicon, items, own))
    ):
        return counted
    phrase = _phrase(keys, start)
    if phrase and phrase[1].kind in COUNTING_FROM and not (items and items[-1].kind == "ordinal"):
        phrase = None
    elif phrase and phrase[1].kind in COUNTING_FROM and (inner := _phrase(keys, phrase[0] - 1)):
        phrase = None if inner[0] > phrase[0] else phrase  # "the 1st house is on the left of"
    if own and not (phrase and phrase[0] > own[0] and keys[start - 1] != ":"):
        return own
    if key == "." and _is_abbreviation(tokens, start):
        return start + 1, _FILLER
    return phrase or (start + 1, _single(tokens, start, lexicon))


def _phrase(keys: list[str], start: int) -> tuple[int, Sense] | None:
    table = senses()
    for length in phrase_lengths().get(keys[start], ()):
        if start + length <= len(keys) and (
            sense := table.get(tuple(keys[start : start + length]))
        ):
            return start + length, sense
    return None


def _own_words(tokens: Tokens, start: int, lexicon: Lexicon) -> Match | None:
    """The value, or the heading, that starts here."""
    keys = tokens.keys
    for length in lexicon.lengths[keys[start]]:
        end = start + length
        if end > len(keys):
            continue
        run = tuple(keys[start:end])
        values = lexicon.values.get(run)
        if run in lexicon.headings:
            is_value = values and any(v.name == tokens.written[start] for v in values)
            if keys[end : end + 1] == [":"] or (length > 1 and not values):
                return end, _FILLER
            if values and not is_value and length == 1:
                return end, _FILLER
        if length == 1 and _is_a_place(keys, start, lexicon):
            continue
        if values and (length > 1 or _is_meant(tokens, start, values, lexicon)):
            return end, ("value", values)
    return None


def _is_a_place(keys: list[str], start: int, lexicon: Lexicon) -> bool:
    """Whether the words are like "the 3rd house", even if "3rd" is also a value."""
    positions = lexicon.layout.positions
    then = keys[start + 1 : start + 4]
    if not (positions and then[:1] == [positions.noun]) and then != ["in", "order", "of"]:
        return False
    sense = senses().get((keys[start],))
    is_a_place = ordinal_of(keys[start]) or (sense and sense.kind == "spot name")
    return bool(is_a_place) and keys[start - 1] != ":"


def _is_meant(tokens: Tokens, start: int, values: list[Value], lexicon: Lexicon) -> bool:
    """Tell a value such as "A" or "Will" from the common word, by its capital or its company."""
    key, written = tokens.keys[start], tokens.written[start]
    before = tokens.keys[start - 1] if start else ""
    if (key not in PLAIN and key not in _TOO_COMMON) or before == ":":
        return True
    if written.islower():
        if key in english.DETERMINERS or key in ("and", "or", "not"):
            return before in english.DETERMINERS and any(v.name == written for v in values)
        is_labelled = singular(before) in lexicon.heading_words
        return is_labelled or (key != "one" and before in english.PREPOSITIONS | {"the"})
    if key in english.DETERMINERS and start == 0:
        then = tokens.keys[1] if len(tokens.keys) > 1 else "."
        return then in PLAIN or then in VERBS or then in (".", ",", "and", "or", "nor")
    return True


def _is_abbreviation(tokens: Tokens, stop: int) -> bool:
    before = tokens.keys[stop - 1] if stop else ""
    then = tokens.written[stop + 1] if stop + 1 < len(tokens.keys) else ""
    if before in english.TITLES or (before == "no" and then.isdigit()):
        return True
    return then.islower() and (before in english.ABBREVIATIONS or before in UNITS)


def _counted(
    tokens: Tokens, start: int, lexicon: Lexicon, items: list[Item], own: Match | None
) -> Match | None:
    """A number that measures a distance or counts the things listed, and so is no value."""
    keys = tokens.keys
    before = keys[start - 1] if start else ""
    then = keys[start + 1 : start + 4]
    if keys[start].isdigit() and then:
        if then[0] in ("different", "distinct", "separate"):
            return start + 1, _FILLER
        is_everyone = before in ("the", "all") and number_of(keys[start]) == lexicon.layout.size
        if is_everyone and start == 1 and {"are", "were", "will"}.intersection(then[1:]):
            return start + 1, ("roll call", None)
    found = _amount(keys, start, lexicon)
    if not found:
        return None
    end, amount = found
    if keys[start] in ("a", "an") and (not amount.unit or before in english.PREPOSITIONS - {"by"}):
        return None
    if before == "the" and keys[start] == "one":
        return None
    if items and items[-1].kind == "separated" and amount.unit:
        return end, ("amount", amount)
    if before == "by" and amount.unit and any(item.kind == "than" for item in items[-3:]):
        return end, ("by", amount)
    after = end
    while after < min(end + 3, len(keys)) and (
        keys[after] in ("to", "on", "the", "over", "further", "farther")
        or (keys[after] in VERBS | COPULAS and "between" in keys[after + 1 : after + 3])
    ):
        if keys[after] in ("over", "further", "farther") and keys[after + 1 : after + 2] != ["to"]:
            break
        after += 1
    phrase = _phrase(keys, after) if after < len(keys) else None
    if (
        not phrase
        and keys[end : end + 1] == ["of" if before == "within" else "from"]
        and amount.unit in lexicon.places
    ):
        return end + 1, ("distance from", amount)
    if not phrase or phrase[1].kind not in _MEASURED:
        return None
    if keys[start] in ("no", "nobody") and not phrase[1].kind.startswith("between"):
        return None
    is_a_name = before in lexicon.places or (own and before not in COPULAS and before != "not")
    if phrase[1].kind != "comparative" and not amount.unit and is_a_name:
        return None
    if own and amount.unit and not _is_unit(amount.unit, lexicon):
        return None
    return after, ("amount", amount)


def _amount(keys: list[str], start: int, lexicon: Lexicon) -> tuple[int, Amount] | None:
    """A number with its unit: "$5", "3 million", "half an hour", "2 tenths of a point"."""
    end, unit = start + 1, None
    number = {"a": 1, "an": 1, "no": 0, "nobody": 0}.get(keys[start], number_of(keys[start]))
    if keys[start] in _CURRENCIES and end < len(keys):
        number, unit, end = number_of(keys[end]), keys[start], end + 1
    elif keys[start] == "half" and keys[end : end + 1] in (["a"], ["an"]):
        number, end = Fraction(1, 2), end + 1
    elif keys[start] == "nobody" or keys[start : start + 2] == ["no", "one"]:
        return end + (keys[start] == "no"), Amount(0, "person")
    if number is None:
        return None
    while end < min(len(keys), start + 4) and singular(keys[end]) in MULTIPLIERS:
        number *= MULTIPLIERS[singular(keys[end])]
        end += 3 if keys[end + 1 : end + 3] in (["of", "a"], ["of", "an"]) else 1
    if keys[end : end + 1] == ["other"]:
        end += 1
    if unit is None and end < len(keys) and keys[end] != "times":
        word = singular(keys[end])
        is_noun = word != keys[end] and keys[end] not in KNOWN and keys[end] not in phrase_lengths()
        if is_noun or _is_unit(word, lexicon):
            unit, end = word, end + 1
            if keys[end : end + 1] == ["."] and word in UNITS and len(word) < 4:
                end += 1
    return end, Amount(number, unit)


def _is_unit(word: str, lexicon: Lexicon) -> bool:
    if word in UNITS or word in lexicon.places or word in PEOPLE:
        return True
    return word not in KNOWN and any(root(word) in lexicon.cues[name] for name in lexicon.scales)


def _single(tokens: Tokens, start: int, lexicon: Lexicon) -> tuple[str, object]:
    """What a word is that starts no phrase and no value."""
    keys = tokens.keys
    key = keys[start]
    then = keys[start + 1] if start + 1 < len(keys) else ""
    if key == "as" and keys[start + 2 : start + 3] == ["as"] and then not in lexicon.lengths:
        return _word()  # "as old as"
    if key in KNOWN or key in _HARMLESS_MARKS:
        return _FILLER
    if key == "one":
        is_number = start and keys[start - 1] in lexicon.places | {"number"}
        if ("1",) in lexicon.values and then and _is_unit(singular(then), lexicon):
            return "value", lexicon.values["1",]
        return ("number", 1) if is_number and then not in PLAIN | VERBS - {"is"} else _FILLER
    if (place := ordinal_of(key)) is not None:
        return "ordinal", place
    if (number := number_of(key)) is not None:
        return "number", number
    if key == "right" and (phrase := _phrase(keys, start + 1) if then else None):
        return Sense("directly") if phrase[1].kind in ("order", "next to", "between") else _word()
    if key == "no" and then:
        is_numbering = then == "." or then.isdigit()
        sense = senses().get((then,))
        is_denial = then in lexicon.lengths or (sense and sense.kind == "comparative")
        return _FILLER if is_numbering else Sense("not") if is_denial else _word()
    if key == "left" and not lexicon.layout.positions and keys[start - 1] not in PLAIN - {"who"}:
        return _FILLER
    if singular(key) in lexicon.heading_words:
        return _FILLER
    is_superlative = key.endswith("est") and len(key) > 5 and key not in english.NOT_SUPERLATIVES
    if key in _DEGREES and then in lexicon.lengths:
        return _word()  # "very tall" is not "tall"
    if key in ("they", "we") and keys[start - 1] in english.RELATIVES:
        return _FILLER
    if key in MATTER or not key[0].isalpha() or (key == "pm" and keys[start - 1][0].isdigit()):
        return _word()
    values, misspelt = lexicon.loosely(key)
    if values and not _takes_an_object(keys, start, lexicon):
        is_verb = key.endswith("s") and all(singular(v.name) == v.name for v in values)
        return "verb" if is_verb and key not in english.PEOPLE else "value", values
    if tokens.written[start][0].isupper() and (parts := lexicon.named_in_part(key)):
        return "value", parts
    if misspelt or is_superlative:
        return "word", misspelt
    return _FILLER


def _word() -> tuple[str, None]:
    return "word", None


def _takes_an_object(keys: list[str], start: int, lexicon: Lexicon) -> bool:
    """Whether the word is the verb of a value just after it, as in "paints the red house"."""
    if not keys[start].endswith(("s", "ing")):
        return False
    then = [key for key in keys[start + 1 : start + 3] if key not in english.DETERMINERS]
    return bool(then) and then[0] in lexicon.lengths and then[0] not in KNOWN
