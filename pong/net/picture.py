"""What to show of a match whose latest ticks may yet be taken back.

A "predicted" tick is played with a guess at the rival's move, and a "confirmed" one with the real
move. A "rollback" plays ticks again after a wrong guess. An "offset" is the gap from where a thing
now is to where it is drawn, which hides the jump.
"""

from pong.match.events import Counted, Event, Scored, Won
from pong.match.view import View
from pong.physics.vector import ZERO, Vec2
from pong.session.session import Frame

_ONLY_CONFIRMED = (Scored, Won, Counted)  # a countdown would give a goal away
_SAME_WITHIN = 12  # ticks by which a correction may move an event that has been shown
_FADE = 0.85  # the share of a correction that is still hidden after each tick
_LEAST_OFFSET = 0.1  # px; a correction that has faded to this is dropped

_Places = dict[int | str, Vec2]  # by a ball's id or a paddle's side


class Picture:
    """Gives each event once, goals only when confirmed, and corrections a little at a time."""

    def __init__(self, view: View) -> None:
        self._confirmed = view  # the latest confirmed tick
        self._events_to_show: list[Event] = []  # yet to be shown
        self._taken_back: list[Event] = []  # shown already, and likely to happen again
        self._offsets: _Places = {}  # from where each thing is to where it is shown

    def predict(self, events: list[Event]) -> None:
        """Queue a predicted tick's events to be shown.

        Two sorts are left out: those that were shown before a rollback undid them, and those that
        wait to be confirmed, such as goals.
        """
        for event in events:
            shown = next((old for old in self._taken_back if _is_same(old, event)), None)
            if shown:
                self._taken_back = [old for old in self._taken_back if old is not shown]
            elif not isinstance(event, _ONLY_CONFIRMED):
                self._events_to_show.append(event)

    def confirm(self, frame: Frame) -> None:
        """Queue those of a confirmed tick's events that `predict` held back."""
        self._confirmed = frame.view
        self._events_to_show += [
            event for event in frame.events if isinstance(event, _ONLY_CONFIRMED)
        ]

    def take_back(self, events: list[Event]) -> None:
        """Remember the events that a rollback undoes, so that they are not shown a second time."""
        oldest = self._confirmed.tick - _SAME_WITHIN
        self._taken_back = [event for event in self._taken_back + events if event.tick >= oldest]

    def smooth(self, before: View, after: View) -> None:
        """Hide the jump that a rollback made, by offsets that keep everything where it was."""
        old_places = _places(before)
        for key, place in _places(after).items():
            if key in old_places and old_places[key] != place:
                self._offsets[key] = self._offsets.get(key, ZERO) + old_places[key] - place

    def next(self, view: View) -> tuple[View, list[Event]]:
        """Return the view to draw in place of this one, and the events to play, once a tick."""
        self._fade_offsets()
        view = self._with_offsets(view)
        confirmed = self._confirmed
        if view.score != confirmed.score:  # a goal is predicted, which must not show yet
            # `beat` is the number in the countdown to the next serve, and 0 hides it.
            view = view._replace(score=confirmed.score, winner=None, beat=0, rally=confirmed.rally)
        events = self._events_to_show
        self._events_to_show = []
        return view, events

    def _fade_offsets(self) -> None:
        """Shrink the gap between where each thing is and where it is shown, by one tick."""
        self._offsets = {
            key: offset * _FADE
            for key, offset in self._offsets.items()
            if offset.length > _LEAST_OFFSET
        }

    def _with_offsets(self, view: View) -> View:
        """Return the view with each paddle and ball moved to where it is to be shown."""
        paddles = []
        for paddle in view.paddles:
            offset = self._offsets.get(paddle.side, ZERO)
            paddles.append(paddle._replace(centre_y=paddle.centre_y + offset.y))
        balls = []
        for ball in view.balls:
            x, y = ball.position + self._offsets.get(ball.id, ZERO)
            balls.append(ball._replace(x=x, y=y))
        left, right = paddles
        return view._replace(balls=tuple(balls), paddles=(left, right))


def _is_same(one: Event, other: Event) -> bool:
    """Whether two events are one happening, as it was played before and after a rollback."""
    return (
        type(one) is type(other)
        and one.ball == other.ball
        and abs(one.tick - other.tick) <= _SAME_WITHIN
        # Only some kinds of event say whose they are, or what the ball bounced off.
        and getattr(one, "side", None) == getattr(other, "side", None)
        and getattr(one, "off", None) == getattr(other, "off", None)
    )


def _places(view: View) -> _Places:
    """Return where each ball and paddle is. A paddle moves only up and down, so its x is 0."""
    places: _Places = {ball.id: ball.position for ball in view.balls}
    for paddle in view.paddles:
        places[paddle.side] = Vec2(0, paddle.centre_y)
    return places
