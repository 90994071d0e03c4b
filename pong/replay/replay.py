"""A recorded match. Any tick of it can be looked up, and the rules are never run to do so."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from operator import itemgetter
from typing import Any, TypeVar, cast

from pong.content.arenas import Goal
from pong.content.setup import Setup
from pong.court import COURT_HEIGHT, COURT_WIDTH, SIDES
from pong.match.checksum import FIRST_KEYS
from pong.match.events import Bounced, Counted, Event, Miss, PickedUp, Returned, Scored, Served, Won
from pong.match.power_ups import Effect
from pong.match.rules import Rules
from pong.match.view import BallView, BrickView, BumperView, PaddleView, Pickup, View
from pong.physics.shot import Shot
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK
from pong.replay.format import CourseRow, GoalRow, Header, PaddleRow, ReturnRow, Tracks, Values
from pong.settings.schema import PowerUpKind, PowerUpSettings, Settings

# Stands in for a user's rule, or a deflection that today's game can't read. It has one shade.
UNKNOWN_DEFLECTION = DeflectionSettings(min_scale=1, max_scale=1)

_FIRST_DEFLECTION_KEYS = [key for key in FIRST_KEYS if key.startswith("deflection.")]
_FIRST_ARENAS = ("open", "pillars", "gates", "pinball")  # all that version 1 can name
_MOST_EVENTS = 64  # of one kind in one tick: more could be neither seen nor heard
_Row = TypeVar("_Row", bound=tuple[Any, ...])
_tick_of = itemgetter(0)


def ball_at(course: CourseRow, tick: int) -> tuple[float, float]:
    seconds = (tick - course[0]) * TICK
    return course[2] + course[4] * seconds, course[3] + course[5] * seconds


def paddle_y(row: PaddleRow, travel: float) -> float:
    """Where a paddle is that has been steered `travel` px since its row."""
    return clamp(row[2] + travel, row[3] / 2, COURT_HEIGHT - row[3] / 2)


def latest(track: list[_Row], tick: int) -> _Row:
    return track[bisect_right(track, tick, key=_tick_of) - 1]


@dataclass(frozen=True)
class Replay:
    header: Header
    tracks: Tracks

    @property
    def ticks(self) -> int:
        return self.header.ticks

    def view(self, tick: int) -> View:
        """The match after this many ticks, to a tenth of a pixel."""
        tracks = self.tracks
        _, left, right, rally, beat, receiver, winner, overtime = latest(tracks.board, tick)
        bricks = self._bricks(tick)
        bumpers = [
            BumperView(Vec2(x, y), Vec2(end_x, end_y), radius)
            for x, y, end_x, end_y, radius in latest(tracks.bumpers, tick)[1]
        ]
        return View(
            tick=tick,
            balls=self.balls(tick),
            paddles=(self._paddle(0, tick), self._paddle(1, tick)),
            pickups=tuple(
                Pickup(_as_kind(kind), Vec2(x, y)) for kind, x, y in latest(tracks.pickups, tick)[1]
            ),
            effects=tuple(
                Effect(_as_kind(row[0]), *row[1:]) for row in latest(tracks.effects, tick)[1]
            ),
            score=(left, right),
            rally=rally,
            beat=beat,
            receiver=receiver,
            winner=winner,
            overtime=overtime,
            bumpers=(*bumpers, *(brick.shape for brick in bricks)),
            rules=self._picture_rules,
            bricks=bricks,
        )

    def balls(self, tick: int) -> tuple[BallView, ...]:
        return tuple(self._ball(ball, tick) for ball in latest(self.tracks.balls, tick)[1])

    def events(self, first: int, last: int) -> list[Event]:
        """What happened from one tick to another, both included, in order of time."""
        return sorted(self._events(first, last), key=lambda event: event.tick)

    def shot(self, row: ReturnRow) -> Returned:
        tick, ball, side, x, y, table, offset, motion, angle, scale, speedup, burst = row[:12]
        incoming, aimed, velocity = Vec2(*row[12:14]), Vec2(*row[14:16]), Vec2(*row[16:])
        return Returned(
            side, Vec2(x, y), incoming, self.deflections[table], Shot(offset, angle, scale, aimed),
            speedup, velocity, motion=motion, burst=burst, tick=tick, ball=ball,
        )  # fmt: skip

    def goal(self, row: GoalRow) -> Scored:
        tick, ball, side, x, y, rally, nearest = row
        miss = Miss(nearest[0], Vec2(*nearest[1:3]), nearest[3]) if nearest else None
        points = self._worths.get((tick, ball), 1)
        return Scored(side, Vec2(x, y), rally, miss=miss, points=points, tick=tick, ball=ball)

    @cached_property
    def moves(self) -> list["array[int]"]:
        """Each side's, in steps. The first leads to tick 1."""
        return [array("b", side) for side in self.tracks.moves]

    @cached_property
    def deflections(self) -> list[DeflectionSettings]:
        return [_as_deflection(values) for values in self.header.deflections]

    @cached_property
    def courses(self) -> dict[int, list[CourseRow]]:
        """By ball."""
        courses = defaultdict(list)
        for course in self.tracks.courses:
            courses[course[1]].append(course)
        return courses

    @cached_property
    def setup(self) -> Setup | None:
        """What it was played with, if today's game can read that."""
        with suppress(ValueError):
            if self.header.gear is not None:
                return Setup.model_validate(self.header.gear)
            if (arena := self.header.rules.get("match.arena")) in _FIRST_ARENAS:
                return Setup.of(Settings().replace({"match.arena": arena}))
        return None

    @cached_property
    def _worths(self) -> dict[tuple[int, int], int]:
        return {(tick, ball): points for tick, ball, points in self.tracks.worths}

    @cached_property
    def _steps(self) -> list["array[int]"]:
        """The sum of each side's moves up to each tick."""
        return [array("l", accumulate(side, initial=0)) for side in self.moves]

    @cached_property
    def _picture_rules(self) -> Rules:
        """Only what a picture shows of the rules is the replay's. Don't play by these."""
        points_to_win, win_by_two = self.tracks.scoring
        aimed_only = self.header.rules.get("power_ups.aimed_only") is True
        setup = self.setup or Setup.of(Settings())
        zones = [Goal.model_construct(top=a, bottom=b, points=c) for a, b, c in self.tracks.zones]
        arena = setup.arena.model_copy(update={"goal": tuple(zones)})
        return replace(
            Rules.of(Settings(), setup=setup.model_copy(update={"arena": arena})),
            points_to_win=points_to_win,
            win_by_two=win_by_two,
            ball_radius=self.tracks.serve_radius,
            power_ups=PowerUpSettings(aimed_only=aimed_only),
        )

    def _bricks(self, tick: int) -> tuple[BrickView, ...]:
        """A piece of a kind that is not known today is drawn as a brick."""
        wear = latest(self.tracks.wear, tick)[1] if self.tracks.wear else ""
        return tuple(
            BrickView(BumperView(Vec2(x, y), Vec2(end_x, end_y), radius), int(left), hits)
            for (_, x, y, end_x, end_y, radius, hits), left in zip(
                self.tracks.pieces, wear, strict=False
            )
            if left != "0"
        )

    def _ball(self, ball: int, tick: int) -> BallView:
        course = latest(self.courses[ball], tick)
        x, y = ball_at(course, tick)
        x, y = clamp(x, -COURT_WIDTH, 2 * COURT_WIDTH), clamp(y, -COURT_HEIGHT, 2 * COURT_HEIGHT)
        return BallView(ball, x, y, *course[4:])

    def _paddle(self, index: int, tick: int) -> PaddleView:
        row, steps = latest(self.tracks.paddles[index], tick), self._steps[index]
        since, x, _, length, width, table = row
        stride = (index and self.tracks.right_stride) or self.tracks.stride
        y = paddle_y(row, (steps[tick] - steps[since]) * stride)
        deflection = UNKNOWN_DEFLECTION if self.header.rule else self.deflections[table]
        return PaddleView(SIDES[index], x, y, length, width, deflection)

    def _events(self, first: int, last: int) -> Iterator[Event]:
        def during(track: list[_Row]) -> list[_Row]:
            end = bisect_right(track, last, key=_tick_of)
            most = _MOST_EVENTS + last - first
            return track[max(bisect_left(track, first, key=_tick_of), end - most) : end]

        tracks = self.tracks
        for tick, ball, beat in during(tracks.counts):
            yield Counted(beat, tick=tick, ball=ball)
        for tick, ball, side in during(tracks.serves):
            yield Served(side, tick=tick, ball=ball)
        yield from map(self.shot, during(tracks.returns))
        for tick, ball, off, x, y, across, down in during(tracks.bounces):
            yield Bounced(off, Vec2(x, y), Vec2(across, down), tick=tick, ball=ball)
        for tick, ball, side, kind, x, y in during(tracks.takes):
            yield PickedUp(side, _as_kind(kind), Vec2(x, y), tick=tick, ball=ball)
        yield from map(self.goal, during(tracks.goals))
        for tick, ball, side in during(tracks.wins):
            yield Won(side, tick=tick, ball=ball)


def _as_deflection(values: Values) -> DeflectionSettings:
    if any(key.removeprefix("deflection.") not in values for key in _FIRST_DEFLECTION_KEYS):
        return UNKNOWN_DEFLECTION
    try:
        return DeflectionSettings.model_validate(values)
    except ValueError:
        return UNKNOWN_DEFLECTION


def _as_kind(name: str) -> PowerUpKind:
    """It may be a later game's, which the picture then draws as a question mark."""
    return cast(PowerUpKind, name)
