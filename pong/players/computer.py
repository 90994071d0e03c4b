"""The computer player. It watches the court as a person does, and moves through the same input."""

from collections import deque
from dataclasses import dataclass

from pong.content.cast import STANDARD, Rival
from pong.content.reading import beside, load_content, path_of_file
from pong.court import CENTRE, COURT_HEIGHT, INDEX, MOVE_STEPS, SIDES, Side
from pong.match.arenas import Layout
from pong.match.dice import Dice, plain_seed
from pong.match.match import Match
from pong.match.rules import Rules
from pong.match.view import BallView, PaddleView, View
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.aim import Stroke, choose_stroke
from pong.players.levels import LEVELS, Level
from pong.players.sight import SHOT_KINDS, Arrival, ShotFacts, arrival, difficulty, path_of
from pong.storage.content_files import is_path, locate, shipped

_GLANCE_TICKS, _EXACT_TICKS = 10, 4  # how often it looks
_EASING = 0.2  # the share of full speed that it can gain or lose in a tick
_SWING_TICKS = 6  # before a hit, for a stroke with a moving paddle
_SETTLED = 0.5  # px
_AIM_WITHIN = 0.9  # seconds before the hit, when the rival's place is worth knowing


@dataclass(slots=True)
class _Trip:
    """What it makes of one ball, from one hit to the next."""

    hitter: Side | None
    bias: float  # in standard errors; drawn once, so that the paddle doesn't tremble
    stroke: Stroke
    last_hit_at: float  # where the rival stood when it began
    aimed: bool = False
    bounces: int = 0  # on its whole way
    course: tuple[float, ...] = ()  # while this stays the same, so does the arrival
    traced_at: int = 0  # a tick
    arrival: Arrival | None = None


@dataclass(slots=True)
class _Plan:
    target: float  # for the paddle's centre
    effort: float  # the share of full speed that it will use
    motion: float = 0.0
    hit_tick: int = 0


