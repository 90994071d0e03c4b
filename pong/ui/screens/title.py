"""The title menu, with two computers playing behind it.

Each screen is imported only when it is opened, so that the game starts quickly.
"""

from collections.abc import Callable
from pathlib import Path

from pong.content.palette import Theme, faded
from pong.content.tours import Tour
from pong.court import FORWARD, SIDES
from pong.physics.deflection import deflect
from pong.physics.tuning import DeflectionSettings
from pong.physics.vector import Vec2
from pong.play.series import Series
from pong.ui.app import App
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.live import Demo
from pong.ui.court.pieces import draw_paddle
from pong.ui.kit import style
from pong.ui.kit.actions import Action
from pong.ui.kit.boxes import Between, Box, Column, Panel, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import LAYOUT_LABELS, label_of
from pong.ui.kit.controls import Button
from pong.ui.kit.geometry import Rect
from pong.ui.kit.page import SLIDE_SECONDS
from pong.ui.kit.pictures import COURT_ASPECT, CourtPicture, Picture, Text
from pong.ui.screens.screen import Dialog, Screen

_MENU_WIDTH = 470
_LOGO = Rect(0, 0, 860, 230)  # in its own units
_RAY_SECONDS = 0.036  # of a shot's flight; a longer ray would come near the motto


class TitleScreen(Screen):
    """The first screen, which stays at the bottom of the stack."""

    lists_content = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._demo = Demo(app.playable())
        self._demo_settings = app.settings
        self.age = SLIDE_SECONDS  # the very first screen doesn't move

    @property
    def theme(self) -> Theme:
        return self._demo.theme

    @property
    def animated(self) -> bool:
        return not self.app.calm

    def heading(self) -> Box | None:
        """In a browser, the button for full screen goes beside the logo, so as not to shrink it."""
        return None if self.app.browser else super().heading()

    def body(self) -> Box:
        record = self.app.records.shelf.tour
        tour = "Continue the Tour" if record.lesson_done or record.laps else "Start the Tour"
        menu = Panel(
            Button(tour, self.open_tour, main=True, height=44),
            _equal_row(
                Button("Play the computer", self.open_match_for_one, height=44),
                Button("Two players", self.open_match_for_two, height=44),
            ),
            Row(
                Button("Today's run", self.open_todays_run, grow=1),
                Button("Challenges", self.open_challenges, grow=1),
                Button("Lab", self.open_lab),
                Button("Settings", self.open_settings),
                Button("More", self.offer_more),
                gap=6,
            ),
            gap=6,
            padding=style.GAP,
            width=_MENU_WIDTH * self.app.text_scale,
        )
        motto = "Where the ball meets the paddle decides the shot"
        logo = Picture(_draw_logo, aspect=_LOGO.width / _LOGO.height)
        _, touch_buttons = self.buttons() if self.app.browser else ([], [])
        return Column(
            Box(grow=0.3),
            Between(Box(), logo, Column(*touch_buttons), grow=3),
            Text(motto, style.ROW, align="centre"),
            Box(grow=0.3),
            menu,
            Box(grow=0.9),
            gap=4,
        )

    def actions(self) -> list[Action]:
        actions = [
            Action("how to play", self.open_help, key="h", pad="y", by_touch=False),
            Action("mute", key=label_of(self.app.settings.controls.mute)),
        ]
        browser = self.app.browser
        if browser is None:
            actions.append(Action("full screen", key=LAYOUT_LABELS.get("f11", "F11")))
            actions.append(self.back_action("quit"))
        elif browser.allows_full_screen:
            actions.append(Action("full screen", browser.switch_full_screen, key="f", pad="x"))
        return actions

    def update(self, seconds: float) -> None:
        if self._demo_settings is not self.app.settings:
            self._demo = Demo(self.app.playable())
            self._demo_settings = self.app.settings
        if self.animated:
            self._demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        behind = CourtPicture(lambda canvas: self._demo.draw(canvas, calm=False), words=False)
        behind.rect = canvas.viewport.whole.fitting(COURT_ASPECT)
        with canvas.layer(dim=0.6):
            behind.draw(canvas)
        super().draw(canvas)

    def on_drop(self, path: Path) -> None:
        from pong.ui.screens.arrivals import open_file

        open_file(self.app, path)

    def on_back(self) -> None:
        if self.app.browser is None:
            buttons = [Button("Quit", self._quit), Button("Stay", self.app.pop)]
            self.app.push(Dialog(self.app, "Quit Contact Pong?", buttons=buttons))

    def offer_more(self) -> None:
        app = self.app
        buttons = [
            Button("How to play", self.open_help),
            Button("Records", self.open_records),
            Button("Replays", self.open_replays),
            Button("Your files", self.open_files),
        ]
        if app.listing.own(Tour):
            buttons.append(Button("Other tours", self.open_other_tours))
        if app.browser is None:
            buttons.append(Button("Network", self.open_network))
        buttons += [
            Button("Dodge", self.open_dodge),
            Button("Billiards", self.open_billiards),
            Button("Ramps", self.open_ramps),
        ]
        if app.browser is None:
            buttons.append(Button("Quit", self._quit))
        app.push(Dialog(app, "More", buttons=buttons))

    def play(self, players: tuple[str, str], seed: int | None = None) -> None:
        """Go straight into a match, by the settings alone."""
        from pong.ui.screens.match import start_match

        start_match(self.app, Series(players), seed)

    def open_tour(self, name: str = "tour") -> None:
        from pong.ui.screens.tour.screen import open_tour

        self.app.go_home()
        open_tour(self.app, name)

    def open_other_tours(self) -> None:
        from pong.ui.screens.other_tours import OtherToursScreen

        self.app.go_home(then=OtherToursScreen(self.app))

    def open_match_for_one(self) -> None:
        from pong.ui.screens.setup import SetupScreen

        self.app.go_home(then=SetupScreen(self.app, for_two=False))

    def open_match_for_two(self) -> None:
        from pong.ui.screens.setup import SetupScreen

        self.app.go_home(then=SetupScreen(self.app, for_two=True))

    def open_todays_run(self) -> None:
        from pong.play.today import Dare, today
        from pong.ui.screens.today import TodayScreen

        self.app.go_home(then=TodayScreen(self.app, Dare(today())))

    def open_challenges(self) -> None:
        from pong.ui.screens.challenges import ChallengesScreen

        self.app.go_home(then=ChallengesScreen(self.app))

    def open_challenge(self, name: str) -> None:
        from pong.ui.screens.practice import open_challenge

        self.app.go_home()
        open_challenge(self.app, name)

    def open_lab(self) -> None:
        from pong.ui.screens.lab.screen import LabScreen

        self.app.go_home(then=LabScreen(self.app))

    def open_lab_over_match(self, resume: Callable[[], None]) -> None:
        from pong.ui.screens.lab.screen import LabScreen

        self.app.push(LabScreen(self.app, resume))

    def open_settings(self) -> None:
        from pong.ui.screens.settings import SettingsScreen

        self.app.go_home(then=SettingsScreen(self.app))

    def open_help(self) -> None:
        from pong.ui.screens.help import HelpScreen

        self.app.go_home(then=HelpScreen(self.app))

    def open_records(self) -> None:
        from pong.ui.screens.records import RecordsScreen

        self.app.go_home(then=RecordsScreen(self.app))

    def open_replays(self) -> None:
        from pong.ui.screens.replays.listing import ReplaysScreen

        self.app.go_home(then=ReplaysScreen(self.app))

    def open_files(self) -> None:
        from pong.ui.screens.files import FilesScreen

        self.app.go_home(then=FilesScreen(self.app))

    def open_network(self) -> None:
        from pong.ui.screens.network.choose import NetworkScreen

        self.app.go_home(then=NetworkScreen(self.app))

    def open_dodge(self) -> None:
        from pong.ui.screens.dodge import DodgeScreen

        self.app.go_home(then=DodgeScreen(self.app))

    def open_billiards(self) -> None:
        from pong.ui.screens.billiards import BilliardsScreen

        self.app.go_home(then=BilliardsScreen(self.app))

    def open_ramps(self) -> None:
        from pong.ui.screens.ramps import RampsScreen

        self.app.go_home(then=RampsScreen(self.app))

    def _quit(self) -> None:
        self.app.pop()
        quit_game(self.app)


