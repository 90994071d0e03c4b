"""One end of a game between two who have met: ready, pause, moves, clocks and silence."""

import math
from array import array

from pong.content.arenas import Arena
from pong.content.setup import Setup
from pong.court import OTHER, Side
from pong.match.match import Match
from pong.net.offers import Inbox, Offer, Outbox, Parcel, Resumption, Terms
from pong.net.packets import MOST_MOVES, BadPacket, Goodbye, Piece, Status, mac
from pong.net.rollback import INPUT_DELAY, MOST_DELAY, Rollback
from pong.physics.vector import clamp
from pong.session.session import Session
from pong.settings.schema import Settings

WARN_SECONDS = 0.75  # of silence
WAIT_SECONDS = 120  # from the warning, in mid-match
_LOBBY_WAIT_SECONDS = 10  # at any other time
_GUEST_PARCEL, _HOST_PARCEL = 16 * 1024, 2**20  # the most bytes
_CATCH_UP_TICKS = 1500  # in one update, so that the window stays alive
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


def delay_for(ping: float) -> int:
    """Ticks of input delay that hide about two thirds of a packet's way, from 2 to 6.

    >>> [delay_for(ping) for ping in (30, 100, 200)]
    [2, 4, 6]
    """
    return int(clamp(round(ping / 25), INPUT_DELAY, MOST_DELAY))


