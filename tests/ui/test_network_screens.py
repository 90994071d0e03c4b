"""The network screens, from hosting and joining to a rematch."""

import socket

import pytest

from pong import Settings
from pong.cli import main
from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.net import discovery, udp
from pong.net.udp import Connection
from pong.players.player import Still
from pong.session.session import Session
from pong.ui.screens.network.choose import NetworkScreen
from tests.ui.table import SHORT


def test_no_socket_is_opened_until_the_player_hosts_or_joins(game, table, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    game.app.push(NetworkScreen(game.app))
    table.wait(0.3)
    assert "Host a game" in table.texts()


def test_the_host_command_opens_the_lobby_in_the_window(game, table, monkeypatch):
    def open_window(_store, start):
        start(game.app)
        table.let_the_guest_in()
        return 0

    monkeypatch.setattr("pong.cli.network.open_window", open_window)
    assert main(["host", "--bind", "127.0.0.1", "--port", "0", "--name", "Cy"]) == 0
    assert (game.showing, table.peer.rival_name) == ("Lobby", "Cy")


def test_the_match_waits_for_both_to_be_ready(game, table):
    table.host()
    game.select("Ready")
    table.wait(0.5)
    players = ["Ada", "You are ready", "Bo", "Not ready yet"]
    assert [text for text in table.texts() if text in players] == players
    game.select("Not ready")
    table.wait(0.2)
    assert not table.peer.lobby.rival_ready


def test_joining_shows_a_wrong_code_and_then_the_hosts_rules(game, table, monkeypatch):
    rules = Settings().replace({"match.points_to_win": 13})
    table.rival = Connection.host("ABC123", "Bo", rules, "127.0.0.1", 0)
    monkeypatch.setattr(
        discovery.Browser, "games", [discovery.HostedGame("Bo", *table.rival.bound)]
    )
    game.app.push(NetworkScreen(game.app))
    game.select("Join a game")
    table.wait(0.1)
    game.press("ENTER")  # the game that was found has the focus
    table.enter("abc124")
    table.wait(0.3)
    assert "That code is wrong." in table.texts()
    game.select("Back")
    game.select("Type an address")
    game.press("ENTER")
    table.enter("abc123")
    table.wait(0.3)
    assert {"Bo", "Ready"} <= set(table.texts())
    assert "points to win 13" in " ".join(table.texts())


def test_a_match_a_record_a_replay_and_a_rematch(game, table):
    first = table.play(**SHORT)
    table.finish()
    wins = first.activity.match.score
    assert first.activity.match.checksum() == table.peer.rollback.confirmed.checksum()
    assert game.app.records.book(first.activity.badges).head_to_head(("Ada", "Bo")) == wins
    game.press("R")
    assert game.showing == "Replay"
    table.wait(12, lambda: game.showing != "Replay")
    game.select("Rematch")
    table.wait(0.2)
    assert "Waiting for Bo …" in table.texts()
    table.peer.lobby.get_ready()
    table.peer.begin(Session(table.peer.next_match(), Still(), Still()))
    table.wait(0.2)
    assert (game.screen.activity.match.tick > 0, game.screen is first) == (True, True)
    assert "GAMES" in game.words()
    assert first.scene.series.wins == wins


def test_a_wish_for_a_rematch_is_taken_back_by_the_same_key(game, table):
    table.play(**SHORT)
    table.finish()
    game.press("ENTER")
    table.wait(0.2)
    assert (game.screen.focus.label, table.peer.lobby.rival_ready) == ("Not ready", True)
    game.press("ENTER")
    table.wait(0.2)
    assert (game.screen.focus.label, table.peer.lobby.rival_ready) == ("Rematch", False)


def test_a_pause_holds_both_ends_and_the_link_outlasts_it(game, table):
    screen = table.play()
    game.press("ESCAPE")
    table.wait(0.2)
    ticks = (screen.activity.rollback.tick, table.peer.rollback.tick)
    table.wait(12)
    assert (screen.activity.rollback.tick, table.peer.rollback.tick) == ticks
    game.press("ESCAPE")
    table.peer.paused = True
    table.wait(0.2)
    assert "Bo has paused" in table.texts()
    table.peer.paused = False
    table.wait(0.5)
    assert screen.activity.match.tick > max(ticks) + 40


def test_settings_and_game_speed_change_nothing(game, table):
    screen = table.play()
    game.app.change({"deflection.cone_degrees": 20, "accessibility.game_speed": 50})
    before = screen.activity.rollback.tick
    table.wait(1)
    assert screen.activity.rollback.tick - before == pytest.approx(120, abs=3)
    assert screen.activity.match.rules.deflection.cone_degrees == 110
    assert screen.activity.badges == set()


def test_silence_is_warned_of_and_then_the_host_waits_again(game, table):
    table.play()
    table.cut = True
    table.wait(0.7)
    assert not any("No word" in text for text in table.texts())
    table.wait(0.1)
    assert "No word from Bo. Waiting 120 s more." in table.texts()
    assert not any(text.startswith("Ping") for text in game.words())
    table.now += 121
    table.wait(0.1)
    assert "The connection to Bo was lost. Waiting for a guest …" in table.texts()


def test_a_result_stays_when_the_rival_leaves(game, table):
    table.play(**SHORT)
    table.finish()
    table.rival.close()
    table.cut = True
    table.wait(0.1)
    assert (game.showing, "Bo has left the game." in table.texts()) == ("NetworkResult", True)
    game.press("ESCAPE")
    assert game.showing == "Title"


def test_going_to_the_title_tells_the_rival(game, table):
    table.play()
    game.app.go_home()
    with pytest.raises(udp.NetworkError, match="Ada has left"):
        table.wait(0.1)


def test_a_rematch_that_starts_while_the_window_is_minimised_waits(game, table):
    table.play(**SHORT)
    table.finish()
    game.select("Rematch")
    game.window.on_hide()
    table.wait(0.2)
    table.peer.lobby.get_ready()
    table.peer.begin(Session(table.peer.next_match(), Still(), Still()))
    table.wait(5)
    assert (game.showing, table.peer.rollback.tick < 30) == ("Pause", True)


def test_after_a_cut_there_is_a_count_in_and_the_host_can_give_up(game, table):
    screen = table.play()
    table.wait(2)
    table.cut = True
    table.wait(3)
    table.cut = False
    table.wait(0.3)
    assert screen.court.counting_in
    table.cut = True
    table.wait(1)
    code = screen.activity.connection.end.code
    game.press("BACKSPACE")
    assert {code, "You stopped waiting for Bo. Waiting for a guest …"} <= set(table.texts())


def test_the_host_changes_the_arena_and_the_sides_between_games(game, table):
    table.play(**SHORT)
    table.finish()
    game.select("Change set-up")
    for label in ("Arena", "Pillars", "Swap sides"):
        game.select(label)
    game.select("Ready")
    table.wait(0.3)
    table.peer.lobby.get_ready()
    table.peer.begin(Session(table.peer.next_match(), Still(), Still()))
    table.wait(0.5)
    activity = game.screen.activity
    assert activity.names == ("Bo", "Ada")
    assert activity.match.rules.arena == "pillars"
    assert sum(activity.series.wins) == 1


def test_a_paddle_and_the_games_are_chosen_by_touch_and_reach_the_rival(game, table):
    table.host()
    for label in ("Your paddle", "Hammer", "Games"):
        game.tap(label)
    table.wait(0.3)
    terms = table.peer.lobby.terms
    assert (terms.setup.left.label, terms.best_of) == ("Hammer", 3)


def test_a_change_by_the_rival_takes_a_player_from_the_result_to_the_lobby(game, table):
    table.play(**SHORT)
    table.finish()
    table.peer.lobby.change_offer(paddle=load_content(PaddleFile, "hammer"))
    table.wait(0.3)
    assert (game.showing, "Hammer" in table.texts()) == ("Lobby", True)
