"""The maths over a replay. Every figure is the one that was recorded."""

from bisect import bisect_right
from dataclasses import replace
from operator import itemgetter

from pong.content.palette import faded
from pong.court import COURT_HEIGHT, COURT_WIDTH, INDEX, OTHER
from pong.match.events import Returned
from pong.match.view import BallView, View
from pong.physics.deflection import deflect
from pong.physics.rule import Rule
from pong.physics.shot import Hit
from pong.physics.vector import Vec2, clamp
from pong.physics.world import TICK_RATE
from pong.replay.highlights import LINGER_TICKS
from pong.replay.replay import UNKNOWN_DEFLECTION, Replay, ball_at
from pong.ui.court.flourishes import place_of_words
from pong.ui.court.maths import draw_working
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Point

_MOST_CORNERS, _LONGEST_PATH_TICKS = 12, 10 * TICK_RATE
_ROUNDING = 0.5  # px/s that the file's few decimals can account for
_tick_of = itemgetter(0)


def draw_maths(canvas: Canvas, replay: Replay, view: View) -> None:
    for ball in view.balls:
        path, colour = _path_ahead(replay, ball, view), canvas.theme.of(ball.hitter)
        canvas.line(path, faded(colour, 0.55), 1.5)
        canvas.circle(path[-1], ball.radius, colour, outline=1.5)
    _draw_gap(canvas, replay, view.tick)
    if shots := bisect_right(replay.tracks.returns, view.tick, key=_tick_of):
        shot = replay.shot(replay.tracks.returns[shots - 1])
        draw_working(canvas, *explained(shot, replay.header.rule))


def explained(shot: Returned, rule_name: str | None) -> tuple[Returned, Rule | None]:
    """Today's model explains a shot only if it gives that shot. If not, a stand-in does."""
    today = None
    if not rule_name and shot.deflection is not UNKNOWN_DEFLECTION and shot.incoming.x:
        today = deflect(shot.shot.offset, shot.incoming, shot.deflection, motion=shot.motion)
    if today and (today.velocity - shot.shot.velocity).length < _ROUNDING:
        shot, rule = replace(shot, shot=today), None
    else:

        def rule(_: Hit) -> tuple[float, float]:
            return shot.shot.angle_degrees, shot.shot.scale

        rule.__name__ = rule_name or "old_rule"
    unguarded = shot.shot.velocity * shot.speedup
    if (unguarded - shot.velocity).length < _ROUNDING:
        shot = replace(shot, velocity=unguarded)
    return shot, rule


def _draw_gap(canvas: Canvas, replay: Replay, tick: int) -> None:
    """Just after a goal, the exact figure under the words that the scene gives to the miss."""
    goals = bisect_right(replay.tracks.goals, tick, key=_tick_of)
    goal = replay.goal(replay.tracks.goals[goals - 1]) if goals else None
    if goal and goal.miss and tick - goal.tick <= LINGER_TICKS:
        paddle = replay.view(goal.tick).paddles[INDEX[OTHER[goal.side]]]
        at = place_of_words(goal.miss, paddle) + Vec2(0, 22)
        text = f"{goal.miss.gap:.1f} px from the paddle"
        canvas.text(text, at, style.BODY, canvas.theme.bad, paddle.side, gives_way=True)


def _path_ahead(replay: Replay, ball: BallView, view: View) -> list[Point]:
    """The way that the ball really went, as far as a paddle's face or the goal."""
    courses = replay.courses[ball.id]
    now = bisect_right(courses, view.tick, key=_tick_of) - 1
    ahead = courses[now : now + _MOST_CORNERS]
    path: list[Point] = [(ball.x, ball.y)]
    for course, following in zip(ahead, [*ahead[1:], None], strict=True):
        if course[7] != ball.hitter:
            break
        until = following[0] if following else min(replay.ticks, course[0] + _LONGEST_PATH_TICKS)
        x, y = following[2:4] if following else ball_at(course, until)
        (last_x, last_y), inside = path[-1], clamp(x, 0, COURT_WIDTH)
        share = (inside - last_x) / (x - last_x) if inside != x != last_x else 1
        path.append((inside, clamp(last_y + (y - last_y) * share, 0, COURT_HEIGHT)))
    return path
