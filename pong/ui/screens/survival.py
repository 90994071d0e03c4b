"""Survival: its card, a run, and the result."""

from collections.abc import Sequence

from pong.content.palette import faded
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.survival import SURVIVAL, Survival
from pong.play.survival_machine import LIVES, MOST_MULTIPLIER, Moment, SurvivalMachine
from pong.play.timetable import RUN_SECONDS, Ring
from pong.replay.highlights import clock
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.captions import Caption
from pong.ui.court.survival import draw_course, draw_marks, draw_ring
from pong.ui.kit import style
from pong.ui.kit.audio import Audio
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Ink, Picture, Text
from pong.ui.screens.offer import OfferScreen
from pong.ui.screens.solo import SoloResultScreen, SoloScreen, tally

_SCORES_IN_A_COLUMN = 5
_SKETCH = Rect(0, 0, 640, 300)  # in the court's px
_STREAK_SEMITONES = (-12, -10, -8, -5, -3, 0, 2, 4, 7, 12)  # one for each step of the multiplier
_STREAK_WORTH_MOURNING = 2
_KNOCKS_EXPLAINED = 3  # later ones come so often that the caption would flicker
_RULES = (
    "Send each ball through its ring: the nearer to a tip you take it, the steeper it goes.",
    f"Each ring in a row is worth more, up to ×{MOST_MULTIPLIER}. A bull's-eye counts double.",
    f"You have two minutes and {LIVES} lives. A ball that gets past you costs one.",
)


class SurvivalStartScreen(OfferScreen):
    """Survival's rules and its top ten, before a run."""

    title = "A score chase"
    name = "Survival"
    deaf_seconds = 0.0

    def __init__(self, app: App, way_back: str) -> None:
        super().__init__(app)
        self._way_back = way_back

    def picture(self) -> Box:
        return Column(sketch_of_a_shot(), _top_ten(self.app))

    def facts(self) -> Sequence[Box | None]:
        return rules_of_a_run()

    def answers(self) -> Sequence[Box | None]:
        return [Button("Play", self._play, main=True, height=44)]

    def _play(self) -> None:
        self.app.pop()
        self.app.push(SurvivalScreen(self.app, Survival(self.app), self._way_back))


class SurvivalScreen(SoloScreen[Survival]):
    """A run of Survival, with its lives, its score, its multiplier and the time that is left."""

    title = "Survival"

    def __init__(self, app: App, activity: Survival, way_back: str) -> None:
        super().__init__(app, activity, way_back)
        self.begin()

    def begin(self) -> None:
        self._moments_heard = 0
        self.best_before = self.best()

    def best(self) -> int:
        """Return the best score in the records that this run can be compared with, or 0."""
        scores = self.app.records.top_scores(SURVIVAL)
        return scores[0].points if scores else 0

    def hits(self) -> int:
        return self.activity.mode.hits

    def state(self) -> object:
        machine = self.activity.mode
        return super().state(), machine.lives, machine.multiplier, self._time_left()

    def standing(self) -> Sequence[Box]:
        machine = self.activity.mode
        scale = self.app.text_scale
        lives = [life < machine.lives for life in range(LIVES)]
        ink: Ink = GOLD if machine.streak else "quiet"
        return [
            tally(lives),
            Text(f"{machine.score:,}", style.STRONG, align="right", width=50 * scale),
            Text(f"×{machine.multiplier}", style.STRONG, ink, width=30 * scale),
            Text(self._time_left(), style.BODY, "quiet", width=32 * scale),
        ]

    def caption(self) -> Caption:
        if self.is_held:
            return super().caption()
        machine = self.activity.mode
        if not machine.hits:
            return "Send each ball through the ring of its colour.", "quiet"
        has_loose_ball = any(sent.is_loose for sent in machine.in_play.values())
        if has_loose_ball and machine.knocks <= _KNOCKS_EXPLAINED:
            return "A knocked ball costs nothing if you let it go.", "quiet"
        return self.chase()

    def chase(self) -> Caption:
        """Return a caption that says how the run stands against the score that it is after."""
        if not self.best_before:
            return "Each ring in a row is worth more.", "quiet"
        if self.activity.mode.score > self.best_before:
            return "A new best!", "good"
        return f"Your best is {self.best_before:,}.", "quiet"

    def after_frame(self) -> None:
        moments = self.activity.mode.moments
        for moment in moments[self._moments_heard :]:
            _sound_out(self.app.audio, moment)
        self._moments_heard = len(moments)

    def draw_beneath(self, canvas: Canvas) -> None:
        draw_course(canvas, self.activity.mode)

    def draw_over(self, canvas: Canvas) -> None:
        if not self.activity.mode.over:
            draw_marks(canvas, self.activity.mode, self.scene, calm=self.app.calm)

    def show_outcome(self) -> None:
        self.app.push(SurvivalResultScreen(self))

    def _time_left(self) -> str:
        ticks = RUN_SECONDS * TICK_RATE - self.activity.mode.ticks
        return clock(max(0, ticks))


