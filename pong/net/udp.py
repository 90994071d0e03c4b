"""The socket and the clock, under a host or a guest."""

import errno
import socket
import time
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Thread
from typing import Self

from pong.net import discovery
from pong.net.errors import Mismatch, NetworkError, NoAnswer
from pong.net.handshake import Guest, Host
from pong.net.invitation import PORT, Address
from pong.net.packets import MOST_BYTES, Goodbye
from pong.net.report import save_mismatch
from pong.settings.schema import Settings

_MOST_READ = 256  # packets at a time, so that a flood can't hold up the game
_GOODBYES = 5  # copies, as nothing answers one


_NO_ROUTE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL)
OFFLINE = "This machine is offline: connect it to a network."


def resolve(name: str) -> str:
    if ":" in name:
        raise NetworkError(f"{name} is an IPv6 address, and only IPv4 is spoken.")
    try:
        return socket.gethostbyname(name)
    except (OSError, ValueError, TypeError) as error:  # the last two for what can't be a name
        if getattr(error, "errno", None) == socket.EAI_AGAIN:
            raise NetworkError(
                f"{name!r} can't be looked up: no name server answers. Type its address."
            ) from None
        raise NetworkError(f"No machine called {name!r} was found.") from None


class Connection:
    """Call `receive`, play the ticks that are due, then `send`. `close` says goodbye."""

    def __init__(self, end: Host | Guest) -> None:
        self.end = end
        self.problem = ""  # why the game ended, once its owner has caught that
        self.send_problem = ""  # why the latest packet could not even leave this machine
        self._announcement: discovery.Announcement | None = None
        self._goodbye = Goodbye.LEFT
        self._lookup: Future[str] | None = None  # of the host's name, until it is found
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)

    @classmethod
    def host(
        cls, code: str, name: str, settings: Settings, bind: str | None = None, port: int = PORT
    ) -> Self:
        host, address = Host(code, name, settings), resolve(bind) if bind else discovery.EVERYWHERE
        connection = cls(host)
        connection._bind((address, port))
        connection._announcement = discovery.Announcement(host.name, *connection.bound)
        return connection

    @classmethod
    def join(cls, code: str, name: str, address: Address) -> Self:
        """It returns at once. A name is looked up on a thread."""
        connection, lookup = cls(Guest(code, name, address)), Future[str]()
        connection._lookup = lookup

        def look_up() -> None:
            try:
                lookup.set_result(resolve(address[0]))
            except NetworkError as error:
                lookup.set_exception(error)

        if _is_address(address[0]):
            look_up()
        else:
            Thread(target=look_up, daemon=True).start()
        return connection

    @property
    def addresses(self) -> list[str]:
        """What a guest can type to get here. With no network there is nothing."""
        bind, port = self.bound
        names = (
            [bind] if bind != "0.0.0.0" or not self._announcement else self._announcement.addresses
        )
        return [name if port == PORT else f"{name}:{port}" for name in names]

    def _bind(self, address: Address) -> None:
        try:
            self._socket.bind(address)
        except OSError as error:
            self._socket.close()
            if error.errno == errno.EADDRINUSE:
                raise NetworkError(
                    f"Port {address[1]} is in use, perhaps by another game."
                ) from None
            raise NetworkError(
                f"Can't listen on {address[0]}:{address[1]}: {error.strerror}."
            ) from None
        self.bound: Address = self._socket.getsockname()

    def receive(self) -> None:
        """Take in what has arrived. A NetworkError means that the game is at an end."""
        if self._lookup and self.end.address:
            if not self._lookup.done():
                return
            target, self._lookup = self._lookup.result(), None
            self.end.address = (target, self.end.address[1])
            self._bind(("127.0.0.1" if discovery.is_loopback(target) else discovery.EVERYWHERE, 0))
        now = time.perf_counter()
        for _ in range(_MOST_READ):
            try:
                packet, sender = self._socket.recvfrom(MOST_BYTES + 1)
            except BlockingIOError:
                break
            except OSError:  # how Windows tells of an oversized packet, or of one that bounced
                continue
            self._send(self.end.receive(packet, sender, now), sender)
        peer = self.end.peer
        try:
            self.end.update(now)
        except NoAnswer as error:
            raise NetworkError(self.send_problem or str(error)) from None
        except Mismatch as error:
            self._goodbye = Goodbye.MISMATCH
            where = save_mismatch(peer, peer.rollback) if peer and peer.rollback else ""
            raise NetworkError(f"{error} {where}") from None

    def send(self) -> None:
        now, peer = time.perf_counter(), self.end.peer
        if not self._lookup:
            for packet in (self.end.packet(now), *(peer.pieces(now) if peer else ())):
                self._send(packet, self.end.address)

    def wait_again(self) -> None:
        """For a host: say goodbye to any guest, and keep the code."""
        assert isinstance(self.end, Host)
        self._say_goodbye()
        self.end.wait_again()

    def close(self) -> None:
        self._say_goodbye()
        self._socket.close()
        if self._announcement:
            self._announcement.close()

    def _say_goodbye(self) -> None:
        if peer := self.end.peer:
            for _ in range(_GOODBYES):
                self._send(peer.packet(time.perf_counter(), self._goodbye), self.end.address)

    def _send(self, packet: bytes | None, address: Address | None) -> None:
        if packet and address:
            try:
                self._socket.sendto(packet, address)
                self.send_problem = ""
            except OSError as error:
                self.send_problem = _in_words(error)


def _is_address(text: str) -> bool:
    with suppress(ValueError):
        return bool(IPv4Address(text))
    return False


def _in_words(error: OSError) -> str:
    if error.errno in _NO_ROUTE:
        return "This machine is offline, or is not on that network."
    advice = (
        "Check its own firewall or, on macOS, let it use the Local Network in the privacy settings."
    )
    return f"This machine can't send there ({error.strerror}). {advice}"