class Peer:
    """Give it packets and the time. When it is `due`, `begin` a session, then `step` each tick."""

    def __init__(
        self,
        key: bytes,
        settings: Settings,
        offer: Offer,
        rival_name: str,
        now: float,
        *,
        is_host: bool,
    ) -> None:
        self.settings, self.rival_name, self.is_host = settings, rival_name, is_host
        self.rollback: Rollback | None = None
        self.playing: Terms | None = None  # those of the latest match
        self.matches = 0  # begun so far
        self.wins = (0, 0)  # games before it, for a guest who comes back: the host's first
        self.paused, self.fixed_delay = False, 0
        self.ping: float | None = None  # ms
        self._outbox, self._playing_offers = Outbox(Parcel(1, offer)), (0, 0)
        self._started, self._was_won, self._fault = now, False, ""
        self._connect(key, now)

    def _connect(self, key: bytes, now: float) -> None:
        self.rival = Status(0, 0, 0, False, Goodbye.NOT_YET, 0, 0)  # the latest
        self.silence = 0.0  # seconds
        self._key, labels = key, (b"left", b"right") if self.is_host else (b"right", b"left")
        self._my_key, self._rival_key = (mac(key, label) for label in labels)
        self._inbox = Inbox(_GUEST_PARCEL if self.is_host else _HOST_PARCEL)
        self._ready_for: tuple[int, int] | None = None  # the numbers of the two offers
        self._promised: dict[tuple[int, int], Terms] = {}  # all that it has lately been ready for
        self._sequence, self._heard, self._sent, self._pieces_sent = 0, now, -math.inf, -math.inf
        self._acknowledged, self._lead, self._ahead = INPUT_DELAY, 0, 0.0

    def take_back(self, key: bytes, now: float) -> None:
        """For a host, whose guest has started afresh in mid-match: send it the match so far."""
        assert self.rollback
        assert self.playing
        self._connect(key, now)
        self.rollback.rewind()
        self._acknowledged = len(self.rollback.mine)
        seed = self.rollback.confirmed.seed
        resumption = Resumption(terms=self.playing, match=self.matches, seed=seed, wins=self.wins)
        offer = self.offer.model_copy(update={"resumption": resumption})
        moves = (self.rollback.mine + self.rollback.theirs).tobytes()
        self._outbox = Outbox(Parcel(self._outbox.parcel.number + 1, offer, moves))

    @property
    def offer(self) -> Offer:
        return self._outbox.parcel.offer

    def change_offer(self, **changes: object) -> None:
        """Any change clears both Ready marks."""
        offer = self.offer.model_copy(update=changes | {"resumption": None})
        self._outbox = Outbox(Parcel(self._outbox.parcel.number + 1, offer))

    @property
    def offers(self) -> tuple[int, int]:
        """The numbers of the host's and the guest's, as far as this end knows them."""
        mine = self._outbox.parcel.number
        theirs = self._inbox.parcel.number if self._inbox.parcel else 0
        return (mine, theirs) if self.is_host else (theirs, mine)

    @property
    def terms(self) -> Terms | None:
        """What the two offers come to, once the rival's has arrived."""
        if not self._inbox.parcel:
            return None
        theirs = self._inbox.parcel.offer
        host, guest = (self.offer, theirs) if self.is_host else (theirs, self.offer)
        setup = Setup.model_construct(
            left=host.paddle, right=guest.paddle, arena=host.arena or Arena()
        )
        setup = setup if host.host_side == "left" else setup.swapped()
        return Terms.model_construct(setup=setup, host_side=host.host_side, best_of=host.best_of)

    def side_under(self, terms: Terms | None) -> Side:
        host_side = terms.host_side if terms else "left"
        return host_side if self.is_host else OTHER[host_side]

    @property
    def side(self) -> Side:
        return self.side_under(self.playing)

    @property
    def in_mid_match(self) -> bool:
        return bool(self.rollback and not self.rollback.confirmed.winner)

    @property
    def seconds_left(self) -> float:
        """Until it stops waiting for a silent rival."""
        return (
            WARN_SECONDS
            + (WAIT_SECONDS if self.in_mid_match else _LOBBY_WAIT_SECONDS)
            - self.silence
        )

    @property
    def ready(self) -> bool:
        """Whether this end has asked for the next match, as the offers now stand."""
        return self._ready_for == self.offers

    @property
    def rival_ready(self) -> bool:
        return self.rival.ready_for > self.matches and self._rival_offers == self.offers

    @property
    def due(self) -> bool:
        return bool(self._resumption or self._agreed_offers)

    @property
    def _rival_offers(self) -> tuple[int, int]:
        return self.rival.host_offer, self.rival.guest_offer

    @property
    def _agreed_offers(self) -> tuple[int, int] | None:
        """A rival that began before it heard of a change holds this end to what it had promised."""
        has_begun = self.rival.match == self.matches + 1 and self._rival_offers in self._promised
        return self._rival_offers if has_begun or (self.ready and self.rival_ready) else None

    @property
    def _resumption(self) -> Resumption | None:
        parcel = self._inbox.parcel
        return parcel.offer.resumption if parcel and not (self.is_host or self.matches) else None

    @property
    def running(self) -> bool:
        held = self.paused or self.rival.paused or self.catching_up or self.silence > WARN_SECONDS
        return self.rival.match == self.matches > 0 and not held

    @property
    def catching_up(self) -> bool:
        return bool(self.rollback and self.rollback.ticks_behind)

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
        if terms := self.terms:
            self._ready_for = self.offers
            self._promised = dict([*self._promised.items()][-8:]) | {self.offers: terms}

    def withdraw(self) -> None:
        self._ready_for = None

    def next_match(self) -> Match:
        """By the host's rules, with a seed that both ends know and neither chose."""
        if resumption := self._resumption:
            self.playing, self.wins, seed = resumption.terms, resumption.wins, resumption.seed
        else:
            self._playing_offers = self._agreed_offers or self.offers
            self.playing = self._promised[self._playing_offers]
            seed = int.from_bytes(mac(self._key, b"seed %d" % (self.matches + 1))[:4])
        return Match(self.settings, seed, setup=self.playing.setup)

    def begin(self, session: Session) -> Rollback:
        resumption, self.rollback = self._resumption, Rollback(session, self.side)
        self.matches = resumption.match if resumption else self.matches + 1
        if resumption and self._inbox.parcel:
            moves = array("b", self._inbox.parcel.moves)
            self.rollback.restore(mine=moves[len(moves) // 2 :], theirs=moves[: len(moves) // 2])
        self._ready_for, self._promised, self._was_won = None, {}, False
        self._acknowledged, self._lead, self._ahead = len(self.rollback.mine), 0, 0.0
        return self.rollback

    def step(self) -> None:
        if self.rollback and self.running:
            if not self.rollback.predicted.balls:  # between points, when a change can't be felt
                self.rollback.delay = self.fixed_delay or delay_for(self.ping or 0)
            self.rollback.step()

    def receive(self, packet: bytes, now: float) -> bool:
        """Says whether it was the newest that the rival has sent."""
        try:
            status = Status.read(self._rival_key, packet)
        except BadPacket:
            self._take_piece(Piece.read(mac(self._rival_key, b"pieces"), packet))
            return False
        if status.sequence <= self.rival.sequence:  # a copy, or overtaken by a later one
            return False
        if self.rollback and status.match == self.matches:
            self._take_moves(self.rollback, status)
        self.rival, self._heard = status, now
        # A paused game is drawn seldom, so its packets lie unread for a while.
        if status.echo and not (self.paused or status.paused or self.silence > WARN_SECONDS):
            trip = clamp(self._clock(now) - status.echo, 0, 9999)
            self.ping = trip if self.ping is None else self.ping + (trip - self.ping) / 20
        return True

    def update(self, now: float) -> None:
        """Act on what has been received, or raise a NetworkError if the game is at an end."""
        if self._fault:
            raise NetworkError(self._fault)
        if self.rollback:
            self.rollback.catch_up(_CATCH_UP_TICKS)
            self.rollback.settle()
            if not (self.in_mid_match or self._was_won):  # a wish to start again lapses
                self._was_won, self._ready_for = True, None
            self._compare(self.rollback)
        if self.rival.goodbye == Goodbye.MISMATCH:
            raise Mismatch
        if self.rival.goodbye:
            raise Gone(f"{self.rival_name} has left the game.")
        self.silence = now - self._heard
        if self.seconds_left < 0:
            raise Gone(f"The connection to {self.rival_name} was lost.")

    def packet(self, now: float, goodbye: Goodbye = Goodbye.NOT_YET) -> bytes | None:
        """What to send now, if anything."""
        if now - self._sent < _SEND_SECONDS and not goodbye:
            return None
        self._sent, self._sequence = now, self._sequence + 1
        echo = self.rival.clock and (self.rival.clock + int((now - self._heard) * 1000)) & _32_BITS
        wishes = (self.matches, self.matches + self.ready, self.paused or self.catching_up, goodbye)
        host_offer, guest_offer = self.offers if self.ready else self._playing_offers
        status = Status(self._sequence, *wishes, self._clock(now), echo)._replace(
            host_offer=host_offer,
            guest_offer=guest_offer,
            parcel=self._inbox.number,
            pieces=self._inbox.count,
        )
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

    def pieces(self, now: float) -> list[bytes]:
        """Packets to send beside that one, while the rival lacks some of this end's offer."""
        if now - self._pieces_sent < _SEND_SECONDS or now - self._heard > WARN_SECONDS:
            return []
        self._pieces_sent, due = now, self._outbox.due(self.rival.parcel, self.rival.pieces)
        return [piece.pack(mac(self._my_key, b"pieces")) for piece in due]

    def _take_piece(self, piece: Piece) -> None:
        try:
            self._inbox.take(piece)
        except BadPacket:
            raise
        except ValueError:
            self._fault = f"{self.rival_name} sent a paddle or an arena that can't be used."

    def _take_moves(self, rollback: Rollback, status: Status) -> None:
        sent, end = len(rollback.mine), status.first + len(status.moves)
        if status.received > sent or status.first > len(rollback.theirs) or end > sent + MOST_MOVES:
            raise BadPacket("no honest end could have come so far")
        rollback.receive(status.first, status.moves)
        self._acknowledged = max(self._acknowledged, status.received)
        if status.paused or self.catching_up:
            return
        # Each end seems to lead by the time that a packet takes. Any difference is a true lead.
        self._lead = int(clamp(rollback.tick - status.tick, -127, 127))
        self._ahead += ((self._lead - status.lead) / 2 - self._ahead) / 10

    def _compare(self, rollback: Rollback) -> None:
        rival, mine = self.rival, rollback.confirmed
        comparable = (
            rival.match == self.matches
            and not self.catching_up
            and (rival.checked <= mine.tick or mine.winner)
        )
        if comparable and rollback.checksums.get(rival.checked) != rival.checksum.hex():
            raise Mismatch

    def _clock(self, now: float) -> int:
        return (1 + int((now - self._started) * 1000)) & _32_BITS
