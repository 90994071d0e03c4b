"""Inspecting an arena, by following shots from all along a paddle's line."""

from collections.abc import Iterator
from itertools import product
from time import process_time

from pong.content.arenas import Arena
from pong.content.setup import Setup
from pong.court import COURT_HEIGHT, COURT_WIDTH, walls
from pong.match.arenas import Layout
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.capsule import Capsule
from pong.physics.deflection import deflect
from pong.physics.path import Waypoint, trace
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.play.checks.report import PATIENCE, Report
from pong.play.checks.shapes import misplaced_shapes
from pong.settings.schema import Settings

_NEAR_X = 65  # of a ball's centre, as it touches the left paddle
_FAR_X = COURT_WIDTH - _NEAR_X
_HEIGHTS = range(30, COURT_HEIGHT, 30)  # that shots start from
_OFFSETS = [step / 20 for step in range(-19, 20, 2)]

_MOST_BOUNCES = 60  # of a shot that is followed
_LAST_BOUNCES = 20  # that show whether it is trapped
_POCKET_WIDTH = 400  # px, at most
_POCKET_HEIGHT = COURT_HEIGHT - 30  # a ball that goes from wall to wall is only slow

_FEW_ACROSS = 0.25  # a smaller share of shots is a problem
_MANY_BACK = 0.5  # a larger share of shots gets a warning

_Path = list[Waypoint]


def inspect_arena(arena: Arena) -> Report:
    """Find an arena's misplaced shapes and its pockets, and how many shots come back."""
    report = Report(problems=list(misplaced_shapes(arena)))
    paths = list(_paths_of_shots(arena))
    across = sum(1 for path in paths if _gets_across(path)) / len(paths)
    come_back = sum(1 for path in paths if _comes_back(path)) / len(paths)
    trapped = [path[-1] for path in paths if _is_trapped(path)]

    if trapped:
        end = trapped[0]
        report.problems.append(f"a pocket near [{end.x:.0f}, {end.y:.0f}] traps the ball")
    elif across < _FEW_ACROSS:
        report.problems.append(f"only {across:.0%} of shots get across the court")

    report.figures["come_back"] = round(come_back, 2)
    report.notes.append(
        f"Of {len(paths)} shots, {across:.0%} get across, and {come_back:.0%} come back."
    )
    if come_back > _MANY_BACK:
        report.notes.append(
            "Warning: most shots come back to the player who hit them. Try fewer or rounder shapes."
        )
    return report


def _paths_of_shots(arena: Arena) -> Iterator[_Path]:
    """Yield the path of each shot that there is time for.

    Shapes are plain mirrors here. The stall guard is left out, as it could hide a pocket.
    """
    settings = Settings()
    setup = Setup.of(settings).model_copy(update={"arena": arena})
    layout = Layout(Rules.of(settings, setup=setup))
    mirror_of: dict[Capsule, Capsule] = {
        bumper: Capsule(bumper.start, bumper.end, bumper.radius) for bumper in layout.bumpers
    }
    obstacles = [*walls(), *mirror_of.values()]
    lives = {mirror_of[brick]: hits for brick, hits in layout.lives.items()}
    deflection = DeflectionSettings()

    deadline = process_time() + PATIENCE
    for y, offset in product(_HEIGHTS, _OFFSETS):
        shot = deflect(offset, Vec2(-1, 0), deflection)
        ball = Ball(Vec2(_NEAR_X + 1, y), shot.velocity)
        yield trace(ball, obstacles, _NEAR_X, _FAR_X, _MOST_BOUNCES, lives)
        if process_time() > deadline:
            return


def _gets_across(path: _Path) -> bool:
    return path[-1].x >= _FAR_X - 1


def _comes_back(path: _Path) -> bool:
    return path[-1].x <= _NEAR_X + 1


def _is_trapped(path: _Path) -> bool:
    """Say whether a shot reached neither end, and made its last bounces in a small space."""
    if _gets_across(path) or _comes_back(path):
        return False
    xs = [bounce.x for bounce in path[-_LAST_BOUNCES:]]
    ys = [bounce.y for bounce in path[-_LAST_BOUNCES:]]
    return max(xs) - min(xs) < _POCKET_WIDTH and max(ys) - min(ys) < _POCKET_HEIGHT
