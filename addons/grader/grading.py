"""Grade the students of a class, several at a time."""

from __future__ import annotations

import math
import os
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import wordlists

from .marks import GradingError, NotGraded, Verdict, nothing_passed
from .results.report import Grade
from .results.rubric import Scheme
from .running import processes
from .submissions import staging
from .submissions.downloads import Student
from .submissions.staging import Staged

Judge = Callable[[Staged], Verdict]


def _grade(
    student: Student, game: str, scheme: Scheme, judge: Judge, scratch: Path
) -> tuple[str, Verdict | NotGraded]:
    """The file that was graded, and the result."""
    file, folder = "", scratch.resolve() / os.urandom(6).hex()
    try:
        staged = staging.stage(student.files, game, folder, student.in_order)
        file = staged.name
        verdict = judge(staged)
        if staged.rivals:
            note = f"Not played: {wordlists.listed(staged.rivals, 5)}. {verdict.note}"
            verdict = verdict._replace(note=note.strip())
        return file, verdict
    except staging.NothingToRunError as problem:
        return file, nothing_passed(scheme.rules, str(problem))
    except (GradingError, OSError) as problem:
        return file, NotGraded(wordlists.cause(problem))
    except Exception as problem:  # One student's work must never stop the class.
        return file, NotGraded(f"the grader itself failed on it ({problem!r})")
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _show_progress(done: int, total: int) -> None:
    """A terminal gets a counter that rewrites itself, and a log gets at most ten lines."""
    if sys.stderr and sys.stderr.isatty():
        text = f"Graded {done} of {total}" if done < total else ""
        print(f"\r{text:<30}\r", end="", file=sys.stderr, flush=True)
    elif total > 1 and done and (total - done) % math.ceil(total / 10) == 0:
        wordlists.warn(f"Graded {done} of {total}")


def grade_all(
    students: Sequence[Student], game: str, scheme: Scheme, judge: Judge, scratch: Path
) -> list[Grade]:
    uses = Counter(student.name for student in students)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        jobs = [pool.submit(_grade, student, game, scheme, judge, scratch) for student in students]
        grades: list[Grade] = []
        for student, job in zip(students, jobs):
            while not wait([job], timeout=0.1).done:  # Windows cannot interrupt an endless wait.
                pass
            has_namesake = student.id and uses[student.name] > 1
            label = f"{student.name} ({student.id})" if has_namesake else student.name
            grades.append(Grade(student, label, *job.result(), scheme))
            _show_progress(len(grades), len(students))
        return grades
    except BaseException:
        processes.stopping.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        processes.stopping.clear()
