"""The result of a match of the Tour: a medal and perhaps a paddle, or else the weakness."""

from collections.abc import Callable

from pong.content.cast import PaddleFile
from pong.content.palette import Theme
from pong.play.advice import what_beat
from pong.play.tour import TourGame, margin_for_gold
from pong.storage.book import Medal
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
from pong.ui.screens.cards import face_picture, paddle_picture
from pong.ui.screens.screen import Screen
from pong.ui.screens.tour.parts import PLAY, STANDARD_RULES, slower_game_switch
from pong.ui.screens.tour.weakness import training_button, weakness_panel

_WIDTH = 620  # points, at most
_WIDTH_WITH_MORE = 800  # with a prize or a weakness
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
        return self._game.arena.look.theme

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
        if self._game.medal:
            story = self._story_of_a_win(self._game.medal)
            choices = self._after_a_win()
        else:
            story = self._story_of_a_loss()
            choices = self._after_a_loss()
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

    def _story_of_a_win(self, medal: Medal) -> Box:
        game = self._game
        face = face_picture(game.stage.rival.face, 150, mood=-1)
        rival = Column(face, _quoted(game.stage.rival.lines.loses), gap=0, align="middle", grow=1.3)
        prize = _prize(game.prize) if game.prize else None
        width = _WIDTH_WITH_MORE if prize else _WIDTH
        return Row(rival, self._score_and(medal), prize, gap=style.MARGIN, grow=1, width=width)

    def _score_and(self, medal: Medal) -> Box:
        """Return the score, over the medal that it has won and what gold would take."""
        game = self._game
        won, lost = game.match.score
        words = f"{medal.capitalize()}, for a win by {won - lost}"
        if game.progress.medal(game.lap, game.number) != "gold":
            words += f". Gold takes {margin_for_gold(game.stage.stop.points)}."
        return Column(
            score_picture(game.match.score, least_height=44),
            medal_picture(medal, 56),
            Text(words, style.ROW, "quiet", "centre"),
            align="middle",
            grow=1,
        )

    def _story_of_a_loss(self) -> Box:
        """Return the rival, the score and what beat the player, beside the way to hit back."""
        game = self._game
        rival = game.stage.rival
        face = face_picture(rival.face, 76 if self.app.devices.by_touch else 130, mood=1)
        score = score_picture(game.match.score, least_height=36)
        score.grow = 1
        defeat = Column(
            Row(face, Column(score, align="middle", grow=1), gap=0),
            _quoted(rival.lines.wins),
            Text(what_beat(game.session.statistics, "left"), style.NOTE, "quiet", "centre"),
            align="middle",
            grow=1,
            width=200,
        )
        weakness = weakness_panel(game.progress, game.lap, game.number, grow=2, width=340)
        width = _WIDTH_WITH_MORE if weakness else _WIDTH / 2
        return Row(defeat, weakness, gap=style.MARGIN, grow=1, width=width)

    def _after_a_win(self) -> list[Box | None]:
        go_on = Button("Go on", self._leave, main=True, width=160)
        if self._game.ends_lap:
            return [go_on]
        return [go_on, Button("Rematch", self._rematch)]

    def _after_a_loss(self) -> list[Box | None]:
        game = self._game
        slower = slower_game_switch(game.progress, game.lap, game.number)
        if slower:
            slower.width = 200 * self.app.text_scale
        has_paddles = len(game.progress.paddles) > 1
        rematch = Button("Rematch", self._rematch, main=True, width=120)
        rematch.key = PLAY
        return [
            rematch,
            training_button(self.app, game.stage, "Train", way_back="Back to the rematch"),
            slower,
            Button("Change paddle" if has_paddles else "Back to the Tour", self._leave),
        ]


def _quoted(line: str) -> Text | None:
    return Text(f"“{line}”", style.BODY, align="centre") if line else None


def _prize(paddle: PaddleFile) -> Box:
    return Column(
        paddle_picture(paddle, STANDARD_RULES, GOLD, height=130),
        Text("You win its paddle", style.ROW, "quiet", "centre"),
        Text(paddle.label, style.VALUE, GOLD, "centre"),
        gap=2,
        align="middle",
        grow=1,
    )
