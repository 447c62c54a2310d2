"""Tell which findings have one cause, and which of them shows it best. All pure."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

from ..marks import Rule
from .model import Step
from .player import Player
from .rules import Trial
from .symptoms import OFF_COURSE, Finding, Symptom


@lru_cache(maxsize=10_000)
def edge_cases_of(step: Step, player: Player) -> frozenset[str]:
    """What a game has beyond new letters and the right word."""
    *earlier, guesses = step.rounds
    is_plain_so_far = player.keys(*chain(*earlier)) == player.up_to(len(earlier))
    has = {
        "a repeat": "repeat" in step.moves,
        "a wrong word": "miss" in step.moves,
        "the other letter case": guesses != player.keys(*guesses),
        "an unusual earlier round": not is_plain_so_far
        or (step.is_last and step.outcome == "loss"),
    }
    return frozenset(case for case in has if has[case])


def complexity(found: Finding, player: Player) -> tuple[int, ...]:
    """The simplest comes first. So does behavior, because it can cause a slip in wording."""
    is_wording, cases = found.symptom is Symptom.WORDING, edge_cases_of(found.step, player)
    return found.seed, is_wording, found.only_formatting, len(cases), len(found.step.typed)


def accounts_for(known: Finding, found: Finding, player: Player) -> bool:
    """Whether a finding may be only another sign of a fault that already costs a mark."""
    if known.symptom is found.symptom is Symptom.WORDING:
        return known.check is found.check and (found.only_formatting or not known.only_formatting)
    if known.symptom is Symptom.WORDING or found.symptom is Symptom.CRASH:
        return False
    if cases := edge_cases_of(known.step, player):  # After it mishandles one, anything can follow.
        return cases <= edge_cases_of(found.step, player)
    return known.symptom is found.symptom or {known.symptom, found.symptom} <= {*OFF_COURSE}


def root_causes(
    charged: Mapping[Rule, Finding], trials: Mapping[Rule, Sequence[Trial]], player: Player
) -> dict[Rule, Rule]:
    """For each failed rule, the one that explains its fault best. That can be the rule itself."""

    def best_first(rule: Rule) -> tuple[int, ...]:
        return not _looks_for(rule, trials[rule], charged[rule]), *complexity(charged[rule], player)

    roots: dict[tuple[object, ...], Rule] = {}
    return {
        rule: roots.setdefault(_signature(charged[rule], player), rule)
        for rule in sorted(charged, key=best_first)
    }


def _looks_for(rule: Rule, trials: Sequence[Trial], found: Finding) -> bool:
    """False if the rule is about something else, and only ran into this symptom on its way."""
    checks = [
        check for trial in trials if trial.typed == found.step.typed for check in trial.checks
    ]
    return rule.name == "runs_to_the_end" or found.symptom in [check.symptom for check in checks]


def _signature(found: Finding, player: Player) -> tuple[object, ...]:
    """What two findings have in common if they show the same fault."""
    symptom, step = found.symptom, found.step
    if found.trouble:
        return (found.trouble,)
    if symptom is Symptom.WORDING:
        return (found.check,)
    if symptom is Symptom.NOT_LOST:
        return (symptom,)
    if symptom is Symptom.NOT_WON:
        return symptom, step.move, step.word
    if found.actual is None:  # A line is missing.
        return symptom, step.move if symptom is Symptom.WRONG_MASK else ""
    return symptom, step.word, step.setup, edge_cases_of(step, player)
