"""Whether the paddles, rivals, arenas and the Tour are fair, and play as they say.

python -m benchmarks.cast [PART ...] [--matches N] [--workers N]
A part is `tour` or a function below.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.balance import survey, tally
from benchmarks.players import PLAYERS
from benchmarks.tour import MODELS, Trial, measure, tour
from pong import Computer, Match, Settings
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import load_content
from pong.content.listing import every
from pong.content.tours import Tour
from pong.match.events import Bounced, PickedUp, Returned, Scored
from pong.players.goal_judge import GoalJudge
from pong.players.levels import Level
from pong.players.roster import make_player
from pong.players.sight import SHOT_KINDS, ShotFacts
from pong.session.session import Session
from pong.study.simulation import Fixture

BASE_SPEED = 480  # px/s, at the default settings
PRIZES = [("wall", "heron"), ("fan", "oracle"), ("hammer", "mantis")]
YARDSTICKS = [
    ("beginner", "easy"),
    ("middling aimer", "normal"),
    ("good aimer", "hard"),
    ("good aimer", "good blocker"),
]
SNIPER = str(Path(__file__).parents[1] / "examples/bots/sniper.py")


class Result(NamedTuple):
    """How a number of matches went for the first of two players."""

    wins: float  # as a share of the matches
    minutes: float  # the mean length of a match


def duel(job):
    """Play one match, and return whether the first player won and how many seconds it took.

    The first player is on the left for even seeds, and on the right for odd ones.
    """
    (first, second), (first_paddle, second_paddle), changes, seed = job
    if seed % 2 == 0:
        settings = changes | {"paddle.left": first_paddle, "paddle.right": second_paddle}
        outcome = Fixture(Settings().replace(settings), first, second, seed).play()
        first_points, second_points = outcome.score
    else:
        settings = changes | {"paddle.left": second_paddle, "paddle.right": first_paddle}
        outcome = Fixture(Settings().replace(settings), second, first, seed).play()
        second_points, first_points = outcome.score
    return first_points > second_points, outcome.seconds


def series(pool, matches, first, second, paddles=("standard", "standard"), **changes):
    """Play seeded matches between two players, and return the first one's Result."""
    jobs = [((first, second), paddles, changes, seed) for seed in range(matches)]
    won, seconds = zip(*pool.map(duel, jobs, chunksize=5), strict=True)
    return Result(wins=fmean(won), minutes=fmean(seconds) / 60)


def paddles(pool, matches):
    """Print how often each paddle beats the standard one, between equal players."""
    print("| Paddle | Between hard computers | Between middling aimers |\n|---|---|---|")
    for paddle in every(PaddleFile):
        if paddle.name == "standard":
            continue
        pair = (paddle.name, "standard")
        hard = series(pool, matches, PLAYERS["hard"], PLAYERS["hard"], pair)
        middling = series(pool, matches, PLAYERS["middling aimer"], PLAYERS["middling aimer"], pair)
        print(f"| {paddle.name} | {hard.wins:.0%} | {middling.wins:.0%} |", flush=True)


