"""Searching for a way to solve a puzzle room, by playing it with the real rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, groupby
from math import inf
from time import process_time
from typing import NamedTuple

from pong.content.challenges import Feed, Room
from pong.match.match import Match
from pong.play.room import RoomMachine
from pong.play.spots import OFFSETS, Spot, paddle_y_for

LEEWAY = 0.2  # in offsets, which is a tenth of the paddle
_RUN_UP = 20  # px in front of the paddle, from where a tried ball starts


class Position(NamedTuple):
    """A room between two balls."""

    match: Match
    machine: RoomMachine

    @classmethod
    def at_start(cls, match: Match, room: Room) -> "Position":
        """Return the room before its first ball. The match itself is left as it is."""
        start = cls(match.copy(), RoomMachine(room))
        start.machine.begin(start.match)
        return start

    @property
    def progress(self) -> object:
        """What has been done so far. It is equal for two positions that have come equally far."""
        if self.machine.solved:
            return "solved"
        return self.match.layout.bricks, self.machine.rings_hit

    @property
    def state(self) -> object:
        """All that decides what the next balls can do. Positions that play alike share it."""
        next_feed = self.machine.balls_used % len(self.machine.room.feed)
        resting_balls = tuple((ball.position, ball.radius, ball.mass) for ball in self.match.balls)
        return self.progress, next_feed, resting_balls

    @property
    def offsets(self) -> list[float]:
        """The offsets at which the next ball can be taken. A wall may rule some out."""
        y = self.machine.feed.y
        return [offset for offset in OFFSETS if paddle_y_for(self.match, offset, y) is not None]

    @property
    def hits_needed(self) -> int:
        """How many more hits, on rings and on bricks, would solve the room."""
        return self.machine.hits_needed(self.match)

    def after(self, paddle_y: float) -> "Position":
        """Return the position after the next ball, if the paddle is held still at this height."""
        match = self.match.copy()
        machine = copy(self.machine)
        paddle = match.paddles[0]
        paddle.move_to(paddle_y)
        machine.fire(match, from_x=paddle.face_x + _RUN_UP)
        while machine.in_play:
            machine.follow(match, match.step(0, 0))
        return Position(match, machine)


class Choice(NamedTuple):
    """A stretch of the paddle, all of which does the same thing to the room."""

    spot: Spot
    result: Position


class Route(NamedTuple):
    """A stretch of the paddle for each of some balls, and where they leave the room."""

    spots: tuple[Spot, ...]
    end: Position

    @property
    def merit(self) -> tuple[int, float]:
        """What makes one route better: that it leaves less to do, and then that it is wider."""
        narrowest = min((spot.width for spot in self.spots), default=inf)
        return -self.end.hits_needed, round(narrowest, 6)


class Search:
    """Tries shots in one room, and remembers each, so that none is played twice."""

    def __init__(self, seconds: float = inf) -> None:
        """After `seconds` of processor time, a shot that is new raises a TimeoutError."""
        self._deadline = process_time() + seconds
        self._results: dict[tuple[object, float], Position] = {}  # by state and offset
        self._positions: dict[object, Position] = {}  # one for each state, to save memory

    def allow(self, seconds: float) -> None:
        """Make sure that the search has at least this much time left."""
        self._deadline = max(self._deadline, process_time() + seconds)

    def after(self, position: Position, offset: float) -> Position:
        """Return the position after the next ball is taken at one of `position.offsets`.

        It may have been reached first by another route, so its count of balls means nothing.
        """
        key = (position.state, offset)
        if key not in self._results:
            if process_time() > self._deadline:
                raise TimeoutError
            paddle_y = paddle_y_for(position.match, offset, position.machine.feed.y)
            if paddle_y is None:
                raise ValueError(f"the paddle can't take this ball at {offset}")
            result = position.after(paddle_y)
            self._results[key] = self._positions.setdefault(result.state, result)
        return self._results[key]

    def choices_at(self, position: Position) -> list[Choice]:
        """Play the next ball from every offset, and group the neighbours that do the same thing."""
        results = {offset: self.after(position, offset) for offset in position.offsets}
        choices = []
        for _, neighbours in groupby(results, lambda offset: results[offset].progress):
            offsets = list(neighbours)
            middle = offsets[len(offsets) // 2]
            choices.append(Choice(Spot(low=offsets[0], high=offsets[-1]), results[middle]))
        return choices

    def solve(self, position: Position, balls: int) -> list[Spot] | None:
        """Find a stretch of the paddle for each ball that solves the room, or else return None.

        Each stretch is at least `LEEWAY` wide.
        """
        if position.machine.solved:
            return []
        if balls == 0:
            return None
        tried = []
        if len(position.machine.room.feed) == 1:
            tried.append(position.progress)  # the next ball is the same, so wasting one can't help
        for spot, result in _best_first(position, self.choices_at(position)):
            if spot.width < LEEWAY - 1e-9 or result.progress in tried:
                continue
            tried.append(result.progress)
            rest = self.solve(result, balls - 1)
            if rest is not None:
                return [spot, *rest]
        return None

    def best_attempt(self, start: Position, balls: int) -> Route:
        """Return the best route that is found in the time left, however narrow it is."""
        best = Route((), start)
        with suppress(TimeoutError):
            for route in chain(self._greedy_routes(start, balls), self._routes(start, balls)):
                if route.merit > best.merit:
                    best = route
        return best

    def _greedy_routes(self, start: Position, balls: int) -> Iterator[Route]:
        """Yield the route after each ball, taking each the best way. It is a quick first answer."""
        route = Route((), start)
        for _ in range(balls):
            choices = self.choices_at(route.end)
            longer = [Route((*route.spots, spot), result) for spot, result in choices]
            route = max(longer, key=lambda each: each.merit)
            yield route
            if route.end.machine.solved:
                return

    def _routes(self, start: Position, balls: int) -> Iterator[Route]:
        """Yield routes of one ball, then of two, and so on. Only the best to each state goes on."""
        routes = [Route((), start)]
        for _ in range(balls):
            best_to: dict[object, Route] = {}  # by state
            for route in sorted(routes, key=lambda route: route.merit, reverse=True):
                for spot, result in self.choices_at(route.end):
                    longer = Route((*route.spots, spot), result)
                    yield longer
                    known = best_to.get(result.state)
                    if known is None or longer.merit > known.merit:
                        best_to[result.state] = longer
            routes = [route for route in best_to.values() if not route.end.machine.solved]


def solve(position: Position, balls: int) -> list[Spot] | None:
    """Solve a room as `Search.solve` does, however long it takes."""
    return Search().solve(position, balls)


def _best_first(position: Position, choices: list[Choice]) -> list[Choice]:
    """Put those that solve the room first, then those that do something; the widest of each."""

    def promise(choice: Choice) -> tuple[bool, bool, float]:
        does_something = choice.result.progress != position.progress
        return choice.result.machine.solved, does_something, round(choice.spot.width, 6)

    return sorted(choices, key=promise, reverse=True)


def is_solved_by(position: Position, paddle_y: Callable[[Feed], float]) -> bool:
    """Say whether a player who puts the paddle at `paddle_y` for each feed solves the room."""
    for _ in range(position.machine.balls_used, position.machine.most_balls):
        position = position.after(paddle_y(position.machine.feed))
        if position.machine.solved:
            return True
    return False