def quit_game(app: App) -> None:
    """End the program, once the player has said what is to become of any changes in the lab."""
    if not app.draft.has_changes:
        app.close()
        return
    from pong.ui.screens.lab.keeping import KeepChangesScreen

    if not isinstance(app.screen, KeepChangesScreen):
        app.screen.on_interrupt()
        app.push(KeepChangesScreen(app, app.close))


def _equal_row(*buttons: Button) -> Row:
    for button in buttons:
        button.grow = 1
    return Row(*buttons, gap=6)


def _draw_logo(canvas: Canvas, rect: Rect) -> None:
    """Draw the name, between two paddles with their fans of shots."""
    theme = canvas.theme
    deflection = DeflectionSettings()
    middle = _LOGO.centre.x
    with canvas.layer(shift=Vec2(rect.left, rect.top), zoom=rect.width / _LOGO.width):
        draw_lettering(canvas, "CONTACT", (middle + 14, 50), 44, theme.left)
        draw_lettering(canvas, "PONG", (middle, 150), 92, theme.text)
        ball_in_the_o = (middle - 47, 150)
        canvas.glow(ball_in_the_o, 60, theme.right)
        canvas.circle(ball_in_the_o, 12, theme.right)
        for side in SIDES:
            forward = FORWARD[side]
            colour = theme.of(side)
            centre = Vec2(middle - forward * 340, _LOGO.centre.y)
            draw_paddle(canvas, centre, 9, 130, deflection, colour, forward=forward)
            for step in range(-4, 5):
                start = centre + Vec2(16 * forward, -15 * step)
                ray = deflect(step / 4, Vec2(-forward, 0), deflection).velocity * _RAY_SECONDS
                canvas.taper(start, start + ray, 0.6, 2, faded(colour, 0.1), colour)
