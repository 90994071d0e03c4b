"""Names and other text from users, which may be in any script."""

import unicodedata

LONGEST_NAME = 14  # characters
_MOST_READ = 20 * LONGEST_NAME  # characters of a long text that are looked at for a name
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def clean_name(text: str) -> str:
    """Return the text as a player's name: one printable line, cut to `LONGEST_NAME`.

    >>> clean_name("  Zoe\\u0308\\n[b] the Very Great")
    'Zoë [b] the Ve'
    """
    composed = unicodedata.normalize("NFC", text[:_MOST_READ])
    one_line = " ".join(composed.split())
    safe = "".join(character for character in one_line if _is_safe(character))
    return safe[:LONGEST_NAME].strip()


def printable(text: str) -> str:
    """Return the text with "?" for each character that could upset a terminal or a line."""
    return "".join(each if _is_safe(each) else "?" for each in text)


def escaped(text: str) -> str:
    r"""Return the text with a Python escape for each character that could upset a terminal.

    >>> print(escaped("Zoë\x1b"))
    Zoë\x1b
    """
    return "".join(each if _is_safe(each) else _escape(each) for each in text)


def _escape(character: str) -> str:
    return character.encode("unicode_escape").decode()


def _is_safe(character: str) -> bool:
    return character.isprintable() or character in _JOINERS
