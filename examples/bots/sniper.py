"""Foresees the bounces, and takes the ball near a tip, for the shot that is hardest to reach."""

from pong import deflect

HEIGHT = 720
OFFSETS = (-0.95, -0.85, -0.7, -0.5, 0, 0.5, 0.7, 0.85, 0.95)  # +1 is the paddle's top


class Sniper:
    def __init__(self):
        self.course, self.target = None, HEIGHT / 2

    def move(self, view):
        coming = [ball for ball in view.balls if ball.vx < 0 and ball.x > view.me.face_x]
        course = [ball.velocity for ball in coming], view.me.length, view.tick // 30
        if course != self.course:  # think again on a change, and four times a second
            self.course, self.target = course, plan(view, coming) if coming else HEIGHT / 2
        return (self.target - view.me.centre_y) / 6


def plan(view, coming):
    """Where the middle of the paddle should be."""
    me, rival, half = view.me, view.rival, view.me.length / 2
    (seconds, y), ball = min((arrival(ball, me.face_x + ball.radius), ball) for ball in coming)

    def pace_needed(offset):
        vx, vy = deflect(offset, ball.velocity, me.deflection).velocity
        flight, landing = arrival(ball._replace(x=me.face_x, y=y, vx=vx, vy=vy), rival.face_x)
        return (abs(landing - rival.centre_y) + 100) / flight

    run = view.rules.paddle_speed * max(seconds, 0) + 6
    top, bottom = max(half, me.centre_y - run), min(HEIGHT - half, me.centre_y + run)
    in_reach = [offset for offset in OFFSETS if top <= y + offset * half <= bottom]
    return y + max(in_reach, key=pace_needed, default=0) * half


def arrival(ball, x):
    """The seconds until a ball reaches this x, and its y by then."""
    seconds = (x - ball.x) / ball.vx
    # Let it fly on through the walls, then fold the straight line back into the court.
    room = HEIGHT - 2 * ball.radius
    y = (ball.y - ball.radius + ball.vy * seconds) % (2 * room)
    return seconds, ball.radius + min(y, 2 * room - y)
