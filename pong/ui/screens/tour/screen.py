"""The screen before each rival, from which all else in the Tour is opened."""

from functools import partial

from pong.content.cast import PaddleFile
from pong.content.palette import Theme
from pong.content.tours import Stage
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.play.tour import TourGame, TourProgress
from pong.settings.faults import SettingsError
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD, draw_backdrop
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Flow, Row, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Card
from pong.ui.kit.pictures import Text
from pong.ui.screens.cards import arena_picture, face_picture, paddle_card, paddle_picture
from pong.ui.screens.practice import open_challenge
from pong.ui.screens.screen import Screen
from pong.ui.screens.tour.ending import EndingScreen
from pong.ui.screens.tour.ladder import rung
from pong.ui.screens.tour.lesson import LessonScreen
from pong.ui.screens.tour.match import TourMatchScreen
from pong.ui.screens.tour.parts import STANDARD_RULES, slower_game_switch

_LONGEST_LARGE_NAME = 10  # letters
_PLAY = "play"  # the key of the main button, whose label changes for the final
_TALLEST_BODY = 350  # points; in any more, the paddles' cards would be mostly empty
_ROOMY_HEIGHT = 480  # points; in a shorter window the pictures are smaller


def open_tour(app: App, name: str = "tour") -> None:
    """Open a tour where the player left it: at its lesson, its next rival, or its ending."""
    try:
        progress = TourProgress(app, name)
        lesson = progress.lesson()
    except SettingsError as error:
        app.warn(str(error))
        return
    screen = TourScreen(app, progress)
    app.push(screen)
    if lesson:
        app.push(LessonScreen(app, lesson, progress))
    else:
        screen.show_any_ending()


