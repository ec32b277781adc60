"""Spread jobs over the machine's cores."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from paperdigest.errors import DigestError
from paperdigest.runtime.batches import cut

Argument = TypeVar("Argument")
Result = TypeVar("Result")

MAX_CORES = 4  # each one costs memory
_BATCHES_A_FORK, _BATCHES_A_SPAWN = 2, 20  # that make a worker worth its start
_work: list[Callable[[Any], Any]] = []  # in a worker: its function, which it gets once


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MAX_CORES)


def spread(
    work: Callable[[Argument], Result],
    jobs: Sequence[Argument],
    batch: int = 1,
    advance: Callable[[int], None] = lambda _: None,
    can_be_pickled: bool = True,
) -> list[Result]:
    """The results, in order."""
    done: dict[int, list[Result]] = {}
    for number, results in as_done(work, jobs, batch, can_be_pickled):
        done[number] = results
        advance(len(results))
    return [result for number in range(len(done)) for result in done[number]]


def as_done(
    work: Callable[[Argument], Result],
    jobs: Sequence[Argument],
    batch: int = 1,
    can_be_pickled: bool = True,
    is_costly: bool = False,
) -> Iterator[tuple[int, list[Result]]]:
    """Each batch's number and results.

    They are started in order, here or by a worker, which goes on while the caller is busy.
    Numerical code runs on one thread, so that the results do not depend on the cores.
    """
    batches = cut(jobs, batch)
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    batches_a_worker = 1 if is_costly else _BATCHES_A_FORK if can_fork else _BATCHES_A_SPAWN
    helpers = min(cores(), len(batches) // batches_a_worker) - 1 if can_fork or can_be_pickled else 0
    with threadpool_limits(1):
        if helpers < 1:
            yield from ((number, list(map(work, each))) for number, each in enumerate(batches))
            return
        pool = ProcessPoolExecutor(
            helpers, multiprocessing.get_context("fork" if can_fork else "spawn"), _start, (work,)
        )
        try:
            gc.freeze()  # as Python's docs advise before a fork, or each process copies all that it looks through
            waiting = deque(enumerate([pool.submit(_run, each) for each in batches]))
            with_workers: deque[tuple[int, Future[list[Result]]]] = deque()
            while waiting or with_workers:
                if with_workers and (with_workers[0][1].done() or not waiting):
                    number, future = with_workers.popleft()
                    yield number, future.result()
                elif waiting[0][1].cancel():
                    number, _ = waiting.popleft()
                    yield number, list(map(work, batches[number]))
                else:
                    with_workers.append(waiting.popleft())
        except BrokenProcessPool:
            raise DigestError("a worker process was killed", "Check that there is enough memory.") from None
        finally:
            pool.shutdown(cancel_futures=True)
            gc.unfreeze()


def _start(work: Callable[[Any], Any]) -> None:
    _work.append(work)
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(jobs: Sequence[Any]) -> list[Any]:
    return list(map(_work[0], jobs))


def _end_with_parent() -> None:
    """A forked worker shares its parent's locks, and must not outlive a build that is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
