"""How a guest proves that it knows the code without sending it, and both come by a key."""

import math
import secrets
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from pong.net.invitation import Address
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
from pong.net.peer import NetworkError, Peer
from pong.settings.schema import RULE_KEYS, Settings
from pong.settings.values import rule_values

ANSWER_SECONDS = 5
_KNOCK_SECONDS = 0.1
_GUESS_SECONDS = 10  # for which a wrong guess counts
_MOST_GUESSES_EACH, _MOST_GUESSES = 3, 30  # from one address, and from all

_REFUSALS = {
    Verdict.OTHER_VERSION: "The host has another version of the game. You both need the same one.",
    Verdict.WRONG_CODE: "That code is wrong.",
    Verdict.TOO_MANY_GUESSES: f"Too many wrong codes. Wait {_GUESS_SECONDS} seconds and try again.",
    Verdict.FULL: "That game is full: it has two players already.",
}


def _key(code: str, nonce: bytes, cookie: bytes) -> bytes:
    return mac(code.encode(), nonce + cookie)


class _Guess(NamedTuple):
    time: float
    address: str
    knock: bytes


class Host:
    """Lets one guest in, who plays on the right. Of strangers it keeps only a few wrong guesses."""

    def __init__(self, code: str, name: str, settings: Settings, secret: bytes = b"") -> None:
        self.code, self.name = code, plain_name(name)
        self.peer: Peer | None = None
        self.address: Address | None = None  # the guest's
        self.settings = Settings().replace(rule_values(settings))  # with no preferences
        self._secret = secret or secrets.token_bytes(TOKEN)
        self._guesses: deque[_Guess] = deque()
        self._welcomed = (b"", b"")  # the guest's knock and our answer, in case that is lost

    def receive(self, packet: bytes, sender: Address, now: float) -> bytes | None:
        """Take any packet at all, and perhaps give a reply for its sender."""
        with suppress(BadPacket):
            return self._answer(Knock.read(packet), packet, sender, now)
        if self.peer:
            with suppress(BadPacket):
                self.peer.receive(packet, now)
        return None

    def update(self, now: float) -> None:
        if self.peer:
            self.peer.update(now)

    def packet(self, now: float) -> bytes | None:
        return self.peer.packet(now) if self.peer else None

    def _answer(self, knock: Knock, packet: bytes, sender: Address, now: float) -> bytes | None:
        nonce = knock.nonce
        if knock.versions != VERSIONS:
            return Answer(nonce, Verdict.OTHER_VERSION).pack()
        if self.peer:
            knocked, welcome = self._welcomed
            if Knock.read(knocked).nonce == nonce:
                return welcome if packet == knocked else None
            return Answer(nonce, Verdict.FULL).pack()
        # Only someone who gets packets at this address learns its cookie, and we needn't keep it.
        cookie = mac(self._secret, nonce + repr(sender).encode())
        if not secrets.compare_digest(knock.cookie, cookie):
            return Answer(nonce, Verdict.COOKIE, cookie).pack()
        key = _key(self.code, nonce, cookie)
        if (refusal := self._judge(key, _Guess(now, sender[0], packet))) is not None:
            return Answer(nonce, refusal).pack()
        self.address = sender
        self.peer = Peer(key, "left", self.settings, knock.name, now)
        terms = Welcome(name=self.name, rules=rule_values(self.settings)).pack(key)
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
        self.code, self.name, self.address = code, plain_name(name), address
        self.peer: Peer | None = None
        self._knock = Knock(nonce or secrets.token_bytes(TOKEN), bytes(TOKEN), self.name)
        self._key = b""  # none until there is a cookie, so a first knock gives nothing away
        self._refusal = ""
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
        elif now > self._deadline:
            raise NetworkError(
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
        if answer.verdict == Verdict.COOKIE:
            if len(answer.body) == TOKEN and answer.body != self._knock.cookie:
                self._knock, self._knocked = self._knock._replace(cookie=answer.body), -math.inf
                self._key = _key(self.code, answer.nonce, answer.body)
        elif answer.verdict != Verdict.WELCOME:
            self._refusal = _REFUSALS[answer.verdict]
        elif self._key:
            welcome = Welcome.read(self._key, answer.body)
            try:
                if not welcome.rules.keys() <= set(RULE_KEYS):
                    raise ValueError("not a rule")
                settings = Settings().replace(welcome.rules)
            except ValueError:
                self._refusal = _REFUSALS[Verdict.OTHER_VERSION]
            else:
                self.peer = Peer(self._key, "right", settings, welcome.name, now)
