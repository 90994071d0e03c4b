"""The checksums of whole matches, which must be the same on every machine."""

from pong import Computer, Match, Settings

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
}


def fingerprint(name):
    short = {"match.points_to_win": 3, "match.overtime_seconds": 20}
    match = Match(Settings().replace(short | MATCHES[name]), seed=1)
    left, right = Computer("expert", "left", 1), Computer("normal", "right", 1)
    while match.winner is None:
        match.step(left.move(match), right.move(match))
    return match.checksum()


if __name__ == "__main__":
    for each in MATCHES:
        print(fingerprint(each), each)
