"""Read the inputs that the flags name, grade them, and write what was asked for."""

import argparse
import contextlib
import csv
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import wordlists

from ..common.signals import handling
from . import transcripts
from .flags import check_command, parser
from .grading import Judge, grade_all
from .hangman import judge as hangman_judge
from .hangman.rules import rules_for
from .marks import GradingError, Verdict
from .mastermind import judge as mastermind_judge
from .results import gradebook, outputs, report, tables
from .results.grade import Grade
from .results.gradebook import Gradebook
from .results.letter import letter
from .results.outputs import Contents, Output
from .results.rubric import Scheme, format_rubric, read_rubric
from .results.upload import Upload, ids_named
from .running import confinement
from .running.program import Program
from .running.verdicts import verdict_on
from .submissions import downloads, projects
from .submissions.downloads import Download
from .submissions.layouts import CANVAS, MOODLE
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
            raise GradingError(f"this is not {flags.game.title()}", advice)
        return verdict_on(staged.folder, staged.script, flags.timeout, rules, play)

    return Scheme(rules, weights), judge


def _check_flags(flags: argparse.Namespace) -> None:
    if flags.gradebook and not flags.grades:
        raise GradingError("--gradebook needs --grades, for the table with the marks filled in")
    if flags.assignment and not flags.gradebook:
        raise GradingError("--assignment needs --gradebook")
    if flags.regrade is not None and not flags.gradebook:
        raise GradingError("--regrade needs --gradebook")
    if flags.regrade and not flags.path:
        raise GradingError("give the submissions before --regrade, which takes names after it")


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
    if not any(scheme.weights.values()):
        raise GradingError("the rubric waives every rule, so there is no mark to fill in")
    with _reading(flags.gradebook):
        book = gradebook.read_gradebook(
            flags.gradebook.read_bytes(), flags.assignment, flags.encoding
        )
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


def _contents(
    flags: argparse.Namespace, grades: Sequence[Grade], upload: Upload | None
) -> Contents:
    letters = [letter(grade, check_command(flags)) for grade in grades]
    gradescope = tables.gradescope(grades[0], letters[0])
    if upload is None:
        return Contents(tables.marks(grades), gradescope, letters)
    allowed = [x if upload.allows_letter(y.student) else None for x, y in zip(letters, grades)]
    return Contents(upload.table(), gradescope, allowed)


def _about_uploading(flags: argparse.Namespace, download: Download) -> Iterator[str]:
    has_zip = flags.feedback and outputs.is_zip(flags.feedback)
    if has_zip and (names := [each.name for each in download.students if not each.feedback_name]):
        yield f"No site can match these letters, so pass them on: {wordlists.listed(names, 10)}."
    if has_zip and download.site == MOODLE.site:
        yield "Upload the marks before the feedback. Otherwise Moodle skips them as stale."
    if has_zip and download.site == CANVAS.site:
        yield "Canvas shows a letter under the name of the student's file, even hw4.zip."
    if flags.gradebook and download.site == CANVAS.site:
        yield "A complete/incomplete assignment takes any score above 0 as complete."


def _about_the_work(
    flags: argparse.Namespace, download: Download, grades: Sequence[Grade], upload: Upload | None
) -> list[str]:
    """A class gets a line for each student, and what to act on. One student gets their letter."""
    lines = [line for grade in grades for line in report.summary(grade)]
    if len(grades) > 1 or download.site or download.left_out:
        by_hand = upload.to_mark_by_hand() if upload else [x for x in grades if x.needs_a_person]
        opening = [*report.opening(download), confinement.in_words()]
        lines = [*report.paragraph(opening)[1:], "", *lines]
        lines += report.paragraph(upload.report() if upload else ())
        return lines + report.paragraph(report.closing(grades, by_hand))
    (grade,) = grades
    if flags.check:  # The student reads this, so it has no rule names and no advice for a marker.
        lines = [report.score(grade, is_for_student=True)]
    else:
        wordlists.warn(confinement.in_words())
    if not grade.is_full:
        lines.insert(0, letter(grade, check_command(flags)))
    return [*report.paragraph(download.notices)[1:], *lines]


def _write(planned: Sequence[Output], contents: Contents) -> tuple[list[str], str]:
    """What to say of the earlier outputs that were kept, and any complaint."""
    try:
        kept = [os.path.relpath(path) for path in outputs.write(planned, contents)]
    except GradingError as problem:
        return [], wordlists.printable(f"Nothing was written: {problem}.")
    return [f"Kept what was there before as {wordlists.listed(kept, 4)}."] if kept else [], ""


def _run(flags: argparse.Namespace, scratch: Path) -> None:
    scheme, judge = _scheme_and_judge(flags)
    if flags.print_rubric:
        print(format_rubric(scheme), end="")
        return
    _check_flags(flags)
    download = _read_download(flags, scratch / "download")
    book, regraded = None, set[str]()
    if flags.gradebook:
        book = _read_gradebook(flags, download, scheme)
        students = [*gradebook.matched(book, download.students)]
        download = download._replace(students=students, notices=[*download.notices, *book.notices])
        regraded = set() if flags.regrade is None else ids_named(book, students, flags.regrade)
    planned = _planned_outputs(flags, download, book)

    grades = grade_all(download.students, flags.game, scheme, judge, scratch)
    upload = Upload(book, grades, regraded) if book else None
    kept, complaint = _write(planned, _contents(flags, grades, upload))  # The pipe may be closed.
    print(*_about_the_work(flags, download, grades, None if complaint else upload), sep="\n")
    if complaint:
        sys.exit(complaint)
    for line in report.paragraph([*kept, *_about_uploading(flags, download)]):
        print(line)
    if flags.check and not all(grade.is_full for grade in grades):
        sys.exit(1)


def main(argv: Sequence[str] | None = None) -> None:
    with wordlists.tolerant_streams():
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
