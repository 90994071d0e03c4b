"""Searching for a way to solve a puzzle room, by playing it with the real rules."""

from collections.abc import Callable
from copy import copy
from itertools import groupby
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


def solve(
    position: Position, balls: int, before_each_try: Callable[[], object] = lambda: None
) -> list[Spot] | None:
    """Find a stretch of the paddle for each ball that solves the room, or None if there is none.

    Each stretch is at least `LEEWAY` wide. `before_each_try` may raise, to end a long search.
    """
    if position.machine.solved:
        return []
    if balls == 0:
        return None
    tried = []
    if len(position.machine.room.feed) == 1:
        tried.append(position.progress)  # the next ball is the same, so wasting one can't help
    for spot, result in _best_first(position, choices_at(position, before_each_try)):
        if spot.width < LEEWAY - 1e-9 or result.progress in tried:
            continue
        tried.append(result.progress)
        rest = solve(result, balls - 1, before_each_try)
        if rest is not None:
            return [spot, *rest]
    return None


def choices_at(position: Position, before_each_try: Callable[[], object]) -> list[Choice]:
    """Play the next ball from every offset, and group the neighbours that do the same thing."""
    results = {}
    for offset in OFFSETS:
        before_each_try()
        paddle_y = paddle_y_for(position.match, offset, position.machine.feed.y)
        if paddle_y is not None:
            results[offset] = position.after(paddle_y)
    choices = []
    for _, neighbours in groupby(results, lambda offset: results[offset].progress):
        offsets = list(neighbours)
        middle = offsets[len(offsets) // 2]
        choices.append(Choice(Spot(low=offsets[0], high=offsets[-1]), results[middle]))
    return choices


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
