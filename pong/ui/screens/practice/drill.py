"""A drill being played."""

from collections.abc import Callable, Sequence
from functools import partial

from pong.match.court import CENTRE
from pong.match.match import Match
from pong.play.drills import DRILL_SETTINGS, DRILLS, PLAIN_RALLY, Drill, Target
from pong.play.machine import Attempt, BallMachine
from pong.players.player import Still
from pong.session.session import Session
from pong.settings.schema import RULE_KEYS
from pong.storage.book import Book
from pong.storage.records import label_of
from pong.ui.app import App
from pong.ui.court.targets import draw_machine, draw_medal, draw_spot, draw_target
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.devices import Person
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.court import CourtScreen
from pong.ui.screens.screen import Dialog, heading

_FREE_RULES = PLAIN_RALLY | {"match.arena": "open"}


class DrillScreen(CourtScreen):
    def __init__(
        self, app: App, drill: Drill | None, open_drill: Callable[[Drill | None], None]
    ) -> None:
        """With no drill it is free practice, under the player's own tuning."""
        self.drill, self.machine, self._open = drill, BallMachine(drill), open_drill
        match = (
            Match(DRILL_SETTINGS)
            if drill
            else Match(app.settings.replace(_FREE_RULES), rule=app.rule)
        )
        person = Person(app.devices, "left", alone=True)
        super().__init__(app, Session(match, person, Still(), self.machine), names=None)
        self.scene.sides, self._list = ("left",), app.screens[1]
        self._hits_heard = 0

    @property
    def shows_hints(self) -> bool:
        return len(self.machine.attempts) == 1 and super().shows_hints

    def restart(self) -> None:
        self._open(self.drill)

    def hints(self) -> list[Hint]:
        return [self.retry_hint(), self.maths_hint(), self.pause_hint()]

    def retry_hint(self) -> Hint:
        return Hint(self.app.settings.controls.replay, "try again", self.restart, pad="x")

    def pause_hints(self) -> list[Hint]:
        return [self.retry_hint()]

    def pause_widgets(self) -> Sequence[Widget]:
        return [self._list_button()]

    def tick(self) -> None:
        super().tick()
        if self.machine.hits > self._hits_heard:
            self._hits_heard = self.machine.hits
            self.app.audio.play("long_paddle")
        if self.drill and self.session.over:
            self._finish(self.drill)

    def draw(self, canvas: Canvas) -> None:
        theme, machine, paddle = canvas.theme, self.machine, self.scene.view.me
        current = next(iter(machine.in_play.values()), machine.attempts[-1])
        heading(canvas, self.drill.title if self.drill else "Free practice")
        self._draw_progress(canvas)
        draw_machine(canvas, machine.attempts[-1])
        draw_target(canvas, current)
        super().draw(canvas)
        if self.drill:
            text = current.feed.lesson or self.drill.about
            canvas.text(text, (CENTRE.x, 84), style.ROW, theme.text, "centre")
        if current.offset is not None or current.hit is False:
            if current.feed.target != Target():
                draw_spot(canvas, paddle, current, "needed")
        elif self.drill and self.drill.shows_spot:
            self._draw_help(canvas, current)
        if self.shows_hints:
            self.draw_keys(canvas, "left", (CENTRE.x - 300, 620), alone=True)

    def on_settings(self) -> None:
        if not self.drill:
            self.session.retune(self.app.settings.deflection)

    def when_applied(self, key: str) -> str:
        return "outside the drills" if self.drill and key in RULE_KEYS else ""

    def _draw_help(self, canvas: Canvas, attempt: Attempt) -> None:
        """Where the ball will come, and the part of the paddle to put there."""
        paddle, radius = self.scene.view.me, self.scene.view.rules.ball_radius
        canvas.circle((paddle.face_x + radius, attempt.feed.y), radius, canvas.theme.good, 2)
        draw_spot(canvas, paddle, attempt, "put this on the ring")

    def _draw_progress(self, canvas: Canvas) -> None:
        theme, attempts = canvas.theme, self.machine.attempts
        if not self.drill:
            done = sum(attempt.hit is not None for attempt in attempts)
            canvas.text(
                f"{self.machine.hits} of {done}", (1120, 38), style.VALUE, theme.text, "right"
            )
            return
        for index in range(len(self.drill.feeds)):
            x = CENTRE.x + 30 * (index - (len(self.drill.feeds) - 1) / 2)
            hit = attempts[index].hit if index < len(attempts) else None
            if hit is False:
                canvas.text("×", (x, 38), style.HEADING, theme.bad, "centre")
            else:
                canvas.circle(
                    (x, 38), 9, theme.good if hit else theme.quiet, outline=0 if hit else 1.5
                )

    def _list_button(self) -> Button:
        return Button("All drills", lambda: self.app.back_to(self._list))

    def _finish(self, drill: Drill) -> None:
        medal, accuracy = drill.medal(self.machine.hits), self.machine.accuracy
        has_targets = any(feed.target != Target() for feed in drill.feeds)

        def add(book: Book) -> None:
            if medal:
                book.add_medal(drill.name, medal)
            if has_targets:
                book.add_accuracy("aim", accuracy)

        self.app.records.change(add, self.marks)
        self.app.audio.play("win" if medal else "point")
        buttons = [Button("Try again", self.restart), self._list_button()]
        for following in DRILLS[DRILLS.index(drill) + 1 :][:1]:
            button = Button(f"Next: {following.title}", partial(self._open, following))
            buttons.insert(0 if medal else 1, button)
        buttons.append(Button("Title menu", self.app.go_home))
        self.app.push(DrillResultScreen(self, drill, buttons))


class DrillResultScreen(Dialog):
    def __init__(self, screen: DrillScreen, drill: Drill, buttons: list[Button]) -> None:
        self._screen, hits = screen, screen.machine.hits
        self.medal = drill.medal(hits)
        ahead = [
            f"{medal.capitalize()} takes {needed}."
            for medal, needed in drill.needed.items()
            if needed > hits
        ]
        note = (
            f"Kept apart: {label_of(screen.marks)}."
            if screen.marks
            else "".join(ahead[-1:]) or "The best there is."
        )
        title = f"{(self.medal or 'no medal').capitalize()}: {hits} of {len(drill.feeds)}"
        super().__init__(screen.app, title, note, buttons)

    def hints(self) -> list[Hint]:
        return [*super().hints(), self._screen.retry_hint()]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        draw_medal(canvas, self.medal, (CENTRE.x + 176, self._top + 56), 24)

    def on_back(self) -> None:
        self.app.back_to(self.app.screens[1])
