"""The computer player. It watches the court as a person does, and moves through the same input.

It glances at the court every few ticks. Each glance makes a plan, which it acts on a reaction time
later. A trip is its notes on one ball, from one hit to the next. A stroke is where on the paddle it
means to take the ball (the offset, +1 at the top), and with what swing (the motion, +1 is up).
Its level holds its skill as numbers. A rival is a named character, with a level and a paddle. A
move in whole steps runs from -127 (full speed up) to 127.
"""

import os
from collections import deque
from dataclasses import dataclass

from pong.content.cast import STANDARD, Rival
from pong.content.catalogue import load_content
from pong.court import CENTRE, COURT_HEIGHT, INDEX, MOVE_STEPS, OTHER, SIDES, Side
from pong.match.arenas import Layout
from pong.match.dice import Dice, plain_seed
from pong.match.match import Match
from pong.match.rules import Rules
from pong.match.view import BallView, PaddleView, View
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.aim import Aiming, Stroke
from pong.players.levels import LEVELS, Level
from pong.players.sight import (
    SHOT_KINDS,
    Arrival,
    ShotFacts,
    arrival,
    bounces_on,
    difficulty,
    path_of,
    threat,
    unease,
)
from pong.storage.installed import installed
from pong.storage.packs import is_path, shipped

_GLANCE_TICKS = 10  # from one look at the court to the next
_EXACT_GLANCE_TICKS = 4  # the same, at an exact level
_EASING = 0.2  # the share of full speed that it can gain or lose in a tick
_EXACT_EASING = 2.0  # enough to go from full speed up to full speed down at once
_SWING_TICKS = 6  # before a hit, for a stroke with a moving paddle
_SETTLED = 0.5  # px from its target, within which the paddle stops
_AIM_WITHIN = 0.9  # seconds before the hit, when the rival's place is worth knowing


@dataclass(slots=True)
class _Trip:
    """A trip is what the computer makes of one ball, from one hit to the next."""

    hitter: Side | None
    bias: float  # its error, in deviations; drawn once, so that the paddle doesn't tremble
    unease: float  # the share of that error that this shot brings out; 1 unless it is calm
    downward: bool  # whether the ball was going down when the trip began
    stroke: Stroke  # how it means to take the ball
    last_hit_at: float  # where the rival stood when the trip began
    aimed: bool = False  # whether it has had its one chance to choose a stroke
    bounces: int = 0  # on the ball's whole way
    course: tuple[float, ...] = ()  # while this stays the same, so does the arrival
    traced_at: int = 0  # the tick from which the arrival's time counts
    arrival: Arrival | None = None


@dataclass(slots=True)
class _Plan:
    """A plan is what the computer decides at one glance, and acts on a reaction time later."""

    target: float  # the y for the paddle's centre
    effort: float  # the share of full speed that it will use
    motion: float = 0.0  # the swing of its stroke, where positive is up
    hit_tick: int = 0  # when it expects the hit
    start_tick: int = 0  # when it begins to act on this plan


