"""Games on the same network, by multicast DNS. Nothing here runs on a loopback address."""

from __future__ import annotations

import atexit
import secrets
import socket
import time
from contextlib import ExitStack, suppress
from ipaddress import IPv4Address, IPv4Interface
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

from pong.net.packets import MOST_BYTES, TOKEN, Answer, BadPacket, Knock, Verdict, plain_name

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

EVERYWHERE = "0.0.0.0"  # what to bind to when the player names no address
MOST_GAMES = 32
_ROUND_SECONDS, _ANSWER_SECONDS, _FORGET_SECONDS = 0.7, 0.3, 3
_SERVICE = "_contact-pong._udp.local."


class HostedGame(NamedTuple):
    name: str
    address: str
    port: int
    other_version: bool = False


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def _interfaces(bind: str) -> list[IPv4Interface]:
    if is_loopback(bind):
        return []
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if each.is_IPv4 and bind in (each.ip, "0.0.0.0"):
                with suppress(ValueError):  # Windows gives a prefix of 255 for one that is not set
                    found.append(IPv4Interface((each.ip, each.network_prefix)))
    usable = [each for each in found if not each.is_loopback and _is_up(each)]
    return sorted(usable, key=lambda each: each.is_link_local)  # those are the least likely to work


def _is_up(interface: IPv4Interface) -> bool:
    """Whether a neighbour would be reached by way of its network. Nothing is sent."""
    neighbour = next((each for each in interface.network.hosts() if each != interface.ip), None)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((str(neighbour or interface.ip), 9))
        except OSError:
            return False
        return IPv4Address(probe.getsockname()[0]) in interface.network


class _Service:
    """Runs zeroconf on a thread, so that the window never waits, and follows the adapters."""

    def __init__(self, bind: str) -> None:
        self._bind, self._interfaces, self._closed = bind, _interfaces(bind), Event()
        if not is_loopback(bind):
            thread = Thread(target=self._run, daemon=True)
            thread.start()
            atexit.register(thread.join, timeout=1)  # time to take the game off the lists

    @property
    def addresses(self) -> list[str]:
        return [str(interface.ip) for interface in self._interfaces]

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        from zeroconf import Error, Zeroconf

        while not self._closed.is_set():
            with ExitStack() as running:
                # Where multicast can't be had, the guest can still type the address.
                with suppress(OSError, Error):
                    if self._interfaces:
                        self._start(running.enter_context(Zeroconf(self.addresses)))
                before = self._interfaces
                while self._interfaces == before and not self._closed.wait(_ROUND_SECONDS):
                    self._interfaces = _interfaces(self._bind)
                    self._each_round()

    def _start(self, zeroconf: Zeroconf) -> None:
        raise NotImplementedError

    def _each_round(self) -> None:
        pass


class Announcement(_Service):
    """The host's name, addresses and port. Never the code."""

    def __init__(self, name: str, bind: str, port: int) -> None:
        self._name, self._port = name, port
        super().__init__(bind)

    def _start(self, zeroconf: Zeroconf) -> None:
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
        zeroconf.register_service(info, cooperating_responders=True)  # no need to probe the label


class Browser(_Service):
    """An announcement outlives a host that is killed, so a game is listed only while it answers."""

    def __init__(self) -> None:
        self._games: dict[
            str, list[HostedGame]
        ] = {}  # by announcement, at each address that it gives
        self._answered: dict[str, tuple[float, HostedGame]] = {}
        super().__init__(EVERYWHERE)

    @property
    def games(self) -> list[HostedGame]:
        since = time.monotonic() - _FORGET_SECONDS
        return sorted({game for at, game in self._answered.copy().values() if at > since})

    def _start(self, zeroconf: Zeroconf) -> None:
        from zeroconf import ServiceBrowser

        self._browser = ServiceBrowser(zeroconf, _SERVICE, handlers=[self._notice])

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        from zeroconf import Error, ServiceStateChange

        if state_change is ServiceStateChange.Removed:
            self._games.pop(name, None)
            self._answered.pop(name, None)
        elif name in self._games or len(self._games) < MOST_GAMES:
            with suppress(Error):  # a name that is not well formed
                if info := zeroconf.get_service_info(service_type, name, timeout=1000):
                    label = (info.properties.get(b"name") or b"").decode(errors="replace")
                    self._add(name, label, info.parsed_addresses(), info.port)

    def _add(self, key: str, name: str, addresses: list[str], port: int | None) -> None:
        """Only at an address on one of our own networks, so that no stranger points us away."""
        near = [
            address
            for address in addresses
            if ":" not in address
            and any(IPv4Address(address) in each.network for each in self._interfaces)
        ]
        # Two machines can have one address, as with Docker. Ours counts if the host is this
        # machine.
        near = (
            near
            if set(addresses) <= set(self.addresses)
            else [each for each in near if each not in self.addresses]
        )
        self._games[key] = [HostedGame(plain_name(name), each, port) for each in near[:4] if port]

    def _each_round(self) -> None:
        """Knock with no cookie, which any host answers and which gives nothing away."""
        knock, games = Knock(secrets.token_bytes(TOKEN), bytes(TOKEN), ""), self._games.copy()
        asked = {(game.address, game.port): (key, game) for key in games for game in games[key]}
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.settimeout(_ANSWER_SECONDS)
            for address in asked:
                with suppress(OSError):
                    probe.sendto(knock.pack(b""), address)
            heard: set[str] = set()
            for _ in asked:
                with suppress(OSError, BadPacket, KeyError):
                    packet, sender = probe.recvfrom(MOST_BYTES)
                    (key, game), answer = asked[sender], Answer.read(packet)
                    if answer.nonce == knock.nonce and key not in heard:
                        heard.add(key)
                        stranger = answer.verdict == Verdict.OTHER_VERSION
                        self._answered[key] = (
                            time.monotonic(),
                            game._replace(other_version=stranger),
                        )
                    continue
                break
