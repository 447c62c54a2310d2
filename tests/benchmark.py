"""Measure speed and memory, each beside a baseline from the same run.

python tests/benchmark.py [SECTION ...]
"""

from __future__ import annotations

import contextlib
import itertools
import os
import platform
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from runner import ROOT, run_python


class Job(NamedTuple):
    label: str
    arguments: list[str]
    target: str = ""
    typed: str = ""
    expected: str = ""  # Part of the output, so that a fast failure is never a result.
    status: int = 0


def run_once(job: Job) -> tuple[float, float]:
    """A whole process's seconds, and its peak megabytes where the system tells them."""
    with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as printed:
        typed.write(job.typed.encode())
        typed.seek(0)
        start, megabytes = time.perf_counter(), 0.0
        process = subprocess.Popen(
            [sys.executable, *job.arguments], stdin=typed, stdout=printed, stderr=printed, cwd=ROOT
        )
        if sys.platform == "linux":
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            megabytes = usage.ru_maxrss / 1024
        status, seconds = process.wait(), time.perf_counter() - start
        printed.seek(0)
        if status != job.status or job.expected.encode() not in printed.read():
            sys.exit(f"{job.label} went wrong: python {' '.join(job.arguments)}")
    return seconds, megabytes


def compare(baseline: Job, jobs: list[Job], repeats: int) -> None:
    """Time the jobs in turn, so that a busy moment slows them all alike, and take medians."""
    jobs = [baseline, *jobs]
    runs = list(zip(*[[run_once(job) for job in jobs] for _ in range(repeats)]))
    medians = [statistics.median(seconds for seconds, _ in results) for results in runs]
    for job, seconds, results in zip(jobs, medians, runs):
        ratio = seconds / medians[0]
        shown = f"{ratio:.2f}x" if ratio >= 0.5 else f"1/{1 / ratio:.1f}"
        memory = f"{max(peak for _, peak in results):5.0f} MB" if "MB" in job.target else ""
        report(job.label, f"{seconds * 1000:8.0f} ms {shown:>8} {memory}", job.target)


def report(label: str, figures: str, target: str) -> None:
    print(f"  {label:<40}{figures:<30}{target and 'target: ' + target}".rstrip(), flush=True)


def scripts() -> None:
    games = [
        Job("hangman.py, a game", ["hangman.py"], "1.5x", "apple\nobvious\nxylophone\n", "3 out"),
        Job("mastermind.py, a game", ["mastermind.py", "--seed=1"], "4x", "1234\n" * 10, "was"),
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
        starts = []
        for _ in range(9):
            with full_screen("--dir", folder, "--list=LIST-1", "--pupil=Sam") as (keyboard, _):
                start, shown = time.perf_counter(), b""
                while b"Unused" not in shown:
                    shown += os.read(keyboard, 65536)
                starts.append(time.perf_counter() - start)
        report("a pupil's first screen", f"{statistics.median(starts) * 1000:8.0f} ms", "0.6 s")
        with full_screen("--dir", folder, "--list=LIST-1", "--teacher") as (keyboard, process_id):
            press(keyboard, "")
            measure_keys(keyboard)
            measure_idle(process_id)


@contextlib.contextmanager
def full_screen(*flags: str) -> Iterator[tuple[int, int]]:
    """Start the classroom on a pseudo-terminal, and give its keyboard and its process's ID."""
    if sys.platform == "win32":
        raise OSError("Windows has no pseudo-terminals")
    keyboard, device = os.openpty()
    command = [sys.executable, "-m", "addons.classroom", *flags]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(command, stdin=device, stdout=device, cwd=ROOT, env=environment) as game:
        try:
            yield keyboard, game.pid
        finally:
            game.terminate()


def press(keyboard: int, key: str) -> float:
    """Seconds from sending a key to the last byte of the screen's answer."""
    start = time.perf_counter()
    os.write(keyboard, key.encode())
    answered = None
    while select.select([keyboard], [], [], 0.1 if answered else 10)[0]:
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
        ("E, and the wait for a paste", "e"),
        ("typing in the field", "\x7f"),
        ("a lone Esc", "\x1b\x1b"),
        ("a number in the menu", "2"),
        ("starting a game", "\r"),
        ("a guess", "e"),
        ("Esc, and the wait for stray keys", "\x1b"),
        ("leaving the score", "\r"),
        ("a number in the menu", "1"),
        ("opening 60 full lists", "\r"),
        ("a lone Esc", "\x1b"),
    ]
    for label, key in tour * 7:
        times.setdefault(label, []).append(press(keyboard, key))
    for label, seconds in times.items():
        figures = f"{statistics.median(seconds) * 1000:8.1f} ms, at most {max(seconds) * 1000:.1f}"
        report(label, figures, "120 ms" if "Esc" in label or "wait" in label else "50 ms")


