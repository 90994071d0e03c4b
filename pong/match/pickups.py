"""Pickups: when and where they appear, and which ball takes one.

A pickup is a power-up that lies on the court. The multiball is the one that splits a ball in three.
"""

from collections.abc import Sequence

from pong.court import CENTRE
from pong.match.dice import Dice
from pong.match.power_ups import POWER_UPS, PowerUp
from pong.match.rules import Rules
from pong.match.view import PICKUP_RADIUS, Pickup
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.sweep import time_to_circle
from pong.physics.vector import Vec2
from pong.physics.world import TICK, TICK_RATE
from pong.settings.schema import PowerUpKind

_MOST_PICKUPS = 3  # a further one replaces the oldest
_FURTHEST_FROM_CENTRE = Vec2(190, 190)  # which keeps a pickup off the score
_TRIES = 30  # to find a free spot, before this pickup is given up
_FIRST_WAIT = 4  # seconds; a player gets to return a plain ball first
_SHORTEST_WAIT = 0.7  # as a share of the average wait
_LONGEST_WAIT = 1.3
_LEAST_APART = 3 * PICKUP_RADIUS  # from its centre to that of another pickup, or of the court
_LEAST_FROM_BUMPER = 1.5 * PICKUP_RADIUS


class Spawner:
    """Holds the pickups that are on the court, and adds one now and then."""

    __slots__ = ("dice", "has_split", "pickups", "wait")

    def __init__(self, rules: Rules, dice: Dice) -> None:
        self.pickups: tuple[Pickup, ...] = ()  # oldest first
        first_wait = min(_FIRST_WAIT, rules.power_ups.every_seconds)
        self.wait = round(first_wait * TICK_RATE)  # ticks of play until the next pickup
        self.has_split = False  # whether a multiball has been taken in this match
        self.dice = dice

    def copy(self) -> "Spawner":
        twin = Spawner.__new__(Spawner)
        twin.pickups = self.pickups
        twin.wait = self.wait
        twin.has_split = self.has_split
        twin.dice = self.dice.copy()
        return twin

    def take(self, ball: Ball) -> Pickup | None:
        """Remove and return the pickup that a ball touched during the last tick, if any."""
        for pickup in self.pickups:
            if _touched(pickup, ball):
                self.pickups = tuple(other for other in self.pickups if other is not pickup)
                if POWER_UPS[pickup.kind].splits:
                    self.has_split = True
                return pickup
        return None

    def count_down(self, rules: Rules, bumpers: Sequence[Capsule]) -> None:
        """Count one tick of play, and add a pickup if one is due."""
        self.wait -= 1  # ticks until the next pickup
        if self.wait > 0:
            return
        share_of_average = self.dice.uniform(_SHORTEST_WAIT, _LONGEST_WAIT)
        self.wait = round(rules.power_ups.every_seconds * share_of_average * TICK_RATE)
        kind = self._choose_kind(rules)
        if kind is None:
            return
        spot = self._choose_spot(bumpers)
        if spot is not None:
            self.pickups = (*self._pickups_that_stay(), Pickup(kind, spot))

    def _pickups_that_stay(self) -> tuple[Pickup, ...]:
        """Return the pickups that stay when another appears: on a full court, the oldest goes."""
        if len(self.pickups) < _MOST_PICKUPS:
            return self.pickups
        return self.pickups[1:]

    def _choose_kind(self, rules: Rules) -> PowerUpKind | None:
        """Draw the kind of the next pickup. Return None if no kind would change anything."""
        useful = useful_kinds(rules)
        if not useful:
            return None
        # Until a multiball has been taken there is always one on offer, so few matches go without.
        on_offer = any(pickup.kind == "multiball" for pickup in self._pickups_that_stay())
        if "multiball" in useful and not self.has_split and not on_offer:
            return "multiball"
        tickets: list[PowerUpKind] = []  # a raffle, in which a commoner kind has more tickets
        for kind in useful:
            tickets += [kind] * POWER_UPS[kind].weight
        return self.dice.choice(tickets)

    def _choose_spot(self, bumpers: Sequence[Capsule]) -> Vec2 | None:
        """Draw a spot that is clear of the serve, the pickups and the bumpers, or return None."""
        taken = [CENTRE, *(pickup.position for pickup in self.pickups)]
        for _ in range(_TRIES):
            across = self.dice.uniform(-_FURTHEST_FROM_CENTRE.x, _FURTHEST_FROM_CENTRE.x)
            down = self.dice.uniform(-_FURTHEST_FROM_CENTRE.y, _FURTHEST_FROM_CENTRE.y)
            spot = CENTRE + Vec2(across, down)
            is_apart = all((spot - other).length > _LEAST_APART for other in taken)
            is_clear = all(bumper.clearance(*spot) > _LEAST_FROM_BUMPER for bumper in bumpers)
            if is_apart and is_clear:
                return spot
        return None


def _touched(pickup: Pickup, ball: Ball) -> bool:
    """Return whether a ball touched a pickup anywhere on its way through the last tick."""
    x, y = pickup.position
    reach = PICKUP_RADIUS + ball.raw_radius
    if abs(ball.x - x) > reach + abs(ball.vx) * TICK:  # a quick test, which settles most ticks
        return False
    # Where the ball began the tick, as seen from the pickup.
    start_x = ball.x - ball.vx * TICK - x
    start_y = ball.y - ball.vy * TICK - y
    return time_to_circle(start_x, start_y, ball.vx, ball.vy, reach) <= TICK


def useful_kinds(rules: Rules) -> list[PowerUpKind]:
    """Return the kinds of power-up that the settings allow, and that would change something."""
    allowed = rules.power_ups.kinds
    return [kind for kind in POWER_UPS if kind in allowed and _is_useful(POWER_UPS[kind], rules)]


def _is_useful(power_up: PowerUp, rules: Rules) -> bool:
    """Return whether a power-up would change anything under these rules.

    A model is a way of turning a hit into a shot. Some power-ups work only under certain models.
    """
    if power_up.splits and rules.power_ups.max_balls == 1:
        return False
    if not power_up.models:  # it works under every model
        return True
    if rules.rule:  # a user's function replaces the model, and may ignore what the power-up changes
        return False
    return any(deflection.model in power_up.models for deflection in rules.deflections)
