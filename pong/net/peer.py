"""One end of a game between two who have met: ready, pause, moves, clocks and silence."""

import math

from pong.match.court import OTHER, Side
from pong.match.match import Match
from pong.net.packets import MOST_MOVES, BadPacket, Goodbye, Status, mac
from pong.net.rollback import INPUT_DELAY, Rollback
from pong.physics.vector import clamp
from pong.session.session import Session
from pong.settings.schema import Settings

WARN_SECONDS = 0.75  # of silence
WAIT_SECONDS = 10  # from the warning
_SEND_SECONDS = 0.01  # at the least, between two packets
_SPEED_PER_TICK = 0.005  # the share by which an end slows for each tick that it is ahead
_MOST_SPEED_CHANGE = 0.05
_32_BITS = 0xFFFFFFFF


class NetworkError(Exception):
    """The game can't start or go on. The message is for the player."""


class Gone(NetworkError):
    """The rival has left, or has been silent for too long."""


class Mismatch(NetworkError):
    def __init__(self) -> None:
        super().__init__("The two machines no longer agree on the match, so it was stopped.")


class Peer:
    """Give it packets and the time. When it is `due`, `begin` a session, then `step` each tick."""

    def __init__(
        self, key: bytes, side: Side, settings: Settings, rival_name: str, now: float
    ) -> None:
        self.side, self.settings, self.rival_name = side, settings, rival_name
        self.rollback: Rollback | None = None
        self.matches = 0  # begun so far
        self.paused = False
        self.rival = Status(0, 0, 0, False, Goodbye.NOT_YET, 0, 0)  # the latest
        self.ping: float | None = None  # ms
        self.silence = 0.0  # seconds
        self._key = key
        self._my_key, self._rival_key = (mac(key, each.encode()) for each in (side, OTHER[side]))
        self._ready_for = self._sequence = 0
        self._started = self._heard = now
        self._sent = -math.inf
        self._acknowledged, self._lead, self._ahead = INPUT_DELAY, 0, 0.0

    @property
    def ready(self) -> bool:
        """Whether this end has asked for the next match."""
        return self._ready_for > self.matches

    @property
    def rival_ready(self) -> bool:
        return self.rival.ready_for > self.matches

    @property
    def due(self) -> bool:
        return self.ready and self.rival_ready

    @property
    def running(self) -> bool:
        return self.rival.match == self.matches > 0 and not (self.paused or self.rival.paused)

    @property
    def agreed(self) -> bool:
        """Whether both ends have confirmed the win. Had they differed, `update` would have said."""
        last = self.rollback and self.rollback.confirmed
        rival = (self.rival.match, self.rival.checked)
        return bool(last and last.winner and rival == (self.matches, last.tick))

    @property
    def speed(self) -> float:
        """How fast to tick. The end that is ahead slows and the other hurries, until they meet."""
        return 1 - clamp(self._ahead * _SPEED_PER_TICK, -_MOST_SPEED_CHANGE, _MOST_SPEED_CHANGE)

    def get_ready(self) -> None:
        self._ready_for = self.matches + 1

    def next_match(self) -> Match:
        """By the host's rules, with a seed that both ends know and neither chose."""
        seed = mac(self._key, b"seed %d" % (self.matches + 1))[:4]
        return Match(self.settings, int.from_bytes(seed))

    def begin(self, session: Session) -> Rollback:
        self.matches += 1
        self.rollback = Rollback(session, self.side)
        self._acknowledged, self._lead, self._ahead = INPUT_DELAY, 0, 0.0
        return self.rollback

    def step(self) -> None:
        if self.rollback and self.running:
            self.rollback.step()

    def receive(self, packet: bytes, now: float) -> None:
        status = Status.read(self._rival_key, packet)
        if status.sequence <= self.rival.sequence:  # a copy, or overtaken by a later one
            return
        if self.rollback and status.match == self.matches:
            self._take_moves(self.rollback, status)
        self.rival, self._heard = status, now
        # A paused game is drawn seldom, so its packets lie unread for a while.
        if status.echo and not (self.paused or status.paused):
            trip = clamp(self._clock(now) - status.echo, 0, 9999)
            self.ping = trip if self.ping is None else self.ping + (trip - self.ping) / 20

    def update(self, now: float) -> None:
        """Act on what has been received, or raise a NetworkError if the game is at an end."""
        if self.rollback:
            self.rollback.settle()
            self._compare(self.rollback)
        if self.rival.goodbye == Goodbye.MISMATCH:
            raise Mismatch
        if self.rival.goodbye:
            raise Gone(f"{self.rival_name} has left the game.")
        self.silence = now - self._heard
        if self.silence > WARN_SECONDS + WAIT_SECONDS:
            raise Gone(f"The connection to {self.rival_name} was lost.")

    def packet(self, now: float, goodbye: Goodbye = Goodbye.NOT_YET) -> bytes | None:
        """What to send now, if anything."""
        if now - self._sent < _SEND_SECONDS and not goodbye:
            return None
        self._sent, self._sequence = now, self._sequence + 1
        echo = self.rival.clock and (self.rival.clock + int((now - self._heard) * 1000)) & _32_BITS
        wishes = (self.matches, self._ready_for, self.paused, goodbye)
        status = Status(self._sequence, *wishes, self._clock(now), echo)
        if rollback := self.rollback:
            checked, checksum = next(reversed(rollback.checksums.items()))
            status = status._replace(
                tick=rollback.tick,
                lead=self._lead,
                received=len(rollback.theirs),
                checked=checked,
                checksum=bytes.fromhex(checksum),
                first=self._acknowledged,
                moves=tuple(rollback.mine[self._acknowledged :][:MOST_MOVES]),
            )
        return status.pack(self._my_key)

    def _take_moves(self, rollback: Rollback, status: Status) -> None:
        sent, end = len(rollback.mine), status.first + len(status.moves)
        if status.received > sent or status.first > len(rollback.theirs) or end > sent + MOST_MOVES:
            raise BadPacket("no honest end could have come so far")
        rollback.receive(status.first, status.moves)
        self._acknowledged = max(self._acknowledged, status.received)
        # Each end seems to lead by the time that a packet takes. Any difference is a true lead.
        self._lead = int(clamp(rollback.tick - status.tick, -127, 127))
        self._ahead += ((self._lead - status.lead) / 2 - self._ahead) / 10

    def _compare(self, rollback: Rollback) -> None:
        rival, mine = self.rival, rollback.confirmed
        comparable = rival.match == self.matches and (rival.checked <= mine.tick or mine.winner)
        if comparable and rollback.checksums.get(rival.checked) != rival.checksum.hex():
            raise Mismatch

    def _clock(self, now: float) -> int:
        return (1 + int((now - self._started) * 1000)) & _32_BITS
