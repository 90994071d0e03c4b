"""All that can affect the outcome of a match, and nothing else."""

from dataclasses import dataclass
from typing import Self

from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.settings.schema import ArenaName, PowerUpSettings, Settings

# Goes up with each release in which the same rules, seed and moves give another match.
RULES_VERSION = 1


@dataclass(frozen=True, slots=True)
class Rules:
    deflection: DeflectionSettings
    rule: Rule | None  # a user's function, in place of the deflection's model
    points_to_win: int
    win_by_two: bool
    arena: ArenaName
    rally_speedup: float
    max_speedup: float
    countdown_seconds: float
    overtime_seconds: float
    paddle_lengths: tuple[float, float]  # left and right, with their handicaps
    paddle_width: float
    paddle_speed: float
    ball_radius: float
    power_ups: PowerUpSettings

    @classmethod
    def of(cls, settings: Settings, rule: Rule | None = None) -> Self:
        paddle, handicaps = settings.paddle, settings.accessibility
        return cls(
            deflection=settings.deflection,
            rule=rule,
            **dict(settings.match),
            paddle_lengths=(
                paddle.length * handicaps.left_paddle / 100,
                paddle.length * handicaps.right_paddle / 100,
            ),
            paddle_width=paddle.width,
            paddle_speed=paddle.speed,
            ball_radius=settings.ball.radius,
            power_ups=settings.power_ups,
        )

    def takes_pickups(self, offset: float) -> bool:
        """Whether a shot from this offset does. Left to luck, pickups would undo good aim."""
        return abs(offset) > 1 / 3 or not self.power_ups.aimed_only

    def speedup(self, rally: int) -> float:
        """What the next shot's speed is multiplied by, after this many returns."""
        return min(1 + self.rally_speedup * rally, self.max_speedup)
