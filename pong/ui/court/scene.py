"""Draws a match from its views, between one tick and the next."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from pong.content.cast import Rival
from pong.content.palette import mixed, warmed
from pong.court import CENTRE, COURT_HEIGHT, COURT_WIDTH, FORWARD, INDEX, SIDES, Side
from pong.match.events import Event, Returned, Scored, Served
from pong.match.view import BallView, BumperView, View
from pong.physics.capsule import Capsule
from pong.physics.vector import ZERO, Vec2
from pong.physics.world import TICK, TICK_RATE
from pong.play.series import Series
from pong.play.weakness import plays_on
from pong.players.goal_judge import GoalJudge
from pong.ui.court.backdrop import draw_backdrop, draw_zones
from pong.ui.court.faces import Mood
from pong.ui.court.feel import heat_of, is_smash
from pong.ui.court.flourishes import Flourishes
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.pieces import (
    draw_ball,
    draw_brick,
    draw_bumper,
    draw_paddle,
    draw_pickup,
)
from pong.ui.court.trails import Trails
from pong.ui.kit.canvas import Canvas, Kept
from pong.ui.kit.geometry import Point, Rect

_WALL_THICKNESS = 3  # px
_DASH_LENGTH = 16  # px, in the net
_COUNT_HEIGHT = 40  # px
_COUNT_ROOM = 32  # px from the middle of that number to anything else
_COOLING_SECONDS = 1.5  # from the hottest rally back to the arena's own colours


def _is_clear(point: Vec2, room: float, bumpers: Iterable[BumperView]) -> bool:
    """Say whether no bumper comes within `room` px of a point."""
    return all(Capsule(*bumper).clearance(*point) > room for bumper in bumpers)


def _dashes_of_net(bumpers: Sequence[BumperView]) -> list[Vec2]:
    """Return the middle of each dash of the net. It has gaps where the bumpers are."""
    heights = range(_DASH_LENGTH + _DASH_LENGTH // 2, COURT_HEIGHT, 2 * _DASH_LENGTH)
    middles = [Vec2(CENTRE.x, y) for y in heights]
    return [middle for middle in middles if _is_clear(middle, 10, bumpers)]


def place_of_count(view: View) -> Vec2:
    """Return where a countdown's number goes: near the middle, and clear of bumpers and balls."""
    for across in (0, -90, 90, -180, 180):
        for down in (-62, 62, -130, 130, -200, 200):
            place = CENTRE + Vec2(across, down)
            gaps = [(ball.position - place).length - ball.radius for ball in view.balls]
            is_clear_of_balls = all(gap > _COUNT_ROOM for gap in gaps)
            if is_clear_of_balls and _is_clear(place, _COUNT_ROOM, view.bumpers):
                return place
    return CENTRE


