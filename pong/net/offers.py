"""What each end proposes in the lobby, and how that crosses the link in pieces."""

import zlib
from array import array
from typing import Literal, NamedTuple, Self

from pydantic import Field

from pong.content.arenas import Arena
from pong.content.base import Part
from pong.content.cast import PaddleFile
from pong.content.setup import Setup
from pong.court import MOVE_STEPS, Side
from pong.net.packets import PIECE_BYTES, BadPacket, Piece
from pong.settings.reading import LARGEST_FILE

_MOST_UNPACKED = 2 * 2**20  # bytes; the moves of a match of two hours fit
_WINDOW, _AT_ONCE = 64, 4  # pieces: how far past the first that is missing, and in one go


class Terms(Part):
    """All that a game is played by, but for the host's rules."""

    setup: Setup
    host_side: Side
    best_of: Literal[1, 3, 5, 7]


class Resumption(Part):
    """For a guest who comes back in mid-match. The moves so far travel beside it."""

    terms: Terms
    match: int = Field(ge=1, lt=2**16)
    seed: int = Field(ge=0, lt=2**32)
    wins: tuple[int, int]  # games so far: the host's, and the guest's


class Offer(Part):
    """Of a guest's, only the paddle counts."""

    paddle: PaddleFile
    arena: Arena | None = None
    host_side: Side = "left"
    best_of: Literal[1, 3, 5, 7] = 1
    resumption: Resumption | None = None


class Parcel(NamedTuple):
    number: int  # a later one takes the place of an earlier
    offer: Offer
    moves: bytes = b""  # the host's, then as many of the guest's

    def pieces(self) -> list[Piece]:
        text = self.offer.model_dump_json(exclude_unset=True).encode()
        data = zlib.compress(text + b"\n" + self.moves)
        starts = range(0, len(data), PIECE_BYTES)
        return [
            Piece(self.number, n, len(starts), data[at : at + PIECE_BYTES])
            for n, at in enumerate(starts)
        ]

    @classmethod
    def read(cls, number: int, data: bytes) -> Self:
        """It passes the schema and the limits of a file, or raises a ValueError."""
        unpacker = zlib.decompressobj()
        try:
            text, _, moves = unpacker.decompress(data, _MOST_UNPACKED).partition(b"\n")
        except zlib.error as error:
            raise ValueError("it is damaged") from error
        if not unpacker.eof or len(text) > 2 * LARGEST_FILE:  # a resumption has two arenas
            raise ValueError("it is too large")
        if len(moves) % 2 or min(array("b", moves), default=0) < -MOVE_STEPS:
            raise ValueError("its moves are damaged")
        return cls(number, Offer.model_validate_json(text), moves)


class Outbox:
    """Sends the pieces of the latest parcel round and round, until the other end has them all."""

    def __init__(self, parcel: Parcel) -> None:
        self.parcel, self._pieces, self._next = parcel, parcel.pieces(), 0

    def due(self, parcel_heard: int, pieces_heard: int) -> list[Piece]:
        first = pieces_heard if parcel_heard == self.parcel.number else 0
        missing = self._pieces[first : first + _WINDOW]
        turns = range(self._next, self._next + min(_AT_ONCE, len(missing)))
        self._next += len(turns)
        return [missing[turn % len(missing)] for turn in turns]


class Inbox:
    def __init__(self, most_bytes: int) -> None:
        self.parcel: Parcel | None = None  # the latest that is whole
        self.number = self.count = 0  # of the one that is coming, and of its first pieces
        self._most_pieces = most_bytes // PIECE_BYTES + 1
        self._pieces: list[bytes | None] = []

    def take(self, piece: Piece) -> None:
        if not piece.place < piece.total <= self._most_pieces:
            raise BadPacket("no such piece")
        if piece.parcel > self.number:
            self.number, self.count, self._pieces = piece.parcel, 0, [None] * piece.total
        if piece.parcel == self.number and self.count < len(self._pieces) == piece.total:
            self._pieces[piece.place] = piece.data
            while self.count < piece.total and self._pieces[self.count] is not None:
                self.count += 1
            if self.count == piece.total:
                self.parcel = Parcel.read(self.number, b"".join(filter(None, self._pieces)))
