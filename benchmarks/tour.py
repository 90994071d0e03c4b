"""Whether the Tour grows harder stop by stop, and whether aiming wins it.

Run it as `python -m benchmarks.cast tour`. Every figure is measured with two models of a person,
so that the Tour is not tuned to the habits of one.
"""

from functools import partial
from itertools import pairwise, product
from statistics import fmean
from typing import NamedTuple

from benchmarks.at_the_keys import AT_THE_KEYS
from benchmarks.players import PLAYERS
from pong import Computer, Match
from pong.content.cast import STANDARD, PaddleFile
from pong.content.catalogue import load_content
from pong.content.tours import Tour
from pong.play.tour import LAPS
from pong.play.tour_terms import terms_of
from pong.study.simulation import play

MODELS = {"tracing": PLAYERS, "at the keys": AT_THE_KEYS}
CLIMBERS = ("beginner", "middling aimer", "good aimer")  # each is measured at every stop
FIRST_LATE_STOP = 4  # the index of the fifth
FINAL_FACTOR = 4  # times as many matches for a good aimer's final, whose target is narrow

# The targets, in percent of matches won.
BEGINNERS_FIRST_WINS = (80, 60, 45)  # at least, at the first three stops
BEGINNERS_FINALS = 5  # fewer than this
MOST_EASING = 10  # from one stop to the next
LEAST_LEAD = 20  # of a good aimer over a good blocker, at a late stop
AIMERS_FINALS = (30, 45)
KNOWING_FINALS = 60  # at least, for a good aimer who plays on the weakness


class Trial(NamedTuple):
    """A modelled player at one stop. `lap` and `number` count from 0."""

    model: str
    player: str
    lap: int
    number: int
    paddle: str = STANDARD
    knows_weakness: bool = False


class Figure(NamedTuple):
    """How a trial's matches went."""

    wins: float  # in percent
    minutes: float  # the mean length of a match
    margin: float  # the mean of the player's points less the rival's


class LapFigures(NamedTuple):
    """All that is measured of one model on one lap."""

    climbs: dict[str, list[Figure]]  # by player, one for each stop
    blockers: dict[int, tuple[str, Figure]]  # by late stop: a good blocker's best paddle
    knowing: Figure  # of a good aimer who plays on the last rival's weakness


def play_match(trial, seed):
    """Play one match as the game sets it up. Returns the player's margin, and the seconds."""
    terms = terms_of(load_content(Tour, "tour"), trial.lap, trial.number)
    make_player = MODELS[trial.model][trial.player]
    if trial.knows_weakness:
        make_player = partial(make_player, weakness=terms.level.weakness)
    match = Match(terms.settings, seed, setup=terms.setup(load_content(PaddleFile, trial.paddle)))
    outcome = play(match, make_player("left", seed), Computer(terms.level, "right", seed))
    own_points, rivals_points = outcome.score
    return own_points - rivals_points, outcome.seconds


def measure(pool, trial, seeds):
    """Return the Figure of a trial, from one match for each seed."""
    margins, seconds = zip(*pool.map(partial(play_match, trial), seeds, chunksize=5), strict=True)
    wins = sum(margin > 0 for margin in margins)
    return Figure(100 * wins / len(margins), fmean(seconds) / 60, fmean(margins))


