"""The screen before each rival, from which all else in the Tour is opened."""

from functools import partial

from pong.content.arenas import Arena
from pong.content.cast import PaddleFile
from pong.content.palette import Theme
from pong.content.tours import Stage
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH
from pong.play.tour import TourGame, TourProgress
from pong.play.weakness import has_weakness, weakness_in_words
from pong.settings.faults import SettingsError
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD, draw_backdrop
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Flow, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button, Card
from pong.ui.kit.pictures import Text
from pong.ui.screens.cards import arena_picture, face_picture, paddle_card, paddle_picture
from pong.ui.screens.tour.ending import EndingScreen
from pong.ui.screens.tour.ladder import rung
from pong.ui.screens.tour.laps import LapsDialog
from pong.ui.screens.tour.lesson import LessonScreen
from pong.ui.screens.tour.match import TourMatchScreen
from pong.ui.screens.tour.parts import PLAY, STANDARD_RULES, TwoSizeScreen, slower_game_switch
from pong.ui.screens.tour.prize import PrizeScreen
from pong.ui.screens.tour.weakness import shot_against, shot_picture, training_button

_LONGEST_LARGE_NAME = 10  # letters
_TALLEST_BODY = 375  # points; in any more, the paddles' cards would be mostly empty


def open_tour(app: App, name: str = "tour") -> None:
    """Open a tour where the player left it: at its lesson, its next rival, a prize or an ending."""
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
        screen.show_what_is_due()


