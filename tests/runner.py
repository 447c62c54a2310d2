"""Run a Python program on typed input, within limits. Needs only the standard library."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TRANSCRIPTS = ROOT / "tests" / "transcripts"


class Transcript(NamedTuple):
    """NAME.in is what is typed, NAME.out what is printed, and NAME.args any flags."""

    name: str
    typed: bytes
    expected: str
    flags: list[str]


class Run(NamedTuple):
    stdout: str
    stderr: str
    status: int
    timed_out: bool
    flooded: bool


def read_transcripts(folder: Path) -> list[Transcript]:
    transcripts = []
    for typed in sorted(folder.glob("*.in")):
        flags = typed.with_suffix(".args")
        transcripts.append(
            Transcript(
                typed.stem,
                typed.read_bytes(),
                _text(typed.with_suffix(".out").read_bytes()).removeprefix("\ufeff"),
                shlex.split(flags.read_text("utf-8")) if flags.exists() else [],
            )
        )
    return transcripts


def run_python(
    arguments: Sequence[str | Path],
    typed: bytes = b"",
    *,
    folder: Path = ROOT,
    environment: Mapping[str, str] | None = None,
    seconds: float = 120,
    max_bytes: int = 20_000_000,
) -> Run:
    """Run `python ARGUMENTS` in a folder, and stop it if it takes too long or prints too much."""
    process = subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(environment or {})},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    assert process.stdin and process.stdout and process.stderr
    stdout, stderr, timed_out = bytearray(), bytearray(), threading.Event()

    def collect(pipe: IO[bytes], output: bytearray) -> None:
        with pipe:
            while len(output) <= max_bytes and (chunk := os.read(pipe.fileno(), 65536)):
                output += chunk
            if len(output) > max_bytes:
                _kill(process)

    def expire() -> None:
        timed_out.set()
        _kill(process)

    timer = threading.Timer(seconds, expire)
    readers = [
        threading.Thread(target=collect, args=pair, daemon=True)
        for pair in ((process.stdout, stdout), (process.stderr, stderr))
    ]
    try:
        for thread in timer, *readers:
            thread.start()
        with contextlib.suppress(OSError), process.stdin:  # It need not read all of its input.
            process.stdin.write(typed)
        status = process.wait()
    finally:
        timer.cancel()
        _kill(process)
    for reader in readers:
        reader.join(seconds)  # A child that outlives the program can hold its pipes open.
    flooded = max(len(stdout), len(stderr)) > max_bytes
    return Run(_text(bytes(stdout)), _text(bytes(stderr)), status, timed_out.is_set(), flooded)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the process and, outside Windows, whatever it started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _text(output: bytes) -> str:
    return output.decode("utf-8", "replace").replace("\r\n", "\n")
