"""Decides, from how long its frames take, whether a device can afford ornament."""

_SPELL_SECONDS = 2.0  # over which the frame rate is judged
_LONGEST_FRAME = 0.1  # seconds that one frame can count for, as a single stall says little
_SLOW_RATE = 45  # frames a second
_QUICK_RATE = 56
_FIRST_WAIT_SECONDS = 15.0
_WAIT_GROWTH = 4


class Ornament:
    """Ornament goes after one slow spell, and comes back only after a long run of quick ones.

    Each time that it comes back, the next wait is longer. So a device that is quick only without
    it soon stops trying.
    """

    def __init__(self) -> None:
        self.is_shown = True
        self._frames = 0  # in this spell so far
        self._seconds = 0.0
        self._quick_for = 0.0  # seconds, since the last spell that wasn't quick
        self._wait = _FIRST_WAIT_SECONDS

    def note_frame(self, seconds: float) -> None:
        """Count a frame that came this long after the one before."""
        self._frames += 1
        self._seconds += min(seconds, _LONGEST_FRAME)
        if self._seconds >= _SPELL_SECONDS:
            self._judge_spell()
            self._frames = 0
            self._seconds = 0.0

    def _judge_spell(self) -> None:
        rate = self._frames / self._seconds
        self._quick_for = self._quick_for + self._seconds if rate >= _QUICK_RATE else 0.0
        if rate < _SLOW_RATE:
            self.is_shown = False
        elif not self.is_shown and self._quick_for >= self._wait:
            self.is_shown = True
            self._wait *= _WAIT_GROWTH