class Computer:
    """The computer plays one side. Call `move` once a tick, and pass the result to `Match.step`.

    >>> match, rival = Match(seed=7), Computer("hard", side="right", seed=1)
    >>> while match.winner is None:
    ...     _ = match.step(0, rival.move(match))
    >>> match.winner
    'right'
    """

    def __init__(
        self,
        level: str | os.PathLike[str] | Level | Rival = "normal",
        side: Side = "right",
        seed: int | None = None,
    ) -> None:
        """Make a computer from a level or a rival, either of which may be given by its name.

        A rival may also be given by the path of its file.
        """
        if isinstance(level, os.PathLike):
            level = os.fspath(level)
        if isinstance(level, str) and level not in LEVELS:
            level = _load_rival(level)
        self.rival: Rival | None = None
        self.paddle = STANDARD  # the name or path of the paddle that it brings to a match
        if isinstance(level, Rival):
            self.rival = level
            self.paddle = level.own_paddle.reference
            level = Level.of(level)
        if side not in SIDES:
            raise ValueError(f"side must be left or right, not {side!r}")
        self.level = LEVELS[level] if isinstance(level, str) else level
        self.side = side
        self._side_index = INDEX[side]
        self._dice = Dice(plain_seed(seed), purpose=f"{side} computer")
        self._rules: Rules | None = None  # as they were at the last glance
        self._start_match()

    def _start_match(self) -> None:
        """Forget every ball and plan of the match before."""
        self._trips: dict[int, _Trip] = {}  # by ball id
        self._plan = _Plan(target=CENTRE.y, effort=0.0)  # the one that it is acting on
        self._waiting_plans: deque[_Plan] = deque()  # not yet acted on; the oldest first
        self._last_move = 0.0
        self._moves: list[int] = []  # in whole steps, from the last glance to the next
        self._last_glance_tick = 0

    def move(self, match: Match | View) -> float:
        """Return this tick's move, from -1 (full speed up) to +1 (full speed down)."""
        already_decided = 0 <= match.tick - self._last_glance_tick < len(self._moves)
        if not already_decided:
            view = match.view() if isinstance(match, Match) else match
            self.next_moves(view)  # glances, and fills `_moves` up to the next glance
        return self._moves[match.tick - self._last_glance_tick] / MOVE_STEPS

    def next_moves(self, view: View) -> list[int]:
        """Glance at the court, and return every move until the next glance, in whole steps."""
        if view.tick < self._last_glance_tick:  # time ran backwards, so this is another match
            self._start_match()
        self._notice_court(view)
        plan = self._make_plan(view)
        plan.start_tick = view.tick + round(self.level.reaction * TICK_RATE)
        self._waiting_plans.append(plan)
        self._moves = self._steer(view)
        self._last_glance_tick = view.tick
        return self._moves

    def _steer(self, view: View) -> list[int]:
        """Return the moves that follow each plan as its time comes, until the next glance."""
        # Easing is the share of full speed that the paddle can gain or lose in a tick.
        if self.level.exact:  # such a level looks more often, and starts and stops at once
            ticks = _EXACT_GLANCE_TICKS
            easing = _EXACT_EASING
        else:
            ticks = _GLANCE_TICKS
            easing = _EASING
        braking = min(1.0, easing)  # the share of the way left that it covers in a tick, at most
        px_per_tick = view.rules.paddle_speeds[self._side_index] * TICK
        waiting = self._waiting_plans
        plan = self._plan
        move = self._last_move
        y = view.paddles[self._side_index].centre_y

        moves = []
        for tick in range(view.tick, view.tick + ticks):
            while waiting and waiting[0].start_tick <= tick:
                plan = waiting.popleft()
            to_go = plan.target - y
            if plan.motion and abs(plan.hit_tick - tick) <= _SWING_TICKS:  # it is time to swing
                move = -plan.motion  # a positive motion is up, but a positive move is down
            elif abs(to_go) < _SETTLED:  # it is near enough to stop
                move = 0.0
                moves.append(0)
                continue
            else:
                # It uses its full effort until it must brake.
                wanted = clamp(to_go * braking / px_per_tick, -plan.effort, plan.effort)
                move += clamp(wanted - move, -easing, easing)
            steps = round(move * MOVE_STEPS)
            moves.append(steps)
            y += steps / MOVE_STEPS * px_per_tick
        self._plan = plan
        self._last_move = move
        return moves

    def _notice_court(self, view: View) -> None:
        """Bring the computer's own copy of the court up to date with the rules and the bricks."""
        # Comparing all the rules is slow, so identity is tried first.
        if view.rules is not self._rules and view.rules != self._rules:
            self._layout = Layout(view.rules)
            self._home_y = _home_y(view)  # where it waits between balls
        self._rules = view.rules
        if view.bricks != self._layout.bricks:
            self._layout = self._layout.with_bricks(view.bricks)

    def _make_plan(self, view: View) -> _Plan:
        """Decide where the paddle should go: to the most urgent ball, or else home."""
        paddle = view.paddles[self._side_index]
        urgent = self._most_urgent(view, paddle)
        if urgent is None:
            share_of_full_speed = self.level.recovery
            return _Plan(target=self._home_y, effort=share_of_full_speed)
        coming, ball = urgent  # `coming` is in how many seconds, and at what y, it arrives
        trip = self._trips[ball.id]  # all that it has made of this ball since the last hit
        guessed_y = self._misjudge(ball, coming, paddle, trip)
        # It aims once for each trip, shortly before the hit. Until then its stroke is random.
        if not trip.aimed and coming.time < _AIM_WITHIN + self.level.reaction:
            trip.aimed = True
            guess = Arrival(coming.time, guessed_y, coming.bounces)
            trip.stroke = self._aim(view, ball, guess) or trip.stroke

        stroke = trip.stroke
        half_length = paddle.length / 2
        # For a swing it waits to one side, so as to pass through the right place at the hit.
        backswing = stroke.motion * view.rules.paddle_speeds[self._side_index] * TICK * _SWING_TICKS
        target = guessed_y + stroke.offset * half_length + backswing
        target = clamp(target, half_length, COURT_HEIGHT - half_length)
        hit_tick = view.tick + round(coming.time * TICK_RATE)
        return _Plan(target, self.level.effort, stroke.motion, hit_tick)

    def _misjudge(self, ball: BallView, coming: Arrival, paddle: PaddleView, trip: _Trip) -> float:
        """Return the y at which the computer thinks that a ball will arrive, errors included.

        `coming` is the true arrival. `trip.bias` is a random error that is drawn once a trip,
        in standard deviations; the level says how many px one of those is.
        """
        level = self.level
        y = coming.y
        # A weakness is a kind of shot that it judges worse than others. A serve is no shot.
        if level.weakness != "none" and ball.hitter:
            pace = ball.velocity.length / paddle.deflection.base_speed
            is_its_weakness = SHOT_KINDS[level.weakness]
            if is_its_weakness(ShotFacts(pace, coming.y, trip.bounces, downward=trip.downward)):
                y += trip.bias * level.weakness_error * trip.unease
        bias = trip.bias
        if level.steady:  # such a player is mostly very near, and now and then far out
            bias = bias * bias * bias / 5  # this shrinks the usual errors, and grows the rare ones
        distance = abs(ball.x - paddle.face_x)
        hardness = difficulty(ball.vx, ball.vy, coming.bounces, distance)
        return y + bias * level.misjudgement * hardness * trip.unease

    def _aim(self, view: View, ball: BallView, coming: Arrival) -> Stroke | None:
        """Return the best stroke for a ball, or None if it doesn't aim this one."""
        if not self.level.boldness:  # how far towards a tip it dares to aim
            return None
        shot_number = view.rally // 2 + 1  # among its own shots of this rally
        if self.level.breather and shot_number % self.level.breather == 0:
            return None
        aiming = Aiming(
            view=view,
            layout=self._layout,
            level=self.level,
            paddle=view.paddles[self._side_index],
            ball=ball,
            coming=coming,
            last_hit_at=self._trips[ball.id].last_hit_at,  # where the opponent stood to hit it
        )
        return aiming.best_stroke(self._dice)

    def _most_urgent(self, view: View, paddle: PaddleView) -> tuple[Arrival, BallView] | None:
        """Return the ball to go for, with when and where it arrives, or None if none is coming.

        That is the soonest that the paddle can still reach, or else the last to arrive.
        """
        arrivals = []
        for ball in view.balls:
            going_away = ball.vx * paddle.forward >= 0
            if going_away and not view.bumpers:  # only a bumper could send it back
                self._trips.pop(ball.id, None)
                continue
            coming = self._predict(ball, view, paddle)
            # One that arrives before it can react is already hit or missed.
            if coming and coming.time > self.level.reaction:
                arrivals.append((coming, ball))
        if not arrivals:
            return None
        if len(arrivals) == 1:
            return arrivals[0]

        arrivals.sort()  # the soonest first
        speed = view.rules.paddle_speeds[self._side_index]
        for coming, ball in arrivals:
            reach = paddle.length / 2 + ball.radius + speed * coming.time
            if abs(coming.y - paddle.centre_y) <= reach:
                return coming, ball
        return arrivals[-1]

    def _predict(self, ball: BallView, view: View, paddle: PaddleView) -> Arrival | None:
        """Return when and where a ball will really reach the paddle, or None if it won't."""
        trip = self._trips.get(ball.id)  # a trip lasts from one hit to the next
        if trip is None or trip.hitter != ball.hitter:
            trip = self._start_trip(ball, view)
        # Tracing is slow, so it is done again only when something has changed the ball's course.
        course = (ball.vx, ball.vy, ball.radius, ball.ghost, len(view.bricks))
        if course != trip.course:
            path = path_of(ball.as_ball(), view, self._layout)
            trip.course = course
            trip.traced_at = view.tick
            trip.arrival = arrival(path, ball.radius, paddle)
            trip.bounces = max(trip.bounces, bounces_on(path))  # count those already made, too
        traced = trip.arrival
        if traced is None:
            return None
        seconds_since = (view.tick - trip.traced_at) * TICK
        return Arrival(traced.time - seconds_since, traced.y, traced.bounces)

    def _start_trip(self, ball: BallView, view: View) -> _Trip:
        """Begin a ball's new trip with a fresh error, and forget the balls that have gone."""
        in_play = {each.id for each in view.balls}
        for gone in self._trips.keys() - in_play:
            del self._trips[gone]
        # Unless it aims later, it takes the ball anywhere within `scatter` of the paddle's middle.
        unaimed_offset = self._dice.uniform(-self.level.scatter, self.level.scatter)
        opponent = view.paddles[INDEX[OTHER[self.side]]]
        trip = _Trip(
            hitter=ball.hitter,
            bias=self._dice.normal(),  # its error in judging this ball, in standard deviations
            unease=self._unease(ball, view),
            downward=ball.vy > 0,
            stroke=Stroke(unaimed_offset),
            last_hit_at=opponent.centre_y,
        )
        self._trips[ball.id] = trip
        return trip

    def _unease(self, ball: BallView, view: View) -> float:
        """Return the share of its errors that the computer makes on this shot, from 0 to 1."""
        block_speed = view.rules.deflection.base_speed * view.rules.speedup(view.rally)
        return unease(self.level.calm, threat(ball.vx, ball.vy, block_speed))


def _load_rival(name: str) -> Rival:
    """Load a rival by its name or path. Raises ValueError, with the choices, if there is none."""
    is_file_or_in_a_pack = is_path(name) or "/" in name  # the second is PACK/NAME
    if not (is_file_or_in_a_pack or installed().has("rival", name)):
        names = ", ".join([*LEVELS, *shipped("rival")])
        raise ValueError(f"level must be one of {names}, not {name!r}")
    return load_content(Rival, name)


def _home_y(view: View) -> float:
    """Return the y at which to wait between balls.

    It is the goal's middle, drawn towards any zone in which a goal is worth more than 1 point.
    """
    pull = 0.0
    total_weight = float(COURT_HEIGHT)
    for zone in view.goals:
        extra_weight = (zone.points - 1) * (zone.bottom - zone.top)
        zone_middle = (zone.top + zone.bottom) / 2
        pull += extra_weight * (zone_middle - CENTRE.y)
        total_weight += extra_weight
    return CENTRE.y + pull / total_weight
