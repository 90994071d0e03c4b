"""What crosses the wire. Reading gives checked data or raises BadPacket, whatever the bytes."""

import hmac
import zlib
from array import array
from enum import IntEnum
from struct import Struct
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from pong.court import MOVE_STEPS
from pong.match.rules import RULES_VERSION
from pong.storage.names import clean_name

VERSIONS = (2, RULES_VERSION)  # of the protocol, and of the rules
MOST_BYTES = 1200  # fits in one frame on any link, a VPN's too
MOST_MOVES = 64  # more than can be unacknowledged, as each end stalls for the other
TOKEN = 16  # bytes in a nonce, a cookie, a key or a MAC
_MOST_UNPACKED = 8192

# A knock starts, and a refusal is, the same in every version, so that versions can be told apart.
_KNOCK = Struct("!5s16sHH16s64s")
_ANSWER = Struct("!5s16sB")
_STATUS = Struct("!IHH?BIIIbII8sIIIIH")
_PIECE = Struct("!IHH")
PIECE_BYTES = 1100


class BadPacket(ValueError):
    """Damaged, forged, or not ours. It is dropped without a word."""


def mac(key: bytes, message: bytes) -> bytes:
    return hmac.digest(key, message, "sha256")[:TOKEN]


def sign(key: bytes, body: bytes) -> bytes:
    return body + mac(key, body)


def verify(key: bytes, packet: bytes) -> bytes:
    """The body of a packet that was signed with this key."""
    body = packet[:-TOKEN]
    if len(packet) > MOST_BYTES or not hmac.compare_digest(packet[-TOKEN:], mac(key, body)):
        raise BadPacket("wrong MAC")
    return body


def plain_name(text: str) -> str:
    r"""A name that is safe to print and draw.

    >>> plain_name(" Ada\x1b\n"), plain_name("")
    ('Ada', 'player')
    """
    return clean_name(text) or "player"


class Knock(NamedTuple):
    """From a guest: first with no cookie, then with the host's and signed with the code."""

    nonce: bytes
    cookie: bytes
    name: str
    versions: tuple[int, int] = VERSIONS

    def pack(self, key: bytes) -> bytes:
        body = _KNOCK.pack(b"PONG?", self.nonce, *self.versions, self.cookie, self.name.encode())
        return sign(key, body.ljust(MOST_BYTES - TOKEN, b"\0"))  # so that no answer is larger

    @classmethod
    def read(cls, packet: bytes) -> Self:
        if len(packet) != MOST_BYTES or not packet.startswith(b"PONG?"):
            raise BadPacket("not a knock")
        _, nonce, protocol, rules, cookie, name = _KNOCK.unpack_from(packet)
        return cls(nonce, cookie, plain_name(name.decode(errors="replace")), (protocol, rules))


class Verdict(IntEnum):
    OTHER_VERSION = 0
    COOKIE = 1
    WELCOME = 2
    WRONG_CODE = 3
    TOO_MANY_GUESSES = 4
    FULL = 5


class Answer(NamedTuple):
    """From the host, to the knock that had this nonce."""

    nonce: bytes
    verdict: Verdict
    body: bytes = b""  # the cookie, or the signed welcome

    def pack(self) -> bytes:
        return _ANSWER.pack(b"PONG!", self.nonce, self.verdict) + self.body

    @classmethod
    def read(cls, packet: bytes) -> Self:
        if not (_ANSWER.size <= len(packet) <= MOST_BYTES and packet.startswith(b"PONG!")):
            raise BadPacket("not an answer")
        _, nonce, verdict = _ANSWER.unpack_from(packet)
        if verdict > max(Verdict):
            raise BadPacket("no such verdict")
        return cls(nonce, Verdict(verdict), packet[_ANSWER.size :])


class Welcome(BaseModel):
    """The host's name and rules. The settings' own schema then checks each rule."""

    model_config = ConfigDict(strict=True, extra="forbid")

    name: Annotated[str, AfterValidator(plain_name)]
    rules: dict[
        Annotated[str, Field(max_length=64)], bool | int | float | str | tuple[float | str, ...]
    ]

    def pack(self, key: bytes) -> bytes:
        return sign(key, zlib.compress(self.model_dump_json().encode()))

    @classmethod
    def read(cls, key: bytes, packet: bytes) -> Self:
        try:
            text = zlib.decompressobj().decompress(verify(key, packet), _MOST_UNPACKED)
            return cls.model_validate_json(text)
        except (zlib.error, ValueError) as error:
            raise BadPacket("not a welcome") from error


class Goodbye(IntEnum):
    NOT_YET = 0
    LEFT = 1
    MISMATCH = 2


class Status(NamedTuple):
    """All that one end has to tell the other, so that any packet makes up for those before it.

    The fields are in the order of the wire. A Status with no arguments stands for no word yet.
    """

    sequence: int = 0  # counts the sender's statuses, from 1
    match: int = 0  # how many matches the sender has begun; ticks and moves are of the latest
    ready_for: int = 0  # `match`, or one more if the sender is ready for the next
    paused: bool = False
    goodbye: int = Goodbye.NOT_YET
    stamp: int = 0  # the sender's time, in ms
    echo: int = 0  # the last stamp that the sender heard, plus the ms since; 0 if it heard none
    tick: int = 0  # how far the sender has predicted
    lead: int = 0  # the sender's tick less the receiver's, when it last heard from the receiver
    received: int = 0  # how many of the receiver's moves the sender has
    checked: int = 0  # the newest confirmed tick of which the sender took a checksum
    checksum: bytes = bytes(8)  # of the match at that tick
    first: int = 0  # the number of the first of `moves`
    host_offer: int = 0  # the number of the host's offer that the sender is ready for, or plays by
    guest_offer: int = 0  # the same, for the guest's offer
    parcel: int = 0  # the number of the receiver's newest parcel that the sender has heard of
    pieces: int = 0  # how many pieces of that parcel the sender has, up to the first gap
    moves: tuple[int, ...] = ()  # the sender's moves that the receiver has not acknowledged

    def pack(self, key: bytes) -> bytes:
        return sign(key, _STATUS.pack(*self[:-1]) + array("b", self.moves).tobytes())

    @classmethod
    def read(cls, key: bytes, packet: bytes) -> Self:
        body = verify(key, packet)
        if not 0 <= len(body) - _STATUS.size <= MOST_MOVES:
            raise BadPacket("wrong length")
        status = cls._make((*_STATUS.unpack_from(body), tuple(array("b", body[_STATUS.size :]))))
        if status.goodbye > max(Goodbye) or min(status.moves, default=0) < -MOVE_STEPS:
            raise BadPacket("out of range")
        return status


class Piece(NamedTuple):
    """Of a parcel that is too large for one packet. It is signed with a key of its own."""

    parcel: int
    place: int
    total: int
    data: bytes

    def pack(self, key: bytes) -> bytes:
        return sign(key, _PIECE.pack(*self[:-1]) + self.data)

    @classmethod
    def read(cls, key: bytes, packet: bytes) -> Self:
        body = verify(key, packet)
        if len(body) < _PIECE.size:
            raise BadPacket("wrong length")
        return cls._make((*_PIECE.unpack_from(body), body[_PIECE.size :]))
