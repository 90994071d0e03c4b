"""Plays on with a guess at the rival's moves, and plays again when the real ones differ.

`mine` and `theirs` list each player's moves, one for each tick. A move is a whole number, of which
MOVE_STEPS is full speed. It is played `delay` ticks after it is made, so each list starts with a
few moves of standing still. A tick is "confirmed" once it is played with both real moves.
"""

from array import array
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pong.court import INDEX, MOVE_STEPS, Side
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.net.picture import Picture
from pong.physics.world import TICK
from pong.session.session import Frame, Session, in_steps

INPUT_DELAY = 2  # the ticks from making a move to playing it, at first and at least
MOST_DELAY = 6  # ticks
MOST_PREDICTED = 24  # the most ticks to play past the last confirmed one
_CHECK_EVERY = 30  # confirmed ticks between two checksums
_VIEWS_KEPT = 8  # for the report of a mismatch


class _Prediction(NamedTuple):
    """A tick that was played before it was confirmed."""

    moves: tuple[int, int]  # the left's and the right's
    events: list[Event]


def _opening_moves() -> "array[int]":
    """Return the moves that fill the input delay before a player's first: both stand still."""
    return array("b", [0] * INPUT_DELAY)  # of signed bytes


class Rollback:
    """One end of one match.

    The session plays only ticks for which both moves are known, so its watchers never see a guess.
    A copy of its match, `predicted`, runs ahead of it, and is what the player sees.
    """

    def __init__(self, session: Session, side: Side) -> None:
        self.session = session
        self.predicted = session.match.copy()
        self.picture = Picture(session.view)
        # These are all of each player's moves so far. Move n leads from tick n to tick n + 1.
        self.mine = _opening_moves()
        self.theirs = _opening_moves()
        self.delay = INPUT_DELAY  # ticks
        self.checksums = {0: self.confirmed.checksum()}  # by tick
        self.checked_views: deque[View] = deque(maxlen=_VIEWS_KEPT)  # at the latest checksums
        self.rollbacks = 0  # how often a guess has been wrong
        self.stalled_ticks = 0  # how many were not played, for want of the rival's moves
        self.ticks_behind = 0  # how many `catch_up` has yet to play, after a rejoin
        self._side = side
        self._unconfirmed: deque[_Prediction] = deque()

    @property
    def confirmed(self) -> Match:
        """The match as far as both players' moves are known."""
        return self.session.match

    @property
    def tick(self) -> int:
        """The tick that the player sees."""
        return self.predicted.tick

    def step(self) -> None:
        """Play one more tick, unless that would be too far ahead of what is known."""
        if self.predicted.winner:  # perhaps wrongly: the rival's moves will tell
            return
        if len(self._unconfirmed) >= MOST_PREDICTED:
            self.stalled_ticks += 1
            return
        self._ask_for_move()
        self._predict()
        self.settle()  # the rival's move for this tick may be here already

    def receive(self, first: int, moves: Sequence[int]) -> None:
        """Take the rival's moves, which start at move number `first`. `settle` acts on them."""
        already_known = len(self.theirs) - first
        self.theirs.extend(moves[already_known:])

    def settle(self) -> None:
        """Confirm the ticks whose moves have come. If one was guessed wrong, predict afresh."""
        while self._unconfirmed and self.confirmed.tick < len(self.theirs):
            oldest = self._unconfirmed[0]
            if oldest.moves != self._moves(self.confirmed.tick):
                self._roll_back()
                return
            self._unconfirmed.popleft()
            self._confirm()

    def rewind(self) -> None:
        """Forget all that is not confirmed, to start level with a rival who has rejoined."""
        tick = self.confirmed.tick
        del self.mine[tick:]
        del self.theirs[tick:]
        if not self.confirmed.winner:  # play goes on, so the input delay must be filled again
            self.mine += _opening_moves()
            self.theirs += _opening_moves()
        self._unconfirmed.clear()
        self._show_confirmed()

    def restore(self, mine: "array[int]", theirs: "array[int]") -> None:
        """On rejoining, take both players' moves of the match so far. `catch_up` plays them."""
        if len(mine) >= INPUT_DELAY:  # a true list starts with the moves that fill the delay
            self.mine = mine
            self.theirs = theirs
            self.ticks_behind = len(mine)

    def catch_up(self, most_ticks: int) -> None:
        """Play up to `most_ticks` of the moves that `restore` was given, or up to a win."""
        if not self.ticks_behind:
            return
        match = self.confirmed
        for _ in range(min(most_ticks, self.ticks_behind)):
            self.ticks_behind -= 1
            frame = self.session.advance(*self._moves(match.tick))
            self.session.confirm(frame, match)  # tells the watchers, such as the recorder
            if match.winner:
                self.checksums[match.tick] = match.checksum()
                self.ticks_behind = 0
                break
            # The rival sends only its newest checksum, so all but the last two can be skipped.
            if match.tick % _CHECK_EVERY == 0 and self.ticks_behind < 2 * _CHECK_EVERY:
                self.checksums[match.tick] = match.checksum()
        self._show_confirmed()

    def _show_confirmed(self) -> None:
        """Start the prediction and the picture afresh from the confirmed match."""
        self.predicted = self.confirmed.copy()
        self.picture = Picture(self.session.view)

    def _ask_for_move(self) -> None:
        """Have the player's moves ready up to `delay` ticks from now.

        That mostly takes one more. When the delay grows, one move is repeated. When it shrinks,
        or a win is taken back, there are enough already.
        """
        missing = self.tick + self.delay + 1 - len(self.mine)
        if missing > 0:
            player = self.session.players[INDEX[self._side]]
            move = in_steps(player.move(self._view_ahead()))
            self.mine.extend([move] * missing)

    def _roll_back(self) -> None:
        """Drop the predictions, confirm what is now known, and predict up to the same tick."""
        before = self.predicted.view()
        self.rollbacks += 1
        undone = [event for prediction in self._unconfirmed for event in prediction.events]
        self.picture.take_back(undone)
        self._unconfirmed.clear()

        known_until = min(before.tick, len(self.theirs))
        while self.confirmed.tick < known_until and not self.session.over:
            frame = self._confirm()
            self.picture.predict(frame.events)  # `_confirm` shows only goals; this shows the rest

        self.predicted = self.confirmed.copy()
        while self.tick < before.tick and not self.predicted.winner:
            self._predict()
        self.picture.smooth(before, self.predicted.view())  # so that nothing is seen to jump

    def _moves(self, tick: int) -> tuple[int, int]:
        """Return the left's and the right's move at a tick.

        If the rival's hasn't come, the guess is that its last move goes on.
        """
        mine = self.mine[tick]
        theirs = self.theirs[tick] if tick < len(self.theirs) else self.theirs[-1]
        return (mine, theirs) if self._side == "left" else (theirs, mine)

    def _predict(self) -> None:
        """Play the predicted match's next tick."""
        left, right = self._moves(self.tick)
        events = self.predicted.step(left / MOVE_STEPS, right / MOVE_STEPS)
        self._unconfirmed.append(_Prediction((left, right), events))
        self.picture.predict(events)

    def _confirm(self) -> Frame:
        """Play the confirmed match's next tick, and tell the picture and the watchers."""
        match = self.confirmed
        frame = self.session.advance(*self._moves(match.tick))
        if match.tick % _CHECK_EVERY == 0 or match.winner:
            self.checksums[match.tick] = match.checksum()
            self.checked_views.append(frame.view)  # for the report, should the checksums differ
        self.picture.confirm(frame)
        self.session.confirm(frame, match)
        return frame

    def _view_ahead(self) -> View:
        """Return the predicted view, with our paddle where the moves not yet played will leave it.

        Otherwise a player who steers to a place, as a mouse does, would overshoot by the delay.
        """
        view = self.predicted.view()
        me = INDEX[self._side]
        paddle = self.predicted.paddles[me].copy()
        for move in self.mine[self.tick :]:
            paddle.steer(move / MOVE_STEPS, view.rules.paddle_speeds[me] * TICK)
        paddles = list(view.paddles)
        paddles[me] = paddles[me]._replace(centre_y=paddle.centre_y)
        left, right = paddles
        return view._replace(paddles=(left, right))
