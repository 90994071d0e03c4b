"""Spreading work over the cores, with results that don't depend on how many there are."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from threading import Thread
from typing import TypeVar

MOST_WORKERS = 61  # Windows can wait on no more
_AHEAD = 8  # jobs handed out for each worker, so that one long job holds nobody up

Job = TypeVar("Job")
Result = TypeVar("Result")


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
    workers, jobs = min(workers, MOST_WORKERS), iter(jobs)
    others = set(multiprocessing.active_children())
    # Spawned everywhere, so that what works here works on Windows and macOS.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        with _ctrl_c_held_back():
            waiting = deque(pool.submit(work, job) for job in islice(jobs, workers * _AHEAD))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(work, job) for job in islice(jobs, 1))
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers started meanwhile inherit this, so Ctrl-C can't catch one half started."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
