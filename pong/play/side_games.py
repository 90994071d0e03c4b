"""What Dodge and Ramps save while they are under way."""

from typing import Annotated

from pydantic import Field

from pong.extras.dodge import Dodge
from pong.extras.ramps import MOST_SEGMENTS, Course, Ramps
from pong.physics.vector import Vec2
from pong.physics.world import TICK_RATE
from pong.play.activity import Context
from pong.play.badges import dodge_badges
from pong.storage.files import data_folder
from pong.storage.stored import Stored, StoredFile

DODGE_RECORD = "dodge_seconds"
_FARTHEST = 10_000  # px; far outside the court

_Coordinate = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
_Point = tuple[_Coordinate, _Coordinate]
_Stroke = Annotated[list[_Point], Field(min_length=2)]


class DodgeRecord:
    """Keeps the time of one run of Dodge in the records, for as long as it is the best."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.badges = dodge_badges(context.settings)
        self.is_new_best = False

    def follow(self, game: Dodge) -> None:
        """Call this after each tick. The time is saved at each whole second, and at the end."""
        self.badges |= dodge_badges(self._context.settings)
        if game.hit_by or game.tick % TICK_RATE == 0:
            self.checkpoint(game)

    def checkpoint(self, game: Dodge) -> None:
        records = self._context.records
        if game.seconds and records.submit(DODGE_RECORD, game.seconds, badges=self.badges):
            self.is_new_best = True


class _SavedCourse(Stored):
    """A `Course` as the file holds it."""

    strokes: list[_Stroke] = Field(max_length=MOST_SEGMENTS)
    drop_point: _Point
    cup: _Point


class _RampsFile(Stored):
    course: _SavedCourse | None = None


class Drawing:
    """A game of Ramps that opens on the course that was last drawn, in any window."""

    def __init__(self, context: Context) -> None:
        self._file = StoredFile(data_folder() / "ramps.json", _RampsFile, context.warn)
        self.game = Ramps(context.settings.ramps.bounce)
        if saved := self._file.value.course:
            strokes = [[Vec2(*point) for point in stroke] for stroke in saved.strokes]
            self.game.set_course(Course(strokes, Vec2(*saved.drop_point), Vec2(*saved.cup)))
        self._last_saved = self.game.course

    def checkpoint(self) -> None:
        """Save the course if it has changed here, so that one left alone undoes no other's."""
        course = self.game.course
        if course == self._last_saved:
            self._file.retry()
            return
        self._last_saved = course
        saved = _SavedCourse.model_validate(course._asdict())
        self._file.change(lambda file: setattr(file, "course", saved))
