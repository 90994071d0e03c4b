"""A short fingerprint of plain data, the same on every machine."""

from dataclasses import fields
from hashlib import blake2b

from pydantic import BaseModel

from pong.match.rules import Rules


def checksum_of(*state: object) -> str:
    """Sixteen hexadecimal digits. Equal values give equal digits: 0, 0.0 and -0.0 are alike."""
    return blake2b(_as_text(state).encode(), digest_size=8).hexdigest()


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}".replace("-0", "0") if value.is_integer() else value.hex()
    if isinstance(value, tuple | list):
        return f"({','.join(map(_as_text, value))})"
    if isinstance(value, Rules):
        return _as_text([getattr(value, field.name) for field in fields(value)])
    if isinstance(value, BaseModel):
        return _as_text(list(vars(value).values()))
    return "a rule" if callable(value) else str(value)
