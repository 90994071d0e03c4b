"""Rollback over a simulated link: many bad links, one ordinary one, and the cost of a rollback."""

import argparse
import time
from random import Random
from statistics import median

from benchmarks.link import SimulatedLink, Weather
from pong import Ball, Match, Settings, Vec2
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile
from pong.content.listing import every
from pong.net.offers import Offer
from pong.net.rollback import INPUT_DELAY, MOST_PREDICTED, Rollback
from pong.players.player import Still
from pong.session.session import Session

SHORT = {
    "match.points_to_win": 2,
    "match.countdown_seconds": 0.5,
    "deflection.base_speed": 900,
    "power_ups.every_seconds": 1,
}


def bad_weather(random):
    """Return a random bad link. A quarter of them have the worst of everything."""
    worst = random.random() < 0.25
    trip, jitter, loss, copies = (1 if worst else random.random() for _ in range(4))
    cut = random.uniform(0, 3)
    return Weather(
        round_trip=0.25 * trip,
        jitter=0.04 * jitter,
        loss=0.2 * loss,
        copies=0.1 * copies,
        cuts=((cut, cut + 2),) if worst or random.random() < 0.5 else (),
        drift=random.choice((-0.01, 0.01)),
        frames=tuple(1 / random.choice((30, 60, 75, 144)) for _ in range(2)),
    )


def play_in_bad_weather(seed, rules=SHORT):
    """Play and check one match on a bad link, with any paddles, arena and sides.

    In up to half of the matches the guest crashes and rejoins. The link is returned.
    """
    random = Random(seed)
    link = SimulatedLink(bad_weather(random), Settings().replace(rules), seed, ("hard", "hard"))
    paddles = every(PaddleFile)
    arena = random.choice(every(Arena))
    side = random.choice(("left", "right"))
    link.host.offer = Offer(paddle=random.choice(paddles), arena=arena, host_side=side)
    link.guest.offer = Offer(paddle=random.choice(paddles))
    link.rejoins = 0
    longest_wait = 8 if rules is SHORT else 60
    while random.random() < 0.5:
        link.run(random.uniform(3, longest_wait), until=lambda: _foresees_win(link.host))
        if _has_begun(link.host) and _has_begun(link.guest) and not _foresees_win(link.host):
            link.restart_guest(after=random.uniform(1.5, 5))
            link.rejoins += 1
    assert link.finish(3000), f"seed {seed} hung"
    _check_agreement(link, seed)
    return link


def _has_begun(end):
    return end.peer is not None and end.peer.rollback is not None


def _foresees_win(end):
    return _has_begun(end) and end.peer.rollback.predicted.winner is not None


def _check_agreement(link, seed):
    """Check that both ends' matches agree with an offline run, and that their replays are equal."""
    offline = link.offline()
    assert offline.winner
    for end in link.rollbacks:
        assert end.confirmed.checksum() == offline.checksum(), f"seed {seed} differs"
    hosts, guests = (seat.recorder.replay() for seat in link.seats)
    assert hosts.header == guests.header, f"seed {seed}: the replays' headers differ"
    assert hosts.tracks == guests.tracks, f"seed {seed}: the replays' moves differ"


def bad_links(matches, rules=SHORT):
    """Play many matches in bad weather, and print the totals."""
    ticks = rollbacks = returns = rejoins = 0
    for seed in range(matches):
        link = play_in_bad_weather(seed, rules)
        host, guest = link.rollbacks
        ticks += host.tick
        returns += sum(host.session.statistics.rallies)
        rollbacks += host.rollbacks + guest.rollbacks
        rejoins += link.rejoins
    print(
        f"{matches} matches, {ticks} ticks, {returns} returns, {rollbacks} rollbacks, "
        f"{rejoins} rejoins: no mismatch and no hang, equal replays, and as the offline run"
    )


