"""This bot foresees bounces, and takes the ball near a tip for the shot hardest to reach."""

from pong import deflect

HEIGHT = 720
OFFSETS = (-0.95, -0.85, -0.7, -0.5, 0, 0.5, 0.7, 0.85, 0.95)  # +1 is the paddle's top
THINK_EVERY = 30  # ticks, which is four times a second


class Sniper:
    def __init__(self):
        self.situation = None  # as it was when the target was chosen
        self.target = HEIGHT / 2

    def move(self, view):
        coming = [ball for ball in view.balls if ball.vx < 0 and ball.x > view.me.face_x]
        velocities = [ball.velocity for ball in coming]
        situation = (velocities, view.me.length, view.tick // THINK_EVERY)
        if situation != self.situation:  # think again only when something has changed
            self.situation = situation
            self.target = plan(view, coming) if coming else HEIGHT / 2
        return (self.target - view.me.centre_y) / 6


def plan(view, coming):
    """Return where the middle of the paddle should be, to take the first of the coming balls."""
    me = view.me
    half_length = me.length / 2

    def arrival_at_my_paddle(ball):
        return arrival(ball, me.face_x + ball.radius)

    ball = min(coming, key=arrival_at_my_paddle)
    seconds, y = arrival_at_my_paddle(ball)

    def speed_that_the_rival_needs(offset):
        vx, vy = deflect(offset, ball.velocity, me.deflection).velocity
        returned = ball._replace(x=me.face_x, y=y, vx=vx, vy=vy)
        flight_seconds, landing_y = arrival(returned, view.rival.face_x)
        distance = abs(landing_y - view.rival.centre_y)
        return (distance + 100) / flight_seconds  # the extra 100 px favour a fast shot

    longest_run = view.rules.paddle_speed * max(seconds, 0) + 6  # px, with a tick to spare
    highest = max(half_length, me.centre_y - longest_run)
    lowest = min(HEIGHT - half_length, me.centre_y + longest_run)
    in_reach = [offset for offset in OFFSETS if highest <= y + offset * half_length <= lowest]
    best_offset = max(in_reach, key=speed_that_the_rival_needs, default=0)
    return y + best_offset * half_length


def arrival(ball, x):
    """Return the seconds until a ball reaches this x, and its y by then."""
    seconds = (x - ball.x) / ball.vx
    # Let it fly on through the walls, then fold the straight line back into the court.
    room = HEIGHT - 2 * ball.radius
    y = (ball.y - ball.radius + ball.vy * seconds) % (2 * room)
    return seconds, ball.radius + min(y, 2 * room - y)
