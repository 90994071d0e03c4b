"""The power-ups, and the values in force while they last.

An effect is a power-up that is in force. Its owner is the side that took it.
Values are always worked out afresh from the active effects, so nothing ever needs undoing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pong.court import COURT_HEIGHT, OTHER, Side
from pong.physics.tuning import GREATEST_SCALE, WIDEST_CONE, DeflectionSettings, ModelName
from pong.settings.schema import PowerUpKind

_LONGEST_PADDLE = COURT_HEIGHT * 0.75  # so that no power-up shuts the goal


@dataclass(frozen=True)
class PowerUp:
    """What one kind of power-up does. Sizes, lengths and scales are factors: 1 changes nothing."""

    weight: int = 5  # how often it appears, against the others
    splits: bool = False  # acts at once; all the others last for a time
    on_ball: bool = False  # belongs to the ball that took it, and ends if that ball leaves
    ball_radius: float = 1
    ball_mass: float = 1
    own_length: float = 1  # of the paddle of the side that took it
    rival_length: float = 1  # of the other paddle
    extra_cone: float = 0  # degrees
    min_scale: float = 1
    max_scale: float = 1
    models: tuple[ModelName, ...] = ()  # if any, the only models under which it changes anything


POWER_UPS: dict[PowerUpKind, PowerUp] = {
    "multiball": PowerUp(weight=6, splits=True),
    "heavy_ball": PowerUp(on_ball=True, ball_radius=1.6, ball_mass=4),
    "long_paddle": PowerUp(own_length=1.5),
    "short_paddle": PowerUp(rival_length=0.7),
    "wide_cone": PowerUp(extra_cone=36, models=("vector", "segments")),
    "power_shot": PowerUp(min_scale=1.6, max_scale=1.25, models=("vector",)),
}


class Effect(NamedTuple):
    """A power-up that is in force."""

    kind: PowerUpKind
    owner: Side  # who took the pickup
    starts: int  # a tick
    ends: int  # a tick
    ball: int = 0  # the id of the ball that it is on, if it is on one

    @property
    def target(self) -> Side:
        """The side whose paddle this effect changes."""
        power_up = POWER_UPS.get(self.kind)  # a newer release's replay may have an unknown kind
        if power_up and power_up.rival_length != 1:
            return OTHER[self.owner]
        return self.owner

    def renews(self, old: "Effect") -> bool:
        """Return whether this effect replaces an older one.

        The same kind, on the same ball or for the same side, starts again. It never stacks.
        """
        if self.kind != old.kind:
            return False
        if self.ball:  # the id of the ball that it is on, or 0 if it acts on a paddle
            return self.ball == old.ball
        return self.owner == old.owner


def paddle_length(plain_length: float, side: Side, effects: Iterable[Effect]) -> float:
    """Return the length of a side's paddle under these effects."""
    length = plain_length
    for effect in effects:
        power_up = POWER_UPS[effect.kind]
        # Each is a factor: one for the owner's paddle, and one for the other side's.
        length *= power_up.own_length if effect.owner == side else power_up.rival_length
    longest = max(plain_length, _LONGEST_PADDLE)  # the settings themselves may go further
    return min(length, longest)


def size_and_mass(ball_id: int, effects: Iterable[Effect]) -> tuple[float, float]:
    """Return what these effects multiply a ball's radius and its mass by."""
    size = 1.0
    mass = 1.0
    for effect in effects:
        if effect.ball == ball_id:
            size *= POWER_UPS[effect.kind].ball_radius
            mass *= POWER_UPS[effect.kind].ball_mass
    return size, mass


def powered(deflection: DeflectionSettings, kinds: Sequence[PowerUpKind]) -> DeflectionSettings:
    """Return the deflection of a player who has these power-ups, within the settings' limits.

    The cone is the fan of angles that a shot can take. The scales are the least and the greatest
    speed of a shot, as multiples of the base speed.
    """
    if not kinds:
        return deflection
    cone = deflection.cone_degrees
    min_scale = deflection.min_scale
    max_scale = deflection.max_scale
    for kind in kinds:
        power_up = POWER_UPS[kind]
        cone = min(cone + power_up.extra_cone, float(WIDEST_CONE))
        min_scale = min(min_scale * power_up.min_scale, float(GREATEST_SCALE))
        max_scale = min(max_scale * power_up.max_scale, float(GREATEST_SCALE))
        max_scale = max(min_scale, max_scale)
    return deflection.model_copy(
        update={"cone_degrees": cone, "min_scale": min_scale, "max_scale": max_scale}
    )
