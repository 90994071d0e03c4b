"""Stops a user's code that hangs, by a clock that a busy machine can't hurry.

Wall time would blame a bot for the machine's load, and the bot's own CPU time would never catch
one that sleeps. So while a call is overdue a second thread works beside it, and the code is charged
the CPU time of whichever got more: what it used, or what it could have used.
"""

import _thread
import hashlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

NOBODY, RULE = -1, 2  # whose code is running; 0 and 1 are the left's and the right's
LOADING_SHARE = 4  # a file may take this many times the limit to load
TOO_LONG = "it took too long"
_NAP = 0.05  # seconds
_MOVES_TO_RECOVER = 100  # after this many quick moves, a bot has its whole limit again
_BUSYWORK = 4 * 2**20  # bytes to hash, for which Python lets the bot's thread run on


class Stuck(BaseException):
    """Raised inside code that hangs. It is no Exception, so the code is unlikely to catch it."""


class Watchdog:
    def __init__(self, limit: float, *, slow_moves_add_up: bool = False) -> None:
        self.limit, self._refund = limit, limit / _MOVES_TO_RECOVER if slow_moves_add_up else 1e9
        self.turn, self.path, self.watching = NOBODY, "", True
        self._calls, self._rate = 0, 1.0
        self._debts = [0.0, 0.0, 0.0]  # seconds, by turn

    def begin(self, turn: int, path: str, tick: int | None) -> None:
        """Code from this file is about to run. With no tick, it is being loaded."""
        debt = 0.0 if tick is None else self._debts[turn] - self._refund
        self._debts[turn] = debt if debt > 0 else 0.0
        self._calls += 1
        self.path, self._rate = path, 1 / LOADING_SHARE if tick is None else 1.0
        self.turn = turn

    def end(self) -> None:
        self.turn = NOBODY

    def watch(self, on_stuck: Callable[[], object], each_round: Callable[[], object] = int) -> None:
        """Run this on a thread of its own."""
        overdue = False
        while self.watching:
            each_round()
            calls, everyone, mine = self._calls, time.process_time(), time.thread_time()
            if overdue:
                hashlib.sha512(bytes(_BUSYWORK))
            else:
                time.sleep(_NAP)
            mine, turn = time.thread_time() - mine, self.turn
            overdue = turn != NOBODY and calls == self._calls and not _in_debugger()
            # A call that never lets this thread in is seen only as it ends, after a long nap.
            if turn != NOBODY and self._calls - calls <= 2 and not _in_debugger():
                self._debts[turn] += self._rate * max(mine, time.process_time() - everyone - mine)
                if self._debts[turn] > self.limit:
                    on_stuck()

    def line(self) -> int:
        """Where in its own file the code is now, or 0."""
        return next((line for frame, line in _stack() if frame.f_code.co_filename == self.path), 0)


on_duty: list[Watchdog] = []  # the one that watches this process, if any


@contextmanager
def interrupting_after(limit: float) -> Iterator[None]:
    """Meanwhile, a call of a user's code that takes more than `limit` seconds raises `Stuck`."""
    watchdog, main = Watchdog(limit), threading.main_thread()
    if on_duty or threading.current_thread() is not main:
        yield
        return

    def stop(*_: object) -> None:
        if watchdog.turn != NOBODY:
            raise Stuck

    if sys.platform == "win32":
        number, interrupt = signal.SIGBREAK, _thread.interrupt_main
    else:  # a real signal also wakes code that sleeps
        number, interrupt = signal.SIGUSR1, partial(signal.pthread_kill, main.ident or 0)
    before = signal.signal(number, stop)
    thread = threading.Thread(target=watchdog.watch, args=[partial(interrupt, number)], daemon=True)
    on_duty.append(watchdog)
    thread.start()
    try:
        yield
    finally:
        watchdog.watching = False
        on_duty.clear()
        thread.join()
        signal.signal(number, before)


def _stack() -> Iterator[tuple[FrameType, int]]:
    return traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])


def _in_debugger() -> bool:
    return any(frame.f_globals.get("__name__") == "bdb" for frame, _ in _stack())
