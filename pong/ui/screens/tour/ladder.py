"""The ladder of a tour: each rival's face, with the medal that has been won from it."""

from pong.play.tour import TourProgress
from pong.ui.court.faces import draw_face
from pong.ui.court.targets import draw_medal
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture

_FACE_SHARE = 0.29  # a face's radius, as a share of the picture's height; its ears need the rest
_MEDAL_RADIUS = 9


def rung(progress: TourProgress, lap: int, number: int, height: float) -> Picture:
    """Return the picture of one rival. One that has not been reached is a shadow."""
    face = progress.stages[number].rival.face
    medal = progress.medal(lap, number)
    is_reached = medal is not None or number == progress.first_unbeaten(lap)

    def paint(canvas: Canvas, rect: Rect) -> None:
        square = rect.fitting(1)
        radius = square.height * _FACE_SHARE
        with canvas.layer(dim=0 if is_reached else 0.75):
            draw_face(canvas, face, square.centre, radius, mood=-1 if medal else 0)
        if medal:
            corner = (square.right - _MEDAL_RADIUS, square.bottom - _MEDAL_RADIUS)
            draw_medal(canvas, medal, corner, _MEDAL_RADIUS)

    return Picture(paint, height=height, grow=1)
