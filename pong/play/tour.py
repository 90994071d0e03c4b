"""The Tour: a ladder of rivals, the paddles won from them, and one match on the way up.

A "go" is one climb of the ladder, with its two laps. Beginning a new go puts the last one aside.
"""

from collections.abc import Callable
from copy import copy

from pong.content.arenas import Arena
from pong.content.cast import STANDARD, PaddleFile
from pong.content.catalogue import load_content
from pong.content.held import HeldContent
from pong.content.tours import Stage, Tour
from pong.court import Side
from pong.match.dice import plain_seed
from pong.match.match import Match
from pong.play.activity import Context
from pong.play.badges import CHANGED_RULES
from pong.play.game import Game
from pong.play.old_records import claim
from pong.play.practice import Practice
from pong.play.series import Series
from pong.play.tour_terms import terms_of
from pong.players.computer import Computer
from pong.players.roster import HUMAN
from pong.settings.schema import RULE_KEYS
from pong.storage.book import MEDALS, Lap, Medal, TourRecord, TourResults

LAPS = 2
LOSSES_BEFORE_OFFER = 3
SLOWER = 0.8  # the speed of the game that is then offered

# The settings that a tour plays at their defaults.
_UNUSED_KEYS = [key for key in RULE_KEYS if not key.startswith("accessibility.")]


