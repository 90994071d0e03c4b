"""A watchdog stops a user's code that hangs, by a clock that a busy machine can't hurry.

Wall time would blame a bot for the machine's load, and the bot's own CPU time would never catch
one that sleeps. So while a call is overdue a second thread works beside it, and the code is charged
the CPU time of whichever got more: what it used, or what it could have used.
"""

import _thread
import hashlib
import math
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

# An owner is a number that says whose code is running. 0 is the left bot, and 1 the right bot.
NO_USER_CODE = -1  # only the game's own code is running
RULE = 2  # the user's deflection rule
OWNER_COUNT = 3  # the two bots and the rule

LOADING_SHARE = 4  # a file may take this many times the limit to load
TOO_LONG = "it took too long"
_NAP = 0.05  # seconds between looks, while no call is overdue
_FEW_CALLS = 2  # if more than this begin between two looks, none of them was slow
_MOVES_TO_RECOVER = 100  # after this many quick moves, a bot has its whole limit again
_BUSYWORK = 4 * 2**20  # bytes to hash, for which Python lets the bot's thread run on


class Stuck(BaseException):
    """This is raised inside code that hangs. It is no Exception, so few handlers catch it."""


class Watchdog:
    """A watchdog charges each owner of code for its slow calls, and acts when one owes too much.

    The owners are the left bot, the right bot and the user's deflection rule, each known by a
    number. An owner's debt is the seconds charged to it, and `limit` is the most that it may owe.
    The main thread calls `begin` and `end` around the user's code. Another thread runs `watch`.
    """

    def __init__(self, limit: float, *, slow_moves_add_up: bool = False) -> None:
        self.limit = limit  # seconds
        self.owner = NO_USER_CODE  # whose code is running
        self.path = ""  # of the file whose code ran last
        self.watching = True  # set this to False to end `watch`
        self._calls = 0  # how many have begun
        self._charge_rate = 1.0  # the share of the running call's time that counts
        self._debts = [0.0] * OWNER_COUNT  # the seconds charged to each owner
        # Each new move takes this many seconds off its owner's debt.
        if slow_moves_add_up:
            self._refund_per_move = limit / _MOVES_TO_RECOVER
        else:
            self._refund_per_move = math.inf  # the whole debt, so each move starts afresh

    def begin(self, owner: int, path: str, tick: int | None) -> None:
        """Note that code from this file is about to run. With no tick, it is being loaded."""
        if tick is None:
            self._debts[owner] = 0.0
            self._charge_rate = 1 / LOADING_SHARE  # loading may take several times the limit
        else:
            debt = self._debts[owner] - self._refund_per_move
            self._debts[owner] = debt if debt > 0 else 0.0
            self._charge_rate = 1.0
        self._calls += 1
        self.path = path
        self.owner = owner

    def end(self) -> None:
        """Note that the user's code has returned."""
        self.owner = NO_USER_CODE

    def watch(
        self, on_stuck: Callable[[], object], each_round: Callable[[], object] = lambda: None
    ) -> None:
        """Call `on_stuck` whenever the running code is over its limit. Run this on a thread.

        Each round is a nap or, while a call is overdue, some busywork. The owner is then charged
        the CPU time that its code used in that round, or that the busywork got, whichever is more.
        """
        overdue = False  # whether one call has lasted a whole round
        while self.watching:
            each_round()
            calls_before = self._calls
            process_began = time.process_time()
            thread_began = time.thread_time()
            if overdue:
                hashlib.sha512(bytes(_BUSYWORK))  # to see how much CPU time a thread can get
            else:
                time.sleep(_NAP)
            could_have_used = time.thread_time() - thread_began

            owner = self.owner
            if owner == NO_USER_CODE or _in_debugger():
                overdue = False
                continue
            new_calls = self._calls - calls_before
            overdue = new_calls == 0
            # A call that never lets this thread in is seen only as it ends, after a long nap.
            if new_calls <= _FEW_CALLS:  # with more than a few in one round, none was slow
                used = time.process_time() - process_began - could_have_used
                self._debts[owner] += self._charge_rate * max(could_have_used, used)
                if self._debts[owner] > self.limit:
                    on_stuck()

    def line(self) -> int:
        """Return the line of its own file that the user's code has reached, or 0 if none."""
        for frame, line in _main_stack():
            if frame.f_code.co_filename == self.path:
                return line
        return 0


on_duty: list[Watchdog] = []  # the one that watches this process, if any


@contextmanager
def interrupting_stuck_code(*, after: float) -> Iterator[None]:
    """Within this block, raise `Stuck` in any call of a user's code that passes `after` seconds.

    It does nothing if a watchdog is already on duty, or off the main thread, which gets no signals.
    """
    main_thread = threading.main_thread()
    if on_duty or threading.current_thread() is not main_thread:
        yield
        return
    watchdog = Watchdog(limit=after)

    # The watchdog's thread sends a signal, and this handler then runs inside the code that hangs.
    def raise_stuck(*_: object) -> None:
        if watchdog.owner != NO_USER_CODE:  # the call may have ended since the signal was sent
            raise Stuck

    if sys.platform == "win32":
        stop_signal = signal.SIGBREAK
        send_signal = partial(_thread.interrupt_main, stop_signal)
    else:  # a real signal also wakes code that sleeps
        stop_signal = signal.SIGUSR1
        send_signal = partial(signal.pthread_kill, main_thread.ident or 0, stop_signal)
    old_handler = signal.signal(stop_signal, raise_stuck)
    thread = threading.Thread(target=watchdog.watch, args=[send_signal], daemon=True)
    on_duty.append(watchdog)
    thread.start()
    try:
        yield
    finally:
        watchdog.watching = False
        on_duty.clear()
        thread.join()
        signal.signal(stop_signal, old_handler)


def _main_stack() -> Iterator[tuple[FrameType, int]]:
    """Return each frame that the main thread is in, with its line, from the innermost out."""
    main_id = threading.main_thread().ident or 0
    return traceback.walk_stack(sys._current_frames()[main_id])


def _in_debugger() -> bool:
    """Return whether the main thread is stopped in Python's debugger."""
    return any(frame.f_globals.get("__name__") == "bdb" for frame, _ in _main_stack())
