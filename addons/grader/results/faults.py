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
    "printed too much": "Your program printed without end.",
    "never asks": "Your program never asked for a guess.",
}
UNSEEN = "We could not see some things work."


class Fault(NamedTuple):
    failure: Failure  # the one that shows it best
    lost: Sequence[str]  # the names of the rules that it costs
    weight: float

    @property
    def sentence(self) -> str:
        return _sentence(self.failure)


def _sentence(failure: Failure) -> str:
    sentences = [text for start, text in _TROUBLES.items() if failure.trouble.startswith(start)]
    return sentences[0] if sentences else failure.problem or UNSEEN


def faults_of(grade: Grade) -> list[Fault]:
    """The costliest comes first."""
    if not isinstance(grade.result, Verdict):
        return []
    by_rule = {failure.rule: failure for failure in grade.result.failures}
    unseen = Failure("", trouble=grade.result.never_plays)
    groups: dict[tuple[str, str], list[tuple[Failure, str]]] = {}
    for failure in grade.failures:
        root = by_rule.get(failure.follows_from, failure)  # It explains them even if it is waived.
        root = unseen if root.typed is None else root
        # Two roots that read alike are one fault to the student.
        groups.setdefault((_sentence(root), root.trouble), []).append((root, failure.rule))
    faults = []
    for group in groups.values():
        roots, rules = zip(*group)
        clearest = max(roots, key=lambda root: (bool(root.also), roots.count(root)))
        faults.append(Fault(clearest, rules, sum(grade.scheme.weights[rule] for rule in rules)))
    return sorted(faults, key=lambda fault: fault.weight, reverse=True)


def costs_of(faults: Sequence[Fault], grade: Grade) -> list[float]:
    """Rounded so that they add up to the marks lost, with the odd hundredths on the first."""
    hundredths = [math.floor(round(100 * grade.most * x.weight / grade.total, 6)) for x in faults]
    odd = round(100 * (grade.most - (grade.mark or 0))) - sum(hundredths)
    return [(cost + 1 if place < odd else cost) / 100 for place, cost in enumerate(hundredths)]
