"""What each rule is worth, as a table that a teacher edits."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...common.exports import csv_text
from ..marks import GradingError, Rule
from .reading import as_number, records, two_ways

_MAX_WEIGHT = 1000


class Scheme(NamedTuple):
    rules: Sequence[Rule]
    weights: Mapping[str, float]


def format_rubric(scheme: Scheme) -> str:
    rows = [["rule", "weight", "kind", "meaning"]]
    for rule in scheme.rules:
        rows.append([rule.name, f"{scheme.weights[rule.name]:g}", rule.kind, rule.meaning])
    return csv_text(rows).replace("\r", "")


def read_rubric(data: bytes, rules: Sequence[Rule]) -> dict[str, float]:
    """Rows of a rule and its weight, as a spreadsheet saves them. Other rules weigh 1."""
    weights: dict[str, float] = {}
    for number, (written, text) in records(data, ["rule", "weight"]):
        name, weight = written.lower(), as_number(text)
        if name in weights or name not in (rule.name for rule in rules):
            problem = "is named twice" if name in weights else "is no rule. See --print-rubric"
            raise GradingError(f'line {number}: "{name[:40]}" {problem}')
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}|1\.000", text):
            raise two_ways(f"line {number}: {text}")
        if weight is None or weight > _MAX_WEIGHT:
            raise GradingError(f"line {number}: a weight is a number from 0 to {_MAX_WEIGHT}")
        weights[name] = weight
    if not weights:
        raise GradingError("it names no rule. See --print-rubric")
    return {rule.name: weights.get(rule.name, 1.0) for rule in rules}
