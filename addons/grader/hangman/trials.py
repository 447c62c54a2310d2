"""Play a rule's own games, and give what went wrong in them."""

from collections.abc import Sequence

from ..marks import WORDING, Rule
from . import symptoms
from .model import steps_of
from .observer import Observer
from .rules import Trial
from .symptoms import OFF_COURSE, Finding, Symptom


def faults_of(rule: Rule, trials: Sequence[Trial], observer: Observer) -> list[Finding]:
    """A rule of behavior must pass all of its trials, and a rule of wording any one of them."""
    faults = [
        found._replace(seed=trial.seed)
        for trial in trials
        if (found := _first_fault(trial, observer))
    ]
    if rule.kind == WORDING:
        if len(faults) < len(trials):
            return []
        faults = [found for found in faults if found.symptom is Symptom.WORDING] or faults
    return [*filter(observer.counts, faults)]


def _first_fault(trial: Trial, observer: Observer) -> Finding | None:
    """The last screen is checked, but only if the game stays on course until then."""
    (played,) = observer.program.play([trial.typed], trial.seed)
    setup = trial.setup or observer.player.setup
    screen = observer.screen(steps_of(trial.typed, setup)[-1], played, trial.seed)
    if symptoms.ends in trial.checks:  # Ending without a crash does not depend on the course.
        return symptoms.ends.on(screen)
    for found in observer.findings_in(trial.typed, setup, trial.seed):
        if found.symptom in OFF_COURSE or (found.trouble and not found.step.outcome):
            return found
    return symptoms.off_course(screen) or symptoms.first_fault(screen, trial.checks)
