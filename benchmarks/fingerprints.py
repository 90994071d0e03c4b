"""The checksums of whole matches, which must be the same on every machine."""

from datetime import date
from hashlib import blake2b
from pathlib import Path

from pong import Computer, Match, Settings
from pong.play.survival import survival_match
from pong.play.survival_machine import SurvivalMachine
from pong.play.today import seed_of

CONTENT = Path(__file__).resolve().parents[1] / "tests" / "fingerprint_content"
SHORT = {"match.points_to_win": 3, "match.overtime_seconds": 20}
# Each match's name, and the settings that it changes.
MATCHES = {
    "vector open": {},
    "vector pinball": {"match.arena": "pinball", "power_ups.every_seconds": 2},
    "shaped gates": {
        "match.arena": "gates",
        "deflection.angle_curve": [0, 0.2, 1],
        "deflection.scale_curve": [0.2, 1, 0.6],
        "deflection.motion_degrees": 15,
    },
    "linear pillars": {"deflection.model": "linear", "match.arena": "pillars"},
    "segments gates": {"deflection.model": "segments", "match.arena": "gates"},
    "mirror pinball": {"deflection.model": "mirror", "match.arena": "pinball"},
    "rival brickyard": {
        "match.arena": str(CONTENT / "brickyard.toml"),
        "match.points_to_win": 11,  # as a goal here is worth up to three
        "paddle.left": str(CONTENT / "sickle.toml"),
        "paddle.right": str(CONTENT / "plank.toml"),
    },
}
# Who plays on the right, where it is not the normal level.
RIVALS = {"rival brickyard": str(CONTENT / "mason.toml")}


def fingerprint(name):
    """Play the match of this name to its end, and return its checksum."""
    match = Match(Settings().replace(SHORT | MATCHES[name]), seed=1)
    left = Computer("expert", "left", seed=1)
    right = Computer(RIVALS.get(name, "normal"), "right", seed=1)
    while match.winner is None:
        match.step(left.move(match), right.move(match))
    return match.checksum()


def fingerprint_of_a_day():
    """Play the run of 2026-03-14 to its end, and return a checksum of all its balls and hits."""
    match = survival_match(seed_of(date(2026, 3, 14)))
    machine = SurvivalMachine(match)
    while not machine.over:
        move = 0
        if sent := machine.next_to_return:
            move = (sent.delivery.paddle_y - match.paddles[0].centre_y) / 10
        machine.follow(match, match.step(move, 0))
    whole_run = repr((machine.timetable, machine.moments))
    return blake2b(whole_run.encode(), digest_size=8).hexdigest()


if __name__ == "__main__":
    for each in MATCHES:
        print(fingerprint(each), each)
