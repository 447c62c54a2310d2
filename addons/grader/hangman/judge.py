"""Mark a Hangman program: each rule by its own games, and then by the random ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from ..marks import Failure, Rule, Verdict
from ..running.program import Program
from . import causes, search
from .model import Setup, Words, steps_of
from .observer import Observer
from .player import Player
from .profile import Profile, find_profile
from .random_games import random_games
from .rules import ORDINALS, SEEDS, Trial, trials_for
from .symptoms import Finding
from .trials import faults_of


def judge(program: Program, words: Words, lenient: bool) -> Verdict:
    inexact = _first_inexact_game(program, words)
    if inexact is None:
        return Verdict()
    profile = find_profile(program, words)
    trials = trials_for(words, profile.player)
    charged = _charges(trials, Observer(program, profile, lenient))
    failures = [*_as_failures(charged, trials, profile.player)]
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
                    return Failure("extra_output", typed, expected, screen, seed=seed)
            if played.trouble or bool(played.end) == steps[-1].is_last:
                return Failure("runs_to_the_end", typed, trouble=played.trouble, seed=seed)
    return None


def _charges(trials: Mapping[Rule, Sequence[Trial]], observer: Observer) -> dict[Rule, Finding]:
    """Each rule that is lost, with the simplest finding that shows why."""
    player = observer.player
    games = [trial.typed for its_trials in trials.values() for trial in its_trials]
    observer.program.play(games)  # One batch is quicker than a game at a time.
    faults = {rule: faults_of(rule, trials[rule], observer) for rule in trials}
    charged = {
        rule: min(found, key=lambda each: causes.complexity(each, player))
        for rule, found in faults.items()
        if found
    }
    known = [each for found in faults.values() for each in found]
    for fault in search.new_faults(observer, games, known):
        rule = search.nearest_rule(fault, trials, player)
        if rule not in charged or charged[rule].only_formatting:
            charged[rule] = fault
    return charged


def _as_failures(
    charged: Mapping[Rule, Finding], trials: Mapping[Rule, Sequence[Trial]], player: Player
) -> Iterator[Failure]:
    roots = causes.root_causes(charged, trials, player)
    for rule in trials:
        if found := charged.get(rule):
            root = "" if roots[rule] == rule else roots[rule].name
            evidence = found.expected, found.actual, found.trouble, found.only_formatting
            yield Failure(rule.name, found.step.typed, *evidence, found.seed, root)
        elif not trials[rule]:
            yield Failure(rule.name)


def _notes(profile: Profile, words: Words, failures: Sequence[Failure]) -> Iterator[str]:
    pairs = zip(ORDINALS, profile.player.setup.words, words)
    if own := [f"{word} as its {nth} word" for nth, word, assigned in pairs if word != assigned]:
        yield f"The other rules were judged with {', '.join(own)}."
    if any(failure.seed for failure in failures):
        yield "Its words change from one start to the next."
    if profile.side_answers:
        yield f"Its questions that ask for no guess got: {', '.join(profile.side_answers)}."
