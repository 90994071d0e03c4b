"""The ending of a lap of the Tour."""

from pong.content.palette import faded
from pong.play.tour import LAPS, TourProgress
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.celebration import TOUR, Celebration
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Flow, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.tour.ladder import rung
from pong.ui.screens.tour.parts import TwoSizeScreen


class EndingScreen(TwoSizeScreen):
    """Names the player champion, over all the beaten rivals. It is shown once for each lap."""

    def __init__(self, app: App, progress: TourProgress, lap: int) -> None:
        super().__init__(app)
        self._progress = progress
        self._lap = lap
        self._celebration = Celebration(TOUR, app.audio)
        progress.note_ending_shown()

    @property
    def animated(self) -> bool:
        return self._celebration.going_on and not self.app.calm

    @property
    def music(self) -> dict[str, float]:
        return {"bass": 1.0, "pulse": 1.0, "tune": 1.0}

    def update(self, seconds: float) -> None:
        self._celebration.update(seconds)

    def actions(self) -> list[Action]:
        return [self.back_action()._replace(by_touch=False)]

    def body(self) -> Box:
        progress = self._progress
        stops = range(len(progress.stages))
        return Column(
            Box(grow=1),
            *self._verdict(),
            Text(progress.tour.ending, style.ROW, align="centre"),
            Box(grow=0.3),
            Row(*(rung(progress, self._lap, number, height=76) for number in stops), gap=0),
            Text(self._tally(), style.BODY, "quiet", "centre"),
            Box(grow=0.5),
            self._buttons(),
            Box(grow=1),
            gap=style.GAP if self.is_roomy else 4,
        )

    def draw(self, canvas: Canvas) -> None:
        if not self.app.calm:
            self._celebration.draw(canvas, canvas.theme.left)
        window = canvas.viewport.whole
        canvas.glow((window.centre.x, window.height / 4), window.height / 2, faded(GOLD, 0.35))
        super().draw(canvas)

    def _verdict(self) -> list[Box]:
        champion = Text("Champion", style.GIANT, GOLD, "centre")
        if not self._lap:
            return [champion]
        if self.is_roomy:
            return [champion, Text("twice over", style.HEADING, GOLD, "centre")]
        return [Text("Champion twice over", style.VERDICT, GOLD, "centre")]

    def _tally(self) -> str:
        results = self._progress.results(self._lap)
        medals = list(results.medals.values())
        golds = medals.count("gold")
        losses = sum(results.losses.values())
        return f"Gold medals: {golds} of {len(medals)}.  Matches lost on the way: {losses}."

    def _buttons(self) -> Box:
        has_another_lap = self._lap + 1 < LAPS
        onward = "On to the second lap" if has_another_lap else "Back to the Tour"
        return Flow(
            Button(onward, self.app.pop, main=has_another_lap),
            Button("Title menu", self.app.go_home, main=not has_another_lap),
            Button("Save a backup", self._save_backup),
            align="middle",
        )

    def _save_backup(self) -> None:
        from pong.ui.screens.backups import save_backup  # only now, for a quick start

        save_backup(self.app)
