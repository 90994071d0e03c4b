"""How a guest proves that it knows the code without sending it, and both ends come by a key.

1. The guest knocks with a random nonce, and the host answers with a cookie.
2. Each makes the key from the code, the nonce and the cookie. The guest knocks again, signed.
3. The host welcomes it with its name and rules, and each end makes a `Peer`.

A "knock" is a request to join. A nonce and a cookie are each 16 bytes that nobody can guess. A
`Peer` runs the game at one end; its `rollback` is the latest match, or None before the first.
"""

import math
import secrets
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from pong.content.cast import STANDARD, PaddleFile
from pong.content.catalogue import load_content
from pong.content.held import load_last_good
from pong.content.setup import Setup, settings_from, shareable_rules
from pong.net.errors import NetworkError, NoAnswer
from pong.net.invitation import Address
from pong.net.offers import Offer
from pong.net.packets import (
    NO_COOKIE,
    TOKEN_BYTES,
    VERSIONS,
    Answer,
    BadPacket,
    Knock,
    Verdict,
    Welcome,
    mac,
    plain_name,
    verify,
)
from pong.net.peer import Peer
from pong.settings.schema import Settings

_ANSWER_SECONDS = 5  # how long a guest knocks before it gives up
_KNOCK_SECONDS = 0.1  # between two knocks
_VACANT_SECONDS = 1.0  # the silence after which a guest's seat may be taken again
_FULL_SECONDS = 2.5  # how long a guest knocks at a full game, in case the seat falls vacant
_GUESS_SECONDS = 10  # how long a wrong guess at the code counts
_MOST_GUESSES_EACH = 3  # from one address
_MOST_GUESSES = 30  # from all addresses together

_REFUSALS = {
    Verdict.OTHER_VERSION: "The host has another version of the game. You both need the same one.",
    Verdict.WRONG_CODE: "That code is wrong.",
    Verdict.TOO_MANY_GUESSES: f"Too many wrong codes. Wait {_GUESS_SECONDS} seconds and try again.",
    Verdict.FULL: (
        "That game is full: it has two players already. To rejoin it, use the name that you had."
    ),
}


def _name_to_show(rival_name: str, my_name: str) -> str:
    """Return the rival's name, or "rival" if the player could take it for their own."""
    if rival_name.casefold() in (my_name.casefold(), "you"):
        return "rival"
    return rival_name


def _shared_key(code: str, nonce: bytes, cookie: bytes) -> bytes:
    """Return the key that both ends make from the code, the guest's nonce and the host's cookie."""
    return mac(code.encode(), nonce + cookie)


class _Guess(NamedTuple):
    """A signed knock, which is one guess at the code."""

    time: float
    address: str  # with no port, as a guesser can change that at will
    packet: bytes


class _Admission(NamedTuple):
    """The knock that let the guest in, and our answer, which is sent again if it was lost."""

    nonce: bytes
    knock: bytes
    answer: bytes


