"""What to tell a player after a match: what beat them, and which drill would help."""

from collections import Counter
from typing import NamedTuple

from pong.court import Side
from pong.session.statistics import BANDS, Approach, Statistics

_THIRD = BANDS // 3  # of the paddle, in bands


class Advice(NamedTuple):
    """One sentence on a match, and what to practise."""

    text: str
    drill: str  # the name of the challenge that would help


class _Cause(NamedTuple):
    """One way of letting goals in."""

    words: str  # they follow "3 of the 5 goals that you let in"
    drill: str
    goals: int


def advise(statistics: Statistics, side: Side) -> Advice:
    """Say what scored at least half of the goals against a side, or else where it took the ball."""
    losses = statistics.losses[side]
    worst = max(_causes_of(losses), key=lambda cause: cause.goals)
    if worst.goals >= max(2, len(losses) / 2):
        share = f"{worst.goals} of the {len(losses)}"
        return Advice(f"{share} goals that you let in {worst.words}.", worst.drill)

    returns = statistics.returns[side]
    if not returns:
        return Advice("You returned no ball.", "first_shots")
    middle = sum(statistics.contacts[side][_THIRD : 2 * _THIRD])
    if middle >= returns / 2:
        text = f"You took {middle} of {returns} in the middle third of the paddle. Try the tips."
        return Advice(text, "smash")
    text = f"You took {returns - middle} of {returns} on the outer thirds. Next, place them."
    return Advice(text, "placing")


def _causes_of(losses: list[Approach]) -> list[_Cause]:
    """Count the losses of each kind. The more particular come first, and so win a tie."""
    extra = [loss for loss in losses if loss.extra]
    fast = [loss for loss in losses if loss.fast]
    banked = [loss for loss in losses if loss.off_a_wall]
    plain = [loss for loss in losses if loss == Approach()]
    return [
        _Cause("were a multiball's extra balls", "two_balls", len(extra)),
        _Cause("were fast shots", "block", len(fast)),
        _Cause("came off a wall", "walls", len(banked)),
        _Cause("were slow, straight balls", "flat", len(plain)),
    ]


def what_beat(statistics: Statistics, side: Side) -> str:
    """Name the kind of ball that most often beat a side, which must have let a goal in."""
    kinds = [loss.kind for loss in statistics.losses[side]]  # such as "fast bank shots"
    commonest, count = Counter(kinds).most_common(1)[0]
    if count == 1:
        return f"The last ball that beat you was {_one_of(kinds[-1])}."
    return f"{count} of the {len(kinds)} balls that beat you were {commonest}."


def _one_of(kind: str) -> str:
    """
    >>> _one_of("extra balls"), _one_of("fast bank shots")
    ('an extra ball', 'a fast bank shot')
    """
    article = "an" if kind.startswith("e") else "a"
    return f"{article} {kind.removesuffix('s')}"
