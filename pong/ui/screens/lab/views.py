"""What each of the lab's tabs shows, beside the rows that tune the paddle."""

from collections.abc import Callable
from functools import cache

from pong.content.setup import Setup
from pong.match.rules import Rules
from pong.physics.rule import Rule
from pong.physics.shot import Shot
from pong.session.session import Ticker
from pong.settings.schema import Settings
from pong.study.bench import Bench
from pong.ui.app import App
from pong.ui.court.maths import minus
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Panel, Row
from pong.ui.kit.controls import Button
from pong.ui.kit.pictures import CourtPicture, Text
from pong.ui.screens.lab.controls import bench_rows
from pong.ui.screens.lab.curves import CurveEditor
from pong.ui.screens.lab.plots import ANGLE, SPEED, TIME, Plot, Plotted, has_curves
from pong.ui.screens.lab.rally import LabRally
from pong.ui.screens.lab.stage import CloseUp, guard_words, shot_over_court, working_steps

_THUMB_ROOM = 56  # points behind the paddle, from where a thumb hides nothing
_WORKING_HEIGHT = 108  # it is fixed, so that a longer sum doesn't move the ball under a drag


def bench_rules(settings: Settings, rule: Rule | None) -> Rules:
    """Return the rules for a draft's settings, whose standard paddle is the opened one."""
    return Rules.of(settings, rule, _plain_setup())


@cache
def _plain_setup() -> Setup:
    return Setup.of(Settings())


class Views:
    """Builds the boxes of each tab. A roomy window shows more on each than a phone does."""

    def __init__(self, app: App, bench: Bench, ticker: Ticker) -> None:
        self.is_roomy = True  # the screen keeps this true
        self._app = app
        self._bench = bench
        self._ticker = ticker
        self._chosen_points: dict[str, int] = {}

    def bench(self, fire: Callable[[], object]) -> Box:
        """Return the paddle close up, beside the shot's path and the rows that set up the hit."""
        bench = self._bench
        crossing = Text(f"Crosses in {bench.seconds_to_cross(bench.shot):.2f} s", grow=1)
        beside = Column(
            shot_over_court(bench, self._ticker),
            guard_words(bench),
            Row(crossing, Button("Fire", fire)),
            *bench_rows(bench),
            gap=4,
            grow=1.5,
        )
        return Column(
            Row(CloseUp(bench, self._ticker, grow=1), beside, grow=1),
            self._under_stage(self._bench_working()) if self.is_roomy else None,
        )

    def working(self) -> Box:
        """Return the working and the time to cross, which a small window shows by themselves."""
        contact, *_ = bench_rows(self._bench)
        beneath = Column(Panel(self._bench_working()), self._time_plot(), grow=1)
        return Column(contact, beneath)

    def curves(self) -> Box:
        plots = Column(*self.curve_plots(self._bench.shot), gap=6, grow=1.5)
        if not self.is_roomy:
            return plots
        close_up = CloseUp(self._bench, self._ticker, grow=3)
        return Row(Column(close_up, self._time_plot(), grow=1), plots)

    def curve_plots(self, marked: Shot | None) -> list[Box]:
        """Return the plots of angle and speed, with points to drag if curves shape the shots."""
        plots = [Plot(quantity, self._plotted(marked)) for quantity in (ANGLE, SPEED)]
        if has_curves(self._bench.rules):
            return [CurveEditor(self._app, plot, self._chosen_points) for plot in plots]
        return [_on_panel(plot) for plot in plots]

    def rally(self, rally: LabRally, court: CourtPicture) -> Box:
        """Return the rally's court, above its own controls and the last return's working."""
        thumb_room = Box(width=_THUMB_ROOM) if self._app.devices.by_touch else None
        pause = Button(rally.pause_verb.capitalize(), rally.toggle_pause, grow=1)
        pause.key = "pause"
        pause.selected = rally.is_paused
        return Column(
            Row(thumb_room, court, gap=0, grow=1),
            Row(pause, rally.rival_row()),
            self._rally_working(rally),
            gap=6,
        )

    def _rally_working(self, rally: LabRally) -> Box:
        """Return the last return's working. A small window has only its results, on one line."""
        last = rally.last_return
        words: Box
        if problem := self._rule_problem():
            words = problem
        elif last is None:
            words = Text("A change acts from your next hit.", style.NOTE, "quiet")
        elif self.is_roomy:
            length = self._bench.paddle.length
            steps = working_steps(last.hit, last.shot, self._app.rule, last.hit.offset, length)
            words = self._grid_of(steps)
        else:
            shot = last.shot
            results = (
                f"offset {shot.offset:+z.2f},  {shot.angle_degrees:+z.1f}°,  ×{shot.scale:.3g}"
            )
            words = Text(minus(results), style.NOTE)
        return self._under_stage(words) if self.is_roomy else words

    def _bench_working(self) -> Box:
        bench = self._bench
        if problem := self._rule_problem():
            return problem
        length = bench.paddle.length
        steps = working_steps(bench.hit, bench.shot, self._app.rule, bench.place, length)
        return self._grid_of(steps)

    def _grid_of(self, steps: list[Box]) -> Box:
        """Lay the working out in three columns, or in two in a small window."""
        columns = 3 if self.is_roomy else 2
        for step in steps:
            step.grow = 1
        rows = [Row(*steps[first : first + columns]) for first in range(0, len(steps), columns)]
        return Column(*rows, gap=6)

    def _rule_problem(self) -> Box | None:
        """Return the words for what is wrong with the user's rule, if anything is."""
        rule = self._app.rule
        if rule and rule.problem:
            return Text(f"{rule.problem}. The model stands in for your rule.", style.NOTE, "bad")
        return None

    def _under_stage(self, words: Box) -> Box:
        height = _WORKING_HEIGHT * self._app.text_scale
        return Panel(words, padding=style.GAP, align="middle", height=height)

    def _time_plot(self) -> Box:
        return _on_panel(Plot(TIME, self._plotted(self._bench.shot)))

    def _plotted(self, marked: Shot | None) -> Plotted:
        draft = self._app.draft
        other = bench_rules(draft.other, self._app.rule) if draft.other else None
        return Plotted(self._bench, draft.letter, other, marked)


def _on_panel(plot: Plot) -> Box:
    return Panel(plot, padding=style.GAP, grow=1, height=120)
