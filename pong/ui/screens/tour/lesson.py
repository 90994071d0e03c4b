"""The lesson that opens a tour."""

from pong.play.practice import Practice
from pong.play.tour import TourProgress
from pong.ui.app import App
from pong.ui.screens.practice import ChallengeScreen


class LessonScreen(ChallengeScreen):
    """A challenge that leads straight on to the first rival, with no result. It can be skipped."""

    def __init__(self, app: App, lesson: Practice, progress: TourProgress) -> None:
        super().__init__(app, lesson, "Skip the lesson")
        self._progress = progress

    def leave(self) -> None:
        self._progress.note_lesson_done()
        super().leave()

    def show_outcome(self) -> None:
        self.leave()
        self.app.audio.play("win")
        self.app.notices.show("That is the whole game. Now for your first rival.")
