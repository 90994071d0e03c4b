"""How an offer, which may be too large for one packet, crosses the link in pieces.

An "offer" is what one player proposes for the next match, such as a paddle and an arena. A "parcel"
is an offer with a number, compressed. A "piece" is one packet's worth of a parcel.
"""

import zlib
from array import array
from typing import NamedTuple, Self

from pong.court import MOVE_STEPS
from pong.net.offers import Offer
from pong.net.packets import PIECE_BYTES, BadPacket, Piece
from pong.settings.reading import LARGEST_FILE

_MOST_UNPACKED = 2 * 2**20  # bytes; the moves of a match of two hours fit
_MOST_OFFER_BYTES = 2 * LARGEST_FILE  # an offer with a resumption holds two arenas
_WINDOW = 64  # how many pieces take turns to be sent, from the first that is missing
_PIECES_AT_ONCE = 4


class Parcel(NamedTuple):
    """An offer, with the moves so far if it resumes a match."""

    number: int  # a parcel takes the place of any with a lower number
    offer: Offer
    moves: bytes = b""  # the host's, then as many of the guest's

    def moves_by_player(self) -> tuple["array[int]", "array[int]"]:
        """Return the host's moves and the guest's."""
        moves = array("b", self.moves)
        half = len(moves) // 2
        return moves[:half], moves[half:]

    def pieces(self) -> list[Piece]:
        """Compress the parcel, and cut it into pieces that each fit a packet."""
        text = self.offer.model_dump_json(by_alias=True, exclude_unset=True).encode()
        data = zlib.compress(text + b"\n" + self.moves)
        chunks = [data[start : start + PIECE_BYTES] for start in range(0, len(data), PIECE_BYTES)]
        return [Piece(self.number, place, len(chunks), chunk) for place, chunk in enumerate(chunks)]

    @classmethod
    def read(cls, number: int, data: bytes) -> Self:
        """Build a parcel from its pieces' data, joined.

        Raises ValueError if it is damaged, or fails the schema or the limits of a content file.
        """
        unpacker = zlib.decompressobj()
        try:
            unpacked = unpacker.decompress(data, _MOST_UNPACKED)
        except zlib.error as error:
            raise ValueError("it is damaged") from error
        text, _, moves = unpacked.partition(b"\n")
        if not unpacker.eof or len(text) > _MOST_OFFER_BYTES:
            raise ValueError("it is too large")
        lowest_move = min(array("b", moves), default=0)
        # Both players have equally many moves. A byte can hold -128, which is no move.
        if len(moves) % 2 != 0 or lowest_move < -MOVE_STEPS:
            raise ValueError("its moves are damaged")
        return cls(number, Offer.model_validate_json(text), moves)


class Outbox:
    """Sends the pieces of the newest parcel round and round, until the other end has them all."""

    def __init__(self, parcel: Parcel) -> None:
        self._load(parcel)

    def post(self, offer: Offer, moves: bytes = b"") -> None:
        """Send a new parcel in place of the last one."""
        self._load(Parcel(self.parcel.number + 1, offer, moves))

    def _load(self, parcel: Parcel) -> None:
        """Make this the parcel that is being sent, from its first piece."""
        self.parcel = parcel
        self._pieces = parcel.pieces()
        self._pieces_sent = 0

    def next_pieces(self, parcel_heard: int, pieces_heard: int) -> list[Piece]:
        """Return a few of the pieces that the other end lacks. Each call goes on round them.

        The other end says that it has the first `pieces_heard` pieces of parcel number
        `parcel_heard`.
        """
        first_missing = pieces_heard if parcel_heard == self.parcel.number else 0
        missing = self._pieces[first_missing : first_missing + _WINDOW]
        pieces = []
        for _ in range(min(_PIECES_AT_ONCE, len(missing))):
            pieces.append(missing[self._pieces_sent % len(missing)])
            self._pieces_sent += 1
        return pieces


class Inbox:
    """Puts the other end's newest parcel together, from pieces that come in any order."""

    def __init__(self, most_bytes: int) -> None:
        self.parcel: Parcel | None = None  # the newest that is whole
        self.newest_number = 0  # of the newest parcel of which any piece has come
        self.pieces_in_order = 0  # how many of its pieces have come, up to the first gap
        self._piece_count = 0  # how many pieces it has
        self._data_by_place: dict[int, bytes] = {}
        self._most_pieces = most_bytes // PIECE_BYTES + 1

    def take(self, piece: Piece) -> None:
        """Keep a piece, and read its parcel if that is now whole.

        Raises BadPacket if no parcel could have the piece, and ValueError if the parcel is bad.
        """
        if not piece.place < piece.total <= self._most_pieces:
            raise BadPacket("no such piece")
        is_of_a_newer_parcel = piece.parcel > self.newest_number
        if is_of_a_newer_parcel:
            self._start_parcel(number=piece.parcel, total=piece.total)
        belongs = piece.parcel == self.newest_number and piece.total == self._piece_count
        is_already_whole = self.pieces_in_order == self._piece_count
        if not belongs or is_already_whole:
            return
        self._data_by_place[piece.place] = piece.data
        while self.pieces_in_order in self._data_by_place:
            self.pieces_in_order += 1
        if self.pieces_in_order == self._piece_count:
            data = b"".join(self._data_by_place[place] for place in range(self._piece_count))
            self.parcel = Parcel.read(self.newest_number, data)

    def _start_parcel(self, number: int, total: int) -> None:
        """Drop the pieces so far, and start to collect a newer parcel of `total` pieces."""
        self.newest_number = number
        self.pieces_in_order = 0
        self._piece_count = total
        self._data_by_place = {}
