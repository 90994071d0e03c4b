"""The list of drills, and what the play screen shows of one."""

from collections.abc import Sequence
from functools import partial

from pong.match.court import CENTRE
from pong.play.drills import DRILLS, Drill, Target
from pong.play.machine import Attempt
from pong.play.practice import Practice
from pong.storage.records import label_of
from pong.ui.app import App
from pong.ui.court.targets import draw_machine, draw_medal, draw_spot, draw_target
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.page import Page
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.play import Overlay, PlayScreen
from pong.ui.screens.screen import Dialog, Screen, heading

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
        open_drill(self.app, drill, "All drills")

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


def open_drill(app: App, drill: Drill | None, way_back: str = "Back") -> None:
    app.push(PlayScreen(DrillOverlay(app, Practice(app, drill), way_back)))


class DrillOverlay(Overlay[Practice]):
    def __init__(self, app: App, practice: Practice, way_back: str) -> None:
        super().__init__(app, practice)
        self.way_back, self._opened_from, self._hits_heard = way_back, app.screen, 0

    @property
    def shows_hints(self) -> bool:
        return len(self.activity.machine.attempts) == 1 and not self.screen.scene.view.balls

    def pause_widgets(self) -> Sequence[Widget]:
        return [Button(self.way_back, self.leave)]

    def leave(self) -> None:
        self.app.back_to(self._opened_from)

    def outcome(self) -> Page:
        self.app.audio.play("win" if self.activity.medal else "point")
        return DrillResultScreen(self)

    def update(self) -> None:
        hits = self.activity.machine.hits
        if hits > self._hits_heard:
            self.app.audio.play("long_paddle")
        self._hits_heard = hits

    def draw_beneath(self, canvas: Canvas) -> None:
        drill = self.activity.drill
        heading(canvas, drill.title if drill else "Free practice")
        self._draw_progress(canvas)
        draw_machine(canvas, self.activity.machine.attempts[-1])
        draw_target(canvas, self._current)

    def draw(self, canvas: Canvas) -> None:
        drill, current = self.activity.drill, self._current
        if drill:
            text = current.feed.lesson or drill.about
            canvas.text(text, (CENTRE.x, 84), style.ROW, canvas.theme.text, "centre")
        if current.offset is not None or current.hit is False:
            if current.feed.target != Target():
                draw_spot(canvas, self.screen.scene.view.me, current, "needed")
        elif drill and drill.shows_spot:
            self._draw_help(canvas, current)
        if self.shows_hints:
            self.draw_keys(canvas, "left", (CENTRE.x - 300, 620), alone=True)

    @property
    def _current(self) -> Attempt:
        machine = self.activity.machine
        return next(iter(machine.in_play.values()), machine.attempts[-1])

    def _draw_help(self, canvas: Canvas, attempt: Attempt) -> None:
        """Where the ball will come, and the part of the paddle to put there."""
        paddle, radius = self.screen.scene.view.me, self.screen.scene.view.rules.ball_radius
        canvas.circle((paddle.face_x + radius, attempt.feed.y), radius, canvas.theme.good, 2)
        draw_spot(canvas, paddle, attempt, "put this on the ring")

    def _draw_progress(self, canvas: Canvas) -> None:
        theme, drill, attempts = canvas.theme, self.activity.drill, self.activity.machine.attempts
        if not drill:
            done = sum(attempt.hit is not None for attempt in attempts)
            canvas.text(
                f"{self.activity.machine.hits} of {done}",
                (1120, 38),
                style.VALUE,
                theme.text,
                "right",
            )
            return
        for index in range(len(drill.feeds)):
            x = CENTRE.x + 30 * (index - (len(drill.feeds) - 1) / 2)
            hit = attempts[index].hit if index < len(attempts) else None
            if hit is False:
                canvas.text("×", (x, 38), style.HEADING, theme.bad, "centre")
            else:
                canvas.circle(
                    (x, 38), 9, theme.good if hit else theme.quiet, outline=0 if hit else 1.5
                )


class DrillResultScreen(Dialog):
    def __init__(self, overlay: DrillOverlay) -> None:
        self._overlay, practice = overlay, overlay.activity
        drill, hits, self.medal = practice.drill, practice.machine.hits, practice.medal
        assert drill, "free practice never ends"
        buttons = [Button("Try again", overlay.screen.restart), *overlay.pause_widgets()]
        if following := practice.next_drill:
            button = Button(f"Next: {following.title}", partial(self._go_on, following))
            buttons.insert(0 if self.medal else 1, button)
        buttons.append(Button("Title menu", overlay.app.go_home))
        note = "The best there is."
        for medal, needed in drill.needed.items():
            if needed > hits:
                note = f"{medal.capitalize()} takes {needed}."
        if practice.marks:
            note = f"Kept apart: {label_of(practice.marks)}."
        title = f"{(self.medal or 'no medal').capitalize()}: {hits} of {len(drill.feeds)}"
        super().__init__(overlay.app, title, note, buttons)

    def hints(self) -> list[Hint]:
        return [*super().hints(), *self._overlay.hints()]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        draw_medal(canvas, self.medal, (CENTRE.x + 176, self._top + 56), 24)

    def on_back(self) -> None:
        self._overlay.leave()

    def _go_on(self, drill: Drill) -> None:
        self._overlay.activity.drill = drill
        self._overlay.screen.restart()
