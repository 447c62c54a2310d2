"""Grade Hangman submissions against the transcripts. This is no sandbox: they run as you."""

from __future__ import annotations

import argparse
import csv
import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from judging import PARTS, PROMPT, Case, Failure, failures_in, trouble_in
from runner import TRANSCRIPTS, Run, read_transcripts, run_python

MAX_OUTPUT_BYTES = 100_000
TIMEOUTS_BEFORE_GIVING_UP = 3


class Submission(NamedTuple):
    name: str
    script: Path
    helpers: Sequence[Path] = ()  # other modules of the student's, which the script may import


class Grade(NamedTuple):
    name: str
    passed: int
    total: int
    failures: Sequence[Failure] = ()
    trouble: str = ""

    def failed_rules(self) -> list[str]:
        return [
            failure.case.transcript.name + " (formatting only)" * failure.only_formatting
            for failure in self.failures
        ]


# Finding and running


def read_cases(folder: Path) -> list[Case]:
    """graded.csv says what each transcript is judged on. Without it, all of each is."""
    transcripts = {transcript.name: transcript for transcript in read_transcripts(folder)}
    if not (folder / "graded.csv").exists():
        return [Case(transcript) for transcript in transcripts.values()]
    cases = []
    for row in list(csv.reader((folder / "graded.csv").read_text("utf-8-sig").splitlines()))[1:]:
        if len(row) == 4 and row[0] in transcripts and row[1].isdecimal() and row[2] in PARTS:
            cases.append(Case(transcripts[row[0]], row[3], int(row[1]), row[2]))
        elif any(row):
            raise ValueError(f"graded.csv has a row that is not transcript,reply,part,rule: {row}")
    return cases


def find_submissions(path: Path) -> list[Submission]:
    if not path.is_dir():
        return [Submission(path.stem, path)] if path.exists() else []
    submissions = []
    for entry in sorted(path.iterdir(), key=lambda entry: entry.name.lower()):
        if entry.name.startswith((".", "__")):
            continue
        if entry.is_dir():
            modules = sorted(entry.glob("*.[pP][yY]"))
            named = [module for module in modules if module.name.lower() == "hangman.py"]
            submissions.append(Submission(entry.name, [*named, entry / "hangman.py"][0], modules))
        elif entry.suffix.lower() == ".py":
            submissions.append(Submission(entry.stem, entry))
    return submissions


def run_submission(submission: Submission, typed: bytes, seconds: float) -> Run:
    scratch = Path(tempfile.mkdtemp(prefix="grade-"))
    try:
        for helper in filter(Path.is_file, submission.helpers):
            shutil.copyfile(helper, scratch / helper.name)
        shutil.copyfile(submission.script, scratch / "hangman.py")
        return run_python(
            ["-u", "-B", "hangman.py"],
            typed,
            folder=scratch,
            environment={"PYTHONHASHSEED": "0", "NO_COLOR": "1"},  # Sets keep one order.
            seconds=seconds,
            max_bytes=MAX_OUTPUT_BYTES,
        )
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def run_cases(submission: Submission, cases: Sequence[Case], seconds: float) -> list[Run]:
    """Cases with the same input share a run. A program that hangs at once is given up on."""
    runs: dict[bytes, Run] = {}
    for case in cases:
        stuck = [run for run in runs.values() if run.timed_out and run.stdout.count("\n") < 2]
        if len(stuck) == len(runs) >= TIMEOUTS_BEFORE_GIVING_UP:
            break
        if case.transcript.typed not in runs:
            runs[case.transcript.typed] = run_submission(submission, case.transcript.typed, seconds)
    never_run = Run("", "", 1, timed_out=True, flooded=False)
    return [runs.get(case.transcript.typed, never_run) for case in cases]


def prompt_of(submission: Submission, runs: Sequence[Run], seconds: float) -> str:
    """A prompt in other words is what the program prints last when it is given no input."""
    if re.search(PROMPT, runs[0].stdout) or trouble_in(runs[0]):
        return PROMPT
    prompt = run_submission(submission, b"", seconds).stdout.rpartition("\n")[2]
    return re.escape(prompt) if prompt.strip() else PROMPT


