"""Goes to where the next ball is heading. It knows nothing of walls, so a late bounce beats it."""


def move(view):
    me = view.me
    coming = [ball for ball in view.balls if ball.vx < 0 and ball.x > me.face_x]
    if not coming:
        return (360 - me.centre_y) / 20
    seconds, ball = min(((me.face_x - ball.x) / ball.vx, ball) for ball in coming)
    target = ball.y + ball.vy * seconds + me.length / 3  # off centre, for a faster shot
    return (target - me.centre_y) / 20
