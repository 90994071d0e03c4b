"""One tick of a match, frozen: all that is needed to draw it, now or in a replay."""

from typing import NamedTuple

from pong.match.court import Side
from pong.match.events import Event
from pong.match.match import Match
from pong.match.power_ups import Effect
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind


class BallState(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    hitter: Side | None
    heavy: bool
    ghost: bool


class PaddleState(NamedTuple):
    side: Side
    x: float
    y: float
    radius: float
    length: float
    deflection: DeflectionSettings


class Snapshot(NamedTuple):
    tick: int
    balls: dict[int, BallState]
    paddles: list[PaddleState]
    pickups: list[tuple[PowerUpKind, Vec2]]
    effects: list[Effect]
    score: tuple[int, int]
    rally: int
    beat: int
    receiver: Side
    events: list[Event]


def snapshot(match: Match, events: list[Event]) -> Snapshot:
    crowded = bool(match.bumpers) or len(match.balls) > 1  # or a ghost has nothing to pass through
    return Snapshot(
        match.tick,
        {
            flight.number: BallState(
                ball.x,
                ball.y,
                ball.vx,
                ball.vy,
                ball.radius,
                flight.hitter,
                ball.mass > flight.mass,
                ball.ghost and crowded,
            )
            for ball, flight in match.flights.items()
        },
        [
            PaddleState(each.side, each.x, each.centre_y, each.radius, each.length, each.deflection)
            for each in match.paddles
        ],
        [(pickup.kind, pickup.start) for pickup in match.pickups],
        match.effects,
        match.score,
        match.rally,
        match.beat,
        match.receiver,
        events,
    )
