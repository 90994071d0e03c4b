"""Opening a link or a file of any kind. Each shows its card, and waits for the player."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pong.content.base import Content
from pong.content.cast import PaddleFile, Rival
from pong.content.catalogue import catalogue, in_order, load_content
from pong.content.challenges import Challenge, Room
from pong.content.installing import Arrival, Kept, arrival_at, is_pack
from pong.content.reading import KINDS
from pong.content.tours import Tour
from pong.play.belongings import open_backup
from pong.play.series import Series
from pong.players.roster import HUMAN
from pong.replay.highlights import clock
from pong.replay.library import Library, ReplayArrival
from pong.replay.replay import Replay
from pong.settings.adopting import describe_changes, is_settings_file
from pong.settings.faults import MOST_SHOWN, SettingsError
from pong.settings.reading import load_settings
from pong.settings.schema import Settings
from pong.settings.values import differences
from pong.storage.backup import is_backup
from pong.storage.names import printable
from pong.storage.packs import is_path
from pong.ui.app import App
from pong.ui.court.scoreboard import score_picture
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row
from pong.ui.kit.controls import Button, Toggle
from pong.ui.kit.pictures import Text
from pong.ui.screens.backups import offer_backup
from pong.ui.screens.game import before_losing_any_game
from pong.ui.screens.match import start_match
from pong.ui.screens.offer import OfferScreen
from pong.ui.screens.practice import open_challenge
from pong.ui.screens.previews import large_picture, pack_picture, replay_picture
from pong.ui.screens.replays.viewer import ReplayScreen, load_or_warn, open_replay
from pong.ui.screens.screen import closing
from pong.ui.screens.tour.screen import open_tour

_PLAYED_FIRST = ("tour", "challenge", "rival", "arena", "paddle")  # of the kinds in a pack


def open_file(app: App, path: Path) -> None:
    """Show the card of a file that was dropped, or else say why it can't be opened.

    A single file or a replay is played where it lies, so that its maker can go on changing it.
    """
    try:
        if is_backup(path):
            offer_backup(app, open_backup(path))
        elif is_pack(path):
            take_in(app, arrival_at(path))
        elif not is_path(path.name):  # content and settings are known by their suffix
            if replay := load_or_warn(app, path):
                ReplayCardScreen(app, replay).show()
        elif is_settings_file(path):
            offer_settings(app, load_settings(path))
        else:
            ContentCardScreen(app, catalogue().at_path(path).content(), str(path)).show()
    except (SettingsError, OSError) as error:
        app.warn(str(error))


def take_in(app: App, arrival: Arrival) -> None:
    """Show the card of a link, a pack or a file, which is kept only if the player wants it."""
    ArrivalScreen(app, arrival).show()


def take_in_replay(app: App, arrival: ReplayArrival) -> None:
    """Show the card of a replay, which is kept only if the player watches it."""
    ReplayArrivalScreen(app, arrival).show()


def offer_settings(app: App, settings: Settings) -> None:
    """List what these settings would change, and ask before they are used and saved."""
    if differences(app.settings, settings):
        SettingsCardScreen(app, settings).show()
    else:
        app.notices.show("That file has the settings that you have now.")


class ContentCardScreen(OfferScreen):
    """The card of a paddle, a rival, an arena, a challenge or a tour."""

    def __init__(self, app: App, content: Content, reference: str) -> None:
        """`reference` is the name or the path by which it is played."""
        super().__init__(app)
        self.title = _what_it_is(content)
        self.name = content.label
        self._content = content
        self._reference = reference

    def picture(self) -> Box:
        return large_picture(self._content, self.app.settings)

    def facts(self) -> Sequence[Box | None]:
        content = self._content
        about = Text(content.about) if content.about else None
        return [about, _note(_what_play_does(content))]

    def answers(self) -> Sequence[Box | None]:
        return [_play_row(self.app, self.play)]

    def play(self) -> None:
        play_content(self.app, self._content, self._reference)


class ArrivalScreen(ContentCardScreen):
    """The card of content that is to be kept: one thing with all that it needs, or a pack."""

    def __init__(self, app: App, arrival: Arrival) -> None:
        super().__init__(app, arrival.main or _in_playing_order(arrival.contents)[0], reference="")
        self._arrival = arrival
        self._was_kept = arrival.is_kept
        self._name_clash = NameClash(arrival.name, is_taken=arrival.name_is_taken)
        if arrival.main is None:
            self.title = "A pack"
            self.name = arrival.name

    def picture(self) -> Box:
        if self._arrival.main:
            return super().picture()
        return pack_picture(_in_playing_order(self._arrival.contents), self.app.settings)

    def facts(self) -> Sequence[Box | None]:
        arrival = self._arrival
        facts = [self._name_clash.warning()]
        if arrival.main:
            facts += super().facts()
        else:
            facts.append(Text(f"It has {arrival.summary}."))
            facts.append(_note(f"Play begins with {self._content.label}."))
        if self._was_kept:
            facts.append(_note("You have it already."))
        return [*facts, *_fault_lines(arrival.faults)]

    def answers(self) -> Sequence[Box | None]:
        later = Button("Keep for later", closing(self.app, self._keep_for_later))
        buttons = _play_row(self.app, self.play, beside=None if self._was_kept else later)
        return [self._name_clash.switch(), buttons]

    def play(self) -> None:
        if kept := self._keep():
            kind = KINDS[self._content.KIND]
            try:
                content = kept.main or load_content(kind, f"{kept.name}/{self._content.name}")
            except SettingsError as error:
                self.app.warn(str(error))
                return
            play_content(self.app, content, content.full_name)

    def _keep_for_later(self) -> None:
        if kept := self._keep():
            self.app.notices.show(f"{kept.name} is in the menus, with {self._arrival.summary}.")

    def _keep(self) -> Kept | None:
        """Keep it, or tell the player why that failed and return None."""
        try:
            return self._arrival.keep(replace=self._name_clash.replaces)
        except (SettingsError, OSError) as error:
            self.app.warn(f"{self._arrival.name} could not be kept: {error}")
            return None


class ReplayCardScreen(OfferScreen):
    """The card of a replay."""

    title = "A replay"

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        left, right = replay.header.shown_names
        self.name = f"{left} against {right}"
        self._replay = replay
        self._court = replay_picture(replay)

    def picture(self) -> Box:
        self._court.grow = 1
        return Column(score_picture(self._replay.header.score), self._court)

    def facts(self) -> Sequence[Box | None]:
        length = f"It lasts {clock(self._replay.ticks)}"
        ending = "." if self._replay.header.winner else ", and was left unfinished."
        return [Text(length + ending), _note("Watch it, or take it over from any moment.")]

    def answers(self) -> Sequence[Box | None]:
        return [_play_row(self.app, self.play)]

    def play(self) -> None:
        self.app.push(ReplayScreen(self.app, self._replay))


class ReplayArrivalScreen(ReplayCardScreen):
    """The card of a replay that is to join the player's own."""

    def __init__(self, app: App, arrival: ReplayArrival) -> None:
        super().__init__(app, arrival.replay)
        self._arrival = arrival
        self._library = Library(app.warn)
        self._name_clash = NameClash(arrival.name, is_taken=self._library.name_is_taken(arrival))

    def facts(self) -> Sequence[Box | None]:
        return [self._name_clash.warning(), *super().facts()]

    def answers(self) -> Sequence[Box | None]:
        return [self._name_clash.switch(), *super().answers()]

    def play(self) -> None:
        try:
            path = self._library.take_in(self._arrival, replace=self._name_clash.replaces)
        except OSError as error:
            self.app.warn(f"{self._arrival.name} could not be kept: {error.strerror}.")
            return
        open_replay(self.app, path)


