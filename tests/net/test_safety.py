"""The handshake, and what strangers and dishonest peers can do. No socket is used."""

import pickle
import zlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.link import ADDRESSES, CODE, SimulatedLink, Weather
from pong import Settings
from pong.net.errors import NetworkError
from pong.net.handshake import Guest, Host
from pong.net.invitation import new_code, parse_code
from pong.net.packets import Answer, BadPacket, Knock, Status, Verdict, Welcome, sign

HOST, GUEST = ADDRESSES
KEY = bytes(range(16))


def knock(host, code, address=GUEST, now=0.0, name="Guest"):
    """The guest after both steps of a handshake, and the host's verdict."""
    guest = Guest(code, name, HOST)
    for step in (0, 1):
        answer = host.receive(guest.packet(now + step), address, now)
        guest.receive(answer, HOST, now)
    return guest, Answer.read(answer).verdict


def playing(seed=0):
    link = SimulatedLink(seed=seed)
    link.run(0.5)
    assert link.rollbacks[0].tick > 40
    return link


@pytest.fixture
def host():
    return Host(CODE, "Host", Settings())


def test_the_guest_gets_the_hosts_rules_and_none_of_its_preferences():
    random = Random(1)
    curves = {
        f"deflection.{name}_curve": [random.random() for _ in range(17)]
        for name in ("angle", "scale")
    }
    rules = curves | {"match.arena": "gates", "accessibility.right_paddle": 150}
    settings = Settings().replace(rules | {"accessibility.game_speed": 50, "sound.volume": 5})
    host = Host(CODE, "日" * 99, settings)
    guest, _ = knock(host, CODE)
    assert (
        guest.peer.settings == host.peer.settings == Settings().replace(rules | {"arena": "open"})
    )
    assert host.offer.arena.name == "gates"  # which travels as data
    assert guest.peer.rival_name == "日" * 14


def test_the_code_never_crosses_the_wire():
    assert not any(CODE.encode() in packet.upper() for sent in playing().sent for packet in sent)


def test_codes():
    codes = {new_code() for _ in range(50)}
    assert len(codes) > 45
    assert all(parse_code(code.lower()) == code and not set(code) & set("01OIL") for code in codes)
    for text in ("", "ABC12", "ABC1234", "ABC 12", "ÄBC123"):
        with pytest.raises(ValueError, match="six letters or digits"):
            parse_code(text)


def test_a_wrong_code_is_told_so_and_the_right_one_still_works(host):
    guest, _ = knock(host, "AAAAAA")
    with pytest.raises(NetworkError, match="code is wrong"):
        guest.update(0)
    assert host.peer is None
    assert knock(host, CODE)[0].peer


def test_a_third_player_is_told_that_the_game_is_full(host):
    knock(host, CODE)
    third, _ = knock(host, CODE, ("third", 3))
    third.update(0)  # it tries for a moment, in case the seat is about to come free
    with pytest.raises(NetworkError, match="full"):
        third.update(3)
    assert host.address == GUEST


def test_another_rules_version_is_refused(host):
    guest = Guest(CODE, "Guest", HOST, KEY)
    newer = Knock(KEY, bytes(16), "Guest", (1, 999)).pack(b"")
    guest.receive(host.receive(newer, GUEST, 0), HOST, 0)
    with pytest.raises(NetworkError, match="another version"):
        guest.update(0)


def test_no_answer_is_reported_after_five_seconds():
    link = SimulatedLink(Weather(loss=1))
    with pytest.raises(NetworkError, match="No answer from host:1"):
        link.run(6)
    assert link.now == pytest.approx(5, abs=0.05)


def test_an_address_gets_three_guesses_in_ten_seconds(host):
    verdicts = [knock(host, code, ("a", n))[1] for n, code in enumerate([*["AAAAAA"] * 3, CODE])]
    assert verdicts == [Verdict.WRONG_CODE] * 3 + [Verdict.TOO_MANY_GUESSES]
    assert knock(host, "AAAAAA", ("b", 1))[1] == Verdict.WRONG_CODE
    assert knock(host, CODE, ("a", 1), now=10.1)[1] == Verdict.WELCOME


def test_a_knock_sent_again_is_one_guess(host):
    guest, _ = knock(host, "AAAAAA")
    for now in range(2, 8):
        host.receive(guest.packet(now), GUEST, 0)
    assert knock(host, CODE)[1] == Verdict.WELCOME


def test_many_addresses_get_thirty_guesses_and_leave_nothing_more_behind(host):
    verdicts = [knock(host, "AAAAAA", (f"a{n}", 1))[1] for n in range(100)]
    size = len(pickle.dumps(host))
    for n in range(300):
        knock(host, "AAAAAA", (f"b{n}", 1))
    assert (verdicts.count(Verdict.WRONG_CODE), len(pickle.dumps(host))) == (30, size)


def test_a_recorded_knock_opens_no_other_game_and_works_from_no_other_address(host):
    guest = Guest(CODE, "Guest", HOST)
    guest.receive(host.receive(guest.packet(0), GUEST, 0), HOST, 0)
    proof = guest.packet(1)
    later = Host(CODE, "Host", Settings())
    later.receive(proof, GUEST, 0)
    host.receive(proof, ("elsewhere", 2), 0)
    assert (later.peer, host.peer) == (None, None)


