"""What a host tells a guest: a code, and perhaps an address."""

import secrets

Address = tuple[str, int]  # a machine's name or IPv4 address, and a port

PORT = 7664  # PONG on a telephone's keys
_HIGHEST_PORT = 65535
_MOST_PORT_DIGITS = 5
CODE_LENGTH = 6
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def parse_code(text: str) -> str:
    """Return a typed code in capitals. Raises ValueError if it can't be a code.

    >>> parse_code(" k7m2qx")
    'K7M2QX'
    """
    code = text.strip()
    if not (len(code) == CODE_LENGTH and code.isascii() and code.isalnum()):
        raise ValueError("A code is six letters or digits.")
    return code.upper()


def parse_port(text: str, lowest: int = 1) -> int:
    """Return a typed port. Raises ValueError unless it is a number from `lowest` to 65535."""
    is_number = text.isdecimal() and len(text) <= _MOST_PORT_DIGITS
    if not (is_number and lowest <= int(text) <= _HIGHEST_PORT):
        raise ValueError(f"A port is a number from {lowest} to {_HIGHEST_PORT}.")
    return int(text)


def parse_address(text: str) -> Address:
    """Return the machine and the port of a typed address. Raises ValueError if it is not one.

    >>> parse_address("den.local"), parse_address("127.0.0.1:9000")
    (('den.local', 7664), ('127.0.0.1', 9000))
    """
    name, colon, port = text.strip().partition(":")
    if not name or ":" in port:
        raise ValueError("An address is a name or an IPv4 address, perhaps with :PORT after it.")
    if not colon:
        return name, PORT
    return name, parse_port(port)
