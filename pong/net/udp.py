"""The socket and the clock, under a host or a guest."""

import errno
import socket
import time
from contextlib import suppress
from typing import Self

from pong.net import discovery
from pong.net.handshake import Guest, Host
from pong.net.invitation import PORT, Address
from pong.net.packets import MOST_BYTES, Goodbye
from pong.net.peer import Mismatch, NetworkError
from pong.net.report import save_mismatch
from pong.settings.schema import Settings

_MOST_READ = 256  # packets at a time, so that a flood can't hold up the game
_GOODBYES = 5  # copies, as nothing answers one


def resolve(name: str) -> str:
    try:
        return socket.gethostbyname(name)
    except (OSError, ValueError, TypeError):  # the last two for what can't be a name at all
        raise NetworkError(f"No machine called {name!r} was found.") from None


class Connection:
    """Call `receive`, play the ticks that are due, then `send`. `close` says goodbye."""

    def __init__(self, end: Host | Guest, bind: Address) -> None:
        self.end = end
        self.problem = ""  # why the game ended, once its owner has caught that
        self._announcement: discovery.Announcement | None = None
        self._goodbye = Goodbye.LEFT
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        try:
            self._socket.bind(bind)
        except OSError as error:
            self._socket.close()
            if error.errno == errno.EADDRINUSE:
                raise NetworkError(f"Port {bind[1]} is in use, perhaps by another game.") from None
            raise NetworkError(f"Can't listen on {bind[0]}:{bind[1]}: {error.strerror}.") from None
        self.bound: Address = self._socket.getsockname()

    @classmethod
    def host(
        cls, code: str, name: str, settings: Settings, bind: str | None = None, port: int = PORT
    ) -> Self:
        host = Host(code, name, settings)
        connection = cls(host, (resolve(bind) if bind else discovery.EVERYWHERE, port))
        connection._announcement = discovery.Announcement(host.name, *connection.bound)
        return connection

    @classmethod
    def join(cls, code: str, name: str, address: Address) -> Self:
        target = resolve(address[0])
        bind = "127.0.0.1" if discovery.is_loopback(target) else discovery.EVERYWHERE
        return cls(Guest(code, name, (target, address[1])), (bind, 0))

    @property
    def addresses(self) -> list[str]:
        """What a guest can type to get here."""
        bind, port = self.bound
        names = discovery.own_addresses(bind) or [bind if bind != "0.0.0.0" else "127.0.0.1"]
        return [name if port == PORT else f"{name}:{port}" for name in names]

    def receive(self) -> None:
        """Take in what has arrived. A NetworkError means that the game is at an end."""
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
        if peer and self._announcement:
            self._announcement.close()
            self._announcement = None
        try:
            self.end.update(now)
        except Mismatch as error:
            self._goodbye = Goodbye.MISMATCH
            where = save_mismatch(peer, peer.rollback) if peer and peer.rollback else ""
            raise NetworkError(f"{error} {where}") from None

    def send(self) -> None:
        self._send(self.end.packet(time.perf_counter()), self.end.address)

    def close(self) -> None:
        if peer := self.end.peer:
            for _ in range(_GOODBYES):
                self._send(peer.packet(time.perf_counter(), self._goodbye), self.end.address)
        self._socket.close()
        if self._announcement:
            self._announcement.close()
            self._announcement = None

    def _send(self, packet: bytes | None, address: Address | None) -> None:
        if packet and address:
            with suppress(OSError):  # a link that is down is silence, which has its own message
                self._socket.sendto(packet, address)
