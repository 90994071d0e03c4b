"""Short ways to earn things, for the tests of saving. Each stops in the tick that earns it."""

from pathlib import Path

from pong.play.activity import Context
from pong.play.practice import Practice
from pong.settings.store import SettingsStore
from tests.helpers import ball

# A ball that comes level, and is taken in the middle of the paddle, goes back through the ring.
_ROOM = 'kind = "challenge"\npar = 1\nhint = "Level."\n[[feed]]\n[[ring]]\nat = [400, 360]\n'
_DRILL = 'kind = "challenge"\n[[feed]]\n'


def start_the_game():
    return Context(SettingsStore())


def play_until(activity, is_done, paddle_y=lambda: 360):
    for _ in range(120 * 60):
        if is_done():
            return
        activity.match.paddles[0].move_to(paddle_y())
        activity.tick()
    raise AssertionError("it never happened")


def win(game, side="left", loser_has=0):
    """Let one side score the winning point."""
    nearly = game.match.rules.points_to_win - 1
    if side == "left":
        game.match.score = (nearly, loser_has)
        game.match.serve(ball(1275, 200, 480, 0))
    else:
        game.match.score = (loser_has, nearly)
        game.match.serve(ball(5, 200, -480, 0))
    play_until(game, lambda: game.match.winner)
    return game


def open_room(context, name="room"):
    Path(f"{name}.toml").write_text(_ROOM)
    return Practice(context, f"{name}.toml")


def open_drill(context, name="drill"):
    Path(f"{name}.toml").write_text(_DRILL)
    return Practice(context, f"{name}.toml")


def clear_room(room):
    play_until(room, lambda: room.mode.rings_hit)


def finish_drill(drill):
    play_until(drill, lambda: drill.mode.hits == len(drill.mode.feeds))


def aimed(machine):
    """Return where the timetable says that the paddle must be for the next ball."""
    sent = machine.next_to_return
    return sent.delivery.paddle_y if sent else 360


def hit_a_target(survival):
    machine = survival.mode
    hits = machine.hits
    play_until(survival, lambda: machine.hits > hits, lambda: aimed(machine))


def lose_every_life(survival):
    machine = survival.mode
    play_until(survival, lambda: machine.over, lambda: 720 if aimed(machine) < 360 else 0)
