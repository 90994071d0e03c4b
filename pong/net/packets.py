"""What crosses the wire. Reading gives checked data or raises BadPacket, whatever the bytes.

A MAC is a packet's signature. A "nonce" is a guest's random bytes, which the host's answer repeats.
A "cookie" is the host's token for a guest's address. A move is one signed byte.
"""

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
TOKEN_BYTES = 16  # in a nonce, a cookie, a key or a MAC
PIECE_BYTES = 1100  # of a parcel's data, in one packet
NO_COOKIE = bytes(TOKEN_BYTES)
_MOST_WELCOME_BYTES = 8192  # once it is unpacked

# A knock's start and a refusal are the same in every version, so that versions can be told apart.
_KNOCK_TAG = b"PONG?"
_ANSWER_TAG = b"PONG!"
_KNOCK = Struct("!5s16sHH16s64s")  # tag, nonce, the two versions, cookie, name
_ANSWER = Struct("!5s16sB")  # tag, nonce, verdict; the body follows
_STATUS = Struct("!IHH?BIIIbII8sIIIIH")  # the fields of a Status, in order; the moves follow
_PIECE = Struct("!IHH")  # parcel, place, total; the data follows


class BadPacket(ValueError):
    """A packet is damaged, forged, or not ours. It is dropped without a word."""


def mac(key: bytes, message: bytes) -> bytes:
    """Return a message authentication code: a digest that only a holder of the key can make."""
    return hmac.digest(key, message, "sha256")[:TOKEN_BYTES]


def sign(key: bytes, body: bytes) -> bytes:
    """Return a packet that is the body, followed by its MAC."""
    return body + mac(key, body)


def verify(key: bytes, packet: bytes) -> bytes:
    """Return the body of a packet. Raises BadPacket unless it was signed with this key."""
    body = packet[:-TOKEN_BYTES]
    signature = packet[-TOKEN_BYTES:]
    if len(packet) > MOST_BYTES or not hmac.compare_digest(signature, mac(key, body)):
        raise BadPacket("wrong MAC")
    return body


def plain_name(text: str) -> str:
    r"""Return a name that is safe to print and draw.

    >>> plain_name(" Ada\x1b\n"), plain_name("")
    ('Ada', 'player')
    """
    return clean_name(text) or "player"


class Knock(NamedTuple):
    """A guest's request to join. The first has no cookie; the next has the host's and is signed."""

    nonce: bytes  # random, and the same in all of one guest's knocks
    cookie: bytes
    name: str
    versions: tuple[int, int] = VERSIONS

    def pack(self, key: bytes) -> bytes:
        body = _KNOCK.pack(_KNOCK_TAG, self.nonce, *self.versions, self.cookie, self.name.encode())
        # No answer is larger than a padded knock, so a host can't be used to swell a flood.
        padded = body.ljust(MOST_BYTES - TOKEN_BYTES, b"\0")
        return sign(key, padded)

    @classmethod
    def read(cls, packet: bytes) -> Self:
        """Read a knock, but don't check its signature: the key depends on what it holds."""
        if len(packet) != MOST_BYTES or not packet.startswith(_KNOCK_TAG):
            raise BadPacket("not a knock")
        _tag, nonce, protocol_version, rules_version, cookie, raw_name = _KNOCK.unpack_from(packet)
        name = plain_name(raw_name.decode(errors="replace"))
        return cls(nonce, cookie, name, (protocol_version, rules_version))


class Verdict(IntEnum):
    """What a host makes of a knock."""

    OTHER_VERSION = 0
    COOKIE = 1  # knock again, with this cookie
    WELCOME = 2
    WRONG_CODE = 3
    TOO_MANY_GUESSES = 4
    FULL = 5


class Answer(NamedTuple):
    """A host's reply to the knock that had this nonce."""

    nonce: bytes
    verdict: Verdict
    body: bytes = b""  # the cookie, or the signed welcome

    def pack(self) -> bytes:
        return _ANSWER.pack(_ANSWER_TAG, self.nonce, self.verdict) + self.body

    @classmethod
    def read(cls, packet: bytes) -> Self:
        """Read an answer: a head of fixed size, then the body. Raises BadPacket if it isn't."""
        if not (_ANSWER.size <= len(packet) <= MOST_BYTES and packet.startswith(_ANSWER_TAG)):
            raise BadPacket("not an answer")
        _tag, nonce, verdict = _ANSWER.unpack_from(packet)
        if verdict > max(Verdict):
            raise BadPacket("no such verdict")
        return cls(nonce, Verdict(verdict), packet[_ANSWER.size :])


_RuleKey = Annotated[str, Field(max_length=64)]
_RuleValue = bool | int | float | str | tuple[float | str, ...]


class Welcome(BaseModel):
    """The host's name and rules, for a guest it lets in. The settings' schema checks each rule."""

    model_config = ConfigDict(strict=True, extra="forbid")

    name: Annotated[str, AfterValidator(plain_name)]
    rules: dict[_RuleKey, _RuleValue]

    def pack(self, key: bytes) -> bytes:
        text = self.model_dump_json().encode()
        return sign(key, zlib.compress(text))

    @classmethod
    def read(cls, key: bytes, packet: bytes) -> Self:
        """Check a welcome's signature, and unpack its JSON. Raises BadPacket if either fails."""
        try:
            body = verify(key, packet)
            text = zlib.decompressobj().decompress(body, _MOST_WELCOME_BYTES)
            return cls.model_validate_json(text)
        except (zlib.error, ValueError) as error:
            raise BadPacket("not a welcome") from error


class Goodbye(IntEnum):
    """Why an end has stopped playing, if it has."""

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
        *fixed_fields, moves = self
        return sign(key, _STATUS.pack(*fixed_fields) + array("b", moves).tobytes())

    @classmethod
    def read(cls, key: bytes, packet: bytes) -> Self:
        """Read a signed status: its fixed fields, and then a byte for each move."""
        body = verify(key, packet)
        move_count = len(body) - _STATUS.size
        if not 0 <= move_count <= MOST_MOVES:
            raise BadPacket("wrong length")
        fixed_fields = _STATUS.unpack_from(body)
        moves = tuple(array("b", body[_STATUS.size :]))
        status = cls._make((*fixed_fields, moves))
        has_bad_move = min(moves, default=0) < -MOVE_STEPS  # a byte can hold -128, which is no move
        if status.goodbye > max(Goodbye) or has_bad_move:
            raise BadPacket("out of range")
        return status


class Piece(NamedTuple):
    """One packet's worth of a parcel, which carries an offer."""

    parcel: int  # the parcel's number
    place: int  # among the parcel's pieces, from 0
    total: int  # how many pieces the parcel has
    data: bytes

    def pack(self, key: bytes) -> bytes:
        return sign(key, _PIECE.pack(self.parcel, self.place, self.total) + self.data)

    @classmethod
    def read(cls, key: bytes, packet: bytes) -> Self:
        """Read a signed piece: three numbers that say where it belongs, and then its data."""
        body = verify(key, packet)
        if len(body) < _PIECE.size:
            raise BadPacket("wrong length")
        parcel, place, total = _PIECE.unpack_from(body)
        return cls(parcel, place, total, data=body[_PIECE.size :])
