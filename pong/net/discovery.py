"""Announces and finds games on the same network, by multicast DNS. It never runs on loopback.

Zeroconf is the library that speaks it. A "knock" is the packet with which a guest asks to join;
here it only tests whether a host is there. A "label" is an announcement's unique name.
"""

from __future__ import annotations

import atexit
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Interface
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

from pong.net.invitation import Address
from pong.net.packets import (
    MOST_BYTES,
    NO_COOKIE,
    TOKEN_BYTES,
    Answer,
    BadPacket,
    Knock,
    Verdict,
    plain_name,
)

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

ANY_ADDRESS = "0.0.0.0"
EVERYWHERE = ANY_ADDRESS  # what to bind to when the player names no address
_SERVICE = "_contact-pong._udp.local."
_MOST_GAMES = 32
_MOST_ADDRESSES = 4  # for one game
_ROUND_SECONDS = 0.7  # between two looks at the adapters and the games
_ANSWER_SECONDS = 0.3  # how long to wait for a host's answer to a knock
_FORGET_SECONDS = 3  # how long a game stays listed after its last answer
_LOOKUP_MS = 1000  # how long to wait for the details of an announcement
_DISCARD_PORT = 9


class HostedGame(NamedTuple):
    """A game in the list, at one of its host's addresses."""

    name: str  # the host's
    address: str
    port: int
    other_version: bool = False


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def _interfaces(bind: str) -> list[IPv4Interface]:
    """Return the working network interfaces on which a socket bound to `bind` listens."""
    if is_loopback(bind):
        return []
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            if address.is_IPv4 and bind in (address.ip, ANY_ADDRESS):
                with suppress(ValueError):  # Windows gives a prefix of 255 for one that is not set
                    found.append(IPv4Interface((address.ip, address.network_prefix)))
    usable = [each for each in found if not each.is_loopback and _is_up(each)]
    # Link-local addresses go last, as they are the least likely to work.
    return sorted(usable, key=lambda each: each.is_link_local)


def _is_up(interface: IPv4Interface) -> bool:
    """Whether the system would reach a neighbour by way of this interface. Nothing is sent."""
    neighbours = (address for address in interface.network.hosts() if address != interface.ip)
    neighbour = next(neighbours, interface.ip)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((str(neighbour), _DISCARD_PORT))  # for UDP, this only picks a route
        except OSError:
            return False
        own_address, _port = probe.getsockname()
    return IPv4Address(own_address) in interface.network


class _Service:
    """Runs zeroconf on a thread, so that the window never waits for it."""

    def __init__(self, bind: str) -> None:
        """Start the thread, unless `bind`, the address to listen on, reaches only this machine."""
        self._bind = bind
        self._interfaces = _interfaces(bind)
        self._closed = Event()
        if not is_loopback(bind):
            thread = Thread(target=self._run, daemon=True)
            thread.start()
            atexit.register(thread.join, timeout=1)  # time to take the game off the lists

    @property
    def addresses(self) -> list[str]:
        """This machine's addresses on the networks in use."""
        return [str(interface.ip) for interface in self._interfaces]

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        """Keep zeroconf running until `close`. It starts afresh whenever the interfaces change."""
        from zeroconf import Error, Zeroconf

        while not self._closed.is_set():
            with ExitStack() as running:
                # Where multicast can't be had, the guest can still type the address.
                with suppress(OSError, Error):
                    if self._interfaces:
                        zeroconf = running.enter_context(Zeroconf(self.addresses))
                        self._start(zeroconf)
                self._work_until_change()

    def _work_until_change(self) -> None:
        """Call `_each_round` at intervals, until the interfaces change or the service is closed."""
        before = self._interfaces
        while self._interfaces == before and not self._closed.wait(_ROUND_SECONDS):
            self._interfaces = _interfaces(self._bind)
            self._each_round()

    def _start(self, zeroconf: Zeroconf) -> None:
        """Put a new zeroconf to work."""
        raise NotImplementedError

    def _each_round(self) -> None:
        """Do any work that a subclass repeats while it runs."""


class Announcement(_Service):
    """Tells the local networks of a host's name, addresses and port. It never tells the code."""

    def __init__(self, name: str, bind: str, port: int) -> None:
        self._name = name
        self._port = port
        super().__init__(bind)

    def _start(self, zeroconf: Zeroconf) -> None:
        """Publish the game, under a new random label."""
        from zeroconf import ServiceInfo

        label = f"pong-{secrets.token_hex(4)}"
        info = ServiceInfo(
            _SERVICE,
            f"{label}.{_SERVICE}",
            self._port,
            properties={"name": self._name},
            server=f"{label}.local.",
            parsed_addresses=self.addresses,
        )
        # The label is random, so there is no need to ask whether it is taken.
        zeroconf.register_service(info, cooperating_responders=True)


