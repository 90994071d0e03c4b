"""`pong host` and `pong join`: a match between two machines."""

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
from pong.net.invitation import PORT, new_code, parse_address, parse_code, parse_port
from pong.players.roster import HUMAN, make_player
from pong.players.watchdog import interrupting_after

if TYPE_CHECKING:
    from pong.net.udp import Connection
    from pong.ui.app import App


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
    for parser in (host, join):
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
    print(text, file=sys.stderr, flush=True)


def run(options: argparse.Namespace) -> int:
    # Imported here to keep the network out of the game's start-up.
    from pong.net.errors import NetworkError
    from pong.net.report import result_of
    from pong.net.udp import OFFLINE, Connection
    from pong.play.activity import Context
    from pong.play.choices import Choices
    from pong.play.network import bring_paddle, name_for, play_unattended

    if options.no_window and options.player == HUMAN:
        _tell("pong: with --no-window, say who plays: --player with a level or FILE.py[:NAME]")
        return USER_MISTAKE
    store = open_store(options)
    name = options.name or name_for(options.player, Choices.load(_tell))
    if options.player != HUMAN:
        with interrupting_after(TIME_LIMIT):  # a broken bot fails now, with nobody kept waiting
            make_player(options.player, "left", 0).move(Match().view())
    try:
        if options.command == "host":
            code = options.code or new_code()
            connection = Connection.host(code, name, store.current, options.bind, options.port)
            where = " or ".join(connection.addresses)
            _tell(
                f"Waiting at {where} with the code {code}"
                if where
                else f"{OFFLINE} The code is {code}"
            )
        else:
            connection = Connection.join(options.code, name, options.address)
        bring_paddle(Context(store), connection, options.player)
        with closing(connection), redirect_stdout(sys.stderr):  # a bot may print
            if options.no_window:
                # As an exit, so that it says goodbye.
                signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
                with interrupting_after(TIME_LIMIT):
                    play_unattended(Context(store), connection, options.player, _tell)
            else:
                status = open_window(store, partial(_open_lobby, connection, options.player))
                if status:
                    return status
    except NetworkError as error:
        _tell(f"pong: {error}")
        return 1
    peer = connection.end.peer
    winner = peer and peer.rollback and peer.rollback.confirmed.winner
    if peer and peer.rollback:
        result = result_of(peer.rollback) | {"side": peer.lobby.side}
        if options.json:
            print(json.dumps(result, indent=2))
        elif winner:
            name = connection.end.name if winner == peer.lobby.side else peer.rival_name
            print("{} won on the {}: {} to {}".format(name, winner, *result["score"]))
    if connection.problem:
        _tell(f"pong: {connection.problem}")
    return 1 if connection.problem and not winner else 0


def _open_lobby(connection: Connection, player: str, app: App) -> None:
    from pong.ui.screens.network.lobby import LobbyScreen

    app.push(LobbyScreen(app, connection, player))
