"""Spreading work over the cores, with results that don't depend on how many there are."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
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
        on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_IGN)  # workers are born ignoring it
        try:
            waiting = deque(pool.submit(work, job) for job in islice(jobs, workers * _AHEAD))
        finally:
            signal.signal(signal.SIGINT, on_ctrl_c)
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(work, job) for job in islice(jobs, 1))
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows doesn't hand that down
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
