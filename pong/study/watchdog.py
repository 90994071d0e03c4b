"""Ends a process whose bot hangs, by a clock that a busy machine can't hurry.

Wall time would blame a bot for the machine's load, and the bot's own CPU time would never catch
one that sleeps. So while a move is overdue a second thread works beside it, and the bot is charged
the CPU time of whichever got more: what it used, or what it could have used.
"""

import faulthandler
import hashlib
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from ctypes import Structure, c_bool, c_int
from typing import NoReturn

NOBODY = -1
LOADING_SHARE = 4  # a file may take this many times the limit to load
_NAP = 0.05  # seconds
_MOVES_TO_RECOVER = 100  # after this many quick moves, a bot has its whole limit again
_BUSYWORK = 4 * 2**20  # bytes to hash, for which Python lets the bot's thread run on


class Status(Structure):
    """In shared memory, so that the parent can read it however the process ended."""

    _fields_ = (("turn", c_int), ("timed_out", c_bool), ("line", c_int))


class Watchdog:
    def __init__(self, status: Status, limit: float) -> None:
        self.status, self._limit = status, limit
        self._calls, self._path, self._rate = 0, "", 1.0
        self._debts = [0.0, 0.0]  # seconds, for each side
        _end_unless_called_again(limit * LOADING_SHARE)  # a bot could get in before the thread
        threading.Thread(target=self._watch, daemon=True).start()

    def begin(self, side: int, path: str, *, loading: bool = False) -> None:
        """The code of the bot on this side, from this file, is about to run."""
        debt = 0.0 if loading else self._debts[side] - self._limit / _MOVES_TO_RECOVER
        self._debts[side] = debt if debt > 0 else 0.0
        self._calls += 1
        self._path, self._rate = path, 1 / LOADING_SHARE if loading else 1.0
        self.status.turn = side

    def end(self) -> None:
        self.status.turn = NOBODY

    def _watch(self) -> None:
        parent, busywork, overdue = multiprocessing.parent_process(), bytes(_BUSYWORK), False
        while parent and parent.is_alive():
            _end_unless_called_again(self._limit * LOADING_SHARE)
            calls, everyone, mine = self._calls, time.process_time(), time.thread_time()
            if overdue:
                hashlib.sha512(busywork)
            else:
                time.sleep(_NAP)
            mine, side = time.thread_time() - mine, self.status.turn
            overdue = side != NOBODY and calls == self._calls
            # A call that never lets this thread in is seen only as it ends, after a long nap.
            if side != NOBODY and self._calls - calls <= 2:
                self._debts[side] += self._rate * max(mine, time.process_time() - everyone - mine)
                if self._debts[side] > self._limit:
                    self.status.timed_out, self.status.line = True, self._line()
                    break
        _exit()

    def _line(self) -> int:
        """Where in its own file the bot is now, or 0."""
        stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        return next((line for frame, line in stack if frame.f_code.co_filename == self._path), 0)


def _end_unless_called_again(seconds: float) -> None:
    """For a bot stuck in one call to C, such as 9**9**9, during which no other thread can run."""
    if sys.platform == "win32":  # which has no timer of CPU time
        faulthandler.dump_traceback_later(6 * seconds, file=2, exit=True)
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)


def start_group() -> None:
    """From now on, `end_group` with this process's id also ends whatever it has started."""
    if sys.platform != "win32":
        os.setpgid(0, 0)


def end_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for the dead
            os.killpg(leader, signal.SIGKILL)


def _exit() -> NoReturn:
    end_group(os.getpid())
    os._exit(1)
