"""What the events of a match sound like, and how they bend time. The rules never notice."""

from collections.abc import Iterable

from pong.court import OTHER
from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served, Won
from pong.match.power_ups import POWER_UPS
from pong.match.rules import at_match_point, would_win
from pong.match.view import View
from pong.ui.kit.audio import Audio, pitch_of

# Lengths of a rally, in returns.
_PULSE_RALLY = 4  # the music's pulse comes in
_TUNE_RALLY = 12  # its tune comes in
_HOTTEST_RALLY = 20

_HIT_STOP_SECONDS = 0.06  # for which play freezes after a smash
_WIN_SECONDS = 0.7  # of slow motion after the winning point
_WIN_SPEED = 0.2


def is_smash(event: Returned) -> bool:
    """Return whether a shot is near the paddle's fastest: by default, from its outer quarter."""
    return event.shot.scale >= max(1.8, 0.75 * event.deflection.max_scale)


class Pace:
    """Freezes play for an instant after a smash, and slows it for the winning point."""

    def __init__(self) -> None:
        # The seconds of real time that are left of each.
        self._stopped_for = 0.0
        self._slowed_for = 0.0

    def notice(self, view: View, events: Iterable[Event]) -> None:
        """Start a freeze or slow motion if one of a tick's events calls for it."""
        for event in events:
            # Among several balls it would be a stutter, and spoil the player's timing.
            if isinstance(event, Returned) and is_smash(event) and len(view.balls) == 1:
                self._stopped_for = _HIT_STOP_SECONDS
            elif isinstance(event, Won):
                self._slowed_for = _WIN_SECONDS

    def speed(self, view: View, seconds: float) -> float:
        """Return how fast the game runs in the next frame, which lasts `seconds`. Normal is 1."""
        stopped = self._stopped_for > 0
        slowed = self._slowed_for > 0
        self._stopped_for -= seconds
        self._slowed_for -= seconds
        if stopped:
            return 0.0
        if slowed or _is_winning_ball(view):
            return _WIN_SPEED
        return 1.0


def _is_winning_ball(view: View) -> bool:
    """Return whether a ball has got past a paddle's face, on its way to end the match."""
    for ball in view.balls:
        for paddle in view.paddles:
            is_past = (ball.x - paddle.face_x) * paddle.forward < 0
            if is_past and ball.vx * paddle.forward < 0:  # and it is still going out
                points = view.rules.setup.arena.points_at(ball.y)
                if would_win(view.score, OTHER[paddle.side], points, view.rules):
                    return True
    return False


def sound_out(audio: Audio, event: Event) -> None:
    """Play an event's sound, if it has one, from where it happened."""
    if isinstance(event, Returned):
        audio.play(_sound_of_return(event), event.position.x, pitch_of(event.shot.offset))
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


def _sound_of_return(event: Returned) -> str:
    if event.burst:
        return "ball"
    return "smash" if is_smash(event) else "hit"


def _rally_in_play(view: View) -> int:
    """Return the length of the rally, or 0 during the countdown to a serve."""
    return 0 if view.beat else view.rally


def heat_of(view: View) -> float:
    """Return how far the rally has built, from 0 to 1."""
    return min(1.0, _rally_in_play(view) / _HOTTEST_RALLY)


def music_for(view: View, *, is_final: bool = False) -> dict[str, float]:
    """Return each layer's volume. Layers come in as a rally grows, and all play at match point."""
    tense = is_final or bool(at_match_point(view.score, view.rules))
    rally = _rally_in_play(view)
    return {
        "bass": 1.0,
        "pulse": 1.0 if tense or rally >= _PULSE_RALLY else 0.0,
        "tune": 1.0 if tense or rally >= _TUNE_RALLY else 0.0,
    }