class _Sighting(NamedTuple):
    """A game's latest answer to a knock."""

    time: float
    game: HostedGame


class Browser(_Service):
    """Lists the games that are announced on the local networks.

    An announcement outlives a host that is killed, so a game is listed only while it answers.
    """

    def __init__(self) -> None:
        # Both are keyed by the announcement's label. Other threads change them, so read a copy.
        self._announced: dict[str, list[HostedGame]] = {}  # one game, at each of its addresses
        self._sightings: dict[str, _Sighting] = {}
        super().__init__(EVERYWHERE)

    @property
    def games(self) -> list[HostedGame]:
        """The games that have lately answered, in order of name."""
        since = time.monotonic() - _FORGET_SECONDS
        sightings = self._sightings.copy().values()
        return sorted({sighting.game for sighting in sightings if sighting.time > since})

    def _start(self, zeroconf: Zeroconf) -> None:
        from zeroconf import ServiceBrowser

        self._browser = ServiceBrowser(zeroconf, _SERVICE, handlers=[self._notice])

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        """Follow an announcement that has come, changed or gone. Zeroconf calls this."""
        from zeroconf import Error, ServiceStateChange

        if state_change is ServiceStateChange.Removed:
            self._announced.pop(name, None)
            self._sightings.pop(name, None)
        elif name in self._announced or len(self._announced) < _MOST_GAMES:
            with suppress(Error):  # raised for a name that is not well formed
                info = zeroconf.get_service_info(service_type, name, timeout=_LOOKUP_MS)
                if info:
                    host_name = (info.properties.get(b"name") or b"").decode(errors="replace")
                    self._add(name, host_name, info.parsed_addresses(), info.port)

    def _add(self, label: str, host_name: str, addresses: list[str], port: int | None) -> None:
        """Keep an announced game, at those of its addresses that are worth a knock."""
        # Only our own networks count, so that no stranger can point our knocks elsewhere.
        near = [address for address in addresses if self._is_near(address)]
        # Two machines can share an address, as with Docker. Then a knock there would reach us.
        host_is_this_machine = set(addresses) <= set(self.addresses)
        if not host_is_this_machine:
            near = [address for address in near if address not in self.addresses]
        games = []
        if port:
            for address in near[:_MOST_ADDRESSES]:
                games.append(HostedGame(plain_name(host_name), address, port))
        self._announced[label] = games

    def _is_near(self, address: str) -> bool:
        """Whether this is an IPv4 address on one of this machine's networks."""
        if ":" in address:
            return False
        return any(IPv4Address(address) in interface.network for interface in self._interfaces)

    def _each_round(self) -> None:
        """Knock at every announced address, and note the first of each game's that answers."""
        asked: dict[Address, tuple[str, HostedGame]] = {}
        for label, games in self._announced.copy().items():
            for game in games:
                asked[game.address, game.port] = (label, game)
        answered = set()
        for sender, verdict in _knock_at(list(asked)):
            label, game = asked[sender]
            if label not in answered:
                answered.add(label)
                game = game._replace(other_version=verdict == Verdict.OTHER_VERSION)
                self._sightings[label] = _Sighting(time.monotonic(), game)


def _knock_at(addresses: list[Address]) -> Iterator[tuple[Address, Verdict]]:
    """Ask each address to join, and yield the sender and verdict of each answer as it comes.

    The knock is only the first step of joining, which needs no cookie and no key. So any host
    answers it, and it gives nothing away.
    """
    knock = Knock(nonce=secrets.token_bytes(TOKEN_BYTES), cookie=NO_COOKIE, name="")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.settimeout(_ANSWER_SECONDS)
        for address in addresses:
            with suppress(OSError):
                probe.sendto(knock.pack(key=b""), address)
        for _ in addresses:  # at most one answer is due from each
            try:
                packet, sender = probe.recvfrom(MOST_BYTES)
                answer = Answer.read(packet)
            except (OSError, BadPacket):  # most often, the wait has run out
                return
            if sender not in addresses:
                return
            if answer.nonce == knock.nonce:  # an answer repeats its knock's random bytes
                yield sender, answer.verdict
