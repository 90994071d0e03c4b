"""What Survival draws on the court: the rings, the streak, the machine, and each hit and miss."""

from collections.abc import Iterator

from pong.content.palette import Colour, Theme, faded, mixed
from pong.court import CENTRE
from pong.physics.vector import Vec2, between, clamp
from pong.physics.world import TICK_RATE
from pong.play.survival_machine import BULL, MOST_MULTIPLIER, Moment, Sent, SurvivalMachine
from pong.play.timetable import Ring
from pong.ui.court.backdrop import GOLD
from pong.ui.court.lettering import draw_lettering
from pong.ui.court.scene import Scene
from pong.ui.court.targets import draw_machine
from pong.ui.kit import style
from pong.ui.kit.canvas import Canvas

_MOMENT_TICKS = 0.7 * TICK_RATE  # for which a hit or a miss is shown
_GLIDE_TICKS = 0.4 * TICK_RATE  # that the machine takes to get to its next place
_STREAK_AT = Vec2(880, CENTRE.y)  # which is beyond every ring
_PIP_STEP = 26  # px, in the row beneath the streak
_WORDS = style.Style(30, "bold")


def draw_course(canvas: Canvas, machine: SurvivalMachine) -> None:
    """Draw what lies beneath the balls: the streak, the machine and the rings."""
    _draw_streak(canvas, machine)
    _draw_gliding_machine(canvas, machine)
    next_to_return = machine.next_to_return
    coming = [sent for sent in machine.in_play.values() if sent.is_coming]
    for sent in machine.in_play.values():
        if sent.ring is None or sent in coming[2:]:  # more would only be in the way
            continue
        colour = _colour_of(sent, canvas.theme)
        if sent is next_to_return:
            draw_ring(canvas, sent.ring, colour)
        elif sent.is_returned:
            canvas.circle(*sent.ring, faded(colour, 0.7), outline=3)
        else:
            canvas.circle(*sent.ring, faded(colour, 0.3), outline=2)


def draw_ring(canvas: Canvas, ring: Ring, colour: Colour) -> None:
    """Draw the ring to aim at, with its bull's-eye."""
    canvas.rimmed(ring.centre, ring.centre, ring.radius, colour, rim=5)
    canvas.circle(ring.centre, BULL * ring.radius, faded(colour, 0.55))


def draw_marks(canvas: Canvas, machine: SurvivalMachine, scene: Scene, *, calm: bool) -> None:
    """Give each ball a collar in its ring's colour, and show the latest hits and misses."""
    next_to_return = machine.next_to_return
    for ball, centre in scene.balls():
        sent = machine.in_play.get(ball.id)
        if sent is None:
            continue
        if sent.is_loose:
            _draw_dotted_collar(canvas, Vec2(*centre), ball.radius + 10)
        elif sent.ring:
            width = 6 if sent is next_to_return else 2
            colour = _colour_of(sent, canvas.theme)
            canvas.circle(centre, ball.radius + 4 + width, colour, outline=width)
    for moment, age in _recent(machine):
        _draw_moment(canvas, moment, age, calm=calm)


def _colour_of(sent: Sent, theme: Theme) -> Colour:
    """Return the colour that pairs a ball with its ring. Neighbours never share one."""
    colours = (theme.good, theme.right, theme.left)
    return colours[(sent.ball.id - 1) % len(colours)]


def _draw_dotted_collar(canvas: Canvas, centre: Vec2, radius: float) -> None:
    for degrees in range(0, 360, 45):
        canvas.circle(centre + Vec2(radius, 0).rotated(degrees), 2.5, canvas.theme.quiet)


def _draw_streak(canvas: Canvas, machine: SurvivalMachine) -> None:
    """Draw the streak large and dim on the floor, over a pip for each step of the multiplier."""
    if not machine.streak:
        return
    theme = canvas.theme
    colour = GOLD if machine.multiplier == MOST_MULTIPLIER else theme.text
    dim = mixed(theme.court, colour, 0.15 + 0.025 * machine.multiplier)
    draw_lettering(canvas, str(machine.streak), _STREAK_AT, height=130, colour=dim)
    for step in range(MOST_MULTIPLIER):
        at = _STREAK_AT + Vec2((step - MOST_MULTIPLIER / 2) * _PIP_STEP, 108)
        is_reached = step < machine.multiplier
        canvas.capsule(at, at + Vec2(14, 0), 3, dim if is_reached else faded(dim, 0.3))


def _draw_gliding_machine(canvas: Canvas, machine: SurvivalMachine) -> None:
    """Draw the machine on its way from where it sent the last ball to where it sends the next."""
    sent_count = len(machine.timetable) - len(machine.to_send)
    last = machine.timetable[max(0, sent_count - 1)]
    coming = machine.to_send[0] if machine.to_send else last
    share = clamp((machine.ticks - last.tick) / _GLIDE_TICKS, 0, 1)
    start = between(last.course.start, coming.course.start, share)
    velocity = between(last.course.velocity, coming.course.velocity, share)
    draw_machine(canvas, start, velocity)


def _recent(machine: SurvivalMachine) -> Iterator[tuple[Moment, float]]:
    """Yield each moment that is still shown, the newest first, with its age from 0 to 1."""
    for moment in reversed(machine.moments):
        age = (machine.ticks - moment.tick) / _MOMENT_TICKS
        if age >= 1:
            return
        yield moment, age


def _draw_moment(canvas: Canvas, moment: Moment, age: float, *, calm: bool) -> None:
    """Draw a ring that bursts with its points, or one that was missed as it shrinks away."""
    if moment.kind == "lost life":  # which the scene shows, as it does any goal
        return
    theme = canvas.theme
    centre, radius = moment.place
    movement = 0 if calm else age
    if moment.kind == "missed ring":
        colour = theme.bad
        radius *= 1 - 0.6 * movement
        words = "streak lost" if moment.streak > 1 else ""
    else:
        colour = GOLD if moment.kind == "bull" else theme.text
        radius *= 1 + 0.4 * movement
        words = f"+{moment.points}"
    canvas.circle(centre, radius, faded(colour, (1 - age) * (1 - age)), outline=4)
    at = centre - Vec2(0, 24 * movement)
    canvas.text(words, at, _WORDS, faded(colour, 1 - age * age), "centre", gives_way=True)
