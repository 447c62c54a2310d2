"""Search the random games for faults that the rules' own games missed."""

from collections.abc import Iterator, Mapping, Sequence

from ..marks import Rule
from ..running.program import Typed
from .causes import accounts_for, complexity, edge_cases_of
from .explaining import is_false_win
from .model import Step, steps_of
from .observer import Observer
from .player import Player
from .random_games import random_games
from .rules import Trial
from .symptoms import Finding, Symptom

_MOST_FINDINGS_SHRUNK = 40


def all_findings(
    observer: Observer, trial_games: Sequence[Typed], known: Sequence[Finding]
) -> list[Finding]:
    """Everything that is wrong in the rules' games and the random ones, the simplest first."""
    player = observer.player
    games = [*trial_games, *(_before_crash(typed, known, player) for typed in random_games(player))]
    return sorted(observer.findings_in(games), key=lambda found: complexity(found, player))


def new_faults(
    findings: Sequence[Finding], known: Sequence[Finding], observer: Observer
) -> Iterator[Finding]:
    """What the known faults do not account for, each in the simplest game that shows it."""
    player = observer.player
    examined: dict[Finding, Finding] = {}  # each with the same fault in a simpler game

    def is_new(found: Finding) -> bool:
        earlier = [*known, *examined.keys(), *examined.values()]
        return not any(accounts_for(each, found, player) for each in earlier)

    for found in findings:
        is_same_crash = found.trouble and any(found.trouble == each.trouble for each in examined)
        if len(examined) < _MOST_FINDINGS_SHRUNK and not is_same_crash and is_new(found):
            shrunk = _shrunk(found, observer)
            if is_new(shrunk):
                yield shrunk
            examined[found] = shrunk


def false_win(findings: Sequence[Finding], observer: Observer) -> Finding | None:
    for found in filter(is_false_win, findings):
        shrunk = _shrunk(found, observer)
        return shrunk if is_false_win(shrunk) else found
    return None


def _before_crash(typed: Typed, known: Sequence[Finding], player: Player) -> Typed:
    """Stop before a move that is known to crash or hang the program."""
    fatal = {edge_cases_of(found.step, player) for found in known if found.trouble}
    for step in steps_of(typed, player.setup)[1:]:
        if any(cases <= edge_cases_of(step, player) for cases in fatal if cases):
            return step.typed[:-1]
    return typed


def _shrunk(found: Finding, observer: Observer) -> Finding:
    """Try simpler games until none of them fails the same check."""
    again = observer.findings_in(_simpler_games(found.step, observer.player))
    alike = [found, *(each for each in again if each.check is found.check)]
    simplest = min(alike, key=lambda each: complexity(each, observer.player))
    return found if simplest is found else _shrunk(simplest, observer)


def _simpler_games(step: Step, player: Player) -> list[Typed]:
    """The game without its earlier rounds, without its changes of case, or without some guesses."""
    typed, place = step.typed, len(step.rounds) - 1
    games = [step.rounds[-1], player.up_to(place) + step.rounds[-1], player.keys(*typed)]
    for size in 16, 4, 1:
        games += [typed[:start] + typed[start + size :] for start in range(0, len(typed), size)]
    return games


def nearest_rule(found: Finding, trials: Mapping[Rule, Sequence[Trial]], player: Player) -> Rule:
    """The rule that looks for the same thing, in the game that is most like this one."""
    cases = edge_cases_of(found.step, player)

    def looks_for_it(trial: Trial) -> bool:
        if found.symptom is Symptom.WORDING:
            return found.check in trial.checks
        return found.symptom in [check.symptom for check in trial.checks]

    def likeness(trial: Trial) -> tuple[int, ...]:
        step = steps_of(trial.typed, trial.setup or player.setup)[-1]
        its_cases = edge_cases_of(step, player)
        return (
            looks_for_it(trial),
            its_cases <= cases,
            len(its_cases & cases),
            step.move == found.step.move,
            -abs(len(step.guessed) - len(found.step.guessed)),
        )

    word_rules = len(player.setup.words)  # They come first, and are about the words alone.
    rules = [rule for rule in [*trials][word_rules:] if trials[rule]]
    return max(rules, key=lambda rule: max(map(likeness, trials[rule])))
