"""What each rule is worth, as a table that a teacher edits."""

import re

from ...common.exports import csv_text
from ..marks import GradingError, Scheme
from .reading import as_number, records, two_ways

_MAX_WEIGHT = 1000


def format_rubric(scheme: Scheme) -> str:
    rows = [[rule.name, f"{rule.weight:g}", rule.kind, rule.meaning] for rule in scheme.values()]
    return csv_text([["rule", "weight", "kind", "meaning"], *rows]).replace("\r", "")


def read_rubric(data: bytes, scheme: Scheme) -> Scheme:
    """Rows of a rule and its weight, as a spreadsheet saves them. Other rules weigh 1."""
    weights: dict[str, float] = {}
    for number, (written, text) in records(data, ["rule", "weight"]):
        name, weight = written.lower(), as_number(text)
        if name in weights or name not in scheme:
            problem = "is named twice" if name in weights else "is no rule. See --print-rubric"
            raise GradingError(f'line {number}: "{name[:40]}" {problem}')
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}|1\.000", text):
            raise two_ways(f"line {number}: {text}")
        if weight is None or weight > _MAX_WEIGHT:
            raise GradingError(f"line {number}: a weight is a number from 0 to {_MAX_WEIGHT}")
        weights[name] = weight
    if not weights:
        raise GradingError("it names no rule. See --print-rubric")
    return {name: rule._replace(weight=weights.get(name, 1.0)) for name, rule in scheme.items()}
