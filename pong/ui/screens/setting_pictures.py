"""Pictures of what the settings do: the cone with its range of speeds, and the pickups."""

from functools import partial

from pong.content.palette import faded
from pong.match.view import PICKUP_RADIUS
from pong.physics.deflection import deflect
from pong.physics.rule import Rule
from pong.physics.shot import Shot
from pong.physics.tuning import GREATEST_SCALE, DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import Settings
from pong.ui.court.pieces import PICKUPS, draw_paddle, draw_pickup
from pong.ui.kit import style
from pong.ui.kit.boxes import Box
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture

_RAYS = 8  # each side of the middle
_USUAL_REACH = 3  # scale; room is kept for a ray this long, so that slower shots look shorter
_LEAST_HEIGHT = 70
_PICKUP_COLUMNS = 3
_PICKUP_STEP = 3 * PICKUP_RADIUS  # px of the court, from one to the next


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
        canvas.dots([tips[_RAYS], Vec2(x - 4, centre.y)], theme.quiet, gap=6, radius=0.7)
        middle_label = f"{abs(middle.angle_degrees):.0f}°  ×{middle.scale:.2g}"
        canvas.text(middle_label, (x, centre.y), style.LABEL, theme.text)


def pickups_picture(settings: Settings) -> Box:
    """Return every kind of pickup, with those lit that can appear."""
    in_play = settings.power_ups.kinds if settings.power_ups.enabled else ()
    return Picture(partial(_draw_pickups, in_play), aspect=1.5, grow=1, height=_LEAST_HEIGHT)


def _draw_pickups(in_play: tuple[str, ...], canvas: Canvas, rect: Rect) -> None:
    zoom = rect.width / (_PICKUP_COLUMNS * _PICKUP_STEP)
    with canvas.layer(shift=Vec2(rect.left, rect.top), zoom=zoom):
        for index, kind in enumerate(PICKUPS):
            row, column = divmod(index, _PICKUP_COLUMNS)
            centre = Vec2(column + 0.5, row + 0.5) * _PICKUP_STEP
            draw_pickup(canvas, kind, centre, lit=kind in in_play)


def _ray_of(shot: Shot) -> Vec2:
    """Return a shot's direction on screen, as long as its scale."""
    return Vec2(min(shot.scale, GREATEST_SCALE), 0).rotated(-shot.angle_degrees)


def _zoom_to_fit(rays: list[Vec2], room: Rect) -> float:
    """Return the points to one unit of scale, at which the rays stay within this room."""
    across = max(_USUAL_REACH, *(ray.x for ray in rays))
    up_and_down = 2 * max(1, *(abs(ray.y) for ray in rays))
    return min(room.width / across, room.height / up_and_down)
