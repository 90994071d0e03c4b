"""What the play screen shows of the ball machine, and the result that follows."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from pong.content.palette import faded
from pong.court import CENTRE
from pong.play.feeds import course_of
from pong.play.machine import FIRST_WAIT, BallMachine
from pong.play.practice import FreePractice, Practice
from pong.play.room import RoomMachine
from pong.play.survival import SURVIVAL, Survival, multiplier
from pong.settings.faults import SettingsError
from pong.storage.book import MEDALS, Medal
from pong.storage.records import label_for
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.targets import draw_machine, draw_medal, draw_room, draw_spot, draw_target
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Point
from pong.ui.kit.hints import Hint
from pong.ui.kit.widgets import Button, Widget
from pong.ui.screens.play import Overlay, PlayScreen
from pong.ui.screens.screen import Dialog

_Solo = TypeVar("_Solo", bound=Practice | FreePractice | Survival, covariant=True)


def open_challenge(app: App, name: str, way_back: str = "Back") -> None:
    try:
        app.push(PlayScreen(ChallengeOverlay(app, Practice(app, name), way_back)))
    except SettingsError as error:
        app.warn(str(error))


def draw_top_ten(canvas: Canvas, app: App, at: Point, latest: int = 0) -> None:
    theme, (x, y), scores = canvas.theme, at, app.records.top_scores(SURVIVAL)
    canvas.text("Top ten" if scores else "No scores yet", at, style.STRONG, theme.left)
    for place, (score, badges) in enumerate(scores, 1):
        colour = theme.good if score == latest else theme.text
        canvas.text(f"{place}.", (x + 24, y + 28 * place), style.BODY, theme.quiet, "right")
        canvas.text(str(score), (x + 110, y + 28 * place), style.STRONG, colour, "right")
        canvas.text("with help" * bool(badges), (x + 126, y + 28 * place), style.SMALL, theme.quiet)


def draw_task(canvas: Canvas, activity: Practice | FreePractice | Survival) -> None:
    mode = activity.mode
    if isinstance(mode, RoomMachine):
        draw_machine(canvas, *course_of(activity.match, mode.feed))
        draw_room(canvas, mode)
    else:
        draw_machine(canvas, mode.attempts[-1].start, mode.attempts[-1].velocity)
        draw_target(canvas, mode.current)


class _SoloOverlay(Overlay[_Solo]):
    title = ""

    def __init__(self, app: App, activity: _Solo, way_back: str) -> None:
        super().__init__(app, activity)
        self.way_back, self._opened_from, self._hits_heard = way_back, app.screen, 0

    @property
    def shows_hints(self) -> bool:
        return self.screen.scene.view.tick < FIRST_WAIT

    def pause_widgets(self) -> Sequence[Widget]:
        return [Button(self.way_back, self.leave)]

    def leave(self) -> None:
        self.app.back_to(self._opened_from)

    def update(self) -> None:
        mode = self.activity.mode
        hits = len(mode.rings_hit) if isinstance(mode, RoomMachine) else mode.hits
        if hits > self._hits_heard:
            self.app.audio.play("long_paddle")
        self._hits_heard = hits

    def draw_beneath(self, canvas: Canvas) -> None:
        canvas.text(self.title, (90, 38), style.HEADING, canvas.theme.text, room=380)
        draw_task(canvas, self.activity)

    def draw(self, canvas: Canvas) -> None:
        if self.shows_hints:
            self.draw_keys(canvas, "left", (CENTRE.x - 300, 650), alone=True)
        mode = self.activity.mode
        if isinstance(mode, BallMachine):
            attempt = mode.current
            if (
                attempt.offset is not None or attempt.hit is False
            ) and not attempt.feed.target.asks_nothing:
                draw_spot(canvas, self.screen.scene.view.me, attempt, "needed")

    def draw_tally(self, canvas: Canvas, hits: Sequence[bool | None]) -> None:
        """A row of balls: hit, missed or still to come."""
        theme, gap = canvas.theme, min(30, 320 / len(hits))
        for index, hit in enumerate(hits):
            x = CENTRE.x + gap * (index - (len(hits) - 1) / 2)
            if hit is False:
                for way in (-1, 1):
                    canvas.line([(x - 6, 38 - 6 * way), (x + 6, 38 + 6 * way)], theme.bad, 3)
            else:
                canvas.circle(
                    (x, 38),
                    0.3 * gap,
                    theme.good if hit else theme.quiet,
                    outline=0 if hit else 1.5,
                )


class FreeOverlay(_SoloOverlay[FreePractice]):
    title = "Free practice"

    def draw(self, canvas: Canvas) -> None:
        machine = self.activity.mode
        tally = f"{machine.hits} of {sum(each.hit is not None for each in machine.attempts)}"
        canvas.text(tally, (1120, 38), style.VALUE, canvas.theme.text, "right")
        super().draw(canvas)


class SurvivalOverlay(_SoloOverlay[Survival]):
    title = "Survival"

    def draw(self, canvas: Canvas) -> None:
        machine, theme = self.activity.mode, canvas.theme
        self.draw_tally(canvas, [life < machine.lives for life in range(machine.LIVES)])
        draw_lettering(canvas, str(machine.score), (1130, 42), 32, theme.text, "right")
        last = machine.attempts[-1]
        if last.hit and multiplier(last) > 1:
            canvas.text(f"×{multiplier(last)}", (1130, 88), style.HEADING, GOLD, "right")
        super().draw(canvas)

    def show_outcome(self) -> None:
        self.app.push(SoloResultScreen(self, f"{self.activity.mode.score} points", "", []))


class ChallengeOverlay(_SoloOverlay[Practice]):
    @property
    def title(self) -> str:  # type: ignore[override]
        return self.activity.challenge.label

    def draw(self, canvas: Canvas) -> None:
        practice, theme, view = self.activity, canvas.theme, self.screen.scene.view
        challenge, mode = practice.challenge, practice.mode
        if isinstance(mode, RoomMachine):
            spent = mode.balls_used - (mode.in_play or mode.solved)
            self.draw_tally(canvas, [False] * spent + [None] * (mode.most_balls - spent))
            canvas.text(f"Par {mode.room.par}", (1150, 38), style.VALUE, theme.text, "right")
            feed = mode.feed
        else:
            results = [each.hit for each in mode.attempts if not practice.is_lesson or each.hit]
            total = len(mode.feeds)
            self.draw_tally(canvas, results + [None] * (total - len(results)))
            feed = mode.current.feed
        words = f"Hint: {practice.hint}" if practice.hint else feed.lesson or challenge.about
        half = min(500, canvas.width(words, style.ROW) / 2) + 12
        colour = GOLD if practice.hint else theme.text
        canvas.box((CENTRE.x - half, 68, CENTRE.x + half, 100), faded(theme.court, 0.8), corner=16)
        canvas.text(words, (CENTRE.x, 84), style.ROW, colour, "centre", room=1000)
        super().draw(canvas)
        if isinstance(mode, RoomMachine):
            canvas.circle((view.me.face_x + 9, feed.y), 9, theme.quiet, 2)  # where it will come
        elif mode.drill.shows_spot and mode.current.offset is None and mode.current.hit is None:
            canvas.circle((view.me.face_x + 9, feed.y), 9, theme.good, 2)
            draw_spot(canvas, view.me, mode.current, "put this on the ring")

    def show_outcome(self) -> None:
        practice = self.activity
        challenge = practice.challenge
        machine = practice.mode
        medal = machine.medal
        better = [
            each for each in challenge.needed if MEDALS.index(each) > MEDALS.index(medal or "")
        ]
        note = (
            f"{better[-1].capitalize()} takes {challenge.needed[better[-1]]}."
            if better
            else "The best there is."
        )
        if not isinstance(machine, RoomMachine):
            title = f"{(medal or 'no medal').capitalize()}: {machine.hits} of {len(machine.feeds)}"
        elif medal:
            balls = "1 ball" if machine.balls_used == 1 else f"{machine.balls_used} balls"
            title = f"{medal.capitalize()}: {balls}"
        else:
            title = "Out of balls"
            note = ""
        later = practice.following
        onward = (
            [Button(f"Next: {later.label}", partial(self._go_on, later.full_name))] if later else []
        )
        self.app.audio.play("win" if medal else "point")
        self.app.push(SoloResultScreen(self, title, note, onward, medal))

    def _go_on(self, name: str) -> None:
        if self.app.attempt(partial(self.activity.open, name)):
            self.screen.resume()


class SoloResultScreen(Dialog):
    def __init__(
        self,
        overlay: ChallengeOverlay | SurvivalOverlay,
        title: str,
        note: str,
        onward: list[Button],
        medal: Medal | None = None,
    ) -> None:
        self._overlay, self.medal = overlay, medal
        again = [Button("Try again", overlay.screen.restart)]
        if badges := overlay.activity.badges:
            note = f"With a badge: {label_for(badges)}."
        rows = [*(onward + again if medal else again + onward), *overlay.pause_widgets()]
        super().__init__(overlay.app, title, note, rows)

    def hints(self) -> list[Hint]:
        return [*super().hints(), *self._overlay.hints()]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.medal:
            draw_medal(canvas, self.medal, (CENTRE.x + 176, self._top + 56), 24)
        if isinstance(self._overlay, SurvivalOverlay):
            canvas.panel((900, 180, 1150, 540))
            draw_top_ten(canvas, self.app, (924, 216), self._overlay.activity.mode.score)

    def on_back(self) -> None:
        self._overlay.leave()
