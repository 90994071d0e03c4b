"""The Tour: its lesson, the screen before each rival, what comes after a match, and the ending."""

from collections.abc import Sequence
from functools import partial

from pong.content.cast import STANDARD
from pong.content.palette import Theme, faded
from pong.court import CENTRE
from pong.physics.vector import Vec2
from pong.play.advice import what_beat
from pong.play.practice import Practice
from pong.play.tour import LAPS, TourGame, TourProgress
from pong.settings.faults import SettingsError
from pong.settings.schema import Settings
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD, draw_backdrop
from pong.ui.court.celebration import RIVAL, TOUR, Celebration
from pong.ui.court.faces import draw_card, draw_face
from pong.ui.court.targets import draw_medal
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.hints import Hint
from pong.ui.kit.menu import Menu
from pong.ui.kit.page import Page
from pong.ui.kit.widgets import Button, Choice, Toggle, Widget
from pong.ui.screens.backups import save_backup
from pong.ui.screens.match import GameOverlay
from pong.ui.screens.play import PlayScreen
from pong.ui.screens.practice import ChallengeOverlay, open_challenge
from pong.ui.screens.result import draw_score
from pong.ui.screens.screen import Screen

_STANDARD_RULES = Settings()


def open_tour(app: App, name: str = "tour") -> None:
    try:
        progress = TourProgress(app, name)
        lesson = progress.lesson()
    except SettingsError as error:
        app.warn(str(error))
        return
    app.push(TourScreen(app, progress))
    if lesson:
        app.push(PlayScreen(LessonOverlay(app, lesson, progress)))
    else:
        _show_any_ending(app, progress)


def _show_any_ending(app: App, progress: TourProgress) -> None:
    if progress.record.ending_due is not None:
        app.push(EndingScreen(app, progress, progress.record.ending_due))


class LessonOverlay(ChallengeOverlay):
    def __init__(self, app: App, lesson: Practice, progress: TourProgress) -> None:
        super().__init__(app, lesson, "Skip the lesson")
        self._progress = progress

    def leave(self) -> None:
        self._progress.set("lesson_done", True)
        super().leave()

    def show_outcome(self) -> None:
        self.leave()
        self.app.audio.play("win")
        self.app.notices.show("That is the whole game. Now for your first rival.")


