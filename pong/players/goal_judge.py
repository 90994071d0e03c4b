"""Follows each shot of a match, so as to tell what kind of shot scored a goal."""

from collections.abc import Iterable
from dataclasses import dataclass

from pong.court import INDEX, OTHER
from pong.match.events import Bounced, Event, Returned, Scored, Served
from pong.match.view import BallView, View
from pong.players.sight import ShotFacts, threat


@dataclass(slots=True)
class _Followed:
    """A shot on its way across the court."""

    hit: Returned
    bounces: int = 0
    facts: ShotFacts | None = None  # once it has reached the other paddle's line


class GoalJudge:
    """Judges a shot as a computer does: by how it comes to the line of the other paddle."""

    def __init__(self) -> None:
        # The shot that scored the last goal. A serve, an own goal and an extra ball are no shot.
        self.scoring_shot: ShotFacts | None = None
        self._shots: dict[int, _Followed] = {}  # the last of each ball, by its id

    def follow(self, view: View, events: Iterable[Event]) -> None:
        """Take in one tick."""
        for event in events:
            if isinstance(event, Served):
                self._shots.clear()
            elif isinstance(event, Returned):
                self._shots[event.ball] = _Followed(event)
            elif isinstance(event, Bounced) and event.ball in self._shots:
                self._shots[event.ball].bounces += 1
            elif isinstance(event, Scored):
                shot = self._shots.pop(event.ball, None)
                self.scoring_shot = shot.facts if shot and shot.hit.side == event.side else None
        for ball in view.balls:
            shot = self._shots.get(ball.id)
            if shot and shot.facts is None:
                shot.facts = _facts_on_arrival(shot, ball, view)


def _facts_on_arrival(shot: _Followed, ball: BallView, view: View) -> ShotFacts | None:
    """Return the facts of a shot, or None if its ball is still short of the other paddle."""
    receiver = view.paddles[INDEX[OTHER[shot.hit.side]]]
    distance_in_front = (ball.x - receiver.face_x) * receiver.forward
    if distance_in_front > ball.radius:
        return None
    pace = ball.velocity.length / receiver.deflection.base_speed
    hit = shot.hit
    block_speed = view.rules.deflection.base_speed * hit.speedup
    its_threat = threat(hit.velocity.x, hit.velocity.y, block_speed)
    return ShotFacts(
        pace, ball.y, shot.bounces, hit.motion, threat=its_threat, downward=hit.velocity.y > 0
    )
