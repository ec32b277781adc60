"""Show how far long work has come, on standard error."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 10


def say(message: str) -> None:
    """Messages quote dumps and file names, whose control characters must not reach a terminal or a log."""
    print(
        re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", message),
        file=sys.stderr,
        flush=True,
    )


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@contextmanager
def stage(name: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances the stage. A terminal gets a bar; a log gets a line now and then."""
    started = last_line = time.monotonic()
    done = 0

    def advance_in_log(steps: int) -> None:
        nonlocal done, last_line
        done += steps
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            say(f"  {name}: {done / (total or done):.0%}")

    if bars := _bars():
        bars.start()
        task = bars.add_task(name, total=total)
        try:
            yield lambda steps: bars.update(task, advance=steps, refresh=True)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()
    else:
        yield advance_in_log
    say(f"  {name} ({time.monotonic() - started:.1f} s)")


@cache
def _bars() -> "Progress | None":
    """One display for all stages, since they can overlap."""
    if not sys.stderr.isatty():
        return None
    from rich.console import Console
    from rich.progress import Progress

    # No thread to refresh it, since work is forked only from a process that has none.
    return Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
