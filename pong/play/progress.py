"""A book of records as rows of plain words, for the records screen and `pong records`."""

from statistics import fmean
from typing import NamedTuple

from pong.play.drills import DRILL_SETTINGS, DRILLS
from pong.players.levels import LEVELS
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
