"""Signs of life on stderr while the solver works."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from ..common import libraries

_QUIET_SECONDS = 2  # Quick work says nothing.


@contextlib.contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """A terminal gets one line that is rewritten each second."""
    with libraries.needed():
        from tqdm import tqdm

    done = threading.Event()

    def report() -> None:
        style = "{desc} ({elapsed}; Ctrl-C stops)"
        with tqdm(bar_format=style, delay=_QUIET_SECONDS, leave=False, disable=None) as line:
            while not done.wait(1):
                line.set_description_str(describe(), refresh=False)
                line.update()

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()
