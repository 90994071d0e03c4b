"""A held key moves the paddle gently at first, so that a tap can place it."""

# A tap of 90 ms goes 12 px, a tenth of the default paddle.
_FINE_TICKS = 11  # how long a key moves the paddle gently
_FINE_SPEED = 0.19  # the share of full speed meanwhile
_GAIN = 0.25  # the share of full speed that is added each tick after that


class KeyRamp:
    """A ramp turns the key that is held into a move, which grows to full speed.

    >>> ramp = KeyRamp()
    >>> [round(ramp.move(1), 2) for _ in range(16)][9:]
    [0.19, 0.19, 0.44, 0.69, 0.94, 1.0, 1.0]
    """

    def __init__(self) -> None:
        self._direction = 0
        self._ticks_held = 0

    def move(self, direction: int) -> float:
        """Return this tick's move. `direction` is -1 for up, +1 for down, or 0 for no key."""
        if direction != self._direction:
            self._direction = direction
            self._ticks_held = 0
        self._ticks_held += 1
        # The speed is low for the first few ticks, and then grows with each one.
        ticks_gaining = max(0, self._ticks_held - _FINE_TICKS)
        speed = min(1.0, _FINE_SPEED + _GAIN * ticks_gaining)
        return direction * speed
