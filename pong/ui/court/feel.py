"""What the events of a match sound like, and how they bend time. The rules never notice."""

from collections.abc import Iterable

from pong.court import OTHER
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served, Won
from pong.match.power_ups import POWER_UPS
from pong.match.rules import at_match_point
from pong.match.view import View
from pong.ui.kit.audio import Audio, pitch_of

_HOTTEST_RALLY = 20
_HIT_STOP_SECONDS = 0.06
_WIN_SECONDS, _WIN_SPEED = 0.7, 0.2


def is_smash(event: Returned) -> bool:
    """A shot near the fastest that the paddle gives: by default, from its outer quarter."""
    return event.shot.scale >= max(1.8, 0.75 * event.deflection.max_scale)


class Pace:
    def __init__(self) -> None:
        self._stopped_for = self._slowed_for = 0.0  # seconds of real time

    def notice(self, view: View, events: Iterable[Event]) -> None:
        for event in events:
            # Among several balls it would be a stutter, and spoil the player's timing.
            if isinstance(event, Returned) and is_smash(event) and len(view.balls) == 1:
                self._stopped_for = _HIT_STOP_SECONDS
            elif isinstance(event, Won):
                self._slowed_for = _WIN_SECONDS

    def speed(self, view: View, seconds: float) -> float:
        """How fast the game runs during the next frame, which takes this long."""
        stopped, slowed = self._stopped_for > 0, self._slowed_for > 0
        self._stopped_for -= seconds
        self._slowed_for -= seconds
        return 0.0 if stopped else _WIN_SPEED if slowed or _is_winning_ball(view) else 1.0


def _is_winning_ball(view: View) -> bool:
    """Whether a ball has got past a paddle's face, on its way to end the match."""
    return any(
        (ball.x - paddle.face_x) * paddle.forward < 0
        and ball.vx * paddle.forward < 0
        and OTHER[paddle.side] in at_match_point(view.score, view.rules)
        for ball in view.balls
        for paddle in view.paddles
    )


def sound_out(audio: Audio, event: Event) -> None:
    if isinstance(event, Returned):
        name = "ball" if event.burst else "smash" if is_smash(event) else "hit"
        audio.play(name, event.position.x, pitch_of(event.shot.offset))
    elif isinstance(event, Bounced):
        audio.play(event.off if event.off in ("wall", "ball") else "bumper", event.position.x)
    elif isinstance(event, PickedUp):
        audio.play(event.kind if event.kind in POWER_UPS else "select", event.position.x)
    elif isinstance(event, Scored):
        audio.play("point" if event.points == 1 else "zone", event.position.x)
    elif isinstance(event, Counted):
        audio.play("tick")
    elif isinstance(event, Served):
        audio.play("select")


def heat_of(view: View) -> float:
    """How far a rally has built, from 0 to 1."""
    return 0.0 if view.beat else min(1.0, view.rally / _HOTTEST_RALLY)


def music_for(view: View, *, is_final: bool = False) -> dict[str, float]:
    """Layers come in as a rally grows, and at match point."""
    tense = is_final or bool(at_match_point(view.score, view.rules))
    rally = 0 if view.beat else view.rally
    return {"bass": 1.0, "pulse": float(tense or rally >= 4), "tune": float(tense or rally >= 12)}
