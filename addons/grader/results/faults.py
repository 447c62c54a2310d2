"""Group a student's lost rules into faults, each with a sentence and a cost. All pure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..marks import Failure, Verdict
from .grade import Grade

# How each trouble starts, and what it means to a student
_TROUBLES = {
    "crashed": "Your program crashed.",
    "ran out of time": "Your program got stuck, probably in an endless loop.",
    "printed too much": "Your program printed far too much.",
    "never asks": "Your program never asked for a guess.",
}
UNSEEN = "We could not see some things work."


class Fault(NamedTuple):
    failure: Failure  # the one that shows it best
    lost: Sequence[str]  # the names of the rules that it costs
    weight: float

    @property
    def sentence(self) -> str:
        trouble = self.failure.trouble
        sentences = (text for start, text in _TROUBLES.items() if trouble.startswith(start))
        return next(sentences, self.failure.problem or UNSEEN)


def faults_of(grade: Grade) -> list[Fault]:
    """A crash comes first, and then the costliest."""
    if not isinstance(grade.result, Verdict):
        return []
    by_rule = {failure.rule: failure for failure in grade.result.failures}
    crashes = [x for x in grade.result.failures if x.trouble and not x.follows_from]
    unseen = crashes[0] if crashes else Failure("")
    groups: dict[Failure, list[str]] = {}
    for failure in grade.failures:
        root = by_rule.get(failure.follows_from, failure)  # A waived rule can still be the cause.
        root = by_rule.get(root.follows_from, root)
        groups.setdefault(unseen if root.typed is None else root, []).append(failure.rule)
    weights = grade.scheme.weights
    faults = [Fault(root, lost, sum(weights[x] for x in lost)) for root, lost in groups.items()]
    return sorted(faults, key=lambda x: (bool(x.failure.trouble), x.weight), reverse=True)


def costs_of(faults: Sequence[Fault], grade: Grade) -> list[float]:
    """Rounded so that they add up to the marks lost, with the odd hundredths on the first."""
    hundredths = [math.floor(round(100 * grade.most * x.weight / grade.total, 6)) for x in faults]
    odd = round(100 * (grade.most - (grade.mark or 0))) - sum(hundredths)
    return [(cost + 1 if place < odd else cost) / 100 for place, cost in enumerate(hundredths)]
