"""One student's result, weighed by the rubric."""

from collections.abc import Sequence
from typing import NamedTuple

from ..marks import Failure, GradingError, Verdict
from ..submissions.downloads import Student
from .reading import rounded
from .rubric import Scheme


class Grade(NamedTuple):
    student: Student
    file: str
    result: Verdict | GradingError  # Work with a mark by hand is not graded.
    scheme: Scheme
    rivals: Sequence[str] = ()  # the student's other programs that could be the game

    @property
    def failures(self) -> list[Failure]:
        """Those that cost something."""
        if isinstance(self.result, GradingError):
            return []
        return [each for each in self.result.failures if self.scheme.weights[each.rule]]

    @property
    def points(self) -> dict[str, float]:
        if isinstance(self.result, GradingError):
            return {}
        return {**self.scheme.weights, **{failure.rule: 0 for failure in self.failures}}

    @property
    def total(self) -> float:
        return sum(self.scheme.weights.values())

    @property
    def most(self) -> float:
        """The full mark, in the site's points if there is a gradebook."""
        return self.student.most or rounded(self.total)

    @property
    def mark(self) -> float | None:
        """Out of `most`. The letter, the table and the upload all use this."""
        if not self.points:
            return self.student.mark
        return rounded(self.most * sum(self.points.values()) / (self.total or 1))

    @property
    def is_full(self) -> bool:
        return isinstance(self.result, Verdict) and not self.failures

    @property
    def needs_a_person(self) -> bool:
        """Nobody has marked it, and it earned nothing or could not be graded."""
        return self.student.mark is None and not self.mark and not self.is_full

    @property
    def trouble(self) -> str:
        if self.student.mark is not None:
            return "marked by hand"
        if isinstance(self.result, GradingError):
            return ". ".join(filter(None, (str(self.result), self.result.advice)))
        return self.result.trouble
