"""Results in plain words: the records as rows, and advice after a match."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from pong.content.challenges import Challenge
from pong.content.reading import every
from pong.court import Side
from pong.play.badges import CHANGED_RULES
from pong.session.statistics import BANDS, Statistics
from pong.settings.schema import Settings
from pong.storage.book import Skill
from pong.storage.names import clean_name, printable
from pong.storage.records import Records

SKILLS: dict[Skill, str] = {"aim": "Aim in drills", "returns": "Balls returned"}
_SECTIONS = (
    "The Tour",
    "Medals",
    "Against the computer",
    "Head to head",
    "Bests",
    "Accuracy",
    "Survival",
)
_COMPARED = 5  # results at each end of a trend


class Row(NamedTuple):
    label: str
    value: str
    badge: str = ""  # the help that it had, if any


def best_row(name: str, value: float, serve_speed: float | None = None) -> Row:
    """A shot is measured against `serve_speed`, if that is known."""
    match name.split("_"):
        case ["longest", "rally"]:
            return Row("Longest rally", f"{value:g} hit{'s' * (value != 1)}")
        case ["fastest", "shot"]:
            speed = (
                f"{round(value / serve_speed, 1):g} × a serve" if serve_speed else f"{value:g} px/s"
            )
            return Row("Fastest shot", speed)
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


def sections(records: Records) -> dict[str, list[Row]]:
    """Every stored result. Those that had help come with a badge."""
    titles = {challenge.name: challenge.label for challenge in every(Challenge)}
    rows: dict[str, list[Row]] = {title: [] for title in _SECTIONS}
    for name, tour in {"tour": records.shelf.tour, **records.shelf.other_tours}.items():
        for number, lap in enumerate(tour.laps, 1):
            where = ("" if name == "tour" else f", {clean_name(name)}") + f", lap {number}" * (
                number > 1
            )
            rows["The Tour"] += [
                Row(clean_name(rival).capitalize() + where, medal, "help" * (rival in lap.helped))
                for rival, medal in lap.medals.items()
            ]
    for badges, book in records.books.items():
        badge = printable(badges)
        serve = None if CHANGED_RULES in badges else Settings().deflection.base_speed
        rows["Medals"] += [
            Row(titles.get(name) or clean_name(name), medal, badge)
            for name, medal in book.medals.items()
        ]
        rows["Against the computer"] += [
            Row(clean_name(name), f"won {tally.wins}, lost {tally.losses}", badge)
            for name, tally in book.opponents.items()
        ]
        rows["Head to head"] += [
            Row(" – ".join(map(clean_name, each.names)), "{} – {}".format(*each.wins), badge)
            for each in book.rivalries
        ]
        rows["Bests"] += [
            best_row(name, value, serve)._replace(badge=badge) for name, value in book.best.items()
        ]
        rows["Accuracy"] += [
            Row(SKILLS[skill], trend(samples), badge) for skill, samples in book.accuracy.items()
        ]
    for place, (score, badges) in enumerate(records.top_scores("survival"), 1):
        rows["Survival"].append(Row(f"{place}.", str(score), printable(badges)))
    return rows


class Advice(NamedTuple):
    text: str
    drill: str  # the challenge that would help


def advise(statistics: Statistics, side: Side) -> Advice:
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
        return Advice(f"{share} points that you lost {cause}.", drill)
    if not returns:
        return Advice("You returned no ball.", "first_shots")
    middle = sum(statistics.contacts[side][BANDS // 3 : -(BANDS // 3)])
    if 2 * middle >= returns:
        text = f"You took {middle} of {returns} in the middle third of the paddle. Try the tips."
        return Advice(text, "smash")
    text = f"You took {returns - middle} of {returns} on the outer thirds. Next, place them."
    return Advice(text, "placing")


def what_beat(statistics: Statistics, side: Side) -> str:
    """One true sentence on a match that this side lost."""
    losses = Counter(loss.kind for loss in statistics.losses[side])
    ((kind, count),), total = losses.most_common(1), losses.total()
    if count == 1:
        return f"The last ball that beat you was {_one(statistics.losses[side][-1].kind)}."
    return f"{count} of the {total} balls that beat you were {kind}."


def _one(kinds: str) -> str:
    return f"{'an' if kinds.startswith('e') else 'a'} {kinds.removesuffix('s')}"
