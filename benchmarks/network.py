"""Rollback over a simulated link: many bad links, one ordinary one, and the cost of a rollback."""

import argparse
import time
from random import Random
from statistics import median

from benchmarks.link import Link, Weather
from pong import Ball, Match, Settings, Vec2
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
    """A quarter of the links have the worst of everything."""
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


def play_in_bad_weather(seed):
    random = Random(seed)
    arena = random.choice(("open", "pillars", "gates", "pinball"))
    link = Link(
        bad_weather(random),
        Settings().replace(SHORT | {"match.arena": arena}),
        seed,
        ("hard", "hard"),
    )
    assert link.finish(), f"seed {seed} hung"
    offline = link.offline()
    assert offline.winner
    for end in link.rollbacks:
        assert end.confirmed.checksum() == offline.checksum(), f"seed {seed} differs"
    return link


def bad_links(matches):
    ticks = rollbacks = returns = 0
    for seed in range(matches):
        ends = play_in_bad_weather(seed).rollbacks
        ticks += ends[0].tick
        returns += sum(ends[0].session.statistics.rallies)
        rollbacks += sum(end.rollbacks for end in ends)
    print(
        f"{matches} matches, {ticks} ticks, {returns} returns, {rollbacks} rollbacks: "
        "no mismatch and no hang, and both ends agree with the offline run"
    )


def ordinary_link():
    print("| Updates a second | Ticks | Stalled | KB/s | Rollbacks, host / guest | Ping |")
    print("|---|---|---|---|---|---|")
    for rate in (60, 99, 120):  # 99 sends the most packets
        weather = Weather(0.12, jitter=0.01, loss=0.08, drift=0.01, frames=(1 / rate, 1 / rate))
        link = Link(weather, seed=rate, players=("normal", "normal"))
        assert link.finish(1200)
        host, guest = link.rollbacks
        stalled = max(host.stalled_ticks, guest.stalled_ticks) / host.tick
        print(
            f"| {rate} | {host.tick} | {stalled:.2%} | {link.bytes_a_second() / 1000:.1f} "
            f"| {host.rollbacks} / {guest.rollbacks} | {link.host.peer.ping:.0f} ms |"
        )
        assert stalled < 0.01
        assert link.bytes_a_second() < 12_000


def twelve_balls(seed):
    match, random = Match(seed=seed), Random(seed)
    places = [Vec2(400 + 160 * (n % 4), 160 + 200 * (n // 4)) for n in range(12)]
    match.serve(*(Ball(at, Vec2(900, 0).rotated(random.uniform(0, 360)), 9) for at in places))
    return match


def cost_of_a_rollback():
    """Beside the same ticks in a plain loop."""
    ours, plain = [], []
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
    bad_links(matches)
