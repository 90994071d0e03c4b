"""Gives a host or a guest a real UDP socket, and the real time.

`end` is that host or guest, and `end.address` is the other machine's. `end.peer` runs the game once
the two have met, and `peer.rollback` is the latest match, or None before the first.
"""

import errno
import socket
import time
from concurrent.futures import Future
from ipaddress import IPv4Address
from threading import Thread
from typing import Self

from pong.net import discovery
from pong.net.errors import Mismatch, NetworkError, NoAnswer
from pong.net.handshake import Guest, Host
from pong.net.invitation import PORT, Address
from pong.net.packets import MOST_BYTES, Goodbye
from pong.net.peer import Peer
from pong.net.report import save_mismatch
from pong.settings.schema import Settings

OFFLINE = "This machine is offline: connect it to a network."

_MOST_READ = 256  # packets at a time, so that a flood can't hold up the game
_GOODBYE_COPIES = 5  # nothing answers a goodbye, so one that is lost would not be noticed
_ANY_PORT = 0
_NO_ROUTE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL)


def resolve(name: str) -> str:
    """Return the IPv4 address of a machine. Raises NetworkError if it has none."""
    if ":" in name:
        raise NetworkError(f"{name} is an IPv6 address, and only IPv4 is spoken.")
    try:
        return socket.gethostbyname(name)
    except (OSError, ValueError, TypeError) as error:  # the last two for what can't be a name
        if isinstance(error, OSError) and error.errno == socket.EAI_AGAIN:
            raise NetworkError(
                f"{name!r} can't be looked up: no name server answers. Type its address."
            ) from None
        raise NetworkError(f"No machine called {name!r} was found.") from None


