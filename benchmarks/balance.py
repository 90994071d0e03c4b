"""Whether multiball is a test of skill, and whether every point ends."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.players import PLAYERS
from pong import Ball, Match, Settings, Vec2, deflect
from pong.match.events import Bounced, PickedUp, Returned, Scored, Served
from pong.physics.path import trace
from pong.physics.world import TICK
from pong.session.session import Session
from pong.settings.schema import SCHEMA

STRONG = 1.8  # the least scale of a strong shot
LEFT_X = 65  # where the centre of a ball is as the left paddle hits it
RIGHT_X = 1215


def tally(job):
    """Play one match between two players of a kind, and return counts of what happened."""
    name, changes, seed = job
    match = Match(Settings().replace(changes), seed)
    session = Session(match, PLAYERS[name]("left", seed), PLAYERS[name]("right", seed))
    counts = Counter()
    strong_hitters = {}  # by ball, the side that hit it, if the shot was a strong one
    point_began = 0
    while not session.over:
        before = session.view
        for event in session.step():
            if isinstance(event, Returned | Scored):
                count_arrival(counts, event, before, strong_hitters.pop(event.ball, None))
            if isinstance(event, Returned) and event.shot.scale >= STRONG:
                strong_hitters[event.ball] = event.side
            elif isinstance(event, Scored):
                count_goal(counts, event, before, seconds=(event.tick - point_began) * TICK)
            elif isinstance(event, PickedUp) and event.kind == "multiball":
                counts["had multiball"] = 1
            elif isinstance(event, Bounced) and event.off == "ball":
                counts["balls met"] = 1
            if isinstance(event, Served | Scored):
                point_began = event.tick
    return counts


def count_arrival(counts, event, view, strong_hitter):
    """Count a ball that has reached either end, whether it was returned or scored."""
    scored = isinstance(event, Scored)
    if len(view.balls) > 1:
        counts["arrivals in multiball"] += 1
        if scored:
            counts["goals in multiball"] += 1
    if strong_hitter:
        counts["strong shots"] += 1
        # A goal's side is the one that scored, and a return's side is the one that hit it.
        at_hitters_end = event.side != strong_hitter if scored else event.side == strong_hitter
        if at_hitters_end:
            counts["came back"] += 1


def count_goal(counts, goal, view, seconds):
    counts["goals"] += 1
    if goal.side == "left":
        counts["left goals"] += 1
    if view.overtime > 0:
        counts["overtime"] += 1
    counts["longest"] = max(counts["longest"], seconds)


def survey(arena):
    """Trace strong shots from all along the left paddle's line, and return two shares of them.

    The first is those that come back. The second is bank shots: those that a bumper gets across
    at least a tenth sooner than the open court would.
    """
    match = Match(Settings().replace({"match.arena": arena}))
    layout = match.layout
    counts = Counter()
    for step in range(-40, 41):
        shot = deflect(step / 40, Vec2(-480, 0), match.rules.deflection)
        if shot.scale < STRONG:
            continue
        open_court_seconds = (RIGHT_X - LEFT_X) / shot.velocity.x
        for y in range(20, 701, 8):
            ball = Ball(Vec2(LEFT_X, y), shot.velocity)
            end = trace(ball, layout.scenery, LEFT_X, RIGHT_X, 30, layout.lives)[-1]
            counts["all"] += 1
            if end.x <= RIGHT_X - 1:
                counts["back"] += 1
            elif end.time < 0.9 * open_court_seconds:
                counts["banked"] += 1
    return counts["back"] / counts["all"], counts["banked"] / counts["all"]


def play(pool, name, changes, matches):
    """Return the tally of each of a number of seeded matches."""
    return list(pool.map(tally, [(name, changes, seed) for seed in range(matches)]))


def report_aimers(pool, matches):
    for name in ("good aimer", "middling aimer"):
        total = sum(play(pool, name, {}, matches), Counter())
        print(
            f"{name}s: multiball in {total['had multiball'] / matches:.1%} of matches, "
            f"balls met in {total['balls met'] / matches:.1%}; of points, "
            f"multiball decided {total['goals in multiball'] / total['goals']:.1%} and "
            f"{total['overtime'] / total['goals']:.1%} went to overtime"
        )


def report_flawless_players(pool, matches):
    for model in SCHEMA["deflection.model"].choices:
        results = play(pool, "flawless", {"deflection.model": model}, matches)
        total = sum(results, Counter())
        missed = total["goals in multiball"] / total["arrivals in multiball"]
        longest = max(each["longest"] for each in results)
        print(
            f"flawless, {model}: missed {missed:.1%} of balls in multiball; "
            f"longest point {longest:.0f} s"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches
    with ProcessPoolExecutor() as pool:
        report_aimers(pool, matches)
        report_flawless_players(pool, max(1, matches // 20))


if __name__ == "__main__":
    main()
