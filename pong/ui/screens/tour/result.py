"""The result of a match of the Tour: a medal and perhaps a paddle, or else advice."""

from collections.abc import Callable
from functools import partial

from pong.content.cast import PaddleFile
from pong.content.palette import Theme
from pong.play.advice import what_beat
from pong.play.tour import TourGame
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.court.celebration import RIVAL, Celebration
from pong.ui.court.scoreboard import score_picture
from pong.ui.court.targets import medal_picture
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Box, Column, Flow, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import Text
from pong.ui.screens.cards import face_picture, paddle_card
from pong.ui.screens.screen import Screen
from pong.ui.screens.tour.parts import STANDARD_RULES, slower_game_switch

_WIDTH = 620  # points, at most
_WIDTH_WITH_PRIZE = 800
_LONGEST_LARGE_NAME = 12  # letters that fit between the buttons on a phone


class TourResultScreen(Screen):
    """The score, the rival's last word, and what has been won."""

    deaf_seconds = 0.6

    def __init__(
        self,
        app: App,
        game: TourGame,
        rematch: Callable[[], None],
        replay: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self._game = game
        self._rematch = rematch
        self._replay = replay
        self._leave = leave
        self._celebration = Celebration(RIVAL if game.medal else 0, app.audio)

    @property
    def animated(self) -> bool:
        return self._celebration.going_on and not self.app.calm

    @property
    def theme(self) -> Theme:
        return self._game.stage.arena.look.theme

    def update(self, seconds: float) -> None:
        self._celebration.update(seconds)

    def actions(self) -> list[Action]:
        replay = Action("replay", self._replay, self.app.settings.controls.replay, pad="x")
        return [replay, self.back_action()]

    def on_back(self) -> None:
        self._leave()

    def heading(self) -> Box | None:
        """By touch, put the verdict between the buttons, as a phone has little height."""
        way_back, others = self.buttons()
        if not way_back:
            return None
        is_long = len(self._game.stage.rival.label) > _LONGEST_LARGE_NAME
        verdict = self._verdict(style.VALUE if is_long else style.BANNER)
        verdict.grow = 1
        return Row(*way_back, verdict, *others)

    def body(self) -> Box:
        game = self._game
        prize = None
        if game.prize:
            card = paddle_card(game.prize, STANDARD_RULES, GOLD, "you win its paddle")
            prize = Column(card, align="middle", grow=1.3)
        width = _WIDTH_WITH_PRIZE if prize else _WIDTH
        choices = self._after_a_win() if game.medal else self._after_a_loss()
        story = Row(self._rival(), self._outcome(), prize, gap=style.MARGIN, grow=1, width=width)
        buttons = Flow(*choices, gap=6, align="middle")
        if self.app.devices.by_touch:
            return Column(story, buttons)
        return Column(Box(grow=0.2), self._verdict(style.VERDICT), story, buttons, Box(grow=0.2))

    def draw(self, canvas: Canvas) -> None:
        if not self.app.calm:
            self._celebration.draw(canvas, canvas.theme.left)
        super().draw(canvas)

    def _verdict(self, size: style.Style) -> Text:
        name = self._game.stage.rival.label
        if self._game.medal:
            return Text(f"You beat {name}", size, "left", "centre")
        return Text(f"{name} wins", size, "right", "centre")

    def _rival(self) -> Box:
        """Return the rival's face, over its last word."""
        game = self._game
        rival = game.stage.rival
        line = rival.lines.loses if game.medal else rival.lines.wins
        face = face_picture(rival.face, 150, mood=-1 if game.medal else 1)
        words = Text(f"“{line}”", style.BODY, align="centre") if line else None
        return Column(face, words, gap=0, align="middle", grow=1.3)

    def _outcome(self) -> Box:
        """Return the score, over the medal that it has won or a word of advice."""
        game = self._game
        score = score_picture(game.match.score, least_height=44)
        if game.medal is None:
            advice = what_beat(game.session.statistics, "left")
            return Column(
                score, Text(advice, style.ROW, "good", "centre"), align="middle", grow=1.3
            )
        won, lost = game.match.score
        words = Text(
            f"{game.medal.capitalize()}, for a win by {won - lost}", style.ROW, "quiet", "centre"
        )
        return Column(score, medal_picture(game.medal, 56), words, align="middle", grow=1)

    def _after_a_win(self) -> list[Box]:
        game = self._game
        choices: list[Box] = [Button("Go on", self._leave, main=True, width=160)]
        if game.prize:
            choices.append(Button("Go on with its paddle", partial(self._take, game.prize)))
        if not game.ends_lap:
            choices.append(Button("Rematch", self._rematch))
        return choices

    def _after_a_loss(self) -> list[Box | None]:
        game = self._game
        slower = slower_game_switch(game.progress, game.lap, game.number)
        if slower:
            slower.width = 210 * self.app.text_scale
        return [
            Button("Rematch", self._rematch, main=True, width=130),
            slower,
            Button("Change paddle, or train", self._leave),
        ]

    def _take(self, prize: PaddleFile) -> None:
        self._game.progress.set("paddle", prize.full_name)
        self._leave()
