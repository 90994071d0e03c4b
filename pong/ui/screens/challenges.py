"""The list of challenges, with a preview of each."""

from contextlib import suppress
from functools import partial

from pong.content.catalogue import is_ours
from pong.content.challenges import Challenge, Drill
from pong.physics.vector import Vec2
from pong.play.practice import FreePractice, Practice
from pong.play.survival import Survival
from pong.settings.faults import SettingsError
from pong.ui.app import App
from pong.ui.court.live import miniature
from pong.ui.court.scene import Scene
from pong.ui.court.targets import draw_medal
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.widgets import Button, Tabs
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.practice import (
    FreeOverlay,
    SurvivalOverlay,
    draw_task,
    draw_top_ten,
    open_challenge,
)
from pong.ui.screens.screen import Screen, heading

_ENDLESS = "Endless"
_PREVIEW, _ZOOM = Vec2(600, 156), 0.5


class PracticeScreen(Screen):
    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._set = ""
        self.on_content()

    def on_content(self) -> None:
        self._sets: dict[str, list[Challenge]] = {}
        for challenge in self.app.listing.of(Challenge):
            shelf = challenge.set if is_ours(challenge) else challenge.pack or "Your own"
            self._sets.setdefault(shelf, []).append(challenge)
        names = [*self._sets, _ENDLESS]
        self._tabs = Tabs("Set", names, lambda: self._set, self._turn_to)
        self._tabs.rect = Rect(40, 72, 1240, 114)
        self._previews: dict[str, tuple[Scene, Practice]] = {}
        self._turn_to(self._set if self._set in names else names[0])

    def hints(self) -> list[Hint]:
        return [Hint("← →", "set"), *super().hints()]

    def draw(self, canvas: Canvas) -> None:
        theme, challenges = canvas.theme, self._sets.get(self._set, [])
        heading(canvas, "Challenges", "A machine feeds you. Make the shot that it asks for.")
        self._tabs.draw(canvas, focused=False)
        self.menu.draw(canvas)
        for challenge, row in zip(challenges, self.menu.widgets, strict=False):
            if row.rect.left > 0:
                draw_medal(
                    canvas,
                    self.app.records.medal(challenge.full_name),
                    row.rect.centre + Vec2(222, 0),
                )
        if challenges:
            self._draw_preview(canvas, challenges[self.menu.focus])
        elif self.menu.focus:
            canvas.text(
                "Endless targets, with the tuning from your settings.",
                (600, 170),
                style.BODY,
                theme.text,
            )
        else:
            about = (
                "Three lives. Targets shrink and balls quicken. "
                "A tip counts double, and so does a bank."
            )
            canvas.paragraph(about, (600, 170), style.BODY, theme.text, 640)
            draw_top_ten(canvas, self.app, (600, 250))

    def on_command(self, command: Command) -> None:
        if command in ("left", "right"):
            self._tabs.adjust(1 if command == "right" else -1)
        else:
            super().on_command(command)

    def on_press(self, point: Vec2) -> None:
        if self._tabs.rect.contains(point):
            self._tabs.click(point)
        else:
            super().on_press(point)

    def _turn_to(self, name: str) -> None:
        app, self._set, challenges = self.app, name, self._sets.get(name, [])
        rows = [
            Button(each.label, partial(open_challenge, app, each.full_name, "All challenges"))
            for each in challenges
        ]
        rows = rows or [
            Button(
                "Survival",
                lambda: app.push(PlayScreen(SurvivalOverlay(app, Survival(app), "All challenges"))),
            ),
            Button(
                "Free practice",
                lambda: app.push(PlayScreen(FreeOverlay(app, FreePractice(app), "All challenges"))),
            ),
        ]
        self.menu = Menu(rows, 40, 150, 500, rows=11)
        to_do = (
            row for row, each in enumerate(challenges) if not app.records.medal(each.full_name)
        )
        self.menu.focus = next(to_do, 0)
        self.menu.show_focus()

    def _draw_preview(self, canvas: Canvas, challenge: Challenge) -> None:
        theme = canvas.theme
        with suppress(SettingsError):  # it is told of when it is opened
            if challenge.full_name not in self._previews:
                practice = Practice(self.app, challenge.full_name)
                self._previews[challenge.full_name] = Scene(practice.session.view, None), practice
            scene, practice = self._previews[challenge.full_name]
            scene.sides = practice.sides
            with miniature(canvas, scene.theme, _PREVIEW, _ZOOM):
                draw_task(canvas, practice)
                scene.draw(canvas, calm=True)
                scene.draw_balls(canvas)
        needs = ", ".join(f"{medal} {count}" for medal, count in challenge.needed.items())
        detail = f"Balls: {needs}."
        if isinstance(challenge, Drill):
            detail = f"Hits, of {len(challenge.feeds)} balls: {needs}."
        canvas.text(challenge.about, (_PREVIEW.x, 556), style.BODY, theme.text, room=640)
        canvas.text(detail, (_PREVIEW.x, 584), style.SMALL, theme.quiet)
