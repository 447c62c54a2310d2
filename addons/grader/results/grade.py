"""One student's result, weighed by the rubric."""

from collections.abc import Sequence
from typing import NamedTuple

from ..marks import Failure, NotGraded, Verdict
from ..submissions.downloads import Student
from .rubric import Scheme


class Grade(NamedTuple):
    student: Student
    label: str  # the name, with the ID if two students share it
    file: str
    result: Verdict | NotGraded
    scheme: Scheme
    rivals: Sequence[str] = ()  # the student's other programs that could be the game

    @property
    def failures(self) -> list[Failure]:
        """Those that cost something."""
        if isinstance(self.result, NotGraded):
            return []
        return [each for each in self.result.failures if self.scheme.weights[each.rule]]

    @property
    def points(self) -> dict[str, float] | None:
        if isinstance(self.result, NotGraded):
            return None
        return {**self.scheme.weights, **{failure.rule: 0 for failure in self.failures}}

    @property
    def passed(self) -> float | None:
        return None if self.points is None else sum(self.points.values())

    @property
    def total(self) -> float:
        return sum(self.scheme.weights.values())

    @property
    def is_full(self) -> bool:
        return isinstance(self.result, Verdict) and not self.failures

    @property
    def needs_a_person(self) -> bool:
        """It was not graded, or there was no program to play."""
        return isinstance(self.result, NotGraded) or not self.file

    @property
    def trouble(self) -> str:
        if isinstance(self.result, NotGraded):
            return ". ".join(filter(None, (self.result.reason, self.result.advice)))
        return self.result.trouble

    @property
    def note(self) -> str:
        return self.result.note if isinstance(self.result, Verdict) else ""

    def out_of(self, most: float) -> float:
        """The mark on another scale, to two decimals. The letter and the upload both use this."""
        return round(most * (self.passed or 0) / self.total, 2) if self.total else 0
