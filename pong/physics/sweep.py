"""When a moving circle first touches something. Looking ahead is what stops tunnelling."""

import math

NEVER = math.inf
# Slower approaches are rounding error, and bouncing them would never end. In px/s.
CREEP = 1e-7


def time_to_circle(x: float, y: float, vx: float, vy: float, reach: float) -> float:
    """Return when a point at (x, y), moving at (vx, vy), comes within `reach` of the origin.

    The answer is NEVER if it misses, or isn't approaching.

    >>> time_to_circle(100, 0, -40, 0, reach=20)
    2.0
    """
    # The distance equals `reach` at the times t that solve a t² + 2 b t + c = 0.
    b = x * vx + y * vy
    if b >= -CREEP * reach:  # it isn't approaching
        return NEVER
    c = x * x + y * y - reach * reach
    if c <= 0.0:  # it is within reach already
        return 0.0
    a = vx * vx + vy * vy
    discriminant = b * b - a * c
    if discriminant < 0.0:  # it passes by
        return NEVER
    # This is the smaller root, in the form that stays exact when the gap is tiny.
    return c / (math.sqrt(discriminant) - b)


def time_to_segment(x: float, y: float, vx: float, vy: float, length: float, reach: float) -> float:
    """Return when a point at (x, y), moving at (vx, vy), comes within `reach` of a segment.

    The segment runs from the origin to (length, 0). The answer is NEVER if the point misses.

    >>> time_to_segment(50, 100, 0, -40, length=200, reach=20)
    2.0
    """
    if y < 0.0:  # the two sides are alike, so mirror the point to the positive one
        y = -y
        vy = -vy
    approaching = vy < -CREEP

    # Find when, and at which x, it comes within reach of the endless line y = 0.
    time = 0.0
    if y > reach:
        if not approaching:
            return NEVER
        time = (reach - y) / vy
    arrival_x = x + vx * time

    if 0 <= arrival_x <= length:  # it is beside the segment then
        return time if approaching else NEVER
    # It is beyond an end, so it can only meet the circle round that end.
    from_end = x if arrival_x < 0 else x - length
    return time_to_circle(from_end, y, vx, vy, reach)
