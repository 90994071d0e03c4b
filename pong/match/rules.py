"""All that can affect the outcome of a match; who has won; and a fingerprint of a state."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any, Self

from pong.content.setup import Setup
from pong.court import COURT_HEIGHT, INDEX, SIDES, Side
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.settings.schema import CONTENT_KEYS, SCHEMA, PowerUpSettings, Settings
from pong.settings.values import changed_rules, value_of

# Goes up with each release in which the same rules, seed and moves give another match.
RULES_VERSION = 1
# The settings that the first replays were checked by. A newer one does nothing at its default, and
# counts in a checksum only when it is changed.
_FIRST_NAMES = {
    "deflection": "model base_speed cone_degrees min_scale max_scale linear_max_speed angle_curve "
    "scale_curve motion_degrees",
    "match": "points_to_win win_by_two arena rally_speedup max_speedup countdown_seconds "
    "overtime_seconds",
    "paddle": "length width speed",
    "ball": "radius",
    "power_ups": "enabled kinds every_seconds effect_seconds max_balls aimed_only extra_ball_hits",
    "accessibility": "left_paddle right_paddle",
}
_FIRST_FIELDS = 14  # of `Rules`
FIRST_KEYS = {f"{table}.{name}" for table, names in _FIRST_NAMES.items() for name in names.split()}


@dataclass(frozen=True)
class Rules:
    deflection: DeflectionSettings  # of the standard paddle
    rule: Rule | None  # a user's function, in place of the deflection's model
    points_to_win: int
    win_by_two: bool
    arena: str  # its name
    rally_speedup: float
    max_speedup: float
    countdown_seconds: float
    overtime_seconds: float
    paddle_lengths: tuple[float, float]  # left and right, with their handicaps
    paddle_width: float
    paddle_speed: float  # the left's, which in a bot's view is its own
    ball_radius: float
    power_ups: PowerUpSettings
    right_paddle_speed: float
    setup: Setup
    added: tuple[tuple[str, Any], ...] = ()  # newer settings that are not at their defaults

    @classmethod
    def of(cls, settings: Settings, rule: Rule | None = None, setup: Setup | None = None) -> Self:
        """`setup` takes the place of the files that the settings name."""
        setup = setup or Setup.of(settings)
        match, paddle, handicaps = settings.match, settings.paddle, settings.accessibility
        added = changed_rules(settings) - FIRST_KEYS - CONTENT_KEYS.keys()
        longest = COURT_HEIGHT - 4 * settings.ball.radius  # leaves a gap for the ball
        return cls(
            deflection=settings.deflection,
            rule=rule,
            points_to_win=match.points_to_win,
            win_by_two=match.win_by_two,
            arena=setup.arena.name,
            rally_speedup=match.rally_speedup,
            max_speedup=match.max_speedup,
            countdown_seconds=match.countdown_seconds,
            overtime_seconds=match.overtime_seconds,
            paddle_lengths=(
                min(setup.left.own("length", paddle.length) * handicaps.left_paddle / 100, longest),
                min(
                    setup.right.own("length", paddle.length) * handicaps.right_paddle / 100, longest
                ),
            ),
            paddle_width=paddle.width,
            paddle_speed=setup.left.own("speed", paddle.speed),
            ball_radius=settings.ball.radius,
            power_ups=settings.power_ups,
            right_paddle_speed=setup.right.own("speed", paddle.speed),
            setup=setup,
            added=tuple((key, value_of(settings, key)) for key in sorted(added)),
        )

    @property
    def gear(self) -> Setup:
        """The name under which `setup` was released."""
        return self.setup

    @cached_property
    def deflections(self) -> tuple[DeflectionSettings, DeflectionSettings]:
        """Left and right, before any power-up."""
        return self.setup.left.over(self.deflection), self.setup.right.over(self.deflection)

    @cached_property
    def paddle_speeds(self) -> tuple[float, float]:
        return self.paddle_speed, self.right_paddle_speed

    @cached_property
    def mirrored(self) -> "Rules":
        return replace(
            self,
            paddle_lengths=self.paddle_lengths[::-1],
            paddle_speed=self.right_paddle_speed,
            right_paddle_speed=self.paddle_speed,
            setup=self.setup.swapped(),
        )

    def setting(self, key: str) -> Any:
        """The value of a newer setting, such as "match.wind"."""
        return dict(self.added).get(key, SCHEMA[key].default)

    def takes_pickups(self, offset: float) -> bool:
        """Whether a shot from this offset does. Left to luck, pickups would undo good aim."""
        return abs(offset) > 1 / 3 or not self.power_ups.aimed_only

    def speedup(self, rally: int) -> float:
        """What the next shot's speed is multiplied by, after this many returns."""
        return min(1 + self.rally_speedup * rally, self.max_speedup)


Score = tuple[int, int]


def with_point(score: Score, side: Side, points: int = 1) -> Score:
    return score[0] + points * (side == "left"), score[1] + points * (side == "right")


def winner_of(score: Score, rules: Rules) -> Side | None:
    """A level score wins nothing, even if both sides reached the target in one tick."""
    lead = score[0] - score[1]
    if max(score) < rules.points_to_win or abs(lead) < (2 if rules.win_by_two else 1):
        return None
    return "left" if lead > 0 else "right"


def at_match_point(score: Score, rules: Rules) -> list[Side]:
    if winner_of(score, rules):
        return []
    return [side for side in SIDES if winner_of(with_point(score, side), rules) == side]


def trailing(score: Score) -> Side | None:
    return None if score[0] == score[1] else min(SIDES, key=lambda side: score[INDEX[side]])


def checksum_of(*state: object) -> str:
    """Sixteen hexadecimal digits. Equal values give equal digits: 0, 0.0 and -0.0 are alike."""
    return blake2b(_as_text(state).encode(), digest_size=8).hexdigest()


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}".replace("-0", "0") if value.is_integer() else value.hex()
    if isinstance(value, tuple | list):
        return f"({','.join(map(_as_text, value))})"
    if isinstance(value, Rules):
        # Each side's own deflection is in the view. All that is newer counts only if it is used.
        first = [getattr(value, field.name) for field in fields(value)[:_FIRST_FIELDS]]
        speeds = [] if value.right_paddle_speed == value.paddle_speed else [value.paddle_speeds]
        zones = [(zone.top, zone.bottom, zone.points) for zone in value.setup.arena.goal]
        return _as_text([*first, *speeds, *zones, *value.added])
    if isinstance(value, DeflectionSettings | PowerUpSettings):
        table = "deflection" if isinstance(value, DeflectionSettings) else "power_ups"
        return _as_text([
            each
            for name, each in value
            if (key := f"{table}.{name}") in FIRST_KEYS or each != SCHEMA[key].default
        ])  # fmt: skip
    return "a rule" if callable(value) else str(value)
