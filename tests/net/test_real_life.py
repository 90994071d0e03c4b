"""Rejoining, the lobby, the input delay and the causes that are named, over a simulated link."""

import errno
import json
import socket
import threading
import zlib
from types import SimpleNamespace

import pytest

from benchmarks.link import CODE, SimulatedLink, Weather
from pong import Settings
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.net import discovery
from pong.net.errors import Gone, NetworkError
from pong.net.offers import Offer
from pong.net.packets import BadPacket, Piece
from pong.net.parcels import Inbox, Parcel
from pong.net.udp import Connection
from tests.slow import slow


def playing(seconds=6, weather=None):
    link = SimulatedLink(
        weather, Settings().replace({"points_to_win": 2}), players=("hard", "easy")
    )
    link.run(seconds)
    return link


def in_lobby(weather=None):
    link = SimulatedLink(weather)
    for seat in link.seats:
        seat.update = lambda *_: None
    assert link.run(9, lambda: all(peer and peer.lobby.terms for peer in link.peers))
    return link, *link.peers


@pytest.mark.parametrize("seconds_away", [15, slow(100)])
def test_a_guest_who_crashes_goes_on_from_the_last_confirmed_tick(seconds_away):
    link = playing(weather=Weather(0.1, loss=0.1))
    link.restart_guest(after=seconds_away)
    link.run(seconds_away)
    confirmed = link.host.peer.rollback.confirmed
    tick = confirmed.tick
    checksum = confirmed.checksum()
    assert link.run(
        5, lambda: link.guest.peer and link.guest.peer.rollback and not link.guest.peer.catching_up
    )
    assert link.guest.peer.rollback.checksums.get(tick - tick % 30)
    assert link.finish()
    again = link.offline()
    assert {each.confirmed.checksum() for each in link.rollbacks} == {again.checksum()}
    assert again.checksum() != checksum


def test_a_match_to_resume_has_the_names_that_released_games_expect():
    link = playing(seconds=1)
    link.restart_guest(after=2)
    link.run(2.5)
    data = b"".join(piece.data for piece in link.host.peer.lobby.outbox.parcel.pieces())
    text, _, _moves = zlib.decompress(data).partition(b"\n")
    resumption = json.loads(text)["resumption"]
    assert resumption.keys() == {"terms", "match", "seed", "wins"}
    assert resumption["terms"].keys() == {"gear", "host_side", "best_of"}


def test_after_two_minutes_it_stops_waiting():
    link = playing()
    link.restart_guest(after=999)
    link.run(119)
    with pytest.raises(Gone, match="connection to Guest was lost"):
        link.run(3)


def test_nobody_without_the_code_takes_the_seat():
    link = playing()
    address = link.host.address
    link.restart_guest(after=2, code="WRONG1")
    with pytest.raises(NetworkError, match="code is wrong"):
        link.run(5)
    assert link.host.address == address


def test_packets_from_before_a_rejoin_count_for_nothing():
    link = playing()
    recorded = list(link.sent[1])
    link.restart_guest(after=2)
    link.run(4)
    link.restart_guest(after=99)
    link.run(2)
    peer = link.host.peer
    before = peer.link.rival, peer.link.key, link.host.address
    for packet in recorded:
        link.host.receive(packet, ("guest", 2), link.now)
    assert (peer.link.rival, peer.link.key, link.host.address) == before


def test_the_host_follows_a_guest_whose_address_changes():
    link = playing()
    link.addresses[1] = ("elsewhere", 9)
    link.run(0.1)
    assert link.host.address == ("elsewhere", 9)


def test_any_change_clears_both_ready_marks_and_arrives_as_data():
    link, host, guest = in_lobby(Weather(0.1, jitter=0.03, loss=0.2))
    host.lobby.get_ready()
    link.run(0.5)
    assert (host.lobby.ready, guest.lobby.rival_ready) == (True, True)
    own = PaddleFile(name="mine", deflection={"cone_degrees": 33})
    bricks = [{"start": [200 + number / 0.7, 90 + number / 3], "hits": 1} for number in range(200)]
    guest.lobby.change_offer(paddle=own)
    host.lobby.change_offer(arena=Arena(name="big", bumper=bricks), host_side="right")
    link.run(1.5)
    assert not any(
        (host.lobby.ready, host.lobby.rival_ready, guest.lobby.ready, guest.lobby.rival_ready)
    )
    assert host.lobby.terms.setup.as_data() == guest.lobby.terms.setup.as_data()
    assert guest.lobby.terms.setup.left.deflection.cone_degrees == 33
    assert len(guest.lobby.terms.setup.arena.bumper) == 200


def test_a_change_that_crosses_the_start_comes_too_late():
    link, host, guest = in_lobby(Weather(0.2))
    guest.lobby.get_ready()
    link.run(0.3)
    host.lobby.get_ready()
    guest.lobby.change_offer(paddle=load_content(PaddleFile, "needle"))
    for seat in link.seats:
        del seat.update
    link.run(3)
    assert [each.confirmed.rules.setup.right.name for each in link.rollbacks] == ["standard"] * 2


