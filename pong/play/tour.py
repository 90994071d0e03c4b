"""The Tour: a ladder of rivals, the paddles won from them, and one match on the way up."""

from pathlib import Path
from typing import Literal, NamedTuple

from pong.content.arenas import Arena
from pong.content.cast import STANDARD, PaddleFile, Rival
from pong.content.challenges import Challenge, Stop, Tour
from pong.content.reading import beside, load_content, path_of_file, read_content
from pong.content.setup import Setup
from pong.court import Side
from pong.match.dice import plain_seed
from pong.match.match import Match
from pong.play.activity import Context
from pong.play.badges import CHANGED_RULES
from pong.play.game import Game
from pong.play.practice import Practice
from pong.play.series import Series
from pong.players.computer import Computer
from pong.players.levels import Level
from pong.players.roster import HUMAN
from pong.settings.faults import SettingsError
from pong.settings.schema import RULE_KEYS, Settings
from pong.storage.book import MEDALS, Lap, Medal, TourRecord

LAPS = 2
LOSSES_BEFORE_OFFER = 3
SLOWER = 0.8  # the speed of the game that is then offered


class Stage(NamedTuple):
    """A stop, with its files read."""

    stop: Stop
    rival: Rival
    paddle: PaddleFile
    arena: Arena
    challenge: str


class TourProgress:
    """A tour, and how far the player has come. A fault in any of its files is a SettingsError."""

    def __init__(self, context: Context, name: str = "tour") -> None:
        self.context, path = context, path_of_file(Tour, name)
        self.tour = read_content(path, Tour)
        self.stages = stages_of(self.tour, path)
        self._lesson = beside(path, self.tour.lesson)

    @property
    def record(self) -> TourRecord:
        return self.context.records.shelf.tour_called(self.tour.name)

    @property
    def lap(self) -> int:
        """The one in hand, from 0."""
        return next((lap for lap in range(LAPS) if self.first_unbeaten(lap) is not None), LAPS - 1)

    @property
    def paddles(self) -> list[PaddleFile]:
        """The standard one, and those that have been won."""
        won = [stage.paddle for number, stage in enumerate(self.stages) if self.medal(0, number)]
        return list(
            {each.name: each for each in (load_content(PaddleFile, STANDARD), *won)}.values()
        )

    @property
    def paddle(self) -> PaddleFile:
        paddles = self.paddles
        return next((each for each in paddles if each.name == self.record.paddle), paddles[0])

    def first_unbeaten(self, lap: int) -> int | None:
        return next((n for n in range(len(self.stages)) if not self.medal(lap, n)), None)

    def results(self, lap: int) -> Lap:
        return self.record.laps[lap] if lap < len(self.record.laps) else Lap()

    def medal(self, lap: int, number: int) -> Medal | None:
        return self.results(lap).medals.get(self.stages[number].rival.name)

    def offers_slower_game(self, lap: int, number: int) -> bool:
        losses = self.results(lap).losses.get(self.stages[number].rival.name, 0)
        return self.record.slower or losses >= LOSSES_BEFORE_OFFER

    def lesson(self) -> Practice | None:
        """The one that opens the tour, unless it is done."""
        if self.record.lesson_done or not self.tour.lesson:
            return None
        return Practice(self.context, self._lesson, lesson=True)

    def set(self, key: Literal["lesson_done", "paddle", "slower"], value: bool | str) -> None:
        self.context.records.change_tour(self.tour.name, lambda record: setattr(record, key, value))


def stages_of(tour: Tour, path: Path) -> list[Stage]:
    stages = []
    for name in filter(None, [tour.lesson, *(stop.challenge for stop in tour.stop)]):
        load_content(Challenge, beside(path, name))
    for stop in tour.stop:
        rival_path = path_of_file(Rival, beside(path, stop.rival))
        rival = read_content(rival_path, Rival)
        paddle = load_content(PaddleFile, beside(rival_path, rival.paddle))
        arena = load_content(Arena, beside(path, stop.arena))
        stages.append(Stage(stop, rival, paddle, arena, beside(path, stop.challenge)))
    if len({stage.rival.name for stage in stages}) < len(stages):
        raise SettingsError(path, ["a rival has two stops, and may have only one"])
    return stages


class TourGame(Game):
    """It plays by the standard rules, but for the player's accessibility settings."""

    def __init__(
        self, progress: TourProgress, lap: int, number: int, seed: int | None = None
    ) -> None:
        self.progress = progress
        self.lap = lap
        self.number = number
        self.stage = progress.stages[number]
        super().__init__(progress.context, Series((HUMAN, self.stage.rival.name)))
        self._start(plain_seed(seed))

    @property
    def is_final(self) -> bool:
        return self.number == len(self.progress.stages) - 1

    @property
    def speed(self) -> float:
        return super().speed * (SLOWER if self.progress.record.slower else 1)

    def restart(self) -> None:
        self.close()
        self._start(plain_seed(None))

    def save_result(self, winner: Side, margin: int) -> None:
        super().save_result(winner, margin)
        self.series.wins = (0, 0)  # each match stands alone
        name, lap, helped = self.stage.rival.name, self.lap, bool(self.badges)
        self.medal = medal = medal_for(margin, self.stage.stop.points) if winner == "left" else None
        paddles, was_beaten = self.progress.paddles, self.progress.medal(lap, self.number)
        self.prize = self.stage.paddle if medal and self.stage.paddle not in paddles else None
        self.ends_lap = bool(medal and self.is_final and not was_beaten)

        def add(record: TourRecord) -> None:
            record.laps += [Lap() for _ in range(lap + 1 - len(record.laps))]
            results = record.laps[lap]
            old = MEDALS.index(results.medals.get(name, "")), name not in results.helped
            if not medal:
                results.losses[name] = results.losses.get(name, 0) + 1
            elif (MEDALS.index(medal), not helped) > old:
                results.medals[name] = medal
                results.helped = [each for each in results.helped if each != name] + [name] * helped
            if medal:
                record.slower = False  # it is offered afresh for each rival

        self.context.records.change_tour(self.progress.tour.name, add)

    def when_applied(self, key: str) -> str:
        in_force = key not in RULE_KEYS or key.startswith("accessibility.")
        return super().when_applied(key) if in_force else "outside the Tour"

    def _start(self, seed: int) -> None:
        stop, rival, paddle, arena, _ = self.stage
        settings = Settings(accessibility=self.context.settings.accessibility)
        setup = Setup.model_construct(left=self.progress.paddle, right=paddle, arena=arena)
        computer = Computer(
            Level.of(rival, stop.mercy * self.progress.tour.second_lap**self.lap), "right", seed
        )
        computer.rival = rival
        match = Match(settings.replace({"points_to_win": stop.points}), seed, setup=setup)
        self.play(match, [self.context.person("left", True), computer])
        self.badges.discard(CHANGED_RULES)  # its short matches are its own standard


def medal_for(margin: int, points: int) -> Medal:
    """
    >>> [medal_for(margin, points=5) for margin in (1, 2, 3, 4)]
    ['bronze', 'silver', 'silver', 'gold']
    """
    return "gold" if margin >= 0.7 * points else "silver" if margin >= 0.4 * points else "bronze"
