"""What a host tells a guest: a code, and perhaps an address."""

import secrets

Address = tuple[str, int]

PORT = 7664  # PONG on a telephone's keys
CODE_LENGTH = 6
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def parse_code(text: str) -> str:
    """
    >>> parse_code(" k7m2qx")
    'K7M2QX'
    """
    code = text.strip()
    if not (len(code) == CODE_LENGTH and code.isascii() and code.isalnum()):
        raise ValueError("A code is six letters or digits.")
    return code.upper()


def parse_port(text: str, lowest: int = 1) -> int:
    if not (text.isdecimal() and len(text) <= 5 and lowest <= int(text) <= 65535):
        raise ValueError(f"A port is a number from {lowest} to 65535.")
    return int(text)


def parse_address(text: str) -> Address:
    """
    >>> parse_address("den.local"), parse_address("127.0.0.1:9000")
    (('den.local', 7664), ('127.0.0.1', 9000))
    """
    name, colon, port = text.strip().partition(":")
    if not name or ":" in port:
        raise ValueError("An address is a name or an IPv4 address, perhaps with :PORT after it.")
    return name, parse_port(port) if colon else PORT
