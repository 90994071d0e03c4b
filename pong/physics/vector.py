"""An immutable vector in the plane, with small helpers and checks for numbers."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from pong.physics.maths import cos_sin, hypot

# `construct_quickly(Vec2, (x, y))` gives the same as `Vec2(x, y)`, in half the time.
construct_quickly = tuple.__new__
new_tuple = construct_quickly  # the name under which it was released


class Vec2(NamedTuple):
    """A vector has an x and a y. Its maths is plain Cartesian, and knows nothing of screens.

    >>> 2 * Vec2(3, 4) - Vec2(1, 1)
    Vec2(x=5, y=7)
    """

    x: float
    y: float

    def __add__(self, other: tuple[float, float]) -> Vec2:  # type: ignore[override]
        x, y = other
        return construct_quickly(Vec2, (self.x + x, self.y + y))

    def __radd__(self, other: tuple[float, float]) -> Vec2:
        return self + other

    def __sub__(self, other: tuple[float, float]) -> Vec2:
        x, y = other
        return construct_quickly(Vec2, (self.x - x, self.y - y))

    def __rsub__(self, other: tuple[float, float]) -> Vec2:
        return Vec2(*other) - self

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        if isinstance(factor, tuple):
            raise TypeError("a vector can be multiplied only by a number; for two vectors, use dot")
        return construct_quickly(Vec2, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    @property
    def length(self) -> float:
        return hypot(self.x, self.y)

    def dot(self, other: Vec2) -> float:
        return self.x * other.x + self.y * other.y

    def rotated(self, degrees: float) -> Vec2:
        """Return the vector turned anticlockwise, taking y as up. Quarter turns are exact.

        >>> Vec2(400, 0).rotated(90)
        Vec2(x=0.0, y=400.0)
        """
        cos, sin = cos_sin(finite("degrees", degrees))
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)


def _new_vector(cls: type[Vec2], x: Any, y: Any = None) -> Vec2:
    """Make a vector from x and y, or from one pair, as `pytest.approx` does to show a failure."""
    if y is None:
        x, y = x
    return construct_quickly(cls, (x, y))


Vec2.__new__ = _new_vector  # type: ignore[method-assign, assignment]
# Without this, a numpy number times a vector would be a numpy array.
Vec2.__array_ufunc__ = None  # type: ignore[attr-defined]

ZERO = Vec2(0.0, 0.0)


def clamp(value: float, low: float, high: float) -> float:
    """Return the value, or the nearer limit if it lies outside them."""
    if value < low:
        return low
    if value > high:
        return high
    return value


def sign(value: float) -> int:
    """Return +1 for a positive value, -1 for a negative one, and 0 for zero."""
    if value > 0:
        return 1
    if value < 0:
        return -1
    return 0


def between(start: Vec2, end: Vec2, share: float) -> Vec2:
    """Return the point that lies a share of the way from start to end."""
    x = start.x + (end.x - start.x) * share
    y = start.y + (end.y - start.y) * share
    return Vec2(x, y)


def at_most(vector: Vec2, length: float) -> Vec2:
    """Return the vector, shortened if it is longer than `length`."""
    actual_length = vector.length
    if actual_length > length:
        return vector * (length / actual_length)
    return vector


def finite(name: str, value: float) -> float:
    """Return any kind of real number as a plain float. Raises ValueError if it isn't finite.

    Other kinds, such as numpy's float32, would round differently.
    """
    require_finite(**{name: value})
    return float(value)


def require_finite(**values: float) -> None:
    """Raise a ValueError that names the first value which is infinite or not a number."""
    for name, value in values.items():
        if not math.isfinite(value):
            raise ValueError(f"{name} must be a finite number, not {value}")


def require_positive(**values: float) -> None:
    """Raise a ValueError that names the first value which isn't positive and finite."""
    for name, value in values.items():
        if not 0 < value < math.inf:
            raise ValueError(f"{name} must be positive and finite, not {value}")


def require_within(low: float, high: float, **values: float) -> None:
    """Raise a ValueError that names a value which isn't finite, or isn't from low to high."""
    require_finite(**values)
    for name, value in values.items():
        if not low <= value <= high:
            allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
            raise ValueError(f"{name} must be {allowed}, not {value}")


def finite_vector(name: str, vector: tuple[float, float]) -> Vec2:
    """Return any pair as a vector of plain floats. Raises ValueError if it isn't finite."""
    x, y = vector
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"{name} must be finite, not ({x}, {y})")
    return construct_quickly(Vec2, (float(x), float(y)))
