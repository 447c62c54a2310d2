"""The marks for other programs to read: a table, and Gradescope's results. All pure."""

import json
import re
from collections.abc import Sequence

from ...common.exports import as_text, csv_bytes
from .grade import Grade

_COLUMNS = "name", "passed", "total", "trouble", "failed rules", "id", "late", "file"


def failed_rules(grade: Grade) -> str:
    names = []
    for failure in grade.failures:
        remark = " (formatting only)" if failure.only_formatting else ""
        names.append(failure.rule + (" (not tested)" if failure.typed is None else remark))
    return ", ".join(names)


def _cell(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def _as_identifier(text: str) -> str:
    """A spreadsheet leaves 1234 as it is, but would change 007 or 3E5."""
    return text if re.fullmatch("[1-9][0-9]{0,10}", text) else as_text(text)


def marks(grades: Sequence[Grade]) -> bytes:
    scheme = grades[0].scheme
    rows = [[*_COLUMNS, *scheme.weights]]
    for grade in grades:
        student, points = grade.student, grade.points or {}
        row = [_as_identifier(student.name), _cell(grade.passed), _cell(grade.total), grade.trouble]
        row += [failed_rules(grade), _as_identifier(student.id), student.late, grade.file]
        rows.append(row + [_cell(points.get(rule)) for rule in scheme.weights])
    return csv_bytes(rows)


def gradescope(grade: Grade, letter: str) -> bytes:
    """Gradescope demands a score, so work that is not graded has 0, and the letter says why."""
    points, weights = grade.points or {}, grade.scheme.weights
    tests = [
        {
            "name": rule.meaning or rule.name,
            "score": points[rule.name],
            "max_score": weights[rule.name],
            "output": "",
            "extra_data": {"rule": rule.name},  # Students do not see this.
        }
        for rule in grade.scheme.rules
        if weights[rule.name] and not grade.needs_a_person
    ]
    results = {"score": grade.passed or 0, "output": letter, "tests": tests}
    results |= dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text")
    return json.dumps(results, indent=2).encode()