class TourProgress:
    """A tour, and how far the player has come. A fault in any of its files is a SettingsError."""

    def __init__(self, context: Context, name: str = "tour") -> None:
        self.context = context
        self.held = HeldContent(context.warn)
        self._name = name
        claim(context.records, self.tour)
        self._go_number = self.record.number

    @property
    def tour(self) -> Tour:
        return self.held.get(Tour, self._name)

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self.tour.stages

    @property
    def record(self) -> TourRecord:
        return self.context.records.shelf.tour_called(self.tour.full_name)

    @property
    def go(self) -> TourResults:
        """The go that is being played here, even if another copy of the game has put it aside."""
        return self.record.go_numbered(self._go_number) or TourResults(number=self._go_number)

    @property
    def lap(self) -> int:
        """The index of the first lap that is unfinished, or else of the last."""
        for lap in range(LAPS):
            if self.first_unbeaten(lap) is not None:
                return lap
        return LAPS - 1

    @property
    def next_stop(self) -> tuple[int, int]:
        """The lap and the index of the next rival to beat, or of the last if all are beaten."""
        return self.lap, self.furthest(self.lap)

    @property
    def paddles(self) -> list[PaddleFile]:
        """The paddles to choose from: the standard one, and each that has been won."""
        paddles = {STANDARD: load_content(PaddleFile, STANDARD)}
        for number, stage in enumerate(self.stages):
            if self.medal(lap=0, number=number):
                paddles[stage.rival.own_paddle.full_name] = stage.rival.own_paddle
        return list(paddles.values())

    @property
    def paddle(self) -> PaddleFile:
        """The paddle that the player has chosen, or the standard one if that has not been won."""
        paddles = self.paddles
        by_bare_name = {paddle.name: paddle for paddle in paddles}  # as older records have it
        by_name = by_bare_name | {paddle.full_name: paddle for paddle in paddles}
        return by_name.get(self.go.paddle, by_name[STANDARD])

    @property
    def prize_due(self) -> PaddleFile | None:
        """The paddle that was last won, until the player has taken it up or declined it."""
        won = {paddle.full_name: paddle for paddle in self.paddles}
        return won.get(self.go.prize_due or "")

    def furthest(self, lap: int) -> int:
        """Return the index of the last stop that can be played, on a lap that has been reached."""
        unbeaten = self.first_unbeaten(lap)
        return len(self.stages) - 1 if unbeaten is None else unbeaten

    def first_unbeaten(self, lap: int) -> int | None:
        """Return the index of the first stop with no medal, or None if the lap is finished."""
        for number in range(len(self.stages)):
            if not self.medal(lap, number):
                return number
        return None

    def results(self, lap: int) -> Lap:
        """Return the medals and losses of a lap, which are empty if it has not been begun."""
        laps = self.go.laps
        return laps[lap] if lap < len(laps) else Lap()

    def medal(self, lap: int, number: int) -> Medal | None:
        """Return the medal won at the stop with this index, if its rival is beaten."""
        return self.results(lap).medals.get(self.stages[number].rival.name)

    def losses(self, lap: int, number: int) -> int:
        return self.results(lap).losses.get(self.stages[number].rival.name, 0)

    def knows_weakness(self, number: int) -> bool:
        """Say whether the player has been told a rival's weakness, by losing to it on any lap."""
        return any(self.losses(lap, number) for lap in range(LAPS))

    def introduces_pickups(self, lap: int, number: int) -> bool:
        """Say whether this is the first match with pickups, after one or more without."""
        *earlier, this = self.stages[: number + 1]
        if lap > 0 or not earlier:
            return False
        return this.stop.pickups and not any(stage.stop.pickups for stage in earlier)

    def is_slowed(self, lap: int, number: int) -> bool:
        """Say whether the player has taken the offer of a slower game against this rival."""
        if self.go.slower and (lap, number) == self.next_stop:  # as older records have it
            return True
        return self.stages[number].rival.name in self.results(lap).slowed

    def offers_slower_game(self, lap: int, number: int) -> bool:
        return self.is_slowed(lap, number) or self.losses(lap, number) >= LOSSES_BEFORE_OFFER

    def set_slowed(self, lap: int, number: int, is_slowed: bool) -> None:
        """Turn the slower game on or off, for one rival on one lap."""
        rival = self.stages[number].rival.name
        is_next = (lap, number) == self.next_stop

        def switch(go: TourResults) -> None:
            results = go.lap_to_change(lap)
            results.slowed = [name for name in results.slowed if name != rival]
            if is_slowed:
                results.slowed.append(rival)
            if is_next:
                go.slower = False

        self.change(switch)

    def lesson(self) -> Practice | None:
        """Begin the lesson that opens the tour. Returns None if it is done, or there is none."""
        lesson = self.tour.own_lesson
        if self.record.lesson_done or lesson is None:
            return None
        return _Lesson(self, lesson.reference)

    def note_lesson_done(self) -> None:
        def note(record: TourRecord) -> None:
            record.lesson_done = True

        self._change_record(note)

    def note_ending_shown(self) -> None:
        def note(go: TourResults) -> None:
            go.ending_due = None

        self.change(note)

    def choose_paddle(self, paddle: PaddleFile) -> None:
        """Play on with this paddle. That also answers the offer of any prize."""

        def choose(go: TourResults) -> None:
            go.paddle = paddle.full_name
            go.prize_due = None

        self.change(choose)

    def begin_again(self) -> None:
        """Begin a new go, with no medals and the standard paddle. The present one is kept."""
        latest = self.record.goes[-1]
        self.take_up(latest.number + 1)

    def take_up(self, go_number: int) -> None:
        """Go on with another go, and put the present one aside."""
        self._change_record(lambda record: record.take_up(go_number))
        self._go_number = go_number

    def catch_up(self) -> None:
        """Move to the go that is under way, which another copy of the game may have changed."""
        self._go_number = self.record.number

    def change(self, change: Callable[[TourResults], object]) -> None:
        """Apply `change` to the go that is being played here, and save it."""
        go_number = self._go_number
        self._change_record(lambda record: change(record.go_to_change(go_number)))

    def _change_record(self, change: Callable[[TourRecord], object]) -> None:
        self.context.records.change_tour(self.tour.full_name, change)


class _Lesson(Practice):
    """The drill that opens a tour. It is done from the moment that its last ball is."""

    def __init__(self, progress: TourProgress, name: str) -> None:
        super().__init__(progress.context, name, lesson=True)
        self._progress = progress

    def save_result(self) -> None:
        super().save_result()
        self._progress.note_lesson_done()