def measure_idle(process_id: int) -> None:
    """Linux counts each process's nanoseconds on a CPU."""
    counter = Path(f"/proc/{process_id}/schedstat")
    if counter.exists():
        before = int(counter.read_text().split()[0])
        time.sleep(3)
        used = int(counter.read_text().split()[0]) - before
        report("CPU time in 3 idle seconds", f"{used / 1e6:8.1f} ms", "10 ms")


def results() -> None:
    """A year of 30 pupils, 40 lists and 20 words, with a file for each game."""
    sys.path.insert(0, str(ROOT))
    from addons.classroom.pupils.logbook import Logbook

    with tempfile.TemporaryDirectory() as folder:
        write_full_lists(Path(folder))
        for pupil, week in itertools.product(range(30), range(40)):
            logbook = Logbook(f"Pupil {pupil}", Path(folder, "results"), print)
            for word in range(20):
                result = "won" if (pupil + word * week) % 5 else "lost"
                logbook.add(f"LIST-{week}", f"TWENTY CHARACTERS {word:02}", result)
        program = ["-m", "addons.classroom", "--dir", folder]
        start = [*program, "--pupil", "Pupil 7", "--list", "LIST-1"]
        fresh = [*start, "--results", str(Path(folder, "none"))]
        jobs = [
            Job("the same, after a year", start, "1.3x", "/menu\n", "not played"),
            Job("the year's report", [*program, "--report"], "2 s", expected="LIST-39: 30 pupils"),
            Job("its overview", [*program, "--report", "--overview"], "2 s", expected="LIST-39"),
        ]
        compare(Job("a pupil's start, with no results", fresh, typed="/menu\n"), jobs, repeats=9)
        overviews = []
        for size, target in (30, ""), (300, "10x"):
            place = Path(folder, f"class of {size}")
            for pupil in range(size):
                logbook = Logbook(f"Pupil {pupil}", place, print)
                for week in range(40):
                    logbook.add(f"LIST-{week}", "TWENTY CHARACTERS 00", "won")
            flags = [*program, "--report", "--overview", "--results", str(place)]
            overviews.append(Job(f"the overview of {size} pupils", flags, target, expected="1/60"))
        compare(overviews[0], overviews[1:], repeats=5)


TEXTBOOK_MINIMAX = """
from collections import Counter
from itertools import product

def reply(guess, code):
    black = sum(ours == theirs for ours, theirs in zip(guess, code))
    return black, sum(min(guess.count(peg), code.count(peg)) for peg in set(guess)) - black

def largest_part(guess):
    return max(Counter(reply(guess, code) for code in codes).values())

codes = list(product(range(6), repeat=4))
print(min(codes, key=largest_part))
"""
# Times every move of Knuth's strategy on 5x8, and prints a program that makes the slowest.
FIND_SLOWEST_MOVE = """
import time
from addons.codebreaker import Row, next_guess, possible_codes
from mastermind import Board, get_feedback

def moves(rows, codes):
    start = time.process_time()
    guess = next_guess(rows, Board(5, 8))
    yield time.process_time() - start, rows
    parts = {}
    for code in codes:
        parts.setdefault(get_feedback(guess, code), []).append(code)
    for reply, part in parts.items():
        if len(part) > 2:
            yield from moves([*rows, Row(guess, *reply)], part)

_, rows = max(moves([], possible_codes([], Board(5, 8))))
print("from addons.codebreaker import *; from mastermind import Board")
print(f"print(next_guess({rows}, Board(5, 8)))")
"""


