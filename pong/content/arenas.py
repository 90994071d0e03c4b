"""Arenas: bumpers, bricks, goal zones and a look. docs/making.md describes their files."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from pong.content.base import ColourCode, Content, Part, Point, ranged
from pong.content.palette import LEAST_CONTRAST, NIGHT, Theme, contrast, from_code, mixed
from pong.court import COURT_HEIGHT, COURT_WIDTH
from pong.fields import ANY_CASE, Count, Number, conflict, option
from pong.physics.vector import Vec2

MOST_SHAPES = 200


class Shape(Part):
    start: Point
    end: Point | None = None  # a round one has none
    radius: Number = ranged(20, 2, 1000)
    hits: Count = ranged(0, 0, 9)  # a brick is gone after this many; at 0 it stays
    upside_down: bool = option("switch", False, "", "")  # whether it has a twin at the other wall

    @property
    def can_go(self) -> bool:
        return self.hits > 0

    def images(self, *, both_ends: bool) -> list[tuple[Vec2, Vec2]]:
        """Its ends, and those of its mirror images. One on an axis is its own image."""
        images: dict[frozenset[Vec2], tuple[Vec2, Vec2]] = {}
        for across in (False, True)[: 1 + both_ends]:
            for down in (False, True)[: 1 + self.upside_down]:
                start, end = (
                    Vec2(COURT_WIDTH - x if across else x, COURT_HEIGHT - y if down else y)
                    for x, y in (self.start, self.end or self.start)
                )
                images.setdefault(frozenset((start, end)), (start, end))
        return list(images.values())


class Goal(Part):
    top: Number = ranged(0, 0, COURT_HEIGHT)
    bottom: Number = ranged(COURT_HEIGHT, 0, COURT_HEIGHT)
    points: Count = ranged(2, 1, 3)

    @model_validator(mode="after")
    def _has_height(self) -> Self:
        if self.top >= self.bottom:
            raise conflict(
                f"top ({self.top:g}) must be less than bottom ({self.bottom:g}): y runs down"
            )
        return self


class Look(Part):
    court: ColourCode = "#0b0e17"
    accent: ColourCode = "#5f7bd0"  # of the lines, the backdrop and the bumpers
    backdrop: Annotated[
        Literal["plain", "rings", "grid", "stars", "waves", "rays", "hills", "dots", "stripes"],
        ANY_CASE,
    ] = option("choice", "rings", "", "")

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if contrast(NIGHT.quiet, from_code(self.court)) < LEAST_CONTRAST + 0.7:
            raise conflict(f"court ({self.court}) is too light for text to be read on it")
        return self

    @property
    def theme(self) -> Theme:
        court, accent = from_code(self.court), from_code(self.accent)
        return replace(NIGHT, court=court, line=mixed(court, accent, 0.3), accent=accent)


class Arena(Content):
    KIND = "arena"
    BOTH_ENDS: ClassVar[bool] = True  # whether each shape is mirrored to the other end
    bumper: Annotated[tuple[Shape, ...], Field(max_length=MOST_SHAPES)] = ()
    goal: Annotated[tuple[Goal, ...], Field(max_length=8)] = ()
    look: Look = Field(default_factory=Look)

    def points_at(self, y: float) -> int:
        """What a goal at this height is worth."""
        if not self.goal:
            return 1
        return max([zone.points for zone in self.goal if zone.top <= y <= zone.bottom], default=1)
