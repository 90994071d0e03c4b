"""Three simpler ways to return a ball, to compare with the game's own.

Each turns a hit into a shot. A hit's offset runs from +1 at the paddle's top to -1 at its bottom.
A velocity "on paper" goes rightwards with y up; `send_back` turns it to suit the screen and the
paddle. A shot's scale is its speed as a multiple of a level shot's.
"""

from pong.physics.maths import atan2
from pong.physics.shot import Hit, Model, Shot, launch, send_back
from pong.physics.vector import Vec2

_BANDS = 4  # on each side of the paddle's middle
_OUTERMOST_BAND = _BANDS - 1


def linear_shot(hit: Hit) -> Shot:
    """Keep the ball's speed across the court, and set its vertical speed from the offset.

    A steeper shot is then always a faster one.
    """
    across = abs(hit.incoming.x)
    upwards = hit.offset * hit.settings.linear_max_speed
    on_paper = Vec2(across, upwards)
    angle = atan2(upwards, across)
    scale = on_paper.length / across
    return send_back(hit, angle, scale, on_paper)


def segments_shot(hit: Hit) -> Shot:
    """Shoot as the 1972 paddle did: each band of the paddle has one angle, at the base speed."""
    steepness = band_of(hit.offset) / _OUTERMOST_BAND
    angle = steepness * hit.settings.cone_degrees / 2
    return launch(hit, angle, scale=1.0)


def band_of(offset: float) -> int:
    """Return the band of the 1972 paddle at an offset, from +3 at the top to -3 at the bottom.

    There are eight bands. The two in the middle are both band 0, which shoots level.
    """
    band = min(int(abs(offset) * _BANDS), _OUTERMOST_BAND)
    return band if offset > 0 else -band


def mirror_shot(hit: Hit) -> Shot:
    """Send the ball out at the angle at which it came in, so that the player has no say."""
    across = abs(hit.incoming.x)
    upwards = 0.0 - hit.incoming.y
    angle = atan2(upwards, across)
    return send_back(hit, angle, scale=1.0, on_paper=Vec2(across, upwards))


LINEAR = Model(
    shoot=linear_shot,
    keys=("base_speed", "linear_max_speed"),
    kept_speed=lambda incoming: abs(incoming.x),
)
SEGMENTS = Model(
    shoot=segments_shot,
    keys=("cone_degrees", "base_speed"),
)
MIRROR = Model(
    shoot=mirror_shot,
    keys=("base_speed",),
    kept_speed=lambda incoming: incoming.length,
)
