"""`pong shots`: the deflection as a table.

The "deflection" turns a hit into a shot, by a built-in "model" or by a user's own "rule". The
"offset" is where the ball touches the paddle, from +1 at the top to -1 at the bottom.
"""

import argparse
import csv
import json
import sys

from pong.cli.options import (
    TIME_LIMIT,
    Commands,
    add_command,
    add_json_or_csv,
    add_rule,
    number_from,
    open_store,
)
from pong.content.cast import PaddleFile
from pong.content.catalogue import load_content
from pong.physics.deflection import deflect
from pong.physics.shot import Shot
from pong.physics.vector import Vec2
from pong.players.watchdog import interrupting_stuck_code

_COLUMNS = ("offset", "angle_degrees", "scale", "vx", "vy")
_OFFSETS = [tenths / 10 for tenths in range(10, -11, -1)]  # from the paddle's top to its bottom


def register(commands: Commands) -> None:
    parser = add_command(commands, "shots", "print the shot for each point on the paddle", run)
    add_rule(parser)
    parser.add_argument(
        "--motion",
        type=number_from(-1, 1),
        default=0.0,
        metavar="SHARE",
        help="the paddle's share of its full speed, from -1 to +1 (rising); default: 0",
    )
    add_json_or_csv(parser)


def run(options: argparse.Namespace) -> int:
    """Print the shot that a level ball gets at each offset of the left paddle."""
    settings = open_store(options).current
    paddle = load_content(PaddleFile, settings.paddle.left)
    deflection = paddle.over(settings.deflection)  # its own values, over those of the settings
    incoming = Vec2(-deflection.base_speed, 0)
    with interrupting_stuck_code(after=TIME_LIMIT):
        rule = options.rule.load() if options.rule else None
        shots = [
            deflect(offset, incoming, deflection, motion=options.motion, rule=rule)
            for offset in _OFFSETS
        ]
    rows = [(shot.offset, shot.angle_degrees, shot.scale, *shot.velocity) for shot in shots]
    if options.json:
        print(json.dumps([dict(zip(_COLUMNS, row, strict=True)) for row in rows], indent=2))
    elif options.csv:
        csv.writer(sys.stdout, lineterminator="\n").writerows([_COLUMNS, *rows])
    else:
        how = f"the rule {options.rule.name}" if rule else f"{deflection.model} model"
        if options.motion:
            how += f", motion {options.motion:+g}"
        which = f"The left paddle ({paddle.full_name})"
        print(f"{which}, top first, returning a level ball ({how})\n")
        _print_table(shots)
    return 0


def _print_table(shots: list[Shot]) -> None:
    print(f"{'offset':>6} {'angle':>8} {'scale':>7} {'vx':>10} {'vy':>10} {'speed':>10}")
    for shot in shots:
        print(
            f"{shot.offset:+z6.1f}",
            f"{shot.angle_degrees:+z8.1f}",
            f"{shot.scale:7.2f}",
            f"{shot.velocity.x:10.2f}",
            f"{shot.velocity.y:z10.2f}",
            f"{shot.velocity.length:10.2f}",
        )
