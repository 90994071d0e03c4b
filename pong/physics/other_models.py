"""Three other ways to return a ball, which show why the game's own is built as it is."""

from pong.physics.maths import atan2
from pong.physics.shot import Aim, Hit, Model, Working, launch
from pong.physics.vector import Vec2


def _linear(hit: Hit) -> Aim:
    """Keep x and set y: a steeper shot is always a faster one."""
    outgoing = Vec2(abs(hit.incoming.x), hit.offset * hit.settings.linear_max_speed)
    return atan2(outgoing.y, outgoing.x), outgoing.length / outgoing.x, outgoing


def _explain_linear(hit: Hit) -> Working:
    angle, scale, outgoing = _linear(hit)
    rise = f"y = {hit.offset:+z.2f} × {hit.settings.linear_max_speed:g}"
    return Working(rise, f"{outgoing.length:.0f} / {outgoing.x:.0f}", angle, scale)


def _band(offset: float) -> int:
    """The 1972 paddle: four bands each side of the middle, the innermost flat."""
    band = min(int(abs(offset) * 4), 3)
    return band if offset > 0 else -band


def _segments(hit: Hit) -> Aim:
    return launch(_band(hit.offset) / 3 * hit.settings.cone_degrees / 2, 1.0, hit.settings)


def _explain_segments(hit: Hit) -> Working:
    band = f"band {abs(_band(hit.offset))}/3 × {hit.settings.cone_degrees / 2:g}°"
    return Working(band, "always base speed", *_segments(hit)[:2])


def _mirror(hit: Hit) -> Aim:
    """Angle out equals angle in: the player has no say."""
    outgoing = Vec2(abs(hit.incoming.x), 0.0 - hit.incoming.y)
    return atan2(outgoing.y, outgoing.x), 1.0, outgoing


def _explain_mirror(hit: Hit) -> Working:
    return Working("the angle in", "the speed in", *_mirror(hit)[:2])


LINEAR = Model(
    _linear, _explain_linear, ("base_speed", "linear_max_speed"), lambda incoming: abs(incoming.x)
)
SEGMENTS = Model(_segments, _explain_segments, ("cone_degrees", "base_speed"))
MIRROR = Model(_mirror, _explain_mirror, ("base_speed",), lambda incoming: incoming.length)
