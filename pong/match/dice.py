"""Random numbers that are the same everywhere, and whose whole state is one integer."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from numbers import Real
from typing import TypeVar

_Item = TypeVar("_Item")
_64_BITS = (1 << 64) - 1  # a mask
_FLOAT_BITS = 53  # how many a float holds exactly


def plain_seed(seed: object) -> int:
    """Turn any seed into an int. A whole number stays as it is, and None gives a new seed."""
    if seed is None:
        return secrets.randbits(32)
    if isinstance(seed, Real):  # which may be another library's number, with a repr of its own
        seed = int(seed) if seed % 1 == 0 else float(seed)  # type: ignore[call-overload]
    if isinstance(seed, int):
        return seed
    return _digest(repr(seed))


def _digest(text: str) -> int:
    """Return a 64-bit hash of a text, which is the same on every machine."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


class Dice:
    """Random numbers, by SplitMix64. One seed gives a separate stream for each purpose."""

    __slots__ = ("state",)

    def __init__(self, seed: int, purpose: str) -> None:
        self.state = _digest(f"{purpose} {seed:x}")

    def copy(self) -> "Dice":
        twin = Dice.__new__(Dice)
        twin.state = self.state
        return twin

    def bits(self) -> int:
        """Return the next 64 random bits. The constants are SplitMix64's own."""
        self.state = (self.state + 0x9E3779B97F4A7C15) & _64_BITS
        bits = self.state
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _64_BITS
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _64_BITS
        return bits ^ (bits >> 31)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        """Return a number from `low` up to `high`, each as likely as any other."""
        top_bits = self.bits() >> (64 - _FLOAT_BITS)
        share = top_bits / (1 << _FLOAT_BITS)
        return low + (high - low) * share

    def normal(self) -> float:
        """Return a nearly normal number, with a mean of 0 and a variance of 1.

        Twelve uniform numbers add up to a mean of 6 and a variance of 1.
        """
        total = -6.0
        for _ in range(12):
            total += self.uniform()
        return total

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.bits() % len(items)]