def grade(submission: Submission, cases: Sequence[Case], seconds: float, lenient: bool) -> Grade:
    if not submission.script.is_file():
        return Grade(submission.name, 0, len(cases), trouble="has no hangman.py")
    try:
        runs = run_cases(submission, cases, seconds)
        prompt = prompt_of(submission, runs, seconds)
    except OSError as problem:
        return Grade(submission.name, 0, len(cases), trouble=f"cannot be run ({problem.strerror})")
    failures = failures_in(cases, runs, prompt, lenient=lenient)
    trouble = next((failure.trouble for failure in failures if failure.trouble), "")
    return Grade(submission.name, len(cases) - len(failures), len(cases), failures, trouble)


# Reporting


def printable(text: str) -> str:
    """Names and output are the students' text, and must not drive the grader's terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def format_line(line: str | None) -> str:
    if not line:
        return "(no line)" if line is None else "(an empty line)"
    text = line[:200].rstrip(" ")
    return printable(text) + "·" * (len(line[:200]) - len(text))


def format_details(result: Grade) -> str:
    """With nothing passed there is one cause, so one failure tells it."""
    lines = [printable(result.name)]
    for failure in result.failures[: None if result.passed else 1]:
        case = failure.case
        rule = f": {case.rule}" if case.rule and case.reply is not None else ""
        lines.append(
            f"  FAIL {case.transcript.name}{rule}" + " (formatting only)" * failure.only_formatting
        )
        lines.append(f"    typed:    {printable(', '.join(failure.typed)) or '(nothing yet)'}")
        if failure.expected != failure.actual:
            lines.append(f"    expected: {format_line(failure.expected)}")
            lines.append(f"    actual:   {format_line(failure.actual)}")
        if failure.trouble:
            lines.append(f"    result:   {printable(failure.trouble)}")
    return "\n".join(lines) + "\n"


def format_summary(result: Grade) -> str:
    parts = [f"{result.name}: passed {result.passed} of {result.total}", result.trouble]
    if result.failures:
        parts.append(
            "failed " + (", ".join(result.failed_rules()) if result.passed else "every rule")
        )
    return printable("; ".join(filter(None, parts)))


def as_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_grades(path: Path, results: Sequence[Grade]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark.
        table = csv.writer(file)
        table.writerow(["name", "passed", "total", "trouble", "failed rules"])
        for result in results:
            name, rules = as_cell(result.name), as_cell(", ".join(result.failed_rules()))
            table.writerow([name, result.passed, result.total, as_cell(result.trouble), rules])


# Command line


def run(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("path", type=Path, help="a student's file, or a folder of NAME.py or NAME/hangman.py")
    add("--grades", type=Path, metavar="FILE.csv", help="also write the table to this file")
    add("--lenient", action="store_true", help="pass differences that are only formatting")
    add("--timeout", type=float, default=2, metavar="SECONDS", help="for each run (default: 2)")
    add("--transcripts", type=Path, metavar="FOLDER", help="use your own .in and .out files")
    flags = parser.parse_args(argv)
    try:
        cases = read_cases(flags.transcripts or TRANSCRIPTS / "hangman")
        submissions = find_submissions(flags.path)
    except (OSError, ValueError) as problem:
        parser.error(str(problem))
    if not cases:
        parser.error(f"there are no NAME.in and NAME.out files in {flags.transcripts}")
    if not submissions:
        parser.error(f"there is no submission at {flags.path}")
    if not 0 < flags.timeout <= 3600:
        parser.error("--timeout must be over 0, and at most 3600")

    results = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        for result in pool.map(
            lambda each: grade(each, cases, flags.timeout, flags.lenient), submissions
        ):
            results.append(result)
            if result.failures:
                print(format_details(result), flush=True)
    print(*map(format_summary, results), sep="\n", flush=True)
    if flags.grades:
        try:
            write_grades(flags.grades, results)
        except OSError as problem:
            sys.exit(f"Cannot write {flags.grades}: {problem.strerror}.")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError:  # The output was closed, so Python must not flush it on the way out.
        sys.stdout = None
        sys.exit(1)


if __name__ == "__main__":
    main()
