"""Names and other text from users, which may be in any script."""

import unicodedata

LONGEST_NAME = 14
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def clean_name(text: str) -> str:
    """One line of printable text, within the limit.

    >>> clean_name("  Zoe\\u0308\\n[b] the Very Great")
    'Zoë [b] the Ve'
    """
    words = unicodedata.normalize("NFC", text[: 20 * LONGEST_NAME]).split()
    kept = (each for each in " ".join(words) if _is_safe(each))
    return "".join(kept)[:LONGEST_NAME].strip()


def printable(text: str) -> str:
    """With "?" for each character that could upset a terminal or a line of text."""
    return "".join(each if _is_safe(each) else "?" for each in text)


def escaped(text: str) -> str:
    r"""The same, but with an escape that says which character it was.

    >>> print(escaped("Zoë\x1b"))
    Zoë\x1b
    """
    return "".join(each if _is_safe(each) else ascii(each)[1:-1] for each in text)


def _is_safe(character: str) -> bool:
    return character.isprintable() or character in _JOINERS
