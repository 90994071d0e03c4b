"""What the commands that play many matches share: their options, and showing progress."""

import argparse
import sys
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from pong.cli.options import add_players, add_rule, count
from pong.players.roster import make_player
from pong.players.user_code import CodeError
from pong.study.simulation import Entrant, Fixture, Outcome

if TYPE_CHECKING:
    from rich.progress import Progress


def add_series_options(parser: argparse.ArgumentParser, matches: int) -> None:
    add_players(parser, left="normal", right="normal")
    add_rule(parser)
    parser.add_argument(
        "--matches", type=count, default=matches, metavar="N", help=f"default: {matches}"
    )
    add_seed_and_jobs(parser)


def add_seed_and_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--jobs", type=count, metavar="N", help="processes to play in (default: one for each core)"
    )


def entrants(options: argparse.Namespace) -> tuple[Entrant, Entrant]:
    return partial(make_player, options.left), partial(make_player, options.right)


def progress_bar() -> "Progress":
    # Imported here, like the pool below, to keep them out of the game's start-up.
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


def play_all(fixtures: Iterable[Fixture], total: int, jobs: int | None) -> list[Outcome]:
    """The outcomes, in order. After Ctrl-C there are fewer than `total`."""
    from pong.study.pool import WorkerLostError, cores, in_parallel

    outcomes: list[Outcome] = []
    results = in_parallel(Fixture.play, fixtures, min(jobs or cores(), total))
    bar = progress_bar()
    try:
        with bar, closing(results):
            for outcome in bar.track(results, total, description="Playing"):
                outcomes.append(outcome)
    except KeyboardInterrupt:
        print(f"Stopped after {len(outcomes)} of {total} matches.", file=sys.stderr)
    except WorkerLostError:
        raise CodeError("a process that was playing matches crashed or was killed") from None
    return outcomes
