"""A match asks only this of whoever moves a paddle."""

from typing import Protocol

from pong.match.view import View


class Player(Protocol):
    """A player is anything that chooses a move from a view.

    One that looks only now and then may also have `next_moves(view)`, as the computer has. That
    returns the moves for several ticks, in whole steps, so a session needn't make every view.
    """

    def move(self, view: View, /) -> float:
        """Return this tick's move, from -1 (full speed up) to +1 (full speed down).

        The view is the court as it is, not mirrored: a player knows which side it is on.
        """


class Still:
    """This player never moves its paddle."""

    def move(self, view: View, /) -> float:
        return 0.0
