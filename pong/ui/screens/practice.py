"""Playing a drill or a puzzle room, and the result that follows."""

from collections.abc import Sequence
from functools import partial

from pong.content.challenges import Challenge
from pong.content.palette import faded
from pong.play.feeds import course_of
from pong.play.machine import DrillMachine
from pong.play.practice import Practice
from pong.play.room import RoomMachine
from pong.settings.faults import SettingsError
from pong.storage.book import MEDALS, Medal
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.captions import Caption
from pong.ui.court.targets import (
    draw_door_numbers,
    draw_machine,
    draw_room,
    draw_spot,
    medal_picture,
)
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.solo import SoloResultScreen, SoloScreen, tally

_RING_RADIUS = 9  # px, of the ring that shows where a ball will arrive


def open_challenge(app: App, name: str, way_back: str = "Back") -> None:
    """Play a challenge, or tell the player why it can't be played."""
    try:
        app.push(ChallengeScreen(app, Practice(app, name), way_back))
    except SettingsError as error:
        app.warn(str(error))


class ChallengeScreen(SoloScreen[Practice]):
    """A drill or a room. Its title and its balls are in the band, and its words beneath."""

    def __init__(self, app: App, activity: Practice, way_back: str) -> None:
        super().__init__(app, activity, way_back)
        self._room_tally: _RoomTally | None = None

    @property
    def shows_steering(self) -> bool:
        machine = self.activity.mode
        if isinstance(machine, RoomMachine) and machine.is_retry:
            return False
        return super().shows_steering

    def results(self) -> list[bool | None]:
        """Return, for each ball, whether it was a success, or None if that is not yet known."""
        machine = self.activity.mode
        if isinstance(machine, RoomMachine):
            if self._room_tally is None or self._room_tally.room is not machine:
                self._room_tally = _RoomTally(machine)
            return self._room_tally.follow(machine.hits_needed(self.activity.match))
        results = [attempt.hit for attempt in machine.attempts]
        if self.activity.is_lesson:  # a ball that is missed comes again
            results = [hit for hit in results if hit]
        return results + [None] * (len(machine.feeds) - len(results))

    def hits(self) -> int:
        machine = self.activity.mode
        return len(machine.rings_hit) if isinstance(machine, RoomMachine) else machine.hits

    def state(self) -> object:
        return super().state(), self.results()

    def after_frame(self) -> None:
        super().after_frame()
        self.results()  # a room's tally must see every ball, even in frames that are not drawn

    def band(self) -> Box:
        self.title = self.activity.challenge.label  # "Next" goes on to another on this screen
        return super().band()

    def standing(self) -> Sequence[Box]:
        machine = self.activity.mode
        boxes: list[Box] = [tally(self.results())]
        if isinstance(machine, RoomMachine):
            boxes.append(Text(f"Par {machine.room.par}", style.NOTE, "quiet"))
        elif not self.activity.is_lesson:
            boxes.append(Text(f"{machine.drill.needed['gold']} for gold", style.NOTE, "quiet"))
        return boxes

    def caption(self) -> Caption:
        practice = self.activity
        if self.is_held:
            return super().caption()
        if practice.hint:
            return f"Hint: {practice.hint}", GOLD
        machine = practice.mode
        feed = machine.feed if isinstance(machine, RoomMachine) else machine.current.feed
        return feed.lesson or practice.challenge.about, "text"

    def remark(self) -> Caption:
        if self._shows_spot:
            return "Put the green mark on the ring", "good"
        return super().remark()

    @property
    def _shows_spot(self) -> bool:
        """Whether this is a drill that marks the paddle beforehand, with its ball still to come."""
        machine = self.activity.mode
        if isinstance(machine, RoomMachine) or not machine.drill.shows_spot:
            return False
        return machine.current.offset is None and machine.current.hit is None

    def draw_beneath(self, canvas: Canvas) -> None:
        super().draw_beneath(canvas)
        machine = self.activity.mode
        if isinstance(machine, RoomMachine):
            draw_machine(canvas, *course_of(self.activity.match, machine.feed))
            draw_room(canvas, machine)
            for path in self.activity.last_shot.paths:
                canvas.dots(path, faded(canvas.theme.left, 0.6), gap=16, radius=2.5)

    def draw_over(self, canvas: Canvas) -> None:
        """Also number a room's doors, and mark where the ball will arrive, if that is shown."""
        super().draw_over(canvas)
        machine = self.activity.mode
        paddle = self.scene.view.me
        x = paddle.face_x + _RING_RADIUS
        if isinstance(machine, RoomMachine):
            draw_door_numbers(canvas, machine)
            _draw_arrivals(canvas, machine, x)
        elif self._shows_spot:
            attempt = machine.current
            canvas.circle((x, attempt.feed.y), _RING_RADIUS, canvas.theme.good, outline=2)
            draw_spot(canvas, paddle, attempt)

    def show_outcome(self) -> None:
        self.app.audio.play("win" if self.activity.mode.medal else "point")
        self.app.push(ChallengeResultScreen(self))

    def go_on_to(self, challenge: Challenge) -> None:
        if self.app.attempt(partial(self.activity.open, challenge.full_name)):
            self.resume()


