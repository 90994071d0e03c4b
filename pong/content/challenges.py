"""Challenges, which are drills or puzzle rooms. docs/making.md describes their files."""

import math
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from pong.content.arenas import MOST_SHAPES, Arena, Shape
from pong.content.base import Line, Part, Point, Title, ranged
from pong.content.cast import WithPaddle
from pong.court import COURT_HEIGHT
from pong.fields import Count, Number, conflict, option
from pong.storage.book import Medal

# What each medal takes, the best first.
_SHARE_OF_HITS: dict[Medal, float] = {"gold": 0.85, "silver": 0.66, "bronze": 0.5}
_BALLS_OVER_PAR: dict[Medal, int] = {"gold": 0, "silver": 1, "bronze": 3}

_Walls = Annotated[Count, Field(ge=0, le=4)]


class Target(Part):
    """What a return in a drill has to do. With nothing set, any return will do."""

    top: Number = ranged(0, 0, COURT_HEIGHT)  # of the zone at the far end
    bottom: Number = ranged(COURT_HEIGHT, 0, COURT_HEIGHT)
    walls: _Walls | None = None  # how many it must meet on the way, if that matters
    least_scale: Number = ranged(1, 1, 10)  # a speed gate at the net

    @property
    def asks_nothing(self) -> bool:
        """Whether any return meets this target."""
        is_whole_goal = self.top == 0 and self.bottom == COURT_HEIGHT
        return is_whole_goal and self.walls is None and self.least_scale == 1

    def is_met(self, y: float, walls: int, scale: float) -> bool:
        """Say whether a shot of this scale, which met `walls` walls and arrived at `y`, counts."""
        if self.walls is not None and walls != self.walls:
            return False
        return self.top <= y <= self.bottom and scale >= self.least_scale

    def upside_down(self) -> "Target":
        """Return the same target, with the top and the bottom of the court swapped."""
        top = COURT_HEIGHT - self.bottom
        bottom = COURT_HEIGHT - self.top
        return self.model_copy(update={"top": top, "bottom": bottom})


class Feed(Part):
    """One ball that the machine sends to the player."""

    y: Number = ranged(360, 30, COURT_HEIGHT - 30)  # where it reaches the paddle
    target: Target = Field(default_factory=Target)
    start: Annotated[Number, Field(ge=30, le=COURT_HEIGHT - 30)] | None = None  # by default, level
    wall: Count = ranged(0, -1, 1)  # -1 to come off the top wall, +1 off the bottom one
    speed: Number = ranged(520, 250, 1400)  # px/s, across the court
    follows: Annotated[Number, Field(ge=0.2, le=5)] | None = None  # seconds after the ball before
    lesson: Line = ""

    def upside_down(self) -> "Feed":
        """Return the same feed, with the top and the bottom of the court swapped."""
        flipped = {
            "y": COURT_HEIGHT - self.y,
            "start": None if self.start is None else COURT_HEIGHT - self.start,
            "wall": -self.wall,
            "target": self.target.upside_down(),
        }
        return self.model_copy(update=flipped)


class Challenge(Arena, WithPaddle):
    """What a drill and a room share: a machine feeds the balls, and the player aims them."""

    KIND = "challenge"
    BOTH_ENDS = False
    set: Title = "Your own"
    hint: Line = ""
    feed: Annotated[tuple[Feed, ...], Field(min_length=1, max_length=24)]

    @property
    def needed(self) -> dict[Medal, int]:
        """What each medal takes, the best first: a drill's least hits, or a room's most balls."""
        raise NotImplementedError


class Drill(Challenge):
    """A row of feeds, each with a target of its own. The more hits, the better the medal."""

    upside_down: bool = option("switch", False, "", "")  # each feed comes again, mirrored
    shows_spot: bool = option("switch", False, "", "")  # before the ball arrives, not only after

    @model_validator(mode="before")
    @classmethod
    def _is_no_room(cls, tables: dict[str, Any]) -> dict[str, Any]:
        if any(tables.get(key) for key in ("ring", "ball", "bumper")):
            raise conflict("par is missing: a challenge with rings, balls or bumpers is a room")
        return _without_keys_of(Room, tables)

    @property
    def feeds(self) -> list[Feed]:
        """Every ball of the drill, in the order of play, with the mirrored ones."""
        feeds = []
        for burst in self._bursts():
            feeds += burst
            if self.upside_down:
                feeds += [feed.upside_down() for feed in burst]
        return feeds

    @property
    def needed(self) -> dict[Medal, int]:
        balls = len(self.feeds)
        return {medal: math.ceil(share * balls) for medal, share in _SHARE_OF_HITS.items()}

    def medal(self, hits: int) -> Medal | None:
        """Return the medal for meeting this many targets, if there is one."""
        for medal, least_hits in self.needed.items():
            if hits >= least_hits:
                return medal
        return None

    def _bursts(self) -> list[list[Feed]]:
        """Group the feeds, so that a ball stays with those that follow it closely."""
        bursts: list[list[Feed]] = []
        for feed in self.feed:
            if bursts and feed.follows is not None:
                bursts[-1].append(feed)
            else:
                bursts.append([feed])
        return bursts


class RoomShape(Shape):
    """A bumper, a brick or a door in a room."""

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
    """A ball that lies still in a room until it is knocked."""

    at: Point
    radius: Number = ranged(40, 9, 100)
    mass: Number = ranged(1, 0.2, 10)  # where the fed ball's is 1


class Room(Challenge):
    """A puzzle: break every brick and hit every ring. The fewer balls, the better the medal."""

    par: Count = ranged(0, 0, 6)  # the balls that gold allows
    gate: Number = ranged(1, 1, 10)  # the least scale that gets past the net
    bumper: Annotated[tuple[RoomShape, ...], Field(max_length=MOST_SHAPES)] = ()
    ring: Annotated[tuple[Ring, ...], Field(max_length=8)] = ()
    ball: Annotated[tuple[RestingBall, ...], Field(max_length=4)] = ()

    @model_validator(mode="before")
    @classmethod
    def _is_no_drill(cls, tables: dict[str, Any]) -> dict[str, Any]:
        return _without_keys_of(Drill, tables)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        has_bricks = any(shape.hits for shape in self.bumper)
        if not self.ring and not has_bricks:
            raise conflict("a room needs something to do: a [[ring]], or a [[bumper]] with hits")
        rings = len(self.ring)
        if any(shape.opened_by > rings for shape in self.bumper):
            raise conflict(f"opened_by must be the number of a ring, and there are {rings}")
        return self

    @property
    def needed(self) -> dict[Medal, int]:
        return {medal: self.par + spare for medal, spare in _BALLS_OVER_PAR.items()}

    def medal(self, balls: int) -> Medal | None:
        """Return the medal for solving the room with this many balls, if there is one."""
        for medal, most_balls in self.needed.items():
            if balls <= most_balls:
                return medal
        return None


def drill_or_room(tables: dict[str, Any]) -> type[Drill] | type[Room]:
    """Choose the type for a challenge's file. A `par` above 0 makes it a room."""
    has_no_par = tables.get("par", 0) in (0, "0")  # a number may be in quotes
    return Drill if has_no_par else Room


def _without_keys_of(other: type[Challenge], tables: dict[str, Any]) -> dict[str, Any]:
    """Drop the keys that only the other type has. A file may give them, and they do nothing."""
    unused = other.model_fields.keys() - Challenge.model_fields.keys()
    return {key: value for key, value in tables.items() if key not in unused}
