"""Spreads jobs over worker processes, where a user's code can fail and harm nothing else.

The standard pools won't do: `multiprocessing.Pool` hangs if a worker dies, and
`ProcessPoolExecutor` can't stop a busy one.

The parent's side comes first: `in_parallel`, `_Pool` and `_Worker`. From `_serve` on is what runs
inside a worker process.

A user's code is a bot or a deflection rule. Its "owner" says which: the index of the bot's side,
RULE, or NO_USER_CODE. A worker keeps that, and the tick, in shared memory: its "whereabouts".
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

from pong.players.watchdog import LOADING_SHARE, NO_USER_CODE, Watchdog, on_duty

_MOST_WORKERS = 61  # Windows can wait on no more
_SPAWN = multiprocessing.get_context("spawn")  # on Linux too, so that every system acts alike
_POLL_SECONDS = 0.5  # how often to look for a worker that has died
_KILLED_STATUSES = (-9, -15)  # the exit statuses after SIGKILL and SIGTERM
_WALL_TIME_MARGIN = 6  # wall time that is allowed for each second of CPU time, on Windows
_STDIN = 0
_STDOUT = 1
_STDERR = 2

Job = TypeVar("Job")
Result = TypeVar("Result")


class Death(NamedTuple):
    """What a job gives in place of a result, if its process ended first."""

    owner: int  # whose code was running: the index of a bot's side, RULE or NO_USER_CODE
    timed_out: bool
    line: int  # the line of that code, or 0 if it isn't known
    tick: int  # the tick of the match
    status: int | None  # the process's exit status


class Limits(NamedTuple):
    """What a user's code is allowed to do in a worker process."""

    seconds: float  # for one call of a user's code
    strict: bool = False  # slow moves add up, and nothing that the code prints gets out


class _Whereabouts(Structure):
    """What a worker is running now. The fields are those of `Death`.

    It lives in shared memory, so that the parent can read it however the process ended.
    """

    _fields_ = (("owner", c_int), ("timed_out", c_bool), ("line", c_int), ("tick", c_int))


def cores() -> int:
    """Return the number of processor cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int, limits: Limits
) -> Generator[tuple[Job, Result | Death], None, None]:
    """Run `work(job)` for every job, in up to `workers` processes, and yield (job, result).

    Results come in the order in which they finish. If a job's process dies or hangs, its result is
    a `Death`, and the other jobs go on. An exception that `work` raises is raised here.
    Closing the generator ends every process at once.

    `limits` says how long a call of a user's code may take before it counts as hanging.
    No job or result may be None, which stands for "no job" and for "no answer".
    """
    waiting = iter(jobs)
    pool = _Pool(work, min(workers, _MOST_WORKERS), limits)
    try:
        pool.hand_out(waiting)
        while pool.is_busy():
            yield from pool.collect_results()
            pool.hand_out(waiting)
    finally:
        pool.stop()


class _Pool(Generic[Job, Result]):
    """The workers of one `in_parallel`. Each is started only when there is a job for it."""

    def __init__(self, work: Callable[[Job], Result], most_workers: int, limits: Limits) -> None:
        self._work = work
        self._most_workers = most_workers
        self._limits = limits
        self._workers: list[_Worker[Job]] = []

    def is_busy(self) -> bool:
        return bool(self._busy_workers())

    def hand_out(self, waiting: Iterator[Job]) -> None:
        """Start jobs until the pool is full or none is left.

        A job is taken only once it can start, as the caller may choose it by the results so far.
        """
        while len(self._busy_workers()) < self._most_workers:
            job = next(waiting, None)
            if job is None:
                return
            self._idle_worker().begin(job)

    def collect_results(self) -> Iterator[tuple[Job, Result | Death]]:
        """Wait a short while, then yield (job, result) for each worker that answered or died."""
        # A death usually closes the pipe, which ends the wait. But a process that a bot forked can
        # hold the pipe open, so the wait has a timeout and each process is looked at too.
        pipes = [worker.pipe for worker in self._busy_workers()]
        ready_pipes = wait(pipes, timeout=_POLL_SECONDS)
        for worker in self._busy_workers():
            if worker.pipe in ready_pipes or not worker.process.is_alive():
                job, result = worker.finish()
                if isinstance(result, Death):
                    self._workers.remove(worker)
                yield job, result

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _busy_workers(self) -> "list[_Worker[Job]]":
        return [worker for worker in self._workers if worker.job is not None]

    def _idle_worker(self) -> "_Worker[Job]":
        """Return a worker that has no job, and start a new one if need be."""
        for worker in reversed(self._workers):
            if worker.job is None:
                return worker
        with _ctrl_c_held_back():  # until the worker is in the list, where `stop` will find it
            new_worker = _Worker(self._work, self._limits)
            self._workers.append(new_worker)
        return new_worker


class _Worker(Generic[Job]):
    """The parent's handle on one worker process. Jobs go down its pipe, and answers come back."""

    def __init__(self, work: Callable[[Job], object], limits: Limits) -> None:
        self.job: Job | None = None  # None while it is idle
        self._whereabouts = _SPAWN.RawValue(_Whereabouts, NO_USER_CODE)
        self.pipe, far_end = _SPAWN.Pipe()
        arguments = (work, far_end, self._whereabouts, limits)
        self.process = _SPAWN.Process(target=_serve, args=arguments)
        self.process.start()
        far_end.close()

    def begin(self, job: Job) -> None:
        self.job = job
        with suppress(ConnectionError):  # the process has died, which `finish` will find
            self.pipe.send(job)

    def finish(self) -> tuple[Job, Any]:
        """Return the job with its result, or with a `Death`. Raises whatever the work raised."""
        job = self.job
        assert job is not None
        self.job = None
        answer = self._read_answer()
        if isinstance(answer, Exception):
            raise answer
        if answer is not None:
            return job, answer
        self.process.join(timeout=1)  # let it end by itself, so that the exit status is its own
        self.stop()
        return job, self._cause_of_death()

    def stop(self) -> None:
        """Kill the process, and every process that it started."""
        if self.process.pid:
            _kill_group(self.process.pid)
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def _read_answer(self) -> object:
        """Return what the process sent back, or None if it died without answering."""
        with suppress(EOFError, ConnectionError):
            if self.pipe.poll():
                return self.pipe.recv()
        return None

    def _cause_of_death(self) -> Death:
        """Return why the process ended, from its exit status and what it was last running."""
        last_seen = self._whereabouts
        status = self.process.exitcode
        ended_by_cpu_timer = sys.platform != "win32" and status == -signal.SIGPROF
        timed_out = last_seen.timed_out or ended_by_cpu_timer
        owner = last_seen.owner
        if not timed_out and status in _KILLED_STATUSES:
            owner = NO_USER_CODE  # it was killed from outside, as when memory runs out
        return Death(owner, timed_out, last_seen.line, last_seen.tick, status)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Put off Ctrl-C until the block ends.

    A worker that is started in the block inherits this, so Ctrl-C can't catch it half started.
    """
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # now, as starting it later would let Ctrl-C through
        blocked_before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked_before)


def _serve(
    work: Callable[[Any], object], pipe: Any, whereabouts: _Whereabouts, limits: Limits
) -> None:
    """Run a worker process: answer each job from the pipe with its result or its exception."""
    _detach_from_terminal()
    if limits.strict:  # as in a tournament, where nothing that a bot prints may be shown
        _silence_output()
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the other cores have work of their own
    sys.breakpointhook = _refuse_debugger
    # Each call of a user's code is timed by the watchdog in this list.
    on_duty.append(_WorkerWatchdog(whereabouts, limits))
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            job = pipe.recv()
            try:
                pipe.send(work(job))
            except Exception as error:
                pipe.send(error)
    _exit_worker()


def _detach_from_terminal() -> None:
    """Keep the keyboard from this process, and make it the leader of its own process group."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that whatever a bot starts can be killed with it
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or printing could suspend it
    _point_at_nothing(_STDIN)


