"""The tabs of the screen before a match. Each has one choice, and a large view of it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TypeVar

from pong.content.arenas import Arena
from pong.content.base import Content
from pong.content.cast import STANDARD, PaddleFile, Rival
from pong.content.catalogue import ours
from pong.court import INDEX, SIDES, Side
from pong.play.choices_file import RuleKey
from pong.players.levels import LEVELS
from pong.storage.names import LONGEST_NAME
from pong.ui.app import App
from pong.ui.court.backdrop import GOLD
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.commands import label_of
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import CourtPicture, Picture, Text
from pong.ui.screens import cards
from pong.ui.screens.setting_widgets import rules_in_words
from pong.ui.screens.setup_options import SHOWN_RULES, NextMatch, option_rows
from pong.ui.screens.tiles import Gallery, Pick, in_rows
from pong.ui.screens.typing import TextField

_Kind = TypeVar("_Kind", bound=Content)

_LEAST_PICTURE = 64  # points, for the height of the large one
_LEVELS_IN_WORDS = {
    "easy": "Slow to react, and often misjudges the ball.",
    "normal": "Returns most balls, but doesn't aim.",
    "hard": "Reads the ball well, and aims its shots.",
    "expert": "Quick and sure, and aims from near the tips.",
    "champion": "Reacts at once, and never misjudges.",
}


class Tab:
    """One part of the set-up. `on_change` is called after each choice that it saves."""

    label = ""
    shows_demo = False  # whether its large view is two computers at play

    def __init__(self, app: App, match: NextMatch, on_change: Callable[[], object]) -> None:
        self._app = app
        self._match = match
        self._on_change = on_change

    @property
    def chosen(self) -> str:
        """The name of the tile that is chosen, if it has tiles."""
        return ""

    def icon(self) -> Box:
        """Return a small picture of what is chosen."""
        raise NotImplementedError

    def choices(self) -> Box:
        """Return the controls with which the choice is made."""
        return self._gallery.box()

    @cached_property
    def _gallery(self) -> Gallery:
        return self._make_gallery()

    def _make_gallery(self) -> Gallery:
        raise NotImplementedError

    def large_view(self, browsed: str | None) -> Sequence[Box | None]:
        """Return the boxes that tell of the tile with this name, or else of the chosen one."""
        raise NotImplementedError

    def _listed(self, kind: type[_Kind], name: str | None) -> _Kind | None:
        return next((each for each in self._app.listing.of(kind) if each.full_name == name), None)

    def _choose_rule(self, key: RuleKey, name: str) -> None:
        self._app.choices.choose_rule(key, name, self._app.settings)
        self._on_change()

    def _demo_picture(self) -> Box:
        demo = self._match.demo
        paint = partial(demo.draw, calm=True)
        return CourtPicture(paint, demo.theme, words=False, grow=1, height=_LEAST_PICTURE)


class OpponentTab(Tab):
    """Our rivals, the computer's levels, and the player's own rivals."""

    label = "Opponent"

    @property
    def chosen(self) -> str:
        return self._match.opponent

    def icon(self) -> Box:
        return _opponent_picture(self._match.rival or self._match.opponent)

    def _make_gallery(self) -> Gallery:
        rivals = [_rival_pick(rival) for rival in ours(Rival)]
        levels = [
            Pick(each, each.capitalize(), partial(_opponent_picture, each)) for each in LEVELS
        ]
        own = [_rival_pick(rival) for rival in self._app.listing.own(Rival)]
        return Gallery([*in_rows(rivals, 4), levels], own, self.chosen, self._choose)

    def large_view(self, browsed: str | None) -> Sequence[Box | None]:
        rival = self._listed(Rival, browsed)
        if browsed and (rival or browsed in LEVELS):
            name = browsed
        else:
            name = self._match.opponent
            rival = self._match.rival
        picture = _opponent_picture(rival or name)
        picture.height = _LEAST_PICTURE
        if rival is None:
            words = _titled(name.capitalize(), _LEVELS_IN_WORDS[name])
            return [picture, *words, self._history(name)]
        hello = rival.lines.hello
        return [
            picture,
            *_titled(rival.label_with_pack, rival.about),
            Text(f"“{hello}”", style.NOTE, "right", "centre") if hello else None,
            self._history(name),
        ]

    def _history(self, opponent: str) -> Text | None:
        """Return the wins and losses against an opponent, with or without badges, if any."""
        books = self._app.records.books.values()
        tallies = [book.opponents[opponent] for book in books if opponent in book.opponents]
        if not tallies:
            return None
        wins = sum(tally.wins for tally in tallies)
        losses = sum(tally.losses for tally in tallies)
        return Text(f"You have won {wins} and lost {losses}.", style.NOTE, align="centre")

    def _choose(self, opponent: str) -> None:
        self._app.choices.choose_opponent(opponent)
        self._on_change()


class PlayersTab(Tab):
    """The names of two friends."""

    label = "Players"
    shows_demo = True

    def icon(self) -> Box:
        return Picture(_paint_two_players, aspect=1, grow=1)

    def choices(self) -> Box:
        return Column(*map(self._player, SIDES), gap=4)

    def large_view(self, browsed: str | None) -> Sequence[Box | None]:
        left, right = self._match.names
        left_wins, right_wins = self._app.records.head_to_head(self._match.names)
        if left_wins or right_wins:
            history = f"{left} {left_wins} – {right_wins} {right}"
        else:
            history = "No games yet"
        return [self._demo_picture(), *_titled("Head to head", history)]

    def _player(self, side: Side) -> Box:
        match = self._match
        name = match.names[INDEX[side]]
        label = f"{side.capitalize()} player"
        paddle = match.setup.paddles[INDEX[side]]
        words = Column(
            TextField(self._app, label, name, partial(self._rename, side), LONGEST_NAME),
            Text(self._steering(side), style.NOTE, side),
            align="middle",
            grow=3,
        )
        picture = cards.paddle_picture(paddle, match.settings, side, grow=1)
        return Panel(Row(picture, words, grow=1), padding=style.GAP, grow=1, height=120)

    def _steering(self, side: Side) -> str:
        devices = self._app.devices
        if devices.by_touch:
            return f"Steers with a thumb on the {side}."
        if devices.last_used == "pad" and devices.pads_of(side, alone=False):
            return "Steers with a gamepad."
        up, down = map(label_of, devices.keys_of(side))
        return f"Steers with {up} and {down}."

    def _rename(self, side: Side, name: str) -> None:
        self._app.choices.choose_name(side, name)
        self._on_change()


class PaddleTab(Tab):
    """The paddle of one side."""

    def __init__(
        self, app: App, match: NextMatch, on_change: Callable[[], object], side: Side
    ) -> None:
        super().__init__(app, match, on_change)
        self._side = side
        self._in_use = match.setup.paddles[INDEX[side]]
        self._rival = match.rival if side == "right" else None
        if match.for_two:
            self.label = f"{side.capitalize()} paddle"
        else:
            self.label = "Your paddle" if side == "left" else "Its paddle"

    @property
    def chosen(self) -> str:
        is_standard = getattr(self._match.settings.paddle, self._side) == STANDARD
        return STANDARD if is_standard else self._in_use.full_name

    def icon(self) -> Box:
        return self._picture(self._in_use)

    def _make_gallery(self) -> Gallery:
        key: RuleKey = "paddle.left" if self._side == "left" else "paddle.right"
        rows = in_rows([self._pick(paddle) for paddle in ours(PaddleFile)], 4)
        own = [self._pick(paddle) for paddle in self._app.listing.own(PaddleFile)]
        return Gallery(rows, own, self.chosen, partial(self._choose_rule, key))

    def large_view(self, browsed: str | None) -> Sequence[Box | None]:
        paddle = self._played_for(self._listed(PaddleFile, browsed) or self._in_use)
        bars = cards.paddle_bars(paddle, self._match.settings, self._side)
        return [
            Row(self._picture(paddle), bars, grow=1, height=96),
            *_titled(paddle.label_with_pack, paddle.about),
            Text("Shape your own in the lab.", style.SMALL, "quiet", "centre"),
        ]

    def _played_for(self, paddle: PaddleFile) -> PaddleFile:
        """Return the paddle that this choice gives. A rival has its own in place of standard."""
        if self._rival and paddle.full_name == STANDARD:
            return self._rival.own_paddle
        return paddle

    def _pick(self, paddle: PaddleFile) -> Pick:
        played = self._played_for(paddle)
        label = paddle.label if played is paddle else "Its own"
        return Pick(paddle.full_name, label, partial(self._picture, played), paddle.pack)

    def _picture(self, paddle: PaddleFile) -> Box:
        return cards.paddle_picture(paddle, self._match.settings, self._side, grow=1)


class ArenaTab(Tab):
    """Our arenas, and the player's own."""

    label = "Arena"
    shows_demo = True

    @property
    def chosen(self) -> str:
        return self._match.setup.arena.full_name

    def icon(self) -> Box:
        return cards.arena_picture(self._match.setup.arena, grow=1)

    def _make_gallery(self) -> Gallery:
        rows = in_rows([_arena_pick(arena) for arena in ours(Arena)], 3)
        own = [_arena_pick(arena) for arena in self._app.listing.own(Arena)]
        return Gallery(rows, own, self.chosen, partial(self._choose_rule, "match.arena"))

    def large_view(self, browsed: str | None) -> Sequence[Box | None]:
        arena = self._listed(Arena, browsed) or self._match.setup.arena
        if arena.full_name == self.chosen:
            picture = self._demo_picture()
        else:
            picture = cards.arena_picture(arena, grow=1, height=_LEAST_PICTURE)
        return [picture, *_titled(arena.label_with_pack, arena.about)]


