"""The records in plain words, as rows for a screen or a terminal."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from pong.content.catalogue import catalogue
from pong.content.challenges import Challenge
from pong.play.badges import CHANGED_RULES
from pong.play.opponent_records import BEST_WIN, opponent_records, shown_name
from pong.play.survival import OLD_SURVIVAL, SURVIVAL
from pong.settings.schema import Settings
from pong.storage.book import Skill
from pong.storage.names import clean_name, printable
from pong.storage.records import Records

OPPONENTS = "Against the computer"
CHALLENGES = "Challenges"
DAYS = "Each day's run"
SKILLS: dict[Skill, str] = {"aim": "Aim in drills", "returns": "Balls returned"}
_COMPARED = 5  # results at each end of a trend


class Row(NamedTuple):
    """One result."""

    label: str
    value: str
    badge: str = ""  # the help that it had, if any


def sections(records: Records) -> dict[str, list[Row]]:
    """Return every stored result, under the heading of its section."""
    found = {
        OPPONENTS: list(_opponent_rows(records)),
        CHALLENGES: list(_medal_rows(records)),
        "Head to head": list(_friend_rows(records)),
        "Bests": list(_best_rows(records)),
        "Accuracy": list(_accuracy_rows(records)),
        "Survival": list(_score_rows(records, SURVIVAL)),
        DAYS: _day_rows(records),
    }
    if old_scores := list(_score_rows(records, OLD_SURVIVAL)):
        found["Survival, by the old rules"] = old_scores
    return found


def best_row(name: str, value: float, serve_speed: float | None = None) -> Row:
    """Put a best result in words. A shot is measured against `serve_speed`, if that is known."""
    match name.split("_"):
        case ["longest", "rally"]:
            return Row("Longest rally", "1 hit" if value == 1 else f"{value:g} hits")
        case ["fastest", "shot"] if serve_speed:
            return Row("Fastest shot", f"{round(value / serve_speed, 1):g} × a serve")
        case ["fastest", "shot"]:
            return Row("Fastest shot", f"{value:g} px/s")
        case ["margin", *rival]:
            return Row(f"Best win over {shown_name('_'.join(rival))}", f"by {value:g}")
        case ["dodge", "seconds"]:
            return Row("Dodge", f"{value:g} seconds")
        case ["billiards", "15" | "45" as rack, "shots"]:
            return Row(f"Billiards, {rack} balls", f"{value:g} shots")
    return Row(clean_name(name), f"{value:g}")


def trend(samples: list[int]) -> str:
    """Compare the first few of some percentages with the last few.

    >>> trend([40]), trend([40, 50, 70, 80])
    ('40%', '45% at first, 75% now')
    """
    if len(samples) < 2:
        return f"{samples[0]}%" if samples else "–"
    count = min(_COMPARED, len(samples) // 2)
    return f"{fmean(samples[:count]):.0f}% at first, {fmean(samples[-count:]):.0f}% now"


def _medal_rows(records: Records) -> Iterator[Row]:
    for badge, book in records.books.items():
        for name, medal in book.medals.items():
            yield Row(_title_of(name), medal, printable(badge))


def _title_of(challenge: str) -> str:
    """Return what to call a challenge. One whose file has gone goes by its name."""
    entry = catalogue().find(Challenge, challenge)
    return shown_name(challenge) if entry.fault else entry.content().label_with_pack


def _opponent_rows(records: Records) -> Iterator[Row]:
    """Yield one row for each opponent, and beneath it a row for each badge that it has."""
    for opponent in opponent_records(records):
        parts: dict[str, list[str]] = {"": []}  # by badge
        for medal in opponent.medals:
            parts.setdefault(medal.badge, []).append(medal.in_words)
        for badge, results in opponent.results.items():
            parts.setdefault(badge, []).append(results.in_words)
        label = opponent.label
        for badge, words in parts.items():
            if words:
                yield Row(label, "; ".join(words), badge)
                label = ""


def _friend_rows(records: Records) -> Iterator[Row]:
    for badge, book in records.books.items():
        for rivalry in book.rivalries:
            names = " – ".join(map(clean_name, rivalry.names))
            wins = " – ".join(map(str, rivalry.wins))
            yield Row(names, wins, printable(badge))


def _best_rows(records: Records) -> Iterator[Row]:
    standard_serve = Settings().deflection.base_speed
    for badge, book in records.books.items():
        serve_speed = None if CHANGED_RULES in badge else standard_serve
        for name, value in book.best.items():
            if not name.startswith(BEST_WIN):  # which is on its opponent's row
                yield best_row(name, value, serve_speed)._replace(badge=printable(badge))


def _accuracy_rows(records: Records) -> Iterator[Row]:
    for badge, book in records.books.items():
        for skill, samples in book.accuracy.items():
            yield Row(SKILLS[skill], trend(samples), printable(badge))


def _day_rows(records: Records) -> list[Row]:
    """Return each day's best score, the latest day first."""
    rows = []
    for badge, book in records.books.items():
        for day, best in book.days.items():
            rows.append(Row(printable(day), f"{best:,}", printable(badge)))
    return sorted(rows, key=lambda row: row.label, reverse=True)


def _score_rows(records: Records, game: str) -> Iterator[Row]:
    for place, (score, badge) in enumerate(records.top_scores(game), 1):
        yield Row(f"{place}.", f"{score:,}", printable(badge))