def pairs(pool, matches):
    """Print how many of the other paddles each paddle beats."""
    names = [paddle.name for paddle in every(PaddleFile)]
    for player in ("hard", "middling aimer"):
        beaten = dict.fromkeys(names, 0)
        for one, other in combinations(names, 2):
            wins = series(pool, matches // 5, PLAYERS[player], PLAYERS[player], (one, other)).wins
            if wins > 0.5:
                beaten[one] += 1
            elif wins < 0.5:
                beaten[other] += 1
        print(f"{player}: of the others, each beat {beaten}", flush=True)


def kinds_of(shot):
    """Return the name of each kind that a shot belongs to."""
    return [kind for kind, is_it in SHOT_KINDS.items() if is_it(shot)]


def habit_counts(job):
    """Play one match, and return counts of the right player's shots, pickups and goals let in."""
    level, paddle, seed = job
    match = Match(Settings().replace({"paddle.right": paddle}), seed)
    session = Session(match, PLAYERS["good aimer"]("left", seed), Computer(level, "right", seed))
    counts = Counter()
    flying = {}  # by ball, the facts of the right player's shots that have yet to land
    last_hit_at = 360  # where the left paddle was at its last return
    judge = GoalJudge()
    while not session.over:
        events = session.step()
        judge.follow(session.view, events)
        for event in events:
            if isinstance(event, Scored) and event.side == "left" and judge.scoring_shot:
                counts["goals"] += 1
                counts.update(f"{kind} goals" for kind in kinds_of(judge.scoring_shot))
            elif isinstance(event, PickedUp):
                counts.update(all_pickups=1, pickups=event.side == "right")
            elif isinstance(event, Bounced) and event.ball in flying:
                flying[event.ball] = flying[event.ball]._replace(bounces=1)
            elif isinstance(event, Returned) and event.side == "right":
                pace = event.velocity.length / BASE_SPEED
                flying[event.ball] = ShotFacts(pace, 0, 0, event.motion, last_hit_at)
                counts.update(returns=1, blocks=abs(event.shot.offset) < 1 / 3)
            elif isinstance(event, Returned):
                last_hit_at = session.view.me.centre_y
                if shot := flying.pop(event.ball, None):
                    shot = shot._replace(landing=event.position.y)
                    counts["shots"] += 1
                    counts.update(kinds_of(shot))
    return counts


def habit_of(level):
    """Return the name of the count that shows a rival's habit, and of the count it is part of."""
    if level.habit != "none":
        return level.habit, "shots"
    if level.greed:
        return "pickups", "all_pickups"
    return "blocks", "returns"


def rivals(pool, matches):
    """Print whether each rival shows its habit, and whether its weakness is what beats it."""
    print("| Rival | Habit | Its share; other rivals' | Weakness | Its goals; other rivals' |")
    print("|---|---|---|---|---|")
    counts = {}
    for rival in every(Rival):
        jobs = [(Level.of(rival), rival.paddle, seed) for seed in range(matches // 10)]
        counts[rival] = sum(pool.map(habit_counts, jobs), Counter())
    for rival, own in counts.items():
        level = Level.of(rival)
        others = sum(counts.values(), Counter()) - own
        habit, whole = habit_of(level)
        by_weakness = f"{level.weakness} goals"
        shots = "; ".join(f"{each[habit] / each[whole]:.0%}" for each in (own, others))
        goals = "; ".join(f"{each[by_weakness] / each['goals']:.0%}" for each in (own, others))
        print(f"| {rival.name} | {habit} | {shots} | {level.weakness} | {goals} |")


def arenas(pool, matches):
    """Print whether aiming pays in each arena, and whether its two ends are even."""
    print("| Arena | Aimer over blocker | Came back | In the survey | Left wins | Longest point |")
    print("|---|---|---|---|---|---|")
    for arena in every(Arena)[4:]:  # balance.py has the first four
        wins, _ = series(
            pool, matches, PLAYERS["good aimer"], PLAYERS["good blocker"], arena=arena.name
        )
        jobs = [("good aimer", {"arena": arena.name}, seed) for seed in range(matches // 2)]
        results = list(pool.map(tally, jobs))
        total = sum(results, Counter())
        longest = max(each["longest"] for each in results)
        surveyed_back, _ = survey(arena.name)
        back = total["came back"] / total["strong shots"]
        left = total["left goals"] / total["goals"]
        row = (
            f"{wins:.0%} | {back:.0%} | {surveyed_back:.0%} | {left:.0%} of goals | {longest:.0f} s"
        )
        print(f"| {arena.name} | {row} |", flush=True)


def prizes(pool, matches):
    """Print whether a paddle that has been won helps against a later rival."""
    rivals = [stop.rival for stop in load_content(Tour, "tour").stop]
    for paddle, rival in PRIZES:
        trial = Trial("tracing", "good aimer", lap=0, number=rivals.index(rival))
        prize = measure(pool, trial._replace(paddle=paddle), range(matches)).wins
        standard = measure(pool, trial, range(matches)).wins
        print(f"Against {rival}, {paddle} wins {prize:.0f}% and standard {standard:.0f}%")


def models(pool, matches):
    """Print how the two models of a person fare away from the Tour. They should be alike."""
    print("| Pairing | " + " | ".join(MODELS) + " |\n|---|---|---|")
    for player, opponent in YARDSTICKS:
        shares = []
        for model in MODELS.values():
            other = (PLAYERS | model)[opponent]
            shares.append(f"{series(pool, matches, model[player], other).wins:.0%}")
        print(f"| {player} against {opponent} | " + " | ".join(shares) + " |", flush=True)


def champion(pool, matches):
    """Print how the champion, the first rival and the last fare against known players."""
    opponents = {
        "sniper": partial(make_player, SNIPER),
        "a flawless blocker": partial(Computer, Level(0, 0, recovery=1, scatter=0)),
    }
    for name, opponent in opponents.items():
        result = series(pool, matches // 4, PLAYERS["champion"], opponent)
        print(f"champion beats {name}: {result.wins:.0%}", flush=True)
    for name, level in (("tortoise", "beginner"), ("oracle", "expert")):
        result = series(pool, matches // 2, partial(Computer, name), PLAYERS[level])
        print(f"{name} beats {level}: {result.wins:.0%}")


if __name__ == "__main__":
    every_part = (paddles, pairs, rivals, arenas, models, tour, prizes, champion)
    parts = {part.__name__: part for part in every_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--workers", type=int, help="processes; by default, one for each core")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) as workers:
        for part in options.parts:
            parts[part](workers, options.matches)