class TourScreen(Screen):
    notices_low = True  # clear of the ladder
    number: int  # the index of the stop that is shown

    def __init__(self, app: App, progress: TourProgress) -> None:
        super().__init__(app)
        self.progress = progress
        self.go_to_next()

    @property
    def theme(self) -> Theme:
        return self.progress.stages[self.number].arena.look.theme

    def on_saved_elsewhere(self) -> None:
        was_at = (self.lap, self._furthest)
        number = self.number
        focus = self.menu.focus
        self.go_to_next()
        if (self.lap, self._furthest) == was_at:
            self.number = number
            self.lay_out(focus)

    def go_to_next(self) -> None:
        progress = self.progress
        self.lap, unbeaten = progress.lap, progress.first_unbeaten(progress.lap)
        self.number = self._furthest = len(progress.stages) - 1 if unbeaten is None else unbeaten
        self.lay_out()

    def lay_out(self, focus: int = 0) -> None:
        progress = self.progress
        last = len(progress.stages) - 1  # the tour's file may have lost a stop
        self._furthest = min(self._furthest, last)
        self.number = min(self.number, last)
        stage = progress.stages[self.number]
        self._paddles = paddles = {paddle.full_name: paddle for paddle in progress.paddles}
        rows: list[Widget] = [
            Button("Play the final" if self._is_final else "Play a match", self._play)
        ]
        if len(paddles) > 1:
            rows.append(
                Choice(
                    "Your paddle",
                    list(paddles),
                    lambda: progress.paddle.full_name,
                    partial(progress.set, "paddle"),
                    lambda name: paddles.get(name, paddles[STANDARD]).label,
                    span=180,
                )
            )
        if self._furthest:
            names = [each.rival.name for each in progress.stages[: self._furthest + 1]]
            rows.append(
                Choice(
                    "Rival",
                    names,
                    lambda: names[self.number],
                    lambda name: self._pick(names.index(name)),
                    str.capitalize,
                    span=180,
                )
            )
        if stage.training:
            rows.append(
                Button(
                    "Train for its weakness",
                    partial(open_challenge, self.app, stage.training.reference),
                )
            )
        if progress.offers_slower_game(self.lap, self.number):
            rows.append(
                Toggle(
                    "A slower game", lambda: progress.record.slower, partial(progress.set, "slower")
                )
            )
        self.menu = Menu(rows, 40, 440, 500)
        self.menu.focus = min(focus, len(rows) - 1)

    def draw(self, canvas: Canvas) -> None:
        theme, progress, stage = canvas.theme, self.progress, self.progress.stages[self.number]
        rival, at = stage.rival, Vec2(150, 260)
        draw_backdrop(canvas, stage.arena.look.backdrop)
        canvas.text(progress.tour.label, (40, 50), style.HEADING, theme.text, room=300)
        canvas.text("Second lap: they miss less" * (self.lap > 0), (40, 82), style.NOTE, GOLD)
        draw_ladder(canvas, progress, self.lap, Vec2(860, 56), self.number)
        draw_face(canvas, rival.face, at, 62, self.menu.focused.rect.centre - at, 0)
        canvas.text(
            rival.label, (290, 200), style.VERDICT, GOLD if self._is_final else theme.text, room=280
        )
        y = canvas.paragraph(rival.about, (290, 248), style.BODY, theme.quiet, 280)
        canvas.paragraph(
            f"“{rival.lines.hello}”" * bool(rival.lines.hello),
            (290, y + 12),
            style.ROW,
            theme.text,
            280,
        )
        paddle = progress.paddle
        draw_card(canvas, paddle, _STANDARD_RULES, Rect(600, 160, 910, 490), theme.left, "yours")
        owner = (
            "beat it to win this"
            if stage.rival.own_paddle.full_name not in self._paddles
            else rival.label
        )
        draw_card(
            canvas,
            stage.rival.own_paddle,
            _STANDARD_RULES,
            Rect(930, 160, 1240, 490),
            theme.right,
            owner,
        )
        canvas.text(
            f"{stage.arena.label}, first to {stage.stop.points}",
            (600, 534),
            style.VALUE,
            theme.text,
        )
        canvas.paragraph(stage.arena.about, (600, 566), style.BODY, theme.quiet, 640)
        self.menu.draw(canvas)

    @property
    def _is_final(self) -> bool:
        return self.number == len(self.progress.stages) - 1

    def _pick(self, number: int) -> None:
        self.number = number
        self.lay_out(self.menu.focus)

    def _play(self) -> None:
        self.app.notices.show("")
        self.app.push(PlayScreen(TourOverlay(self, TourGame(self.progress, self.lap, self.number))))


def draw_ladder(
    canvas: Canvas, progress: TourProgress, lap: int, middle: Vec2, marked: int | None
) -> None:
    """Each rival's face, with the medal won from it. Those not yet reached are shadows."""
    count, unbeaten = len(progress.stages), progress.first_unbeaten(lap)
    gap = min(96, 760 / count)
    for number, stage in enumerate(progress.stages):
        at, medal = middle + Vec2(gap * (number - (count - 1) / 2), 0), progress.medal(lap, number)
        with canvas.layer(dim=0 if medal or number == unbeaten else 0.75):
            draw_face(canvas, stage.rival.face, at, 22, mood=-1 if medal else 0)
        if medal:
            draw_medal(canvas, medal, at + Vec2(0, 44))
        if number == marked:
            canvas.capsule(at + Vec2(-24, 64), at + Vec2(24, 64), 2, canvas.theme.text)


class TourOverlay(GameOverlay[TourGame]):
    def __init__(self, tour: TourScreen, game: TourGame) -> None:
        super().__init__(tour.app, game)
        self._tour = tour

    def pause_widgets(self) -> Sequence[Widget]:
        return [
            Button(
                "Back to the Tour", lambda: self.screen.before_losing("Leave the game", self.leave)
            )
        ]

    def leave(self) -> None:
        if self.activity.match.winner == "left":
            self._tour.go_to_next()
        self._tour.lay_out()
        self.app.back_to(self._tour)

    def update(self) -> None:
        self.screen.scene.least_heat = 0.45 * self.activity.is_final

    def draw(self, canvas: Canvas) -> None:
        view = self.screen.scene.view
        if self.activity.is_final and not view.overtime:
            canvas.text("THE FINAL", (CENTRE.x, 96), style.LABEL, GOLD, "centre")
        super().draw(canvas)

    def result(self) -> Page:
        return TourResultScreen(self)