def test_a_wish_to_start_again_can_be_withdrawn_and_lapses_with_the_match():
    link = playing()
    host, guest = link.peers
    for wish, heard in (
        (host.lobby.get_ready, True),
        (host.lobby.withdraw, False),
        (host.lobby.get_ready, True),
    ):
        wish()
        link.run(0.1)
        assert guest.lobby.rival_ready == heard
    link.finish()
    link.run(0.1)
    assert (host.lobby.ready, guest.lobby.rival_ready) == (False, False)


@pytest.mark.parametrize(
    "text",
    [
        b'{"paddle": {"paddle": {"length": 9000}}}',
        b'{"paddle": {"deflection": {"base_speed": 900}}}',
        b'{"paddle": {"title": "\\u001b[2J"}}',
        b'{"paddle": {}, "rule": "a.py:f"}',
        b" " * 10**7,
    ],
    ids=range(5),
)
def test_an_offer_passes_the_schema_and_limits_of_a_file(text):
    with pytest.raises(ValueError, match=r"error|too large"):
        Parcel.read(1, zlib.compress(text + b"\n"))
    assert Parcel.read(1, zlib.compress(b'{"paddle": {}}\n')).offer == Offer(paddle={})


def test_a_parcel_cannot_claim_more_room_than_its_limit():
    with pytest.raises(BadPacket):
        Inbox(16 * 1024).take(Piece(1, 0, 60_000, b"x"))


@pytest.mark.parametrize(
    ("trip", "fixed", "delay"), [slow(0.02, 0, 2), (0.09, 0, 4), slow(0.3, 0, 6), (0.3, 3, 3)]
)
def test_the_input_delay_follows_the_link_unless_it_is_fixed(trip, fixed, delay):
    link = SimulatedLink(Weather(trip), players=("hard", "hard"))
    link.run(2, lambda: link.host.peer)
    link.host.peer.clock.fixed_delay = fixed
    link.run(5)
    assert link.rollbacks[0].delay == delay


def test_equal_names_are_told_apart():
    link = SimulatedLink()
    link.guest._knock = link.guest._knock._replace(name="HOST")
    link.run(1)
    assert link.host.peer.rival_name == "rival"


def test_a_name_is_looked_up_without_holding_anything_up(monkeypatch):
    answer = threading.Event()

    def slow(name):
        answer.wait(9)
        raise socket.gaierror(socket.EAI_AGAIN, "no answer")

    monkeypatch.setattr(socket, "gethostbyname", slow)
    guest = Connection.join(CODE, "Bo", ("den.local", 1))
    guest.receive()
    guest.send()
    answer.set()
    guest._name_lookup.exception(9)
    with pytest.raises(NetworkError, match="no name server answers"):
        guest.receive()
    guest.close()


@pytest.mark.parametrize(
    ("number", "cause"), [(errno.ENETUNREACH, "offline"), (errno.EHOSTUNREACH, "Local Network")]
)
def test_packets_that_cannot_leave_are_not_blamed_on_the_host(monkeypatch, number, cause):
    def refuse(*_):
        raise OSError(number, "refused")

    guest = Connection.join(CODE, "Bo", ("127.0.0.1", 9))
    clock = iter([0, 0, 9, 9])
    monkeypatch.setattr(socket.socket, "sendto", refuse)
    monkeypatch.setattr("pong.net.udp.time", SimpleNamespace(perf_counter=lambda: next(clock)))
    guest.receive()
    guest.send()
    with pytest.raises(NetworkError, match=cause):
        guest.receive()
    guest.close()


def test_an_ipv6_address_is_named_as_one():
    with pytest.raises(NetworkError, match="only IPv4"):
        Connection.host(CODE, "Ada", Settings(), "::")


def test_adapters_that_are_down_or_unset_are_passed_over(monkeypatch):
    pairs = [("10.0.0.2", 24), ("10.1.0.2", 255), ("10.2.0.2", 24)]
    ips = [SimpleNamespace(ip=ip, network_prefix=prefix, is_IPv4=True) for ip, prefix in pairs]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(discovery, "_is_up", lambda interface: str(interface.ip) != "10.2.0.2")
    assert list(map(str, discovery._interfaces("0.0.0.0"))) == ["10.0.0.2/24"]


def test_a_game_is_listed_only_while_it_answers(monkeypatch):
    host = Connection.host(CODE, "Ada", Settings(), "127.0.0.1", 0)
    browser = discovery.Browser()
    game = discovery.HostedGame("Ada", *host.bound)
    browser._announced["game"] = [game]
    probe = threading.Thread(target=browser._each_round)
    monkeypatch.setattr(discovery, "_ANSWER_SECONDS", 9)
    assert browser.games == []
    probe.start()
    while probe.is_alive():
        host.receive()
    host.close()
    assert browser.games == [game]
    monkeypatch.setattr(discovery, "_FORGET_SECONDS", -1)
    assert browser.games == []
