"""Spread a pure function over the machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 8
_work: list[Callable[[Any], Any]] = []  # in a worker: its function, which is sent once


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MAX_WORKERS)


def spread(work: Callable[[Job], Result], jobs: Sequence[Job], worth_a_process: int) -> Iterator[Result]:
    """The results, in order. Numerical code runs on one thread, so that they do not depend on the cores."""
    count = min(cores(), len(jobs) // worth_a_process)
    if count < 2:
        with threadpool_limits(1):
            yield from map(work, jobs)
        return
    # Spawned workers inherit no lock, which a forked one would hold on to if the build were killed.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (work,))
    try:
        yield from pool.map(_run, jobs, chunksize=max(worth_a_process // 10, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    _work.append(work)
    threadpool_limits(1)
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(job: Any) -> Any:
    return _work[0](job)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
