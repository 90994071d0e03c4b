"""What every screen has in common, and the dialogs that can open over any of them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pong.content.palette import Theme
from pong.physics.vector import ZERO, Vec2
from pong.ui.app import App
from pong.ui.kit import style
from pong.ui.kit.actions import Action, hint_bar, touch_buttons
from pong.ui.kit.boxes import Box, Centred, Column, Flow, Grid, Panel, Row, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import Command
from pong.ui.kit.controls import Button
from pong.ui.kit.notices import NoticeBox
from pong.ui.kit.page import Page
from pong.ui.kit.pictures import Text
from pong.ui.shortcuts import settled_actions

_MOST_IN_ONE_COLUMN = 4  # buttons of a dialog; more would not fit a phone


class Screen(Page):
    """A page of this game: a heading, a body, and beneath them any notice and the keys.

    By touch the actions are buttons beside the heading, with the way back before it.
    """

    title = ""
    note = ""  # beside the title

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def body(self) -> Box:
        """Return what lies between the heading and the foot. It gets all the room that is left."""
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return [self.back_action()]

    def back_action(self, text: str = "back") -> Action:
        return Action(text, self.on_back, key="escape", pad="b")

    def build(self) -> Box:
        body = self.body()
        body.grow = 1
        return Column(self.heading(), body, *self.foot(), gap=6, padding=style.GAP)

    def heading(self) -> Box | None:
        """Return the title and its note, between the buttons that touch needs."""
        way_back, others = self.buttons()
        if not (self.title or way_back or others):
            return None
        note = Text(self.note, style.NOTE, "quiet", grow=1)
        return Row(*way_back, Text(self.title, style.HEADING), note, *others)

    def buttons(self) -> tuple[Sequence[Box], Sequence[Box]]:
        """By touch, return the actions as real buttons: first the way back, and then the rest."""
        if not self.app.devices.by_touch:
            return [], []
        actions = self.actions()
        way_back = [action for action in actions if action.key == "escape"]
        others = [action for action in actions if action.key != "escape"]
        return touch_buttons(way_back), touch_buttons(others)

    def foot(self) -> list[Box]:
        """Return the notices, and the keys or the gamepad's buttons."""
        hints = self.hints()
        return [*self.notices(), hints] if hints else self.notices()

    def notices(self) -> list[Box]:
        """Return a box for each message that is in view. Only the top screen shows them."""
        if self.app.screen is not self:
            return []
        boxes: list[Box] = []
        if error := self.app.store.error:
            standing = f"{error}\nThe last good settings stay in force."
            boxes.append(NoticeBox(standing, is_problem=True))
        if self.app.notices.text:
            boxes.append(NoticeBox(self.app.notices.text, is_problem=self.app.notices.is_problem))
        return boxes

    def hints(self) -> Box | None:
        """Return the row of keys or gamepad buttons. Touch has none."""
        if self.app.devices.by_touch:
            return None
        actions = [*self._focus_hints(), *settled_actions(self.app, self)]
        return hint_bar(actions, self.app.devices.last_used)

    def on_command(self, command: Command) -> None:
        if self.obey(command):
            self.app.audio.play("select" if command == "confirm" else "tick")
        elif command == "back":
            self.on_back()

    def on_back(self) -> None:
        self.app.pop()

    def on_drop(self, path: Path) -> None:
        self.app.screens[0].on_drop(path)  # the title, which knows the other screens

    def _focus_hints(self) -> list[Action]:
        """Tell how to move the focus, and how to work the control that has it."""
        if self.focus is None:
            return []
        if self.focus.adjusts:
            return [Action("choose", key="↑ ↓"), Action("change", key="← →", pad="← →")]
        return [Action("choose", key="↑ ↓ ← →"), Action("select", key="Enter", pad="a")]


class Dialog(Screen):
    """A panel in the middle of the window, over the dimmed screen from which it was opened."""

    width = 400.0  # points

    def __init__(self, app: App, title: str, note: str = "", buttons: Sequence[Box] = ()) -> None:
        """A dialog that is more than a few fixed `buttons` gives its own `body`."""
        super().__init__(app)
        self.title = title
        self.note = note
        self._buttons = buttons
        self._beneath = app.screen

    @property
    def theme(self) -> Theme:
        return self._beneath.theme

    @property
    def slide(self) -> Vec2:
        return ZERO  # what lies beneath stays put

    def body(self) -> Box:
        return button_list(self._buttons)

    def build(self) -> Box:
        way_back, others = self.buttons()
        panel = Panel(
            Row(Text(self.title, style.HEADING, grow=1), *way_back),
            Text(self.note, style.BODY, "quiet") if self.note else None,
            self.body(),
            Flow(*others, align="middle") if others else None,
            width=self.width * self.app.text_scale,
        )
        self._foot = Column(*self.foot(), gap=6)
        return Column(Centred(panel, grow=1), self._foot, gap=6, padding=style.GAP)

    def lay_out(self, ruler: Ruler, surroundings: object) -> None:
        self._beneath.lay_out(ruler, surroundings)
        super().lay_out(ruler, surroundings)

    def draw(self, canvas: Canvas) -> None:
        above_foot = canvas.viewport.whole
        if self._foot.children:
            above_foot = above_foot._replace(bottom=self._foot.rect.top)
        with canvas.layer(dim=0.7, clip=above_foot):
            self._beneath.draw(canvas)
        canvas.texts.clear()  # what lies beneath is not there to be read
        super().draw(canvas)


def button_list(buttons: Sequence[Box]) -> Box:
    """Return a dialog's buttons in one column, or in two if there are many."""
    if len(buttons) > _MOST_IN_ONE_COLUMN:
        return Grid(buttons, least_width=150, gap=6)
    return Column(*buttons, gap=6)


def closing(app: App, action: Callable[[], object]) -> Callable[[], None]:
    """Return an action for a dialog's button, which closes the dialog and then does this."""

    def close_and_act() -> None:
        app.pop()
        action()

    return close_and_act


def confirm(app: App, question: str, note: str, answer: str, action: Callable[[], object]) -> None:
    """Ask before something is lost. The harmless answer has the focus, so one key can't do it."""
    buttons = [Button("No, go back", app.pop), Button(answer, closing(app, action))]
    app.push(Dialog(app, question, note, buttons))
