"""A match of Pong, one tick at a time. To read it, start at `Match.step`.

A pickup lies on the court until a ball takes it. Its power-up is then in force, as an effect. A
ball's flight is what the rules remember of it, such as its last hitter and its size before any
effect. The layout is the walls, bumpers and bricks, and its guard limits a ball's speed and
steepness. In overtime, when a point has lasted too long, the paddles shrink.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

from pong.content.setup import Setup
from pong.court import CENTRE, COURT_WIDTH, SIDES, Side
from pong.match.arenas import Bumper, Layout
from pong.match.checksum import checksum_of
from pong.match.dice import Dice, plain_seed
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Served, Won
from pong.match.flight import Flight, ball_views
from pong.match.multiball import extra_balls
from pong.match.paddle import Paddle, starting_paddles
from pong.match.pickups import Spawner
from pong.match.points import ball_to_serve, check_serve, judge_goal, next_receiver
from pong.match.power_ups import POWER_UPS, Effect, paddle_length, powered, size_and_mass
from pong.match.returning import work_out_return
from pong.match.rules import Rules, winner_of, with_point
from pong.match.view import View
from pong.match.wedges import WEDGED_IMPACTS, free_wedged_balls
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.impacts import Contact
from pong.physics.rule import Rule
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.physics.world import TICK, TICK_RATE, World
from pong.settings.schema import PowerUpKind, Settings

_COUNTDOWN_BEATS = 3
_SHRINKING_TICKS = 40 * TICK_RATE  # from the start of overtime until the paddles are gone
_SURFACE_NAMES: dict[type, str] = {Capsule: "wall", Bumper: "bumper"}


class Match:
    """A match of Pong. The same settings, seed and moves give the same match, on every machine.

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
        self._keeps_score = scoring  # if not, goals leave the score alone
        self._serves_by_itself = serving  # if not, balls come only from `serve` and `add`
        self.settings = settings or Settings()
        self.rules = Rules.of(self.settings, rule, setup or gear)
        self.layout = Layout(self.rules)
        self.seed = plain_seed(seed)
        self.score = (0, 0)
        self.winner: Side | None = None
        self.tick = 0
        self.rally = 0  # returns since the serve
        self.overtime = 0.0  # the share of the paddles' length that overtime has taken
        self.effects: tuple[Effect, ...] = ()  # the power-ups in force, oldest first
        self.flights: dict[int, Flight] = {}  # by ball id
        self.unguarded: frozenset[int] = frozenset()  # ids of balls that the guard leaves alone
        self.frees_wedged_balls = True  # off only for a replay older than that rule
        self.paddles = starting_paddles(self.rules)
        self.world = World([*self.paddles, *self.layout.scenery])
        self.spawner = Spawner(self.rules, Dice(self.seed, purpose="pickups"))
        self._dice = Dice(self.seed, purpose="serves")
        self.receiver: Side = self._dice.choice(SIDES)  # of the next serve
        self._countdown_ticks = round(self.rules.countdown_seconds * TICK_RATE)  # of a whole one
        self.countdown = self._countdown_ticks if serving else 0  # ticks until the serve
        self._balls_made = 0  # which is also the id of the newest
        self._overtime_start_tick = math.inf  # the tick after which the paddles shrink
        self._events: list[Event] = []  # of the tick that is being played

    # One tick, phase by phase

    def step(self, left: float, right: float) -> list[Event]:
        """Play one tick of 1/120 s, and return what happened in it.

        A move runs from -1, full speed up, to +1, full speed down.
        """
        left = float(left)
        right = float(right)
        if math.isnan(left) or math.isnan(right):
            raise ValueError(f"a move must be a number from -1 to 1, not ({left}, {right})")
        if self.winner:
            return []
        self.tick += 1
        self._events = []

        left_paddle, right_paddle = self.paddles
        left_paddle.steer(left, self.rules.paddle_speed * TICK)
        right_paddle.steer(right, self.rules.right_paddle_speed * TICK)
        if self.effects:
            self._end_old_effects()
        if self.world.balls:
            self._play_rally()
        elif self._serves_by_itself:
            self._count_down()
        return self._events

    def _play_rally(self) -> None:
        """Play one tick of a rally."""
        if self.tick > self._overtime_start_tick:
            self._shrink_paddles()
        contacts = self._move_balls()
        if contacts:
            self._follow_contacts(contacts)
            self._burst_spent_balls()  # a multiball's extra balls last only a few returns
        if self.rules.power_ups.enabled:  # the spawner adds a pickup now and then
            self.spawner.count_down(self.rules, self.layout.bumpers)
        if self.spawner.pickups:
            self._take_pickups()
        balls_out = self._guard_balls_and_find_goals()
        if balls_out:
            self._score(balls_out)

    def _move_balls(self) -> list[Contact]:
        """Move the balls on by one tick, free any that is wedged, and return their impacts."""
        pushes_before = self.world.pushes
        contacts = self.world.tick(self._bounce)
        # A ball that is stuck among bumpers has many impacts, or must be pushed out of an overlap.
        may_be_wedged = len(contacts) >= WEDGED_IMPACTS or self.world.pushes > pushes_before
        if may_be_wedged and self.frees_wedged_balls:  # which is off only for old replays
            free_wedged_balls(self.balls, contacts, self.layout.scenery)
        return contacts

    def _count_down(self) -> None:
        """Play one tick of the countdown, and serve if it is the last."""
        # `countdown` is the ticks that are left, out of `_countdown_ticks` in all.
        is_starting = self.countdown == self._countdown_ticks
        number_before = self.beat  # the number on show: 3, 2 or 1
        self.countdown -= 1
        if self.countdown <= 0:
            ball = ball_to_serve(self.receiver, self.rules, self._dice)
            self.serve(ball)
            self._events.append(Served(self.receiver, tick=self.tick, ball=ball.id))
        elif is_starting or self.beat != number_before:
            self._events.append(Counted(self.beat, tick=self.tick))

    def _end_old_effects(self) -> None:
        """Take away each power-up whose time is up."""
        oldest = self.effects[0]  # all last equally long, so it is the first to end
        if oldest.ends <= self.tick:
            self._set_effects(effect for effect in self.effects if effect.ends > self.tick)

    def _shrink_paddles(self) -> None:
        """Shorten both paddles by one more tick of overtime, so that the point must end."""
        ticks_of_overtime = self.tick - self._overtime_start_tick
        self.overtime = min(1.0, ticks_of_overtime / _SHRINKING_TICKS)  # the share of length lost
        self._size_paddles()

    def _bounce(self, obstacle: Capsule, ball: Ball, normal: Vec2) -> Vec2:
        """Return the velocity with which a ball leaves an obstacle. The world asks, at each hit."""
        if not isinstance(obstacle, Paddle):
            return obstacle.bounce(ball, normal)
        flight = self.flights[ball.id]
        returned = work_out_return(
            obstacle, ball, flight, self.rules, self.layout.guard, self.rally, self.tick
        )
        self._events.append(returned)
        self.flights[ball.id] = flight.after(returned)  # now with this paddle as its hitter
        self.rally += 1
        return returned.velocity

    def _follow_contacts(self, contacts: Iterable[Contact]) -> None:
        """Report the bounces of this tick, and wear down the bricks that were hit."""
        for contact in contacts:
            ball = contact.ball
            other = contact.other
            if isinstance(other, Paddle):  # a return, which was reported as it happened
                ball.ghost = False  # if it was passing through bumpers and balls, that now ends
                continue
            hits_left_by_brick = self.layout.lives
            if isinstance(other, Bumper) and other in hits_left_by_brick:
                self.lay_out(self.layout.after_hit(other))
            surface = _SURFACE_NAMES.get(type(other), "ball")
            point = contact.position - contact.normal * ball.radius
            bounced = Bounced(surface, point, contact.normal, tick=self.tick, ball=ball.id)
            self._events.append(bounced)

    def _burst_spent_balls(self) -> None:
        """Remove each of a multiball's extra balls that has just had its last allowed return.

        The only ball in play stays, so that a rally ends only with a goal.
        """
        returns = [event for event in self._events if isinstance(event, Returned)]
        spent_ids = {returned.ball for returned in returns if returned.burst}
        for ball in self.balls.copy():
            if ball.id in spent_ids and len(self.balls) > 1:
                self.remove(ball)

    def _take_pickups(self) -> None:
        """Give each pickup that a ball has touched to the side that last hit that ball."""
        for ball in self.world.balls.copy():  # a multiball adds to the list
            flight = self.flights[ball.id]
            side = flight.hitter  # a serve is nobody's, and takes no pickup
            if side is None:
                continue
            if not self.rules.takes_pickups(flight.offset):  # hit too near the paddle's middle
                continue
            pickup = self.spawner.take(ball)
            if pickup:
                self.grant(pickup.kind, side, ball)
                event = PickedUp(side, pickup.kind, pickup.position, tick=self.tick, ball=ball.id)
                self._events.append(event)

    def _guard_balls_and_find_goals(self) -> list[Ball]:
        """Note near misses, hold the balls to the guard's limits, and return those in a goal."""
        left_paddle, right_paddle = self.paddles
        balls_out = []
        for ball in self.world.balls:
            if not left_paddle.face_x < ball.x < right_paddle.face_x:  # it is passing a paddle
                self._note_miss(ball, left_paddle if ball.x < CENTRE.x else right_paddle)
                if not 0 <= ball.x <= COURT_WIDTH:
                    balls_out.append(ball)
                    continue
            if ball.id not in self.unguarded:  # a challenge may have balls that lie still
                age_ticks = self.tick - self.flights[ball.id].since
                self.layout.guard.enforce(ball, age_ticks)
        return balls_out

    def _note_miss(self, ball: Ball, paddle: Paddle) -> None:
        """Remember this moment if a ball is nearer than ever to the paddle that it is passing."""
        flight = self.flights[ball.id]
        miss = paddle.miss_of(ball)
        if flight.miss is None or miss.gap < flight.miss.gap:
            self.flights[ball.id] = flight._replace(miss=miss)

    def _score(self, balls_out: list[Ball]) -> None:
        """Count every goal of this tick, and only then ask who has won."""
        goals = []
        for ball in balls_out:
            flight = self.flights[ball.id]
            goal = judge_goal(ball, flight, self.rules.setup.arena, self.rally, self.tick)
            goals.append(goal)
            if self._keeps_score:
                self.score = with_point(self.score, goal.side, goal.points)
            self.remove(ball)
        self._events.extend(goals)
        self.receiver = next_receiver(goals, self.score, self._dice)
        self._begin_point()
        self.winner = winner_of(self.score, self.rules)
        if self.winner:
            self._events.append(Won(self.winner, tick=self.tick))
        elif self._serves_by_itself and not self.balls:
            self.countdown = self._countdown_ticks

    # Looking at the match

    @property
    def balls(self) -> list[Ball]:
        """The balls in play: none during a countdown. To change which they are, call `serve`."""
        return self.world.balls

    @property
    def beat(self) -> int:
        """The number that the countdown shows: 3, 2 or 1, and 0 in play."""
        return math.ceil(_COUNTDOWN_BEATS * self.countdown / self._countdown_ticks)

    def view(self) -> View:
        """Return what can be seen of the match now, as data that nobody can change."""
        left_paddle, right_paddle = self.paddles
        return View(  # made in most ticks, and keywords would be slower
            self.tick,
            ball_views(self.world.balls, self.flights),
            (left_paddle.view(), right_paddle.view()),
            self.spawner.pickups,
            self.effects,
            self.score,
            self.rally,
            self.beat if self.countdown else 0,  # the number that the countdown shows
            self.receiver,
            self.winner,
            self.overtime,
            self.layout.shapes,
            self.rules,
            self.layout.bricks,
        )

    def checksum(self) -> str:
        """Return a fingerprint of the rules and all the state. Equal states give equal ones."""
        # What no view shows. Stored replays depend on the order.
        of_balls = [(ball.mass, self.flights[ball.id]) for ball in self.balls]
        of_serves = (self.countdown, self._balls_made, self._overtime_start_tick, self._dice.state)
        of_pickups = (self.spawner.wait, self.spawner.has_split, self.spawner.dice.state)
        return checksum_of(self.view(), of_balls, of_serves, of_pickups)

    def copy(self) -> "Match":
        """Return an independent match in the same state. What never changes is shared."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        left_paddle, right_paddle = self.paddles
        twin.paddles = (left_paddle.copy(), right_paddle.copy())
        twin.world = World([*twin.paddles, *self.layout.scenery])
        twin.world.balls = [ball.copy() for ball in self.world.balls]
        twin.flights = self.flights.copy()
        twin.spawner = self.spawner.copy()
        twin._dice = self._dice.copy()
        return twin

    __copy__ = copy

    # Changing the match

    def serve(self, *balls: Ball) -> None:
        """Start a rally now, with exactly these balls."""
        check_serve(balls)
        if self.winner:
            raise ValueError("the match is over")
        for ball in self.balls.copy():
            self.remove(ball)
        self.rally = 0
        self.countdown = 0
        self.lay_out(self.layout.whole)  # every brick stands again
        self._begin_point()
        for ball in balls:
            self.add(ball, served=ball.velocity)  # the rules remember how each rally began

    def add(self, ball: Ball, served: Vec2, hitter: Side | None = None, hits: int = 0) -> None:
        """Put a ball in play, and give it an id.

        `served` is the velocity with which its rally began, to which later shots are scaled.
        `hitter` is the side whose shot it counts as. It bursts after `hits` returns; 0 is never.
        """
        self._balls_made += 1
        ball.id = self._balls_made
        ball.ghost = False  # a ball that is used again may have been passing through things
        self.flights[ball.id] = Flight(
            served, ball.radius, ball.mass, since=self.tick, hitter=hitter, hits_left=hits
        )
        self.world.add(ball)

    def remove(self, ball: Ball) -> None:
        """Take a ball out of play, with any power-up that is on it."""
        self._set_effects(effect for effect in self.effects if effect.ball != ball.id)
        self.world.remove(ball)
        del self.flights[ball.id]
        if len(self.balls) == 1:  # the last ball never bursts, so a rally ends only with a goal
            last_id = self.balls[0].id
            self.flights[last_id] = self.flights[last_id]._replace(hits_left=0)

    def retune(self, deflection: DeflectionSettings) -> None:
        """Change the deflection settings, which say how a hit becomes a shot, in mid-match.

        They count from the next hit.
        """
        # Some shots go by the speed of the rally's serve, so scale that to the new base speed.
        speed_ratio = deflection.base_speed / self.rules.deflection.base_speed
        for ball_id, flight in self.flights.items():
            self.flights[ball_id] = flight._replace(served=flight.served * speed_ratio)
        self.settings = self.settings.model_copy(update={"deflection": deflection})
        self.rules = replace(self.rules, deflection=deflection)
        # The guard's limits follow from the deflection, so the layout must be made again.
        self.lay_out(Layout(self.rules).with_bricks(self.layout.bricks))
        self._apply_effects()  # which gives each paddle its new deflection

    def lay_out(self, layout: Layout) -> None:
        """Play on among these walls, bumpers and bricks."""
        self.layout = layout
        self.world.obstacles = [*self.paddles, *layout.scenery]

    def grant(self, kind: PowerUpKind, side: Side, ball: Ball) -> None:
        """Give a side a power-up, as if `ball` had taken its pickup."""
        if POWER_UPS[kind].splits:  # a multiball acts at once, and leaves no effect
            self._split(ball, side)
            return
        ends = self.tick + round(self.rules.power_ups.effect_seconds * TICK_RATE)
        ball_id = ball.id if POWER_UPS[kind].on_ball else 0  # 0 for one that acts on a paddle
        new = Effect(kind, owner=side, starts=self.tick, ends=ends, ball=ball_id)
        kept = [old for old in self.effects if not new.renews(old)]  # the same one never stacks
        self._set_effects([*kept, new])

    def _split(self, ball: Ball, side: Side) -> None:
        """Add a multiball's extra balls, as far as the limit on balls allows."""
        flight = self.flights[ball.id]
        base_speed = self.rules.deflection.base_speed
        for extra in extra_balls(ball, flight, base_speed, self.balls, self.layout.scenery):
            if len(self.balls) < self.rules.power_ups.max_balls:
                hits_until_it_bursts = self.rules.power_ups.extra_ball_hits
                self.add(extra, served=flight.served, hitter=side, hits=hits_until_it_bursts)

    def _begin_point(self) -> None:
        """Start the wait for overtime again, and give the paddles back what it took."""
        seconds = self.rules.overtime_seconds  # 0 means that there is no overtime
        self._overtime_start_tick = self.tick + seconds * TICK_RATE if seconds else math.inf
        self.overtime = 0.0
        self._apply_effects()  # which also sizes the paddles

    def _set_effects(self, effects: Iterable[Effect]) -> None:
        """Put exactly these power-ups in force."""
        self.effects = tuple(effects)
        self._apply_effects()

    def _apply_effects(self) -> None:
        """Work out afresh every value that a power-up can change, from its plain value."""
        for paddle, plain_deflection in zip(self.paddles, self.rules.deflections, strict=True):
            owned = [effect.kind for effect in self.effects if effect.owner == paddle.side]
            paddle.deflection = powered(plain_deflection, owned)
        self._size_paddles()
        for ball in self.balls:
            flight = self.flights[ball.id]
            size_factor, mass_factor = size_and_mass(ball.id, self.effects)
            ball.radius = flight.radius * size_factor
            ball.mass = flight.mass * mass_factor

    def _size_paddles(self) -> None:
        """Give each paddle the length that power-ups and overtime leave it."""
        for paddle, plain_length in zip(self.paddles, self.rules.paddle_lengths, strict=True):
            powered_length = paddle_length(plain_length, paddle.side, self.effects)
            paddle.resize(powered_length * (1 - self.overtime))
