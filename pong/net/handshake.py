"""How a guest proves that it knows the code without sending it, and both come by a key."""

import math
import secrets
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from pong.content.cast import STANDARD, PaddleFile
from pong.content.reading import load_content
from pong.content.setup import Setup, settings_from, shareable_rules
from pong.net.errors import NetworkError, NoAnswer
from pong.net.invitation import Address
from pong.net.offers import Offer
from pong.net.packets import (
    TOKEN,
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

ANSWER_SECONDS = 5
_KNOCK_SECONDS = 0.1
_VACANT_AFTER = 1.0  # seconds of silence, after which someone with the code may take the seat
_FULL_SECONDS = 2.5  # for which a guest goes on knocking at a full game, in case that is so
_GUESS_SECONDS = 10  # for which a wrong guess counts
_MOST_GUESSES_EACH, _MOST_GUESSES = 3, 30  # from one address, and from all

_REFUSALS = {
    Verdict.OTHER_VERSION: "The host has another version of the game. You both need the same one.",
    Verdict.WRONG_CODE: "That code is wrong.",
    Verdict.TOO_MANY_GUESSES: f"Too many wrong codes. Wait {_GUESS_SECONDS} seconds and try again.",
    Verdict.FULL: "That game is full: it has two players already.",
}


def _told_apart(name: str, mine: str) -> str:
    return "rival" if name.casefold() in (mine.casefold(), "you") else name


def _key(code: str, nonce: bytes, cookie: bytes) -> bytes:
    return mac(code.encode(), nonce + cookie)


class _Guess(NamedTuple):
    time: float
    address: str
    knock: bytes


class Host:
    """Lets one guest in at a time. Of strangers it keeps only a few wrong guesses."""

    def __init__(self, code: str, name: str, settings: Settings, secret: bytes = b"") -> None:
        self.code, self.name, self.news = code, plain_name(name), ""
        setup = Setup.of(settings)
        self.offer = Offer(paddle=setup.left, arena=setup.arena)
        self._rules = shareable_rules(settings, setup)
        self.peer: Peer | None = None
        self.address: Address | None = None  # the guest's
        self.settings = settings_from(self._rules)  # with no preferences
        self._secret = secret or secrets.token_bytes(TOKEN)
        self._guesses: deque[_Guess] = deque()
        self._welcomed = (b"", b"")  # the guest's knock and our answer, in case that is lost

    def receive(self, packet: bytes, sender: Address, now: float) -> bytes | None:
        """Take any packet at all, and perhaps give a reply for its sender."""
        with suppress(BadPacket):
            return self._answer(Knock.read(packet), packet, sender, now)
        if self.peer:
            with suppress(BadPacket):
                if self.peer.receive(packet, now):
                    self.address = sender  # which may have changed
        return None

    def wait_again(self) -> None:
        if self.peer:
            self.offer = self.peer.lobby.offer.model_copy(update={"resumption": None})
        self.peer = self.address = None

    def update(self, now: float) -> None:
        if self.peer:
            self.peer.update(now)

    def packet(self, now: float) -> bytes | None:
        return self.peer.packet(now) if self.peer else None

    def _answer(self, knock: Knock, packet: bytes, sender: Address, now: float) -> bytes | None:
        nonce = knock.nonce
        if knock.versions != VERSIONS:
            self.news = "Someone with another version of the game tried to join. You need the same."
            return Answer(nonce, Verdict.OTHER_VERSION).pack()
        knocked, welcome = self._welcomed
        if self.peer and Knock.read(knocked).nonce == nonce:
            return welcome if packet == knocked else None
        if self.peer and self.peer.link.silence < _VACANT_AFTER:
            return Answer(nonce, Verdict.FULL).pack()
        # Only someone who gets packets at this address learns its cookie, and we needn't keep it.
        cookie = mac(self._secret, nonce + repr(sender).encode())
        if not secrets.compare_digest(knock.cookie, cookie):
            return Answer(nonce, Verdict.COOKIE, cookie).pack()
        key = _key(self.code, nonce, cookie)
        if (refusal := self._judge(key, _Guess(now, sender[0], packet))) is not None:
            return Answer(nonce, refusal).pack()
        if self.peer and self.peer.in_mid_match:
            self.peer.take_back_guest(key, now)
        else:
            self.wait_again()
            self.peer = Peer(
                key,
                self.settings,
                self.offer,
                _told_apart(knock.name, self.name),
                now,
                is_host=True,
            )
        # A new secret, so that a recording of this knock can never bring its key back.
        self.address, self.news, self._secret = sender, "", mac(self._secret, b"next")
        terms = Welcome(name=self.name, rules=self._rules).pack(key)
        self._welcomed = (packet, Answer(nonce, Verdict.WELCOME, terms).pack())
        return self._welcomed[1]

    def _judge(self, key: bytes, guess: _Guess) -> Verdict | None:
        wrong = self._guesses
        while wrong and wrong[0].time < guess.time - _GUESS_SECONDS:
            wrong.popleft()
        theirs = [old.knock for old in wrong if old.address == guess.address]
        if guess.knock in theirs:  # sent again, so no new guess
            return Verdict.WRONG_CODE
        if len(theirs) >= _MOST_GUESSES_EACH or len(wrong) >= _MOST_GUESSES:
            return Verdict.TOO_MANY_GUESSES
        try:
            verify(key, guess.knock)
        except BadPacket:
            wrong.append(guess)
            return Verdict.WRONG_CODE
        return None


class Guest:
    """Knocks until it is let in, is refused, or gives up."""

    def __init__(self, code: str, name: str, address: Address, nonce: bytes = b"") -> None:
        self.offer = Offer(paddle=load_content(PaddleFile, STANDARD))
        self.code, self.name, self.address = code, plain_name(name), address
        self.peer: Peer | None = None
        self._knock = Knock(nonce or secrets.token_bytes(TOKEN), bytes(TOKEN), self.name)
        self._key = b""  # none until there is a cookie, so a first knock gives nothing away
        self._refusal, self._is_full = "", False
        self._knocked, self._deadline = -math.inf, math.inf

    def receive(self, packet: bytes, sender: Address, now: float) -> None:
        with suppress(BadPacket):
            if self.peer:
                self.peer.receive(packet, now)
            elif (answer := Answer.read(packet)).nonce == self._knock.nonce:
                self._follow(answer, now)

    def update(self, now: float) -> None:
        self._deadline = min(self._deadline, now + ANSWER_SECONDS)
        if self.peer:
            self.peer.update(now)
        elif self._refusal:
            raise NetworkError(self._refusal)
        elif self._is_full and now > self._deadline - ANSWER_SECONDS + _FULL_SECONDS:
            raise NetworkError(_REFUSALS[Verdict.FULL])
        elif now > self._deadline:
            raise NoAnswer(
                "No answer from {}:{}. Check the address, that the host is waiting, "
                "and that its firewall lets UDP in on that port.".format(*self.address)
            )

    def packet(self, now: float) -> bytes | None:
        if self.peer:
            return self.peer.packet(now)
        if now - self._knocked < _KNOCK_SECONDS:
            return None
        self._knocked = now
        return self._knock.pack(self._key)

    def _follow(self, answer: Answer, now: float) -> None:
        self._is_full = answer.verdict == Verdict.FULL
        if answer.verdict == Verdict.COOKIE:
            if len(answer.body) == TOKEN and answer.body != self._knock.cookie:
                self._knock, self._knocked = self._knock._replace(cookie=answer.body), -math.inf
                self._key = _key(self.code, answer.nonce, answer.body)
        elif answer.verdict not in (Verdict.WELCOME, Verdict.FULL):
            self._refusal = _REFUSALS[answer.verdict]
        elif self._key and not self._is_full:
            welcome = Welcome.read(self._key, answer.body)
            try:
                settings = settings_from(welcome.rules)
            except ValueError:
                self._refusal = _REFUSALS[Verdict.OTHER_VERSION]
            else:
                self.peer = Peer(
                    self._key,
                    settings,
                    self.offer,
                    _told_apart(welcome.name, self.name),
                    now,
                    is_host=False,
                )
