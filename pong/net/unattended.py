"""A level or a bot at one end, with no window."""

from collections.abc import Callable

from pong.match.court import Side
from pong.net.peer import Peer
from pong.physics.world import TICK_RATE
from pong.players.player import Player, Still
from pong.session.session import Session

_LONGEST_WAIT = 0.1  # after a longer one it goes on from where it was, and doesn't race


class Unattended:
    """Gets ready, and plays one match by the clock that it is given."""

    def __init__(self, make_player: Callable[[Side, int], Player]) -> None:
        self._make_player = make_player
        self._owed = 0.0  # ticks

    def update(self, peer: Peer, seconds: float) -> None:
        if not peer.rollback:
            peer.get_ready()
            if peer.due:
                match = peer.next_match()
                me = self._make_player(peer.side, match.seed)
                players = (me, Still()) if peer.side == "left" else (Still(), me)
                peer.begin(Session(match, *players))
            return
        self._owed += min(seconds, _LONGEST_WAIT) * TICK_RATE * peer.speed
        while self._owed >= 1:
            self._owed -= 1
            peer.step()
