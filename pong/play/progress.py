"""Results in plain words: a book of records as rows, and advice after a match."""

from statistics import fmean
from typing import NamedTuple

from pong.match.court import Side
from pong.play.drills import DRILL_SETTINGS, DRILLS, Drill
from pong.players.levels import LEVELS
from pong.session.statistics import BANDS, Statistics
from pong.storage.book import Book, Skill
from pong.storage.names import clean_name

SKILLS: dict[Skill, str] = {"aim": "Aim in drills", "returns": "Balls returned"}
_COMPARED = 5  # results at each end of a trend


class Row(NamedTuple):
    label: str
    value: str


def best_row(name: str, value: float) -> Row:
    match name.split("_"):
        case ["longest", "rally"]:
            return Row("Longest rally", f"{value:g} hit{'s' * (value != 1)}")
        case ["fastest", "shot"]:
            return Row(
                "Fastest shot",
                f"{round(value / DRILL_SETTINGS.deflection.base_speed, 1):g} × a serve",
            )
        case ["margin", *rival]:
            return Row(f"Best win over {clean_name('_'.join(rival))}", f"by {value:g}")
        case ["dodge", "seconds"]:
            return Row("Dodge", f"{value:g} seconds")
        case ["billiards", "15" | "45" as rack, "shots"]:
            return Row(f"Billiards, {rack} balls", f"{value:g} shots")
    return Row(clean_name(name), f"{value:g}")


def trend(samples: list[int]) -> str:
    """
    >>> trend([40]), trend([40, 50, 70, 80])
    ('40%', '45% at first, 75% now')
    """
    if len(samples) < 2:
        return f"{samples[0]}%" if samples else "–"
    count = min(_COMPARED, len(samples) // 2)
    return f"{fmean(samples[:count]):.0f}% at first, {fmean(samples[-count:]):.0f}% now"


def sections(book: Book) -> dict[str, list[Row]]:
    tallies = {name: book.opponents.get(name) for name in (*LEVELS, *book.opponents)}
    return {
        "Medals": [Row(drill.title, book.medals.get(drill.name, "–")) for drill in DRILLS],
        "Against the computer": [
            Row(clean_name(name), f"won {tally.wins}, lost {tally.losses}" if tally else "–")
            for name, tally in tallies.items()
        ],
        "Head to head": [
            Row(" – ".join(map(clean_name, each.names)), "{} – {}".format(*each.wins))
            for each in book.rivalries
        ],
        "Bests": [best_row(name, value) for name, value in book.best.items()],
        "Accuracy": [
            Row(title, trend(book.accuracy.get(skill, []))) for skill, title in SKILLS.items()
        ],
    }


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
