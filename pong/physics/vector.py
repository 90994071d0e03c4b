"""An immutable vector in the plane."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from pong.physics.maths import cos_sin, hypot

new_tuple = tuple.__new__  # for `Vec2` and `Ball`: it takes half the time of calling the class


class Vec2(NamedTuple):
    """Plain Cartesian maths, which knows nothing of screens.

    >>> 2 * Vec2(3, 4) - Vec2(1, 1)
    Vec2(x=5, y=7)
    """

    x: float
    y: float

    def __add__(self, other: tuple[float, float]) -> Vec2:  # type: ignore[override]
        x, y = other
        return new_tuple(Vec2, (self.x + x, self.y + y))

    def __radd__(self, other: tuple[float, float]) -> Vec2:
        return self + other

    def __sub__(self, other: tuple[float, float]) -> Vec2:
        x, y = other
        return new_tuple(Vec2, (self.x - x, self.y - y))

    def __rsub__(self, other: tuple[float, float]) -> Vec2:
        return Vec2(*other) - self

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        if isinstance(factor, tuple):
            raise TypeError("a vector can be multiplied only by a number; for two vectors, use dot")
        return new_tuple(Vec2, (self.x * factor, self.y * factor))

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
        """Turned anticlockwise, taking y as up. Quarter turns are exact.

        >>> Vec2(400, 0).rotated(90)
        Vec2(x=0.0, y=400.0)
        """
        cos, sin = cos_sin(finite("degrees", degrees))
        return Vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)


def _new_vector(cls: type[Vec2], x: Any, y: Any = None) -> Vec2:
    if y is None:  # one pair, as a tuple is made: `pytest.approx` does that to show a failure
        x, y = x
    return new_tuple(cls, (x, y))


Vec2.__new__ = _new_vector  # type: ignore[method-assign, assignment]
# Without this, a numpy number times a vector would be a numpy array.
Vec2.__array_ufunc__ = None  # type: ignore[attr-defined]

ZERO = Vec2(0.0, 0.0)


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def between(start: Vec2, end: Vec2, share: float) -> Vec2:
    return Vec2(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)


def at_most(vector: Vec2, length: float) -> Vec2:
    """The vector, shortened if it is longer than `length`."""
    actual = vector.length
    return vector * (length / actual) if actual > length else vector


def finite(name: str, value: float) -> float:
    """Any kind of real number as a plain float: numpy's float32, say, would round differently."""
    require_finite(**{name: value})
    return float(value)


def require_finite(**values: float) -> None:
    for name, value in values.items():
        if not math.isfinite(value):
            raise ValueError(f"{name} must be a finite number, not {value}")


def require_positive(**values: float) -> None:
    for name, value in values.items():
        if not 0 < value < math.inf:
            raise ValueError(f"{name} must be positive and finite, not {value}")


def require_within(low: float, high: float, **values: float) -> None:
    require_finite(**values)
    for name, value in values.items():
        if not low <= value <= high:
            allowed = f"at least {low}" if high == math.inf else f"from {low} to {high}"
            raise ValueError(f"{name} must be {allowed}, not {value}")


def finite_vector(name: str, vector: tuple[float, float]) -> Vec2:
    x, y = vector
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError(f"{name} must be finite, not ({x}, {y})")
    return new_tuple(Vec2, (float(x), float(y)))
