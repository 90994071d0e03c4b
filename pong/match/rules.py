"""The rules of one match: all that can affect its outcome, and who has won at a given score."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from pong.content.cast import PaddleFile
from pong.content.setup import Setup
from pong.court import COURT_HEIGHT, SIDES, Side
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.settings.schema import PowerUpSettings, Settings

# Goes up with each release in which the same rules, seed and moves give another match.
RULES_VERSION = 1

_MIDDLE_THIRD = 1 / 3  # the greatest offset that is in the middle third of a paddle


@dataclass(frozen=True)
class Rules:
    """Everything that can affect the outcome of a match, from the settings and the set-up."""

    deflection: DeflectionSettings  # of the standard paddle
    rule: Rule | None  # a user's function, in place of the deflection's model
    points_to_win: int
    win_by_two: bool
    arena: str  # its name
    rally_speedup: float  # the share of a shot's speed that each return of the rally adds
    max_speedup: float
    countdown_seconds: float
    overtime_seconds: float  # how long a point lasts before the paddles shrink; 0 is never
    paddle_lengths: tuple[float, float]  # left and right, with their handicaps
    paddle_width: float
    paddle_speed: float  # of the left paddle, which in a bot's view is its own
    ball_radius: float
    power_ups: PowerUpSettings
    right_paddle_speed: float
    setup: Setup
    # A new rule goes here, with a default at which it does nothing. See checksum.py.

    @classmethod
    def of(cls, settings: Settings, rule: Rule | None = None, setup: Setup | None = None) -> Self:
        """Build the rules from settings.

        `rule` is a user's function that makes the shots. `setup` is the two paddles and the arena;
        without it, they are loaded from the files that the settings name.
        """
        setup = setup or Setup.of(settings)
        left_length = _paddle_length(setup.left, settings.accessibility.left_paddle, settings)
        right_length = _paddle_length(setup.right, settings.accessibility.right_paddle, settings)
        # A paddle's file may have a speed of its own, which wins over that of the settings.
        left_speed = setup.left.own("speed", settings.paddle.speed)
        right_speed = setup.right.own("speed", settings.paddle.speed)
        return cls(
            deflection=settings.deflection,
            rule=rule,
            points_to_win=settings.match.points_to_win,
            win_by_two=settings.match.win_by_two,
            arena=setup.arena.name,
            rally_speedup=settings.match.rally_speedup,
            max_speedup=settings.match.max_speedup,
            countdown_seconds=settings.match.countdown_seconds,
            overtime_seconds=settings.match.overtime_seconds,
            paddle_lengths=(left_length, right_length),
            paddle_width=settings.paddle.width,
            paddle_speed=left_speed,
            ball_radius=settings.ball.radius,
            power_ups=settings.power_ups,
            right_paddle_speed=right_speed,
            setup=setup,
        )

    @property
    def gear(self) -> Setup:
        """This is `setup`, by the name under which it was released."""
        return self.setup

    @cached_property
    def deflections(self) -> tuple[DeflectionSettings, DeflectionSettings]:
        """The deflections of the left and the right paddle, before any power-up."""
        left = self.setup.left.over(self.deflection)
        right = self.setup.right.over(self.deflection)
        return left, right

    @cached_property
    def paddle_speeds(self) -> tuple[float, float]:
        """The top speeds of the left and the right paddle, in px/s."""
        return self.paddle_speed, self.right_paddle_speed

    @cached_property
    def mirrored(self) -> "Rules":
        """The same rules, with the left and the right paddle swapped."""
        left_length, right_length = self.paddle_lengths
        return replace(
            self,
            paddle_lengths=(right_length, left_length),
            paddle_speed=self.right_paddle_speed,  # `paddle_speed` is the left paddle's
            right_paddle_speed=self.paddle_speed,
            setup=self.setup.swapped(),
        )

    def takes_pickups(self, offset: float) -> bool:
        """Return whether a shot from this offset on the paddle can take a pickup.

        The offset is 0 in the middle and ±1 at a tip. By default a shot from the middle third takes
        none, so that power-ups reward aim and not luck.
        """
        if self.power_ups.aimed_only:
            return abs(offset) > _MIDDLE_THIRD
        return True

    def speedup(self, rally: int) -> float:
        """Return what the next shot's speed is multiplied by, after this many returns."""
        return min(1 + self.rally_speedup * rally, self.max_speedup)


def _paddle_length(paddle: PaddleFile, handicap_percent: int, settings: Settings) -> float:
    """Return a paddle's length with its handicap, cut short if it would shut the goal."""
    length = paddle.own("length", settings.paddle.length) * handicap_percent / 100
    longest = COURT_HEIGHT - 4 * settings.ball.radius  # leaves a gap as wide as two balls
    return min(length, longest)


Score = tuple[int, int]  # left and right


def with_point(score: Score, side: Side, points: int = 1) -> Score:
    """Return the score after a side has gained these points."""
    left, right = score
    if side == "left":
        return left + points, right
    return left, right + points


def winner_of(score: Score, rules: Rules) -> Side | None:
    """Return the side that has won at this score, or None if play goes on.

    A level score wins nothing, even if both sides reached the target in one tick.
    """
    left, right = score
    lead_needed = 2 if rules.win_by_two else 1
    if max(left, right) < rules.points_to_win or abs(left - right) < lead_needed:
        return None
    return "left" if left > right else "right"


def at_match_point(score: Score, rules: Rules) -> list[Side]:
    """Return the sides that one more goal could make the winner, in the best zone if need be."""
    zones = rules.setup.arena.goal
    best_goal = max(zone.points for zone in zones) if zones else 1
    if max(score) + best_goal < rules.points_to_win or winner_of(score, rules):
        return []
    return [side for side in SIDES if would_win(score, side, best_goal, rules)]


def would_win(score: Score, side: Side, points: int, rules: Rules) -> bool:
    """Return whether a side would win the match by a goal that is worth these points."""
    return winner_of(with_point(score, side, points), rules) == side


def trailing(score: Score) -> Side | None:
    """Return the side that is behind, or None if the score is level."""
    left, right = score
    if left == right:
        return None
    return "left" if left < right else "right"