class TourResultScreen(Screen):
    def __init__(self, overlay: TourOverlay) -> None:
        super().__init__(overlay.app)
        self._overlay, game, progress = overlay, overlay.activity, overlay.activity.progress
        self._game, self._celebration = game, Celebration(RIVAL * bool(game.medal), self.app.audio)
        rows: list[Widget] = [Button("Rematch", overlay.screen.restart)]
        if game.medal:
            rows.insert(0, Button("Go on", self.on_back))
            if game.ends_lap:
                rows.pop()
        else:
            if progress.offers_slower_game(game.lap, game.number):
                rows.append(
                    Toggle(
                        "A slower game",
                        lambda: progress.record.slower,
                        partial(progress.set, "slower"),
                    )
                )
            rows.append(Button("Change paddle, or train", self.on_back))
        self.menu = Menu(rows, CENTRE.x - 190, 530, 380)

    @property
    def animated(self) -> bool:
        return self._celebration.going_on and not self.app.calm

    @property
    def theme(self) -> Theme:
        return self._game.stage.arena.look.theme

    def hints(self) -> list[Hint]:
        return [*super().hints(), *self._overlay.hints()]

    def update(self, seconds: float) -> None:
        self._celebration.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        theme, game, rival = canvas.theme, self._game, self._game.stage.rival
        if not self.app.calm:
            self._celebration.draw(canvas, theme.left)
        verdict = f"You beat {rival.label}" if game.medal else f"{rival.label} wins"
        canvas.text(
            verdict, (CENTRE.x, 56), style.VERDICT, theme.of(game.match.winner), "centre", room=1100
        )
        draw_score(canvas, game.match.score, 132)
        x = CENTRE.x - 200 * bool(game.prize)
        draw_face(canvas, rival.face, Vec2(x, 290), 58, Vec2(0, 1), -1 if game.medal else 1)
        line = rival.lines.loses if game.medal else rival.lines.wins
        canvas.paragraph(f"“{line}”" * bool(line), (x, 390), style.ROW, theme.text, 420, "centre")
        if game.medal:
            draw_medal(canvas, game.medal, (x - 100, 476), 18)
            margin = game.match.score[0] - game.match.score[1]
            canvas.text(
                f"{game.medal.capitalize()}, for a win by {margin}",
                (x - 70, 476),
                style.ROW,
                theme.quiet,
            )
        else:
            canvas.text(
                what_beat(game.session.statistics, "left"),
                (x, 476),
                style.ROW,
                theme.good,
                "centre",
            )
        if game.prize:
            draw_card(
                canvas,
                game.prize,
                _STANDARD_RULES,
                Rect(700, 184, 1010, 514),
                GOLD,
                "you win its paddle",
            )
        self.menu.draw(canvas)

    def on_back(self) -> None:
        self._overlay.leave()
        _show_any_ending(self.app, self._game.progress)


class EndingScreen(Screen):
    def __init__(self, app: App, progress: TourProgress, lap: int) -> None:
        super().__init__(app)
        self._progress, self._lap, self._celebration = progress, lap, Celebration(TOUR, app.audio)
        progress.note_ending_shown()
        rows = [Button("On to the second lap", app.pop)] * (lap + 1 < LAPS)
        rows.append(Button("Title menu", app.go_home))
        rows.append(Button("Save a backup", partial(save_backup, app)))
        self.menu = Menu(rows, CENTRE.x - 190, 510, 380)

    @property
    def animated(self) -> bool:
        return self._celebration.going_on and not self.app.calm

    @property
    def music(self) -> dict[str, float]:
        return dict.fromkeys(("bass", "pulse", "tune"), 1.0)

    def update(self, seconds: float) -> None:
        self._celebration.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        theme, results = canvas.theme, self._progress.results(self._lap)
        if not self.app.calm:
            self._celebration.draw(canvas, theme.left)
        canvas.glow((CENTRE.x, 130), 330, faded(GOLD, 0.35))
        title = "Champion, twice over" if self._lap else "Champion"
        canvas.text(title, (CENTRE.x, 130), style.GIANT, GOLD, "centre")
        canvas.text(
            self._progress.tour.ending, (CENTRE.x, 214), style.ROW, theme.text, "centre", room=1100
        )
        draw_ladder(canvas, self._progress, self._lap, Vec2(CENTRE.x, 330), None)
        golds, losses = list(results.medals.values()).count("gold"), sum(results.losses.values())
        tally = (
            f"Gold medals: {golds} of {len(results.medals)}.  Matches lost on the way: {losses}."
        )
        canvas.text(tally, (CENTRE.x, 456), style.BODY, theme.quiet, "centre")
        self.menu.draw(canvas)
