"""Random numbers that are the same everywhere, and whose whole state is one integer."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from numbers import Real
from typing import TypeVar

_Item = TypeVar("_Item")
_64_BITS = (1 << 64) - 1


def plain_seed(seed: object) -> int:
    """A whole number of any type as itself, any other seed as its digest, and None as a new one."""
    if seed is None:
        return secrets.randbits(32)
    if isinstance(seed, Real):
        seed = int(seed) if seed % 1 == 0 else float(seed)  # type: ignore[call-overload]
    return seed if isinstance(seed, int) else _digest(repr(seed))


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


class Dice:
    """The SplitMix64 generator. One seed gives a separate stream for each purpose."""

    __slots__ = ("state",)

    def __init__(self, seed: int, purpose: str) -> None:
        self.state = _digest(f"{purpose} {seed:x}")

    def copy(self) -> "Dice":
        twin = Dice.__new__(Dice)
        twin.state = self.state
        return twin

    def bits(self) -> int:
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _64_BITS
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _64_BITS
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _64_BITS
        return bits ^ bits >> 31

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * ((self.bits() >> 11) / (1 << 53))

    def normal(self) -> float:
        """Close to a standard normal value: twelve uniform ones add up to a variance of 1."""
        total = -6.0
        for _ in range(12):
            total += self.uniform()
        return total

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.bits() % len(items)]
