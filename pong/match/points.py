"""How a point begins and ends: the serve, the goal, and who receives next."""

from pong.content.arenas import Arena
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD, OTHER, SERVE_DEGREES, SIDES, Side
from pong.match.dice import Dice
from pong.match.events import Scored
from pong.match.flight import Flight
from pong.match.rules import Rules, Score, trailing
from pong.physics.ball import Ball
from pong.physics.vector import Vec2, clamp


def ball_to_serve(receiver: Side, rules: Rules, dice: Dice) -> Ball:
    """Return a ball at the centre, on its way to the receiver at a small random angle."""
    degrees = dice.uniform(-SERVE_DEGREES, SERVE_DEGREES)
    towards_receiver = -FORWARD[receiver]  # the sign of x; a paddle faces the other way
    level = Vec2(towards_receiver * rules.deflection.base_speed, 0)
    return Ball(CENTRE, level.rotated(degrees), rules.ball_radius)


def check_serve(balls: tuple[Ball, ...]) -> None:
    """Raise TypeError or ValueError unless these are one or more different balls."""
    if not all(isinstance(ball, Ball) for ball in balls):
        raise TypeError("serve takes each Ball as an argument of its own: serve(a, b)")
    if not balls or len(set(balls)) < len(balls):
        raise ValueError("a serve needs at least one ball, and each ball only once")


def judge_goal(ball: Ball, flight: Flight, arena: Arena, rally: int, tick: int) -> Scored:
    """Return the goal that a ball past a goal line has made: whose it is, and what it is worth."""
    return Scored(
        side="right" if ball.x < 0 else "left",
        position=ball.position,
        rally=rally,
        miss=flight.miss,  # how near the ball came to the paddle
        points=arena.points_at(_crossing_y(ball)),  # some parts of a goal may be worth more
        tick=tick,
        ball=ball.id,
    )


def _crossing_y(ball: Ball) -> float:
    """Return the height at which a ball's centre crossed the goal line, earlier in this tick."""
    y = ball.y
    if ball.vx:
        line_x = 0 if ball.x < 0 else COURT_WIDTH
        past_the_line = ball.x - line_x
        y -= ball.vy * past_the_line / ball.vx
    return clamp(y, 0, COURT_HEIGHT)


def next_receiver(goals: list[Scored], score: Score, dice: Dice) -> Side:
    """Return the side that gets the next serve, which is the one that let these goals in.

    If both let one in, it is the side that is behind. At a level score the dice decide.
    """
    scorers = {goal.side for goal in goals}
    if len(scorers) == 1:
        return OTHER[scorers.pop()]
    return trailing(score) or dice.choice(SIDES)