class Host:
    """Lets one guest in at a time. Of strangers it keeps only a few wrong guesses."""

    def __init__(self, code: str, name: str, settings: Settings, secret: bytes = b"") -> None:
        self.code = code
        self.name = plain_name(name)
        self.news = ""  # a sentence to show while it waits for a guest
        self.peer: Peer | None = None  # once a guest is in
        self.earlier_peer: Peer | None = None  # of the last guest who played and has gone
        self.address: Address | None = None  # the guest's
        setup = Setup.of(settings, load=load_last_good)
        self.offer = Offer(paddle=setup.left, arena=setup.arena)  # to make to the next guest
        self._rules = shareable_rules(settings, setup)
        self.settings = settings_from(self._rules)  # the rules alone, with no preferences
        self._secret = secret or secrets.token_bytes(TOKEN_BYTES)  # cookies are made from it
        self._guest_name = ""  # as the guest gave it, which `peer.rival_name` may not be
        self._wrong_guesses: deque[_Guess] = deque()
        self._admission = _Admission(b"", b"", b"")  # nobody has been let in yet

    def receive(self, packet: bytes, sender: Address, now: float) -> bytes | None:
        """Take in a packet from anyone, and return the reply to its sender, if there is one.

        A knock is answered. Any other packet is passed to the guest's game, or dropped if it is
        bad.
        """
        with suppress(BadPacket):
            knock = Knock.read(packet)
            return self._answer(knock, packet, sender, now)
        if self.peer:
            with suppress(BadPacket):
                is_newest = self.peer.receive(packet, now)
                if is_newest:
                    self.address = sender  # the guest's address may have changed
        return None

    def wait_again(self) -> None:
        """Forget the guest, and keep the choices made in the lobby for the next one."""
        if self.peer:
            # Keep the paddle, arena and sides on offer, but not the old match or the games won.
            self.offer = self.peer.lobby.offer.without_resumption()
            if self.peer.rollback:  # a match was begun
                self.earlier_peer = self.peer
        self.peer = None
        self.address = None

    def update(self, now: float) -> None:
        """Act on what has been received. Raises NetworkError if the game is at an end."""
        if self.peer:
            self.peer.update(now)

    def packet(self, now: float) -> bytes | None:
        """Return the packet to send to the guest now, if any."""
        return self.peer.packet(now) if self.peer else None

    def _answer(self, knock: Knock, packet: bytes, sender: Address, now: float) -> bytes | None:
        """Return the answer to a knock: a refusal, a cookie or a welcome."""
        nonce = knock.nonce
        if knock.versions != VERSIONS:
            self.news = "Someone with another version of the game tried to join. You need the same."
            return Answer(nonce, Verdict.OTHER_VERSION).pack()
        is_from_our_guest = self.peer is not None and nonce == self._admission.nonce
        if is_from_our_guest:  # it has yet to hear its welcome, so send that again
            return self._admission.answer if packet == self._admission.knock else None
        if not self._has_seat_for(knock.name):
            return Answer(nonce, Verdict.FULL).pack()

        # Only someone who gets packets at this address learns its cookie, and we needn't keep it.
        cookie = mac(self._secret, nonce + repr(sender).encode())
        if not secrets.compare_digest(knock.cookie, cookie):
            return Answer(nonce, Verdict.COOKIE, cookie).pack()

        key = _shared_key(self.code, nonce, cookie)
        address, _port = sender
        verdict = self._judge(_Guess(now, address, packet), key)
        if verdict != Verdict.WELCOME:
            return Answer(nonce, verdict).pack()

        self._let_in(knock.name, key, sender, now)
        welcome = Welcome(name=self.name, rules=self._rules).pack(key)
        answer = Answer(nonce, Verdict.WELCOME, welcome).pack()
        self._admission = _Admission(nonce, packet, answer)
        return answer

    def _has_seat_for(self, name: str) -> bool:
        """Return whether a guest of this name may come in, if it knows the code."""
        if not self.peer:
            return True
        seconds_since_last_packet = self.peer.link.silence
        if seconds_since_last_packet < _VACANT_SECONDS:  # the present guest is still there
            return False
        if self.peer.rollback:  # a match was begun, so the seat is kept for the one who played it
            return name.casefold() == self._guest_name.casefold()
        return True

    def _judge(self, guess: _Guess, key: bytes) -> Verdict:
        """Return the verdict on a guess at the code. It is right if it is signed with the key.

        Wrong guesses are remembered for a while. After too many, the next is not even looked at.
        """
        wrong = self._wrong_guesses
        while wrong and wrong[0].time < guess.time - _GUESS_SECONDS:
            wrong.popleft()
        from_this_address = [old.packet for old in wrong if old.address == guess.address]
        if guess.packet in from_this_address:  # a knock that is sent again is no new guess
            return Verdict.WRONG_CODE
        if len(from_this_address) >= _MOST_GUESSES_EACH or len(wrong) >= _MOST_GUESSES:
            return Verdict.TOO_MANY_GUESSES
        try:
            verify(key, guess.packet)
        except BadPacket:
            wrong.append(guess)
            return Verdict.WRONG_CODE
        return Verdict.WELCOME

    def _let_in(self, guest_name: str, key: bytes, sender: Address, now: float) -> None:
        """Give the seat to a guest. One who has begun a match goes on from where it left off."""
        if self.peer and self.peer.rollback:
            self.peer.take_back_guest(key, now)
        else:
            self.wait_again()  # forget any guest who was only in the lobby
            rival_name = _name_to_show(guest_name, self.name)
            self.peer = Peer(key, self.settings, self.offer, rival_name, now, is_host=True)
        self._guest_name = guest_name
        self.address = sender
        self.news = ""
        # With a new secret, a recording of this knock can never bring its key back.
        self._secret = mac(self._secret, b"next")


