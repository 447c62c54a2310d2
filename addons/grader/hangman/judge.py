"""Mark a Hangman program: each rule by its own games, and then the net."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..marks import WORDING, Failure, Rule, Verdict
from ..running.program import Played, Program, Typed
from . import symptoms
from .model import Setup, Step, Words, steps_of
from .player import Habits
from .profile import Speech, find_speech
from .random_games import accounts_for, net_games, plainer_games, twists_of
from .rules import ORDINALS, SEEDS, Trial, trials_for
from .symptoms import OFF_COURSE, Finding, Screen, Symptom

_GAME_STOPPERS = *OFF_COURSE, Symptom.CRASH
_MOST_FINDINGS_SHRUNK = 40


def judge(program: Program, words: Words, lenient: bool) -> Verdict:
    inexact = _first_inexact_game(program, words)
    if inexact is None:
        return Verdict()
    speech = find_speech(program, words)
    failures = _Marking(program, words, speech, lenient).failures()
    pairs = zip(ORDINALS, speech.habits.setup.words, words)
    own = [f"{word} as its {ordinal} word" for ordinal, word, assigned in pairs if word != assigned]
    notes = [f"The other rules were judged with {', '.join(own)}."] if own else []
    if any(failure.seed for failure in failures):
        notes.append("Its words change from one start to the next.")
    if speech.side_answers:
        notes.append(f"Its questions that ask for no guess got: {', '.join(speech.side_answers)}.")
    if not failures and not lenient:  # No rule could name it, but it is not exact.
        failures = [inexact]
    return Verdict(failures, " ".join(notes))


def _first_inexact_game(program: Program, words: Words) -> Failure | None:
    """A program whose every screen is exact keeps every rule, so its screens need no reading."""
    habits = Habits(Setup(words))
    tried = [trial.typed for trials in trials_for(words, habits).values() for trial in trials]
    batches = [([habits.whole_game(habits.losing())], seed) for seed in SEEDS]
    for games, seed in [*batches, (tried, 0), (net_games(habits), 0)]:
        for typed, played in zip(games, program.play(games, seed)):
            steps = steps_of(typed, habits.setup)
            for step, screen in zip_longest(steps, played.screens):
                if step is None or screen != step.screen:
                    expected = step.screen if step else None
                    return Failure("extra_output", typed, expected, screen, seed=seed)
            if played.trouble or bool(played.end) == steps[-1].is_last:
                return Failure("runs_to_the_end", typed, trouble=played.trouble, seed=seed)
    return None


class _Marking:
    def __init__(self, program: Program, words: Words, speech: Speech, lenient: bool) -> None:
        self._program, self._lenient = program, lenient
        self._own, self._dialect = speech.habits, speech.dialect
        self._trials = trials_for(words, self._own)
        self._read: dict[tuple[object, ...], list[Finding]] = {}

    def failures(self) -> list[Failure]:
        games = [trial.typed for trials in self._trials.values() for trial in trials]
        self._program.play(games)  # Together, they are played sooner.
        broken = {rule: self._try(rule) for rule in self._trials}
        known = [found for findings in broken.values() for found in findings]
        charged = {rule: min(each, key=self._plainness) for rule, each in broken.items() if each}

        games += [self._until_spoiled(typed, known) for typed in net_games(self._own)]
        caught = sorted(self._findings_in(games), key=self._plainness)
        for _ in range(_MOST_FINDINGS_SHRUNK):
            new = (found for found in caught if not self._is_known(found, known))
            if (found := next(new, None)) is None:
                break
            shrunk = self._shrunk(found)
            rule = self._nearest_rule(shrunk)
            is_worse = rule not in charged or charged[rule].only_formatting
            if is_worse and not self._is_known(shrunk, known):
                charged[rule] = shrunk
            known += [found, shrunk]
            caught = caught[caught.index(found) + 1 :]
            if found.trouble:  # One crash can end most games, and would crowd out the rest.
                caught = [each for each in caught if each.trouble != found.trouble]
        return [*self._as_failures(charged)]

    # The rules' own games

    def _try(self, rule: Rule) -> list[Finding]:
        trials = self._trials[rule]
        faults = [
            found._replace(seed=trial.seed)
            for trial in trials
            if (found := self._first_fault(trial))
        ]
        if rule.kind == WORDING:
            if len(faults) < len(trials):
                return []
            faults = [each for each in faults if each.check.symptom is Symptom.WORDING] or faults
        return [found for found in faults if self._counts(found)]

    def _first_fault(self, trial: Trial) -> Finding | None:
        (played,) = self._program.play([trial.typed], trial.seed)
        steps = steps_of(trial.typed, trial.setup or self._own.setup)
        screen = self._screen(steps[-1], played, trial.seed)
        if symptoms.ends in trial.checks:  # A program can end well on any course.
            return symptoms.ends.on(screen)
        seen = [found for step in steps for found in self._findings_at(step, played, trial.seed)]
        for found in seen:
            if found.check.symptom in OFF_COURSE or (found.trouble and not found.step.outcome):
                return found
        return symptoms.off_course(screen) or symptoms.first_fault(screen, trial.checks)

    def _counts(self, found: Finding) -> bool:
        return not (self._lenient and found.only_formatting)

    def _screen(self, step: Step, played: Played, seed: int) -> Screen:
        """If nothing shows that a round has ended, the next guess may."""
        screen = Screen(step, played, self._dialect)
        if step.outcome and step.next_word and not screen.results and not screen.has_moved_on:
            letter = self._own.wrong(len(step.rounds))[0]
            (later,) = self._program.play([step.typed + self._own.keys(letter)], seed)
            lines = self._dialect.read(later.screens[-1])
            has_result = any(line.roles & {"win", "loss"} for line in lines)
            screen.has_moved_on = not has_result and self._dialect.opens_next_round(step, lines)
        return screen

    def _findings_at(self, step: Step, played: Played, seed: int = 0) -> list[Finding]:
        """An exact screen needs no reading. Many games share the others, so each is read once."""
        number = len(step.typed)
        text = played.screens[number] if number < len(played.screens) else None
        end = None if number < len(played.questions) else played.end
        if text == step.screen and end == ("" if step.is_last else None):
            return []
        key = step.screen, step.word, step.next_word, text, end
        if key not in self._read:
            findings = symptoms.findings_on(self._screen(step, played, seed))
            self._read[key] = [found for found in findings if self._counts(found)]
        return [found._replace(step=step) for found in self._read[key]]

    # The net

    def _until_spoiled(self, typed: Typed, known: Sequence[Finding]) -> Typed:
        """Past a twist that makes the program crash or hang, a game would only take time."""
        spoiled = {twists_of(found.step, self._own) for found in known if found.trouble}
        for step in steps_of(typed, self._own.setup)[1:]:
            if any(twists <= twists_of(step, self._own) for twists in spoiled if twists):
                return step.typed[:-1]
        return typed

    def _findings_in(self, games: Sequence[Typed]) -> Iterator[Finding]:
        for typed, played in zip(games, self._program.play(games)):
            for step in steps_of(typed, self._own.setup)[: len(played.screens)]:
                findings = self._findings_at(step, played)
                yield from findings
                if any(found.check.symptom in _GAME_STOPPERS for found in findings):
                    break

    def _is_known(self, found: Finding, known: Sequence[Finding]) -> bool:
        return any(accounts_for(each, found, self._own) for each in known)

    def _plainness(self, found: Finding) -> tuple[int, ...]:
        """Faults of behavior come first, because they can account for what looks like a slip."""
        is_wording = found.check.symptom is Symptom.WORDING
        twists = twists_of(found.step, self._own)
        return found.seed, is_wording, found.only_formatting, len(twists), len(found.step.typed)

    def _shrunk(self, found: Finding) -> Finding:
        """Try plainer games until none of them shows the same symptom."""
        again = self._findings_in(plainer_games(found.step, self._own))
        plainest = min([found, *(x for x in again if x.check is found.check)], key=self._plainness)
        return found if plainest is found else self._shrunk(plainest)

    def _nearest_rule(self, found: Finding) -> Rule:
        """The rule that looks for the same thing, in the game that is most like this one."""
        own, twists = self._own, twists_of(found.step, self._own)

        def looks_for_it(trial: Trial) -> bool:
            if found.check.symptom is Symptom.WORDING:
                return found.check in trial.checks
            return found.check.symptom in [check.symptom for check in trial.checks]

        def likeness(trial: Trial) -> tuple[int, ...]:
            step = steps_of(trial.typed, trial.setup or own.setup)[-1]
            its_twists = twists_of(step, own)
            return (
                looks_for_it(trial),
                its_twists <= twists,
                len(its_twists & twists),
                step.move == found.step.move,
                -abs(len(step.guessed) - len(found.step.guessed)),
            )

        word_rules = len(own.setup.words)  # They come first, and are about the words alone.
        rules = [rule for rule in [*self._trials][word_rules:] if self._trials[rule]]
        return max(rules, key=lambda rule: max(map(likeness, self._trials[rule])))

    # The feedback

    def _as_failures(self, charged: dict[Rule, Finding]) -> Iterator[Failure]:
        """Of the rules that fail in the same way, the one with the plainest game is the root."""
        roots: dict[tuple[object, ...], str] = {}
        for rule in sorted(charged, key=lambda rule: self._rootness(rule, charged[rule])):
            roots.setdefault(self._fault_of(charged[rule]), rule.name)
        for rule, trials in self._trials.items():
            if found := charged.get(rule):
                root = roots[self._fault_of(found)]
                yield Failure(
                    rule.name,
                    found.step.typed,
                    found.expected,
                    found.actual,
                    found.trouble,
                    found.only_formatting,
                    found.seed,
                    follows_from="" if root == rule.name else root,
                )
            elif not trials:
                yield Failure(rule.name)

    def _rootness(self, rule: Rule, found: Finding) -> tuple[int, ...]:
        """A rule that looks for the symptom names it better than one that ran into it."""
        trials = [trial for trial in self._trials[rule] if trial.typed == found.step.typed]
        sought = [check.symptom for trial in trials for check in trial.checks]
        is_sought = found.check.symptom in sought or rule.name == "runs_to_the_end"
        return not is_sought, *self._plainness(found)

    def _fault_of(self, found: Finding) -> tuple[object, ...]:
        """What two findings have in common if they show the same fault."""
        symptom, step = found.check.symptom, found.step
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
        return symptom, step.word, step.setup, twists_of(step, self._own)
