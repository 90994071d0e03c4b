"""Spreading work over the cores, with results that don't depend on how many there are.

The standard pools won't do: one hangs if a worker dies, and the other can't stop a busy one.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

MOST_WORKERS = 61  # Windows can wait on no more

Job = TypeVar("Job")
Result = TypeVar("Result")


class WorkerLostError(Exception):
    """A process ended without an answer."""


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Generator[Result, None, None]:
    """`map`, in order, over other processes. Closing it, or an error, ends them at once."""
    if workers <= 1:
        yield from map(work, jobs)
        return
    context = multiprocessing.get_context("spawn")  # everywhere, as on Windows and macOS
    pipes, processes = [], []
    try:
        with _ctrl_c_held_back():
            for _ in range(min(workers, MOST_WORKERS)):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(work, theirs))
                process.start()
                theirs.close()
                pipes.append(ours)
                processes.append(process)
        for result, error in _answers(pipes, jobs):
            if error:
                raise error
            yield result
    finally:
        for process, pipe in zip(processes, pipes, strict=False):
            process.kill()
            process.join()
            pipe.close()


def _answers(pipes: list[Any], jobs: Iterable[object]) -> Iterator[tuple[Any, Exception | None]]:
    """Keep every worker busy, and hold back each answer until its turn."""
    numbered, idle = enumerate(jobs), pipes.copy()
    busy: dict[Any, int] = {}
    ready: dict[int, tuple[Any, Exception | None]] = {}
    for turn in count():
        while turn not in ready:
            while idle and (job := next(numbered, None)):
                busy[pipe := idle.pop()] = job[0]
                with suppress(OSError):  # a lost worker shows when we read
                    pipe.send(job[1])
            if not busy:
                return
            answered: list[Any] = wait(list(busy))
            for pipe in answered:
                try:
                    ready[busy.pop(pipe)] = pipe.recv()
                except (EOFError, OSError):
                    raise WorkerLostError from None
                idle.append(pipe)
        yield ready.pop(turn)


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


def _serve(work: Callable[[Any], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            job = pipe.recv()
            try:
                pipe.send((work(job), None))
            except Exception as error:
                pipe.send((None, error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