def best_blocker(pool, matches, trial, stages):
    """Return the paddle, of those won so far, with which a blocker does best, and its Figure.

    Each paddle plays a fifth of the matches. The one with the best margin then plays them all,
    on other seeds.
    """
    beaten = stages[: trial.number] if trial.lap == 0 else stages
    paddles = [STANDARD, *(stage.rival.own_paddle.name for stage in beaten)]
    heats = range(matches, matches + max(1, matches // 5))
    in_heats = {paddle: measure(pool, trial._replace(paddle=paddle), heats) for paddle in paddles}
    best = max(paddles, key=lambda paddle: in_heats[paddle].margin)
    return best, measure(pool, trial._replace(paddle=best), range(matches))


def measure_lap(pool, matches, model, lap, stages):
    """Return the LapFigures of one model."""
    numbers = range(len(stages))
    final = Trial(model, "good aimer", lap, numbers[-1])
    climbs = {player: [] for player in CLIMBERS}
    for player, number in product(CLIMBERS, numbers):
        trial = Trial(model, player, lap, number)
        count = FINAL_FACTOR * matches if trial == final else matches
        climbs[player].append(measure(pool, trial, range(count)))
    blockers = {}
    for number in numbers[FIRST_LATE_STOP:]:
        blocker = Trial(model, "good blocker", lap, number)
        blockers[number] = best_blocker(pool, matches, blocker, stages)
    knowing = measure(pool, final._replace(knows_weakness=True), range(FINAL_FACTOR * matches))
    return LapFigures(climbs, blockers, knowing)


def missed_targets(figures):
    """Yield a sentence for each target that a lap's figures miss."""
    beginner = [figure.wins for figure in figures.climbs["beginner"]]
    aimer = [figure.wins for figure in figures.climbs["good aimer"]]
    for number, least in enumerate(BEGINNERS_FIRST_WINS):
        if beginner[number] < least:
            yield f"A beginner wins under {least}% at stop {number + 1}."
    if beginner[-1] >= BEGINNERS_FINALS:
        yield f"A beginner wins {BEGINNERS_FINALS}% of finals or more."
    for player, climb in figures.climbs.items():
        for stop, (before, after) in enumerate(pairwise(climb), start=2):
            easing = after.wins - before.wins
            if easing > MOST_EASING:
                yield f"For a {player}, stop {stop} is {easing:.0f} points easier than the last."
    for number, (paddle, blocker) in figures.blockers.items():
        lead = aimer[number] - blocker.wins
        if lead < LEAST_LEAD:
            yield f"At stop {number + 1} an aimer leads a blocker with {paddle} by {lead:.0f}."
    least, most = AIMERS_FINALS
    if not least <= aimer[-1] <= most:
        yield f"A good aimer's share of finals is not from {least} to {most}%."
    if figures.knowing.wins < KNOWING_FINALS:
        yield f"Playing on the weakness wins under {KNOWING_FINALS}% of finals."


def print_lap(figures, lap, stages):
    """Print a lap's figures as a table, and then the targets that they miss."""
    print("| Rival | Arena | Beginner | Middling aimer | Good aimer | Good blocker, at best |")
    print("|---|---|---|---|---|---|")
    for number, stage in enumerate(stages):
        wins = " | ".join(f"{figures.climbs[player][number].wins:.0f}%" for player in CLIMBERS)
        blocking = ""
        if number in figures.blockers:
            paddle, blocker = figures.blockers[number]
            blocking = f"{blocker.wins:.0f}% with {paddle}"
        print(f"| {stage.rival.name} | {stage.arena_on(lap).name} | {wins} | {blocking} |")
    print(f"Playing on the weakness, a good aimer wins {figures.knowing.wins:.1f}% of finals.")
    climb = figures.climbs["good aimer"]
    if all(figure.wins for figure in climb):
        minutes = sum(figure.minutes * 100 / figure.wins for figure in climb)
        print(f"With its rematches, the lap takes a good aimer {minutes:.0f} minutes of play.")
    missed = [f"MISSED: {sentence}" for sentence in missed_targets(figures)]
    print("\n".join(missed) or "Every target is met.", flush=True)


def tour(pool, matches):
    """Print how often each modelled player wins at each stop, and which targets that misses."""
    stages = load_content(Tour, "tour").stages
    for lap in range(LAPS):
        for model in MODELS:
            print(f"\nLap {lap + 1}, {model}, {matches} matches a figure", flush=True)
            print_lap(measure_lap(pool, matches, model, lap, stages), lap, stages)
