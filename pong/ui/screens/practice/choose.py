"""The list of drills."""

from functools import partial

from pong.play.drills import DRILLS, Drill
from pong.ui.app import App
from pong.ui.court.targets import draw_medal
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button
from pong.ui.screens.practice.drill import DrillScreen
from pong.ui.screens.screen import Screen, heading

_LEFT, _WIDTH = 340, 600


class PracticeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        buttons = [Button(drill.title, partial(self.open, drill)) for drill in DRILLS]
        buttons.append(Button("Free practice", partial(self.open, None)))
        self.menu = Menu(buttons, _LEFT, 78, _WIDTH)
        medals = app.records.book().medals
        self.menu.focus = next(
            (row for row, drill in enumerate(DRILLS) if drill.name not in medals), 0
        )

    def open(self, drill: Drill | None) -> None:
        self.menu.focus = DRILLS.index(drill) if drill else len(DRILLS)
        self.app.back_to(self, then=DrillScreen(self.app, drill, self.open))

    def draw(self, canvas: Canvas) -> None:
        theme, medals = canvas.theme, self.app.records.book().medals
        heading(canvas, "Practice", "A machine feeds you. Send the ball at the target.")
        self.menu.draw(canvas)
        for drill, row in zip(DRILLS, self.menu.widgets, strict=False):
            medal, y = medals.get(drill.name), row.rect.centre.y
            draw_medal(canvas, medal, (row.rect.right - 28, y))
            canvas.text(medal or "", (row.rect.right - 50, y), style.NOTE, theme.quiet, "right")
        about, detail = "Endless targets, with the tuning from your settings.", "No medals."
        if self.menu.focus < len(DRILLS):
            drill = DRILLS[self.menu.focus]
            needs = ", ".join(f"{medal} {hits}" for medal, hits in reversed(drill.needed.items()))
            about, detail = drill.about, f"Of {len(drill.feeds)} balls: {needs}."
        canvas.box((_LEFT, 596, _LEFT + _WIDTH, 662), theme.panel, corner=10)
        canvas.text(about, (_LEFT + 18, 617), style.BODY, theme.text)
        canvas.text(detail, (_LEFT + 18, 643), style.SMALL, theme.quiet)


def open_drill(app: App, drill: Drill) -> None:
    screen = PracticeScreen(app)
    app.go_home(then=screen)
    screen.open(drill)
