"""Start students' processes, and make sure that they end."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from ..marks import GradingError

STARTUP = Path(__file__).resolve().with_name("inside") / "sitecustomize.py"

_ENVIRONMENT = {
    "GRADER_PROJECT": str(Path(__file__).resolve().parents[3]),
    "PYTHONPATH": str(STARTUP.parent),
    "PYTHONHASHSEED": "0",  # Sets keep one order.
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "",  # Cached bytecode makes helpers quick to reload.
    "NO_COLOR": "1",
    "TERM": "dumb",  # `clear` prints nothing.
}
_SECONDS_PER_TICK = 0.1
_LEAST_SECONDS = 5  # to wait for an answer, however short the timeout is

stopping = threading.Event()  # set on Ctrl-C


def check_not_stopping() -> None:
    if stopping.is_set():
        raise GradingError("the grader was stopped")


class Supervisor:
    """Runs one student's processes, one at a time, within generous limits on the wall clock.

    Time is counted in ticks, so the time that the grader spends suspended by Ctrl-Z is not.
    """

    def __init__(self, timeout: float) -> None:
        self._longest_wait, self._longest_total = _LEAST_SECONDS + 10 * timeout, 60 + 60 * timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._waited = 0.0
        self._complaint = ""
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        total = 0.0
        while not self._done.wait(_SECONDS_PER_TICK):
            total += _SECONDS_PER_TICK
            self._waited += _SECONDS_PER_TICK
            if self._waited > self._longest_wait:
                self._complaint = f"it did not answer for {self._longest_wait:g} seconds"
            elif total > self._longest_total:
                self._complaint = f"its games took more than {self._longest_total:g} seconds"
            if (self._complaint or stopping.is_set()) and (process := self._process):
                _kill(process)

    def check(self) -> None:
        """Call this whenever a process has answered or ended. Raises if it had to be killed."""
        self._waited = 0.0
        check_not_stopping()
        if self._complaint:
            raise GradingError(self._complaint, "A larger --timeout gives it longer")

    def close(self) -> None:
        self._done.set()

    @contextlib.contextmanager
    def start(
        self,
        arguments: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        stdin: IO[bytes] | int = subprocess.PIPE,
        stderr: IO[bytes] | int = subprocess.DEVNULL,
    ) -> Iterator[subprocess.Popen[bytes]]:
        self.check()
        self._process = process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env={**os.environ, **_ENVIRONMENT, **environment},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
        )
        try:
            yield process
        finally:
            self._process = None
            _kill(process)
            with contextlib.suppress(OSError), process:  # This closes its pipes, and waits for it.
                pass


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the process and, outside Windows, whatever it started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
