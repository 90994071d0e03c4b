"""What is kept of a network match: its result, or what is needed to find a mismatch."""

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
    """Write the report, and say in a sentence where it is."""
    report = {
        "game": __version__,
        "python": platform.python_version(),
        "platform": platform.platform(),
        "side": peer.lobby.side,
        "rules": rule_values(peer.settings),
        "gear": rollback.confirmed.rules.setup.as_data(),
        "seed": rollback.confirmed.seed,
        "moves": {
            peer.lobby.side: list(rollback.mine),
            OTHER[peer.lobby.side]: list(rollback.theirs),
        },
        "checksums": rollback.checksums,
        "rival_checksum": {peer.link.rival.checked: peer.link.rival.checksum.hex()},
        "states": {view.tick: repr(view) for view in rollback.checked},
    }
    path = (
        data_folder() / "mismatches" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{peer.lobby.side}.json"
    )
    try:
        path = write_new(path, json.dumps(report))
    except OSError as error:
        return f"The details could not be saved to {path} ({error.strerror})."
    return f"The details are in {path}"
