"""The network's screens, against a rival on loopback."""

import pytest

from pong import Settings
from pong.net import discovery
from pong.net.udp import Connection
from pong.storage.names import LONGEST_NAME
from tests.ui.table import SHORT, Table


def scenes(game):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(discovery, "EVERYWHERE", "127.0.0.1")
        table = Table(game, patch)
        table.names = "W" * LONGEST_NAME, "M" * LONGEST_NAME
        try:
            yield from joining(game, table, patch)
            yield from hosting(game, table)
        finally:
            game.app.go_home()
            if table.rival:
                table.rival.close()


def joining(game, table, patch):
    game.app.choices.choose_name("left", table.names[0])
    game.title.open_network()
    yield "network"
    game.select("Join a game")
    yield "join, with no games"
    nearby = [discovery.HostedGame(table.names[1], "127.0.0.1", port) for port in range(7664, 7672)]
    nearby[0] = nearby[0]._replace(other_version=True)
    patch.setattr(discovery.Browser, "games", nearby)
    table.wait(0.05)
    yield "join"
    table.rival = Connection.host("ABC123", table.names[1], Settings(), "127.0.0.1", 0)
    game.select("Type an address")
    table.enter(table.rival.addresses[0])
    yield "join, the code"
    table.enter("ABC123")
    yield "calling the host"
    table.wait(0.3)
    game.select("Ready")
    yield "lobby, as the guest"
    game.app.go_home()
    table.rival.close()
    table.rival = None


def hosting(game, table):
    table.wait_for_a_guest(**SHORT)
    yield "waiting for a guest"
    table.let_the_guest_in()
    yield "lobby"
    game.select("Arena")
    yield "lobby, the arenas"
    game.press("ESCAPE")
    game.select("Your paddle")
    yield "lobby, the paddles"
    game.press("ESCAPE")
    table.get_ready()
    yield "network match"
    table.cut = True
    table.wait(0.8)
    yield "network match, silence"
    table.cut = False
    table.finish()
    game.select("Rematch")
    yield "network result"
    game.select("Change set-up")
    game.screen.stop(RuntimeError("The two machines no longer agree on the match."))
    yield "lobby, a problem"
