"""The ways in which a network game can fail. Each message is written for the player."""


class NetworkError(Exception):
    """The game can't start, or can't go on."""


class NoAnswer(NetworkError):
    """The host did not answer a guest's knocks."""


class Gone(NetworkError):
    """The rival has left, or has been silent for too long."""


class Mismatch(NetworkError):
    """The two ends have different checksums for the same tick."""

    def __init__(self) -> None:
        super().__init__("The two machines no longer agree on the match, so it was stopped.")
