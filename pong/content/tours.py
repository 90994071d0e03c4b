"""Tours: a ladder of rivals. docs/making.md describes their files."""

from typing import Annotated

from pydantic import Field

from pong.content.base import Content, Line, Part, Reference, ranged
from pong.fields import Count, Number


class Stop(Part):
    """One match of a tour."""

    rival: Reference
    arena: Reference = "open"
    points: Count = ranged(5, 1, 21)
    challenge: Reference = ""  # that teaches the rival's weakness
    mercy: Number = ranged(1, 0.2, 5)  # what the rival's errors are multiplied by


class Tour(Content):
    """A lesson, and then rivals to beat one after another."""

    KIND = "tour"
    lesson: Reference = ""
    ending: Line = ""
    second_lap: Number = ranged(0.7, 0.2, 1)  # what each stop's mercy is then multiplied by
    stop: Annotated[tuple[Stop, ...], Field(min_length=1, max_length=12)]
