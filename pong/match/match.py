"""A match of Pong, one tick at a time."""

import math
from dataclasses import replace

from pong.content.setup import Setup
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD, OTHER, SERVE_DEGREES, SIDES, Side
from pong.match.arenas import Bumper, Layout
from pong.match.dice import Dice, plain_seed
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served, Won
from pong.match.flight import Flight, at_serve_speed
from pong.match.multiball import extra_balls
from pong.match.paddle import Paddle, starting_paddles
from pong.match.pickups import Spawner
from pong.match.power_ups import POWER_UPS, Effect, paddle_length, powered, size_and_mass
from pong.match.rules import Rules, checksum_of, trailing, winner_of, with_point
from pong.match.view import BallView, View
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.deflection import contact_offset, deflect
from pong.physics.impacts import Contact
from pong.physics.other_models import model_of
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK, TICK_RATE, World
from pong.settings.schema import PowerUpKind, Settings

_COUNTDOWN_BEATS = 3
_SHRINKING_TICKS = 40 * TICK_RATE  # from the start of overtime until the paddles are gone
_SURFACES: dict[type, str] = {Capsule: "wall", Bumper: "bumper"}


class Match:
    """The same settings, seed and moves give the same match, on every machine.

    Public: `step`, `serve`, `view`, `copy`, `checksum`, `tick`, `balls`, `paddles`, `score`,
    `winner` and `settings`. The other members are the game's own, and may change.

    >>> match = Match(Settings(), seed=7)
    >>> match.serve(Ball(position=Vec2(1275, 40), velocity=Vec2(720, 0)))
    >>> _ = match.step(0, 0)
    >>> match.score, match.winner, match.balls
    ((1, 0), None, [])
    """

    def __init__(
        self,
        settings: Settings | None = None,
        seed: int | None = None,
        *,
        rule: Rule | None = None,
        setup: Setup | None = None,
        scoring: bool = True,
        serving: bool = True,
        gear: Setup | None = None,  # the name under which `setup` was released
    ) -> None:
        """Without `scoring`, goals leave the score alone. Without `serving`, call `add`."""
        self._scoring, self._serving = scoring, serving
        self.settings = settings or Settings()
        self.rules = Rules.of(self.settings, rule, setup or gear)
        self.layout = Layout(self.rules)
        self.seed = plain_seed(seed)
        self.score = (0, 0)
        self.winner: Side | None = None
        self.tick = 0
        self.rally = 0  # returns since the serve
        self.overtime = 0.0  # the share of the paddles' length that it has taken
        self.effects: tuple[Effect, ...] = ()  # oldest first
        self.flights: dict[int, Flight] = {}  # by ball id
        self.unguarded: frozenset[int] = frozenset()  # ids of balls that may lie still or dawdle
        self.paddles = starting_paddles(self.rules)
        self.world = World([*self.paddles, *self.layout.scenery])
        self.spawner = Spawner(self.rules, Dice(self.seed, "pickups"))
        self._dice = Dice(self.seed, "serves")
        self.receiver: Side = self._dice.choice(SIDES)
        self._countdown_ticks = round(self.rules.countdown_seconds * TICK_RATE)
        self.countdown = self._countdown_ticks if serving else 0
        self._balls_made = 0
        self._overtime_at = math.inf  # a tick
        self._events: list[Event] = []  # of the tick in hand

    @property
    def balls(self) -> list[Ball]:
        """The balls in play: none during a countdown. To change which they are, call `serve`."""
        return self.world.balls

    @property
    def beat(self) -> int:
        """3, 2 or 1 during the countdown, and 0 in play."""
        return math.ceil(_COUNTDOWN_BEATS * self.countdown / self._countdown_ticks)

    def copy(self) -> "Match":
        """An independent match in the same state. What never changes is shared."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.paddles = (self.paddles[0].copy(), self.paddles[1].copy())
        twin.world = World([*twin.paddles, *self.layout.scenery])
        twin.world.balls = [ball.copy() for ball in self.world.balls]
        twin.flights, twin.spawner = self.flights.copy(), self.spawner.copy()
        twin._dice = self._dice.copy()
        return twin

    __copy__ = copy

    def checksum(self) -> str:
        """A fingerprint of the rules and of all the state. Equal states have equal checksums."""
        spawner, view = self.spawner, self.view()
        return checksum_of(
            view if view.bricks else view[:-1],
            [(ball.mass, self.flights[ball.id]) for ball in self.balls],
            (self.countdown, self._balls_made, self._overtime_at, self._dice.state),
            (spawner.wait, spawner.has_split, spawner.dice.state),
        )

    def view(self) -> View:
        balls = []
        for ball in self.world.balls:
            flight = self.flights[ball.id]
            balls.append(BallView(
                ball.id, ball.x, ball.y, ball.vx, ball.vy, ball.raw_radius,
                flight.hitter, ball.raw_mass > flight.mass, ball.ghost, flight.hits_left,
            ))  # fmt: skip
        paddles = (self.paddles[0].view(), self.paddles[1].view())
        return View(
            self.tick, tuple(balls), paddles, self.spawner.pickups, self.effects,
            self.score, self.rally, self.countdown and self.beat, self.receiver, self.winner,
            self.overtime, self.layout.shapes, self.rules, self.layout.bricks,
        )  # fmt: skip

    def step(self, left: float, right: float) -> list[Event]:
        """Play one tick of 1/120 s. A move runs from -1, full speed up, to +1, full speed down."""
        left, right = float(left), float(right)
        if left != left or right != right:  # NaN
            raise ValueError(f"a move must be a number from -1 to 1, not ({left}, {right})")
        events: list[Event] = []
        self._events = events
        if self.winner:
            return events
        self.tick += 1
        self.paddles[0].steer(left, self.rules.paddle_speed * TICK)
        self.paddles[1].steer(right, self.rules.right_paddle_speed * TICK)
        if self.effects and self.effects[0].ends <= self.tick:
            self._set_effects(*(effect for effect in self.effects if effect.ends > self.tick))
        if self.world.balls:
            self._play()
        elif self._serving:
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
        for ball in list(self.balls):
            self.remove(ball)
        self.rally = self.countdown = 0
        self.lay_out(self.layout.whole)
        self._begin_point()
        for ball in balls:
            self.add(ball, ball.velocity)

    def retune(self, deflection: DeflectionSettings) -> None:
        """Change the deflection in mid-match, from the next hit."""
        faster = deflection.base_speed / self.rules.deflection.base_speed
        for number, flight in self.flights.items():
            self.flights[number] = flight._replace(served=flight.served * faster)
        self.settings = self.settings.model_copy(update={"deflection": deflection})
        self.rules = replace(self.rules, deflection=deflection)
        self.lay_out(Layout(self.rules).with_bricks(self.layout.bricks))
        self._set_effects(*self.effects)

    def lay_out(self, layout: Layout) -> None:
        self.layout = layout
        self.world.obstacles = [*self.paddles, *layout.scenery]

    def grant(self, kind: PowerUpKind, side: Side, ball: Ball) -> None:
        """Give a side a power-up, as if `ball` had taken its pickup."""
        power, limits = POWER_UPS[kind], self.rules.power_ups
        if power.splits:
            flight, speed = self.flights[ball.id], self.rules.deflection.base_speed
            extras = list(extra_balls(ball, flight, speed, self.balls, self.layout.scenery))
            for extra in extras[: max(0, limits.max_balls - len(self.balls))]:
                self.add(extra, flight.served, side, limits.extra_ball_hits)
            return
        ends = self.tick + round(limits.effect_seconds * TICK_RATE)
        new = Effect(kind, side, self.tick, ends, ball.id if power.on_ball else 0)
        self._set_effects(*(old for old in self.effects if not new.renews(old)), new)

    def add(self, ball: Ball, served: Vec2, hitter: Side | None = None, hits: int = 0) -> None:
        self._balls_made += 1
        ball.id, ball.ghost = self._balls_made, False
        self.flights[ball.id] = Flight(served, ball.radius, ball.mass, self.tick, hitter, hits)
        self.world.add(ball)

    def remove(self, ball: Ball) -> None:
        self._set_effects(*(effect for effect in self.effects if effect.ball != ball.id))
        self.world.remove(ball)
        del self.flights[ball.id]
        if len(self.balls) == 1:  # the last ball never bursts, so a rally ends only with a goal
            last = self.balls[0].id
            self.flights[last] = self.flights[last]._replace(hits_left=0)

    def _begin_point(self) -> None:
        seconds = self.rules.overtime_seconds
        self._overtime_at = self.tick + seconds * TICK_RATE if seconds else math.inf
        self.overtime = 0.0
        self._set_effects(*self.effects)

    def _count_down(self) -> None:
        before = self.beat if self.countdown < self._countdown_ticks else 0
        self.countdown -= 1
        if self.countdown <= 0:
            angle = self._dice.uniform(-SERVE_DEGREES, SERVE_DEGREES)
            level = Vec2(-FORWARD[self.receiver] * self.rules.deflection.base_speed, 0)
            self.serve(Ball(CENTRE, level.rotated(angle), self.rules.ball_radius))
            self._events.append(Served(self.receiver, tick=self.tick, ball=self._balls_made))
        elif self.beat != before:
            self._events.append(Counted(self.beat, tick=self.tick))

    def _play(self) -> None:
        if self.tick > self._overtime_at:
            self.overtime = min(1.0, (self.tick - self._overtime_at) / _SHRINKING_TICKS)
            self._size_paddles()
        for contact in self.world.tick(self._bounce):
            self._notice(contact)
        if self._events:
            self._burst_spent_balls()
        if self.rules.power_ups.enabled:
            self.spawner.count_down(self.rules, self.layout.bumpers)
        if self.spawner.pickups:
            self._take_pickups()
        gone, (left, right) = [], self.paddles
        for ball in self.world.balls:
            if not left.face_x < ball.x < right.face_x:
                self._note_miss(ball, left if ball.x < CENTRE.x else right)
                if not 0 <= ball.x <= COURT_WIDTH:
                    gone.append(ball)
                    continue
            if ball.id not in self.unguarded:
                self.layout.guard.enforce(ball, self.tick - self.flights[ball.id].since)
        if gone:
            self._score(gone)

    def _bounce(self, obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
        if not isinstance(obstacle, Paddle):
            return obstacle.bounce(ball, normal)
        paddle, flight, rule = obstacle, self.flights[ball.id], self.rules.rule
        tuning, speedup = paddle.deflection, self.rules.speedup(self.rally)
        incoming = at_serve_speed(
            ball.velocity, flight.served, model_of(tuning, rule), tuning.base_speed
        )
        offset = contact_offset(ball.y, paddle.top, paddle.bottom)
        shot = deflect(offset, incoming, tuning, motion=paddle.motion, rule=rule)
        velocity = self.layout.guard.leaving(shot, paddle.forward, speedup)
        self._events.append(Returned(
            paddle.side, ball.position, incoming, tuning, shot, speedup, velocity,
            motion=paddle.motion, burst=flight.hits_left == 1, tick=self.tick, ball=ball.id,
        ))  # fmt: skip
        self.rally += 1
        self.flights[ball.id] = flight._replace(
            since=self.tick,
            hitter=paddle.side,
            hits_left=max(0, flight.hits_left - 1),
            miss=None,
            offset=offset,
        )
        return velocity

    def _notice(self, contact: Contact) -> None:
        ball, other = contact.ball, contact.other
        if isinstance(other, Paddle):
            ball.ghost = False
            return
        off = _SURFACES.get(type(other), "ball")
        if isinstance(other, Bumper) and other in self.layout.lives:
            self.lay_out(self.layout.after_hit(other))
        point = contact.position - contact.normal * ball.radius
        self._events.append(Bounced(off, point, contact.normal, tick=self.tick, ball=ball.id))

    def _burst_spent_balls(self) -> None:
        spent = {
            event.ball for event in self._events if isinstance(event, Returned) and event.burst
        }
        for ball in list(self.balls):
            if ball.id in spent and len(self.balls) > 1:
                self.remove(ball)

    def _take_pickups(self) -> None:
        for ball in self.world.balls.copy():
            flight = self.flights[ball.id]
            side = flight.hitter if self.rules.takes_pickups(flight.offset) else None
            if side and (pickup := self.spawner.take(ball)):  # a serve is nobody's, and takes none
                self.grant(pickup.kind, side, ball)
                self._events.append(PickedUp(side, *pickup, tick=self.tick, ball=ball.id))

    def _note_miss(self, ball: Ball, paddle: Paddle) -> None:
        flight, miss = self.flights[ball.id], paddle.miss_of(ball)
        if flight.miss is None or miss.gap < flight.miss.gap:
            self.flights[ball.id] = flight._replace(miss=miss)

    def _score(self, gone: list[Ball]) -> None:
        """Count every goal of this tick, and only then ask who has won."""
        scorers: list[Side] = ["right" if ball.x < 0 else "left" for ball in gone]
        for side, ball in zip(scorers, gone, strict=True):
            miss, points = self.flights[ball.id].miss, self._points_for(ball)
            if self._scoring:
                self.score = with_point(self.score, side, points)
            self._events.append(
                Scored(
                    side,
                    ball.position,
                    self.rally,
                    miss=miss,
                    points=points,
                    tick=self.tick,
                    ball=ball.id,
                )
            )
            self.remove(ball)
        if len(set(scorers)) == 1:
            self.receiver = OTHER[scorers[0]]
        else:
            self.receiver = trailing(self.score) or self._dice.choice(SIDES)
        self._begin_point()
        self.winner = winner_of(self.score, self.rules)
        if self.winner:
            self._events.append(Won(self.winner, tick=self.tick))
        elif self._serving and not self.balls:
            self.countdown = self._countdown_ticks

    def _points_for(self, ball: Ball) -> int:
        """By where its centre crossed the goal line, earlier in this tick."""
        beyond = ball.x if ball.x < 0 else ball.x - COURT_WIDTH
        y = ball.y - ball.vy * beyond / ball.vx if ball.vx else ball.y
        return self.rules.setup.arena.points_at(clamp(y, 0, COURT_HEIGHT))

    def _set_effects(self, *effects: Effect) -> None:
        """Work out afresh every value that a power-up or overtime can change."""
        self.effects = effects
        for paddle, plain in zip(self.paddles, self.rules.deflections, strict=True):
            owned = [effect.kind for effect in effects if effect.owner == paddle.side]
            paddle.deflection = powered(plain, owned)
        self._size_paddles()
        for ball in self.balls:
            flight, (size, mass) = self.flights[ball.id], size_and_mass(ball.id, effects)
            ball.radius, ball.mass = flight.radius * size, flight.mass * mass

    def _size_paddles(self) -> None:
        for paddle, plain in zip(self.paddles, self.rules.paddle_lengths, strict=True):
            paddle.resize(paddle_length(plain, paddle.side, self.effects) * (1 - self.overtime))