class TourScreen(TwoSizeScreen):
    """The ladder, the rival who is picked on it, and that rival's paddle beside the player's."""

    delays = TourGame.delays

    def __init__(self, app: App, progress: TourProgress) -> None:
        super().__init__(app)
        self.progress = progress
        self._go_to_next()

    @property
    def stage(self) -> Stage:
        """The stop that is shown."""
        return self.progress.stages[self.number]

    @property
    def arena(self) -> Arena:
        """The arena of that stop, on the lap that is shown."""
        return self.stage.arena_on(self.lap)

    @property
    def theme(self) -> Theme:
        return self.arena.look.theme

    def come_back(self, has_won: bool) -> None:
        """Return here from a match. After a win, the lap's next rival is on offer if it has one."""
        self.app.back_to(self)
        if has_won and self.progress.first_unbeaten(self.lap) is not None:
            self._go_to_next()
        self._follow_progress()
        self.focus_on(PLAY)
        self.show_what_is_due()

    def show_what_is_due(self) -> None:
        """Offer any paddle that has been won, and after that show any lap's ending."""
        progress = self.progress
        if prize := progress.prize_due:
            self.app.push(PrizeScreen(self.app, progress, prize, then=self.show_what_is_due))
        elif progress.go.ending_due is not None:
            self.app.push(EndingScreen(self.app, progress, progress.go.ending_due))

    def on_saved_elsewhere(self) -> None:
        self._follow_progress()

    def heading(self) -> Box:
        way_back, _ = self.buttons()
        rungs = [self._rung(number) for number in range(len(self.progress.stages))]
        before = Column(*way_back, align="middle") if way_back else None
        return Row(before, *rungs, self._laps_button(), gap=2)

    def body(self) -> Box:
        slower = slower_game_switch(self.progress, self.lap, self.number)
        if not self.is_roomy:  # the buttons give way to the paddles, so that those keep to a row
            rival = Column(self._about_the_rival(), slower, gap=6, grow=1, width=200)
            cards = Column(self._paddle_cards(), grow=1.3, width=260)
            return Column(Row(rival, cards, grow=1), Row(self._buttons(), self._won_paddles()))
        rival = Column(self._about_the_rival(), slower, self._buttons(), grow=1)
        paddles = Column(self._paddle_cards(), self._won_paddles(), grow=1.3)
        height = _TALLEST_BODY * self.app.text_scale
        rival.height = height
        paddles.height = height
        return Row(rival, paddles, gap=24, padding=style.GAP)

    def draw(self, canvas: Canvas) -> None:
        window = canvas.viewport.whole
        zoom = max(window.width / COURT_WIDTH, window.height / COURT_HEIGHT)
        with canvas.layer(shift=window.centre - CENTRE * zoom, zoom=zoom):
            draw_backdrop(canvas, self.arena.look.backdrop)
        super().draw(canvas)

    # Where the player stands.

    def _standing(self) -> tuple[int, int, int]:
        """Return the number of the go, and the lap and index of its next stop."""
        return self.progress.go.number, *self.progress.next_stop

    def _go_to_next(self) -> None:
        self._standing_shown = self._standing()
        self.lap, self.number = self.progress.next_stop  # of the stop that is shown

    def _follow_progress(self) -> None:
        """Go to the next rival if that has changed: by a win, a new go, or an edit of the tour."""
        self.progress.catch_up()
        if self._standing() != self._standing_shown:
            self._go_to_next()

    def _laps_button(self) -> Box | None:
        progress = self.progress
        if not (progress.go.medals or progress.record.put_aside):
            return None
        button = Button("Laps and Tours" if self.is_roomy else "More", self._open_laps)
        button.key = "Laps and Tours"
        return Column(button, align="middle")

    def _open_laps(self) -> None:
        self.app.push(LapsDialog(self.app, self.progress, self._show_lap))

    def _show_lap(self, lap: int) -> None:
        """Show a lap at its next rival, or if all are beaten at the first with no gold."""
        progress = self.progress
        self._standing_shown = self._standing()
        self.lap = lap
        self.number = progress.furthest(lap)
        if progress.first_unbeaten(lap) is None:
            stops = range(len(progress.stages))
            short_of_gold = [number for number in stops if progress.medal(lap, number) != "gold"]
            self.number = min(short_of_gold, default=self.number)
        self.focus_on(PLAY)
        self.show_what_is_due()

    @property
    def _is_final(self) -> bool:
        return self.number == len(self.progress.stages) - 1

    # The rival.

    def _rung(self, number: int) -> Box:
        picture = rung(self.progress, self.lap, number, height=62 if self.is_roomy else 42)
        if number > self.progress.furthest(self.lap):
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
        self.focus_on(PLAY)

    def _about_the_rival(self) -> Box:
        rival = self.stage.rival
        is_short_name = len(rival.label) <= _LONGEST_LARGE_NAME
        name_style = style.VERDICT if self.is_roomy and is_short_name else style.HEADING
        name = Column(
            Text(self._where().upper(), style.LABEL, GOLD if self.lap else "quiet"),
            Text(rival.label, name_style, GOLD if self._is_final else "text"),
            Text(rival.about, style.NOTE, "quiet") if rival.about else None,
            gap=0,
            align="middle",
            grow=1,
        )
        return Column(
            Row(face_picture(rival.face, 140 if self.is_roomy else 68), name),
            self._about_its_play(),
            self._about_the_arena(),
            gap=14 if self.is_roomy else 6,
            align="middle",
            grow=1,
        )

    def _where(self) -> str:
        """Name the tour, as in "Tour 2, lap 2". An only go and a first lap have no number."""
        name = self.progress.tour.label
        if self.progress.record.put_aside:
            name = f"{name.removeprefix('The ')} {self.progress.go.number}"
        return f"{name}, lap {self.lap + 1}" if self.lap else name

    def _about_its_play(self) -> Box | None:
        """Return the rival's weakness if the player has been told it, or else its greeting."""
        rival = self.stage.rival
        if has_weakness(rival) and self.progress.knows_weakness(self.number):
            return Text(weakness_in_words(rival), style.BODY, GOLD)
        return Text(f"“{rival.lines.hello}”", style.BODY) if rival.lines.hello else None

    def _about_the_arena(self) -> Box:
        arena = self.arena
        # In a small window, the switch for a slower game takes the place of the description.
        has_room = self.is_roomy or not self.progress.offers_slower_game(self.lap, self.number)
        pickups = None
        if self.progress.introduces_pickups(self.lap, self.number):
            pickups = Text("New: pickups. Aim a shot through one.", style.LABEL, "good")
        words = Column(
            Text(f"{arena.label}, first to {self.stage.stop.points}", style.STRONG),
            Text(arena.about, style.SMALL, "quiet") if arena.about and has_room else None,
            pickups,
            gap=0,
            align="middle",
            grow=1,
        )
        return Row(self._arena_picture(width=140 if self.is_roomy else 68), words)

    def _arena_picture(self, width: float) -> Box:
        """Return the arena, with a shot at the rival's weakness if the player has been told it."""
        if self.progress.knows_weakness(self.number):
            shot = shot_against(self.progress, self.lap, self.number)
            if shot and shot.paddle == self.progress.paddle:
                return shot_picture(shot, self.stage.rival, self.arena, width=width)
        return arena_picture(self.arena, width=width)

    def _buttons(self) -> Box:
        play = Button(self._play_label(), self._play, main=True, grow=1)
        play.key = PLAY
        label = "Train for its weakness" if self.is_roomy else "Train"
        train = training_button(self.app, self.stage, label, way_back="Back to the Tour")
        if self.is_roomy:
            return Row(play, train, gap=6, height=44)
        return Row(play, train, gap=6, width=240, grow=1)

    def _play_label(self) -> str:
        medal = self.progress.medal(self.lap, self.number)
        if medal == "gold":
            return "Play again"
        if medal:
            return "Play for gold"
        return "Play the final" if self._is_final else "Play a match"

    def _play(self) -> None:
        self.app.notices.show("")
        game = TourGame(self.progress, self.lap, self.number)
        self.app.push(TourMatchScreen(self.app, game, self.come_back))

    # The paddles.

    def _paddle_cards(self) -> Box:
        """Return the player's paddle beside the rival's. The focus previews another that is won."""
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
        size = 52 if self.is_roomy else style.FINGER
        cards = []
        for paddle in paddles:
            picture = paddle_picture(paddle, STANDARD_RULES, "left")
            choose = partial(self.progress.choose_paddle, paddle)
            is_chosen = paddle == chosen
            card = Card(paddle.label, picture, choose, selected=is_chosen, width=size, height=size)
            card.key = _key_of(paddle)
            cards.append(card)
        return Flow(*cards, gap=3)


def _key_of(paddle: PaddleFile) -> object:
    """Return the key of the control that chooses a paddle."""
    return ("paddle", paddle.full_name)