class SettingsCardScreen(OfferScreen):
    """The card of a settings file, which lists all that it would change."""

    title = "A settings file"
    name = "Use these settings?"

    def __init__(self, app: App, settings: Settings) -> None:
        super().__init__(app)
        self._changes = differences(app.settings, settings)
        self._lines = describe_changes(app.settings, self._changes)

    def picture(self) -> Box:
        lines = [Text(line, style.ROW, align="centre") for line in self._lines]
        heading = Text("WHAT WOULD CHANGE", style.LABEL, "quiet", "centre")
        return Column(heading, *lines, align="middle")

    def facts(self) -> Sequence[Box | None]:
        return [Text(f"They would change {len(self._lines)} of yours, and be saved.")]

    def answers(self) -> Sequence[Box | None]:
        adopt = closing(self.app, partial(self.app.change, self._changes))
        return [Button("No, keep mine", self.app.pop), Button("Yes, change them", adopt)]


class NameClash:
    """The part of a card that asks what to do if something else has the same name."""

    def __init__(self, name: str, *, is_taken: bool) -> None:
        self._name = name
        self._is_taken = is_taken
        self.replaces = False  # if not, both are kept

    def warning(self) -> Box | None:
        if not self._is_taken:
            return None
        outcome = "Yours will be set aside." if self.replaces else "Both will be kept."
        return Text(f"You have a different {self._name}. {outcome}", style.NOTE, "right")

    def switch(self) -> Box | None:
        if not self._is_taken:
            return None
        return Toggle("Replace the one I have", self.replaces, self._choose)

    def _choose(self, replaces: bool) -> None:
        self.replaces = replaces


