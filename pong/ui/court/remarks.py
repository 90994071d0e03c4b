"""The words that go with a drill's marks. They stand above the court, so as to hide no ball."""

from pong.play.machine import Attempt
from pong.ui.court.captions import NO_CAPTION, Caption

_WALLS = {0: "with no wall", 1: "off one wall", 2: "off both walls"}


def remark_on(attempt: Attempt) -> Caption:
    """Say what a ball must do, or once it has failed, how to read the marks on the paddle."""
    target = attempt.feed.target
    if target.asks_nothing:
        return NO_CAPTION
    if target.least_scale > 1:
        return _remark_on_speed(attempt)
    if attempt.hit is False and attempt.spot:
        return "It needed the green mark", "bad"
    if target.walls is None:
        return "Hit the target", "good"
    walls = _WALLS.get(target.walls, f"off {target.walls} walls")
    return f"Hit the target {walls}", "good"


def _remark_on_speed(attempt: Attempt) -> Caption:
    least_scale = attempt.feed.target.least_scale
    gate = f"Speed gate ×{least_scale:g}"
    if attempt.offset is None:  # the ball has not been returned
        return gate, "good"
    return f"{gate}, yours ×{attempt.scale:.1f}", "good" if attempt.scale >= least_scale else "bad"