class Scene:
    """The picture of one match. Give it each tick with `show`, and draw it at any frame rate.

    A frame is `draw`, then `draw_effects`, then `draw_balls`, which goes in front of everything.
    """

    def __init__(
        self, first: View, names: tuple[str, str] | None, label_seconds: float = 0.9
    ) -> None:
        self.view = first  # the latest tick
        self._before = first  # the tick before it
        self.blend = 1.0  # how far the picture is from the tick before to the latest, 0 to 1
        self.names = names  # with none, there is no scoreboard
        self.series: Series | None = None  # as it stood when this game began
        self.sides: tuple[Side, ...] = SIDES  # whose paddles are drawn
        self.rivals: dict[Side, Rival] = {}
        self.met: Collection[str] = ()  # the kinds of pickup that need no caption
        self.count_in = 0  # the number that is shown before play goes on after a pause
        self.least_heat = 0.0  # the court never cools below this
        self.flourishes = Flourishes(label_seconds)
        self._trails = Trails()
        self._heat = 0.0  # how far the colours have warmed, from 0 to 1
        self._look = first.rules.setup.arena.look
        self._cool_theme = self._look.theme
        self.theme = warmed(self._cool_theme, 0.0)  # it warms as a rally lengthens
        self._last_goal: Scored | None = None
        self._judge = GoalJudge()
        self._shots: dict[int, Returned] = {}  # the last of each ball, by its id
        self._clock = 0.0  # game time, so that pausing and slow motion hold the effects too

        fixed_count = len(first.bumpers) - len(first.bricks)  # the bricks come last in `bumpers`
        self._fixed_bumpers = first.bumpers[:fixed_count]
        self._net = _dashes_of_net(self._fixed_bumpers)
        self._still_parts = Kept()
        self._paddle_pictures = (Kept(), Kept())
        self._net_key = object()  # under which the canvas stores its picture
        self._count_place: Vec2 | None = None  # while a number is shown
        self._obstacles_drawn: object = None  # the bricks and the colour in the stored picture
        self._obstacles_key = object()  # under which the canvas has stored that picture

    def jump_to(self, view: View) -> None:
        """Show this view at once, with no movement from the last."""
        self.view = view
        self._before = view

    def show(self, view: View, events: Sequence[Event] = ()) -> None:
        """Move on by one tick."""
        self._before = self.view
        self.view = view
        self._clock += TICK
        self._trails.follow(view.balls, self._clock)
        self._follow_heat()
        if len(view.bricks) < len(self._before.bricks):
            broken = {brick.shape for brick in self._before.bricks} - set(view.bumpers)
            for shape in broken:
                self.flourishes.shatter(shape, self._clock)
        if self.rivals:  # only their lines depend on the kind of shot
            self._judge.follow(view, events)
        for event in events:
            self.flourishes.notice(event, self._before, self._clock - TICK)
            if isinstance(event, Returned):
                self._shots[event.ball] = event
            elif isinstance(event, Served):
                self._shots.clear()
            elif isinstance(event, Scored):
                self._last_goal = event

    def _follow_heat(self) -> None:
        """Warm the theme a step with each return, and cool it gently, so that it never flashes."""
        cooled = self._heat - TICK / _COOLING_SECONDS
        heat = max(self.least_heat, heat_of(self.view), cooled)
        if heat != self._heat:
            self._heat = heat
            self.theme = warmed(self._cool_theme, round(heat, 2))

    def draw_all(self, canvas: Canvas, *, calm: bool) -> None:
        """Draw a whole frame, for a screen that adds nothing to the court."""
        self.draw(canvas, calm=calm)
        self.draw_effects(canvas, calm=calm)
        self.draw_balls(canvas)

    def draw(self, canvas: Canvas, *, calm: bool) -> None:
        """Draw all but the effects and the balls. `calm` asks for reduced motion."""
        calm = calm or not canvas.has_ornament
        now = self._now
        view = self.view
        count = self._count
        self._count_place = (self._count_place or place_of_count(view)) if count else None
        shake = ZERO if calm else self.flourishes.shake(now)
        takers = self._takers()
        countdown = (count, self._count_place, view.beat, view.receiver)
        causes = (shake, countdown, takers, view.pickups, view.bricks, self.sides, self.names)
        canvas.keep(self._still_parts, causes, lambda: self._draw_still(canvas, shake, takers))
        self._draw_trails(canvas, now, calm=calm)
        self._draw_paddles(canvas, now, calm=calm)

    def draw_effects(self, canvas: Canvas, *, calm: bool) -> None:
        """Draw sparks and labels. Call it after other text, as the labels give way to that."""
        self.flourishes.draw(canvas, self._now, calm=calm or not canvas.has_ornament)

    def draw_balls(self, canvas: Canvas) -> None:
        # A ball that passes through things is drawn hollow, if there is anything to pass through.
        crowded = bool(self.view.bumpers) or len(self.view.balls) > 1
        for ball, centre in self.balls():
            if ball.radius > 2 * self.view.rules.ball_radius:  # one to knock, in a puzzle room
                colour = mixed(canvas.theme.accent, canvas.theme.text, 0.3)
                canvas.circle(centre, ball.radius, colour)
            else:
                hollow = ball.ghost and crowded
                extra = ball.hits_left > 0
                draw_ball(canvas, centre, ball.radius, heavy=ball.heavy, ghost=hollow, extra=extra)

    def balls(self) -> Iterator[tuple[BallView, Point]]:
        """Yield each ball with the point where it is drawn, between the last two ticks."""
        before = {ball.id: ball for ball in self._before.balls}
        for ball in self.view.balls:
            was = before.get(ball.id, ball)
            x = was.x + (ball.x - was.x) * self.blend
            y = was.y + (ball.y - was.y) * self.blend
            yield ball, (x, y)

    @property
    def _now(self) -> float:
        """The game time that the picture shows, between the last two ticks."""
        return self._clock - (1 - self.blend) * TICK

    @property
    def _count(self) -> int:
        """The number that a countdown shows, before a serve or after a pause, or else 0."""
        before_serve = min(self.view.beat, 9) if self.names else 0
        return self.count_in or before_serve

    def _draw_still(self, canvas: Canvas, shake: Vec2, takers: set[Side]) -> None:
        """Draw what seldom changes. All that can change in it must be among `draw`'s causes."""
        with canvas.layer(shift=shake):  # only the scenery shakes, so what is played stays true
            self._draw_scenery(canvas)
        draw_zones(canvas, self.view.goals)
        self._draw_stored_obstacles(canvas)
        if self.names and self.view.beat:
            self._draw_serve(canvas)
        if self._count_place:
            number = str(self._count)
            draw_lettering(canvas, number, self._count_place, _COUNT_HEIGHT, canvas.theme.text)
        for kind, at in self.view.pickups:
            draw_pickup(canvas, kind, at, takers, lit=bool(takers))

    def _draw_scenery(self, canvas: Canvas) -> None:
        """Draw the backdrop and the two walls, and the net if there are two paddles."""
        colour = canvas.theme.line
        draw_backdrop(canvas, self._look.backdrop)
        canvas.box((0, 0, COURT_WIDTH, _WALL_THICKNESS), colour)
        canvas.box((0, COURT_HEIGHT - _WALL_THICKNESS, COURT_WIDTH, COURT_HEIGHT), colour)
        if len(self.sides) > 1:
            # The net is drawn anew only if this changes. It has a gap for the countdown's number.
            key = (self._net_key, colour, self._count_place)
            canvas.stored(key, partial(self._draw_net, canvas))

    def _draw_net(self, canvas: Canvas) -> None:
        """Draw the net, with a gap for any countdown's number."""
        for middle in self._net:
            if not self._count_place or (middle - self._count_place).length > _COUNT_ROOM + 8:
                canvas.box(Rect.around(middle, 4, _DASH_LENGTH), canvas.theme.line)

    def _draw_stored_obstacles(self, canvas: Canvas) -> None:
        """Draw the bumpers and bricks from a stored picture, which is remade when they change."""
        obstacles = (self.view.bricks, canvas.theme.accent)
        if obstacles != self._obstacles_drawn:
            self._obstacles_drawn = obstacles
            self._obstacles_key = object()  # as a key, the bricks themselves would be slow to hash
        canvas.stored(self._obstacles_key, partial(self._draw_obstacles, canvas))

    def _draw_obstacles(self, canvas: Canvas) -> None:
        for bumper in self._fixed_bumpers:
            draw_bumper(canvas, bumper)
        for brick in self.view.bricks:
            draw_brick(canvas, brick)

    def _takers(self) -> set[Side]:
        """Return the sides whose last shot, of a ball in play, could take a pickup."""
        takers = set()
        for ball in self.view.balls:
            returned = self._shots.get(ball.id)
            if returned and self.view.rules.takes_pickups(returned.shot.offset):
                takers.add(returned.side)
        return takers

    def _draw_trails(self, canvas: Canvas, now: float, *, calm: bool) -> None:
        """Draw each ball's glow and its tail, which is bolder after a smash."""
        for ball, centre in self.balls():
            canvas.glow(centre, 2.2 * ball.radius + 12, canvas.theme.of(ball.hitter))
            smashed = ball.id in self._shots and is_smash(self._shots[ball.id])
            self._trails.draw(canvas, ball, centre, now, bold=smashed and not calm)

    def _draw_paddles(self, canvas: Canvas, now: float, *, calm: bool) -> None:
        for index, paddle in enumerate(self.view.paddles):
            if paddle.side not in self.sides or not paddle.length:
                continue
            was = self._before.paddles[index]
            y = was.centre_y + (paddle.centre_y - was.centre_y) * self.blend
            flex = (0, 0) if calm else self.flourishes.flex(paddle.side, now)
            # A user's rule shades the paddle, and has a new hash each time that it is reloaded.
            causes = (paddle, y, flex, hash(self.view.rules.rule))
            draw = partial(self._draw_paddle, canvas, index, y, flex)
            canvas.keep(self._paddle_pictures[index], causes, draw)

    def _draw_paddle(self, canvas: Canvas, index: int, y: float, flex: tuple[float, float]) -> None:
        rules = self.view.rules
        paddle = self.view.paddles[index]
        draw_paddle(
            canvas,
            centre=(paddle.x, y),
            radius=min(paddle.width, paddle.length) / 2,
            length=paddle.length,
            deflection=paddle.deflection,
            colour=canvas.theme.of(paddle.side),
            rule=rules.rule,
            outline=rules.setup.paddles[index].outline,
            forward=paddle.forward,
            flex=flex,
        )

    def _draw_serve(self, canvas: Canvas) -> None:
        """Draw the waiting ball, and an arrow to the side that will receive it."""
        view = self.view
        radius = view.rules.ball_radius
        canvas.glow(CENTRE, 5 * radius, canvas.theme.quiet)
        draw_ball(canvas, CENTRE, radius)
        towards = Vec2(-FORWARD[view.receiver], 0)
        tail = CENTRE + towards * (radius + 16)
        tip = CENTRE + towards * (radius + 70)
        canvas.arrow(tail, tip, canvas.theme.of(view.receiver))

    def mood_of(self, side: Side) -> Mood:
        """Return how a side feels about the last goal: until the next serve, or for a second."""
        goal = self._last_goal
        if goal is None:
            return 0
        if self.view.balls and self.view.tick - goal.tick >= TICK_RATE:
            return 0
        return 1 if goal.side == side else -1

    def speech_of(self, side: Side) -> str:
        """Return what a rival says before a serve: a greeting, or its next line about a goal."""
        rival = self.rivals[side]
        goal = self._last_goal
        if goal is None:
            return rival.lines.hello
        lines = rival.lines.scores if goal.side == side else self._lines_when_beaten(rival)
        if not any(lines):
            return ""
        points = self.view.score[INDEX[goal.side]]
        return lines[(points - 1) % len(lines)]

    def _lines_when_beaten(self, rival: Rival) -> tuple[str, ...]:
        """Return a rival's hints if the last goal was by its weakness, or else its other lines."""
        shot = self._judge.scoring_shot
        if rival.lines.hints and shot and plays_on(rival.skill.weakness, rival.skill.calm, shot):
            return rival.lines.hints
        return rival.lines.concedes
