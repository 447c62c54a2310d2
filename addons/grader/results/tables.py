"""The marks for other programs to read: a table, and Gradescope's results. All pure."""

import json
import re
from collections.abc import Sequence

from ...common.exports import as_text, csv_bytes
from ..submissions.layouts import MOODLE
from .grade import Grade

_COLUMNS = "name", "passed", "total", "trouble", "failed rules", "id", "late", "file"


def _failed_rules(grade: Grade) -> str:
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


def marks(grades: Sequence[Grade], site: str) -> bytes:
    scheme = grades[0].scheme
    rows = [[*_COLUMNS, *scheme]]
    for grade in grades:
        student, id_ = grade.student, _as_identifier(grade.student.id)
        if id_ and site == MOODLE.site:  # Its grade import would take a bare number for a user's.
            id_ = f"Participant {id_}"
        row = [_as_identifier(student.name), _cell(grade.mark), _cell(grade.total), grade.trouble]
        row += [_failed_rules(grade), id_, student.late, grade.file]
        rows.append([*row, *map(_cell, map(grade.points.get, scheme))])
    return csv_bytes(rows)


def gradescope(letter: str, grade: Grade | None = None) -> bytes:
    """Gradescope demands a score, so work that is not graded has 0, and the letter says why."""
    scored = [(grade.scheme[name], x) for name, x in grade.points.items()] if grade else []
    tests = [
        {"name": rule.meaning or rule.name, "score": points, "max_score": rule.weight, "output": ""}
        | {"extra_data": {"rule": rule.name}}  # Students do not see this.
        for rule, points in scored
        if rule.weight
    ]
    results = {"score": (grade and grade.mark) or 0, "output": letter, "tests": tests}
    results |= dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text")
    return json.dumps(results, indent=2).encode()
