"""What the commands that play many matches share: their options, progress and ending.

A "fixture" is a match that is yet to be played, and an "outcome" is how one went. A "fault" is the
failure of a user's code: a bot, or a "rule" that replaces the paddle's deflection.
"""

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
    number_from,
    open_store,
    overrides_of,
    positive_count,
)
from pong.match.view import View
from pong.players.roster import make_player
from pong.players.watchdog import NO_USER_CODE
from pong.settings.schema import Settings
from pong.settings.values import differences, value_of
from pong.storage.names import escaped
from pong.study.pool import Limits, cores
from pong.study.simulation import Entrant, Fault, Fixture, Outcome, play_fixtures

if TYPE_CHECKING:
    from rich.progress import Progress

_SIGNAL_STATUS = 128  # a shell gives the exit status after a signal as this plus its number


def add_batch_options(parser: argparse.ArgumentParser, matches: int) -> None:
    """Add the options for a batch of matches between two players; `matches` is the default size."""
    add_players(parser, left="normal", right="normal")
    add_rule(parser)
    parser.add_argument(
        "--matches", type=positive_count, default=matches, metavar="N", help=f"default: {matches}"
    )
    add_seed_and_jobs(parser)


def add_seed_and_jobs(parser: argparse.ArgumentParser) -> None:
    """Add --seed, --jobs and --time-limit."""
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--jobs",
        type=positive_count,
        metavar="N",
        help="processes to play in (default: one for each core)",
    )
    parser.add_argument(
        "--time-limit",
        type=number_from(0.1, 3600),
        default=TIME_LIMIT,
        metavar="SECONDS",
        help=f"of CPU time for one move, after which a bot is stuck (default: {TIME_LIMIT:g})",
    )


def entrants(options: argparse.Namespace) -> tuple[Entrant, Entrant]:
    """Return the makers of the players that --left and --right name."""
    return partial(make_player, options.left), partial(make_player, options.right)


def progress_bar() -> "Progress":
    """Return a progress bar on standard error, which shows only in a terminal."""
    # Imported here to keep them out of the game's start-up.
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


class LongRun:
    """Lets a command print the matches that were finished, however the play ends.

    Put the whole command inside `with LongRun()`, which turns a signal to stop into a
    KeyboardInterrupt. Put the play inside `with long_run.playing()`, which catches that.
    """

    def __init__(self) -> None:
        self.status = 0  # the command's exit status; not 0 if the play ended early
        self.cause = ""  # why it ended early, if that needs saying
        self._old_handlers: dict[int, Any] = {}  # by the number of each signal that was taken over

    def __enter__(self) -> Self:
        """Take over the signals that ask a program to stop, except any that is being ignored."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)  # Windows has no SIGHUP
            if number and signal.getsignal(number) != signal.SIG_IGN:
                self._old_handlers[number] = signal.signal(number, self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Catch whatever ends the play early, and note it in `status` and `cause`."""
        try:
            yield
        except KeyboardInterrupt:
            if not self.status:  # a signal's handler has usually set it
                self.status = INTERRUPTED
        except UserCodeError as error:
            self.status = USER_MISTAKE
            self.cause = str(error)
        except OSError as error:  # a worker process died, or a file could not be written
            self.status = USER_MISTAKE if isinstance(error, ChildProcessError) else 1
            self.cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        for number in self._old_handlers:
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not cost the results

    def report_early_end(self, done: int, total: int) -> None:
        """If the play ended early, say why and how far it had got, on standard error."""
        if self.cause:
            print(f"pong: {self.cause}", file=sys.stderr)
        if self.status and not self.failed_at_once(done):
            print(f"Stopped after {done} of {total} matches.", file=sys.stderr)

    def failed_at_once(self, done: int) -> bool:
        """Return whether a user's mistake ended the play with no matches `done` to be shown."""
        return self.status == USER_MISTAKE and done == 0

    def _on_signal(self, number: int, _frame: object) -> None:
        """Note which signal asked the run to stop, and then interrupt the play as Ctrl-C would."""
        if self.status:
            return  # the play is ending already
        self.status = _SIGNAL_STATUS + number
        if number != signal.SIGINT:
            self.cause = f"it got {signal.Signals(number).name}"
        raise KeyboardInterrupt


