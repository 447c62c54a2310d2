"""Turn verdicts into text, a table, and Gradescope's results. All pure."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlists import listed, plural

from ...common.exports import as_text, csv_bytes
from ..marks import Failure, NotGraded, Verdict
from ..submissions.downloads import Download, Student
from .rubric import Scheme

_MOST_LINES_SHOWN = 8
_COLUMNS = "name", "passed", "total", "trouble", "failed rules", "id", "late", "file"


class Grade(NamedTuple):
    student: Student
    label: str  # the name, with the ID if two students share it
    file: str
    result: Verdict | NotGraded
    scheme: Scheme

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
        return self.result.reason if isinstance(self.result, NotGraded) else self.result.trouble

    @property
    def note(self) -> str:
        return self.result.note if isinstance(self.result, Verdict) else ""


def printable(text: str) -> str:
    """Names and output are the students' text, and must not drive the grader's terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _shown(line: str | None) -> str:
    if not line:
        return "(no line)" if line is None else "(an empty line)"
    text = line[:200].rstrip(" ")
    return printable(text) + "·" * (len(line[:200]) - len(text))


def _labelled(label: str, text: str | None) -> Iterator[str]:
    lines = [None] if text is None else text.split("\n")
    for number, line in enumerate(lines[:_MOST_LINES_SHOWN]):
        yield f"    {'' if number else label:<10}{_shown(line)}"
    if len(lines) > _MOST_LINES_SHOWN:
        yield f"{'':14}..."


def _remark(failure: Failure) -> str:
    if failure.typed is None:
        return " (not tested)"
    return " (formatting only)" if failure.only_formatting else ""


def _evidence(failure: Failure) -> Iterator[str]:
    if failure.typed is None:
        yield "    No game could show this rule at work."
        return
    typed = ", ".join(line or "(Enter)" for line in failure.typed)
    yield f"    typed:    {printable(typed) or '(nothing yet)'}"
    if failure.expected != failure.actual:
        yield from _labelled("expected:", failure.expected)
        yield from _labelled("actual:", failure.actual)
    if failure.trouble:
        yield f"    result:   {printable(failure.trouble)}"


def details(grade: Grade) -> str:
    """Each root failure in full, and in one line what else it cost."""
    rules = {rule.name: rule for rule in grade.scheme.rules}
    lines = [printable(grade.label + (f" ({grade.file})" if grade.file else ""))]
    failed = {failure.rule for failure in grade.failures}
    unexplained = [each for each in grade.failures if each.follows_from not in failed]
    roots = [each for each in unexplained if each.typed is not None]
    for failure in roots:
        rule = rules[failure.rule]
        meaning = f": {rule.meaning} [{rule.kind}]" if rule.meaning else ""
        lines.append(printable(f"  FAIL {rule.name}{meaning}{_remark(failure)}"))
        lines += _evidence(failure)
        if followers := [each.rule for each in grade.failures if each.follows_from == rule.name]:
            lines.append(f"    also cost: {', '.join(followers)}")
    untested = [each.rule for each in unexplained if each.typed is None]
    if roots and untested:
        lines.append(f"  No game could show these rules at work: {', '.join(untested)}")
    remarks = grade.note, "" if roots else grade.trouble
    return "\n".join(lines + [f"  {printable(remark)}" for remark in remarks if remark]) + "\n"


def summary(grade: Grade) -> str:
    marks = "not graded" if grade.passed is None else f"passed {grade.passed:g} of {grade.total:g}"
    parts = [f"{grade.label}: {marks}", grade.trouble]
    if grade.failures and not grade.passed:
        parts.append("failed every rule")
    elif grade.failures:
        parts.append(f"failed {_failed_rules(grade)}")
    return printable("; ".join(filter(None, parts)))


def _failed_rules(grade: Grade) -> str:
    return ", ".join(failure.rule + _remark(failure) for failure in grade.failures)


def for_the_marker(
    download: Download, grades: Sequence[Grade], game: str, notes: Sequence[str]
) -> list[str]:
    is_class = len(grades) > 1 or download.site or download.left_out
    lines = opening(download) if is_class else [*map(printable, download.notices)]
    for grade in grades:
        is_named_as_usual = grade.file in (f"{game}.py", f"{grade.student.name}.py")
        if not grade.is_full or grade.note or not is_named_as_usual:
            lines.append(details(grade))
    lines += [*map(summary, grades), *map(printable, notes)]
    return lines + closing(grades) if is_class else lines


def opening(download: Download) -> list[str]:
    """What kind of download it is, and whatever in it does not fit."""
    kind = (
        f"A {download.site} download" if download.site else "Files and folders named for students"
    )
    lines = [f"{kind}: {plural(len(download.students), 'student')}.", *download.notices]
    if download.left_out:
        lines.append(f"Left out: {listed(download.left_out)}.")
    return [*map(printable, lines), ""]


def not_for_upload(grades: Sequence[Grade]) -> list[str]:
    names = listed([grade.label for grade in grades if not grade.student.feedback_name], 10)
    line = f"Neither Canvas nor Moodle can match this feedback, so pass it on by hand: {names}."
    return ["", printable(line)] if names else []


def closing(grades: Sequence[Grade]) -> list[str]:
    """What a teacher acts on. A program that never played says nothing about any one rule."""
    played = [x for x in grades if isinstance(x.result, Verdict) and not x.result.never_plays]
    losses = Counter(failure.rule for grade in played for failure in grade.failures)
    lines = []
    if losses:
        lines += ["", f"Rules lost, of {plural(len(played), 'program')} that played:"]
        lines += [f"{count:>5}  {rule}" for rule, count in losses.most_common()]
    if by_hand := [grade for grade in grades if grade.needs_a_person]:
        lines += ["", "To mark by hand:", *(f"  {x.label}: {x.trouble}" for x in by_hand)]
    return [*map(printable, lines)]


def feedback(grade: Grade) -> bytes:
    return f"Feedback for {details(grade)}\n{summary(grade)}\n".encode()


def _cell(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def _as_identifier(text: str) -> str:
    """A spreadsheet leaves 1234 as it is, but would change 007 or 3E5."""
    return text if re.fullmatch("[1-9][0-9]{0,10}", text) else as_text(text)


def table(grades: Sequence[Grade]) -> bytes:
    scheme = grades[0].scheme
    rows = [[*_COLUMNS, *scheme.weights]]
    for grade in grades:
        student, points = grade.student, grade.points or {}
        row = [_as_identifier(student.name), _cell(grade.passed), _cell(grade.total), grade.trouble]
        row += [_failed_rules(grade), _as_identifier(student.id), student.late, grade.file]
        rows.append(row + [_cell(points.get(rule)) for rule in scheme.weights])
    return csv_bytes(rows)


def gradescope(grade: Grade) -> bytes:
    """Gradescope demands a score, so work that is not graded has 0 and says why."""
    failed, points = {failure.rule: failure for failure in grade.failures}, grade.points
    tests = [
        {
            "name": f"{name}: {meaning}" if meaning else name,
            "score": points[name],
            "max_score": grade.scheme.weights[name],
            "output": "\n".join(_evidence(failed[name])) if name in failed else "",
        }
        for name, meaning, _ in grade.scheme.rules
        if points and grade.scheme.weights[name]
    ]
    results = {"score": grade.passed or 0, "output": summary(grade), "tests": tests}
    results |= dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text")
    return json.dumps(results, indent=2).encode()
