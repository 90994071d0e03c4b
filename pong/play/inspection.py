"""Trying content out, to say in plain words what is wrong with it, or how it plays.

A paddle or a rival is tried in matches, here. The checks of the other kinds are in `checks`.
"""

from functools import partial
from time import process_time

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import STANDARD, PaddleFile, Rival
from pong.content.challenges import Drill, Room
from pong.content.tours import Tour
from pong.court import INDEX
from pong.play.checks.arenas import inspect_arena
from pong.play.checks.drills import inspect_drill
from pong.play.checks.report import PATIENCE, Report
from pong.play.checks.rooms import inspect_room
from pong.players.computer import Computer
from pong.settings.schema import Settings
from pong.study.simulation import Entrant, Fixture

_LEVELS = ("easy", "normal", "hard", "expert")  # whom a rival plays
_MATCHES = 24  # for one file
_SHORT_MATCH = {"points_to_win": 5, "overtime_seconds": 40}


def inspect_content(
    content: Content, *, thorough: bool = True, settings: Settings | None = None
) -> Report:
    """Return the problems, notes and figures of any content.

    Only if it is `thorough` are matches played, and a room's luck worked out. The matches are
    played with `settings`, or else the defaults.
    """
    if isinstance(content, Room):
        return inspect_room(content, with_luck=thorough)
    if isinstance(content, Drill):
        return inspect_drill(content)
    if isinstance(content, Arena):  # after the challenges, as each of those is an arena too
        return inspect_arena(content)
    if isinstance(content, Tour):
        return _inspect_tour(content)
    if isinstance(content, Rival) and thorough:
        return _inspect_rival(content, settings or Settings())
    if isinstance(content, PaddleFile) and thorough:
        return _inspect_paddle(content, settings or Settings())
    return Report()


def _inspect_tour(tour: Tour) -> Report:
    names = [stage.rival.name for stage in tour.stages]
    return Report(notes=[f"Its rivals: {', '.join(names)}."], figures={"rivals": names})


def _inspect_paddle(paddle: PaddleFile, settings: Settings) -> Report:
    """Play a paddle against the standard one."""
    report = Report()
    settings = settings.replace({"paddle.left": paddle.reference, "paddle.right": STANDARD})
    hard = partial(Computer, "hard")
    _spar(report, settings, left=hard, right=hard, against=STANDARD, most_matches=_MATCHES)
    report.notes.append("Both were played by the computer, at hard.")
    return report


def _inspect_rival(rival: Rival, settings: Settings) -> Report:
    """Play a rival, with its own paddle, against each level."""
    report = Report()
    settings = settings.replace({"paddle.left": STANDARD})  # so that the rival brings its own
    for level in _LEVELS:
        _spar(
            report,
            settings,
            left=partial(Computer, rival),
            right=partial(Computer, level),
            against=level,
            most_matches=_MATCHES // len(_LEVELS),
        )
    return report


def _spar(
    report: Report,
    settings: Settings,
    *,
    left: Entrant,
    right: Entrant,
    against: str,
    most_matches: int,
) -> None:
    """Play as many of the matches as time allows, and add to the report how the left side did."""
    settings = settings.replace(_SHORT_MATCH)
    deadline = process_time() + PATIENCE * most_matches / _MATCHES
    outcomes = []
    for seed in range(most_matches):
        outcomes.append(Fixture(settings, left, right, seed).play())
        if process_time() > deadline:
            break

    wins = sum(1 for outcome in outcomes if outcome.winner == "left")
    points_won = sum(outcome.score[INDEX["left"]] for outcome in outcomes)
    all_points = sum(sum(outcome.score) for outcome in outcomes)
    share = points_won / all_points if all_points else 0.0
    report.figures[f"against_{against}"] = {
        "matches": len(outcomes),
        "wins": wins,
        "share_of_points": round(share, 2),
    }
    report.notes.append(
        f"Against {against} it won {wins} of {len(outcomes)} matches, "
        f"and {share:.0%} of the points."
    )