class TourScreen(Screen):
    """The ladder, the rival who is picked on it, and that rival's paddle beside the player's."""

    delays = TourGame.delays

    def __init__(self, app: App, progress: TourProgress) -> None:
        super().__init__(app)
        self.progress = progress
        self._is_roomy = True
        self._go_to_next()

    @property
    def stage(self) -> Stage:
        """The stop that is shown."""
        return self.progress.stages[self.number]

    @property
    def theme(self) -> Theme:
        return self.stage.arena.look.theme

    def come_back(self, has_won: bool) -> None:
        """Return here from a match. After a win, the next rival is on offer."""
        self.app.back_to(self)
        if has_won:
            self._go_to_next()
        self._follow_progress()
        self.focus_on(_PLAY)
        self.show_any_ending()

    def show_any_ending(self) -> None:
        lap = self.progress.record.ending_due
        if lap is not None:
            self.app.push(EndingScreen(self.app, self.progress, lap))

    def on_saved_elsewhere(self) -> None:
        self._follow_progress()

    def lay_out(self, ruler: Ruler, surroundings: object) -> None:
        self._is_roomy = ruler.canvas.viewport.safe.height >= _ROOMY_HEIGHT
        super().lay_out(ruler, surroundings)

    def heading(self) -> Box:
        way_back, _ = self.buttons()
        rungs = [self._rung(number) for number in range(len(self.progress.stages))]
        return Row(Column(*way_back, align="middle") if way_back else None, *rungs, gap=4)

    def body(self) -> Box:
        rival = Column(self._about_the_rival(), self._buttons(), grow=1)
        paddles = Column(self._paddle_cards(), self._won_paddles(), grow=1.3)
        if not self._is_roomy:
            return Row(rival, paddles)
        height = _TALLEST_BODY * self.app.text_scale
        rival.height = height
        paddles.height = height
        return Row(rival, paddles, gap=24, padding=style.GAP)

    def draw(self, canvas: Canvas) -> None:
        window = canvas.viewport.whole
        zoom = max(window.width / COURT_WIDTH, window.height / COURT_HEIGHT)
        with canvas.layer(shift=window.centre - CENTRE * zoom, zoom=zoom):
            draw_backdrop(canvas, self.stage.arena.look.backdrop)
        super().draw(canvas)

    # Where the player stands.

    def _standing(self) -> tuple[int, int]:
        """Return the lap that the player is on, and the index of the furthest stop reached."""
        lap = self.progress.lap
        unbeaten = self.progress.first_unbeaten(lap)
        if unbeaten is None:
            return lap, len(self.progress.stages) - 1
        return lap, unbeaten

    def _go_to_next(self) -> None:
        self.lap, self._furthest = self._standing()
        self.number = self._furthest  # the index of the stop that is shown

    def _follow_progress(self) -> None:
        """Go to the next rival if that has changed: by any win, or by an edit of the tour."""
        if self._standing() != (self.lap, self._furthest):
            self._go_to_next()

    @property
    def _is_final(self) -> bool:
        return self.number == len(self.progress.stages) - 1

    # The rival.

    def _rung(self, number: int) -> Box:
        picture = rung(self.progress, self.lap, number, height=62 if self._is_roomy else 42)
        if number > self._furthest:
            return picture
        rival = self.progress.stages[number].rival
        choose = partial(self._choose_rival, number)
        card = Card(rival.label, picture, choose, selected=number == self.number, grow=1)
        card.key = ("rival", number)
        card.on_focus = partial(self._show_rival, number)
        return card

    def _show_rival(self, number: int) -> None:
        self.number = number

    def _choose_rival(self, number: int) -> None:
        self._show_rival(number)
        self.focus_on(_PLAY)

    def _about_the_rival(self) -> Box:
        rival = self.stage.rival
        is_short_name = len(rival.label) <= _LONGEST_LARGE_NAME
        name_style = style.VERDICT if self._is_roomy and is_short_name else style.HEADING
        name = Column(
            Text(self.progress.tour.label.upper(), style.LABEL, "quiet"),
            Text(rival.label, name_style, GOLD if self._is_final else "text"),
            Text(rival.about, style.NOTE, "quiet") if rival.about else None,
            gap=0,
            align="middle",
            grow=1,
        )
        return Column(
            Row(face_picture(rival.face, 140 if self._is_roomy else 68), name),
            Text(f"“{rival.lines.hello}”", style.BODY) if rival.lines.hello else None,
            Text("Second lap: they miss less", style.NOTE, GOLD) if self.lap else None,
            self._about_the_arena(),
            gap=14 if self._is_roomy else 6,
            align="middle",
            grow=1,
        )

    def _about_the_arena(self) -> Box:
        arena = self.stage.arena
        words = Column(
            Text(f"{arena.label}, first to {self.stage.stop.points}", style.STRONG),
            Text(arena.about, style.SMALL, "quiet") if arena.about else None,
            gap=0,
            align="middle",
            grow=1,
        )
        return Row(arena_picture(arena, width=140 if self._is_roomy else 68), words)

    def _buttons(self) -> Box:
        label = "Play the final" if self._is_final else "Play a match"
        play = Button(label, self._play, main=True, grow=1)
        play.key = _PLAY
        train = None
        if training := self.stage.training:
            label = "Train for its weakness" if self._is_roomy else "Train"
            train = Button(label, partial(open_challenge, self.app, training.reference))
            train.key = "Train"
        slower = slower_game_switch(self.progress, self.lap, self.number)
        return Column(slower, Row(play, train, gap=6, height=44), gap=6)

    def _play(self) -> None:
        self.app.notices.show("")
        game = TourGame(self.progress, self.lap, self.number)
        self.app.push(TourMatchScreen(self.app, game, self.come_back))

    # The paddles.

    def _paddle_cards(self) -> Box:
        won = self.progress.paddles
        shown = self.progress.paddle
        owner = "yours"
        for paddle in won:
            has_focus = self.focus is not None and self.focus.key == _key_of(paddle)
            if has_focus and paddle != self.progress.paddle:
                shown = paddle
                owner = "choose this?"
        rival = self.stage.rival
        is_won = rival.own_paddle.full_name in [paddle.full_name for paddle in won]
        its_owner = rival.label if is_won else "to be won"
        return Row(
            paddle_card(shown, STANDARD_RULES, "left", owner, grow=1),
            paddle_card(rival.own_paddle, STANDARD_RULES, "right", its_owner, grow=1),
            gap=6,
            grow=1,
        )

    def _won_paddles(self) -> Box | None:
        paddles = self.progress.paddles
        if len(paddles) == 1:
            return None
        chosen = self.progress.paddle
        size = 52 if self._is_roomy else style.FINGER
        cards = []
        for paddle in paddles:
            picture = paddle_picture(paddle, STANDARD_RULES, "left")
            choose = partial(self.progress.set, "paddle", paddle.full_name)
            is_chosen = paddle == chosen
            card = Card(paddle.label, picture, choose, selected=is_chosen, width=size, height=size)
            card.key = _key_of(paddle)
            cards.append(card)
        return Flow(*cards, gap=3)


def _key_of(paddle: PaddleFile) -> object:
    """Return the key of the control that chooses a paddle."""
    return ("paddle", paddle.full_name)