class Guest:
    """Knocks at a host until it is let in, is refused, or gives up."""

    def __init__(self, code: str, name: str, address: Address, nonce: bytes = b"") -> None:
        self.code = code
        self.name = plain_name(name)
        self.address = address  # the host's
        self.offer = Offer(paddle=load_content(PaddleFile, STANDARD))  # to make once it is in
        self.peer: Peer | None = None  # once it is in
        self._knock = Knock(nonce or secrets.token_bytes(TOKEN_BYTES), NO_COOKIE, self.name)
        self._key = b""  # none until there is a cookie, so a first knock gives nothing away
        self._refusal = ""  # a message for the next `update` to raise
        self._game_is_full = False  # by the host's latest answer
        self._knocked_at = -math.inf
        self._started_at: float | None = None  # the time of the first update

    def receive(self, packet: bytes, sender: Address, now: float) -> None:
        """Take in a packet from anyone: the host's answer to a knock or, once in, part of the game.

        `sender` is not used, as a packet's signature or nonce says whose it is.
        """
        with suppress(BadPacket):
            if self.peer:
                self.peer.receive(packet, now)
                return
            answer = Answer.read(packet)
            if answer.nonce == self._knock.nonce:
                self._take_answer(answer, now)

    def update(self, now: float) -> None:
        """Act on what has been received. Raises NetworkError if it can't get in, or can't go on."""
        if self._started_at is None:
            self._started_at = now
        if self.peer:
            self.peer.update(now)
        elif self._refusal:
            raise NetworkError(self._refusal)
        elif self._game_is_full and now > self._started_at + _FULL_SECONDS:
            raise NetworkError(_REFUSALS[Verdict.FULL])
        elif now > self._started_at + _ANSWER_SECONDS:
            name, port = self.address
            raise NoAnswer(
                f"No answer from {name}:{port}. Check the address, that the host is waiting, "
                "and that its firewall lets UDP in on that port."
            )

    def packet(self, now: float) -> bytes | None:
        """Return the packet to send to the host now, if any. Until it is in, that is a knock."""
        if self.peer:
            return self.peer.packet(now)
        if now - self._knocked_at < _KNOCK_SECONDS:
            return None
        self._knocked_at = now
        return self._knock.pack(self._key)

    def _take_answer(self, answer: Answer, now: float) -> None:
        """Act on the host's reply to our knock. At a full game, go on knocking for a while."""
        self._game_is_full = answer.verdict == Verdict.FULL
        if answer.verdict == Verdict.COOKIE:
            self._take_cookie(answer.body)
        elif answer.verdict == Verdict.WELCOME:
            self._take_welcome(answer.body, now)
        elif not self._game_is_full:
            self._refusal = _REFUSALS[answer.verdict]

    def _take_cookie(self, cookie: bytes) -> None:
        """Make the shared key from the host's cookie, which our next knocks will carry."""
        is_repeat = cookie == self._knock.cookie
        if len(cookie) != TOKEN_BYTES or is_repeat:
            return
        self._knock = self._knock._replace(cookie=cookie)
        self._key = _shared_key(self.code, self._knock.nonce, cookie)
        self._knocked_at = -math.inf  # so that it knocks again at once

    def _take_welcome(self, body: bytes, now: float) -> None:
        """Read the host's name and rules from its signed welcome, and join its game."""
        if not self._key:  # anyone could sign a welcome with the empty key
            return
        welcome = Welcome.read(self._key, body)
        try:
            settings = settings_from(welcome.rules)
        except ValueError:  # the host has a rule that this version doesn't know
            self._refusal = _REFUSALS[Verdict.OTHER_VERSION]
            return
        rival_name = _name_to_show(welcome.name, self.name)
        self.peer = Peer(self._key, settings, self.offer, rival_name, now, is_host=False)
