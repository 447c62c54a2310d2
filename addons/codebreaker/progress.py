"""Signs of life on stderr while the solver works."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

_QUIET_SECONDS = 2  # Quick work says nothing.


@contextlib.contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """A terminal gets one line that is rewritten. A log gets a new line now and then."""
    done, start = threading.Event(), time.monotonic()

    def report() -> None:
        live, wait, line = sys.stderr.isatty(), _QUIET_SECONDS, ""
        while not done.wait(wait):
            line = f"{describe()} ({time.monotonic() - start:.0f} s; Ctrl-C stops)".ljust(len(line))
            print(
                f"\r{line}" if live else line, end="" if live else "\n", file=sys.stderr, flush=True
            )
            wait = 1 if live else 5
        if live and line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()
