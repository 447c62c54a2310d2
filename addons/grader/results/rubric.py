"""What each rule is worth, as a table that a teacher edits."""

import csv
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import wordlists

from ...common.decoding import decode
from ...common.exports import csv_bytes
from ..marks import GradingError, Rule

_MAX_WEIGHT = 1000


class Scheme(NamedTuple):
    rules: Sequence[Rule]
    weights: Mapping[str, float]


def format_rubric(scheme: Scheme) -> str:
    rows = [["rule", "weight", "kind", "meaning"]]
    for rule in scheme.rules:
        rows.append([rule.name, f"{scheme.weights[rule.name]:g}", rule.kind, rule.meaning])
    return csv_bytes(rows).decode("utf-8-sig").replace("\r", "")


def read_rubric(data: bytes, rules: Sequence[Rule]) -> dict[str, float]:
    """Rows of a rule and its weight, as a spreadsheet saves them. Other rules weigh 1."""
    lines = wordlists.split_lines(decode(data)[0])
    weights, named = {rule.name: 1.0 for rule in rules}, set()
    delimiter = max(",;\t", key=lambda mark: sum(mark in line[:40] for line in lines))
    rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
    top, header = 0, ["rule", "weight"]
    for number, row in enumerate(rows, start=1):
        if {"rule", "weight"} <= {cell.lower() for cell in row}:
            top, header = number, [cell.lower() for cell in row]
            break
    for number, row in enumerate(rows[top:], start=top + 1):
        cells = dict(zip(header, row))
        name, weight = cells.get("rule", "").lower(), cells.get("weight", "").replace(",", ".")
        if not any(row):
            continue
        if name not in weights or name in named:
            problem = "is named twice" if name in named else "is no rule. See --print-rubric"
            raise GradingError(f'line {number}: "{name[:40]}" {problem}')
        if not re.fullmatch(r"\d*\.?\d+", weight) or float(weight) > _MAX_WEIGHT:
            raise GradingError(f"line {number}: a weight is a number from 0 to {_MAX_WEIGHT}")
        weights[name] = float(weight)
        named.add(name)
    if not named:
        raise GradingError("it names no rule. See --print-rubric")
    return weights
