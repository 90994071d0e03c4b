"""Trying a content file out, to say in plain words what is wrong with it, or how it plays."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product, takewhile
from time import process_time

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import STANDARD, Rival
from pong.content.challenges import Challenge, Room
from pong.content.setup import Setup
from pong.content.tours import Tour
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, PADDLE_INSET, SERVE_DEGREES, walls
from pong.match.arenas import Layout
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.deflection import deflect
from pong.physics.path import Waypoint, trace
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.play.feeds import course_of
from pong.play.machine import match_for
from pong.play.solver import Position, is_solved_by, solve
from pong.play.spots import spots_for
from pong.players.computer import Computer
from pong.settings.schema import Settings
from pong.study.simulation import Entrant, Fixture

_PATIENCE = 7  # seconds for one file
_LANE = PADDLE_INSET + 16 + 2 * 9 * 1.6  # a paddle, and room for a heavy ball in front of it
_TRAPPED_AFTER = 60  # bounces


@dataclass
class Report:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    figures: dict[str, object] = field(default_factory=dict)


def inspect_content(content: Content, *, thorough: bool = True) -> Report:
    """Only if it is `thorough` are matches played. A file that it names may raise SettingsError."""
    report = Report()
    if isinstance(content, Challenge):
        _inspect_challenge(content, report)
    elif isinstance(content, Arena):
        report.problems += [*_misplaced(content), *_unplayable(content)]
    elif isinstance(content, Tour):
        report.figures["rivals"] = names = [stage.rival.name for stage in content.stages]
        report.notes.append(f"Its rivals: {', '.join(names)}.")
    elif isinstance(content, Rival):
        for level in ("easy", "normal", "hard", "expert") if thorough else ():
            _spar(
                report,
                level,
                partial(Computer, content.reference),
                partial(Computer, level),
                STANDARD,
                6,
            )
    elif thorough:
        _spar(
            report,
            STANDARD,
            partial(Computer, "hard"),
            partial(Computer, "hard"),
            content.reference,
            24,
        )
        report.notes.append("Both were played by the computer, at hard.")
    return report


def _spar(
    report: Report, against: str, mine: Entrant, theirs: Entrant, paddle: str, matches: int
) -> None:
    settings = Settings().replace(
        {"paddle.left": paddle, "points_to_win": 5, "overtime_seconds": 40}
    )
    deadline, outcomes = process_time() + _PATIENCE * matches / 24, []
    for seed in takewhile(lambda _: process_time() < deadline, range(matches)):
        outcomes.append(Fixture(settings, mine, theirs, seed).play())
    wins = sum(outcome.winner == "left" for outcome in outcomes)
    points = sum(outcome.score[0] for outcome in outcomes) / sum(
        sum(outcome.score) for outcome in outcomes
    )
    report.figures[f"against_{against}"] = {
        "matches": len(outcomes),
        "wins": wins,
        "share_of_points": round(points, 2),
    }
    report.notes.append(
        f"Against {against} it won {wins} of {len(outcomes)} "
        f"matches, and {points:.0%} of the points."
    )


def _misplaced(arena: Arena) -> Iterator[str]:
    serves = [
        Vec2(way, 0).rotated(angle)
        for way in (-1, 1)
        for angle in range(-SERVE_DEGREES, SERVE_DEGREES + 1)
    ]
    lanes = [Vec2(x, y) for x in (0, _LANE / 2, _LANE) for y in range(9, COURT_HEIGHT - 8, 6)]
    lanes += [Vec2(COURT_WIDTH - x, y) for x, y in lanes if arena.BOTH_ENDS]
    for number, shape in enumerate(arena.bumper, 1):
        capsules = [Capsule(*ends, shape.radius) for ends in shape.images(both_ends=False)]
        it, name = capsules[0], f"bumper[{number}], at [{shape.start[0]:g}, {shape.start[1]:g}],"
        if it.right <= 0 or it.left >= COURT_WIDTH or it.bottom <= 0 or it.top >= COURT_HEIGHT:
            yield f"{name} is off the court, which is {COURT_WIDTH} by {COURT_HEIGHT}"
        elif any(
            each.clearance(*point) < 0
            for each in capsules
            if not _LANE < it.left < it.right < COURT_WIDTH - _LANE
            for point in lanes
        ):
            yield f"{name} is in a paddle's lane: keep it {_LANE:.0f} px from the goal line"
        elif arena.BOTH_ENDS and any(_blocks(each, way) for each in capsules for way in serves):
            yield (
                f"{name} blocks the serve, which leaves the centre within {SERVE_DEGREES}° of level"
            )


def _blocks(capsule: Capsule, way: Vec2) -> bool:
    to_the_paddle = (CENTRE.x - _LANE) / abs(way.x)
    return capsule.clearance(*CENTRE) < 9 or capsule.time_to(Ball(CENTRE, way)) < to_the_paddle


def _unplayable(arena: Arena) -> Iterator[str]:
    """Follow shots from all along a paddle's line, with the stall guard left out."""
    setup = Setup.of(Settings()).model_copy(update={"arena": arena})
    layout, tuning = Layout(Rules.of(Settings(), setup=setup)), DeflectionSettings()
    mirrors = {
        Capsule(*shape): bumper for shape, bumper in zip(layout.shapes, layout.bumpers, strict=True)
    }
    lives = {
        mirror: layout.lives[bumper] for mirror, bumper in mirrors.items() if bumper in layout.lives
    }
    deadline, across, shots = process_time() + _PATIENCE, 0, 0
    for y, step in product(range(30, COURT_HEIGHT, 30), range(-19, 20, 2)):
        ball = Ball(Vec2(66, y), deflect(step / 20, Vec2(-1, 0), tuning).velocity)
        path = trace(ball, [*walls(), *mirrors], 65, 1215, _TRAPPED_AFTER, lives)
        _, end_x, end_y = path[-1]
        across, shots = across + (end_x > 1214), shots + 1
        if (
            66 < end_x < 1214
            and max(x for _, x, _ in path[-20:]) - min(x for _, x, _ in path[-20:]) < 400
            and _is_shut_in(path)
        ):
            yield f"a pocket near [{end_x:.0f}, {end_y:.0f}] traps the ball"
            return
        if process_time() > deadline:
            break
    if across < shots / 4:
        yield f"only {across / shots:.0%} of shots get across the court"


