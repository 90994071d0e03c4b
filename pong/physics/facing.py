"""The shot from a paddle that faces any way, such as the one on the floor in Breakout."""

from pong.physics.shot import Hit, Model, Shot
from pong.physics.vector import Vec2, finite_vector


def shoot_facing(model: Model, hit: Hit, facing: Vec2) -> Shot:
    """Turn the screen until the paddle faces right, take the shot there, and turn it back.

    A model makes a shot from a hit, but only for an upright paddle. `facing` is the direction in
    which this paddle hits. On screen y is down, so upward speeds change sign on the way in and out.
    """
    facing = finite_vector("facing", facing)
    if facing.length == 0:
        raise ValueError("facing must be a direction, not (0, 0)")
    ahead = facing / facing.length
    up = Vec2(ahead.y, -ahead.x)  # along the paddle, towards the tip whose offset is +1

    incoming = Vec2(hit.incoming.dot(ahead), 0.0 - hit.incoming.dot(up))
    reuses_incoming_speed = model.kept_speed is not None
    if incoming.x == 0 and reuses_incoming_speed:
        raise ValueError("the ball moves along the paddle, so this model can't send it back")
    shot = model.shoot(hit._replace(incoming=incoming))

    speed_ahead = abs(shot.velocity.x)
    speed_upwards = 0.0 - shot.velocity.y
    return shot._replace(velocity=ahead * speed_ahead + up * speed_upwards)
