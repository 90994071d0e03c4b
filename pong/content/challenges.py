"""Challenges, which are drills or puzzle rooms, and tours. docs/making.md describes their files."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from pong.content.arenas import MOST_SHAPES, Arena, Shape
from pong.content.base import Content, Line, Part, Point, Title, ranged
from pong.content.cast import STANDARD
from pong.court import COURT_HEIGHT
from pong.fields import Count, Number, conflict, option
from pong.storage.book import Medal

_SHARES: dict[Medal, float] = {"gold": 0.85, "silver": 0.66, "bronze": 0.5}  # of a drill's balls
_SPARE_BALLS: dict[Medal, int] = {"gold": 0, "silver": 1, "bronze": 3}  # over a room's par
_Name = Annotated[str, Field(max_length=400)]  # of another file, or its path from this one
_Walls = Annotated[Count, Field(ge=0, le=4)]


class Target(Part):
    """What a return in a drill has to do. With nothing set, any return will do."""

    top: Number = ranged(0, 0, COURT_HEIGHT)  # of the zone at the far end
    bottom: Number = ranged(COURT_HEIGHT, 0, COURT_HEIGHT)
    walls: _Walls | None = None  # how many it must meet on the way, if that matters
    least_scale: Number = ranged(1, 1, 10)  # a speed gate at the net

    @property
    def asks_nothing(self) -> bool:
        return (self.top, self.bottom, self.walls, self.least_scale) == (0, COURT_HEIGHT, None, 1)

    def is_met(self, y: float, walls: int, scale: float) -> bool:
        in_zone = self.top <= y <= self.bottom
        return in_zone and self.walls in (None, walls) and scale >= self.least_scale


class Feed(Part):
    y: Number = ranged(360, 30, COURT_HEIGHT - 30)  # where it reaches the paddle
    target: Target = Field(default_factory=Target)
    start: Annotated[Number, Field(ge=30, le=COURT_HEIGHT - 30)] | None = None  # by default, level
    wall: Count = ranged(0, -1, 1)  # -1 to come off the top wall, +1 off the bottom one
    speed: Number = ranged(520, 250, 1400)  # px/s, across the court
    follows: Annotated[Number, Field(ge=0.2, le=5)] | None = None  # seconds after the ball before
    lesson: Line = ""

    def upside_down(self) -> "Feed":
        zone = {"top": COURT_HEIGHT - self.target.bottom, "bottom": COURT_HEIGHT - self.target.top}
        start = None if self.start is None else COURT_HEIGHT - self.start
        flipped = {"y": COURT_HEIGHT - self.y, "start": start, "wall": -self.wall}
        return self.model_copy(update=flipped | {"target": self.target.model_copy(update=zone)})


class RoomShape(Shape):
    opened_by: Count = ranged(0, 0, 8)  # a door: it goes when the ring with this number is hit

    @property
    def can_go(self) -> bool:
        return self.hits > 0 or self.opened_by > 0


class Ring(Part):
    """A target in a room, which the ball passes through."""

    at: Point
    radius: Number = ranged(50, 10, 300)
    walls: _Walls = 0  # the least that the ball must have bounced first
    for_resting: bool = option("switch", False, "", "")  # only a knocked ball counts


class RestingBall(Part):
    at: Point
    radius: Number = ranged(40, 9, 100)
    mass: Number = ranged(1, 0.2, 10)  # where the fed ball's is 1


class Challenge(Arena):
    """With a `par` it is a room: break every brick and hit every ring. Without, it is a drill."""

    KIND = "challenge"
    BOTH_ENDS = False
    set: Title = "Your own"
    paddle: _Name = STANDARD
    hint: Line = ""
    feed: Annotated[tuple[Feed, ...], Field(min_length=1, max_length=24)]
    # A drill.
    upside_down: bool = option("switch", False, "", "")  # each feed comes again, mirrored
    shows_spot: bool = option("switch", False, "", "")  # before the ball arrives, not only after
    # A room. Its feeds come round and round.
    par: Count = ranged(0, 0, 6)
    gate: Number = ranged(1, 1, 10)  # the least scale that gets past the net
    bumper: Annotated[tuple[RoomShape, ...], Field(max_length=MOST_SHAPES)] = ()
    ring: Annotated[tuple[Ring, ...], Field(max_length=8)] = ()
    ball: Annotated[tuple[RestingBall, ...], Field(max_length=4)] = ()

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.par and not (self.ring or any(shape.hits for shape in self.bumper)):
            raise conflict("a room needs something to do: a [[ring]], or a [[bumper]] with hits")
        if not self.par and (self.ring or self.ball or self.bumper):
            raise conflict("par is missing: a challenge with rings, balls or bumpers is a room")
        if any(shape.opened_by > len(self.ring) for shape in self.bumper):
            raise conflict(
                f"opened_by must be the number of a ring, and there are {len(self.ring)}"
            )
        return self

    @property
    def feeds(self) -> list[Feed]:
        """In order. A ball that follows another is mirrored along with it."""
        groups: list[list[Feed]] = []
        for feed in self.feed:
            if feed.follows is None or not groups:
                groups.append([])
            groups[-1].append(feed)
        if self.upside_down:
            groups = [[*group, *map(Feed.upside_down, group)] for group in groups]
        return [feed for group in groups for feed in group]

    @property
    def needed(self) -> dict[Medal, int]:
        """For each medal, the best first: a drill's least hits, or a room's most balls."""
        if self.par:
            return {medal: self.par + spare for medal, spare in _SPARE_BALLS.items()}
        return {medal: math.ceil(share * len(self.feeds)) for medal, share in _SHARES.items()}

    def medal(self, count: int) -> Medal | None:
        sign = -1 if self.par else 1
        return next((medal for medal, at in self.needed.items() if sign * (count - at) >= 0), None)


class Stop(Part):
    rival: _Name
    arena: _Name = "open"
    points: Count = ranged(5, 1, 21)
    challenge: _Name = ""  # that teaches the rival's weakness
    mercy: Number = ranged(1, 0.2, 5)  # what the rival's errors are multiplied by


class Tour(Content):
    KIND = "tour"
    lesson: _Name = ""
    ending: Line = ""
    second_lap: Number = ranged(0.7, 0.2, 1)  # what each stop's mercy is then multiplied by
    stop: Annotated[tuple[Stop, ...], Field(min_length=1, max_length=12)]
