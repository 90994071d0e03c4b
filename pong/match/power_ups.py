"""The power-ups, and the values in force while they last.

Values are always worked out afresh from the active effects, so nothing ever needs undoing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pong.court import COURT_HEIGHT, OTHER, Side
from pong.physics.tuning import GREATEST_SCALE, WIDEST_CONE, DeflectionSettings, ModelName
from pong.settings.schema import PowerUpKind


@dataclass(frozen=True)
class PowerUp:
    weight: int = 5  # how often it appears, against the others
    splits: bool = False  # acts at once; all the others last for a time
    on_ball: bool = False  # belongs to the ball that took it, and ends if that ball leaves
    ball_radius: float = 1
    ball_mass: float = 1
    own_length: float = 1
    rival_length: float = 1
    extra_cone: float = 0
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
    kind: PowerUpKind
    owner: Side  # who took the pickup
    starts: int  # ticks
    ends: int
    ball: int = 0  # the id of the ball that it is on, if it is on one

    @property
    def target(self) -> Side:
        """Whose paddle it changes."""
        return (
            self.owner
            if POWER_UPS.get(self.kind, PowerUp()).rival_length == 1
            else OTHER[self.owner]
        )

    def renews(self, old: "Effect") -> bool:
        """The same effect on the same ball or player starts again; it never stacks."""
        same_target = self.ball == old.ball if self.ball else self.owner == old.owner
        return self.kind == old.kind and same_target


def paddle_length(plain: float, side: Side, effects: Iterable[Effect]) -> float:
    length = plain
    for effect in effects:
        power = POWER_UPS[effect.kind]
        length *= power.own_length if effect.owner == side else power.rival_length
    # Never so long that it shuts the goal, unless the settings themselves come closer.
    return min(length, max(plain, COURT_HEIGHT * 0.75))


def size_and_mass(ball: int, effects: Iterable[Effect]) -> tuple[float, float]:
    """What the radius and the mass of the ball with this id are multiplied by."""
    size = mass = 1.0
    for effect in effects:
        if effect.ball == ball:
            size *= POWER_UPS[effect.kind].ball_radius
            mass *= POWER_UPS[effect.kind].ball_mass
    return size, mass


def powered(deflection: DeflectionSettings, kinds: Sequence[PowerUpKind]) -> DeflectionSettings:
    """The deflection of a player who has these power-ups, within the usual limits."""
    if not kinds:
        return deflection
    cone, least, greatest = deflection.cone_degrees, deflection.min_scale, deflection.max_scale
    for kind in kinds:
        power = POWER_UPS[kind]
        cone = min(cone + power.extra_cone, float(WIDEST_CONE))
        least = min(least * power.min_scale, float(GREATEST_SCALE))
        greatest = max(least, min(greatest * power.max_scale, float(GREATEST_SCALE)))
    return deflection.model_copy(
        update={"cone_degrees": cone, "min_scale": least, "max_scale": greatest}
    )
