"""Spreading work over processes, in which a user's code can fail in any way and harm nothing else.

The standard pools won't do: one hangs if a worker dies, and the other can't stop a busy one.
"""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from ctypes import Structure, c_bool, c_int
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from pong.players.watchdog import LOADING_SHARE, NOBODY, Watchdog, on_duty

_MOST_WORKERS = 61  # Windows can wait on no more
_SPAWN = multiprocessing.get_context("spawn")  # everywhere, as on Windows and macOS
Job = TypeVar("Job")
Result = TypeVar("Result")


class Death(NamedTuple):
    """In place of a result: the process ended."""

    turn: int  # whose code was running, as the watchdog numbers them
    timed_out: bool
    line: int  # of that code, if it is known
    tick: int
    status: int | None


class Limits(NamedTuple):
    seconds: float  # for one call of a user's code
    strict: bool = False  # slow moves add up, and nothing that the code prints gets out


class _Status(Structure):
    """In shared memory, so that the parent can read it however the process ended."""

    _fields_ = (("turn", c_int), ("timed_out", c_bool), ("line", c_int), ("tick", c_int))


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int, limits: Limits
) -> Generator[tuple[Job, Result | Death], None, None]:
    """Each job with its result, as they come in. Closing this ends every process at once."""
    waiting, crew = iter(jobs), list[_Worker[Job]]()
    try:
        while True:
            idle = [worker for worker in crew if worker.job is None]
            has_room = idle or len(crew) < min(workers, _MOST_WORKERS)
            if has_room and (job := next(waiting, None)) is not None:
                if not idle:
                    with _ctrl_c_held_back():
                        crew.append(_Worker(work, limits))
                (idle or crew)[-1].begin(job)
                continue
            busy = [(worker, worker.job) for worker in crew if worker.job is not None]
            if not busy:
                return
            # With a timeout, as a process that a bot forked can hold a dead worker's pipe open.
            ready = wait([worker.pipe for worker, _ in busy], timeout=0.5)
            for worker, job in busy:
                if worker.pipe in ready or not worker.process.is_alive():
                    result = worker.result()
                    if isinstance(result, Death):
                        crew.remove(worker)
                    yield job, result
    finally:
        for worker in crew:
            worker.stop()


class _Worker(Generic[Job]):
    """The parent's end of one process."""

    def __init__(self, work: Callable[[Job], object], limits: Limits) -> None:
        self.job: Job | None = None
        self._status = _SPAWN.RawValue(_Status, NOBODY)
        self.pipe, far_end = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_serve, args=(work, far_end, self._status, limits))
        self.process.start()
        far_end.close()

    def begin(self, job: Job) -> None:
        self.job = job
        with suppress(ConnectionError):  # it has died, which `result` will find
            self.pipe.send(job)

    def result(self) -> Any:
        self.job, answer = None, None
        with suppress(EOFError, ConnectionError):
            answer = self.pipe.recv() if self.pipe.poll() else None
        if isinstance(answer, Exception):
            raise answer
        if answer is not None:
            return answer
        self.process.join(timeout=1)
        self.stop()
        status, code = self._status, self.process.exitcode
        timed_out = status.timed_out or code == -getattr(signal, "SIGPROF", -256)
        # Whoever else ends a process, as when memory runs out, is nobody's code.
        from_outside = not timed_out and code in (-9, -15)
        return Death(
            NOBODY if from_outside else status.turn, timed_out, status.line, status.tick, code
        )

    def stop(self) -> None:
        _end_group(self.process.pid or 0)
        self.process.kill()
        self.process.join()
        self.pipe.close()


class _SharedWatchdog(Watchdog):
    """It ends the whole process, and leaves word of why."""

    def __init__(self, status: _Status, limits: Limits) -> None:
        super().__init__(limits.seconds, slow_moves_add_up=limits.strict)
        self._status = status
        self._check_in()  # a bot could get in before the thread
        Thread(target=self.watch, args=(self._give_up, self._check_in), daemon=True).start()

    def begin(self, turn: int, path: str, tick: int | None) -> None:
        super().begin(turn, path, tick)
        self._status.turn, self._status.tick = turn, tick or 0

    def end(self) -> None:
        self.turn = self._status.turn = NOBODY

    def _check_in(self) -> None:
        """For a bot stuck in one call to C, such as 9**9**9, in which no other thread can run."""
        parent, seconds = multiprocessing.parent_process(), self.limit * LOADING_SHARE
        if parent and not parent.is_alive():
            _exit()
        if sys.platform == "win32":  # which has no timer of CPU time
            faulthandler.dump_traceback_later(6 * seconds, file=2, exit=True)
        else:
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _give_up(self) -> None:
        self._status.timed_out, self._status.line = True, self.line()
        _exit()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers started meanwhile inherit this, so Ctrl-C can't catch one half started."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # now, as starting it would lift the mask
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], object], pipe: Any, status: _Status, limits: Limits) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that whatever a bot starts ends with it
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or printing could suspend it
    for stream in (0, 1, 2) if limits.strict else (0,):  # this silences C too
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if limits.strict:
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the other cores have work of their own
    sys.breakpointhook = _no_debugger
    on_duty.append(_SharedWatchdog(status, limits))
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            job = pipe.recv()
            try:
                pipe.send(work(job))
            except Exception as error:
                pipe.send(error)
    _exit()


def _no_debugger(*_: object, **__: object) -> NoReturn:
    from bdb import BdbQuit

    raise BdbQuit


def _end_group(leader: int) -> None:
    if sys.platform != "win32" and leader:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for the dead
            os.killpg(leader, signal.SIGKILL)


def _exit() -> NoReturn:
    _end_group(os.getpid())
    os._exit(1)
