"""What a replay holds: the schema of its file, which docs/replays.md describes.

A track is a list of rows in order of time, and a row starts with its tick. Only what version 2
added has a default, which is how version 1 is read. Kinds of pickup and of shape are any names, so
that a later game's can still be drawn.
"""

from itertools import pairwise
from typing import Annotated, Any, Final, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from pong.court import Side
from pong.physics.world import TICK_RATE
from pong.storage.names import printable

FORMAT: Final = "contact-pong replay"
VERSION: Final = 2
MOST_TICKS = 2 * 3600 * TICK_RATE
LONGEST_NAME = 40
LARGEST_NUMBER = 1e6


def _printable(text: str) -> str:
    if printable(text) != text:
        raise ValueError("holds a character that can't be printed")
    return text


def _not_many(values: object) -> object:
    if isinstance(values, dict) and len(values) > 256:
        raise ValueError("has more than 256 keys")
    return values


def _in_order(rows: list[Any]) -> list[Any]:
    if any(before[0] > after[0] for before, after in pairwise(rows)):
        raise ValueError("its ticks are out of order")
    return rows


Count = Annotated[int, Field(ge=0, le=2 * MOST_TICKS)]
Tick = Count
Number = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Place = Annotated[float, Field(ge=-2000, le=4000)]  # px, on the court or near it
Size = Annotated[float, Field(ge=0, le=2000)]  # px
Gap = Annotated[float, Field(ge=0, le=4000)]  # px
Scale = Annotated[float, Field(ge=0, le=LARGEST_NUMBER)]
Share = Annotated[float, Field(ge=-1, le=1)]
Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_printable)]
_Digits = Annotated[str, Field(pattern=r"^[0-9]{0,1024}$")]
Table = Count  # a place in `Header.deflections`

_Row = TypeVar("_Row")
Few = Annotated[list[_Row], Field(max_length=256, fail_fast=True)]
Many = Annotated[list[_Row], Field(max_length=1024, fail_fast=True)]
Track = Annotated[list[_Row], Field(fail_fast=True), AfterValidator(_in_order)]
# Each row holds until the next, so there has to be a first.
State = Annotated[list[_Row], Field(min_length=1, fail_fast=True), AfterValidator(_in_order)]

# Settings as they were. They are not held to today's schema, which may have moved on.
_Value = bool | int | Number | Name | Few[Number] | Few[Name]
Values = Annotated[dict[Name, _Value], BeforeValidator(_not_many)]

# tick, left's points, right's points, rally, beat, receiver, winner, overtime
BoardRow = tuple[Tick, Count, Count, Count, Count, Side, Side | None, Share]
# tick, x, y, length, width, deflection
PaddleRow = tuple[Tick, Place, Place, Size, Size, Table]
# tick, ball, x, y, vx, vy, radius, hitter, heavy, ghost, hits left
CourseRow = tuple[Tick, Count, Place, Place, Number, Number, Size, Side | None, bool, bool, Count]
# tick, ball, side, x, y, deflection, offset, motion, angle, scale, speed-up, burst,
# and three velocities: incoming, the shot's, and the one that the ball left with
ReturnRow = tuple[
    Tick, Count, Side, Place, Place, Table, Share, Share, Number, Scale, Scale, bool,
    Number, Number, Number, Number, Number, Number,
]  # fmt: skip
# tick, ball, side, x, y, rally, and the miss: gap, the ball's x and y, the paddle's y
GoalRow = tuple[Tick, Count, Side, Place, Place, Count, tuple[Gap, Place, Place, Place] | None]


class _Part(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
        defer_build=True,  # keeps the schema out of the game's start-up
    )


class Header(_Part):
    """The file's first line: all that a list of replays needs, and the rules."""

    format: Literal["contact-pong replay"]
    version: Literal[1, 2]
    names: tuple[Name, Name]
    ticks: Annotated[int, Field(ge=0, le=MOST_TICKS)]
    score: tuple[Count, Count]
    winner: Side | None
    seed: int
    rules_version: Count
    rules: Values
    rule: Name | None  # what a user's own rule was called. It is only ever shown.
    deflections: Annotated[list[Values], Field(fail_fast=True)]
    gear: dict[Name, Any] | None = None  # the paddles and the arena, checked when they are used

    @property
    def seconds(self) -> float:
        return self.ticks / TICK_RATE


