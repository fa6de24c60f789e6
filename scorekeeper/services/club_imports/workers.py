"""Shares work between processes. They import this module before Django is set up."""

import gc
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from typing import TypeVar

import django

Job = TypeVar("Job")
Done = TypeVar("Done")


def in_parallel(work: Callable[[Job], Done], jobs: Iterable[Job], processes: int) -> Iterator[Done]:
    """Like `map`, for the main thread. The executor's own would take every job into memory first."""
    waiting = deque[Future[Done]]()
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _start)
    try:
        for job in jobs:
            # A job that fails to pickle in the pool's own thread can leave `shutdown` waiting for ever.
            pickled = pickle.dumps(job)
            with _deaf():
                waiting.append(pool.submit(_do, work, pickled))
            if len(waiting) > 2 * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise OSError("A process of the import was stopped, perhaps for lack of memory.") from None
    finally:
        with _deaf():
            pool.shutdown(cancel_futures=True)


def collect_seldom() -> None:
    """By default a fifth of an import's time would go into searching its fresh rows for garbage."""
    gc.set_threshold(100_000)


@contextmanager
def _deaf() -> Iterator[None]:
    """Ctrl+C would leave a pool that is starting or stopping half done, and the command hanging."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _do(work: Callable[[Job], Done], pickled: bytes) -> Done:
    return work(pickle.loads(pickled))


def _start() -> None:
    # Ctrl+C reaches every process, and is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()
    django.setup()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
