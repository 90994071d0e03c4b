"""What is kept of a network match: its result, or what is needed to find a mismatch.

A "mismatch" is two machines with different checksums for one tick. A `Rollback` is one machine's
copy of the match, and its `confirmed` state rests on no guess at the rival's moves.
"""

import json
import platform
import time
from typing import Any

from pong.court import OTHER
from pong.net.peer import Peer
from pong.net.rollback import Rollback
from pong.settings.values import rule_values
from pong.storage.files import data_folder, write_new
from pong.version import __version__


def result_of(rollback: Rollback) -> dict[str, Any]:
    """Return the confirmed outcome of a match, as `--json` prints it."""
    match = rollback.confirmed
    return {
        "winner": match.winner,
        "score": list(match.score),
        "ticks": match.tick,
        "checksum": match.checksum(),
        "rollbacks": rollback.rollbacks,
        "stalled_ticks": rollback.stalled_ticks,
    }


def save_mismatch(peer: Peer, rollback: Rollback) -> str:
    """Save this end's account of a mismatch, and return a sentence that says where it is."""
    side = peer.lobby.side
    rival_status = peer.link.rival  # its `checked` is the tick of its checksum
    report = {
        "game": __version__,
        "python": platform.python_version(),
        "platform": platform.platform(),
        "side": side,
        "rules": rule_values(peer.settings),
        "gear": rollback.confirmed.rules.setup.as_data(),  # the paddles and the arena
        "seed": rollback.confirmed.seed,
        "moves": {side: list(rollback.mine), OTHER[side]: list(rollback.theirs)},
        "checksums": rollback.checksums,
        "rival_checksum": {rival_status.checked: rival_status.checksum.hex()},
        "states": {view.tick: repr(view) for view in rollback.checked_views},
    }
    when = time.strftime("%Y-%m-%d-%H%M%S")
    path = data_folder() / "mismatches" / f"{when}-{side}.json"
    try:
        path = write_new(path, json.dumps(report))
    except OSError as error:
        return f"The details could not be saved to {path} ({error.strerror})."
    return f"The details are in {path}"
