"""How a held key becomes a move: gently at first, so that a tap can place the paddle."""

_FINE_TICKS, _FINE_SPEED = 11, 0.19  # a tap of 90 ms goes 12 px, a tenth of the default paddle
_GAIN = 0.25  # of full speed, each tick after that


class KeyRamp:
    """
    >>> ramp = KeyRamp()
    >>> [round(ramp.move(1), 2) for _ in range(16)][9:]
    [0.19, 0.19, 0.44, 0.69, 0.94, 1.0, 1.0]
    """

    def __init__(self) -> None:
        self._direction = self._held_for = 0

    def move(self, direction: int) -> float:
        """Call it each tick with -1 for up, +1 for down, or 0 for no key."""
        self._held_for = self._held_for + 1 if direction == self._direction else 1
        self._direction = direction
        return direction * min(1.0, _FINE_SPEED + _GAIN * max(0, self._held_for - _FINE_TICKS))
