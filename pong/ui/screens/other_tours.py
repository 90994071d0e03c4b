"""The list of the tours that the player has added."""

from functools import partial

from pong.content.tours import Tour
from pong.ui.app import App
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.screen import Screen, heading


def other_tours(app: App) -> list[Tour]:
    """Return the tours from packs, and from the player's loose files."""
    return app.listing.own(Tour)


class OtherToursScreen(Screen):
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.on_content()

    def on_content(self) -> None:
        rows = [
            Button(tour.label_with_pack, partial(self.app.open, "tour", tour.full_name))
            for tour in other_tours(self.app)
        ]
        self.menu = Menu([*rows, Button("Back", self.on_back)], 320, 120, 640, rows=11)

    def draw(self, canvas: Canvas) -> None:
        heading(canvas, "Other tours", "Each keeps its own medals and paddles.")
        self.menu.draw(canvas)
