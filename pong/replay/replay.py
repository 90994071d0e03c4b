"""A recorded match. Any tick of it can be looked up, and the rules are never run to do so.

A "track" is a list of rows of one kind, in order of time, and `latest` finds the row in force at a
tick. A "course" is a straight stretch of a ball's flight. A "deflection" is the settings that turn
a paddle's hit into a shot. The "setup" is the two paddles and the arena.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Any, TypeVar, cast

from pong.content.arenas import Goal
from pong.content.playability import ALREADY_PLAYED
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
from pong.replay.format import Header, Tracks, Values
from pong.replay.rows import BumperEntry, CourseRow, GoalRow, PaddleRow, PieceEntry, ReturnRow
from pong.settings.schema import PowerUpKind, PowerUpSettings, Settings

# This stands in for a user's rule, or for a deflection that today's game can't read. Its scale is
# the same everywhere, so its paddle is drawn in one shade.
UNKNOWN_DEFLECTION = DeflectionSettings(min_scale=1, max_scale=1)

_VERSION_1_DEFLECTION_KEYS = [key for key in FIRST_KEYS if key.startswith("deflection.")]
_VERSION_1_ARENAS = ("open", "pillars", "gates", "pinball")  # all that version 1 can name
_MOST_EVENTS = 64  # of one kind in one tick: more could be neither seen nor heard
_Row = TypeVar("_Row", bound=tuple[Any, ...])
_tick_of = attrgetter("tick")


def ball_at(course: CourseRow, tick: int) -> tuple[float, float]:
    """Return the x and y at a tick of a ball that keeps to this course."""
    seconds = (tick - course.tick) * TICK
    return course.x + course.vx * seconds, course.y + course.vy * seconds


def paddle_y(row: PaddleRow, travel: float) -> float:
    """Return the y of a paddle's centre, after it has been steered `travel` px since its row."""
    half_length = row.length / 2
    return clamp(row.y + travel, half_length, COURT_HEIGHT - half_length)


def latest(track: list[_Row], tick: int) -> _Row:
    """Return the last row of a track that is at or before a tick."""
    return track[bisect_right(track, tick, key=_tick_of) - 1]


