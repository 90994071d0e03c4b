"""Pickups: when and where they appear, and which ball takes one."""

from collections.abc import Sequence

from pong.court import CENTRE
from pong.match.dice import Dice
from pong.match.power_ups import POWER_UPS
from pong.match.rules import Rules
from pong.match.view import PICKUP_RADIUS, Pickup
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.sweep import time_to_circle
from pong.physics.vector import Vec2
from pong.physics.world import TICK, TICK_RATE
from pong.settings.schema import PowerUpKind

_MOST_PICKUPS = 3  # a further one replaces the oldest
_FIELD = Vec2(190, 190)  # how far from the centre one may appear, which keeps it off the score
_TRIES = 30
_FIRST_WAIT = 4  # seconds; a player gets to return a plain ball first


class Spawner:
    __slots__ = ("dice", "has_split", "pickups", "wait")

    def __init__(self, rules: Rules, dice: Dice) -> None:
        self.pickups: tuple[Pickup, ...] = ()
        self.wait = round(min(_FIRST_WAIT, rules.power_ups.every_seconds) * TICK_RATE)  # of play
        self.has_split = False  # whether a multiball has been taken in this match
        self.dice = dice

    def copy(self) -> "Spawner":
        twin = Spawner.__new__(Spawner)
        twin.pickups, twin.wait, twin.has_split = self.pickups, self.wait, self.has_split
        twin.dice = self.dice.copy()
        return twin

    def take(self, ball: Ball) -> Pickup | None:
        """Take away the pickup that a ball touched during the last tick, at any speed."""
        reach, travel = PICKUP_RADIUS + ball.raw_radius, abs(ball.vx) * TICK
        for pickup in self.pickups:
            if abs(ball.x - pickup.position.x) <= reach + travel:
                x, y = pickup.position
                start_x, start_y = ball.x - ball.vx * TICK - x, ball.y - ball.vy * TICK - y
                if time_to_circle(start_x, start_y, ball.vx, ball.vy, reach) <= TICK:
                    self.pickups = tuple(each for each in self.pickups if each is not pickup)
                    self.has_split |= POWER_UPS[pickup.kind].splits
                    return pickup
        return None

    def count_down(self, rules: Rules, bumpers: Sequence[Capsule]) -> None:
        """One tick of play, in which a pickup may appear."""
        self.wait -= 1
        if self.wait > 0:
            return
        uniform = self.dice.uniform
        self.wait = round(rules.power_ups.every_seconds * uniform(0.7, 1.3) * TICK_RATE)
        kind = self._choose_kind(rules)
        if kind is None:
            return
        for _ in range(_TRIES):
            spot = CENTRE + Vec2(uniform(-_FIELD.x, _FIELD.x), uniform(-_FIELD.y, _FIELD.y))
            avoided = [CENTRE, *(pickup.position for pickup in self.pickups)]  # the serve too
            if all((spot - other).length > 3 * PICKUP_RADIUS for other in avoided) and all(
                bumper.clearance(*spot) > 1.5 * PICKUP_RADIUS for bumper in bumpers
            ):
                self.pickups = (*self.pickups, Pickup(kind, spot))[-_MOST_PICKUPS:]
                return

    def _choose_kind(self, rules: Rules) -> PowerUpKind | None:
        useful = useful_kinds(rules)
        if not useful:
            return None
        # Until a ball has split there is always a multiball on offer, so few matches go without.
        on_offer = any(pickup.kind == "multiball" for pickup in self.pickups[1 - _MOST_PICKUPS :])
        if "multiball" in useful and not (self.has_split or on_offer):
            return "multiball"
        return self.dice.choice([kind for kind in useful for _ in range(POWER_UPS[kind].weight)])


def useful_kinds(rules: Rules) -> list[PowerUpKind]:
    """The wanted kinds that would change something. A user's rule may ignore cone and scales."""
    models = set() if rules.rule else {each.model for each in rules.deflections}
    return [
        kind
        for kind, power in POWER_UPS.items()
        if kind in rules.power_ups.kinds
        and (not power.models or not models.isdisjoint(power.models))
        and not (power.splits and rules.power_ups.max_balls == 1)
    ]
