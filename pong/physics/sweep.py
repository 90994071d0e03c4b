"""When a moving circle first touches something. Looking ahead is what stops tunnelling."""

import math

NEVER = math.inf
# Slower approaches are rounding error, and bouncing them would never end. In px/s.
CREEP = 1e-7


def time_to_circle(x: float, y: float, vx: float, vy: float, reach: float) -> float:
    """When a point at (x, y), moving at (vx, vy), comes within `reach` of the origin.

    >>> time_to_circle(100, 0, -40, 0, reach=20)
    2.0
    """
    b = x * vx + y * vy
    if b >= -CREEP * reach:
        return NEVER
    c = x * x + y * y - reach * reach
    if c <= 0.0:
        return 0.0
    discriminant = b * b - (vx * vx + vy * vy) * c
    if discriminant < 0.0:
        return NEVER
    # The smaller root, in the form that doesn't cancel when the gap is tiny.
    return c / (math.sqrt(discriminant) - b)


def time_to_segment(x: float, y: float, vx: float, vy: float, length: float, reach: float) -> float:
    """The same for the segment from the origin to (length, 0).

    >>> time_to_segment(50, 100, 0, -40, length=200, reach=20)
    2.0
    """
    if y < 0.0:
        y, vy = -y, -vy
    approaching = vy < -CREEP
    if y > reach and not approaching:
        return NEVER
    time = (reach - y) / vy if y > reach else 0.0
    arrival = x + vx * time
    if 0 <= arrival <= length:
        return time if approaching else NEVER
    return time_to_circle(x if arrival < 0 else x - length, y, vx, vy, reach)