def test_a_name_stays_plain_text(host):
    guest = Guest(CODE, "", HOST)
    guest._knock = guest._knock._replace(name="\x1b[2J\u202e[b]x\n")
    for now in (0, 1):
        guest.receive(host.receive(guest.packet(now), GUEST, 0), HOST, 0)
    assert host.peer.rival_name == "[2J[b]x"


@pytest.mark.parametrize(
    "rules", [{"ball.radius": 1e9}, {"sound.volume": 100}, {"rule": "a.py:f"}, {"match.wind": 1}]
)
def test_rules_that_the_schema_refuses_start_no_game(host, rules):
    guest = Guest(CODE, "Guest", HOST)
    guest.receive(host.receive(guest.packet(0), GUEST, 0), HOST, 0)
    welcome = Welcome(name="Host", rules=rules).pack(guest._key)
    guest.receive(Answer(guest._knock.nonce, Verdict.WELCOME, welcome).pack(), HOST, 0)
    with pytest.raises(NetworkError, match="another version"):
        guest.update(0)
    assert guest.peer is None


@pytest.mark.parametrize(
    "text",
    [b" " * 500_000 + b'{"name":"","rules":{}}', b"[" * 8000, b'{"name":1,"rules":{}}', b"\xff"],
    ids=["huge", "deep", "type", "bytes"],
)
def test_a_signed_welcome_must_still_fit_the_schema(text):
    with pytest.raises(BadPacket):
        Welcome.read(KEY, sign(KEY, zlib.compress(text)))


def test_packets_that_are_damaged_mirrored_or_from_another_game_change_nothing():
    link = playing()
    other = playing(seed=1)
    other.run(0.5)
    fresh = link.guest.packet(1001)
    flipped = [
        fresh[:n] + bytes([fresh[n] ^ 1 << bit]) + fresh[n + 1 :]
        for n in range(len(fresh))
        for bit in range(8)
    ]
    before = link.host.peer.link.rival
    for packet in [*flipped, fresh[:-1], fresh + b"\0", link.host.packet(9), other.sent[1][-1]]:
        assert link.host.receive(packet, GUEST, 0) is None
    assert link.host.peer.link.rival is before
    link.host.receive(fresh, GUEST, 0)
    assert link.host.peer.link.rival is not before


def test_a_recorded_packet_sent_again_is_dropped():
    link = playing()
    before = link.host.peer.link.rival
    for packet in link.sent[1][:-2]:
        link.host.receive(packet, GUEST, link.now)
    assert link.host.peer.link.rival is before


@pytest.mark.parametrize(
    "lie",
    [
        {"received": 10**6},
        {"first": 10**6},
        {"moves": (-128,)},
        {"moves": (0,) * 65},
        {"goodbye": 9},
    ],
)
def test_a_peer_that_signs_nonsense_is_not_heard(lie):
    link = playing()
    before = link.host.peer.link.rival
    packet = before._replace(sequence=10**6, **lie).pack(link.guest.peer.link._my_key)
    link.host.receive(packet, GUEST, 0)
    assert link.host.peer.link.rival is before


def test_a_peer_cannot_fill_memory_with_moves_for_the_future():
    link = playing()
    peer = link.host.peer
    end = link.rollbacks[0]
    for n in range(100):
        status = peer.link.rival._replace(
            sequence=10**6 + n, first=len(end.theirs), moves=(1,) * 30
        )
        link.host.receive(status.pack(link.guest.peer.link._my_key), GUEST, 0)
    assert len(end.theirs) <= len(end.mine) + 64


def mangled(packet, random):
    data = bytearray(packet)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(min(len(data), 110) + 1)
        data[at : at + random.choice((0, 1, 1, 1, 9))] = random.randbytes(random.choice((0, 1, 1)))
    return bytes(data)


def test_fuzzed_packets_break_nothing_and_get_no_larger_reply(host):
    link = playing()
    random = Random(18)
    replies = 0
    real = [packet for sent in link.sent for packet in sent[:6]]
    waiting = Guest(CODE, "Guest", HOST, link.guest._knock.nonce)
    for _ in range(5000):
        noise = random.randbytes(random.choice((0, 1, 22, 70, 1200, 1201)))
        packet = mangled(random.choice(real), random) if random.random() < 0.9 else noise
        for end in (host, waiting, *link.ends):
            reply = end.receive(packet, ("stranger", 9), 0) or b""
            assert len(reply) <= len(packet)
            replies += bool(reply)
    assert (host.peer, replies > 100) == (None, True)
    link.run(0.5)
    assert link.rollbacks[0].confirmed.tick > 100


def test_fuzzed_packets_with_a_true_mac_at_worst_end_the_game_with_a_message():
    random = Random(18)
    ended = 0
    for seed in range(8):
        link = playing(seed)
        peer = link.host.peer
        key = link.guest.peer.link._my_key
        for n in range(300):
            body = peer.link.rival._replace(goodbye=0).pack(key)[4:-16]
            packet = sign(key, (10**6 + n).to_bytes(4) + mangled(body, random))
            link.host.receive(packet, GUEST, link.now)
            try:
                peer.update(link.now)
            except NetworkError:
                ended += 1
            peer.step()
            assert peer.packet(link.now + n + 1)
    assert ended


@given(st.lists(st.integers(-127, 127), max_size=64), st.integers(0, 2**32 - 1), st.booleans())
def test_a_status_is_read_as_it_was_written(moves, number, paused):
    status = Status(number, 1, 2, paused, 0, number, 3, lead=-5, first=number, moves=tuple(moves))
    assert Status.read(KEY, status.pack(KEY)) == status
