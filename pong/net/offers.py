"""What each end proposes in the lobby, and the terms that two proposals come to."""

from typing import Literal, Self

from pydantic import Field

from pong.content.arenas import Arena
from pong.content.base import Part
from pong.content.cast import PaddleFile
from pong.content.setup import Setup
from pong.court import Side


class Terms(Part):
    """The paddles, arena, sides and number of games that two ends play by."""

    setup: Setup = Field(alias="gear")  # its name on the wire, which released games expect
    host_side: Side
    best_of: Literal[1, 3, 5, 7]


class Resumption(Part):
    """What a guest who comes back must know of the latest match. Its moves travel beside it."""

    terms: Terms
    match: int = Field(ge=1, lt=2**16)  # the match's number, counted from 1
    seed: int = Field(ge=0, lt=2**32)
    wins: tuple[int, int]  # games won before this match: the host's, then the guest's


class Offer(Part):
    """What one end proposes. In a guest's offer, only the paddle counts."""

    paddle: PaddleFile
    arena: Arena | None = None  # None is the empty court
    host_side: Side = "left"
    best_of: Literal[1, 3, 5, 7] = 1
    resumption: Resumption | None = None  # only from a host, to a guest who has come back

    def without_resumption(self) -> Self:
        """Return this offer for new matches alone, with no match or tally to go on from."""
        return self.model_copy(update={"resumption": None})


def terms_from(host: Offer, guest: Offer) -> Terms:
    """Return the terms of two offers: each end's own paddle, and the host's choice of the rest."""
    # Both offers have passed the schema already, so nothing is checked again.
    setup = Setup.model_construct(left=host.paddle, right=guest.paddle, arena=host.arena or Arena())
    if host.host_side == "right":
        setup = setup.swapped()
    return Terms.model_construct(gear=setup, host_side=host.host_side, best_of=host.best_of)
