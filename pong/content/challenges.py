"""Challenges, which are drills or puzzle rooms. docs/making.md describes their files.

A "feed" is one ball that a machine sends to the player. A drill gives each feed a target. A room
has rings to hit and bricks to break, and its "par" is the most balls that win gold.
"""

import math
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from pong.content.arenas import MOST_SHAPES, Arena, Shape
from pong.content.base import Line, Part, Point, Title, described, ranged, switch
from pong.content.cast import WithPaddle
from pong.court import COURT_HEIGHT
from pong.fields import Count, Number, conflict
from pong.storage.book import Medal

# What each medal takes, the best first.
_SHARE_OF_HITS: dict[Medal, float] = {"gold": 0.85, "silver": 0.66, "bronze": 0.5}
_BALLS_OVER_PAR: dict[Medal, int] = {"gold": 0, "silver": 1, "bronze": 3}

_Walls = Annotated[Count, Field(ge=0, le=4)]


class Target(Part):
    """What a return in a drill has to do. With nothing set, any return will do."""

    top: Number = ranged(
        0, (0, COURT_HEIGHT), "The y of the upper edge of the zone to hit at the far end, in px."
    )
    bottom: Number = ranged(
        COURT_HEIGHT, (0, COURT_HEIGHT), "The y of that zone's lower edge, in px."
    )
    walls: _Walls | None = described(
        None, "Exactly how many walls the return must meet. Leave it out if any number will do."
    )
    least_scale: Number = ranged(
        1, (1, 10), "A speed gate at the net: the least scale that the return must have."
    )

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

    y: Number = ranged(
        360, (30, COURT_HEIGHT - 30), "The y at which the ball reaches your paddle, in px."
    )
    target: Target = Field(
        default_factory=Target,
        description="In a drill, what the return must do. With no target, any return will do.",
    )
    start: Annotated[Number, Field(ge=30, le=COURT_HEIGHT - 30)] | None = described(
        None, "The y at which the ball sets out, in px. Leave it out to use the same as y."
    )
    wall: Count = ranged(
        0, (-1, 1), "The wall that it comes off: -1 is the top, 1 is the bottom, and 0 is neither."
    )
    speed: Number = ranged(520, (250, 1400), "Its speed across the court, in px/s.")
    follows: Annotated[Number, Field(ge=0.2, le=5)] | None = described(
        None,
        "In a drill, the seconds after the ball before. Leave it out to wait until that is done.",
    )
    lesson: Line = described("", "A line to show with this ball.")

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
    SERVES = False
    set: Title = described(
        "Your own",
        "Its heading in Challenges, if it comes with the game. A pack's are under the pack's name.",
    )
    hint: Line = described("", "A line of help, for a player who is stuck.")
    feed: Annotated[tuple[Feed, ...], Field(min_length=1, max_length=24)] = Field(
        description="A ball that the machine sends. In a room, the feeds come round and round."
    )

    @property
    def needed(self) -> dict[Medal, int]:
        """What each medal takes, the best first: a drill's least hits, or a room's most balls."""
        raise NotImplementedError


class Drill(Challenge):
    """A row of feeds, each with a target of its own. The more hits, the better the medal."""

    upside_down: bool = switch(
        False, "In a drill, whether each feed comes again, mirrored from top to bottom."
    )
    shows_spot: bool = switch(
        False, "In a drill, whether the right part of the paddle is marked before the ball arrives."
    )

    @model_validator(mode="before")
    @classmethod
    def _is_no_room(cls, tables: dict[str, Any]) -> dict[str, Any]:
        """Refuse a drill that has a room's rings, balls or bumpers. Drop a room's other keys."""
        if any(tables.get(key) for key in ("ring", "ball", "bumper")):
            raise conflict("par is missing: a challenge with rings, balls or bumpers is a room")
        return _without_keys_of(Room, tables)

    @property
    def feeds(self) -> list[Feed]:
        """Every ball of the drill, in the order of play, with the mirrored ones."""
        feeds = []
        for burst in self._bursts():  # a run of balls that come close together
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
            seconds_after_the_last = feed.follows  # None if it waits until the last is done
            if bursts and seconds_after_the_last is not None:
                bursts[-1].append(feed)
            else:
                bursts.append([feed])
        return bursts


class RoomShape(Shape):
    """A bumper, a brick or a door in a room."""

    opened_by: Count = ranged(
        0,
        (0, 8),
        "Makes it a door, which goes when the ring with this number is hit. The first ring is 1.",
    )

    @property
    def can_go(self) -> bool:
        return self.hits > 0 or self.opened_by > 0


class Ring(Part):
    """A target in a room, which the ball passes through."""

    at: Point = Field(description="Its centre, as [x, y] in px.")
    radius: Number = ranged(50, (10, 300), "Its radius, in px.")
    walls: _Walls = described(0, "The least number of times that the ball must have bounced first.")
    for_resting: bool = switch(
        False, "Whether only a resting ball counts, once it has been knocked."
    )


class RestingBall(Part):
    """A ball that lies still in a room until it is knocked."""

    at: Point = Field(description="Its centre, as [x, y] in px.")
    radius: Number = ranged(40, (9, 100), "Its radius, in px.")
    mass: Number = ranged(1, (0.2, 10), "Its mass, where that of the ball that you hit is 1.")


class Room(Challenge):
    """A puzzle: break every brick and hit every ring. The fewer balls, the better the medal."""

    par: Count = ranged(
        0,
        (0, 6),
        "The most balls that win gold. Above 0 the challenge is a room, and at 0 it is a drill.",
    )
    gate: Number = ranged(1, (1, 10), "In a room, the least scale that gets a shot past the net.")
    bumper: Annotated[tuple[RoomShape, ...], Field(max_length=MOST_SHAPES)] = described(
        (), "In a room, a bumper, a brick to break or a door. It is not mirrored to the other end."
    )
    ring: Annotated[tuple[Ring, ...], Field(max_length=8)] = described(
        (), "In a room, a ring that the ball must pass through."
    )
    ball: Annotated[tuple[RestingBall, ...], Field(max_length=4)] = described(
        (), "In a room, a ball that lies at rest until it is knocked."
    )

    @model_validator(mode="before")
    @classmethod
    def _is_no_drill(cls, tables: dict[str, Any]) -> dict[str, Any]:
        return _without_keys_of(Drill, tables)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        """Refuse a room with nothing to do, or with a door that is opened by a ring it lacks."""
        has_bricks = any(shape.hits for shape in self.bumper)  # a brick breaks after its `hits`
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
