"""A match of Pong, one tick at a time."""

import math
from random import Random

from pong.match import score as scoring
from pong.match.arenas import Bumper, bumpers
from pong.match.court import CENTRE, FORWARD, OTHER, PADDLE_INSET, SERVE_DEGREES, SIDES, Side, walls
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served, Won
from pong.match.flight import Flight
from pong.match.guard import Guard
from pong.match.paddle import Paddle
from pong.match.pickups import Pickup, Spawner, twins
from pong.match.power_ups import POWER_UPS, Effect, paddle_length, powered
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.deflection import contact_offset, deflect
from pong.physics.impacts import Contact
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK, TICK_RATE, World
from pong.settings.schema import COURT_WIDTH, PowerUpKind, Settings

_TWIN_SPEED = 1.2  # times base speed
_COUNTDOWN_BEATS = 3
_SURFACES: dict[type[Capsule], str] = {Capsule: "wall", Bumper: "bumper"}


class Match:
    """The same settings, seed and moves always give the same match.

    Public: `step`, `serve`, `balls`, `paddles`, `score`, `winner` and `settings`. The other
    members are for the game's own screens, and may change.

    >>> match = Match(Settings(), seed=7)
    >>> match.serve(Ball(position=Vec2(1275, 40), velocity=Vec2(720, 0)))
    >>> _ = match.step(0, 0)
    >>> match.score, match.winner, match.balls
    ((1, 0), None, [])
    """

    def __init__(self, settings: Settings | None = None, seed: int | None = None) -> None:
        self.settings = settings or Settings()
        self.score = (0, 0)
        self.winner: Side | None = None
        self.tick = 0
        self.rally = 0  # returns since the serve
        self.effects: list[Effect] = []
        self.flights: dict[Ball, Flight] = {}
        self.paddles = (self._make_paddle("left"), self._make_paddle("right"))
        self.world = World()
        self._random = Random(seed)
        self._spawner = Spawner(self.settings, Random(self._random.random()), self.flights)
        self._events: list[Event] = []
        self._balls_made = 0
        self.receiver: Side = self._random.choice(SIDES)
        self.countdown = self._countdown_ticks = round(
            self.settings.match.countdown_seconds * TICK_RATE
        )
        self.retune(self.settings.deflection)

    @property
    def balls(self) -> list[Ball]:
        """The balls in play: none during a countdown. To change which they are, call `serve`."""
        return self.world.balls

    @property
    def pickups(self) -> list[Pickup]:
        return self._spawner.pickups

    @property
    def beat(self) -> int:
        """3, 2 or 1 during the countdown, and 0 in play."""
        return math.ceil(_COUNTDOWN_BEATS * self.countdown / self._countdown_ticks)

    @property
    def speedup(self) -> float:
        """What the rally so far multiplies the next shot by."""
        rules = self.settings.match
        return min(1 + rules.rally_speedup * self.rally, rules.max_speedup)

    def step(self, left: float, right: float) -> list[Event]:
        """Play one tick of 1/120 s. A move runs from -1, full speed up, to +1, full speed down."""
        if math.isnan(left) or math.isnan(right):
            raise ValueError(f"a move must be a number from -1 to 1, not ({left}, {right})")
        events: list[Event] = []
        self._events = events
        if self.winner:
            return events
        self.tick += 1
        travel = self.settings.paddle.speed * TICK
        for paddle, move in zip(self.paddles, (left, right), strict=True):
            if move:
                paddle.move_to(paddle.centre_y + clamp(move, -1, 1) * travel)
        if self.effects and self.effects[0].ends <= self.tick:
            self._set_effects([effect for effect in self.effects if effect.ends > self.tick])
        if self.world.balls:
            self._play()
        else:
            self._count_down()
        return events

    def serve(self, *balls: Ball) -> None:
        """Start a rally now, with exactly these balls."""
        if not all(isinstance(ball, Ball) for ball in balls):
            raise TypeError("serve takes each Ball as an argument of its own: serve(a, b)")
        if not balls or len(set(balls)) < len(balls):
            raise ValueError("a serve needs at least one ball, and each ball only once")
        if self.winner:
            raise ValueError("the match is over")
        self._remove(list(self.balls))
        self.rally = self.countdown = 0
        for ball in balls:
            self._add(ball, served=ball.velocity, hitter=None)

    def retune(self, deflection: DeflectionSettings) -> None:
        """Change the deflection in mid-match, from the next hit."""
        faster = deflection.base_speed / self.settings.deflection.base_speed
        for flight in self.flights.values():
            flight.served *= faster
        self.settings = self.settings.model_copy(update={"deflection": deflection})
        self.guard = Guard(self.settings)
        self.bumpers = bumpers(self.settings.match.arena, self.guard)
        self.scenery: list[Capsule] = [*walls(), *self.bumpers]
        self._set_effects(self.effects)
        self._lay_out()

    def grant(self, kind: PowerUpKind, side: Side, ball: Ball) -> None:
        """Give a side a power-up, as if `ball` had taken its pickup."""
        power, rules = POWER_UPS[kind], self.settings.power_ups
        if power.splits:
            flight, speed = self.flights[ball], _TWIN_SPEED * self.settings.deflection.base_speed
            room = max(0, rules.max_balls - len(self.balls))
            for twin in list(twins(ball, flight, speed, self.balls, self.scenery))[:room]:
                self._add(twin, flight.served, side)
            return
        ends = self.tick + round(rules.effect_seconds * TICK_RATE)
        new = Effect(kind, side, self.tick, ends, ball if power.on_ball else None)
        self._set_effects([*(old for old in self.effects if not new.renews(old)), new])

    def _count_down(self) -> None:
        before = self.beat if self.countdown < self._countdown_ticks else 0
        self.countdown -= 1
        if self.countdown <= 0:
            angle = self._random.uniform(-SERVE_DEGREES, SERVE_DEGREES)
            level = Vec2(-FORWARD[self.receiver] * self.settings.deflection.base_speed, 0)
            self.serve(Ball(CENTRE, level.rotated(angle), self.settings.ball.radius))
            self._events.append(Served(self.receiver))
        elif self.beat != before:
            self._events.append(Counted(self.beat))

    def _play(self) -> None:
        if self.settings.power_ups.enabled:
            self._spawner.wait -= 1
            if self._spawner.wait <= 0:
                self._spawner.spawn(self.settings, self.bumpers)
                self._lay_out()
        for contact in self.world.step(TICK):
            self._notice(contact)
        gone = []
        for ball in self.world.balls:
            if 0 <= ball.x <= COURT_WIDTH:
                self.guard.enforce(ball, self.tick - self.flights[ball].since)
            else:
                gone.append(ball)
        if gone:
            self._score(gone)

    def _return_ball(self, paddle: Paddle, ball: Ball) -> Vec2:
        flight = self.flights[ball]
        incoming = flight.incoming(ball, paddle.deflection)
        offset = contact_offset(ball.y, paddle.top, paddle.bottom)
        shot = deflect(offset, incoming, paddle.deflection)
        velocity = self.guard.limit(shot.velocity * self.speedup, paddle.forward)
        self._events.append(
            Returned(
                paddle.side,
                ball.position,
                incoming,
                paddle.deflection,
                shot,
                self.speedup,
                velocity,
            )
        )
        self.rally += 1
        flight.hitter, flight.since = paddle.side, self.tick
        return velocity

    def _notice(self, contact: Contact) -> None:
        ball, other = contact.ball, contact.other
        if isinstance(other, Paddle):
            ball.ghost = False
        elif isinstance(other, Pickup):
            side = self.flights[ball].hitter
            if side and other in self.pickups:  # another ball may have got there first
                self._spawner.take(other)
                self._lay_out()
                self.grant(other.kind, side, ball)
                self._events.append(PickedUp(side, other.kind, other.start))
        else:
            off = "ball" if isinstance(other, Ball) else _SURFACES[type(other)]
            point = contact.position - contact.normal * ball.radius
            self._events.append(Bounced(off, point, contact.normal))

    def _score(self, gone: list[Ball]) -> None:
        """Count every goal of this tick, and only then ask who has won."""
        scorers: list[Side] = ["right" if ball.x < 0 else "left" for ball in gone]
        for side, ball in zip(scorers, gone, strict=True):
            self.score = scoring.with_point(self.score, side)
            self._events.append(Scored(side, ball.position, self.rally))
        if len(set(scorers)) == 1:
            self.receiver = OTHER[scorers[0]]
        else:
            self.receiver = scoring.trailing(self.score) or self._random.choice(SIDES)
        self._remove(gone)
        self.winner = scoring.winner(self.score, self.settings.match)
        if self.winner:
            self._events.append(Won(self.winner))
        elif not self.balls:
            self.countdown = self._countdown_ticks

    def _add(self, ball: Ball, served: Vec2, hitter: Side | None) -> None:
        self._balls_made += 1
        ball.ghost = False
        self.flights[ball] = Flight(
            self._balls_made, served, ball.radius, ball.mass, self.tick, hitter
        )
        self.world.add(ball)

    def _remove(self, balls: list[Ball]) -> None:
        self._set_effects([effect for effect in self.effects if effect.ball not in balls])
        for ball in balls:
            self.world.balls.remove(ball)
            del self.flights[ball]

    def _set_effects(self, effects: list[Effect]) -> None:
        """Work out every value that a power-up can change. Effects are kept oldest first."""
        self.effects = effects
        for paddle in self.paddles:
            owned = [effect.kind for effect in effects if effect.owner == paddle.side]
            paddle.deflection = powered(self.settings.deflection, owned)
            paddle.resize(paddle_length(self.settings, paddle.side, effects))
        for ball, flight in self.flights.items():
            powers = [POWER_UPS[effect.kind] for effect in effects if effect.ball is ball]
            ball.radius = flight.radius * math.prod(power.ball_radius for power in powers)
            ball.mass = flight.mass * math.prod(power.ball_mass for power in powers)

    def _lay_out(self) -> None:
        self.world.obstacles = [*self.paddles, *self.scenery, *self.pickups]

    def _make_paddle(self, side: Side) -> Paddle:
        width, length = self.settings.paddle.width, paddle_length(self.settings, side, [])
        x = CENTRE.x - FORWARD[side] * (CENTRE.x - PADDLE_INSET - width / 2)
        centre = Vec2(x, CENTRE.y)
        return Paddle(side, centre, width, length, self.settings.deflection, self._return_ball)
