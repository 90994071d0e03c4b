"""The computer player. It watches the court as a person does, and moves through the same input."""

from collections import deque
from dataclasses import dataclass
from random import Random

from pong.match.court import CENTRE, INDEX, SIDES, Side
from pong.match.match import Match
from pong.match.paddle import Paddle
from pong.physics.ball import Ball
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.players.aim import choose_offset
from pong.players.levels import LEVELS, Level
from pong.players.sight import Arrival, arrival, difficulty, path_of

_GLANCE_TICKS = 10  # how often it looks
_EASING_TICKS = 5  # to reach full speed, and to stop
_SETTLED = 0.5  # px
_AIM_WITHIN = 0.9  # seconds before the hit, when the rival's place is worth knowing


@dataclass(slots=True)
class _Read:
    """Its view of one ball on one trip across the court."""

    since: int
    bias: float  # in standard errors; drawn once, so that the paddle doesn't tremble
    offset: float
    aimed: bool = False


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
        if isinstance(level, str) and level not in LEVELS:
            raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
        if side not in SIDES:
            raise ValueError(f"side must be left or right, not {side!r}")
        self.level = LEVELS[level] if isinstance(level, str) else level
        self.side = side
        self._random = Random(None if seed is None else f"{side} {seed}")
        self._start(None)

    def _start(self, match: Match | None) -> None:
        self._match = match
        self._reads: dict[Ball, _Read] = {}
        self._plans: deque[tuple[int, float, float]] = deque()  # tick due, target, effort
        self._next_glance = 0
        self._target, self._effort, self._move = CENTRE.y, 0.0, 0.0

    def move(self, match: Match) -> float:
        """This tick's move, from -1 (full speed up) to +1 (full speed down)."""
        if match is not self._match:
            self._start(match)
        paddle, tick, plans = match.paddles[INDEX[self.side]], match.tick, self._plans
        if tick >= self._next_glance:
            self._next_glance = tick + _GLANCE_TICKS
            plans.append(
                (tick + round(self.level.reaction * TICK_RATE), *self._plan(match, paddle))
            )
        while plans and plans[0][0] <= tick:
            _, self._target, self._effort = plans.popleft()

        gap = self._target - paddle.centre_y
        if -_SETTLED < gap < _SETTLED:
            self._move = 0.0
        else:
            braking = match.settings.paddle.speed * TICK * _EASING_TICKS
            wanted = clamp(gap / braking, -self._effort, self._effort)
            self._move += clamp(wanted - self._move, -1 / _EASING_TICKS, 1 / _EASING_TICKS)
        return self._move

    def _plan(self, match: Match, paddle: Paddle) -> tuple[float, float]:
        """Where it wants the paddle's centre, and how hard it will try."""
        coming = self._most_urgent(match, paddle)
        if coming is None:
            return CENTRE.y, self.level.recovery
        ball, level = coming.ball, self.level
        read = self._read(match, ball)
        error = level.misjudgement * difficulty(ball, coming.bounces, abs(ball.x - paddle.face_x))
        seen = coming._replace(y=coming.y + read.bias * error)
        if level.boldness and not read.aimed and coming.time < _AIM_WITHIN + level.reaction:
            read.offset = choose_offset(match, paddle, seen, level, self._random)
            read.aimed = True
        half = paddle.length / 2
        return clamp(seen.y + read.offset * half, half, 2 * CENTRE.y - half), 1.0

    def _most_urgent(self, match: Match, paddle: Paddle) -> Arrival | None:
        """The soonest ball that it can still reach or, failing that, the last to arrive."""
        arrivals = []
        for ball in match.balls:
            if paddle.touches(ball) or match.bumpers:
                coming = arrival(path_of(match, ball), ball, paddle)
                # One that arrives before it can react is already hit or missed.
                if coming and coming.time > self.level.reaction:
                    arrivals.append(coming)
        if not arrivals:
            return None
        arrivals.sort(key=lambda coming: coming.time)
        for coming in arrivals[:-1]:
            reach = (
                paddle.length / 2 + coming.ball.radius + match.settings.paddle.speed * coming.time
            )
            if abs(coming.y - paddle.centre_y) <= reach:
                return coming
        return arrivals[-1]

    def _read(self, match: Match, ball: Ball) -> _Read:
        since = match.flights[ball].since
        read = self._reads.get(ball)
        if read is None or read.since != since:
            self._reads = {each: old for each, old in self._reads.items() if each in match.flights}
            casual = self._random.uniform(-self.level.scatter, self.level.scatter)
            read = self._reads[ball] = _Read(since, self._random.gauss(0, 1), casual)
        return read
