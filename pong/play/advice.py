"""One useful, true thing to say about a match, and the drill for it."""

from typing import NamedTuple

from pong.match.court import Side
from pong.play.drills import DRILLS, Drill
from pong.session.statistics import BANDS, Statistics

_DRILLS = {drill.name: drill for drill in DRILLS}


class Advice(NamedTuple):
    text: str
    drill: Drill


def advise(statistics: Statistics, side: Side, who: str = "you") -> Advice:
    """What lost most points, if anything did; otherwise, where the ball was taken."""
    losses, returns = statistics.losses[side], statistics.returns[side]
    causes = {  # of two that lost as many points, the more particular comes first
        ("were a multiball's extra balls", "two_balls"): sum(loss.extra for loss in losses),
        ("were fast shots", "block"): sum(loss.fast for loss in losses),
        ("came off a wall", "walls"): sum(loss.off_a_wall for loss in losses),
        ("were slow, straight balls", "flat"): sum(not any(loss) for loss in losses),
    }
    cause, drill = max(causes, key=causes.__getitem__)
    count = causes[cause, drill]
    if count >= 2 and 2 * count >= len(losses):
        share = f"{count} of the {len(losses)}"
        return Advice(f"{share} points that {who} lost {cause}.", _DRILLS[drill])
    if not returns:
        return Advice(f"No ball was returned by {who}.", _DRILLS["first_shots"])
    middle = sum(statistics.contacts[side][BANDS // 3 : -(BANDS // 3)])
    subject = "You" if who == "you" else who
    if 2 * middle >= returns:
        text = (
            f"{subject} took {middle} of {returns} in the middle third of the paddle. Try the tips."
        )
        return Advice(text, _DRILLS["smash"])
    text = f"{subject} took {returns - middle} of {returns} on the outer thirds. Next, place them."
    return Advice(text, _DRILLS["placing"])
