"""Maths that gives the same bits on every machine. Angles are in degrees.

IEEE 754 fixes the results of + − × ÷ and the square root, and little else: `math.sin`, `**` and
their kin differ between C libraries, and even between processors. So these use only those five.
"""

from math import copysign, inf, pi, sqrt

_RADIANS_PER_DEGREE = pi / 180


def hypot(x: float, y: float) -> float:
    """Return the length of the vector (x, y).

    >>> hypot(3, -4)
    5.0
    """
    squared = x * x + y * y
    if 1e-300 < squared < 1e300:
        return sqrt(squared)
    # The squares overflow or vanish, so scale the vector to a handy size first.
    larger = max(abs(x), abs(y))
    if 0 < larger < inf:
        return larger * hypot(x / larger, y / larger)
    return abs(x) + abs(y)  # which is zero, infinite or not a number


def cos_sin(degrees: float) -> tuple[float, float]:
    """Return the cosine and the sine of an angle. Quarter turns are exact.

    >>> [round(value, 12) for value in cos_sin(60)]
    [0.5, 0.866025403784]
    """
    # Split the angle into whole quarter turns and a rest within ±45°.
    degrees = copysign(abs(degrees) % 360, degrees)
    quarter_turns = round(degrees / 90)
    rest = (degrees - 90 * quarter_turns) * _RADIANS_PER_DEGREE

    # For the rest, nine terms of each Taylor series are as exact as a float. Smallest term first.
    square = rest * rest
    cos = 1.0
    sin = 1.0
    for power in (16.0, 14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0):
        cos = 1.0 - cos * square / (power * (power - 1.0))
        sin = 1.0 - sin * square / (power * (power + 1.0))
    sin *= rest

    for _ in range(quarter_turns % 4):
        cos, sin = 0.0 - sin, cos
    return cos, sin


def atan2(y: float, x: float) -> float:
    """Return the direction of the point (x, y), from -180° to 180°.

    >>> round(atan2(1, -1), 12)
    135.0
    """
    # Find the angle as if x and y were both positive.
    run = abs(x)
    rise = abs(y)
    if rise > run:
        angle = 90 - _atan(run / rise)
    elif run:
        angle = _atan(rise / run)
    else:
        angle = 0.0
    # Then mirror it into the quarter where the point lies.
    if copysign(1, x) < 0:  # unlike `x < 0`, this counts -0.0 as negative
        angle = 180 - angle
    return copysign(angle, y)


def _atan(slope: float) -> float:
    """Return the angle of a slope from 0 to 1."""
    for _ in range(2):  # halve the angle twice, so that the series is short
        slope /= 1.0 + sqrt(1.0 + slope * slope)
    # The Taylor series is slope × (1 − slope²/3 + slope⁴/5 − …). Smallest term first.
    series = 0.0
    for power in range(23, 0, -2):
        series = 1 / power - series * slope * slope
    return 4 * slope * series / _RADIANS_PER_DEGREE  # the 4 undoes the halving
