"""The window at one end, and a rival with none at the other, on loopback and a simulated clock."""

from types import SimpleNamespace

from benchmarks.link import Unattended
from pong.net import udp
from pong.net.udp import Connection
from pong.ui.kit.pictures import Text
from pong.ui.screens.network.choose import NetworkScreen

SHORT = {"match.points_to_win": 1, "match.countdown_seconds": 0.5, "paddle.length": 40}


class Hiding:
    """A player who keeps to the edge of the court."""

    def __init__(self, *_):
        self.move = lambda view: -1


class Table:
    """Drives the window's end and the rival's together, a frame at a time."""

    def __init__(self, game, monkeypatch):
        self.game = game
        self.monkeypatch = monkeypatch
        self.now = 0.0
        self.rival = None  # its connection
        self.seat = None  # what plays for the rival
        self.cut = False  # whether the rival has stopped sending and receiving
        self.names = "Ada", "Bo"
        monkeypatch.setattr(udp, "time", SimpleNamespace(perf_counter=lambda: self.now))

    @property
    def peer(self):
        return self.rival.end.peer

    def wait(self, seconds, until=lambda: False):
        for _ in range(round(seconds * 60)):
            self.now += 1 / 60
            self.game.wait(1 / 60)
            if self.rival and not self.cut:
                self.rival.receive()
                if self.peer and self.seat:
                    self.seat.update(self.peer, 1 / 60)
                self.rival.send()
            if until():
                return

    def texts(self):
        """Return the words on the screen, with each text whole, however it is wrapped."""
        boxes = self.game.screen.layout.root.walk()
        return [line for box in boxes if isinstance(box, Text) for line in box.text.split("\n")]

    def enter(self, text):
        self.game.type(text)
        self.game.press("ENTER")

    def wait_for_a_guest(self, **changes):
        game = self.game
        host, _ = self.names
        game.app.change(changes, passing=True)
        game.app.push(NetworkScreen(game.app))
        for row, text in (("Your name", host), ("Port to host on", "0")):
            game.select(row)
            self.enter(text)
        game.select("Host a game")

    def host(self, **changes):
        self.wait_for_a_guest(**changes)
        self.let_the_guest_in()

    def let_the_guest_in(self):
        _, guest = self.names
        connection = self.game.screen.connection
        assert {connection.end.code, f"127.0.0.1:{connection.bound[1]}"} <= set(self.texts())
        self.rival = Connection.join(connection.end.code, guest, connection.bound)
        self.wait(0.3)

    def play(self, **changes):
        self.host(**changes)
        return self.get_ready()

    def get_ready(self):
        self.seat = Unattended(Hiding)
        self.game.select("Ready")
        self.wait(0.3)
        assert self.game.showing == "NetworkMatch"
        return self.game.screen

    def finish(self):
        self.game.down("W")
        self.wait(20, lambda: self.game.showing == "NetworkResult")
        self.game.up("W")
        self.wait(0.65)  # a result ignores play's keys at first
