"""A picture of the deflection settings: a paddle, with its cone and its range of speeds."""

from pong.content.palette import faded
from pong.physics.deflection import deflect
from pong.physics.rule import Rule
from pong.physics.shot import Shot
from pong.physics.tuning import GREATEST_SCALE, DeflectionSettings
from pong.physics.vector import Vec2
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.boxes import Box
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect

_RAYS = 8  # each side of the middle
_USUAL_REACH = 3  # scale; room is kept for a ray this long, so that slower shots look shorter
_LEAST_HEIGHT = 70


class Fan(Box):
    """The shots that a level ball gets along a paddle. A ray's length is its shot's speed."""

    def __init__(self, deflection: DeflectionSettings, rule: Rule | None) -> None:
        super().__init__(grow=1, height=_LEAST_HEIGHT)
        self._deflection = deflection
        self._rule = rule
        level_ball = Vec2(-deflection.base_speed, 0)
        offsets = [step / _RAYS for step in range(-_RAYS, _RAYS + 1)]
        self._shots = [deflect(offset, level_ball, deflection, rule=rule) for offset in offsets]

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        length = self.rect.height * 0.34  # of the paddle
        radius = max(3, length / 15)
        rays = [_ray_of(shot) for shot in self._shots]
        label_width = canvas.width("±55°  ×3.5", style.LABEL) + style.GAP
        room = Rect(0, 0, self.rect.width - 4 * radius - label_width, self.rect.height - length)
        zoom = _zoom_to_fit(rays, room.shrunk(0, 8))
        spare = room.width - zoom * max(ray.x for ray in rays)
        centre = Vec2(self.rect.left + radius + spare / 2, self.rect.centre.y)
        draw_paddle(canvas, centre, radius, length, self._deflection, theme.left, self._rule)

        tips = []
        for shot, ray in zip(self._shots, rays, strict=True):
            start = centre + Vec2(2 * radius, -shot.offset * length / 2)
            tip = start + ray * zoom
            canvas.taper(start, tip, 0.5, 1.6, faded(theme.left, 0.2), theme.left)
            tips.append(tip)

        x = max(tip.x for tip in tips) + style.GAP
        top = self._shots[-1]
        top_label = f"±{abs(top.angle_degrees):.0f}°  ×{top.scale:.2g}"
        top_y = min(tips[-1].y, centre.y - canvas.line_height(style.LABEL))
        canvas.text(top_label, (x, top_y), style.LABEL, theme.text)
        middle = self._shots[_RAYS]
        middle_label = f"×{middle.scale:.2g}"
        canvas.text(middle_label, tips[_RAYS] + Vec2(style.GAP, 0), style.LABEL, theme.text)


def _ray_of(shot: Shot) -> Vec2:
    """Return a shot's direction on screen, as long as its scale."""
    return Vec2(min(shot.scale, GREATEST_SCALE), 0).rotated(-shot.angle_degrees)


def _zoom_to_fit(rays: list[Vec2], room: Rect) -> float:
    """Return the points to one unit of scale, at which the rays stay within this room."""
    across = max(_USUAL_REACH, *(ray.x for ray in rays))
    up_and_down = 2 * max(1, *(abs(ray.y) for ray in rays))
    return min(room.width / across, room.height / up_and_down)
