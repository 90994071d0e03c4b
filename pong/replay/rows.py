"""The rows of a replay's tracks, and the range of each of their columns.

The file stores a row as a list, so the order of a row's fields is part of the format. Every row
starts with its tick. Kinds of pickup and of shape are any names, so that a later game's can still
be drawn.
"""

from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from pydantic import AfterValidator, Field, GetCoreSchemaHandler, GetPydanticSchema

from pong.court import Side
from pong.physics.world import TICK_RATE
from pong.storage.names import printable

MOST_TICKS = 2 * 3600 * TICK_RATE  # two hours
LONGEST_NAME = 40
LARGEST_NUMBER = 1e6


def _require_printable(text: str) -> str:
    if printable(text) != text:
        raise ValueError("holds a character that can't be printed")
    return text


def _list_schema(row_type: Any, handler: GetCoreSchemaHandler) -> Any:
    """Return a schema that checks a list column by column, and makes a `row_type` of it.

    Pydantic's own schema for a NamedTuple would also take a row that is written as an object.
    """
    column_types = tuple(get_type_hints(row_type, include_extras=True).values())
    plain_row = tuple[column_types]  # type: ignore[valid-type]
    return handler.generate_schema(Annotated[plain_row, AfterValidator(row_type._make)])


Count = Annotated[int, Field(ge=0, le=2 * MOST_TICKS)]
Tick = Count
DeflectionIndex = Count  # a place in `Header.deflections`
Number = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Place = Annotated[float, Field(ge=-2000, le=4000)]  # px, on the court or near it
Size = Annotated[float, Field(ge=0, le=2000)]  # px
Gap = Annotated[float, Field(ge=0, le=4000)]  # px
Scale = Annotated[float, Field(ge=0, le=LARGEST_NUMBER)]
Share = Annotated[float, Field(ge=-1, le=1)]
Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_require_printable)]

_Item = TypeVar("_Item")
Few = Annotated[list[_Item], Field(max_length=256, fail_fast=True)]
Many = Annotated[list[_Item], Field(max_length=1024, fail_fast=True)]
AsList = Annotated[_Item, GetPydanticSchema(_list_schema)]  # a NamedTuple, stored as a list


class BumperEntry(NamedTuple):
    """A bumper covers all within `radius` of the line from its start to its end."""

    start_x: Place
    start_y: Place
    end_x: Place
    end_y: Place
    radius: Size


class PieceEntry(NamedTuple):
    """A piece is a bumper that can go, such as a brick."""

    kind: Name
    start_x: Place
    start_y: Place
    end_x: Place
    end_y: Place
    radius: Size
    hits: Count  # that it takes when it is whole


class ZoneEntry(NamedTuple):
    """A zone is a stretch of the goal line in which a goal is worth `points`."""

    top: Place
    bottom: Place
    points: Count


class PickupEntry(NamedTuple):
    kind: Name
    x: Place
    y: Place


class EffectEntry(NamedTuple):
    """An effect is a power-up that is in force."""

    kind: Name
    owner: Side
    starts: Tick
    ends: Tick
    ball: Count  # the id of the ball that it is on, or 0


class MissEntry(NamedTuple):
    """A miss is the moment at which a ball came nearest to the paddle that it passed."""

    gap: Gap
    ball_x: Place
    ball_y: Place
    paddle_y: Place


# Each of these rows holds until the next one of its track.


class BoardRow(NamedTuple):
    """The scoreboard shows this. `View` describes the fields."""

    tick: Tick
    left_points: Count
    right_points: Count
    rally: Count
    beat: Count
    receiver: Side
    winner: Side | None
    overtime: Share

    @property
    def score(self) -> tuple[int, int]:
        return self.left_points, self.right_points


class PaddleRow(NamedTuple):
    """A paddle has its centre here, and goes on from here by its player's moves."""

    tick: Tick
    x: Place
    y: Place
    length: Size
    width: Size
    deflection_index: DeflectionIndex


class CourseRow(NamedTuple):
    """A ball flies straight from here until its next course. `BallView` describes the fields."""

    tick: Tick
    ball: Count
    x: Place
    y: Place
    vx: Number
    vy: Number
    radius: Size
    hitter: Side | None
    heavy: bool
    ghost: bool
    hits_left: Count


class BallsRow(NamedTuple):
    tick: Tick
    ids: Few[Count]  # of the balls in play


class BumpersRow(NamedTuple):
    tick: Tick
    bumpers: Many[AsList[BumperEntry]]


class PickupsRow(NamedTuple):
    tick: Tick
    pickups: Few[AsList[PickupEntry]]


class EffectsRow(NamedTuple):
    tick: Tick
    effects: Few[AsList[EffectEntry]]


class WearRow(NamedTuple):
    tick: Tick
    hits_left: Annotated[str, Field(pattern=r"^[0-9]{0,1024}$")]  # a digit for each piece


# Each of these rows is one moment. `ball` is a ball's id, or 0 if no ball took part.


class RetuneRow(NamedTuple):
    """The deflection's settings were changed in the middle of the match."""

    tick: Tick
    deflection_index: DeflectionIndex


class ChecksumRow(NamedTuple):
    tick: Tick
    checksum: Name  # of the whole state of the match


class CountRow(NamedTuple):
    """The countdown to a serve reached a beat."""

    tick: Tick
    ball: Count
    beat: Count


class ServeRow(NamedTuple):
    tick: Tick
    ball: Count
    towards: Side


class ReturnRow(NamedTuple):
    """A paddle hit a ball back. `Returned` and `Shot` describe the fields."""

    tick: Tick
    ball: Count
    side: Side
    x: Place
    y: Place
    deflection_index: DeflectionIndex
    offset: Share
    motion: Share
    angle_degrees: Number
    scale: Scale
    speedup: Scale
    burst: bool
    incoming_vx: Number
    incoming_vy: Number
    shot_vx: Number  # as the deflection gave it
    shot_vy: Number
    leaving_vx: Number  # after the speed-up and the guard
    leaving_vy: Number


class BounceRow(NamedTuple):
    tick: Tick
    ball: Count
    off: Name  # "wall", "bumper" or "ball"
    x: Place
    y: Place
    normal_x: Share
    normal_y: Share


class TakeRow(NamedTuple):
    """A ball took a pickup for a side."""

    tick: Tick
    ball: Count
    side: Side
    kind: Name
    x: Place
    y: Place


class GoalRow(NamedTuple):
    tick: Tick
    ball: Count
    scorer: Side
    x: Place
    y: Place
    rally: Count  # returns since the serve
    miss: AsList[MissEntry] | None


class WorthRow(NamedTuple):
    """The goal with the same tick and ball was worth more than one point."""

    tick: Tick
    ball: Count
    points: Count


class WinRow(NamedTuple):
    tick: Tick
    ball: Count
    winner: Side
