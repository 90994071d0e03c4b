"""What the commands that play many matches share: their options, progress and ending."""

import argparse
import json
import shlex
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from pong.blame import UserCodeError
from pong.cli import INTERRUPTED
from pong.cli.options import (
    TIME_LIMIT,
    USER_MISTAKE,
    add_players,
    add_rule,
    count,
    number_from,
    open_store,
    overrides_of,
)
from pong.players.roster import make_player
from pong.players.watchdog import NOBODY
from pong.settings.schema import Settings
from pong.settings.values import differences, value_of
from pong.storage.names import escaped
from pong.study.pool import Limits, cores
from pong.study.simulation import Entrant, Fault, Fixture, Outcome, play_fixtures

if TYPE_CHECKING:
    from rich.progress import Progress


def add_batch_options(parser: argparse.ArgumentParser, matches: int) -> None:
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
    parser.add_argument(
        "--time-limit",
        type=number_from(0.1, 3600),
        default=TIME_LIMIT,
        metavar="SECONDS",
        help=f"of CPU time for one move, after which a bot is stuck (default: {TIME_LIMIT:g})",
    )


def entrants(options: argparse.Namespace) -> tuple[Entrant, Entrant]:
    return partial(make_player, options.left), partial(make_player, options.right)


def progress_bar() -> "Progress":
    # Imported here to keep them out of the game's start-up.
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


class LongRun:
    """However the work inside it ends, the command goes on to print what was finished.

    `status` is then the exit status, and `cause` says why it ended early.
    """

    def __init__(self) -> None:
        self.status, self.cause = 0, ""
        self._handlers: dict[int, Any] = {}

    @contextmanager
    def playing(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.status = self.status or INTERRUPTED
        except UserCodeError as error:
            self.status, self.cause = USER_MISTAKE, str(error)
        except OSError as error:
            self.status = USER_MISTAKE if isinstance(error, ChildProcessError) else 1
            self.cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        for number in self._handlers:
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not cost the results

    def report(self, done: int, total: int) -> None:
        if self.cause:
            print(f"pong: {self.cause}", file=sys.stderr)
        if self.status and (done or self.status != USER_MISTAKE):
            print(f"Stopped after {done} of {total} matches.", file=sys.stderr)

    def __enter__(self) -> Self:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                self._handlers[number] = signal.signal(number, self._stop)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def _stop(self, number: int, _frame: object) -> None:
        if not self.status:
            self.status = 128 + number
            self.cause = "" if number == signal.SIGINT else f"it got {signal.Signals(number).name}"
            raise KeyboardInterrupt


def play_all(
    run: LongRun, fixtures: Iterable[Fixture], total: int, options: argparse.Namespace
) -> list[Outcome | None]:
    """The outcomes in order, with None for each that an early end left unfinished."""
    numbered = (fixture._replace(number=number) for number, fixture in enumerate(fixtures))
    workers, limits = min(options.jobs or cores(), total), Limits(options.time_limit)
    results, done = play_fixtures(numbered, workers, limits), dict[int, Outcome]()
    with run.playing(), progress_bar() as bar, closing(results):
        for fixture, outcome in bar.track(results, total, description="Playing"):
            if outcome.faults:
                raise _failure(fixture, outcome.faults[0], options)
            done[fixture.number] = outcome
            if outcome.unsaved:
                raise outcome.unsaved
    run.report(len(done), total)
    return [done.get(number) for number in range(max(done, default=-1) + 1)]


def _failure(fixture: Fixture, fault: Fault, options: argparse.Namespace) -> Exception:
    if fault.turn == NOBODY:
        return ChildProcessError(fault.reason)
    if not (fault.view or fault.tick or fault.timed_out):  # it never loaded
        return UserCodeError(fault.reason)
    command = repeating(
        fixture, (options.left, options.right), open_store(options).current, options
    )
    return UserCodeError("\n".join([fault.reason, *describe_fault(fault, fixture.seed, command)]))


def repeating(
    fixture: Fixture, players: tuple[str, str], base: Settings, options: argparse.Namespace
) -> str:
    """The command that plays this one match again. `base` is what the options alone give."""
    words = ["pong", "simulate", "--left", players[0], "--right", players[1]]
    words += ["--only", str(fixture.seed)]
    for flag, value in (("--settings", options.settings), ("--preset", options.preset)):
        words += [flag, str(value)] if value else []
    words += ["--rule", f"{fixture.rule.path}:{fixture.rule.name}"] if fixture.rule else []
    for key in overrides_of(options) | differences(base, fixture.settings):
        words += ["--set", f"{key}={json.dumps(value_of(fixture.settings, key))}"]
    return shlex.join(words)


def describe_fault(fault: Fault, seed: int, command: str) -> list[str]:
    """Enough to find a failure and repeat it."""
    lines = [*fault.traceback.splitlines(), f"At tick {fault.tick} of the match with seed {seed}."]
    if view := fault.view:
        lines.append(f"The view: score {view.score}, rally {view.rally}, countdown {view.beat}")
        for name, paddle in (("me", view.me), ("rival", view.rival)):
            lines.append(f"  {name}: centre_y={paddle.centre_y}, length={paddle.length}")
        lines += [f"  {ball}" for ball in view.balls] or ["  balls: () (none during a countdown)"]
        lines += [f"  {pickup}" for pickup in view.pickups]
    return [*map(escaped, lines), f"To repeat it: {command}"]
