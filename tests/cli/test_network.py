"""`pong host` and `pong join`, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from pong import Settings
from pong.cli import main
from pong.net import discovery
from pong.net.errors import NetworkError
from pong.net.udp import Connection
from pong.players.player import Still
from pong.session.session import Session

UNATTENDED = ["--code", "abc123", "--no-window", "--player", "easy"]
LOOPBACK = ["--bind", "127.0.0.1"]
SHORT_GAME = ["points_to_win=1", "countdown_seconds=0.5", "base_speed=2000", "paddle.length=40"]
CRASH_ON_THE_WINNING_TICK = """
import os, sys
from pong.cli import main
from pong.play.network import NetworkGame
NetworkGame.save_result = lambda *_, **__: os._exit(9)
main(sys.argv[1:])
"""


@pytest.fixture
def start(request, monkeypatch):
    """Runs a command in another process, which ends with the test."""
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    children = []

    def start(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        children.append(subprocess.Popen([sys.executable, "-m", "pong", *arguments], **pipes))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()


@pytest.fixture
def pair():
    host = Connection.host("ABC123", "Host", Settings(), "127.0.0.1", 0)
    with closing(host), closing(Connection.join("ABC123", "Guest", host.bound)) as guest:
        exchange(
            [host, guest],
            lambda: all(each.end.peer and each.end.peer.lobby.terms for each in (host, guest)),
        )
        yield host, guest


def exchange(connections, until=lambda: False):
    for _ in range(3000):
        for connection in connections:
            connection.receive()
            if connection.end.peer:
                connection.end.peer.step()
            connection.send()
        if until():
            return
        time.sleep(0.002)
    pytest.fail("nothing came of it")


def test_two_programs_play_a_match_and_agree_on_it(start, tmp_path):
    bot = tmp_path / "hide.py"
    bot.write_text("def move(view):\n    return -1\n")
    changes = [f"--set={rule}" for rule in SHORT_GAME]
    host = start("host", *LOOPBACK, "--port", "0", *UNATTENDED, "--json", *changes)
    address = host.stderr.readline().split()[2]
    guest = start("join", address, *UNATTENDED, "--player", str(bot), "--json")
    left, right = (json.loads(each.communicate(timeout=60)[0]) for each in (host, guest))
    assert (host.returncode, guest.returncode, sum(left["score"])) == (0, 0, 1)
    assert all(left[key] == right[key] for key in ("winner", "score", "ticks", "checksum"))
    assert {"rollbacks", "stalled_ticks"} <= left.keys()


@pytest.mark.slow
def test_both_print_the_result_when_the_guest_crashes_on_the_winning_tick_and_rejoins(start):
    changes = [f"--set={rule}" for rule in SHORT_GAME]
    host = start("host", *LOOPBACK, "--port", "0", *UNATTENDED, "--json", *changes)
    join = ["join", host.stderr.readline().split()[2], *UNATTENDED, "--json"]
    crashed = subprocess.run([sys.executable, "-c", CRASH_ON_THE_WINNING_TICK, *join], timeout=60)
    assert crashed.returncode == 9
    guest = start(*join)
    left, right = (json.loads(each.communicate(timeout=60)[0]) for each in (host, guest))
    assert (host.returncode, guest.returncode, sum(left["score"])) == (0, 0, 1)
    assert all(left[key] == right[key] for key in ("winner", "score", "ticks", "checksum"))


def test_a_host_still_has_the_last_match_to_report_after_its_guest_has_gone(pair):
    host, _guest = pair
    assert host.last_to_play is None
    peer = host.end.peer
    peer.lobby.get_ready()
    peer.begin(Session(peer.next_match(), Still(), Still()))
    host.wait_again()
    assert host.last_to_play is peer


def test_a_port_in_use_is_named(capsys, monkeypatch):
    monkeypatch.setattr(Connection, "receive", None)  # fail, rather than wait for ever
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        assert main(["host", *LOOPBACK, "--port", str(port), *UNATTENDED]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_person_needs_a_window(capsys):
    assert main(["host", *LOOPBACK, "--no-window"]) == 2
    assert "say who plays" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["127.0.0.1", "--code", "abc"], "six letters or digits"),
        (["127.0.0.1:70000", "--code", "abc123"], "from 1 to 65535"),
        (["::1", "--code", "abc123"], "IPv4"),
    ],
)
def test_bad_arguments(arguments, message, capsys):
    with pytest.raises(SystemExit):
        main(["join", *arguments])
    assert message in capsys.readouterr().err


def test_on_loopback_nothing_else_is_bound_or_announced(monkeypatch, request):
    monkeypatch.setattr(discovery, "Thread", None)
    assert [each.bound[0] for each in request.getfixturevalue("pair")] == ["127.0.0.1"] * 2


def test_leaving_is_told_at_once(pair):
    host, guest = pair
    guest.close()
    with pytest.raises(NetworkError, match="Guest has left"):
        exchange([host])


def test_a_mismatch_stops_both_ends_and_each_saves_a_report(pair, home):
    for connection in pair:
        peer = connection.end.peer
        peer.lobby.get_ready()
        peer.begin(Session(peer.next_match(), Still(), Still()))
    peer.rollback.confirmed.score = (3, 0)
    running = list(pair)
    while running:
        with pytest.raises(NetworkError, match=r"no longer agree.*mismatches") as caught:
            exchange(running)
        stopped = pair[str(caught.value).endswith("right.json")]
        running.remove(stopped)
        stopped.close()
    files = sorted(home.glob("data/pong/mismatches/*.json"), key=lambda path: "right" in path.name)
    left, right = (json.loads(file.read_text()) for file in files)
    assert (left["seed"], left["checksums"]["0"]) == (right["seed"], right["checksums"]["0"])
    assert left["moves"]["right"][:30] == [0] * 30
    assert left["rules"]["match.points_to_win"] == 7
