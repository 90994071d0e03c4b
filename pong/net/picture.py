"""What to show of a match whose latest ticks may yet be taken back."""

from pong.match.events import Counted, Event, Scored, Won
from pong.match.view import View
from pong.physics.vector import ZERO, Vec2
from pong.session.session import Frame

_ONLY_CONFIRMED = (Scored, Won, Counted)  # a countdown would give a goal away
_SAME_WITHIN = 12  # ticks by which a correction may move an event that has been shown
_FADE = 0.85  # the share of a correction that is still hidden after each tick


class Picture:
    """Gives each event once, goals only when confirmed, and corrections a little at a time."""

    def __init__(self, view: View) -> None:
        self._confirmed = view
        self._news: list[Event] = []
        self._taken_back: list[Event] = []  # shown already, and likely to happen again
        self._offsets: dict[int | str, Vec2] = {}  # from true to shown, by ball id or side

    def predict(self, events: list[Event]) -> None:
        for event in events:
            shown = next((old for old in self._taken_back if _same(old, event)), None)
            if shown:
                self._taken_back = [old for old in self._taken_back if old is not shown]
            elif not isinstance(event, _ONLY_CONFIRMED):
                self._news.append(event)

    def confirm(self, frame: Frame) -> None:
        self._confirmed = frame.view
        self._news += [event for event in frame.events if isinstance(event, _ONLY_CONFIRMED)]

    def take_back(self, events: list[Event]) -> None:
        oldest = self._confirmed.tick - _SAME_WITHIN
        self._taken_back = [event for event in self._taken_back + events if event.tick >= oldest]

    def smooth(self, before: View, after: View) -> None:
        """Keep everything where it was shown, for now."""
        were = _places(before)
        for key, place in _places(after).items():
            if were.get(key, place) != place:
                self._offsets[key] = self._offsets.get(key, ZERO) + were[key] - place

    def next(self, view: View) -> tuple[View, list[Event]]:
        """Once a tick: the view to draw in place of this one, and the events to play."""
        self._offsets = offsets = {
            key: offset * _FADE for key, offset in self._offsets.items() if offset.length > 0.1
        }
        left, right = (
            paddle._replace(centre_y=paddle.centre_y + offsets.get(paddle.side, ZERO).y)
            for paddle in view.paddles
        )
        balls = []
        for ball in view.balls:
            x, y = ball.position + offsets.get(ball.id, ZERO)
            balls.append(ball._replace(x=x, y=y))
        view, sure = view._replace(balls=tuple(balls), paddles=(left, right)), self._confirmed
        if view.score != sure.score:
            view = view._replace(score=sure.score, winner=None, beat=0, rally=sure.rally)
        news, self._news = self._news, []
        return view, news


def _same(one: Event, other: Event) -> bool:
    return (
        (type(one), one.ball) == (type(other), other.ball)
        and abs(one.tick - other.tick) <= _SAME_WITHIN
        and all(getattr(one, name, 0) == getattr(other, name, 0) for name in ("side", "off"))
    )


def _places(view: View) -> dict[int | str, Vec2]:
    places: dict[int | str, Vec2] = {ball.id: ball.position for ball in view.balls}
    return places | {paddle.side: Vec2(0, paddle.centre_y) for paddle in view.paddles}
