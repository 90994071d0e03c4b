"""Play on with a guess at the rival's moves, and play again when the real ones differ."""

from array import array
from collections import deque
from collections.abc import Sequence

from pong.court import INDEX, MOVE_STEPS, Side
from pong.match.events import Event
from pong.match.match import Match
from pong.match.view import View
from pong.net.picture import Picture
from pong.physics.world import TICK
from pong.session.session import Frame, Session, in_steps

INPUT_DELAY, MOST_DELAY = 2, 6  # ticks from making a move to playing it: at first, and at most
MOST_PREDICTED = 24  # ticks
CHECK_EVERY = 30  # confirmed ticks


class Rollback:
    """One end of one match.

    The session plays only ticks for which both moves are known, so its watchers never see a guess.
    A copy of its match, `predicted`, runs ahead of it, and is what the player sees.
    """

    def __init__(self, session: Session, side: Side) -> None:
        self.session, self.predicted = session, session.match.copy()
        self.picture = Picture(session.view)
        # Move n leads from tick n to tick n + 1.
        self.mine, self.theirs = array("b", [0] * INPUT_DELAY), array("b", [0] * INPUT_DELAY)
        self.checksums = {0: self.confirmed.checksum()}  # by tick
        self.checked: deque[View] = deque(maxlen=8)  # what the latest checksums were taken of
        self.rollbacks = self.stalled_ticks = self.ticks_behind = 0
        self.delay = INPUT_DELAY
        self._me = INDEX[side]
        self._unconfirmed: deque[tuple[tuple[int, int], list[Event]]] = deque()  # with the moves

    @property
    def confirmed(self) -> Match:
        return self.session.match

    @property
    def tick(self) -> int:
        return self.predicted.tick

    def step(self) -> None:
        """Play one more tick, unless that would be too far ahead of what is known."""
        if self.predicted.winner:  # perhaps wrongly: the rival's moves will tell
            return
        if len(self._unconfirmed) >= MOST_PREDICTED:
            self.stalled_ticks += 1
            return
        # A longer delay repeats one move. A shorter one, or a win taken back, leaves some in hand.
        if (wanted := self.tick + self.delay + 1 - len(self.mine)) > 0:
            move = in_steps(self.session.players[self._me].move(self._view_ahead()))
            self.mine.extend([move] * wanted)
        self._predict()
        self.settle()

    def rewind(self) -> None:
        """Forget all that is not confirmed, as the rival has."""
        tick = self.confirmed.tick
        self.mine[tick:] = self.theirs[tick:] = array("b", [0] * INPUT_DELAY)
        self._unconfirmed.clear()
        self.predicted, self.picture = self.confirmed.copy(), Picture(self.session.view)

    def restore(self, mine: "array[int]", theirs: "array[int]") -> None:
        """Take the moves of a match that the rival has rewound. `catch_up` plays them."""
        if len(mine) >= INPUT_DELAY:
            self.mine, self.theirs, self.ticks_behind = mine, theirs, len(mine) - INPUT_DELAY

    def catch_up(self, most_ticks: int) -> None:
        if not self.ticks_behind:
            return
        session, match = self.session, self.confirmed
        for _ in range(min(most_ticks, self.ticks_behind)):
            self.ticks_behind -= 1
            session.confirm(session.advance(*self._moves(match.tick)), match)
            if (
                match.tick % CHECK_EVERY == 0 and self.ticks_behind < CHECK_EVERY
            ):  # the rival's latest
                self.checksums[match.tick] = match.checksum()
        self.predicted, self.picture = match.copy(), Picture(session.view)

    def receive(self, first: int, moves: Sequence[int]) -> None:
        """Take the rival's moves, from move `first` on. `settle` acts on them."""
        self.theirs.extend(moves[len(self.theirs) - first :])

    def settle(self) -> None:
        """Confirm the ticks whose moves have come. If one was guessed wrong, predict afresh."""
        guessed = self._unconfirmed
        while guessed and self.confirmed.tick < len(self.theirs):
            moves, _ = guessed[0]
            if moves != self._moves(self.confirmed.tick):
                self._roll_back()
                return
            guessed.popleft()
            self._confirm()

    def _roll_back(self) -> None:
        before = self.predicted.view()
        self.rollbacks += 1
        self.picture.take_back([event for _, events in self._unconfirmed for event in events])
        self._unconfirmed.clear()
        while self.confirmed.tick < min(before.tick, len(self.theirs)) and not self.session.over:
            self.picture.predict(self._confirm().events)
        self.predicted = self.confirmed.copy()
        while self.tick < before.tick and not self.predicted.winner:
            self._predict()
        self.picture.smooth(before, self.predicted.view())

    def _moves(self, tick: int) -> tuple[int, int]:
        """Left and right. The guess at a move that hasn't come is the last one that has."""
        mine, theirs = self.mine[tick], self.theirs[min(tick, len(self.theirs) - 1)]
        return (theirs, mine) if self._me else (mine, theirs)

    def _predict(self) -> None:
        left, right = moves = self._moves(self.tick)
        events = self.predicted.step(left / MOVE_STEPS, right / MOVE_STEPS)
        self._unconfirmed.append((moves, events))
        self.picture.predict(events)

    def _confirm(self) -> Frame:
        match = self.confirmed
        frame = self.session.advance(*self._moves(match.tick))
        if match.tick % CHECK_EVERY == 0 or match.winner:
            self.checksums[match.tick] = match.checksum()
            self.checked.append(frame.view)
        self.picture.confirm(frame)
        self.session.confirm(frame, match)
        return frame

    def _view_ahead(self) -> View:
        """With the player's paddle where the moves in hand will leave it, or a mouse overshoots."""
        view, paddle = self.predicted.view(), self.predicted.paddles[self._me].copy()
        for move in self.mine[self.tick :]:
            paddle.steer(move / MOVE_STEPS, view.rules.paddle_speeds[self._me] * TICK)
        left, right = view.paddles
        ahead = view.paddles[self._me]._replace(centre_y=paddle.centre_y)
        return view._replace(paddles=(left, ahead) if self._me else (ahead, right))
