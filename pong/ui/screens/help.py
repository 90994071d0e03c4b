"""How to play: the paddle's zones, and each pickup."""

from pong.content.palette import faded
from pong.physics.deflection import deflect
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind
from pong.ui.court.pieces import colour_of, draw_paddle, draw_pickup, name_of
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.hints import Hint
from pong.ui.screens.screen import Screen, heading

_STANDARD = DeflectionSettings()
_PADDLE, _LENGTH = Vec2(90, 370), 280
_ZONES = (
    (1.0, "The tip", "Steep, and three times as fast. Easy to miss."),
    (0.55, "The outer part", "Angled and quick. Attack slow balls here."),
    (0.0, "The middle", "Flat, slow and safe. Block fast balls here."),
    (-0.8, "The lower half", "A mirror of the upper: these shots go down."),
)
_PICKUPS: dict[PowerUpKind, str] = {
    "multiball": "Your rival has two extra balls to return.",
    "heavy_ball": "The ball is bigger for both, and knocks others aside.",
    "long_paddle": "Your paddle grows by half.",
    "short_paddle": "Your rival's paddle shrinks.",
    "wide_cone": "Your shots can go steeper.",
    "power_shot": "Your shots are faster, even from the middle.",
}


class HelpScreen(Screen):
    def hints(self) -> list[Hint]:
        return [self.back_hint()]

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        heading(canvas, "How to play", "Get the ball past your rival.")
        canvas.text(
            "Where the ball meets your paddle decides the shot", (40, 100), style.VALUE, theme.left
        )
        draw_paddle(canvas, _PADDLE, 12, _LENGTH, _STANDARD, theme.left)
        for offset, name, text in _ZONES:
            start = _PADDLE + Vec2(20, -offset * _LENGTH / 2)
            end = start + deflect(offset, Vec2(-1, 0), _STANDARD).velocity * 0.085
            canvas.arrow(start, end, faded(theme.text, 0.9), 2.5)
            y = (start.y + end.y) / 2
            canvas.text(name, (230, y - 11), style.STRONG, theme.text)
            canvas.text(text, (230, y + 13), style.NOTE, theme.quiet)
        left, right = (
            " / ".join(map(label_of, self.app.devices.keys_of(side))) for side in ("left", "right")
        )
        for y, text in (
            (
                616,
                f"Move with {left} or {right}, the mouse or a gamepad. Tap a key for a small step.",
            ),
            (642, "If a point goes on too long, both paddles shrink until it ends."),
        ):
            canvas.text(text, (40, y), style.NOTE, theme.quiet)

        canvas.text(
            "Hit a pickup with an aimed shot to take it", (740, 100), style.VALUE, theme.left
        )
        for row, (kind, text) in enumerate(_PICKUPS.items()):
            y = 166 + 380 * row / (len(_PICKUPS) - 1)
            draw_pickup(canvas, kind, (770, y))
            canvas.text(name_of(kind), (816, y - 11), style.STRONG, colour_of(kind))
            canvas.text(text, (816, y + 13), style.NOTE, theme.quiet)
        canvas.text(
            "A shot from the middle third of the paddle takes none.",
            (740, 616),
            style.NOTE,
            theme.quiet,
        )