def ordinary_link():
    """Print the stalls, traffic and rollbacks of a whole match, at each of three frame rates."""
    print("| Updates a second | Ticks | Stalled | KB/s | Rollbacks, host / guest | Ping |")
    print("|---|---|---|---|---|---|")
    for rate in (60, 99, 120):  # 99 sends the most packets
        weather = Weather(0.12, jitter=0.01, loss=0.08, drift=0.01, frames=(1 / rate, 1 / rate))
        link = SimulatedLink(weather, seed=rate, players=("normal", "normal"))
        assert link.finish(1200)
        host, guest = link.rollbacks
        stalled = max(host.stalled_ticks, guest.stalled_ticks) / host.tick
        print(
            f"| {rate} | {host.tick} | {stalled:.2%} | {link.bytes_a_second() / 1000:.1f} "
            f"| {host.rollbacks} / {guest.rollbacks} | {link.host.peer.clock.ping:.0f} ms |"
        )
        assert stalled < 0.01
        assert link.bytes_a_second() < 12_000


def input_delay():
    """Print how far a correction moves the rival's paddle, with the delay left free and fixed."""
    print("| Round trip | Delay | Mean correction, px | At a delay of 2 |\n|---|---|---|---|")
    for trip in (30, 100, 200):
        delay, correction = _delay_and_correction(trip, fixed_delay=0)
        _, correction_at_2 = _delay_and_correction(trip, fixed_delay=2)
        print(f"| {trip} ms | {delay} | {correction:.1f} | {correction_at_2:.1f} |")


def _delay_and_correction(trip_ms, fixed_delay):
    """Play for a minute, and return the host's input delay and its mean correction in px."""
    link = SimulatedLink(Weather(trip_ms / 1000), seed=1, players=("hard", "hard"))
    link.run(0.9, until=lambda: all(link.peers))
    for peer in link.peers:
        peer.clock.fixed_delay = fixed_delay
    link.run(1.2)
    jumps = []

    def note_jump(before, after):
        jumps.append(abs(before.rival.centre_y - after.rival.centre_y))

    host = link.host.peer.rollback
    host.picture.smooth = note_jump
    link.run(60)
    return host.delay, sum(jumps) / max(1, len(jumps))


def catching_up():
    """Print the time that a guest takes to rejoin a ten-minute match, at 100 ms and 5% loss."""
    link = SimulatedLink(
        settings=Settings().replace({"points_to_win": 99}), players=("hard", "hard")
    )
    link.run(600)
    link.weather = Weather(0.1, loss=0.05)
    link.restart_guest(after=2)
    link.run(2)
    began = link.now
    work = time.process_time()
    assert link.run(30, lambda: link.host.peer.running and link.guest.peer)
    print(
        f"Back in {link.now - began:.1f} s of the link's time, "
        f"and {time.process_time() - work:.1f} s of CPU"
    )


def twelve_balls(seed):
    """Return a match with a grid of twelve fast balls, each going its own way."""
    match = Match(seed=seed)
    random = Random(seed)
    places = [Vec2(400 + 160 * (n % 4), 160 + 200 * (n // 4)) for n in range(12)]
    match.serve(*(Ball(at, Vec2(900, 0).rotated(random.uniform(0, 360)), 9) for at in places))
    return match


def cost_of_a_rollback():
    """Print the CPU time of the longest rollback, beside that of the same ticks in a plain loop."""
    ours = []
    plain = []
    for seed in range(300):
        rollback = Rollback(Session(twelve_balls(seed), Still(), Still()), "left")
        for _ in range(INPUT_DELAY + MOST_PREDICTED):
            rollback.step()
        match = rollback.confirmed.copy()
        rollback.receive(INPUT_DELAY, [127])
        start = time.process_time()
        rollback.settle()
        middle = time.process_time()
        for _ in range(MOST_PREDICTED):
            match.step(0, 1)
        ours.append(middle - start)
        plain.append(time.process_time() - middle)
        assert (rollback.rollbacks, len(match.balls)) == (1, 12)
        assert rollback.predicted.checksum() == match.checksum()
    print(
        f"A rollback of {MOST_PREDICTED} ticks with 12 balls: median {median(ours) * 1000:.2f} ms, "
        f"99th percentile {sorted(ours)[296] * 1000:.2f} ms, "
        f"{median(ours) / median(plain):.1f} times the plain ticks"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    matches = parser.parse_args().matches
    cost_of_a_rollback()
    ordinary_link()
    input_delay()
    catching_up()
    bad_links(matches)
    bad_links(matches // 10, rules={})
