"""Turn findings into failures that a letter can tell, each with its sentence. All pure."""

from collections.abc import Iterator, Mapping, Sequence

from ..marks import Failure, Rule
from . import symptoms
from .causes import accounts_for, edge_cases_of, root_causes
from .model import Words
from .player import Player
from .rules import ORDINALS, Trial
from .symptoms import Finding, Symptom

_ENDS_EARLY = {
    "win": "A round was won, though the word had not been found.",
    "loss": "A round was lost too soon.",
    "end": "Your program stopped in the middle of the game.",
    "": "A round ended too soon.",
}
_WRONG = {
    Symptom.CRASH: "Your program went on asking after the last round.",
    Symptom.WRONG_OPENING: "A round did not open with one blank for each letter.",
    Symptom.WRONG_MASK: "The word was shown with the wrong letters or blanks.",
    Symptom.WRONG_LIST: "The list of guesses was wrong.",
    Symptom.WRONG_NOTICE: "A guess that was no repeated letter got the repeat message.",
    Symptom.NO_RESULT: "A round ended without the right message for a win or a loss.",
    Symptom.WORD_KEPT_SECRET: "A lost round did not show its word.",
    Symptom.WRONG_SCORE: "The final score was wrong.",
}
_MISSING = {
    Symptom.WRONG_MASK: "The word's letters and blanks were not shown after a guess.",
    Symptom.WRONG_LIST: "The guesses so far were not listed.",
    Symptom.WRONG_NOTICE: "A repeated letter did not get the repeat message.",
    Symptom.WRONG_SCORE: "The game ended without a score.",
}
_LINES = {
    "mask": "line of letters and blanks",
    "prompt": "prompt",
    "guesses": "line of guesses",
    "repeat": "message for a repeat",
    "win": "message for a win",
    "loss": "message for a loss",
    "score": "line with the score",
}


def explained(
    charged: Mapping[Rule, Finding],
    false_win: Finding | None,
    trials: Mapping[Rule, Sequence[Trial]],
    words: Words,
    player: Player,
) -> Iterator[Failure]:
    """A failure for each rule that is lost, or that no game could try."""
    roots = root_causes(charged, trials, player)
    host = _host_of(false_win, {root: charged[root] for root in roots.values()}, player)
    for place, rule in enumerate(trials):  # The rules about the words come first.
        if not (found := charged.get(rule)):
            yield from [] if trials[rule] else [Failure(rule.name)]
            continue
        failure = _as_failure(rule, found)
        if place < len(words) and (found.seed or player.setup.words[place] != words[place]):
            failure = failure._replace(
                problem=f"The {ORDINALS[place]} word was not {words[place]}."
            )
        elif _needs_its_rule(trials[rule], found, player):
            failure = failure._replace(detail=f"The rule is: {rule.meaning}.")
        if false_win and rule == host:
            failure = failure._replace(also=_as_failure(rule, false_win))
        yield failure if roots[rule] == rule else failure._replace(follows_from=roots[rule].name)


def _needs_its_rule(trials: Sequence[Trial], found: Finding, player: Player) -> bool:
    """A sentence such as "lost too soon" makes sense only with what the game was trying."""
    is_about_behavior = found.symptom not in (Symptom.WORDING, Symptom.CRASH)
    has_edge_case = bool(edge_cases_of(found.step, player))
    is_its_game = any(x.typed[: len(found.step.typed)] == found.step.typed for x in trials)
    return is_about_behavior and has_edge_case and is_its_game


def _host_of(
    false_win: Finding | None, roots: Mapping[Rule, Finding], player: Player
) -> Rule | None:
    """A student should always see a false win. If no root cause is one, this one shows it too."""
    if not false_win or any(map(is_false_win, roots.values())):
        return None
    causes = [rule for rule, found in roots.items() if accounts_for(found, false_win, player)]
    return next(iter(causes or roots), None)


def _as_failure(rule: Rule, found: Finding) -> Failure:
    evidence = found.expected, found.actual, found.trouble, found.only_formatting, found.seed
    problem = _problem_in(found)
    return Failure(rule.name, found.step.typed, *evidence, problem=problem, printed=found.printed)


def is_false_win(found: Finding) -> bool:
    return found.symptom is Symptom.ENDS_EARLY and found.result == "win"


def _problem_in(found: Finding) -> str:
    symptom, step = found.symptom, found.step
    if symptom is Symptom.ENDS_EARLY:
        return _ENDS_EARLY[found.result]
    if symptom is Symptom.NOT_WON:
        deed = "Typing the whole word" if step.move == "word" else "Revealing the last letter"
        return f"{deed} did not win the round."
    if symptom is Symptom.NOT_LOST:
        kind = "letters, right and wrong" if "right" in step.moves else "wrong letters"
        return f"A round was not lost after {len(step.guessed)} {kind}."
    if found.check.role not in ("", "repeat", *step.lines):
        return "A round was over before we could try this."
    if found.check is symptoms.keeps_order:
        return "The guesses were not listed in the order guessed."
    if found.check is symptoms.has_nothing_extra:
        return "Something extra was printed, or in another order or layout."
    if symptom is Symptom.WORDING:
        return f"The {_LINES[found.check.role]} differs from the assignment's."
    return _MISSING[symptom] if found.actual is None and symptom in _MISSING else _WRONG[symptom]
