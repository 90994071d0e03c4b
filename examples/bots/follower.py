"""This bot keeps level with the nearest ball."""


def move(view):
    ball = min(view.balls, key=lambda ball: ball.x, default=None)
    target = ball.y if ball else 360
    return (target - view.me.centre_y) / 20
