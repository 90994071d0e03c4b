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

STRONG = 1.8  # a scale


def tally(job):
    """Counts of what happened in one match between two players of a kind."""
    name, changes, seed = job
    players = (PLAYERS[name](side, seed) for side in ("left", "right"))
    session, counts = Session(Match(Settings().replace(changes), seed), *players), Counter()
    strong, began = {}, 0  # the side that hit each ball, if the shot was a strong one
    while not session.over:
        before = session.view
        for event in session.step():
            crowded = len(before.balls) > 1
            if isinstance(event, Returned | Scored):
                scored = isinstance(event, Scored)
                counts["arrivals in multiball"] += crowded
                counts["goals in multiball"] += crowded and scored
                if hitter := strong.pop(event.ball, None):
                    counts["strong shots"] += 1
                    counts["came back"] += (event.side == hitter) != scored
            if isinstance(event, Returned) and event.shot.scale >= STRONG:
                strong[event.ball] = event.side
            elif isinstance(event, Scored):
                counts.update(
                    {
                        "goals": 1,
                        "left goals": event.side == "left",
                        "overtime": before.overtime > 0,
                    }
                )
                counts["longest"] = max(counts["longest"], (event.tick - began) * TICK)
            elif isinstance(event, PickedUp):
                counts["had multiball"] |= event.kind == "multiball"
            elif isinstance(event, Bounced):
                counts["balls met"] |= event.off == "ball"
            if isinstance(event, Served | Scored):
                began = event.tick
    return counts


def survey(arena):
    """Of strong shots from all over the left paddle's line: the share that come back, and the
    share that a bumper gets across at least a tenth sooner than the open court would."""
    match, counts = Match(Settings().replace({"match.arena": arena})), Counter()
    for offset in (step / 40 for step in range(-40, 41)):
        shot = deflect(offset, Vec2(-480, 0), match.rules.deflection)
        for y in range(20, 701, 8) if shot.scale >= STRONG else ():
            path = trace(
                Ball(Vec2(65, y), shot.velocity),
                match.layout.scenery,
                65,
                1215,
                30,
                match.layout.lives,
            )
            across, open_court = path[-1].x > 1214, 1150 / shot.velocity.x
            counts.update(
                all=1, back=not across, banked=across and path[-1].time < 0.9 * open_court
            )
    return counts["back"] / counts["all"], counts["banked"] / counts["all"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    matches = parser.parse_args().matches

    def play(name, changes, count):
        return list(pool.map(tally, [(name, changes, seed) for seed in range(count)]))

    def share(results, part, whole=None):
        total = sum(results, Counter())
        return f"{total[part] / (total[whole] if whole else len(results)):.1%}"

    with ProcessPoolExecutor() as pool:
        for name in ("good aimer", "middling aimer"):
            results = play(name, {}, matches)
            print(
                f"{name}s: multiball in {share(results, 'had multiball')} of matches, balls met in "
                f"{share(results, 'balls met')}; of points, multiball decided "
                f"{share(results, 'goals in multiball', 'goals')} and "
                f"{share(results, 'overtime', 'goals')} went to overtime"
            )
        for model in SCHEMA["deflection.model"].choices:
            results = play("flawless", {"deflection.model": model}, max(1, matches // 20))
            print(
                f"flawless, {model}: missed "
                f"{share(results, 'goals in multiball', 'arrivals in multiball')} of balls in "
                f"multiball; longest point {max(each['longest'] for each in results):.0f} s"
            )


if __name__ == "__main__":
    main()
