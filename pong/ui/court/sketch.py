"""A small, still picture of a drill or a room, for the list of challenges."""

from pong.content.challenges import Challenge, Drill, Feed, Room
from pong.content.palette import faded
from pong.court import COURT_HEIGHT
from pong.physics.path import points
from pong.physics.vector import Vec2
from pong.play.feeds import course_of, incoming_of
from pong.play.machine import Attempt, match_for
from pong.play.room import RoomMachine
from pong.play.spots import try_shot
from pong.players.player import Still
from pong.session.session import Session
from pong.ui.court.scene import Scene
from pong.ui.court.targets import draw_machine, draw_room, draw_target
from pong.ui.kit.canvas import Canvas

_FEEDS_SHOWN = 3  # of a drill
_OFFSETS = sorted((step / 16 for step in range(-16, 17)), key=abs)  # from the middle outwards


class Sketch:
    """A room as it begins, or a drill's first few balls with the shots that they ask for.

    Making one traces paths, so make it once. Drawing it again costs little.
    """

    def __init__(self, challenge: Challenge) -> None:
        self.challenge = challenge
        self._match = match_for(challenge)
        self._room = RoomMachine(challenge) if isinstance(challenge, Room) else None
        session = Session(self._match, Still(), Still(), self._room)
        self._scene = Scene(session.view, names=None)
        self._scene.sides = ("left",)
        self._attempts: list[Attempt] = []
        if isinstance(challenge, Drill):
            self._attempts = [self._attempt_at(feed) for feed in challenge.feeds[:_FEEDS_SHOWN]]
        self._ways_in = [self._way_in(attempt) for attempt in self._attempts]
        self._shots = [self._shot(attempt) for attempt in self._attempts]

    def draw(self, canvas: Canvas) -> None:
        """Draw it in the court's own px, in a layer that leaves out words."""
        canvas.stored((self, canvas.theme), lambda: self._draw_afresh(canvas))

    def _draw_afresh(self, canvas: Canvas) -> None:
        theme = canvas.theme
        if self._room:
            draw_machine(canvas, *course_of(self._match, self._room.feed))
            draw_room(canvas, self._room)
        for way_in in self._ways_in:
            canvas.dots(way_in, faded(theme.right, 0.8), gap=44, radius=8)
        for shot in self._shots:
            canvas.line(shot, theme.left, width=8)
        for attempt in self._attempts:
            draw_target(canvas, attempt)
        self._scene.draw(canvas, calm=True)
        self._scene.draw_balls(canvas)

    def _attempt_at(self, feed: Feed) -> Attempt:
        course = course_of(self._match, feed)
        return Attempt(feed, course.start, course.velocity, spots=[])

    def _way_in(self, attempt: Attempt) -> list[Vec2]:
        """Return a fed ball's path, from the machine to the paddle."""
        feed = attempt.feed
        arrival = Vec2(self._match.paddles[0].face_x, feed.y)
        if not feed.wall:
            return [attempt.start, arrival]
        wall_y = 0 if feed.wall < 0 else COURT_HEIGHT
        seconds_to_wall = (wall_y - attempt.start.y) / attempt.velocity.y
        return [attempt.start, attempt.start + attempt.velocity * seconds_to_wall, arrival]

    def _shot(self, attempt: Attempt) -> list[Vec2]:
        """Return the gentlest shot's path that meets the target, if it asks for any."""
        feed = attempt.feed
        if feed.target.asks_nothing:
            return []
        incoming = incoming_of(self._match, feed)
        for offset in _OFFSETS:
            shot, path = try_shot(self._match, offset, feed.y, incoming)
            _, *bounces, arrival = path
            if feed.target.is_met(arrival.y, len(bounces), shot.scale):
                return points(path)
        return []
