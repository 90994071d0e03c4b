"""This bot goes to where the next ball is heading. It ignores walls, so a late bounce beats it."""

MIDDLE = 360  # of the court's height


def move(view):
    me = view.me
    coming = [ball for ball in view.balls if ball.vx < 0 and ball.x > me.face_x]
    if not coming:
        return (MIDDLE - me.centre_y) / 20

    def seconds_to_arrive(ball):
        return (me.face_x - ball.x) / ball.vx

    ball = min(coming, key=seconds_to_arrive)
    arrival_y = ball.y + ball.vy * seconds_to_arrive(ball)
    target = arrival_y + me.length / 3  # off centre, for a faster shot
    return (target - me.centre_y) / 20
