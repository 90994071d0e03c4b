"""Games on the same network, by multicast DNS. Nothing here runs on a loopback address."""

from __future__ import annotations

import atexit
import secrets
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

from pong.net.packets import plain_name

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

EVERYWHERE = "0.0.0.0"  # what to bind to when the player names no address
MOST_GAMES = 32
_SERVICE = "_contact-pong._udp.local."


class Game(NamedTuple):
    name: str
    address: str
    port: int


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def own_addresses(bind: str) -> list[str]:
    """Those by which other machines can reach a socket that is bound to this one."""
    return [str(interface.ip) for interface in _interfaces(bind)]


def _interfaces(bind: str) -> list[IPv4Interface]:
    if is_loopback(bind):
        return []
    import ifaddr

    found = [
        IPv4Interface((each.ip, each.network_prefix))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 and bind in (each.ip, "0.0.0.0")
    ]
    usable = [each for each in found if not each.is_loopback]
    return sorted(usable, key=lambda each: each.is_link_local)  # those are the least likely to work


class _Service:
    """Runs zeroconf on a thread, as starting and stopping it would hold up the window."""

    def __init__(self, bind: str) -> None:
        self._interfaces, self._closed = _interfaces(bind), Event()
        self._addresses = [str(interface.ip) for interface in self._interfaces]
        if self._interfaces:
            thread = Thread(target=self._run, daemon=True)
            thread.start()
            atexit.register(thread.join, timeout=1)  # time to take the game off the lists

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        from zeroconf import Error, Zeroconf

        # Where multicast can't be had, the guest can still type the address.
        with suppress(OSError, Error), Zeroconf(self._addresses) as zeroconf:
            self._start(zeroconf)
            self._closed.wait()

    def _start(self, zeroconf: Zeroconf) -> None:
        raise NotImplementedError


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
            parsed_addresses=self._addresses,
            other_ttl=120,  # seconds for which a game that crashed stays on the list
        )
        zeroconf.register_service(info, cooperating_responders=True)  # no need to probe the label


class Browser(_Service):
    def __init__(self) -> None:
        self._games: dict[str, Game] = {}
        super().__init__(EVERYWHERE)

    @property
    def games(self) -> list[Game]:
        return sorted(self._games.copy().values())

    def _start(self, zeroconf: Zeroconf) -> None:
        from zeroconf import ServiceBrowser

        self._browser = ServiceBrowser(zeroconf, _SERVICE, handlers=[self._notice])

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        from zeroconf import Error, ServiceStateChange

        if state_change is ServiceStateChange.Removed:
            self._games.pop(name, None)
        elif name in self._games or len(self._games) < MOST_GAMES:
            with suppress(Error):  # a name that is not well formed
                if info := zeroconf.get_service_info(service_type, name, timeout=1000):
                    label = (info.properties.get(b"name") or b"").decode(errors="replace")
                    self._add(name, label, info.parsed_addresses(), info.port)

    def _add(self, key: str, name: str, addresses: list[str], port: int | None) -> None:
        """Only at an address on one of our own networks, so that no stranger points us away."""
        networks = [interface.network for interface in self._interfaces]
        for address in addresses:
            if port and ":" not in address and any(IPv4Address(address) in n for n in networks):
                self._games[key] = Game(plain_name(name), address, port)
                return
