"""Read the inputs that the flags name, grade them, and write what was asked for."""

from __future__ import annotations

import argparse
import contextlib
import csv
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import wordlists

from ..common.signals import handling
from . import transcripts
from .flags import parser
from .grading import Judge, grade_all
from .hangman import judge as hangman_judge
from .hangman.rules import rules_for
from .marks import GradingError, Verdict
from .mastermind import judge as mastermind_judge
from .results import gradebook, outputs, report
from .results.gradebook import Gradebook
from .results.outputs import Output
from .results.report import Grade
from .results.rubric import Scheme, format_rubric, read_rubric
from .running.program import Program
from .running.verdicts import verdict_on
from .submissions import downloads, projects
from .submissions.downloads import Download
from .submissions.layouts import MOODLE
from .submissions.staging import Staged


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, csv.Error, GradingError) as problem:
        culprit = getattr(problem, "filename", None) or path
        raise GradingError(f"cannot use {culprit}: {wordlists.cause(problem)}") from problem


def _scheme_and_judge(flags: argparse.Namespace) -> tuple[Scheme, Judge]:
    with _reading(flags.transcripts):
        cases = transcripts.read_cases(flags.transcripts) if flags.transcripts else []
    by_game = rules_for(flags.words) if flags.game == "hangman" else mastermind_judge.RULES
    rules = [case.rule for case in cases] or by_game
    weights = {rule.name: 1.0 for rule in rules}
    if flags.rubric:
        with _reading(flags.rubric):
            weights = read_rubric(flags.rubric.read_bytes(), rules)

    def play(program: Program) -> Verdict:
        if flags.game == "hangman":
            return hangman_judge.judge(program, flags.words, flags.lenient)
        return mastermind_judge.judge(program, flags.colors, flags.lenient)

    def judge(staged: Staged) -> Verdict:
        if cases:
            with Program(staged.folder, staged.script, flags.timeout) as program:
                return transcripts.judge(program, cases, flags.lenient)
        if staged.other_game:
            advice = f"Try --game {staged.other_game}"
            raise GradingError(f"this is not {flags.game.title()}. {advice}")
        return verdict_on(staged.folder, staged.script, flags.timeout, rules, play)

    return Scheme(rules, weights), judge


def _read_download(flags: argparse.Namespace, scratch: Path) -> Download:
    path = flags.path or projects.game_in(Path(), flags.game)
    if path is None:
        raise GradingError(f"there is no {flags.game}.py here. Give a file, a folder or a zip")
    with _reading(path):
        ours = [flags.rubric, flags.gradebook, flags.grades, flags.gradescope]
        ours = [each for each in ours if each and each.suffix.lower() in (".csv", ".json")]
        if flags.feedback and outputs.is_earlier_feedback(flags.feedback):
            ours.append(flags.feedback)
        download = downloads.read_download(
            path, flags.game, scratch, bool(flags.gradescope), [each.resolve() for each in ours]
        )
    if not download.students:
        raise GradingError(f"there is no submission at {path}")
    if flags.gradescope and len(download.students) > 1:
        raise GradingError(f"--gradescope takes one submission, not {len(download.students)}")
    return download


def _read_gradebook(flags: argparse.Namespace, download: Download, scheme: Scheme) -> Gradebook:
    if not flags.grades:
        raise GradingError("--gradebook needs --grades, for the table with the marks filled in")
    if not any(scheme.weights.values()):
        raise GradingError("the rubric waives every rule, so there is no mark to fill in")
    with _reading(flags.gradebook):
        book = gradebook.read_gradebook(flags.gradebook.read_bytes(), flags.assignment)
        if book.site != download.site:  # One site's IDs mean other people in another.
            raise GradingError(f"it is from {book.site}, and the submissions are not")
    return book


def _planned_outputs(
    flags: argparse.Namespace, download: Download, book: Gradebook | None
) -> list[Output]:
    planned = outputs.feedback(flags.feedback, download.students) if flags.feedback else []
    if flags.grades:
        planned.append(outputs.table(flags.grades, book))
    if flags.gradescope:
        planned.append(outputs.gradescope(flags.gradescope))
    handed_in = [file for student in download.students for file in student.files.values()]
    inputs = [flags.path, flags.rubric, flags.gradebook]
    try:
        inputs += [file for file in handed_in if file.stat().st_size == 0]
        outputs.check(planned, [path for path in inputs if path])
    except OSError as problem:
        raise GradingError(
            f"cannot use {problem.filename}: {wordlists.cause(problem)}"
        ) from problem
    return planned


def _notes_on_upload(
    flags: argparse.Namespace, download: Download, grades: Sequence[Grade]
) -> list[str]:
    if not (flags.feedback and outputs.is_zip(flags.feedback)):
        return []
    lines = report.not_for_upload(grades)
    if download.site == MOODLE.site and not flags.gradebook:
        lines += ["", "If teams handed in, give --gradebook, or the feedback goes to others."]
    return lines


def _run(flags: argparse.Namespace, scratch: Path) -> None:
    scheme, judge = _scheme_and_judge(flags)
    if flags.print_rubric:
        print(format_rubric(scheme), end="")
        return
    if flags.assignment and not flags.gradebook:
        raise GradingError("--assignment needs --gradebook")
    download = _read_download(flags, scratch / "download")
    book = _read_gradebook(flags, download, scheme) if flags.gradebook else None
    if book and book.site == MOODLE.site:
        download = download._replace(students=[*gradebook.participants(book, download.students)])
    planned = _planned_outputs(flags, download, book)
    grades = grade_all(download.students, flags.game, scheme, judge, scratch)
    complaints = outputs.write(planned, grades)  # before printing, in case the pipe is closed
    notes = ["", *gradebook.filled_in(book, grades)[1]] if book and not complaints else []
    notes += _notes_on_upload(flags, download, grades)
    print(*report.for_the_marker(download, grades, flags.game, notes), sep="\n")
    if complaints:
        sys.exit("\n".join(map(wordlists.printable, complaints)))
    if flags.check and not all(grade.is_full for grade in grades):
        sys.exit(1)


def main(argv: Sequence[str] | None = None) -> None:
    with wordlists.as_command(), wordlists.tolerant_streams():
        flag_parser = parser()
        flags = flag_parser.parse_args(argv)
        with handling(lambda number: sys.exit(128 + number), "SIGTERM", "SIGHUP"):
            scratch = Path(tempfile.mkdtemp(prefix="grade-"))
            try:
                _run(flags, scratch)
            except GradingError as problem:
                flag_parser.error(str(problem))
            finally:
                shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main()
