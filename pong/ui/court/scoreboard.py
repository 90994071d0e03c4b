"""The band above a match: the score, the names, the rival's face, the rally and the timers."""

from functools import partial

from pong.content.palette import Colour, mixed
from pong.court import CENTRE, FORWARD, INDEX, OTHER, SIDES, Side
from pong.match.rules import at_match_point
from pong.match.view import View
from pong.physics.vector import Vec2
from pong.play.series import Series
from pong.ui.court.backdrop import GOLD
from pong.ui.court.faces import Portrait
from pong.ui.court.feel import heat_of
from pong.ui.court.lettering import draw_lettering, width_of
from pong.ui.court.pieces import PICKUPS, colour_of, name_of
from pong.ui.court.scene import Scene
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Row, Ruler
from pong.ui.kit.canvas import Canvas
from pong.ui.kit.geometry import Rect
from pong.ui.kit.pictures import Picture, Text
from pong.ui.kit.still import Still

# These are in points.
_SCORE_HEIGHT = 26
_FACE_RADIUS = 12
_FACE_WIDTH = 3.4 * _FACE_RADIUS  # with its ears or claws
_TIMER_ICON = 15
_TIMER_GAP = 8

_LEADING = 1.4  # a final score's box is this many times as tall as its lettering


def scoreboard(scene: Scene) -> Box:
    """Return the band for a scene's match. It follows the scene, with no need to build it again."""
    names = scene.names or ("", "")
    return Row(
        _half(scene, "left", names[0]),
        Still(_Middle(scene), shows=lambda: (scene.view.rally, scene.view.beat)),
        _half(scene, "right", names[1]),
        gap=0,
    )


def stakes_of(view: View, series: Series | None) -> dict[Side, str]:
    """Return "GAME POINT" or "MATCH POINT" for each side that is a goal from winning."""
    stakes = {}
    for side in at_match_point(view.score, view.rules):
        only_a_game = series and series.needs_more_games(side)
        stakes[side] = "GAME POINT" if only_a_game else "MATCH POINT"
    return stakes


def _half(scene: Scene, side: Side, name: str) -> Box:
    """Return one side's score, and further out its face and its name."""
    score_width = width_of("00", _SCORE_HEIGHT)
    if scene.view.rules.points_to_win < 10:
        score_width = width_of("0", _SCORE_HEIGHT) + 6
    score = Picture(partial(_draw_score, scene, side))
    boxes: list[Box] = [Still(score, shows=lambda: scene.view.score, width=score_width)]
    if side in scene.rivals:
        boxes.append(_Rival(scene, side))
    label = Text(name.upper(), style.LABEL, "quiet", OTHER[side])
    status = _Status(scene, side)
    words = Column(Still(label), status, gap=0, align="middle")
    boxes.append(Still(words, shows=status.shows, grow=1))
    if side == "left":
        boxes.reverse()
    return Row(*boxes, gap=6, grow=1)


def _draw_score(scene: Scene, side: Side, canvas: Canvas, rect: Rect) -> None:
    digits = str(scene.view.score[INDEX[side]])
    # A long deuce can need more digits than there is room for.
    height = min(_SCORE_HEIGHT, rect.width / width_of(digits, 1))
    draw_lettering(canvas, digits, rect.centre, height, canvas.theme.of(side))


class _Rival(Box):
    """A rival's face, which looks down at the ball that is nearest to its goal."""

    def __init__(self, scene: Scene, side: Side) -> None:
        super().__init__(width=_FACE_WIDTH)
        self._scene = scene
        self._side = side
        self._looks_from = Vec2(CENTRE.x - FORWARD[side] * 120, -40)  # in the court's px

    def place(self, ruler: Ruler, rect: Rect) -> None:
        self.rect = rect
        face = self._scene.rivals[self._side].face
        self._portrait = Portrait(face, rect.centre + Vec2(0, 1), _FACE_RADIUS)

    def draw(self, canvas: Canvas) -> None:
        forward = FORWARD[self._side]
        nearest = min(self._scene.view.balls, key=lambda ball: ball.x * forward, default=None)
        watched = nearest.position if nearest else CENTRE
        self._portrait.draw(canvas, watched - self._looks_from, self._scene.mood_of(self._side))


