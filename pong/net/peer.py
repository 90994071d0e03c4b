"""One end of a network game. It joins the lobby, the link and the clock to the match in play.

An "end" is the host or the guest. `rollback` is the latest match: its `confirmed` state has both
players' real moves, and its `predicted` state runs ahead on a guess at the rival's. `mine` and
`theirs` list all the moves so far. A `Status` is the packet that each end keeps sending, and
`link.rival` is the newest from the rival. Its `match`, like `lobby.matches`, counts matches begun.
"""

from pong.content.faults import conflict_in
from pong.match.match import Match
from pong.net.clock import Clock
from pong.net.errors import Gone, Mismatch, NetworkError
from pong.net.link import Link
from pong.net.lobby import Lobby
from pong.net.offers import Offer
from pong.net.packets import MOST_MOVES, BadPacket, Goodbye, Piece, Status, mac
from pong.net.rollback import Rollback
from pong.session.session import Session
from pong.settings.schema import Settings

_MATCH_PATIENCE = 120  # seconds to wait for a silent rival while a match or a series is unfinished
_LOBBY_PATIENCE = 10  # seconds to wait at any other time
_CATCH_UP_TICKS = 1500  # the most in one update, so that the window stays alive
_SEED_BYTES = 4


class Peer:
    """One end of a game between a host and a guest who have met.

    In each frame its owner calls `receive` for each packet, `update`, `step` for each tick, and
    then sends `packet` and `pieces`. When `lobby.due`, it calls `next_match` and then `begin`.
    """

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
        self.settings = settings  # the host's rules
        self.rival_name = rival_name
        self.lobby = Lobby(offer, is_host=is_host)
        self.link = Link(key, now, is_host=is_host)
        self.clock = Clock(now)
        self.rollback: Rollback | None = None  # the latest match, once one has begun
        self.paused = False  # by the player at this end
        self.series_is_undecided = False  # whether a best of several needs more; its owner says
        self._moves_acknowledged = 0  # how many of our moves the rival is known to have
        self._has_seen_win = False  # in the latest match
        self._error_to_raise = ""  # a message for the next `update` to raise

    # The state of the match

    @property
    def in_mid_match(self) -> bool:
        return self.rollback is not None and not self.rollback.confirmed.winner

    @property
    def catching_up(self) -> bool:
        """Whether this end has rejoined, and is still playing through the match so far."""
        return self.rollback is not None and self.rollback.ticks_behind > 0

    @property
    def running(self) -> bool:
        """Whether both ends have begun the same match, and nothing holds it up."""
        rival = self.link.rival
        if self.paused or rival.paused or self.catching_up or self.link.is_silent:
            return False
        return self.lobby.matches > 0 and rival.match == self.lobby.matches

    @property
    def win_is_agreed(self) -> bool:
        """Whether both ends have confirmed the winning tick. `update` compares their checksums."""
        if not self.rollback or not self.rollback.confirmed.winner:
            return False
        rival = self.link.rival
        winning_tick = self.rollback.confirmed.tick
        rivals_checksum_tick = rival.checked
        return rival.match == self.lobby.matches and rivals_checksum_tick == winning_tick

    @property
    def seconds_left(self) -> float:
        """The seconds until this end stops waiting for a silent rival."""
        match_is_unfinished = self.rollback is not None and not self.win_is_agreed
        if match_is_unfinished or self.series_is_undecided:
            return self.link.patience_left(_MATCH_PATIENCE)
        return self.link.patience_left(_LOBBY_PATIENCE)

    # Playing

    def next_match(self) -> Match:
        """Return the match that is due, by the host's rules and the terms from the lobby."""
        terms = self.lobby.choose_terms()
        if resumption := self.lobby.resumption:  # we are rejoining, so the host says which match
            seed = resumption.seed
        else:
            # The seed comes from the key, so both ends know it and neither chose it.
            digest = mac(self.link.key, b"seed %d" % (self.lobby.matches + 1))
            seed = int.from_bytes(digest[:_SEED_BYTES])
        return Match(self.settings, seed, setup=terms.setup)

    def begin(self, session: Session) -> Rollback:
        """Start to play a session, which holds the match that `next_match` returned."""
        self.rollback = Rollback(session, self.lobby.side)
        from_rival = self.lobby.inbox.parcel
        if from_rival and self.lobby.resumption:  # we are a guest, rejoining a match under way
            host_moves, guest_moves = from_rival.moves_by_player()
            self.rollback.restore(mine=guest_moves, theirs=host_moves)
        self.lobby.begin_match()
        self.clock.forget_lead()  # neither end is ahead yet
        self._moves_acknowledged = len(self.rollback.mine)  # both ends start with these
        self._has_seen_win = False
        return self.rollback

    def take_back_guest(self, key: bytes, now: float) -> None:
        """As the host, let in a guest who has started afresh, and send it the latest match.

        A match that is over is sent too. By playing through it, the guest comes by its result.
        """
        assert self.rollback
        self.link = Link(key, now, is_host=True)
        self.clock.forget_lead()  # both ends will start from the same tick
        self.rollback.rewind()  # to the last confirmed tick
        self._moves_acknowledged = len(self.rollback.mine)  # the guest is about to get them all
        moves = self.rollback.mine + self.rollback.theirs
        self.lobby.offer_resumption(self.rollback.confirmed.seed, moves.tobytes())

    def step(self) -> None:
        """Play one tick, if the match is running."""
        if not self.rollback or not self.running:
            return
        # The delay changes only between points, when the player can't feel it.
        if not self.rollback.predicted.balls:
            self.rollback.delay = self.clock.input_delay
        self.rollback.step()

    # Receiving

    def receive(self, packet: bytes, now: float) -> bool:
        """Take in a packet, and return whether it is the rival's newest status.

        Raises BadPacket if the rival did not sign it, or if no honest rival could have sent it.
        """
        message = self.link.read(packet)
        if isinstance(message, Piece):
            self._take_piece(message)
            return False
        if not self.link.is_news(message):  # it is a copy, or a later one has overtaken it
            return False
        self._take_status(message, now)
        return True

    def _take_piece(self, piece: Piece) -> None:
        """Keep one packet's worth of the rival's offer, which is its paddle and choices."""
        try:
            self.lobby.inbox.take(piece)
        except BadPacket:
            raise  # one bad piece is only dropped, but a whole parcel that is bad ends the game
        except ValueError as error:
            refusal = f"{self.rival_name} sent a paddle or an arena that can't be used"
            cause = conflict_in(error)
            self._error_to_raise = f"{refusal}: {cause}." if cause else f"{refusal}."

    def _take_status(self, status: Status, now: float) -> None:
        """Act on the rival's newest status: its moves, whether it is ready, and its timing."""
        if self.rollback and status.match == self.lobby.matches:
            self._take_moves(self.rollback, status)
            if not status.paused and not self.catching_up:
                # Find which end is ahead, so that it can slow down.
                self.clock.measure_lead(
                    my_tick=self.rollback.tick,
                    rival_tick=status.tick,
                    rival_seeming_lead=status.lead,
                )
        self.link.hear(status, now)
        self.lobby.hear(status)
        # A game that is held is drawn seldom, so its packets lie unread and would spoil the ping.
        is_held = self.paused or status.paused or self.link.is_silent
        if status.echo and not is_held:  # the echo is our own time stamp, sent back
            self.clock.measure_ping(status.echo, now)

    def _take_moves(self, rollback: Rollback, status: Status) -> None:
        """Pass the rival's moves on to the match. Raises BadPacket if they can't be true."""
        moves_made = len(rollback.mine)
        first_move_number = status.first
        has_unmade_moves = status.received > moves_made  # it claims more of ours than we made
        leaves_a_gap = first_move_number > len(rollback.theirs)
        is_too_far_ahead = first_move_number + len(status.moves) > moves_made + MOST_MOVES
        if has_unmade_moves or leaves_a_gap or is_too_far_ahead:
            raise BadPacket("no honest end could have come so far")
        rollback.receive(first_move_number, status.moves)
        self._moves_acknowledged = max(self._moves_acknowledged, status.received)

    def update(self, now: float) -> None:
        """Act on what has been received. Raises NetworkError if the game is at an end."""
        if self._error_to_raise:
            raise NetworkError(self._error_to_raise)
        if self.rollback:
            self._update_match(self.rollback)
        goodbye = self.link.rival.goodbye
        if goodbye == Goodbye.MISMATCH:
            raise Mismatch
        if goodbye == Goodbye.LEFT:
            raise Gone(f"{self.rival_name} has left the game.")
        self.link.measure_silence(now)
        if self.seconds_left < 0:
            raise Gone(f"The connection to {self.rival_name} was lost.")

    def _update_match(self, rollback: Rollback) -> None:
        """Play the ticks whose moves have come, and check that both ends still agree."""
        rollback.catch_up(_CATCH_UP_TICKS)  # only a guest who has rejoined is behind
        rollback.settle()  # confirm the ticks that were guessed right, and redo the others
        if rollback.confirmed.winner and not self._has_seen_win:
            self._has_seen_win = True
            # A player who asked to restart in mid-match has not asked for a rematch.
            self.lobby.withdraw()
        self._compare_checksums(rollback)

    def _compare_checksums(self, rollback: Rollback) -> None:
        """Raise Mismatch if the rival's newest checksum differs from ours for the same tick."""
        rival = self.link.rival
        if rival.match != self.lobby.matches or self.catching_up:
            return
        checksum_tick = rival.checked
        if checksum_tick > rollback.confirmed.tick and not rollback.confirmed.winner:
            return  # we have yet to reach that tick
        if rollback.checksums.get(checksum_tick) != rival.checksum.hex():
            raise Mismatch

    # Sending

    def packet(self, now: float, goodbye: Goodbye = Goodbye.NOT_YET) -> bytes | None:
        """Return this end's status as a packet, or None if the last was sent too lately.

        A status that says goodbye is returned at any time.
        """
        if goodbye == Goodbye.NOT_YET and not self.link.may_send_status(now):
            return None
        wanted_match_number, offers = self.lobby.wish()
        status = Status(
            match=self.lobby.matches,
            ready_for=wanted_match_number,
            paused=self.paused or self.catching_up,
            goodbye=goodbye,
            # Our time, and the rival's sent back, from which each end measures the ping.
            stamp=self.clock.stamp(now),
            echo=self.clock.echo(self.link.rival.stamp, now - self.link.heard_at),
            # The numbers of the two lobby offers that the wanted match is played by.
            host_offer=offers.host,
            guest_offer=offers.guest,
            # How much of the rival's offer has arrived, so that it sends only the rest.
            parcel=self.lobby.inbox.newest_number,
            pieces=self.lobby.inbox.pieces_in_order,
        )
        if self.rollback:
            status = self._with_match(status, self.rollback)
        return self.link.pack_status(status, now)

    def _with_match(self, status: Status, rollback: Rollback) -> Status:
        """Return the status with our tick, our newest checksum and the moves the rival may lack."""
        checked_tick = next(reversed(rollback.checksums))  # the newest key
        first_unacknowledged = self._moves_acknowledged
        return status._replace(
            tick=rollback.tick,
            lead=self.clock.seeming_lead,  # the ticks by which we seem to be ahead
            received=len(rollback.theirs),
            checked=checked_tick,
            checksum=bytes.fromhex(rollback.checksums[checked_tick]),
            first=first_unacknowledged,
            moves=tuple(rollback.mine[first_unacknowledged : first_unacknowledged + MOST_MOVES]),
        )

    def pieces(self, now: float) -> list[bytes]:
        """Return packets with the next pieces of this end's offer, while the rival lacks any."""
        if not self.link.may_send_pieces(now):
            return []
        rival = self.link.rival
        pieces = self.lobby.outbox.next_pieces(parcel_heard=rival.parcel, pieces_heard=rival.pieces)
        return self.link.pack_pieces(pieces, now)
