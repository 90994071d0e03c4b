"""Whether the paddles, rivals, arenas and the Tour are fair, and play as they say.

python -m benchmarks.cast [PART ...] [--matches N], where a part is one of the functions below.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, groupby
from pathlib import Path
from statistics import fmean

from benchmarks.balance import survey, tally
from benchmarks.players import PLAYERS
from pong import Computer, Match, Settings
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.reading import every, load_content
from pong.content.tours import Tour
from pong.match.events import Bounced, PickedUp, Returned
from pong.physics.ball import Ball
from pong.physics.deflection import deflect
from pong.physics.vector import Vec2
from pong.players.aim import Stroke
from pong.players.levels import Level
from pong.players.roster import make_player
from pong.players.sight import SHOT_KINDS, ShotFacts, arrival, path_of
from pong.session.session import Session
from pong.study.simulation import Fixture

# The misjudgement, in px, of a modelled person who is about even with each rival.
FAIR_MATCH = {
    "tortoise": 420,
    "crab": 130,
    "piston": 260,
    "magpie": 115,
    "bat": 75,
    "heron": 110,
    "mantis": 80,
    "oracle": 28,
}
PRIZES = [("bell", "heron"), ("wall", "mantis"), ("hammer", "mantis")]
SNIPER = str(Path(__file__).parents[1] / "examples/bots/sniper.py")


def duel(job):
    """One match, with the first player on the left for even seeds. Its points come first."""
    players, paddles, changes, seed = job
    order = -1 if seed % 2 else 1
    sides = dict(zip(("paddle.left", "paddle.right"), paddles[::order], strict=True))
    outcome = Fixture(Settings().replace(changes | sides), *players[::order], seed).play()
    return *outcome.score[::order], outcome.seconds


def series(pool, matches, first, second, paddles=("standard", "standard"), **changes):
    """The first player's share of the wins, and the mean length of a match in minutes."""
    jobs = [((first, second), paddles, changes, seed) for seed in range(matches)]
    results = list(pool.map(duel, jobs, chunksize=5))
    return fmean(mine > theirs for mine, theirs, _ in results), fmean(r[2] for r in results) / 60


def paddles(pool, matches):
    print("| Paddle | Between hard computers | Between middling aimers |\n|---|---|---|")
    for paddle in every(PaddleFile)[1:]:
        shares = [
            series(pool, matches, PLAYERS[name], PLAYERS[name], (paddle.name, "standard"))[0]
            for name in ("hard", "middling aimer")
        ]
        print("| {} | {:.0%} | {:.0%} |".format(paddle.name, *shares), flush=True)