class SurvivalResultScreen(SoloResultScreen):
    """The score of a run, and its place in the top ten."""

    width = 460.0

    def __init__(self, play: SurvivalScreen) -> None:
        machine = play.activity.mode
        self.score = machine.score
        title = f"{self.score:,} points"
        if 0 < play.best_before < self.score:
            title += ": a new best!"
        super().__init__(play, title)
        badge_note = self.note  # which is empty if the run has no badge
        self.note = f"{_summary(machine)} {badge_note}".rstrip()

    def body(self) -> Box:
        buttons = Row(
            Button("Try again", self._play.restart, main=True, grow=1),
            Button(self._play.way_back, self._play.leave, grow=1),
        )
        return Column(_top_ten(self.app, latest=self.score), buttons)


def rules_of_a_run() -> list[Box]:
    return [Text(rule, style.NOTE) for rule in _RULES]


def sketch_of_a_shot() -> Picture:
    """Return a picture of a ball that leaves the upper half of a paddle, and heads for a ring."""

    def paint(canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        ring = Ring(Vec2(480, 95), radius=85)
        contact = Vec2(100, 205)
        ball = contact + (ring.centre - contact) * 0.55
        rect = rect.fitting(_SKETCH.width / _SKETCH.height)
        with canvas.layer(shift=Vec2(rect.left, rect.top), zoom=rect.width / _SKETCH.width):
            canvas.capsule((80, 180), (80, 284), 8, theme.left)
            canvas.dots([Vec2(600, 270), contact], theme.quiet, gap=22, radius=3)
            draw_ring(canvas, ring, theme.good)
            canvas.taper(contact, ball, 1, 8, faded(theme.left, 0.1), theme.left)
            canvas.circle(ball, 11, theme.text)
            canvas.circle(ball, 21, theme.good, outline=6)

    return Picture(paint, grow=1)


def _summary(machine: SurvivalMachine) -> str:
    lasted = "You survived!" if machine.is_survived else f"You lasted {clock(machine.ticks)}."
    return f"{lasted} Rings: {machine.hits}. Best streak: {machine.best_streak}."


def _sound_out(audio: Audio, moment: Moment) -> None:
    """Play a hit a note higher than the last in its streak, and a falling tune as a streak ends."""
    x = moment.place.centre.x
    if moment.points:
        semitones = _STREAK_SEMITONES[min(moment.streak, MOST_MULTIPLIER) - 1]
        audio.play(moment.kind, x, pitch=2 ** (semitones / 12))
    elif moment.streak >= _STREAK_WORTH_MOURNING:
        audio.play("short_paddle", x, pitch=0.5)


def _top_ten(app: App, latest: int = 0) -> Box:
    """Return the best scores in two columns, with the `latest` one picked out."""
    rows = []
    for place, score in enumerate(app.records.top_scores(SURVIVAL), 1):
        ink: Ink = "good" if score.points == latest else "text"
        row = Row(
            Text(f"{place}.", style.NOTE, "quiet", "right", width=19 * app.text_scale),
            Text(f"{score.points:,}", style.NOTE.bold, ink, "right", width=42 * app.text_scale),
            Text("helped", style.SMALL, "quiet") if score.label else None,
            gap=3,
        )
        rows.append(row)
    columns = Row(
        Column(*rows[:_SCORES_IN_A_COLUMN], gap=0, grow=1),
        Column(*rows[_SCORES_IN_A_COLUMN:], gap=0, grow=1),
        gap=0,
    )
    return Column(
        Text("Top ten" if rows else "No scores yet", style.STRONG, "left"), columns, gap=2
    )
