"""The commands `pong host` and `pong join`, which play a match between two machines.

A "player" is the text of --player: a human, a computer level, or a bot's file. The `store` holds
the settings. A `Connection` is this machine's socket, with its host or guest.
"""

from __future__ import annotations

import argparse
import json
import signal
import sys
from contextlib import closing, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING

from pong.cli.options import (
    TIME_LIMIT,
    USER_MISTAKE,
    Commands,
    add_command,
    checked,
    open_store,
    player_type,
)
from pong.cli.screens import open_window
from pong.match.match import Match
from pong.net.errors import NetworkError
from pong.net.invitation import PORT, new_code, parse_address, parse_code, parse_port
from pong.players.roster import HUMAN, make_player
from pong.players.watchdog import interrupting_stuck_code

if TYPE_CHECKING:
    from pong.net.udp import Connection
    from pong.settings.store import SettingsStore
    from pong.ui.app import App

_NETWORK_FAILED = 1  # an exit status
_KILLED = 128  # shells add a signal's number to this, for the exit status


def register(commands: Commands) -> None:
    host = add_command(commands, "host", "wait for a player on another machine", run)
    host.add_argument("--bind", metavar="ADDRESS", help="listen on this address only")
    host.add_argument(
        "--port",
        type=checked(partial(parse_port, lowest=0)),
        default=PORT,
        metavar="N",
        help=f"the UDP port; 0 takes any that is free (default: {PORT})",
    )
    host.add_argument(
        "--code", type=checked(parse_code), help="six letters or digits (default: a new one)"
    )
    join = add_command(commands, "join", "play against a host on another machine", run)
    join.add_argument("address", type=checked(parse_address), metavar="ADDRESS[:PORT]")
    join.add_argument("--code", type=checked(parse_code), required=True, help="as the host shows")
    _add_player_options(host)
    _add_player_options(join)


def _add_player_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--player",
        type=player_type(human=True),
        default=HUMAN,
        metavar="P",
        help="who plays at this end: human, a level or FILE.py[:NAME] (default: human)",
    )
    parser.add_argument("--name", help="the name that the rival sees")
    parser.add_argument(
        "--no-window", action="store_true", help="play one match, by a level or a bot"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _tell(text: str) -> None:
    """Print news for the player. It goes to stderr, so that stdout holds only the result."""
    print(text, file=sys.stderr, flush=True)


def run(options: argparse.Namespace) -> int:
    """Host or join a game, play it, print the result, and return the exit status."""
    # This file imports the network inside its functions, to keep it out of the game's start-up.
    from pong.play.activity import Context
    from pong.play.choices import Choices
    from pong.play.network import bring_paddle, name_for

    if options.no_window and options.player == HUMAN:
        _tell("pong: with --no-window, say who plays: --player with a level or FILE.py[:NAME]")
        return USER_MISTAKE
    store = open_store(options)
    name = options.name or name_for(options.player, Choices(_tell))  # as chosen in the menus
    if options.player != HUMAN:
        _try_one_move(options.player)
    try:
        connection = _connect(options, name, store)
        bring_paddle(Context(store), connection, options.player)  # offers it in the lobby
        with closing(connection), redirect_stdout(sys.stderr):  # a bot may print
            status = _play(options, connection, store)
    except NetworkError as error:
        _tell(f"pong: {error}")
        return _NETWORK_FAILED
    if status:  # the window could not be opened, so there is no result
        return status
    return _report(connection, as_json=options.json)


def _try_one_move(player: str) -> None:
    """Make a level or a bot move once, so that a broken bot fails with nobody kept waiting."""
    with interrupting_stuck_code(after=TIME_LIMIT):
        make_player(player, "left", seed=0).move(Match().view())


def _connect(options: argparse.Namespace, name: str, store: SettingsStore) -> Connection:
    """Start to join or to host. A host prints what its guest must type."""
    from pong.net.udp import OFFLINE, Connection

    if options.command == "join":
        return Connection.join(options.code, name, options.address)
    code = options.code or new_code()
    connection = Connection.host(code, name, store.current, options.bind, options.port)
    where = " or ".join(connection.addresses)
    if where:
        _tell(f"Waiting at {where} with the code {code}")
    else:
        _tell(f"{OFFLINE} The code is {code}")
    return connection


def _play(options: argparse.Namespace, connection: Connection, store: SettingsStore) -> int:
    """Play, with a window or without. Return 0, or the exit status of a window that failed."""
    from pong.play.activity import Context
    from pong.play.network import play_unattended

    if not options.no_window:
        return open_window(store, partial(_open_lobby, connection, options.player))
    # Being told to stop becomes an ordinary exit, so that the connection says goodbye.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(_KILLED + number))
    with interrupting_stuck_code(after=TIME_LIMIT):
        play_unattended(Context(store), connection, options.player, _tell)
    return 0


def _report(connection: Connection, *, as_json: bool) -> int:
    """Print the result of the last match and any problem, and return the exit status."""
    from pong.net.report import result_of

    peer = connection.last_to_play  # this machine's side of the latest match
    winner = None
    if peer and peer.rollback:  # a match was begun; `confirmed` is its state on known moves
        winner = peer.rollback.confirmed.winner
        if as_json:
            result = result_of(peer.rollback) | {"side": peer.lobby.side}
            print(json.dumps(result, indent=2))
        elif winner:
            my_side = peer.lobby.side
            name = connection.end.name if winner == my_side else peer.rival_name
            left_score, right_score = peer.rollback.confirmed.score
            print(f"{name} won on the {winner}: {left_score} to {right_score}")
    if connection.problem:  # why the connection ended; after a win, that is no failure
        _tell(f"pong: {connection.problem}")
        if not winner:
            return _NETWORK_FAILED
    return 0


def _open_lobby(connection: Connection, player: str, app: App) -> None:
    from pong.ui.screens.network.lobby import LobbyScreen

    app.push(LobbyScreen(app, connection, player))
