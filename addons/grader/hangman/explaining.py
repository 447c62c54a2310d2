"""Say what went wrong. A sentence claims no more than its game shows. All pure."""

from ..marks import Failure, Rule
from . import symptoms
from .causes import Cause
from .symptoms import Finding, Symptom

_SENTENCES = {
    Symptom.CRASH: "Your program went on asking after the last round.",
    Symptom.NO_NEXT_ROUND: "Your program ended before all the rounds were played.",
    Symptom.WRONG_OPENING: "A round did not open with one blank for each letter.",
    Symptom.WRONG_MASK: "The word was not shown with the right letters and blanks.",
    Symptom.WRONG_LIST: "The guesses so far were not listed as they should be.",
    Symptom.NO_RESULT: "A round ended without the right message for a win or a loss.",
    Symptom.WORD_KEPT_SECRET: "A lost round did not show its word.",
    Symptom.WRONG_SCORE: "The game did not end with the right score.",
}
_EARLY_ENDS = {
    "win": "A round was won, though the word had not been found.",
    "loss": "A round was lost too soon.",
    "end": "Your program stopped in the middle of the game.",
    "": "A round ended too soon.",
}
_FREE_MOVES = {"repeat": "A repeated letter", "miss": "A wrong word"}
_LINES = {
    "mask": "line of letters and blanks",
    "prompt": "prompt",
    "guesses": "line of guesses",
    "repeat": "message for a repeat",
    "win": "message for a win",
    "loss": "message for a loss",
    "score": "line with the score",
}


def explained(rule: Rule, cause: Cause) -> Failure:
    found, step = cause.finding, cause.finding.step
    evidence = found.expected, found.actual, found.trouble, found.only_formatting, found.seed
    problem = _about_case(step.typed[-1]) if cause.is_letter_case else _about(found)
    # "Lost too soon" makes sense only if the student knows which guesses are free.
    free = [name for move, name in _FREE_MOVES.items() if move in step.moves]
    needs_reminder = free and found.symptom is Symptom.ENDS_EARLY and found.result != "win"
    detail = f"{free[0]} does not use up one of the six letters." if needs_reminder else ""
    return Failure(
        rule.name, step.typed, *evidence, problem=problem, detail=detail, printed=found.printed
    )


def _about_case(guess: str) -> str:
    if guess.isupper():
        return "Capitals were not accepted, though small letters were."
    if guess.islower():
        return "Small letters were not accepted, though capitals were."
    return "A word that mixes capitals and small letters was not accepted."


def _about(found: Finding) -> str:
    symptom, step = found.symptom, found.step
    if found.check.role not in ("", "repeat", *step.lines):
        return "A round was over before we could try this."
    if symptom is Symptom.ENDS_EARLY:
        return _EARLY_ENDS[found.result]
    if symptom is Symptom.NOT_WON:
        deed = "Typing the whole word" if step.move == "word" else "Guessing the last letter"
        return f"{deed} did not win the round."
    if symptom is Symptom.NOT_LOST:
        kind = "letters, right and wrong" if "right" in step.moves else "wrong letters"
        return f"A round was not lost after {len(step.guessed)} {kind}."
    if symptom is Symptom.WRONG_NOTICE and step.move == "repeat":
        return "A repeated letter did not get the repeat message."
    if symptom is Symptom.WRONG_NOTICE:
        return "A guess got the repeat message, but was not a repeated letter."
    if found.check is symptoms.keeps_order:
        return "The guesses were not listed in the order guessed."
    if found.check is symptoms.has_nothing_extra:
        return "Something extra was printed, or in another order or layout."
    if symptom is Symptom.WORDING:
        return f"The {_LINES[found.check.role]} differs from the assignment's."
    return _SENTENCES[symptom]
