"""How a paddle returns a ball: the match's rules before and after the deflection."""

from pong.match.events import Returned
from pong.match.flight import Flight, at_serve_speed
from pong.match.guard import Guard
from pong.match.paddle import Paddle
from pong.match.rules import Rules
from pong.physics.ball import Ball
from pong.physics.deflection import contact_offset, deflect, model_of


def work_out_return(
    paddle: Paddle, ball: Ball, flight: Flight, rules: Rules, guard: Guard, rally: int, tick: int
) -> Returned:
    """Work out how a ball leaves the paddle that it touches, after `rally` earlier returns.

    Nothing is changed. The event that comes back holds the new velocity, and each step to it.
    """
    deflection = paddle.deflection  # the settings that shape its shots
    model = model_of(deflection, rules.rule)  # the formula for a shot: ours, or a user's rule
    # Some models keep the incoming speed. They are given the serve's, or the rally's speed-up
    # below would be multiplied in again at every return.
    incoming = at_serve_speed(ball.velocity, flight.served, model, deflection.base_speed)

    # The contact point decides the shot.
    offset = contact_offset(ball.y, paddle.top, paddle.bottom)
    shot = deflect(offset, incoming, deflection, motion=paddle.motion, rule=rules.rule)

    # A long rally makes the shot faster, and the guard keeps it from being too steep or too fast.
    speedup = rules.speedup(rally)
    velocity = guard.leaving(shot, forward=paddle.forward, speedup=speedup)

    return Returned(
        side=paddle.side,
        position=ball.position,
        incoming=incoming,
        deflection=deflection,
        shot=shot,
        speedup=speedup,
        velocity=velocity,
        motion=paddle.motion,
        burst=flight.hits_left == 1,  # a multiball's extra ball bursts on its last hit
        tick=tick,
        ball=ball.id,
    )
