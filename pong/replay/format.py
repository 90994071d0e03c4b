"""This is the schema of a replay's file, which docs/replays.md describes.

A track is a list of rows in order of time; the rows are in rows.py. Only what came after version 1
has a default, which is how older files are read.

A "course" is a straight stretch of a ball's flight. An "effect" is a power-up in force. A
"deflection" is the settings that turn a paddle's hit into a shot; rows name one by its index.
"""

from itertools import pairwise
from typing import Annotated, Any, Final, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from pong.court import Side
from pong.physics.world import TICK_RATE
from pong.replay.rows import (
    MOST_TICKS,
    AsList,
    BallsRow,
    BoardRow,
    BounceRow,
    BumpersRow,
    ChecksumRow,
    Count,
    CountRow,
    CourseRow,
    EffectsRow,
    Few,
    GoalRow,
    Name,
    Number,
    PaddleRow,
    PickupsRow,
    PieceEntry,
    RetuneRow,
    ReturnRow,
    ServeRow,
    Share,
    Size,
    TakeRow,
    WearRow,
    WinRow,
    WorthRow,
    ZoneEntry,
)

FORMAT: Final = "contact-pong replay"
VERSION: Final = 2
_MOST_KEYS = 256  # in one table of settings


def _require_few_keys(values: object) -> object:
    if isinstance(values, dict) and len(values) > _MOST_KEYS:
        raise ValueError(f"has more than {_MOST_KEYS} keys")
    return values


def _require_in_order(rows: list[Any]) -> list[Any]:
    if any(before.tick > after.tick for before, after in pairwise(rows)):
        raise ValueError("its ticks are out of order")
    return rows


_Row = TypeVar("_Row")
Track = Annotated[list[AsList[_Row]], Field(fail_fast=True), AfterValidator(_require_in_order)]
# In this kind of track each row holds until the next, so there has to be a first.
StateTrack = Annotated[
    list[AsList[_Row]], Field(min_length=1, fail_fast=True), AfterValidator(_require_in_order)
]

# Settings as they were. They are not held to today's schema, which may have moved on.
_Value = bool | int | Number | Name | Few[Number] | Few[Name]
Values = Annotated[dict[Name, _Value], BeforeValidator(_require_few_keys)]


class _Line(BaseModel):
    """Both lines of the file are read and written with these options."""

    model_config = ConfigDict(
        frozen=True,
        allow_inf_nan=False,
        ser_json_bytes="base64",
        val_json_bytes="base64",
        defer_build=True,  # keeps the schema out of the game's start-up
    )


class Header(_Line):
    """The file's first line holds the rules, and all that a list of replays needs."""

    format: Literal["contact-pong replay"]
    version: Literal[1, 2]
    names: tuple[Name, Name]  # of the players, left and right
    ticks: Annotated[int, Field(ge=0, le=MOST_TICKS)]
    score: tuple[Count, Count]
    winner: Side | None
    seed: int
    rules_version: Count
    rules: Values  # every setting that affects play
    rule: Name | None  # what a user's own rule was called. It is only ever shown.
    deflections: Annotated[list[Values], Field(fail_fast=True)]  # each that a paddle had
    # The match's Setup, which is checked when it is used. The key stays `gear`, because that is
    # its name in the files that people already have.
    gear: dict[Name, Any] | None = None
    frees_wedged_balls: bool = False  # an older game left them stuck until they were overdue

    @property
    def seconds(self) -> float:
        return self.ticks / TICK_RATE

    @property
    def shown_names(self) -> tuple[str, str]:
        """The players' names for a menu. One with no capital, such as "tortoise", is given one."""
        left, right = (name.capitalize() if name.islower() else name for name in self.names)
        return left, right


class Tracks(_Line):
    """The file's second line holds all that happened in the match. Pairs are left and right."""

    # To play the match again.
    moves: tuple[bytes, bytes]  # a signed byte a tick
    retunes: Track[RetuneRow]
    digits: str  # one a tick, from `motion_checksum_char`
    checksums: Track[ChecksumRow]

    # To draw it.
    scoring: tuple[Count, bool]  # points to win, and whether by two
    serve_radius: Annotated[Size, Field(ge=1)]  # of the ball that waits in a countdown
    stride: Share  # px that a paddle goes for one step of a move
    board: StateTrack[BoardRow]
    paddles: tuple[StateTrack[PaddleRow], StateTrack[PaddleRow]]
    balls: StateTrack[BallsRow]
    courses: Track[CourseRow]
    bumpers: StateTrack[BumpersRow]
    pickups: StateTrack[PickupsRow]
    effects: StateTrack[EffectsRow]

    # The events.
    counts: Track[CountRow]
    serves: Track[ServeRow]
    returns: Track[ReturnRow]
    bounces: Track[BounceRow]
    takes: Track[TakeRow]
    goals: Annotated[Track[GoalRow], Field(max_length=20_000)]
    wins: Track[WinRow]

    # Since version 2.
    right_stride: Share | None = None  # if it is not the left's
    zones: Annotated[tuple[AsList[ZoneEntry], ...], Field(max_length=64)] = ()
    pieces: Annotated[tuple[AsList[PieceEntry], ...], Field(max_length=1024)] = ()
    wear: Track[WearRow] = Field(default_factory=list)
    worths: Track[WorthRow] = Field(default_factory=list)

    def by_name(self) -> dict[str, list[Any]]:
        """Return the rows of every track, by the name that a message calls the track."""
        tracks = {name: value for name, value in self if isinstance(value, list)}
        tracks["left paddle"], tracks["right paddle"] = self.paddles
        return tracks

    def require_to_fit(self, header: Header) -> None:
        """Raise a ValueError unless these tracks are of the match that the header describes."""
        motion_checksums = self.digits
        for one_a_tick in (motion_checksums, *self.moves):
            if len(one_a_tick) != header.ticks:
                raise ValueError("the moves are not as long as the match")
        for rows in self.by_name().values():
            if rows and rows[-1].tick > header.ticks:
                raise ValueError("a track goes on after the match")
        scoreboard = self.board[-1]
        if scoreboard.score != header.score or scoreboard.winner != header.winner:
            raise ValueError("the result is not that of the match")
        for track in (*self.paddles, self.returns, self.retunes):
            if any(row.deflection_index >= len(header.deflections) for row in track):
                raise ValueError("a deflection is missing")

    @model_validator(mode="after")
    def _require_drawable(self) -> Self:
        """Raise a ValueError if there is a tick that could not be drawn."""
        self._require_states_from_the_start()
        self._require_a_course_for_each_ball()
        self._require_effects_to_last()
        return self

    def _require_states_from_the_start(self) -> None:
        states = (self.board, *self.paddles, self.balls, self.bumpers, self.pickups, self.effects)
        for track in states:
            if track[0].tick != 0:
                raise ValueError("a track doesn't start at tick 0")

    def _require_a_course_for_each_ball(self) -> None:
        """Raise a ValueError if a ball is in play before any row says where it is."""
        first_ticks: dict[int, int] = {}  # of each ball's first course
        for course in self.courses:
            first_ticks.setdefault(course.ball, course.tick)
        for tick, balls in self.balls:
            for ball in balls:
                if ball not in first_ticks or first_ticks[ball] > tick:
                    raise ValueError(f"a ball has no course at tick {tick}")

    def _require_effects_to_last(self) -> None:
        for tick, effects in self.effects:
            if any(effect.starts >= effect.ends for effect in effects):
                raise ValueError(f"an effect lasts no time at tick {tick}")
