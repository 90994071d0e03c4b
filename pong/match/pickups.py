"""Pickups: when and where they appear, and how a ball splits."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from pong.match.court import CENTRE, PADDLE_INSET
from pong.match.flight import Flight
from pong.match.power_ups import POWER_UPS
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule, Sensor
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.settings.schema import COURT_HEIGHT, COURT_WIDTH, PowerUpKind, Settings

PICKUP_RADIUS = 28
_MOST_PICKUPS = 3  # a further one replaces the oldest
_FIELD = Vec2(190, 230)  # how far from the centre one may appear
_TRIES = 30
_FIRST_WAIT = 4  # seconds; a player gets to return a plain ball first


class Pickup(Sensor):
    def __init__(self, kind: PowerUpKind, centre: Vec2, flights: dict[Ball, Flight]) -> None:
        super().__init__(centre, PICKUP_RADIUS)
        self.kind = kind
        self._flights = flights

    def touches(self, ball: Ball) -> bool:
        """A serve belongs to nobody, so it takes nothing."""
        return super().touches(ball) and self._flights[ball].hitter is not None


class Spawner:
    def __init__(self, settings: Settings, random: Random, flights: dict[Ball, Flight]) -> None:
        self.pickups: list[Pickup] = []
        # Ticks of play until the next.
        self.wait = round(min(_FIRST_WAIT, settings.power_ups.every_seconds) * TICK_RATE)
        self._random, self._flights = random, flights
        self._split_taken = False

    def take(self, pickup: Pickup) -> None:
        self.pickups.remove(pickup)
        self._split_taken |= POWER_UPS[pickup.kind].splits

    def spawn(self, settings: Settings, bumpers: Sequence[Capsule]) -> None:
        rules = settings.power_ups
        self.wait = round(rules.every_seconds * self._random.uniform(0.7, 1.3) * TICK_RATE)
        kind = self._choose_kind(settings)
        if kind is None:
            return
        for _ in range(_TRIES):
            x = CENTRE.x + self._random.uniform(-_FIELD.x, _FIELD.x)
            y = CENTRE.y + self._random.uniform(-_FIELD.y, _FIELD.y)
            off_the_serve = math.dist((x, y), CENTRE) > 3 * PICKUP_RADIUS
            if off_the_serve and all(
                other.clearance(x, y) > 1.5 * PICKUP_RADIUS for other in (*bumpers, *self.pickups)
            ):
                self.pickups.append(Pickup(kind, Vec2(x, y), self._flights))
                del self.pickups[:-_MOST_PICKUPS]
                return

    def _choose_kind(self, settings: Settings) -> PowerUpKind | None:
        model, rules = settings.deflection.model, settings.power_ups
        useful = [
            kind
            for kind, power in POWER_UPS.items()
            if kind in rules.kinds
            and model in (power.models or [model])
            and not (power.splits and rules.max_balls == 1)
        ]
        if not useful:
            return None
        # Until a ball has split there is always a multiball on offer, so few matches go without.
        on_offer = any(pickup.kind == "multiball" for pickup in self.pickups[1 - _MOST_PICKUPS :])
        if "multiball" in useful and not (self._split_taken or on_offer):
            return "multiball"
        return self._random.choices(useful, [POWER_UPS[kind].weight for kind in useful])[0]


def twins(
    ball: Ball, flight: Flight, speed: float, balls: list[Ball], obstacles: Sequence[Capsule]
) -> Iterator[Ball]:
    """Two new balls beside this one, clear of everything, one rising and one falling.

    They cross the court abreast, at the angle that brings them together again off the walls.
    """
    forward = math.copysign(1, ball.vx)
    to_go = (COURT_WIDTH - ball.x if forward > 0 else ball.x) - PADDLE_INSET
    angle = clamp(math.degrees(math.atan2(COURT_HEIGHT, 0.8 * to_go)), 35, 62)
    run, rise = Vec2(speed, 0).rotated(angle)
    crowd = list(balls)
    for down in (-1, 1):
        spot = _free_spot(ball, flight.radius, down, crowd, obstacles)
        if spot is not None:
            crowd.append(Ball(spot, Vec2(forward * run, down * rise), flight.radius, flight.mass))
            yield crowd[-1]


def _free_spot(
    ball: Ball, radius: float, down: int, balls: list[Ball], obstacles: Sequence[Capsule]
) -> Vec2 | None:
    """The nearest room for a ball, straight above or below this one if possible."""
    for ring in range(1, 6):
        for turn in (0, 45, -45, 90, -90, 135, -135, 180):
            spot = ball.position + Vec2(0, down * ring * (ball.radius + radius + 2)).rotated(turn)
            if (
                0 < spot.x < COURT_WIDTH
                and all(each.clearance(*spot) > radius for each in obstacles)
                and all((each.position - spot).length > each.radius + radius for each in balls)
            ):
                return spot
    return None
