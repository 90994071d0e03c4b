"""How near a miss was: the ball and the paddle, as they stood when they were closest."""

from pong.content.palette import faded
from pong.match.events import Miss
from pong.match.view import PaddleView
from pong.physics.vector import Vec2, clamp
from pong.settings.schema import COURT_HEIGHT
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas


def miss_in_words(gap: float, radius: float) -> str:
    balls = round(gap / (2 * radius))
    if balls > 8:
        return "out of reach"
    if balls > 1:
        return f"missed by {balls} ball widths"
    return "missed by a ball's width" if balls else "missed by a whisker"


def place_of_words(miss: Miss, paddle: PaddleView) -> Vec2:
    y = clamp(miss.position.y, 95, COURT_HEIGHT - 140)  # clear of the rally count and the timers
    return Vec2(paddle.x + paddle.forward * 30, y)


def draw_miss(
    canvas: Canvas, miss: Miss, paddle: PaddleView, radius: float, opacity: float
) -> None:
    colour = faded(canvas.theme.bad, opacity)
    half = max(0.0, paddle.length - paddle.width) / 2
    top, bottom = Vec2(paddle.x, miss.paddle_y - half), Vec2(paddle.x, miss.paddle_y + half)
    canvas.capsule(top, bottom, paddle.width / 2, faded(colour, 0.6), outline=1.5)
    canvas.circle(miss.position, radius, colour, outline=2)
    canvas.dots([miss.position, top if miss.position.y < top.y else bottom], colour, 8, 1.2)
    at = place_of_words(miss, paddle)
    canvas.text(miss_in_words(miss.gap, radius), at, style.STRONG, colour, paddle.side)
