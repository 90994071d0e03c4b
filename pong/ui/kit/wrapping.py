"""Making text fit. Each function is given `fits`, which says whether a line is narrow enough."""

from bisect import bisect_left
from collections.abc import Callable


def wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break a text into lines, between words where it can, and at each line break that it has.

    >>> wrap("the far slope\\nunbreakable", lambda line: len(line) <= 7)
    ['the far', 'slope', 'unbreak', 'able']
    """
    lines = []
    for paragraph in text.splitlines():
        rest = paragraph.strip()
        while rest and not fits(rest):
            length = max(1, _longest_start(rest, fits))
            last_space = rest.rfind(" ", 0, length + 1)
            end = last_space if last_space > 0 else length
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        if rest or not paragraph.strip():
            lines.append(rest)
    return lines


def cut_short(text: str, fits: Callable[[str], bool]) -> str:
    """Return the text, or as much of it as fits with "…" after it.

    >>> cut_short("Tortoise", lambda line: len(line) <= 5)
    'Tort…'
    """
    if fits(text):
        return text
    length = _longest_start(text, lambda start: fits(f"{start}…"))
    return f"{text[:length]}…"


def _longest_start(text: str, fits: Callable[[str], bool]) -> int:
    """Return how many characters from the start of a text fit."""
    lengths = range(1, len(text) + 1)
    return bisect_left(lengths, True, key=lambda length: not fits(text[:length]))