def _is_shut_in(path: list[Waypoint]) -> bool:
    """A ball that goes from wall to wall is only slow, and the stall guard sees to that."""
    heights = [y for _, _, y in path[-20:]]
    return max(heights) - min(heights) < COURT_HEIGHT - 30


def _inspect_challenge(challenge: Challenge, report: Report) -> None:
    match = match_for(challenge)
    report.problems += _misplaced(challenge)
    if not isinstance(challenge, Room):
        for number, feed in enumerate(challenge.feed, 1):
            if not spots_for(match, feed.target, feed.y, course_of(match, feed)[1]):
                report.problems.append(f"no shot meets the target of feed[{number}]")
        return
    start, deadline = Position.at_start(match, challenge), process_time() + _PATIENCE

    def watch_the_clock() -> None:
        if process_time() > deadline:
            raise TimeoutError

    try:
        spots = solve(start, challenge.par, watch_the_clock)
    except TimeoutError:
        report.problems.append(
            f"no solution was found in {_PATIENCE} seconds: the room has too many ways to go"
        )
        return
    if spots is None:
        report.problems.append(
            f"it can't be solved in par ({challenge.par}) with a "
            "tenth of the paddle to spare for each ball"
        )
        return
    report.figures["solution"] = spots
    report.notes.append("A solution, as offsets from -1 (the paddle's bottom) to +1 (its top):")
    report.notes += [
        f"ball {n}: {low:+.2f} to {high:+.2f}" for n, (low, high) in enumerate(spots, 1)
    ]
    for who, place in (
        ("A still paddle", lambda _: CENTRE.y),
        ("Plain blocking", lambda feed: feed.y),
    ):
        if is_solved_by(start, place):
            report.notes.append(f"{who} solves it too, so it is no puzzle.")