class Computer:
    """Call `move` once a tick and pass the result to `Match.step`.

    >>> match, rival = Match(seed=7), Computer("hard", side="right", seed=1)
    >>> while match.winner is None:
    ...     _ = match.step(0, rival.move(match))
    >>> match.winner
    'right'
    """

    def __init__(
        self, level: str | Level = "normal", side: Side = "right", seed: int | None = None
    ) -> None:
        """`level` may also be a rival's name, or its file."""
        self.rival: Rival | None = None
        self.paddle = STANDARD  # that it brings to a match
        if isinstance(level, str) and level not in LEVELS:
            if not (is_path(level) or locate("rival", level.lower())):
                names = ", ".join([*LEVELS, *shipped("rival")])
                raise ValueError(f"level must be one of {names}, not {level!r}")
            self.rival = load_content(Rival, level)
            self.paddle = beside(path_of_file(Rival, level), self.rival.paddle)
            level = Level.of(self.rival)
        if side not in SIDES:
            raise ValueError(f"side must be left or right, not {side!r}")
        self.level = LEVELS[level] if isinstance(level, str) else level
        self.side, self._index = side, INDEX[side]
        self._dice = Dice(plain_seed(seed), f"{side} computer")
        self._rules: Rules | None = None
        self._start()

    def _start(self) -> None:
        self._trips: dict[int, _Trip] = {}  # by ball id
        self._waiting: deque[tuple[int, _Plan]] = deque()  # each with the tick when it is acted on
        self._plan, self._move = _Plan(CENTRE.y, 0.0), 0.0
        self._moves: list[int] = []  # from the last glance to the next
        self._glanced_at = 0

    def move(self, match: Match | View) -> float:
        """This tick's move, from -1 (full speed up) to +1 (full speed down)."""
        if not 0 <= match.tick - self._glanced_at < len(self._moves):
            self.next_moves(match.view() if isinstance(match, Match) else match)
        return self._moves[match.tick - self._glanced_at] / MOVE_STEPS

    def next_moves(self, view: View) -> list[int]:
        """Glance at the court, and decide every move until the next glance."""
        if view.tick < self._glanced_at:  # time ran backwards, so this is another match
            self._start()
        now, waiting = view.tick, self._waiting
        waiting.append((now + round(self.level.reaction * TICK_RATE), self._glance(view)))
        y, travel = view.paddles[self._index].centre_y, view.rules.paddle_speeds[self._index] * TICK
        move, plan, next_plan_at = self._move, self._plan, waiting[0][0]
        ticks, easing = (_GLANCE_TICKS, _EASING) if not self.level.exact else (_EXACT_TICKS, 2.0)
        moves, braking = [0] * ticks, min(1.0, easing)
        for tick in range(now, now + ticks):
            while next_plan_at <= tick:
                plan = self._plan = waiting.popleft()[1]
                next_plan_at = waiting[0][0] if waiting else now + ticks
            to_go = plan.target - y
            if plan.motion and abs(plan.hit_tick - tick) <= _SWING_TICKS:
                move = -plan.motion
            elif abs(to_go) < _SETTLED:
                move = 0.0
                continue
            else:
                # Full effort until it must brake.
                wanted = clamp(to_go * braking / travel, -plan.effort, plan.effort)
                move += clamp(wanted - move, -easing, easing)
            moves[tick - now] = steps = round(move * MOVE_STEPS)
            y += steps / MOVE_STEPS * travel
        self._move, self._moves, self._glanced_at = move, moves, now
        return moves

    def _glance(self, view: View) -> _Plan:
        if view.rules is not self._rules and view.rules != self._rules:
            self._layout = Layout(view.rules)
            self._home = _home(view)
        self._rules = view.rules
        if view.bricks != self._layout.bricks:
            self._layout = self._layout.with_bricks(view.bricks)
        paddle, level = view.paddles[self._index], self.level
        speed = view.rules.paddle_speeds[self._index]
        urgent = self._most_urgent(view, paddle)
        if urgent is None:
            return _Plan(self._home, level.recovery)
        (time, y, bounces), ball = urgent
        trip = self._trips[ball.id]
        error = difficulty(ball.vx, ball.vy, bounces, abs(ball.x - paddle.face_x))
        if level.weakness != "none" and ball.hitter:
            pace = ball.velocity.length / paddle.deflection.base_speed
            if SHOT_KINDS[level.weakness](ShotFacts(pace, y, trip.bounces)):
                y += trip.bias * level.weakness_error
        bias = trip.bias * trip.bias * trip.bias / 5 if level.steady else trip.bias
        y += bias * level.misjudgement * error
        if not trip.aimed and time < _AIM_WITHIN + level.reaction:
            trip.aimed = True
            trip.stroke = self._aim(view, ball, Arrival(time, y, bounces)) or trip.stroke
        half, (offset, motion) = paddle.length / 2, trip.stroke
        backswing = motion * speed * TICK * _SWING_TICKS
        target = clamp(y + offset * half + backswing, half, COURT_HEIGHT - half)
        return _Plan(target, level.effort, motion, view.tick + round(time * TICK_RATE))

    def _aim(self, view: View, ball: BallView, coming: Arrival) -> Stroke | None:
        if not self.level.boldness:
            return None
        paddle, last_hit_at = view.paddles[self._index], self._trips[ball.id].last_hit_at
        return choose_stroke(
            view, self._layout, paddle, ball, coming, self.level, self._dice, last_hit_at
        )

    def _most_urgent(self, view: View, paddle: PaddleView) -> tuple[Arrival, BallView] | None:
        """The soonest ball that it can still reach or, failing that, the last to arrive."""
        arrivals = []
        for ball in view.balls:
            if ball.vx * paddle.forward >= 0 and not view.bumpers:
                self._trips.pop(ball.id, None)  # it is on its way to the rival
                continue
            coming = self._follow(ball, view, paddle)
            # One that arrives before it can react is already hit or missed.
            if coming and coming.time > self.level.reaction:
                arrivals.append((coming, ball))
        if len(arrivals) < 2:
            return arrivals[0] if arrivals else None
        arrivals.sort()
        speed = view.rules.paddle_speeds[self._index]
        for coming, ball in arrivals[:-1]:
            reach = paddle.length / 2 + ball.radius + speed * coming.time
            if abs(coming.y - paddle.centre_y) <= reach:
                return coming, ball
        return arrivals[-1]

    def _follow(self, ball: BallView, view: View, paddle: PaddleView) -> Arrival | None:
        """When and where a ball will reach its paddle, if it will."""
        trip = self._trips.get(ball.id)
        if trip is None or trip.hitter != ball.hitter:
            in_play = {each.id for each in view.balls}
            self._trips = {number: old for number, old in self._trips.items() if number in in_play}
            casual = Stroke(self._dice.uniform(-self.level.scatter, self.level.scatter))
            rival_y = view.paddles[1 - self._index].centre_y
            trip = self._trips[ball.id] = _Trip(ball.hitter, self._dice.normal(), casual, rival_y)
        course = (ball.vx, ball.vy, ball.radius, ball.ghost, len(view.bricks))
        if course != trip.course:
            path = path_of(ball.as_ball(), view, self._layout)
            trip.course, trip.traced_at = course, view.tick
            trip.arrival = arrival(path, ball.radius, paddle)
            trip.bounces = max(trip.bounces, len(path) - 2)
        if trip.arrival is None:
            return None
        time, y, bounces = trip.arrival
        return Arrival(time - (view.tick - trip.traced_at) * TICK, y, bounces)


def _home(view: View) -> float:
    """Where to wait between balls: the middle, but drawn towards goal zones."""
    pull, weight = 0.0, float(COURT_HEIGHT)
    for zone in view.goals:
        extra = (zone.points - 1) * (zone.bottom - zone.top)
        pull, weight = pull + extra * ((zone.top + zone.bottom) / 2 - CENTRE.y), weight + extra
    return CENTRE.y + pull / weight