class _Middle(Box):
    """What lies between the two scores: the rally's length, the games won so far, or a dash."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def fit_width(self, ruler: Ruler) -> float:
        return ruler.canvas.width("GAMES", style.LABEL) + 2 * style.GAP

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return style.FINGER

    def draw(self, canvas: Canvas) -> None:
        view = self._scene.view
        series = self._scene.series
        quiet = canvas.theme.quiet
        if view.rally > 1 and not view.beat:
            colour = mixed(quiet, GOLD, round(heat_of(view), 1))
            self._draw_count(canvas, "RALLY", str(view.rally), colour)
        elif series and series.tally:
            left, right = series.wins
            self._draw_count(canvas, "GAMES", f"{left}-{right}", quiet)
        else:
            canvas.box(Rect.around(self.rect.centre, 12, 3), quiet)

    def _draw_count(self, canvas: Canvas, label: str, figures: str, colour: Colour) -> None:
        x, y = self.rect.centre
        canvas.text(label, (x, y - 9), style.LABEL, colour, "centre")
        draw_lettering(canvas, figures, (x, y + 9), height=11, colour=colour)


class _Status(Box):
    """The line beneath a name: a timer for each power-up in force, and match point."""

    def __init__(self, scene: Scene, side: Side) -> None:
        super().__init__()
        self._scene = scene
        self._side = side

    def fit_height(self, ruler: Ruler, width: float) -> float:
        return ruler.canvas.line_height(style.LABEL)

    def shows(self) -> object:
        """Return all that it shows. While a timer runs, that changes with every tick."""
        view = self._scene.view
        for effect in view.effects:
            if effect.target == self._side:
                return view.score, view.tick
        return view.score

    def draw(self, canvas: Canvas) -> None:
        view = self._scene.view
        side = self._side
        timers = {effect.kind: effect for effect in view.effects if effect.target == side}
        stake = stakes_of(view, self._scene.series).get(side, "")
        if not (timers or stake):
            return

        # The timers' icons always show. The words show as far as there is room.
        spare = self.rect.width - len(timers) * (_TIMER_ICON + _TIMER_GAP)
        used = 0.0
        stake_width = canvas.width(stake, style.LABEL)
        if stake and stake_width <= spare:
            at = (self._left_of(used, stake_width), self.rect.centre.y)
            canvas.text(stake, at, style.LABEL, canvas.theme.of(side))
            used = stake_width + _TIMER_GAP
        name_widths = {kind: canvas.width(name_of(kind), style.LABEL) + 4 for kind in timers}
        names_fit = used + sum(name_widths.values()) <= spare
        for kind, effect in timers.items():
            width = _TIMER_ICON + (name_widths[kind] if names_fit else 0)
            left = self._left_of(used, width)
            rect = self.rect._replace(left=left, right=left + width)
            share_left = (effect.ends - view.tick) / (effect.ends - effect.starts)
            _draw_timer(canvas, rect, kind, share_left, named=names_fit)
            used += width + _TIMER_GAP

    def _left_of(self, used: float, width: float) -> float:
        """Return the left edge of the next thing in the line, which fills from the score out."""
        if self._side == "left":
            return self.rect.right - used - width
        return self.rect.left + used


def _draw_timer(canvas: Canvas, rect: Rect, kind: str, share_left: float, *, named: bool) -> None:
    """Draw a power-up's icon, over a bar that shows how much of its time is left."""
    colour = colour_of(kind)
    y = rect.centre.y
    if kind in PICKUPS:
        canvas.icon(kind, (rect.left + _TIMER_ICON / 2, y), _TIMER_ICON, colour)
    if named:
        canvas.text(name_of(kind), (rect.right, y), style.LABEL, colour, "right")
    canvas.meter((rect.left, rect.bottom + 1), rect.width, share_left, colour, radius=1)


def score_picture(score: tuple[int, int], least_height: float = 40, grow: float = 0) -> Box:
    """Return a final score, in large lettering. If it may `grow`, so does the lettering."""

    def paint(canvas: Canvas, rect: Rect) -> None:
        x, y = rect.centre
        height = min(rect.height / _LEADING, rect.width / 5)  # two digits a side still fit
        draw_lettering(canvas, "-", (x, y), 0.7 * height, canvas.theme.quiet)
        for side, points in zip(SIDES, score, strict=True):
            at = (x - FORWARD[side] * 0.6 * height, y)
            draw_lettering(canvas, str(points), at, height, canvas.theme.of(side), OTHER[side])

    return Picture(paint, height=_LEADING * least_height, grow=grow)
