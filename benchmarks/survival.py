"""How long modelled players last in Survival, and whether aiming pays."""

import argparse
from statistics import fmean, median, quantiles
from typing import NamedTuple

from benchmarks.players import PLAYERS
from pong.court import COURT_HEIGHT
from pong.match.dice import Dice
from pong.physics.maths import atan2
from pong.physics.vector import clamp
from pong.physics.world import TICK, TICK_RATE
from pong.play.survival import survival_match
from pong.play.survival_machine import SurvivalMachine
from pong.players.player import Still
from pong.session.session import Session


class Skill(NamedTuple):
    """How well a modelled person plays. Each error is a standard deviation."""

    reaction: float  # seconds before turning to a new ball, and between two looks at it
    misjudgement: float  # px, for each 500 px that the ball has yet to travel
    unsteadiness: float  # px by which the paddle is off, however near the ball is


SKILLS = {
    "novice": Skill(0.36, 60, 16),
    "middling": Skill(0.28, 42, 10),
    "good": Skill(0.21, 26, 6),
    "flawless": Skill(0.21, 0, 0),
}
_FURTHEST_OFFSET = 0.65  # that a person dares


class Runner:
    """A modelled person who goes by what is on the screen: the next ball, and its ring."""

    def __init__(self, machine, skill, aims, seed):
        self.machine = machine
        self.skill = skill
        self.aims = aims
        self.dice = Dice(seed, "runner")
        self.watched = None
        self.next_look = 0  # a tick
        self.goal = COURT_HEIGHT / 2

    def move(self, view):
        reaction_ticks = self.skill.reaction * TICK_RATE
        sent = self.machine.next_to_return
        if sent is not self.watched:
            self.watched = sent
            self.next_look = view.tick + reaction_ticks
            self.misjudgement = self.dice.normal() * self.skill.misjudgement
            self.unsteadiness = self.dice.normal() * self.skill.unsteadiness
        if sent and view.tick >= self.next_look:
            self.next_look = view.tick + reaction_ticks
            self.goal = self.place_for(sent, view.me)
        return clamp((self.goal - view.me.centre_y) / (view.rules.paddle_speed * TICK), -1, 1)

    def place_for(self, sent, paddle):
        """Return where the paddle should be, by a look at the ball that is a reaction old."""
        ball = sent.ball
        contact_x = paddle.face_x + ball.radius
        seconds = max(0, (contact_x - ball.x) / ball.vx)
        y = folded(ball.y + ball.vy * seconds, ball.radius)
        travel = ball.velocity.length * (seconds + self.skill.reaction)
        y += self.misjudgement * travel / 500
        offset = 0
        if self.aims and sent.ring:
            degrees = atan2(y - sent.ring.centre.y, sent.ring.centre.x - contact_x)
            offset = degrees / (paddle.deflection.cone_degrees / 2)
        offset = clamp(offset, -_FURTHEST_OFFSET, _FURTHEST_OFFSET)
        return y + offset * paddle.length / 2 + self.unsteadiness


def folded(y, radius):
    """Return where a ball is that would be at this height if there were no walls."""
    top = radius
    bottom = COURT_HEIGHT - radius
    if y < top:
        return 2 * top - y
    return 2 * bottom - y if y > bottom else y


def play(seed, make_player):
    """Play one run to its end, and return its machine."""
    match = survival_match(seed)
    machine = SurvivalMachine(match)
    session = Session(match, make_player(machine, seed), Still(), machine)
    while not session.over:
        session.step()
    return machine


def runner(skill, *, aims):
    return lambda machine, seed: Runner(machine, SKILLS[skill], aims, seed)


def yardstick(name):
    """Return a maker of one of the players that the Tour is measured with. They ignore rings."""
    return lambda machine, seed: PLAYERS[name]("left", seed)


def row(name, machines):
    seconds = [machine.ticks / TICK_RATE for machine in machines]
    shortest, *_, longest = quantiles(seconds, n=10, method="inclusive")
    sent = sum(len(machine.timetable) - len(machine.to_send) for machine in machines)
    cells = [
        name,
        f"{median(seconds):.0f} ({shortest:.0f} to {longest:.0f})",
        f"{fmean(machine.is_survived for machine in machines):.0%}",
        f"{median(machine.score for machine in machines):,.0f}",
        f"{median(machine.best_streak for machine in machines):.0f}",
        f"{sent / sum(seconds):.2f}",
        f"{fmean(machine.knocks for machine in machines):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=40, help="for each player")
    runs = parser.parse_args().runs
    players = {}
    for skill in ("novice", "middling", "good"):
        players[f"{skill} aimer"] = runner(skill, aims=True)
        players[f"{skill} blocker"] = runner(skill, aims=False)
    players["flawless aimer"] = runner("flawless", aims=True)
    players["the Tour's good blocker"] = yardstick("good blocker")
    players["still paddle"] = yardstick("still")
    print("| Player | Seconds | Survived | Score | Best streak | Balls a second | Knocks |")
    print("|---|---|---|---|---|---|---|")
    for name, make_player in players.items():
        print(row(name, [play(seed, make_player) for seed in range(runs)]), flush=True)


if __name__ == "__main__":
    main()
