"""Measure speed and memory, each beside a baseline from the same run.

python tests/benchmark.py [SECTION ...]
"""

from __future__ import annotations

import os
import platform
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from runner import ROOT


class Job(NamedTuple):
    label: str
    arguments: list[str]
    target: str = ""
    typed: str = ""
    expected: str = ""  # Part of the output, so that a fast failure is never a result.


def time_once(job: Job) -> float:
    start = time.perf_counter()
    run = subprocess.run(
        [sys.executable, *job.arguments], input=job.typed.encode(), capture_output=True, cwd=ROOT
    )
    seconds = time.perf_counter() - start
    if run.returncode or job.expected.encode() not in run.stdout:
        sys.exit(f"{job.label} went wrong:\n{run.stderr.decode()}")
    return seconds


def compare(baseline: Job, jobs: list[Job], repeats: int) -> None:
    """Time whole processes in turn, so that a busy moment slows them all alike."""
    jobs = [baseline, *jobs]
    rounds = [[time_once(job) for job in jobs] for _ in range(repeats)]
    medians = [statistics.median(times) for times in zip(*rounds)]
    for job, seconds in zip(jobs, medians):
        ratio = seconds / medians[0]
        shown = f"{ratio:.2f}x" if ratio >= 0.5 else f"1/{1 / ratio:.1f}"
        report(job.label, f"{seconds * 1000:8.0f} ms {shown:>8}", job.target)


def report(label: str, figures: str, target: str) -> None:
    print(f"  {label:<40}{figures:<30}{target and 'target: ' + target}".rstrip(), flush=True)


def scripts() -> None:
    games = [
        Job("hangman.py, a game", ["hangman.py"], "1.5x", "apple\nobvious\nxylophone\n", "3 out"),
        Job("mastermind.py, a game", ["mastermind.py", "--seed=1"], "3x", "1234\n" * 10, "was"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        write_full_lists(Path(folder))
        arguments = ["wordlists.py", "--dir", folder]
        menu = Job("wordlists.py, menu with 60 full lists", arguments, "8x", "q\n", "60 lists")
        compare(Job("python -c pass", ["-c", "pass"]), [*games, menu], repeats=41)


def write_full_lists(folder: Path) -> None:
    entries = "".join(f"TWENTY CHARACTERS {number:02}\tIts hint\n" for number in range(60))
    for number in range(60):
        (folder / f"LIST-{number}.HM").write_text(entries, "utf-8")


def classroom() -> None:
    if sys.platform == "win32":
        print("  (needs a pseudo-terminal)")
        return
    with tempfile.TemporaryDirectory() as folder:
        write_full_lists(Path(folder))
        keyboard, device = os.openpty()
        arguments = ["-m", "addons.classroom", "--dir", folder, "--list=LIST-1", "--teacher"]
        process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=device,
            stdout=device,
            cwd=ROOT,
            env={**os.environ, "TERM": "xterm"},
        )
        try:
            press(keyboard, "")
            measure_keys(keyboard)
            measure_idle(process.pid)
        finally:
            process.terminate()
            process.wait()


def press(keyboard: int, key: str) -> float:
    """Seconds from sending a key to the last byte of the screen's answer."""
    start = time.perf_counter()
    os.write(keyboard, key.encode())
    answered = None
    while select.select([keyboard], [], [], 0.02 if answered else 10)[0]:
        os.read(keyboard, 65536)
        answered = time.perf_counter()
    if answered is None:
        sys.exit(f"The key {key!r} got no answer.")
    return answered - start


def measure_keys(keyboard: int) -> None:
    times: dict[str, list[float]] = {}
    tour = [
        ("a number in the menu", "5"),
        ("opening a list of 60 entries", "\r"),
        ("an arrow among 60 entries", "\x1b[C"),
        ("opening the field", "e"),
        ("typing in the field", "\x7f"),
        ("a lone Esc", "\x1b\x1b"),
        ("a number in the menu", "2"),
        ("starting a game", "\r"),
        ("a guess", "e"),
        ("a lone Esc", "\x1b"),
        ("leaving the score", "\r"),
        ("a number in the menu", "1"),
        ("opening 60 full lists", "\r"),
        ("a lone Esc", "\x1b"),
    ]
    for label, key in tour * 15:
        times.setdefault(label, []).append(press(keyboard, key))
    for label, seconds in times.items():
        figures = f"{statistics.median(seconds) * 1000:8.1f} ms, at most {max(seconds) * 1000:.1f}"
        report(label, figures, "60 ms" if "Esc" in label else "16 ms")


def measure_idle(process_id: int) -> None:
    """Linux counts each process's nanoseconds on a CPU."""
    counter = Path(f"/proc/{process_id}/schedstat")
    if counter.exists():
        before = int(counter.read_text().split()[0])
        time.sleep(3)
        used = int(counter.read_text().split()[0]) - before
        report("CPU time in 3 idle seconds", f"{used / 1e6:8.1f} ms", "0")


SECTIONS: dict[str, Callable[[], None]] = {"scripts": scripts, "classroom": classroom}


def main() -> None:
    chosen = sys.argv[1:] or list(SECTIONS)
    if not set(chosen) <= set(SECTIONS):
        sys.exit(f"The sections are: {', '.join(SECTIONS)}")
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    for name in chosen:
        print(name)
        SECTIONS[name]()


if __name__ == "__main__":
    main()