def play_all(
    long_run: LongRun, fixtures: Iterable[Fixture], total: int, options: argparse.Namespace
) -> list[Outcome | None]:
    """Play the fixtures with a progress bar, and return their outcomes in the same order.

    The play stops at the first failure. The list then stops at the last match that was finished,
    and has None for each earlier one that wasn't.
    """
    numbered = (fixture._replace(number=number) for number, fixture in enumerate(fixtures))
    workers = min(options.jobs or cores(), total)
    results = play_fixtures(numbered, workers, Limits(options.time_limit))
    finished: dict[int, Outcome] = {}  # by the fixture's number
    with long_run.playing(), progress_bar() as bar, closing(results):
        for fixture, outcome in bar.track(results, total, description="Playing"):
            if outcome.faults:
                raise _error_for(outcome.faults[0], fixture, options)
            finished[fixture.number] = outcome
            if outcome.unsaved:  # the OSError from saving its replay
                raise outcome.unsaved
    long_run.report_early_end(len(finished), total)
    if not finished:
        return []
    return [finished.get(number) for number in range(max(finished) + 1)]


def _error_for(fault: Fault, fixture: Fixture, options: argparse.Namespace) -> Exception:
    """Return the error that ends a run because of this fault in a match.

    If a bot or a rule failed in play, the error gives the command that plays that match again.
    """
    if fault.owner == NO_USER_CODE:  # a worker process died, and no bot or rule was to blame
        return ChildProcessError(fault.reason)
    before_any_move = fault.view is None and fault.tick == 0
    if before_any_move and not fault.timed_out:  # its file failed to load, so no match was played
        return UserCodeError(fault.reason)
    players = (options.left, options.right)
    base_settings = open_store(options).current
    command = command_to_repeat(fixture, players, base_settings, options)
    return UserCodeError(describe_fault(fault, fixture.seed, command))


def command_to_repeat(
    fixture: Fixture, players: tuple[str, str], base: Settings, options: argparse.Namespace
) -> str:
    """Return the command line that plays this one match again.

    `base` is the settings that the options alone give. A sweep's fixture, say, differs from them.
    """
    left, right = players
    words = ["pong", "simulate", "--left", left, "--right", right, "--only", str(fixture.seed)]
    if options.settings:
        words += ["--settings", str(options.settings)]
    if options.preset:
        words += ["--preset", options.preset]
    if fixture.rule:
        words += ["--rule", f"{fixture.rule.path}:{fixture.rule.name}"]
    changed_settings = overrides_of(options) | differences(base, fixture.settings)
    for key in changed_settings:
        value = json.dumps(value_of(fixture.settings, key))
        words += ["--set", f"{key}={value}"]
    return shlex.join(words)


def describe_fault(fault: Fault, seed: int, command: str) -> str:
    """Return a report of a failure, with enough in it to find the failure and repeat it."""
    details = fault.traceback.splitlines()
    details.append(f"At tick {fault.tick} of the match with seed {seed}.")
    if fault.view:
        details += _describe_view(fault.view)
    safe_details = [escaped(line) for line in details]
    return "\n".join([fault.reason, *safe_details, f"To repeat it: {command}"])


def _describe_view(view: View) -> list[str]:
    """Return lines that show the match as a bot saw it when it failed."""
    lines = [f"The view: score {view.score}, rally {view.rally}, countdown {view.beat}"]
    for name, paddle in (("me", view.me), ("rival", view.rival)):
        lines.append(f"  {name}: centre_y={paddle.centre_y}, length={paddle.length}")
    if not view.balls:
        lines.append("  balls: () (none during a countdown)")
    lines += [f"  {ball}" for ball in view.balls]
    lines += [f"  {pickup}" for pickup in view.pickups]
    return lines
