"""Mark a Hangman program: each rule by its own games, and then by the random ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from ..marks import Failure, Rule, Verdict
from ..running.program import Program
from . import search
from .causes import complexity
from .explaining import explained
from .model import Setup, Words, steps_of
from .observer import Observer
from .player import Player
from .profile import Profile, find_profile
from .random_games import random_games
from .rules import ORDINALS, SEEDS, Trial, trials_for
from .symptoms import Finding
from .trials import faults_of

_INEXACT = "A screen differs from the assignment's."
_WRONG_END = "Your program did not end when the game did."


def judge(program: Program, words: Words, lenient: bool) -> Verdict:
    inexact = _first_inexact_game(program, words)
    if inexact is None:
        return Verdict()
    profile = find_profile(program, words)
    failures = _failures(words, Observer(program, profile, lenient))
    note = " ".join(_notes(profile, words, failures))
    if not failures and not lenient:  # No rule names the difference, but the output is not exact.
        failures = [inexact]
    return Verdict(failures, note)


def _first_inexact_game(program: Program, words: Words) -> Failure | None:
    """If every screen is exact, every rule is kept, and there is no need to look closer."""
    player = Player(Setup(words))
    tried = [trial.typed for trials in trials_for(words, player).values() for trial in trials]
    batches = [([player.whole_game(player.losing())], seed) for seed in SEEDS]
    for games, seed in [*batches, (tried, 0), (random_games(player), 0)]:
        for typed, played in zip(games, program.play(games, seed)):
            steps = steps_of(typed, player.setup)
            for step, screen in zip_longest(steps, played.screens):
                if step is None or screen != step.screen:
                    expected = step.screen if step else None
                    shown = step.typed if step else typed
                    return Failure(
                        "extra_output", shown, expected, screen, seed=seed, problem=_INEXACT
                    )
            if played.trouble or bool(played.end) == steps[-1].is_last:
                return Failure(
                    "runs_to_the_end", typed, trouble=played.trouble, seed=seed, problem=_WRONG_END
                )
    return None


def _failures(words: Words, observer: Observer) -> list[Failure]:
    trials = trials_for(words, observer.player)
    games = [trial.typed for its_trials in trials.values() for trial in its_trials]
    observer.program.play(games)  # One batch is quicker than a game at a time.
    faults = {rule: faults_of(rule, trials[rule], observer) for rule in trials}
    known = [found for of_rule in faults.values() for found in of_rule]
    findings = search.all_findings(observer, games, known)
    charged = _charges(
        faults, search.new_faults(findings, known, observer), trials, observer.player
    )
    return [
        *explained(charged, search.false_win(findings, observer), trials, words, observer.player)
    ]


def _charges(
    faults: Mapping[Rule, Sequence[Finding]],
    further_faults: Iterable[Finding],
    trials: Mapping[Rule, Sequence[Trial]],
    player: Player,
) -> dict[Rule, Finding]:
    """Each rule that is lost, with the simplest finding that shows why."""
    charged = {
        rule: min(found, key=lambda each: complexity(each, player))
        for rule, found in faults.items()
        if found
    }
    for fault in further_faults:
        rule = search.nearest_rule(fault, trials, player)
        if rule not in charged or charged[rule].only_formatting:
            charged[rule] = fault
    return charged


def _notes(profile: Profile, words: Words, failures: Sequence[Failure]) -> Iterator[str]:
    pairs = zip(ORDINALS, profile.player.setup.words, words)
    if own := [f"{word} as the {nth}" for nth, word, assigned in pairs if word != assigned]:
        yield f"We judged the rest with your own words: {', '.join(own)}."
    if any(failure.seed for failure in failures):
        yield "Your words change from one start to the next."
    if answers := profile.side_answers:
        yield f"To your questions that ask for no guess, we answered: {', '.join(answers)}."