def codebreaker() -> None:
    def job(label: str, flags: str, target: str, expected: str, typed: str = "") -> Job:
        return Job(label, ["-m", "addons.codebreaker", *flags.split()], target, typed, expected)

    slowest_move = run_python(["-c", FIND_SLOWEST_MOVE], seconds=600).stdout
    optimal = "analyze --strategy optimal"
    poor_game = "1111\n2222\n1222\n3333\n4444\n5555\n5566\n6655\n5656\n6556\n"
    jobs = [
        job("knuth, all 1,296 codes", "analyze --strategy knuth", "1/20", "5801"),
        job("optimal, 4x6", "analyze --strategy optimal", "1/13, 60 MB", "5625"),
        job("optimal, 4x6, at most 5 guesses", "analyze --max-guesses 5", "", "5626"),
        job("optimal, 5x5", f"{optimal} --pegs 5 --colors 5", "1x, 150 MB", "13496"),
        job("optimal, 4x7", f"{optimal} --colors 7", "2x, 150 MB", "11228"),
        job("optimal, 4x8", f"{optimal} --colors 8", "8x, 500 MB", "20471"),
        job("optimal, Bulls and Cows", f"{optimal} --bulls-and-cows", "8x, 500 MB", "26274"),
        Job("the slowest knuth move on 5x8", ["-c", slowest_move], "1/10", expected="('"),
        job("the first hint, and a review", "--secret 1123", "1/4", "Best", "hint\n1123\n"),
        job("ten poor guesses, and their review", "--secret 6556", "1x", "Review", poor_game),
    ]
    compare(Job("T: textbook minimax, one move", ["-c", TEXTBOOK_MINIMAX]), jobs, repeats=3)


def importer() -> None:
    def job(label: str, name: str, rows: int, target: str = "") -> Job:
        path = Path(folder, f"{rows}-{name}")
        with ProcessPoolExecutor(1) as pool:  # A job's peak memory is at least this process's.
            pool.submit(write_words, path, rows).result()
        arguments = ["-m", "addons.importer", str(path), "--print"]
        return Job(f"{rows:,} rows, {label}", arguments, target, expected=f"word {rows}\t")

    def saving(rows: int, label: str, target: str = "") -> Job:
        path = Path(folder, f"{rows}.txt")
        path.write_text("".join(f"word{row}\n" for row in range(rows)), "utf-8")
        command = ["-m", "addons.importer", str(path), f"--dir={folder}/x", "--yes", "--replace"]
        return Job(f"{rows:,} words, {label}", command, target, expected="60 lists")

    with tempfile.TemporaryDirectory() as folder:
        jobs = [
            job("CSV", "words.csv", 3600, "3x"),
            job("CSV", "words.csv", 36_000, "ten times the line above, 200 MB"),
            job("Markdown", "words.md", 3600, "3x"),
            job("workbook", "words.xlsx", 3600, "6x"),
        ]
        commas = Path(folder, "commas.csv")
        commas.write_text(f"cat,pet{',' * 993}\n" * 9000, "utf-8")
        arguments = ["-m", "addons.importer", str(commas), "--print"]
        jobs.append(Job("9 MB of commas", arguments, "2 s, 200 MB", expected="cat\tpet"))
        compare(job("CSV", "words.csv", 60, "0.6 s"), jobs, repeats=5)
        refused = saving(499_000, "refused", "5x")._replace(status=1)
        compare(saving(3600, "saved"), [refused], repeats=3)


def write_words(path: Path, rows: int) -> None:
    words = ((row, f"word {row}", f"its meaning, déjà vu {row}") for row in range(1, rows + 1))
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook()
        sheet = book.create_sheet()
        for word in words:
            sheet.append(word)
        book.save(path)
    else:
        line = '{},{},"{}"\n' if path.suffix == ".csv" else "{}. **{}** - {}\n"
        path.write_text("".join(line.format(*word) for word in words), "utf-8")


def grading() -> None:
    def job(label: str, source: str, target: str, expected: str, students: int = 100) -> Job:
        folder = Path(scratch, label)
        folder.mkdir()
        for number in range(students):
            (folder / f"student-{number}.py").write_text(source, "utf-8")
        return Job(label, ["-m", "addons.grader", str(folder)], target, expected=f"-99: {expected}")

    right = (ROOT / "hangman.py").read_text("utf-8")
    slip = right.replace("Enter a", "A")
    with tempfile.TemporaryDirectory() as scratch:
        jobs = [
            job("100 right submissions", right, "", "passed 40"),
            job("100 with a reworded prompt", slip, "1.5 times the line above", "passed 39"),
        ]
        one = Job("one submission", ["-m", "addons.grader", "hangman.py"], expected="passed")
        compare(one, jobs, repeats=3)
        compare(
            one, [job("1,000 right submissions", right, "100 MB", "passed 40", 1000)], repeats=1
        )


SECTIONS: dict[str, Callable[[], None]] = {
    "scripts": scripts,
    "classroom": classroom,
    "results": results,
    "codebreaker": codebreaker,
    "importer": importer,
    "grading": grading,
}


def main() -> None:
    chosen = sys.argv[1:] or list(SECTIONS)
    if not set(chosen) <= set(SECTIONS):
        sys.exit(f"The sections are: {', '.join(SECTIONS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Users have their modules cached.
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    for name in chosen:
        print(name)
        SECTIONS[name]()


if __name__ == "__main__":
    main()
