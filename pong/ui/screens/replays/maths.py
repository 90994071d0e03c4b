"""The maths over a replay. Every figure is the one that was recorded."""

from bisect import bisect_right
from dataclasses import replace
from itertools import zip_longest
from operator import attrgetter

from pong.content.palette import faded
from pong.court import COURT_HEIGHT, COURT_WIDTH, INDEX, OTHER
from pong.match.events import Returned
from pong.match.view import BallView, View
from pong.physics.deflection import deflect
from pong.physics.rule import Rule
from pong.physics.shot import Hit, Shot
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.replay.highlights import LINGER_TICKS
from pong.replay.replay import UNKNOWN_DEFLECTION, Replay, ball_at
from pong.replay.rows import ReturnRow
from pong.ui.court.flourishes import place_of_words
from pong.ui.court.maths import WorkingBox
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

_MOST_CORNERS = 12  # in a ball's path
_LONGEST_PATH_TICKS = 10 * TICK_RATE
_ROUNDING = 0.5  # px/s that the file's few decimals can account for
_tick_of = attrgetter("tick")


def draw_maths(canvas: Canvas, replay: Replay, view: View) -> None:
    """Draw the way that each ball really went, and after a goal the gap by which it was missed."""
    for ball in view.balls:
        path = _path_ahead(replay, ball, view.tick)
        colour = canvas.theme.of(ball.hitter)
        canvas.line(path, faded(colour, 0.55), width=1.5)
        canvas.circle(path[-1], ball.radius, colour, outline=1.5)
    _draw_gap(canvas, replay, view.tick)


def last_return(replay: Replay, tick: int) -> ReturnRow | None:
    """Return the last return at or before a tick, if there has been one."""
    count = bisect_right(replay.tracks.returns, tick, key=_tick_of)
    return replay.tracks.returns[count - 1] if count else None


def working_at(replay: Replay, tick: int) -> WorkingBox:
    """Return a box with the working of the last return at or before a tick."""
    row = last_return(replay, tick)
    if row is None:
        return WorkingBox(lambda: None, rule=None)
    shot, rule = explained(replay.shot(row), replay.header.rule)
    return WorkingBox(lambda: shot, rule)


def explained(recorded: Returned, rule_name: str | None) -> tuple[Returned, Rule | None]:
    """Return a recorded shot, and the rule by which to explain it.

    That is None, for today's model, only if the model gives this very shot. Otherwise it is a
    stand-in that gives the recorded figures.
    """
    rule = None
    shot = None if rule_name else _same_shot_today(recorded)
    if shot is None:
        shot = recorded.shot
        rule = _stand_in(shot, rule_name or "old_rule")
    # Rounding in the file must not be taken for the work of the speed guard.
    unguarded = shot.velocity * recorded.speedup
    was_guarded = (unguarded - recorded.velocity).length >= _ROUNDING
    velocity = recorded.velocity if was_guarded else unguarded
    return replace(recorded, shot=shot, velocity=velocity), rule


def _same_shot_today(recorded: Returned) -> Shot | None:
    """Return the shot that today's model makes of a hit, or None if it isn't the recorded one."""
    if recorded.deflection is UNKNOWN_DEFLECTION or not recorded.incoming.x:
        return None
    offset = recorded.shot.offset
    today = deflect(offset, recorded.incoming, recorded.deflection, motion=recorded.motion)
    return today if (today.velocity - recorded.shot.velocity).length < _ROUNDING else None


def _stand_in(shot: Shot, name: str) -> Rule:
    """Return a rule of this name that always gives this shot."""

    def rule(_: Hit) -> tuple[float, float]:
        return shot.angle_degrees, shot.scale

    rule.__name__ = name
    return rule


def _draw_gap(canvas: Canvas, replay: Replay, tick: int) -> None:
    """Just after a goal, draw the exact gap beneath the scene's own words about the miss."""
    count = bisect_right(replay.tracks.goals, tick, key=_tick_of)
    if not count:
        return
    goal = replay.goal(replay.tracks.goals[count - 1])
    if goal.miss and tick - goal.tick <= LINGER_TICKS:
        paddle = replay.view(goal.tick).paddles[INDEX[OTHER[goal.side]]]
        at = place_of_words(goal.miss, paddle) + Vec2(0, canvas.line_height(style.STRONG))
        text = f"{goal.miss.gap:.1f} px from the paddle"
        canvas.text(text, at, style.BODY, canvas.theme.bad, paddle.side, gives_way=True)


def _path_ahead(replay: Replay, ball: BallView, tick: int) -> list[Vec2]:
    """Return the way that a ball really went from here, as far as a paddle's face or the goal."""
    courses = replay.courses[ball.id]
    current = bisect_right(courses, tick, key=_tick_of) - 1
    ahead = courses[current : current + _MOST_CORNERS]
    path = [ball.position]
    for course, following in zip_longest(ahead, ahead[1:]):
        if course.hitter != ball.hitter:
            break
        if following:
            corner = Vec2(following.x, following.y)
        else:
            until = min(replay.ticks, course.tick + _LONGEST_PATH_TICKS)
            corner = Vec2(*ball_at(course, until))
        path.append(_cut_at_goal_line(path[-1], corner))
    return path


def _cut_at_goal_line(start: Vec2, end: Vec2) -> Vec2:
    """Return the end of a line, or the point at which it leaves the court."""
    x = clamp(end.x, 0, COURT_WIDTH)
    y = end.y
    if x != end.x and start.x != end.x:
        share = (x - start.x) / (end.x - start.x)
        y = start.y + (end.y - start.y) * share
    return Vec2(x, clamp(y, 0, COURT_HEIGHT))