class TourGame(Game):
    """A match at one stop of a tour. Of the player's settings, only accessibility counts."""

    delays = dict(Game.delays) | dict.fromkeys(_UNUSED_KEYS, "only outside the Tour")

    def __init__(
        self, progress: TourProgress, lap: int, number: int, seed: int | None = None
    ) -> None:
        self.progress = copy(progress)  # so that it counts in the go in which it was begun
        self.lap = lap
        self.number = number
        self.stage = progress.stages[number]
        super().__init__(progress.context, Series((HUMAN, self.stage.rival.full_name)))
        self.held = progress.held
        self._start(plain_seed(seed))

    @property
    def arena(self) -> Arena:
        return self.stage.arena_on(self.lap)

    @property
    def is_final(self) -> bool:
        return self.number == len(self.progress.stages) - 1

    @property
    def speed(self) -> float:
        is_slowed = self.progress.is_slowed(self.lap, self.number)
        return super().speed * (SLOWER if is_slowed else 1)

    def restart(self) -> None:
        self.checkpoint()
        self._start(plain_seed(None))

    def reload_content(self) -> None:
        """Read the tour again, and start afresh if that has changed this stop."""
        self.held.reload()
        self.number = min(self.number, len(self.progress.stages) - 1)
        stage = self.progress.stages[self.number]
        if stage == self.stage and self.progress.paddle == self.match.rules.setup.left:
            return
        if not self.session.over:
            self.restart()

    def save_result(self, winner: Side, margin: int) -> None:
        super().save_result(winner, margin)
        self.series.wins = (0, 0)  # each match stands alone
        self.medal: Medal | None = None
        self.prize: PaddleFile | None = None  # the rival's paddle, if it is newly won
        self.ends_lap = False
        if winner == "left":
            self._save_win(medal_for(margin, self.stage.stop.points))
        else:
            self._save_loss()

    def _save_win(self, medal: Medal) -> None:
        self.medal = medal
        if self.stage.rival.own_paddle not in self.progress.paddles:
            self.prize = self.stage.rival.own_paddle
        self.ends_lap = self.is_final and not self.progress.medal(self.lap, self.number)
        rival = self.stage.rival.name
        had_help = bool(self.badges)
        lap = self.lap
        ends_lap = self.ends_lap
        prize = self.prize

        def add(go: TourResults) -> None:
            _keep_medal(go.lap_to_change(lap), rival, medal, had_help=had_help)
            if prize:
                go.prize_due = prize.full_name
            if ends_lap:
                go.ending_due = lap

        if self.progress.is_slowed(lap, self.number):  # it has done its job
            self.progress.set_slowed(lap, self.number, False)
        self.progress.change(add)

    def _save_loss(self) -> None:
        rival = self.stage.rival.name

        def add(go: TourResults) -> None:
            losses = go.lap_to_change(self.lap).losses
            losses[rival] = losses.get(rival, 0) + 1

        self.progress.change(add)

    def _start(self, seed: int) -> None:
        stage = self.progress.stages[self.number]
        self.stage = stage
        self.series = Series((HUMAN, stage.rival.full_name))
        terms = terms_of(self.progress.tour, self.lap, self.number)
        accessibility = self.context.settings.accessibility
        settings = terms.settings.model_copy(update={"accessibility": accessibility})
        setup = terms.setup(self.progress.paddle)
        computer = Computer(terms.level, "right", seed)
        computer.rival = stage.rival
        person = self.context.person("left", alone=True)
        self.play(Match(settings, seed, setup=setup), [person, computer])
        self.badges.discard(CHANGED_RULES)  # its short matches are its own standard


def _keep_medal(results: Lap, rival: str, medal: Medal, *, had_help: bool) -> None:
    """Keep the best medal that was won without help, and a higher one that was won with it."""
    held = results.medals.get(rival)
    best = _higher(held, medal)
    unaided = held  # the best that was won without help
    if rival in results.helped:
        unaided = results.unaided.pop(rival, None)
    if not had_help:
        unaided = _higher(unaided, medal)
    results.medals[rival] = best
    results.helped = [name for name in results.helped if name != rival]
    if unaided != best:
        results.helped.append(rival)
        if unaided:
            results.unaided[rival] = unaided


def _higher(held: Medal | None, won: Medal) -> Medal:
    if held is None:
        return won
    return max(held, won, key=MEDALS.index)


def medal_for(margin: int, points: int) -> Medal:
    """Return the medal for winning by this margin, in a match to this many points.

    >>> [medal_for(margin, points=5) for margin in (1, 2, 3, 4)]
    ['bronze', 'silver', 'silver', 'gold']
    """
    if margin >= 0.7 * points:
        return "gold"
    if margin >= 0.4 * points:
        return "silver"
    return "bronze"


def margin_for_gold(points: int) -> int:
    """Return the least margin that wins gold, in a match to this many points.

    >>> margin_for_gold(5), margin_for_gold(7)
    (4, 5)
    """
    return min(margin for margin in range(points + 1) if medal_for(margin, points) == "gold")