def _play_row(app: App, play: Callable[[], None], beside: Box | None = None) -> Row:
    """Return the bright button that closes a card and plays, with any other answer beside it."""
    return Row(Button("Play", closing(app, play), main=True, grow=1), beside, height=44)


def _note(words: str) -> Text:
    return Text(words, style.NOTE, "quiet")


def _fault_lines(faults: Sequence[SettingsError]) -> list[Box]:
    """Return a count of the files that can't be played, and the cause of the first few."""
    if not faults:
        return []
    lines: list[Box] = [Text(f"{len(faults)} of its files can't be played:", style.LABEL, "bad")]
    for fault in faults[:MOST_SHOWN]:
        lines.append(Text(printable(f"{fault.source}: {fault.faults[0]}"), style.SMALL, "bad"))
    return lines


def _what_it_is(content: Content) -> str:
    if isinstance(content, Challenge):
        return "A puzzle room" if isinstance(content, Room) else "A drill"
    return "An arena" if content.KIND == "arena" else f"A {content.KIND}"


def _what_play_does(content: Content) -> str:
    """Return a sentence that says what pressing Play will start."""
    if isinstance(content, Tour):
        return f"Beat its rivals in turn. The first is {content.stages[0].rival.label}."
    if isinstance(content, Room):
        return "Solve it with as few balls as you can."
    if isinstance(content, Challenge):
        return "A machine feeds you. Make the shot that it asks for."
    if isinstance(content, Rival):
        return f"Play a match against it. Its paddle is {content.own_paddle.label}."
    if isinstance(content, PaddleFile):
        return "Play a match with it."
    return "Play a match in it."


def _in_playing_order(contents: Sequence[Content]) -> list[Content]:
    """Sort a pack's content so that what it begins with comes first: a tour, if it has one."""
    return sorted(in_order(contents), key=lambda content: _PLAYED_FIRST.index(content.KIND))


def play_content(app: App, content: Content, reference: str) -> None:
    """Play content by its name or path, asking first if that would end a game."""
    play = partial(app.attempt, partial(_play, app, content.KIND, reference))
    before_losing_any_game(app, f"Play {content.label}", play)


def _play(app: App, kind: str, reference: str) -> None:
    if kind == "challenge":
        app.go_home()
        open_challenge(app, reference)
    elif kind == "tour":
        app.go_home()
        open_tour(app, reference)
    elif kind == "rival":
        start_match(app, Series((HUMAN, reference)))
    else:
        last = app.choices.next_series(app.settings)
        player_names = last.names if last.is_named else None
        key = "paddle.left" if kind == "paddle" else "match.arena"
        start_match(app, Series(last.players, player_names, changes={key: reference}))
