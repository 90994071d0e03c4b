"""A host and a guest with a simulated link between them, and simulated clocks."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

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
HOST = 0  # each end's place in the lists below
GUEST = 1

_HEADER_BYTES = 28  # of IPv4 and UDP, on each packet
_LONGEST_FRAME = 0.1  # seconds; after a longer one an end goes on, and doesn't race
_GUEST_CLOCK_START = 1000  # seconds, so that nothing can rely on the two clocks being alike


class Unattended:
    """Stands in for a player at one end: gets ready, and plays one match."""

    def __init__(self, make_player: Callable[[Side, int], Player]) -> None:
        self._make_player = make_player
        self._owed = 0.0  # ticks that are due, and not yet played

    def update(self, peer: Peer, seconds: float) -> None:
        """Do one frame's work, for a frame that lasts this long."""
        if peer.rollback:
            self._play(peer, seconds)
            return
        peer.lobby.get_ready()
        if peer.lobby.due:
            self._begin(peer)

    def _begin(self, peer: Peer) -> None:
        match = peer.next_match()
        me = self._make_player(peer.lobby.side, match.seed)
        players = (me, Still()) if peer.lobby.side == "left" else (Still(), me)
        self.recorder = Recorder(match, ("left", "right"))
        peer.begin(Session(match, *players, watchers=[self.recorder]))

    def _play(self, peer: Peer, seconds: float) -> None:
        self._owed += min(seconds, _LONGEST_FRAME) * TICK_RATE * peer.clock.speed
        while self._owed >= 1:
            self._owed -= 1
            peer.step()


@dataclass
class Weather:
    """How bad a link is. By default it is perfect."""

    round_trip: float = 0.0  # seconds
    jitter: float = 0.0  # each packet is up to this much early or late, which reorders them
    loss: float = 0.0  # the share of packets that are lost
    copies: float = 0.0  # the share of packets that are sent on twice
    cuts: tuple = ()  # times when nothing gets through: each (from, until), in seconds
    drift: float = 0.0  # the share by which the guest's clock is fast
    frames: tuple = (TICK, TICK)  # seconds from one update to the next, at each end


class _Delivery(NamedTuple):
    """A packet on its way. Deliveries sort by when they arrive."""

    time: float
    order: int  # of sending, which settles a tie
    packet: bytes
    sender: tuple[str, int]


def _seat(level):
    return Unattended(partial(make_player, level))


class SimulatedLink:
    """A host and a guest who each take a frame in turn, and the packets between them."""

    def __init__(self, weather=None, settings=None, seed=0, players=("easy", "easy"), code=CODE):
        self.weather = weather or Weather()
        self.random = Random(seed)
        self.host = Host(CODE, "Host", settings or Settings(), self.random.randbytes(16))
        self.guest = self._new_guest(code)
        self.seats = [_seat(player) for player in players]
        self.addresses = list(ADDRESSES)
        self.now = 0.0
        self.sent = ([], [])  # every packet, by sender
        self._players = players
        self._next_frame_at = [0.0, self.random.random() * TICK]
        self._in_flight = ([], [])  # a heap of deliveries for each receiver
        self._order = count()

    @property
    def ends(self):
        return self.host, self.guest

    @property
    def peers(self):
        return [end.peer for end in self.ends]

    @property
    def rollbacks(self):
        return [peer.rollback for peer in self.peers]

    def run(self, seconds, until=lambda: False):
        """Run for this long, or until `until()` is true. Return whether it came true."""
        deadline = self.now + seconds
        while self.now < deadline:
            host_is_next = self._next_frame_at[HOST] <= self._next_frame_at[GUEST]
            self._frame(HOST if host_is_next else GUEST)
            if until():
                return True
        return False

    def restart_guest(self, after=0.0, code=CODE):
        """Crash the guest. After some seconds it starts again, with no memory, at a new port."""
        self._next_frame_at[GUEST] = self.now + after
        self.addresses[GUEST] = ("guest", self.random.randrange(3, 2**16))
        self.guest = self._new_guest(code)
        self.seats[GUEST] = _seat(self._players[GUEST])

    def finish(self, seconds=300):
        """Run until both ends agree on the winner. Return whether they did in the time."""
        return self.run(seconds, lambda: all(peer and peer.win_is_agreed for peer in self.peers))

    def offline(self):
        """Return the match, played again in a plain loop with the moves that each player made."""
        by_side = {peer.lobby.side: peer.rollback for peer in self.peers}
        played = by_side["left"].confirmed
        match = Match(self.host.peer.settings, played.seed, setup=played.rules.setup)
        for left, right in zip(by_side["left"].mine, by_side["right"].mine, strict=False):
            match.step(left / MOVE_STEPS, right / MOVE_STEPS)
        return match

    def bytes_a_second(self):
        """Return the mean traffic of the end that sent more, with headers."""
        totals = [sum(len(packet) + _HEADER_BYTES for packet in sent) for sent in self.sent]
        return max(totals) / self.now

    def _new_guest(self, code):
        return Guest(code, "Guest", ADDRESSES[HOST], self.random.randbytes(16))

    def _frame(self, index):
        """Give one end its next frame, in which it receives, plays and sends."""
        end = self.ends[index]
        seconds = self.weather.frames[index]
        self.now = self._next_frame_at[index]
        if index == HOST:
            self._next_frame_at[index] += seconds
            clock = self.now
        else:
            rate = 1 + self.weather.drift
            self._next_frame_at[index] += seconds / rate
            clock = _GUEST_CLOCK_START + self.now * rate

        arriving = self._in_flight[index]
        while arriving and arriving[0].time <= self.now:
            delivery = heapq.heappop(arriving)
            reply = end.receive(delivery.packet, delivery.sender, clock)
            self._send(index, reply)
        end.update(clock)
        if end.peer:
            self.seats[index].update(end.peer, seconds)
        self._send(index, end.packet(clock))
        if end.peer:
            for piece in end.peer.pieces(clock):
                self._send(index, piece)

    def _send(self, sender, packet):
        """Put a packet on its way to the other end, where the weather may copy or lose it."""
        if not packet:
            return
        self.sent[sender].append(packet)
        weather = self.weather
        if any(start <= self.now < stop for start, stop in weather.cuts):
            return
        receiver = GUEST if sender == HOST else HOST
        copies = 2 if self.random.random() < weather.copies else 1
        for _ in range(copies):
            if self.random.random() < weather.loss:
                continue
            trip = weather.round_trip / 2 + self.random.uniform(-weather.jitter, weather.jitter)
            arrival = self.now + max(0, trip)
            delivery = _Delivery(arrival, next(self._order), packet, self.addresses[sender])
            heapq.heappush(self._in_flight[receiver], delivery)
