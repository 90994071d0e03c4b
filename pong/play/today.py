"""Today's run: Survival with a date as its seed, and the line and the link that share a result."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from pong.content.links import CANNOT_OPEN
from pong.play.activity import Context
from pong.play.survival import Survival
from pong.settings.faults import SettingsError, brief
from pong.storage.records import Score

_MOST_POINTS = 99_999  # which is more than a run of nothing but bull's-eyes scores
_MOST_AHEAD = timedelta(days=2)  # the world's time zones span 26 hours, and so up to three dates
_LINK_WORD = "today"


def today() -> date:
    """Return the date by this device's own clock and time zone."""
    return date.today()


class Dare(NamedTuple):
    """A day's run, and perhaps a score to beat in it."""

    day: date
    points: int | None = None

    @property
    def link(self) -> str:
        """What follows the # of a web address, such as "today/2026-03-14/1250"."""
        link = f"{_LINK_WORD}/{self.day}"
        return link if self.points is None else f"{link}/{self.points}"

    @property
    def command(self) -> str:
        command = f"pong today {self.day}"
        return command if self.points is None else f"{command} --beat {self.points}"


def read_dare(day: str | None, points: str | None, source: str) -> Dare:
    """Check a date and a score as they were written. With no date, the day is today.

    Raises a SettingsError that names `source` if either is bad.
    """
    try:
        return Dare(
            today() if day is None else _read_day(day),
            None if points is None else _read_points(points),
        )
    except ValueError as error:
        raise SettingsError(source, [str(error)]) from None


def dare_in_link(address: str) -> Dare | None:
    """Return what a link or a whole address opens, or None if it is no link to a day's run.

    Raises a SettingsError if it is one, but a bad one.
    """
    link = address.rpartition("#")[-1].strip()
    word, slash, rest = link.partition("/")
    if word != _LINK_WORD or not slash:
        return None
    day, _, points = rest.partition("/")
    return read_dare(day, points or None, CANNOT_OPEN)


def boast(day: date, score: Score) -> str:
    """Return a result in words. A link or a command follows them, to make one line for a chat.

    >>> boast(date(2026, 3, 14), Score(1250, "slowed game"))
    'Contact Pong 2026-03-14: 1,250 points, with help (slowed game). Beat it:'
    """
    helped = f", with help ({score.label})" if score.label else ""
    return f"Contact Pong {day}: {score.points:,} points{helped}. Beat it:"


def _read_day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise ValueError(f'"{brief(text)}" is not a date such as 2026-03-14') from None
    if day - today() > _MOST_AHEAD:
        raise ValueError(f"the run of {day} is still to come; on this device it is {today()}")
    return day


def _read_points(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) > _MOST_POINTS:
        allowed = f"a whole number from 0 to {_MOST_POINTS}"
        raise ValueError(f'the score to beat must be {allowed}, not "{brief(text)}"')
    return int(text)


def seed_of(day: date) -> int:
    """Return a day's seed.

    >>> seed_of(date(2026, 3, 14))
    20260314
    """
    return day.year * 10_000 + day.month * 100 + day.day


class DaysRun(Survival):
    """The run of one day. It keeps that day through midnight, and through every retry."""

    def __init__(self, context: Context, day: date) -> None:
        self.day = day
        super().__init__(context, seed_of(day))

    def restart(self) -> None:
        self._start(seed_of(self.day))

    def save_score(self, score: Score) -> None:
        """Keep it as the day's best. A run that can be learnt by heart is not for the top ten."""
        self.context.records.raise_day(self.day, score)