class OptionsTab(Tab):
    """The rules, power-ups, a longer paddle and the number of games."""

    label = "Options"
    shows_demo = True

    def icon(self) -> Box:
        return Picture(self._paint_sliders, aspect=1, grow=1)

    def choices(self) -> Box:
        return option_rows(self._app, self._match, self._on_change)

    def large_view(self, browsed: str | None) -> Sequence[Box | None]:
        return [self._demo_picture(), rules_note(self._match)]

    def _paint_sliders(self, canvas: Canvas, rect: Rect) -> None:
        colour = GOLD if self._match.has_changed_rules else canvas.theme.quiet
        inside = rect.shrunk(0.2 * rect.width, 0.28 * rect.height)
        for y, share in ((inside.top, 0.25), (inside.centre.y, 0.75), (inside.bottom, 0.4)):
            canvas.line([(inside.left, y), (inside.right, y)], colour, width=1.5)
            canvas.circle((inside.left + share * inside.width, y), 3, colour)


def rules_note(match: NextMatch) -> Text:
    """Say how the rules differ from the standard ones, in gold if they do."""
    words = rules_in_words(match.settings, SHOWN_RULES)
    return Text(words, style.SMALL, GOLD if match.has_changed_rules else "quiet", "centre")


def _titled(title: str, about: str) -> list[Text | None]:
    return [
        Text(title, style.VALUE, align="centre"),
        Text(about, style.NOTE, "quiet", "centre") if about else None,
    ]


def _opponent_picture(opponent: Rival | str) -> Box:
    """Return a rival's face, or the picture of the level with this name."""
    if isinstance(opponent, Rival):
        return cards.face_picture(opponent.face, size=None)
    return cards.level_picture(opponent, size=None)


def _rival_pick(rival: Rival) -> Pick:
    return Pick(rival.full_name, rival.label, partial(_opponent_picture, rival), rival.pack)


def _arena_pick(arena: Arena) -> Pick:
    picture = partial(cards.arena_picture, arena, grow=1)
    return Pick(arena.full_name, arena.label, picture, arena.pack)


def _paint_two_players(canvas: Canvas, rect: Rect) -> None:
    """Draw two heads and shoulders, in the colours of the sides."""
    head = rect.height / 8
    y = rect.centre.y
    for side, x in zip(SIDES, (rect.centre.x - 2 * head, rect.centre.x + 2 * head), strict=True):
        colour = canvas.theme.of(side)
        canvas.circle((x, y - 1.2 * head), head, colour)
        canvas.capsule((x - head / 2, y + 1.2 * head), (x + head / 2, y + 1.2 * head), head, colour)