@dataclass(frozen=True)
class Replay:
    """A replay turns the rows of a file back into the views and events of the match."""

    header: Header
    tracks: Tracks

    @property
    def ticks(self) -> int:
        return self.header.ticks

    def view(self, tick: int) -> View:
        """Return the match as it was after this many ticks, to a tenth of a pixel."""
        board = latest(self.tracks.board, tick)  # the scoreboard
        bricks = self._bricks(tick)
        bumpers = [_as_shape(bumper) for bumper in latest(self.tracks.bumpers, tick).bumpers]
        bumpers += [brick.shape for brick in bricks]
        return View(
            tick=tick,
            balls=self.balls(tick),
            paddles=(self._paddle(0, tick), self._paddle(1, tick)),
            pickups=self._pickups(tick),
            effects=self._effects(tick),
            score=board.score,
            rally=board.rally,
            beat=board.beat,  # the number in the countdown to a serve
            receiver=board.receiver,
            winner=board.winner,
            overtime=board.overtime,
            bumpers=tuple(bumpers),
            rules=self._picture_rules,
            bricks=bricks,
        )

    def balls(self, tick: int) -> tuple[BallView, ...]:
        """Return the balls in play at a tick."""
        return tuple(self._ball(ball, tick) for ball in latest(self.tracks.balls, tick).ids)

    def events(self, first: int, last: int) -> list[Event]:
        """Return what happened from one tick to another, both included, in order of time."""
        return sorted(self._events(first, last), key=_tick_of)

    def shot(self, row: ReturnRow) -> Returned:
        """Return the event that a row of `tracks.returns` records."""
        shot_velocity = Vec2(row.shot_vx, row.shot_vy)  # before the match's speed-up and limits
        return Returned(
            side=row.side,
            position=Vec2(row.x, row.y),
            incoming=Vec2(row.incoming_vx, row.incoming_vy),
            deflection=self.deflections[row.deflection_index],
            shot=Shot(row.offset, row.angle_degrees, row.scale, shot_velocity),
            speedup=row.speedup,
            velocity=Vec2(row.leaving_vx, row.leaving_vy),
            motion=row.motion,
            burst=row.burst,
            tick=row.tick,
            ball=row.ball,
        )

    def goal(self, row: GoalRow) -> Scored:
        """Return the event that a row of `tracks.goals` records."""
        miss = None
        if row.miss:
            miss = Miss(row.miss.gap, Vec2(row.miss.ball_x, row.miss.ball_y), row.miss.paddle_y)
        return Scored(
            side=row.scorer,
            position=Vec2(row.x, row.y),
            rally=row.rally,
            miss=miss,
            points=self._points_of_goals.get((row.tick, row.ball), 1),
            tick=row.tick,
            ball=row.ball,
        )

    @cached_property
    def moves(self) -> list["array[int]"]:
        """The left's moves and the right's, in steps. The first move leads to tick 1."""
        return [array("b", side) for side in self.tracks.moves]

    @cached_property
    def deflections(self) -> list[DeflectionSettings]:
        """Every deflection that a paddle had. A row's `deflection_index` is a place in here."""
        return [_as_deflection(values) for values in self.header.deflections]

    @cached_property
    def courses(self) -> dict[int, list[CourseRow]]:
        """Each ball's courses in order of time, by the ball's id."""
        courses = defaultdict(list)
        for course in self.tracks.courses:
            courses[course.ball].append(course)
        return courses

    @cached_property
    def setup(self) -> Setup | None:
        """The match's paddles and arena, or None if today's game can't read them."""
        with suppress(ValueError):
            if self.header.gear is not None:  # the file's word for the setup
                return Setup.model_validate(self.header.gear, context=ALREADY_PLAYED)
            arena = self.header.rules.get("match.arena")  # version 1 stores only this name
            if arena in _VERSION_1_ARENAS:
                return Setup.of(Settings().replace({"match.arena": arena}))
        return None

    @cached_property
    def _points_of_goals(self) -> dict[tuple[int, int], int]:
        """The points of each goal that was worth more than one, by its tick and ball."""
        return {(tick, ball): points for tick, ball, points in self.tracks.worths}

    @cached_property
    def _move_totals(self) -> list["array[int]"]:
        """The sum of each side's moves up to each tick."""
        return [array("l", accumulate(side, initial=0)) for side in self.moves]

    @cached_property
    def _picture_rules(self) -> Rules:
        """The rules that a view carries, for drawing only.

        Those that show in the picture are the recorded ones, and all others are defaults.
        """
        points_to_win, win_by_two = self.tracks.scoring
        aimed_only = self.header.rules.get("power_ups.aimed_only") is True
        setup = self.setup or Setup.of(Settings())
        zones = [
            Goal.model_construct(top=zone.top, bottom=zone.bottom, points=zone.points)
            for zone in self.tracks.zones
        ]
        # Take the goal's zones from the tracks, which have them even if the setup can't be read.
        arena = setup.arena.model_copy(update={"goal": tuple(zones)})
        setup = setup.model_copy(update={"arena": arena})
        return replace(
            Rules.of(Settings(), setup=setup),
            points_to_win=points_to_win,
            win_by_two=win_by_two,
            ball_radius=self.tracks.serve_radius,
            power_ups=PowerUpSettings(aimed_only=aimed_only),
        )

    def _pickups(self, tick: int) -> tuple[Pickup, ...]:
        entries = latest(self.tracks.pickups, tick).pickups
        return tuple(Pickup(_as_kind(kind), Vec2(x, y)) for kind, x, y in entries)

    def _effects(self, tick: int) -> tuple[Effect, ...]:
        effects = []
        for kind, owner, starts, ends, ball in latest(self.tracks.effects, tick).effects:
            effects.append(Effect(_as_kind(kind), owner, starts, ends, ball))
        return tuple(effects)

    def _bricks(self, tick: int) -> tuple[BrickView, ...]:
        """Return the bricks that still stand at a tick. The file calls them "pieces"."""
        if not self.tracks.wear:  # the track of damage to bricks, which is empty if there are none
            return ()
        wear = latest(self.tracks.wear, tick)  # one digit for each piece: the hits it has left
        bricks = []
        for piece, digit in zip(self.tracks.pieces, wear.hits_left, strict=False):
            hits_left = int(digit)
            if hits_left > 0:
                bricks.append(BrickView(_as_shape(piece), hits_left, piece.hits))
        return tuple(bricks)

    def _ball(self, ball: int, tick: int) -> BallView:
        """Return the ball with this id at a tick, worked out from its latest straight course."""
        course = latest(self.courses[ball], tick)
        x, y = ball_at(course, tick)
        return BallView(
            id=ball,
            # A forged course could lead too far away to draw.
            x=clamp(x, -COURT_WIDTH, 2 * COURT_WIDTH),
            y=clamp(y, -COURT_HEIGHT, 2 * COURT_HEIGHT),
            vx=course.vx,
            vy=course.vy,
            radius=course.radius,
            hitter=course.hitter,
            heavy=course.heavy,
            ghost=course.ghost,  # whether it passes through bumpers and other balls
            hits_left=course.hits_left,
        )

    def _paddle(self, index: int, tick: int) -> PaddleView:
        """Return the left paddle (index 0) or the right one (index 1) at a tick."""
        side = SIDES[index]
        row = latest(self.tracks.paddles[index], tick)
        stride = self.tracks.stride  # the px that a paddle goes for one step of a move
        if side == "right" and self.tracks.right_stride:
            stride = self.tracks.right_stride
        steps_since_row = self._move_totals[index][tick] - self._move_totals[index][row.tick]
        y = paddle_y(row, steps_since_row * stride)
        if self.header.rule:  # a user's own function, which the file doesn't hold
            deflection = UNKNOWN_DEFLECTION
        else:
            deflection = self.deflections[row.deflection_index]
        return PaddleView(side, row.x, y, row.length, row.width, deflection)

    def _events(self, first: int, last: int) -> Iterator[Event]:
        """Yield the events from one tick to another, one kind after another."""
        most_rows = _MOST_EVENTS + last - first  # so that a forged file can't flood the picture

        def during(track: list[_Row]) -> list[_Row]:
            """Return a track's rows in those ticks. Of too many, return the latest."""
            start = bisect_left(track, first, key=_tick_of)
            end = bisect_right(track, last, key=_tick_of)
            return track[max(start, end - most_rows) : end]

        for tick, ball, beat in during(self.tracks.counts):  # the countdown to a serve
            yield Counted(beat, tick=tick, ball=ball)
        for tick, ball, side in during(self.tracks.serves):
            yield Served(side, tick=tick, ball=ball)
        yield from map(self.shot, during(self.tracks.returns))
        for tick, ball, off, x, y, normal_x, normal_y in during(self.tracks.bounces):
            yield Bounced(off, Vec2(x, y), Vec2(normal_x, normal_y), tick=tick, ball=ball)
        for tick, ball, side, kind, x, y in during(self.tracks.takes):
            yield PickedUp(side, _as_kind(kind), Vec2(x, y), tick=tick, ball=ball)
        yield from map(self.goal, during(self.tracks.goals))
        for tick, ball, side in during(self.tracks.wins):
            yield Won(side, tick=tick, ball=ball)


def _as_shape(entry: BumperEntry | PieceEntry) -> BumperView:
    start = Vec2(entry.start_x, entry.start_y)
    end = Vec2(entry.end_x, entry.end_y)
    return BumperView(start, end, entry.radius)


def _as_deflection(values: Values) -> DeflectionSettings:
    """Return the deflection with these values, or UNKNOWN_DEFLECTION if one is missing or bad."""
    for key in _VERSION_1_DEFLECTION_KEYS:
        if key.removeprefix("deflection.") not in values:
            return UNKNOWN_DEFLECTION
    try:
        return DeflectionSettings.model_validate(values)
    except ValueError:
        return UNKNOWN_DEFLECTION


def _as_kind(name: str) -> PowerUpKind:
    """Take any name as a kind of power-up. The picture draws an unknown one as a question mark."""
    return cast(PowerUpKind, name)
