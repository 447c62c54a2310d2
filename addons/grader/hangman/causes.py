"""Trace each lost rule back to the first thing that went wrong, and group those that share it."""

from collections.abc import Mapping
from typing import NamedTuple

from ..marks import Rule
from .model import Step
from .observer import Observer
from .symptoms import OFF_COURSE, Finding, Symptom

_ABOUT_THE_STATE = Symptom.WRONG_MASK, Symptom.WRONG_LIST, Symptom.WRONG_NOTICE
_UPSETS_THE_REST = Symptom.CRASH, Symptom.NO_NEXT_ROUND, *OFF_COURSE


class Cause(NamedTuple):
    finding: Finding
    is_letter_case: bool = False  # The same game is right in the other case.


def cause_of(found: Finding, observer: Observer) -> Cause:
    if found.trouble:
        return Cause(found)
    step, plain = found.step, observer.player.keys(*found.step.typed)
    for typed in plain, step.typed:
        for earlier in observer.findings_in(typed, step.setup, found.seed):
            if _can_lead_to(earlier, found):
                is_case = typed != plain and earlier.step.move != "repeat" and not earlier.trouble
                return Cause(earlier, is_case)
    return Cause(found)


def _can_lead_to(earlier: Finding, found: Finding) -> bool:
    """A line that is only missing or misworded does not upset the rest of the game."""
    if found.symptom is Symptom.WORDING:
        return bool(earlier.trouble)
    if earlier.symptom in _UPSETS_THE_REST:
        return True
    shows_wrong_state = earlier.actual and earlier.symptom in _ABOUT_THE_STATE
    return bool(shows_wrong_state) or earlier.symptom is found.symptom


def roots_of(causes: Mapping[Rule, Cause]) -> dict[Rule, Rule]:
    """For each rule, the one with the simplest game that shows the same fault."""
    roots: dict[Rule, Rule] = {}
    for rule in sorted(causes, key=lambda rule: simplicity(causes[rule].finding)):
        alike = (root for root in roots.values() if _is_like(causes[root], causes[rule]))
        roots[rule] = next(alike, rule)
    return roots


def simplicity(found: Finding) -> tuple[int, ...]:
    """The simplest comes first. Of two alike, a false win tells more than a missed one."""
    is_wording, step = found.symptom is Symptom.WORDING, found.step
    sizes = len(_special_moves(step)), len(step.typed)
    return found.seed, is_wording, found.only_formatting, *sizes, found.result != "win"


def _special_moves(step: Step) -> set[str]:
    return set(step.moves) - {"wrong", "word"}


def _is_like(simple: Cause, other: Cause) -> bool:
    if _signature(simple) or _signature(other):
        return _signature(simple) == _signature(other)
    ours, theirs = simple.finding.step, other.finding.step
    line = _line_of(simple.finding)
    if line != _line_of(other.finding):
        return ours.move == theirs.move in ("repeat", "miss")
    if line != "loss" or _special_moves(ours) == _special_moves(theirs):
        return True
    # A round that is lost too soon after a repeat has another fault than one after a wrong word.
    return _special_moves(ours) < _special_moves(theirs) and ours.setup == theirs.setup


def _signature(cause: Cause) -> object:
    """What tells a fault from all others, if it does not depend on the moves. Otherwise None."""
    found = cause.finding
    if found.trouble or cause.is_letter_case:
        return found.trouble, cause.is_letter_case
    stands_alone = Symptom.WORDING, Symptom.WRONG_OPENING, Symptom.NO_NEXT_ROUND
    return found.check if found.symptom in stands_alone else None


def _line_of(found: Finding) -> str:
    """The role of the line that is wrong or missing."""
    return found.check.role or found.step.outcome or found.result
