"""Maths that gives the same bits on every machine. Angles are in degrees.

IEEE 754 fixes the results of + − × ÷ and the square root, and little else: `math.sin`, `**` and
their kin differ between C libraries, and even between processors. So these use only those five.
"""

from math import copysign, inf, pi, sqrt

_RADIAN = pi / 180


def hypot(x: float, y: float) -> float:
    """
    >>> hypot(3, -4)
    5.0
    """
    squared = x * x + y * y
    if 1e-300 < squared < 1e300:
        return sqrt(squared)
    larger = max(abs(x), abs(y))  # the squares overflow or vanish, so scale them first
    return larger * hypot(x / larger, y / larger) if 0 < larger < inf else abs(x) + abs(y)


def cos_sin(degrees: float) -> tuple[float, float]:
    """The cosine and the sine. Quarter turns are exact.

    >>> [round(value, 12) for value in cos_sin(60)]
    [0.5, 0.866025403784]
    """
    degrees = copysign(abs(degrees) % 360, degrees)
    quarters = round(degrees / 90)
    angle = (degrees - 90 * quarters) * _RADIAN
    # Within ±45°, nine terms of each Taylor series are as exact as a float. Smallest term first.
    square, cos, sin = angle * angle, 1.0, 1.0
    for power in (16.0, 14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0):
        cos = 1.0 - cos * square / (power * (power - 1.0))
        sin = 1.0 - sin * square / (power * (power + 1.0))
    sin *= angle
    for _ in range(quarters % 4):
        cos, sin = 0.0 - sin, cos
    return cos, sin


def atan2(y: float, x: float) -> float:
    """The direction of the point (x, y), from -180° to 180°.

    >>> round(atan2(1, -1), 12)
    135.0
    """
    run, rise = abs(x), abs(y)
    angle = 90 - _atan(run / rise) if rise > run else _atan(rise / run) if run else 0.0
    return copysign(180 - angle if copysign(1, x) < 0 else angle, y)


def _atan(slope: float) -> float:
    """For a slope from 0 to 1."""
    for _ in range(2):  # halve the angle twice, so that the series is short
        slope /= 1.0 + sqrt(1.0 + slope * slope)
    series = 0.0
    for power in range(23, 0, -2):
        series = 1 / power - series * slope * slope
    return 4 * slope * series / _RADIAN
