"""A host and a guest with a simulated link between them, and simulated clocks."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

from pong import Match, Settings
from pong.court import MOVE_STEPS, Side
from pong.net.handshake import Guest, Host
from pong.net.peer import Peer
from pong.physics.world import TICK, TICK_RATE
from pong.players.player import Player, Still
from pong.players.roster import make_player
from pong.replay.recorder import Recorder
from pong.session.session import Session

CODE = "K7M2QX"
ADDRESSES = [("host", 1), ("guest", 2)]
HEADERS = 28  # bytes of IPv4 and UDP on each packet


_LONGEST_WAIT = 0.1  # after a longer one it goes on from where it was, and doesn't race


class Unattended:
    """Gets ready, and plays one match by the clock that it is given."""

    def __init__(self, make_player: Callable[[Side, int], Player]) -> None:
        self._make_player = make_player
        self._owed = 0.0  # ticks

    def update(self, peer: Peer, seconds: float) -> None:
        if not peer.rollback:
            peer.lobby.get_ready()
            if peer.lobby.due:
                match = peer.next_match()
                me = self._make_player(peer.lobby.side, match.seed)
                players = (me, Still()) if peer.lobby.side == "left" else (Still(), me)
                self.recorder = Recorder(match, ("left", "right"))
                peer.begin(Session(match, *players, watchers=[self.recorder]))
            return
        self._owed += min(seconds, _LONGEST_WAIT) * TICK_RATE * peer.clock.speed
        while self._owed >= 1:
            self._owed -= 1
            peer.step()


@dataclass
class Weather:
    round_trip: float = 0.0  # seconds
    jitter: float = 0.0  # each packet is up to this much early or late, which reorders them
    loss: float = 0.0
    copies: float = 0.0
    cuts: tuple = ()  # each (from, until), in seconds
    drift: float = 0.0  # the share by which the guest's clock is fast
    frames: tuple = (TICK, TICK)  # seconds from one update to the next, at each end


def _seat(player):
    return Unattended(partial(make_player, player) if isinstance(player, str) else player)


class Link:
    def __init__(self, weather=None, settings=None, seed=0, players=("easy", "easy"), code=CODE):
        self.weather, self.random = weather or Weather(), Random(seed)
        self.host = Host(CODE, "Host", settings or Settings(), self.random.randbytes(16))
        self.guest = Guest(code, "Guest", ADDRESSES[0], self.random.randbytes(16))
        self.ends = (self.host, self.guest)
        self.seats = list(map(_seat, players))
        self.addresses, self._players = list(ADDRESSES), players
        self.now, self.sent = 0.0, ([], [])  # every packet, by sender
        self._next = [0.0, self.random.random() * TICK]
        self._in_flight, self._order = ([], []), count()

    @property
    def peers(self):
        return [end.peer for end in self.ends]

    @property
    def rollbacks(self):
        return [peer.rollback for peer in self.peers]

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true in that time."""
        deadline = self.now + seconds
        while self.now < deadline:
            self._update(0 if self._next[0] <= self._next[1] else 1)
            if until():
                return True
        return False

    def restart_guest(self, after=0.0, code=CODE):
        """It crashes, and starts again with no memory, at a new address."""
        self._next[1] = self.now + after
        self.addresses[1] = ("guest", self.random.randrange(3, 2**16))
        self.guest = Guest(code, "Guest", ADDRESSES[0], self.random.randbytes(16))
        self.seats[1] = _seat(self._players[1])
        self.ends = (self.host, self.guest)

    def finish(self, seconds=300):
        return self.run(seconds, lambda: all(peer and peer.win_is_agreed for peer in self.peers))

    def offline(self):
        """The match played again in a plain loop, with the moves that each player made."""
        left, right = self.rollbacks[:: 1 if self.peers[0].lobby.side == "left" else -1]
        match = Match(self.peers[0].settings, left.confirmed.seed, setup=left.confirmed.rules.setup)
        for moves in zip(left.mine, right.mine, strict=False):
            match.step(*(move / MOVE_STEPS for move in moves))
        return match

    def bytes_a_second(self):
        return max(sum(len(packet) + HEADERS for packet in sent) for sent in self.sent) / self.now

    def _update(self, index):
        end, arriving, frame = self.ends[index], self._in_flight[index], self.weather.frames[index]
        rate = 1 + self.weather.drift * index
        self.now = self._next[index]
        self._next[index] += frame / rate
        clock = 1000 * index + self.now * rate
        while arriving and arriving[0][0] <= self.now:
            self._send(index, end.receive(*heapq.heappop(arriving)[2:], clock))
        end.update(clock)
        if end.peer:
            self.seats[index].update(end.peer, frame)
        for packet in (end.packet(clock), *(end.peer.pieces(clock) if end.peer else ())):
            self._send(index, packet)

    def _send(self, index, packet):
        weather, random = self.weather, self.random
        if not packet:
            return
        self.sent[index].append(packet)
        if any(start <= self.now < stop for start, stop in weather.cuts):
            return
        for _ in range(1 + (random.random() < weather.copies)):
            if random.random() >= weather.loss:
                trip = weather.round_trip / 2 + random.uniform(-weather.jitter, weather.jitter)
                arrival = (
                    self.now + max(0, trip),
                    next(self._order),
                    packet,
                    self.addresses[index],
                )
                heapq.heappush(self._in_flight[1 - index], arrival)
