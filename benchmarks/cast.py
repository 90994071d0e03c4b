"""Whether the paddles, rivals, arenas and the Tour are fair, and play as they say.

python -m benchmarks.cast [PART ...] [--matches N], where a part is `tour` or a function below.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.balance import survey, tally
from benchmarks.players import PLAYERS, Placing
from benchmarks.tour import MODELS, Trial, measure, tour
from pong import Computer, Match, Settings
from pong.content.arenas import Arena
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import load_content
from pong.content.listing import every
from pong.content.tours import Tour
from pong.match.events import Bounced, PickedUp, Returned
from pong.players.aim import Stroke
from pong.players.levels import Level
from pong.players.roster import make_player
from pong.players.sight import SHOT_KINDS, ShotFacts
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
BASE_SPEED = 480  # px/s, at the default settings
PRIZES = [("bell", "heron"), ("wall", "mantis"), ("hammer", "mantis")]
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


def habit_counts(job):
    """Play one match, and return counts of the right player's shots and pickups, by kind."""
    level, paddle, seed = job
    match = Match(Settings().replace({"paddle.right": paddle}), seed)
    session = Session(match, PLAYERS["good aimer"]("left", seed), Computer(level, "right", seed))
    counts = Counter()
    flying = {}  # by ball, the facts of the right player's shots that have yet to land
    last_hit_at = 360  # where the left paddle was at its last return
    while not session.over:
        for event in session.step():
            if isinstance(event, PickedUp):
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
                    counts.update(kind for kind, is_it in SHOT_KINDS.items() if is_it(shot))
    return counts


class Person(Placing):
    """A modelled person who plays one kind of shot whenever that is possible.

    Otherwise it takes the ball anywhere within 0.7 of the paddle's middle.
    """

    def __init__(self, misjudgement, kind, side, seed):
        super().__init__(Level(0.22, misjudgement, 0.5, scatter=0.7, steady=True), side, seed)
        self.kind = kind

    def _aim(self, view, ball, coming):
        if self.kind == "none":
            return None
        offsets = [step / 20 for step in range(-14, 15)]
        plays_it = partial(self.gives, self.kind, view, ball, coming)
        runs = [list(run) for good, run in groupby(offsets, plays_it) if good]
        if not runs:
            return None
        return Stroke(fmean(max(runs, key=len)))


def habit_of(level):
    """Return the name of the count that shows a rival's habit, and of the count it is part of."""
    if level.habit != "none":
        return level.habit, "shots"
    if level.greed:
        return "pickups", "all_pickups"
    return "blocks", "returns"


def rivals(pool, matches):
    """Print whether each rival shows its habit, and whether playing on its weakness pays."""
    print("| Rival | Habit | Its share | Other rivals' | Weakness | Wins, playing on it | Not |")
    print("|---|---|---|---|---|---|---|")
    counts = {}
    for rival in every(Rival):
        jobs = [(Level.of(rival), rival.paddle, seed) for seed in range(matches // 10)]
        counts[rival] = sum(pool.map(habit_counts, jobs), Counter())
    for rival, own in counts.items():
        level = Level.of(rival)
        others = sum(counts.values(), Counter()) - own
        habit, whole = habit_of(level)
        computer = partial(Computer, rival.name)
        misjudgement = FAIR_MATCH[rival.name]
        knowing = series(pool, matches, partial(Person, misjudgement, level.weakness), computer)
        unknowing = series(pool, matches, partial(Person, misjudgement, "none"), computer)
        print(
            f"| {rival.name} | {habit} | {own[habit] / own[whole]:.0%} "
            f"| {others[habit] / others[whole]:.0%} | {level.weakness} "
            f"| {knowing.wins:.0%} | {unknowing.wins:.0%} |",
            flush=True,
        )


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
    options = parser.parse_args()
    with ProcessPoolExecutor() as workers:
        for part in options.parts:
            parts[part](workers, options.matches)