class Connection:
    """A host or a guest, with its socket.

    In each frame, call `receive`, play the ticks that are due, and then call `send`.
    """

    def __init__(self, end: Host | Guest) -> None:
        self.end = end
        self.problem = ""  # why the game ended; the owner sets it on catching a NetworkError
        self.send_problem = ""  # why the latest packet could not even leave this machine
        self._announcement: discovery.Announcement | None = None  # only a host has one
        self._goodbye = Goodbye.LEFT  # what to tell the rival on closing
        self._name_lookup: Future[str] | None = None  # of the host's name, until it is found
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)

    @classmethod
    def host(
        cls, code: str, name: str, settings: Settings, bind: str | None = None, port: int = PORT
    ) -> Self:
        """Listen for a guest, and announce the game. Raises NetworkError if it can't listen."""
        host = Host(code, name, settings)
        address = resolve(bind) if bind else discovery.EVERYWHERE
        connection = cls(host)
        connection._bind(address, port)
        connection._announcement = discovery.Announcement(host.name, *connection.bound)
        return connection

    @classmethod
    def join(cls, code: str, name: str, address: Address) -> Self:
        """Start to call a host. This never waits: `receive` raises any failure."""
        host_name, _port = address
        connection = cls(Guest(code, name, address))
        connection._name_lookup = _start_lookup(host_name)
        return connection

    @property
    def addresses(self) -> list[str]:
        """The addresses that a guest can type to get here. With no network there are none."""
        address, port = self.bound
        addresses = [address]
        if address == discovery.ANY_ADDRESS and self._announcement:
            addresses = self._announcement.addresses
        if port == PORT:  # the default, which a guest need not type
            return addresses
        return [f"{each}:{port}" for each in addresses]

    @property
    def last_to_play(self) -> Peer | None:
        """This end's peer in the latest match, even if that guest has gone. None before any."""
        peer = self.end.peer
        if peer and peer.rollback:
            return peer
        return self.end.earlier_peer if isinstance(self.end, Host) else None

    def receive(self) -> None:
        """Take in what has arrived. Raises NetworkError if the game is at an end."""
        if self._name_lookup:
            if not self._name_lookup.done():
                return
            self._use_host_address(self._name_lookup.result())
        now = time.perf_counter()
        self._read_packets(now)
        self._update_end(now)

    def send(self) -> None:
        """Send this end's knock or status, and any pieces of its offer that the rival lacks."""
        now = time.perf_counter()
        if self._name_lookup:  # the host's address is not known yet
            return
        self._send(self.end.packet(now), self.end.address)
        if self.end.peer:
            for piece in self.end.peer.pieces(now):
                self._send(piece, self.end.address)

    def wait_again(self) -> None:
        """As the host, say goodbye to any guest, and wait for another with the same code."""
        assert isinstance(self.end, Host)
        self._say_goodbye()
        self.end.wait_again()

    def close(self) -> None:
        """Say goodbye to any rival, close the socket, and stop announcing the game."""
        self._say_goodbye()
        self._socket.close()
        if self._announcement:
            self._announcement.close()

    def _bind(self, address: str, port: int) -> None:
        """Listen at this address and port. Raises NetworkError, with the reason, if it can't."""
        try:
            self._socket.bind((address, port))
        except OSError as error:
            self._socket.close()
            if error.errno == errno.EADDRINUSE:
                raise NetworkError(f"Port {port} is in use, perhaps by another game.") from None
            raise NetworkError(f"Can't listen on {address}:{port}: {error.strerror}.") from None
        self.bound: Address = self._socket.getsockname()  # where it listens, with the real port

    def _use_host_address(self, host_address: str) -> None:
        """As the guest, put the address that was found in place of the host's name, and bind."""
        assert self.end.address
        self._name_lookup = None
        _name, port = self.end.address
        self.end.address = (host_address, port)
        own_address = "127.0.0.1" if discovery.is_loopback(host_address) else discovery.EVERYWHERE
        self._bind(own_address, _ANY_PORT)

    def _read_packets(self, now: float) -> None:
        """Pass each waiting packet to the host or guest, and send back any reply."""
        for _ in range(_MOST_READ):
            try:
                # With one byte to spare, a packet that is too long is seen to be so.
                packet, sender = self._socket.recvfrom(MOST_BYTES + 1)
            except BlockingIOError:
                return
            except OSError:  # how Windows tells of an oversized packet, or of one that bounced
                continue
            reply = self.end.receive(packet, sender, now)
            self._send(reply, sender)

    def _update_end(self, now: float) -> None:
        """Update the host or guest, and add what this machine knows to the message of a failure."""
        try:
            self.end.update(now)
        except NoAnswer as error:  # if our packets never left this machine, say that instead
            raise NetworkError(self.send_problem or str(error)) from None
        except Mismatch as error:  # the two machines' copies of the match have come to differ
            self._goodbye = Goodbye.MISMATCH
            peer = self.end.peer
            where_report_is = ""
            if peer and peer.rollback:
                where_report_is = save_mismatch(peer, peer.rollback)
            raise NetworkError(f"{error} {where_report_is}") from None

    def _say_goodbye(self) -> None:
        """Tell any rival why this end is stopping. It is sent several times, as some get lost."""
        if peer := self.end.peer:
            for _ in range(_GOODBYE_COPIES):
                packet = peer.packet(time.perf_counter(), self._goodbye)
                self._send(packet, self.end.address)

    def _send(self, packet: bytes | None, address: Address | None) -> None:
        """Send a packet, if there is one and it has somewhere to go."""
        if packet and address:
            try:
                self._socket.sendto(packet, address)
                self.send_problem = ""
            except OSError as error:
                self.send_problem = _why_not_sent(error)


def _start_lookup(name: str) -> Future[str]:
    """Start to find a machine's address. A name may take seconds, so it gets a thread."""
    lookup = Future[str]()

    def look_up() -> None:
        try:
            lookup.set_result(resolve(name))
        except NetworkError as error:
            lookup.set_exception(error)

    if _is_address(name):
        look_up()
    else:
        Thread(target=look_up, daemon=True).start()
    return lookup


def _is_address(text: str) -> bool:
    try:
        IPv4Address(text)
    except ValueError:
        return False
    return True


def _why_not_sent(error: OSError) -> str:
    """Return a message for the player about a packet that could not leave this machine."""
    if error.errno in _NO_ROUTE:
        return "This machine is offline, or is not on that network."
    return (
        f"This machine can't send there ({error.strerror}). "
        "Check its own firewall or, on macOS, let it use the Local Network in the privacy settings."
    )
