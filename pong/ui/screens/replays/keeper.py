"""Records a match in the window, and saves it in the player's folder."""

from pathlib import Path

from pong.match.match import Match
from pong.replay.library import Library
from pong.replay.recorder import Recorder
from pong.session.session import Frame
from pong.ui.app import App


class Keeper:
    """A watcher. It saves when the match is won; call `save` when the match is left."""

    def __init__(self, app: App, recorder: Recorder, path: Path | None = None) -> None:
        self.recorder, self.path = recorder, path
        self._app, self._unsaved = app, False

    def watch(self, frame: Frame, match: Match) -> None:
        self.recorder.watch(frame, match)
        if not frame.view.beat:  # a countdown alone is not worth an older replay's place
            self._unsaved = True
        if frame.view.winner:
            self.save()

    def save(self) -> None:
        """A match that goes on afterwards is saved again, in the same file."""
        if self._unsaved and self._app.settings.replays.save:
            self._unsaved = False
            try:
                self.path = Library().keep(self.recorder.replay(), self.path)
            except OSError as error:
                cause = error.strerror or error
                self._app.notices.show(f"The replay was not saved: {cause}.", problem=True)
