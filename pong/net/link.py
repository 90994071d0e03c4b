"""The link to the rival signs what goes out, checks what comes in, and notices silence.

A `Status` is the packet that carries a player's moves and timing. A `Piece` is a packet with part
of a lobby's offer. `mac(key, label)` makes a new key from a key and a label.
"""

import math

from pong.net.packets import BadPacket, Piece, Status, mac

_WARN_SECONDS = 0.75  # the silence after which the rival counts as silent
_SEND_SECONDS = 0.01  # the least time between two packets of one kind


class Link:
    """One end of the signed packets between a host and a guest who share a key.

    A new handshake gives a new key, and so a new link.
    """

    def __init__(self, key: bytes, now: float, *, is_host: bool) -> None:
        self.key = key
        self.rival = Status()  # the newest status that the rival has sent
        self.heard_at = now  # when that status came
        self.silence = 0.0  # seconds without a new status, as of the last `measure_silence`
        # Each direction has its own key, so that a packet sent back to its sender is refused.
        # The two labels are part of the protocol, and say nothing of who plays on which side.
        host_key = mac(key, b"left")
        guest_key = mac(key, b"right")
        self._my_key = host_key if is_host else guest_key
        self._rival_key = guest_key if is_host else host_key
        self._statuses_sent = 0
        self._status_sent_at = -math.inf
        self._pieces_sent_at = -math.inf

    @property
    def is_silent(self) -> bool:
        """Whether the rival has been silent for long enough to hold the game and warn of it."""
        return self.silence > _WARN_SECONDS

    def patience_left(self, patience: float) -> float:
        """Return the seconds left of a wait of `patience` seconds, which starts at the warning."""
        return _WARN_SECONDS + patience - self.silence

    def measure_silence(self, now: float) -> None:
        self.silence = now - self.heard_at

    def read(self, packet: bytes) -> Status | Piece:
        """Return what a packet holds. Raises BadPacket unless the rival signed it."""
        try:
            return Status.read(self._rival_key, packet)
        except BadPacket:  # each kind has its own key, so this may be the other kind
            return Piece.read(_key_for_pieces(self._rival_key), packet)

    def is_news(self, status: Status) -> bool:
        """Whether a status is neither a copy nor overtaken by a later one."""
        return status.sequence > self.rival.sequence

    def hear(self, status: Status, now: float) -> None:
        """Keep a status as the rival's newest."""
        self.rival = status
        self.heard_at = now

    def may_send_status(self, now: float) -> bool:
        return now - self._status_sent_at >= _SEND_SECONDS

    def pack_status(self, status: Status, now: float) -> bytes:
        """Give a status the next sequence number, sign it, and count it as sent."""
        self._status_sent_at = now
        self._statuses_sent += 1
        return status._replace(sequence=self._statuses_sent).pack(self._my_key)

    def may_send_pieces(self, now: float) -> bool:
        """Whether it is time for more pieces. They are large, so a silent rival gets none."""
        is_listening = now - self.heard_at <= _WARN_SECONDS
        return is_listening and now - self._pieces_sent_at >= _SEND_SECONDS

    def pack_pieces(self, pieces: list[Piece], now: float) -> list[bytes]:
        """Sign each piece, and count them as sent."""
        self._pieces_sent_at = now
        return [piece.pack(_key_for_pieces(self._my_key)) for piece in pieces]


def _key_for_pieces(key: bytes) -> bytes:
    """Return the key that signs pieces, so that a piece can never pass for a status."""
    return mac(key, b"pieces")