def _draw_arrivals(canvas: Canvas, room: RoomMachine, x: float) -> None:
    """Ring the place where this ball will arrive. If the balls differ, number those up to par."""
    quiet = canvas.theme.quiet
    canvas.circle((x, room.feed.y), _RING_RADIUS, quiet, outline=2)
    feeds = room.room.feed
    if len({feed.y for feed in feeds}) == 1 or room.is_decided:
        return
    numbers_at: dict[float, list[str]] = {}  # by y
    for number in range(room.ball_number, max(room.ball_number, room.room.par) + 1):
        numbers_at.setdefault(room.feed_of(number).y, []).append(str(number))
    for y, numbers in numbers_at.items():
        if y != room.feed.y:
            canvas.circle((x, y), _RING_RADIUS / 2, quiet)
        beside = (x + 2 * _RING_RADIUS, y)
        canvas.text(", ".join(numbers), beside, style.LABEL, quiet, gives_way=True)


class _RoomTally:
    """Notes which balls of one try at a room have struck a brick or hit a ring."""

    def __init__(self, room: RoomMachine) -> None:
        self.room = room
        self._work_left: int | None = None  # at the last look
        self._successes: set[int] = set()  # by the ball's number, from 1

    def follow(self, work_left: int) -> list[bool | None]:
        """Look at the room as it is now, and return each ball's result."""
        room = self.room
        if self._work_left is not None and work_left < self._work_left:
            self._successes.add(room.balls_used)
        self._work_left = work_left
        spent = room.balls_used - 1 if room.in_play else room.balls_used
        results: list[bool | None] = []
        for number in range(1, room.most_balls + 1):
            if number in self._successes:
                results.append(True)
            elif number <= spent:
                results.append(False)
            else:
                results.append(None)
        return results


class ChallengeResultScreen(SoloResultScreen):
    """The medal for a challenge, what the next one takes, and the ways onward."""

    width = 440.0

    def __init__(self, play: ChallengeScreen) -> None:
        machine = play.activity.mode
        self._medal = machine.medal
        self._results = play.results()
        self._following = play.activity.following
        self._go_on_to = play.go_on_to
        super().__init__(play, _verdict(machine), _next_step(play.activity.challenge, self._medal))

    def body(self) -> Box:
        """After a medal the next challenge comes first, and otherwise another try does."""
        later = self._following
        goes_on = bool(later and self._medal)
        buttons = [Button("Try again", self._play.restart, main=not goes_on)]
        if later:
            onward = Button(f"Next: {later.label}", partial(self._go_on_to, later), main=goes_on)
            buttons.insert(0 if goes_on else 1, onward)
        buttons.append(Button(self._play.way_back, self._play.leave))
        balls = tally(self._results)
        balls.height = 20
        prize = Column(medal_picture(self._medal, 72), balls, align="middle", width=150)
        return Row(prize, Column(*buttons, gap=6, grow=1))


def _verdict(machine: DrillMachine | RoomMachine) -> str:
    medal = (machine.medal or "no medal").capitalize()
    if isinstance(machine, DrillMachine):
        return f"{medal}: {machine.hits} of {len(machine.feeds)}"
    if not machine.solved:
        return "Out of balls"
    balls = "1 ball" if machine.balls_used == 1 else f"{machine.balls_used} balls"
    return f"{medal}: {balls}"


def _next_step(challenge: Challenge, won: Medal | None) -> str:
    """Say what the next better medal takes."""
    for medal in reversed(challenge.needed):  # from bronze up
        if MEDALS.index(medal) > MEDALS.index(won or ""):
            return f"{medal.capitalize()} takes {challenge.needed[medal]}."
    return "The best there is."