class Tracks(_Part):
    """The file's second line."""

    # To play the match again.
    moves: tuple[bytes, bytes]  # a signed byte a tick
    retunes: Track[tuple[Tick, Table]]
    digits: str  # one a tick, from the exact places of the paddles and the balls
    checksums: Track[tuple[Tick, Name]]

    # To draw it.
    scoring: tuple[Count, bool]  # points to win, and whether by two
    serve_radius: Annotated[Size, Field(ge=1)]
    stride: Share  # px that a paddle goes for one step of a move
    board: State[BoardRow]
    paddles: tuple[State[PaddleRow], State[PaddleRow]]
    balls: State[tuple[Tick, Few[Count]]]
    courses: Track[CourseRow]
    bumpers: State[tuple[Tick, Many[tuple[Place, Place, Place, Place, Size]]]]
    pickups: State[tuple[Tick, Few[tuple[Name, Place, Place]]]]
    effects: State[tuple[Tick, Few[tuple[Name, Side, Tick, Tick, Count]]]]

    # What happened. After the tick comes the ball's id.
    counts: Track[tuple[Tick, Count, Count]]
    serves: Track[tuple[Tick, Count, Side]]
    returns: Track[ReturnRow]
    bounces: Track[tuple[Tick, Count, Name, Place, Place, Share, Share]]
    takes: Track[tuple[Tick, Count, Side, Name, Place, Place]]
    goals: Annotated[Track[GoalRow], Field(max_length=20_000)]
    wins: Track[tuple[Tick, Count, Side]]
    # Since version 2.
    right_stride: Share | None = None  # if it is not the left's
    zones: Annotated[tuple[tuple[Place, Place, Count], ...], Field(max_length=64)] = ()
    # kind, both ends, radius, and the hits that it takes
    pieces: Annotated[
        tuple[tuple[Name, Place, Place, Place, Place, Size, Count], ...], Field(max_length=1024)
    ] = ()
    # The hits that each piece has left.
    wear: Track[tuple[Tick, _Digits]] = Field(default_factory=list)
    # The points of goals that were worth more than one.
    worths: Track[tuple[Tick, Count, Count]] = Field(default_factory=list)

    def by_name(self) -> dict[str, list[Any]]:
        """Every track."""
        tracks = {name: rows for name, rows in self if isinstance(rows, list)}
        return tracks | {"left paddle": self.paddles[0], "right paddle": self.paddles[1]}

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        states = (self.board, *self.paddles, self.balls, self.bumpers, self.pickups, self.effects)
        if any(track[0][0] for track in states):
            raise ValueError("a track doesn't start at tick 0")
        first_course = {row[1]: row[0] for row in reversed(self.courses)}
        for tick, balls in self.balls:
            if any(first_course.get(ball, tick + 1) > tick for ball in balls):
                raise ValueError(f"a ball has no course at tick {tick}")
        for tick, effects in self.effects:
            if any(starts >= ends for _, _, starts, ends, _ in effects):
                raise ValueError(f"an effect lasts no time at tick {tick}")
        return self

    def require_to_fit(self, header: Header) -> None:
        if {len(self.digits), *map(len, self.moves)} != {header.ticks}:
            raise ValueError("the moves are not as long as the match")
        if any(rows and rows[-1][0] > header.ticks for rows in self.by_name().values()):
            raise ValueError("a track goes on after the match")
        _, left, right, *_, winner, _ = self.board[-1]
        if ((left, right), winner) != (header.score, header.winner):
            raise ValueError("the result is not that of the match")
        tables = [row[5] for track in (*self.paddles, self.returns) for row in track]
        if max(tables + [table for _, table in self.retunes]) >= len(header.deflections):
            raise ValueError("a deflection is missing")
