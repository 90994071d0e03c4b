"""The words beneath a match: overtime, what a rival says, match point, and what a pickup does."""

from pong.content.palette import from_code
from pong.match.rules import would_win
from pong.ui.court.backdrop import GOLD
from pong.ui.court.pieces import PICKUPS, name_of
from pong.ui.court.scene import Scene
from pong.ui.court.scoreboard import stakes_of
from pong.ui.kit.pictures import Ink

Caption = tuple[str, Ink]
NO_CAPTION: Caption = ("", "quiet")


def caption_of(scene: Scene) -> Caption:
    """Return the most pressing thing that there is to say about a scene's match."""
    if not scene.names:
        return NO_CAPTION
    if scene.view.beat:
        return _before_serve(scene)
    if scene.view.overtime:
        return "Overtime: the paddles are shrinking", "bad"
    for kind, _ in scene.view.pickups:
        if kind in PICKUPS and kind not in scene.met:
            look = PICKUPS[kind]
            return f"{name_of(kind).capitalize()}: {look.caption}", look.colour
    return NO_CAPTION


def _before_serve(scene: Scene) -> Caption:
    for side, rival in scene.rivals.items():
        if speech := scene.speech_of(side):
            return f"“{speech}”", from_code(rival.face.colour)
    stakes = stakes_of(scene.view, scene.series)
    if not stakes:
        return NO_CAPTION
    words = "Match point" if "MATCH POINT" in stakes.values() else "Game point"
    sides = list(stakes)
    view = scene.view
    if not any(would_win(view.score, side, 1, view.rules) for side in sides):
        words += ", with a goal in a zone"
    return words, sides[0] if len(sides) == 1 else GOLD
