"""How to play: the paddle's zones, the controls, and each pickup."""

from functools import partial
from typing import NamedTuple

from pong.court import Side
from pong.match.view import PICKUP_RADIUS
from pong.physics.deflection import deflect
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.settings.schema import PowerUpKind
from pong.ui.app import App
from pong.ui.court.pieces import colour_of, draw_paddle, draw_pickup, name_of
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Ink, Picture, Text
from pong.ui.screens.screen import Screen


class _Zone(NamedTuple):
    """A part of the paddle, and the shot that it makes."""

    offset: float
    name: str
    advice: str


_STANDARD = DeflectionSettings()
_ZONES = (
    _Zone(1.0, "The tip", "Steep, and three times as fast. Easy to miss."),
    _Zone(0.55, "The outer part", "Angled and quick. Attack slow balls here."),
    _Zone(0.0, "The middle", "Flat, slow and safe. Block fast balls here."),
    _Zone(-0.8, "The lower half", "A mirror of the upper: these shots go down."),
)
_PICKUPS: dict[PowerUpKind, str] = {
    "multiball": "Your rival has two extra balls to return.",
    "heavy_ball": "The ball is bigger for both, and knocks others aside.",
    "long_paddle": "Your paddle grows by half.",
    "short_paddle": "Your rival's paddle shrinks.",
    "wide_cone": "Your shots can go steeper.",
    "power_shot": "Your shots are faster, even from the middle.",
}
_PICKUP_SIZE = 48


class HelpScreen(Screen):
    """Two panels: the shots and the controls, and the pickups."""

    title = "How to play"
    note = "Get the ball past your rival."

    def body(self) -> Box:
        return Row(Column(self._controls(), _shots(), gap=6, grow=1.15), _pickups())

    def actions(self) -> list[Action]:
        return [Action("scroll", key="↑ ↓", pad="↑ ↓"), self.back_action()]

    def _controls(self) -> Box:
        lines = [Text(line, style.NOTE) for line in _controls_in_words(self.app)]
        shrinking = "If a point goes on too long, both paddles shrink until it ends."
        return Panel(
            _title("Move your paddle"), *lines, Text(shrinking, style.NOTE, "quiet"), gap=3
        )


def _controls_in_words(app: App) -> list[str]:
    """Return the controls of the device that is in use."""
    if app.devices.by_touch:
        return [
            "Slide a thumb up and down beside the court.",
            "With two players, each has half of the screen.",
        ]
    if app.devices.last_used == "pad":
        return [
            "Use the stick or the D-pad. Start pauses.",
            "With two players, each has a gamepad.",
        ]
    controls = app.settings.controls
    left = _keys_of(app, "left")
    right = _keys_of(app, "right")
    mouse = "" if controls.mouse == "off" else ", or the mouse"
    return [
        f"Use {left} or {right}{mouse}. Tap a key for a small step. "
        f"{label_of(controls.pause)} pauses.",
        f"With two players, the left has {left} and the right has {right}.",
    ]


def _keys_of(app: App, side: Side) -> str:
    return " / ".join(map(label_of, app.devices.keys_of(side)))


def _shots() -> Box:
    zones = [_explained(zone.name, zone.advice, "text") for zone in _ZONES]
    return Panel(
        _title("Where the ball meets your paddle decides the shot"),
        Row(
            Picture(_paint_shots, width=104, height=270),
            Column(*zones, gap=12, align="middle", grow=1),
        ),
    )


def _pickups() -> Box:
    rows = []
    for kind, effect in _PICKUPS.items():
        icon = Picture(partial(_paint_pickup, kind), width=_PICKUP_SIZE, height=_PICKUP_SIZE)
        words = _explained(name_of(kind), effect, colour_of(kind))
        words.grow = 1
        rows.append(Row(icon, words, gap=style.MARGIN))
    note = Text("A shot from the middle third of the paddle takes none.", style.NOTE, "quiet")
    return Panel(
        _title("Hit a pickup with an aimed shot to take it"), *rows, note, gap=style.MARGIN, grow=1
    )


def _title(text: str) -> Text:
    return Text(text, style.STRONG, "left")


def _explained(name: str, explanation: str, ink: Ink) -> Box:
    name_text = Text(name, style.STRONG, ink)
    return Column(name_text, Text(explanation, style.NOTE, "quiet"), gap=0, align="middle")


def _paint_shots(canvas: Canvas, rect: Rect) -> None:
    """Draw the standard paddle, with an arrow for the shot from each zone."""
    length = rect.height - 120
    centre = Vec2(rect.left + 14, rect.centre.y + 4)
    draw_paddle(canvas, centre, 8, length, _STANDARD, canvas.theme.left)
    for zone in _ZONES:
        start = centre + Vec2(16, -zone.offset * length / 2)
        shot = deflect(zone.offset, Vec2(-1, 0), _STANDARD)
        canvas.arrow(start, start + shot.velocity * 0.05, canvas.theme.text, width=2)


def _paint_pickup(kind: str, canvas: Canvas, rect: Rect) -> None:
    with canvas.layer(shift=rect.centre, zoom=rect.width / 2 / PICKUP_RADIUS):
        draw_pickup(canvas, kind, (0, 0))