def _silence_output() -> None:
    """Throw away all that this process prints, from Python or from C."""
    _point_at_nothing(_STDOUT)
    _point_at_nothing(_STDERR)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115


def _point_at_nothing(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)


def _refuse_debugger(*_: object, **__: object) -> NoReturn:
    """Stand in for `breakpoint()`, since a worker has no keyboard."""
    from bdb import BdbQuit

    raise BdbQuit


class _WorkerWatchdog(Watchdog):
    """A watchdog that ends its whole process if code hangs, and leaves word for the parent."""

    def __init__(self, whereabouts: _Whereabouts, limits: Limits) -> None:
        super().__init__(limits.seconds, slow_moves_add_up=limits.strict)
        self._whereabouts = whereabouts
        self._check_in()  # now, as a bot could hang before the thread first runs
        Thread(target=self.watch, args=(self._give_up, self._check_in), daemon=True).start()

    def begin(self, owner: int, path: str, tick: int | None) -> None:
        super().begin(owner, path, tick)
        self._whereabouts.owner = owner
        self._whereabouts.tick = tick or 0

    def end(self) -> None:
        self.owner = NO_USER_CODE
        self._whereabouts.owner = NO_USER_CODE

    def _check_in(self) -> None:
        """Exit if the parent has died. Otherwise restart a timer that would end this process.

        The timer catches a bot that is stuck in one call to C, such as 9**9**9. No other thread
        can run during such a call, so the check-ins stop and the timer runs out.
        """
        parent = multiprocessing.parent_process()
        if parent and not parent.is_alive():
            _exit_worker()
        seconds = self.limit * LOADING_SHARE  # the longest allowed, which is for loading a bot
        if sys.platform == "win32":  # which has no timer of CPU time
            faulthandler.dump_traceback_later(_WALL_TIME_MARGIN * seconds, file=_STDERR, exit=True)
        else:
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _give_up(self) -> None:
        self._whereabouts.line = self.line()
        self._whereabouts.timed_out = True
        _exit_worker()


def _exit_worker() -> NoReturn:
    """End this process at once, and every process that it started."""
    _kill_group(os.getpid())
    os._exit(1)


def _kill_group(leader: int) -> None:
    """Kill the process group that this process id leads. Windows has no such groups."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for the dead
            os.killpg(leader, signal.SIGKILL)
