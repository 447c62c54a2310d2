"""Grade the students of a class, several at a time."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import wordlists

from ..common import libraries
from .marks import GradingError, NotGraded, Verdict, nothing_passed
from .results.grade import Grade
from .results.rubric import Scheme
from .running import processes
from .submissions import staging
from .submissions.downloads import Student
from .submissions.staging import Staged

Judge = Callable[[Staged], Verdict]


def _grade(student: Student, game: str, scheme: Scheme, judge: Judge, scratch: Path) -> Grade:
    folder = scratch.resolve() / os.urandom(6).hex()
    grade = Grade(student, student.name, "", Verdict(), scheme)
    try:
        staged = staging.stage(student.files, game, folder, student.in_order)
        grade = grade._replace(file=staged.name, rivals=staged.rivals)
        return grade._replace(result=judge(staged))
    except staging.NothingToRunError as problem:
        return grade._replace(result=nothing_passed(scheme.rules, str(problem)))
    except GradingError as problem:
        return grade._replace(result=NotGraded(str(problem), problem.advice, problem.sample))
    except OSError as problem:
        return grade._replace(result=NotGraded(wordlists.cause(problem)))
    except Exception as problem:  # One student's work must never stop the class.
        return grade._replace(result=NotGraded("the grader itself failed on it", repr(problem)))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def grade_all(
    students: Sequence[Student], game: str, scheme: Scheme, judge: Judge, scratch: Path
) -> list[Grade]:
    with libraries.needed():
        from tqdm import tqdm

    uses = Counter(student.name for student in students)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        jobs = [pool.submit(_grade, student, game, scheme, judge, scratch) for student in students]
        grades: list[Grade] = []
        bar = tqdm(jobs, "Grading", leave=False, unit=" students", disable=None, delay=1)
        for job, student in zip(bar, students, strict=True):
            while not wait([job], timeout=0.1).done:  # Windows cannot interrupt an endless wait.
                pass
            has_namesake = student.id and uses[student.name] > 1
            label = f"{student.name} ({student.id})" if has_namesake else student.name
            grades.append(job.result()._replace(label=label))
        return grades
    except BaseException:
        processes.stopping.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        processes.stopping.clear()
