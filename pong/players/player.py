"""The seam between a match and whoever moves a paddle."""

from typing import Protocol

from pong.match.view import View


class Player(Protocol):
    """One that looks only now and then may also have `next_moves(view)`, as the computer has.

    That gives the moves for several ticks, in steps, and spares a session from making every view.
    """

    def move(self, view: View, /) -> float:
        """This tick's move, from -1 (full speed up) to +1 (full speed down).

        The view is the court as it is, not mirrored: a player knows which side it is on.
        """


class Still:
    """A paddle that nobody moves."""

    def move(self, view: View, /) -> float:
        return 0.0