def pairs(pool, matches):
    names = [paddle.name for paddle in every(PaddleFile)]
    for player in ("hard", "middling aimer"):
        beaten = Counter()
        for pair in combinations(names, 2):
            share, _ = series(pool, matches // 5, PLAYERS[player], PLAYERS[player], pair)
            beaten.update({pair[0]: share > 0.5, pair[1]: share < 0.5})
        print(f"{player}: of the other seven, each beat {dict(beaten)}", flush=True)


def habit_counts(job):
    """Of a player's shots: how many there were, and how many of each kind."""
    level, paddle, seed = job
    match = Match(Settings().replace({"paddle.right": paddle}), seed)
    session = Session(match, PLAYERS["good aimer"]("left", seed), Computer(level, "right", seed))
    counts, flying, last_hit_at = Counter(), {}, 360
    while not session.over:
        for event in session.step():
            if isinstance(event, PickedUp):
                counts.update(all_pickups=1, pickups=event.side == "right")
            elif isinstance(event, Bounced) and event.ball in flying:
                flying[event.ball] = flying[event.ball]._replace(bounces=1)
            elif isinstance(event, Returned) and event.side == "right":
                pace = event.velocity.length / 480
                flying[event.ball] = ShotFacts(pace, 0, 0, event.motion, last_hit_at)
                counts.update(returns=1, blocks=abs(event.shot.offset) < 1 / 3)
            elif isinstance(event, Returned):
                last_hit_at = session.view.me.centre_y
                if shot := flying.pop(event.ball, None):
                    shot = shot._replace(landing=event.position.y)
                    counts.update(
                        shots=1, **{kind: is_it(shot) for kind, is_it in SHOT_KINDS.items()}
                    )
    return counts


class Person(Computer):
    """Takes the ball anywhere within 0.7 of the middle, unless it can play one kind of shot."""

    def __init__(self, misjudgement, kind, side, seed):
        super().__init__(Level(0.22, misjudgement, 0.5, scatter=0.7, steady=True), side, seed)
        self.kind = kind

    def _aim(self, view, ball, coming):
        me, rival = view.paddles[:: 1 if self.side == "left" else -1]

        def is_that_kind(offset):
            shot = deflect(offset, ball.velocity, me.deflection).velocity * view.rules.speedup(
                view.rally
            )
            start = Vec2(me.face_x + 9 * me.forward, coming.y)
            landing = arrival(path_of(Ball(start, shot), view, self._layout), 9, rival)
            fits = (
                landing
                and me.length / 2 <= coming.y + offset * me.length / 2 <= 720 - me.length / 2
            )
            return bool(fits) and SHOT_KINDS[self.kind](ShotFacts(shot.length / 480, *landing[1:]))

        offsets = [step / 20 for step in range(-14, 15)] if self.kind != "none" else []
        runs = [list(run) for good, run in groupby(offsets, is_that_kind) if good]
        return Stroke(fmean(max(runs, key=len))) if runs else None


def rivals(pool, matches):
    print("| Rival | Habit | Its share | Other rivals' | Weakness | Wins, playing on it | Not |")
    print("|---|---|---|---|---|---|---|")
    counts = {}
    for rival in every(Rival):
        jobs = [(Level.of(rival), rival.paddle, seed) for seed in range(matches // 10)]
        counts[rival] = sum(pool.map(habit_counts, jobs), Counter())
    for rival, own in counts.items():
        level, others = Level.of(rival), sum(counts.values(), Counter()) - own
        habit = level.habit if level.habit != "none" else "pickups" if level.greed else "blocks"
        whole = {"pickups": "all_pickups", "blocks": "returns"}.get(habit, "shots")
        shares = [each[habit] / each[whole] for each in (own, others)]
        people = [
            partial(Person, FAIR_MATCH[rival.name], kind) for kind in (level.weakness, "none")
        ]
        wins = [
            series(pool, matches, person, partial(Computer, rival.name))[0] for person in people
        ]
        row = "| {} | {} | {:.0%} | {:.0%} | {} | {:.0%} | {:.0%} |"
        print(row.format(rival.name, habit, *shares, level.weakness, *wins), flush=True)


def arenas(pool, matches):
    print("| Arena | Aimer over blocker | Came back | In the survey | Left wins | Longest point |")
    print("|---|---|---|---|---|---|")
    for arena in every(Arena)[4:]:  # balance.py has the first four
        wins, _ = series(
            pool, matches, PLAYERS["good aimer"], PLAYERS["good blocker"], arena=arena.name
        )
        jobs = [("good aimer", {"arena": arena.name}, seed) for seed in range(matches // 2)]
        results = list(pool.map(tally, jobs))
        total, longest = sum(results, Counter()), max(each["longest"] for each in results)
        back = total["came back"] / total["strong shots"]
        left = total["left goals"] / total["goals"]
        row = (
            f"{wins:.0%} | {back:.0%} | {survey(arena.name)[0]:.0%} "
            f"| {left:.0%} of goals | {longest:.0f} s"
        )
        print(f"| {arena.name} | {row} |", flush=True)


def at_stop(pool, matches, player, stop, mercy, paddle="standard"):
    rival = load_content(Rival, stop.rival)
    computer = partial(Computer, Level.of(rival, mercy))
    rules = {"arena": stop.arena, "points_to_win": stop.points}
    return series(pool, matches, PLAYERS[player], computer, (paddle, rival.paddle), **rules)


def tour(pool, matches):
    stops, minutes = load_content(Tour, "tour").stop, 0
    print(
        "A beginner beats the first: "
        f"{at_stop(pool, matches, 'beginner', stops[0], stops[0].mercy)[0]:.0%}"
    )
    for stop in stops:
        wins, length = at_stop(pool, matches, "good aimer", stop, stop.mercy)
        minutes += length / wins
        print(f"A good aimer beats {stop.rival}: {wins:.1%}, in {length:.1f} minutes", flush=True)
    print(f"With its rematches, the Tour takes it {minutes:.0f} minutes of play")


def prizes(pool, matches):
    """Whether a paddle that has been won helps against a later rival."""
    stops = {stop.rival: stop for stop in load_content(Tour, "tour").stop}
    for paddle, rival in PRIZES:
        wins = [
            at_stop(pool, matches, "good aimer", stops[rival], stops[rival].mercy, each)[0]
            for each in (paddle, "standard")
        ]
        print("Against {}, {} wins {:.0%} and standard {:.0%}".format(rival, paddle, *wins))


def champion(pool, matches):
    rivals = {
        "sniper": partial(make_player, SNIPER),
        "a flawless blocker": partial(Computer, Level(0, 0, recovery=1, scatter=0)),
    }
    for name, rival in rivals.items():
        print(
            (
                f"champion beats {name}: "
                f"{series(pool, matches // 4, PLAYERS['champion'], rival)[0]:.0%}"
            ),
            flush=True,
        )
    for name, level in (("tortoise", "beginner"), ("oracle", "expert")):
        print(
            f"{name} beats {level}: "
            f"{series(pool, matches // 2, partial(Computer, name), PLAYERS[level])[0]:.0%}"
        )


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (paddles, pairs, rivals, arenas, tour, prizes, champion)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--matches", type=int, default=200)
    options = parser.parse_args()
    with ProcessPoolExecutor() as workers:
        for part in options.parts:
            parts[part](workers, options.matches)
