"""Cheryl's Birthday: Albert is told the month, Bernard the day, and they reason aloud.

Each statement is a test on a date: could it have been said truthfully, were that the birthday?
Everyone hears it, so the dates that fail are gone before the next statement is made.

Why crossing out May 19 and June 18 gets stuck: that uses only "Bernard does not know". Albert
says more. He *knows* that Bernard cannot know, and he sees only the month, so no date in his
month has a day of its own. That rules out all of May and June, not just May 19 and June 18.
"""

from typing import NamedTuple


class Date(NamedTuple):
    month: str
    day: int

    def __str__(self) -> str:
        return f"{self.month} {self.day}"


DAYS = {"May": [15, 16, 19], "June": [17, 18], "July": [14, 16], "August": [14, 15, 17]}
DATES = [Date(month, day) for month, days in DAYS.items() for day in days]


def albert_considers(birthday: Date, dates: list[Date]) -> list[Date]:
    """The dates that Albert, who has the month, cannot tell from the birthday."""
    return [date for date in dates if date.month == birthday.month]


def bernard_considers(birthday: Date, dates: list[Date]) -> list[Date]:
    """The dates that Bernard, who has the day, cannot tell from the birthday."""
    return [date for date in dates if date.day == birthday.day]


def knows(considered: list[Date]) -> bool:
    """To know the birthday is to have just one date left to consider."""
    return len(considered) == 1


def alberts_first_statement(birthday: Date, dates: list[Date]) -> bool:
    """I don't know when the birthday is, but I know that Bernard does not know either."""
    considered = albert_considers(birthday, dates)
    bernard_might_know = any(knows(bernard_considers(date, dates)) for date in considered)
    return not knows(considered) and not bernard_might_know


def bernards_statement(birthday: Date, dates: list[Date]) -> bool:
    """At first I didn't know when the birthday is, but now I know."""
    knew_at_first = knows(bernard_considers(birthday, DATES))
    return not knew_at_first and knows(bernard_considers(birthday, dates))


def alberts_second_statement(birthday: Date, dates: list[Date]) -> bool:
    """Then I also know when the birthday is."""
    return knows(albert_considers(birthday, dates))


def dates_left() -> list[list[Date]]:
    """Cheryl's list, then the dates that are left after each statement."""
    left = [DATES]
    for statement in (alberts_first_statement, bernards_statement, alberts_second_statement):
        left.append([date for date in left[-1] if statement(date, left[-1])])
    return left


def main() -> None:
    moments = ("At the start", "After Albert", "After Bernard", "After Albert again")
    left = dates_left()
    for moment, dates in zip(moments, left, strict=True):
        print(f"{moment}, {len(dates)} left: {', '.join(map(str, dates))}")
    [birthday] = left[-1]
    print(f"Cheryl's birthday is {birthday}")


if __name__ == "__main__":
    main()
