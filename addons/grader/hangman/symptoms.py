"""What a screen must show, and the symptom if it does not. All pure."""

import enum
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..marks import differ_in_formatting
from ..running.program import Played
from .model import PROMPT, Step
from .screens import SAYS_LOSS, Line, Wording, spells_out


class Symptom(enum.Enum):
    CRASH = enum.auto()
    ENDS_EARLY = enum.auto()
    NOT_WON = enum.auto()
    NOT_LOST = enum.auto()
    NO_NEXT_ROUND = enum.auto()
    WRONG_OPENING = enum.auto()
    WRONG_MASK = enum.auto()
    WRONG_LIST = enum.auto()
    WRONG_NOTICE = enum.auto()
    NO_RESULT = enum.auto()
    WORD_KEPT_SECRET = enum.auto()
    WRONG_SCORE = enum.auto()
    WORDING = enum.auto()


# After one of these, the program and the rules disagree on which round is being played.
OFF_COURSE = Symptom.ENDS_EARLY, Symptom.NOT_WON, Symptom.NOT_LOST


class Screen:
    """What followed one step of a game, with each line's role."""

    def __init__(self, step: Step, played: Played, wording: Wording) -> None:
        number = len(step.typed)
        self.step, self.is_reached = step, number < len(played.screens)
        self.asks = number < len(played.questions)
        self.trouble = "" if self.asks else played.trouble
        self.text = played.screens[number] if self.is_reached else ""
        self.lines = wording.read(self.text)
        self._mark_prompt()
        if step.is_last and not any("score" in line.roles for line in self.lines):
            self._mark_score()
        self._by_role: dict[str, list[Line]] = {}
        for line in self.lines:
            for role in line.roles:
                self._by_role.setdefault(role, []).append(line)
        self.results = {role for role in ("win", "loss") if self.having(role)}
        if len(self.results) == 2 and not SAYS_LOSS.search(self.text):
            # A full gallows was learned as a line of a loss, but it can stand beside a win too.
            self.results = {step.outcome or "loss"}
        self.has_moved_on = not self.asks or wording.opens_next_round(step, self.lines)

    def having(self, role: str) -> list[Line]:
        return self._by_role.get(role, [])

    def quote(self, *roles: str) -> str | None:
        """The student's lines with the first of these roles that the screen has."""
        for role in roles:
            if lines := self.having(role):
                return "\n".join(line.text for line in lines).replace("\r", "\n")
        return None

    def _mark_prompt(self) -> None:
        """In any words, the prompt is what stands last on a screen that waits for input."""
        lines, last = self.lines, self.lines.pop()
        is_above = bool(lines) and not lines[-1].roles and not re.search(r"\w", last.text)
        if self.asks and is_above:  # A prompt such as "> " has its question on the line above.
            last = last._replace(text=f"{lines.pop().text}\n{last.text}")
        if self.asks and (not last.roles or last.text.endswith(PROMPT)):
            last = last._replace(roles=last.roles | {"prompt"})
        elif not self.asks and last.text:
            last = last._replace(text=f"{last.text} (with no line end)")
        if last.text:
            lines.append(last)

    def _mark_score(self) -> None:
        """A score in other words is the last line with the right number, or else with any."""
        numbered = [line for line in self.lines if re.search(r"\d", line.text)]
        right = [line for line in numbered if _is_right_score(self.step, line.text)]
        for line in (right or numbered)[-1:]:
            self.lines[self.lines.index(line)] = line._replace(roles=line.roles | {"score"})


def _is_right_score(step: Step, text: str) -> bool:
    if out_of := re.search(r"(-?\d+) ?(?:out of|of|/) ?(\d+)", text):
        return (int(out_of[1]), int(out_of[2])) == (step.wins, len(step.setup.words))
    return bool(re.search(rf"(?<![\d-]){step.wins}(?!\d)", text))


class Finding(NamedTuple):
    check: "Check"
    step: Step
    expected: str | None
    actual: str | None
    trouble: str = ""
    only_formatting: bool = False
    seed: int = 0
    printed: str = ""  # the whole screen
    result: str = ""  # what the program said: "win", "loss", or "end" if it just ended

    @property
    def symptom(self) -> Symptom:
        return self.check.symptom


class Check(NamedTuple):
    symptom: Symptom
    role: str  # the line that it looks at
    holds: Callable[[Screen], bool]

    def on(self, screen: Screen) -> Finding | None:
        if self.holds(screen):
            return None
        result = max(screen.results, default="" if screen.asks else "end")
        return self._finding(screen)._replace(printed=screen.text, result=result)

    def _finding(self, screen: Screen) -> Finding:
        step = screen.step
        expected: str | None
        actual: str | None
        if self.symptom is Symptom.CRASH:
            if screen.trouble:
                return Finding(self, step, None, None, screen.trouble)
            return Finding(self, step, "(the program ends)", "(it asks for more)")
        if self is has_next_round:
            return Finding(self, step, "(the next round begins)", "(the program has ended)")
        if self.symptom in OFF_COURSE:
            expected = step.lines.get(step.outcome, "(the round goes on)")
            actual = screen.quote("loss", "win") or screen.text.strip("\n")
            if not screen.asks and not screen.results:
                actual = f"{actual}\n(the program has ended)".lstrip("\n")
            return Finding(self, step, expected, actual)
        if self is has_nothing_extra:
            slight = _without_blank_lines(screen.text) == _without_blank_lines(step.screen)
            return Finding(self, step, step.screen, screen.text, only_formatting=slight)
        role = self.role or step.outcome
        expected, actual = step.lines.get(role), screen.quote(role)
        slight = self is WORDED[role] and _is_only_formatting(screen, role)
        return Finding(self, step, expected, actual, only_formatting=slight)


def _without_blank_lines(text: str) -> str:
    return "\n".join("".join(line.lower().split()) for line in text.split("\n") if line.strip())


def _is_only_formatting(screen: Screen, role: str) -> bool:
    expected = screen.step.lines[role]
    if role == "guesses" and screen.having(role):  # Their order has a rule of its own.
        expected = expected.removesuffix(screen.step.guessed) + screen.having(role)[0].letters
    return differ_in_formatting(expected, screen.quote(role))


# Behavior


def _ended_in(outcome: str, screen: Screen) -> bool:
    """A round that ends in silence is taken to have ended as it should."""
    if screen.results:
        return outcome in screen.results
    return screen.is_reached and screen.has_moved_on


def _goes_on(screen: Screen) -> bool:
    if not screen.step.moves:  # The welcome may say anything.
        return screen.asks
    return not screen.results and not screen.has_moved_on


def _shows_mask(screen: Screen) -> bool:
    return any(screen.step.lines["mask"] in line.masks for line in screen.lines)


def _lists_guesses(screen: Screen) -> bool:
    lists = [sorted(line.letters) for line in screen.having("guesses")]
    return sorted(screen.step.guessed) in (lists or [[]])


def _has_a_list(screen: Screen) -> bool:
    return any(line.letters for line in screen.having("guesses"))


def _lists_no_others(screen: Screen) -> bool:
    return all(set(line.letters) <= set(screen.step.guessed) for line in screen.having("guesses"))


def _notices_repeats(screen: Screen) -> bool:
    return bool(screen.having("repeat")) == (screen.step.move == "repeat")


def _shows_score(screen: Screen) -> bool:
    return any(_is_right_score(screen.step, line.text) for line in screen.having("score"))


survives = Check(Symptom.CRASH, "", lambda screen: not screen.trouble)
ends = Check(Symptom.CRASH, "", lambda screen: not screen.trouble and not screen.asks)
goes_on = Check(Symptom.ENDS_EARLY, "", _goes_on)
is_won = Check(Symptom.NOT_WON, "", lambda screen: _ended_in("win", screen))
is_lost = Check(Symptom.NOT_LOST, "", lambda screen: _ended_in("loss", screen))
has_next_round = Check(Symptom.NO_NEXT_ROUND, "", lambda screen: screen.asks)
shows_blanks = Check(Symptom.WRONG_OPENING, "mask", _shows_mask)
shows_mask = Check(Symptom.WRONG_MASK, "mask", _shows_mask)
lists_guesses = Check(Symptom.WRONG_LIST, "guesses", _lists_guesses)
lists_no_others = Check(Symptom.WRONG_LIST, "guesses", _lists_no_others)
has_a_list = Check(Symptom.WRONG_LIST, "guesses", _has_a_list)
notices_repeats = Check(Symptom.WRONG_NOTICE, "repeat", _notices_repeats)
says_result = Check(Symptom.NO_RESULT, "", lambda screen: screen.results == {screen.step.outcome})
reveals_word = Check(
    Symptom.WORD_KEPT_SECRET, "loss", lambda screen: spells_out(screen.step.word, screen.text)
)
shows_score = Check(Symptom.WRONG_SCORE, "score", _shows_score)


def off_course(screen: Screen) -> Finding | None:
    """A crash after a round's result does not undo that result."""
    if screen.trouble and screen.step.outcome not in screen.results:
        return survives.on(screen)
    return {"": goes_on, "win": is_won, "loss": is_lost}[screen.step.outcome].on(screen)


def behavior_checks(step: Step) -> list[Check]:
    """All that a step which is on course must show."""
    if not step.moves:
        return [shows_blanks]
    if not step.outcome:
        return [notices_repeats, lists_guesses, shows_mask]  # Each can lead to those after it.
    reveals = [reveals_word] if step.outcome == "loss" else []
    ending = [shows_score] if step.is_last else [has_next_round, shows_blanks]
    return [survives, says_result, notices_repeats, *reveals, *ending]


# Wording. What a line says is a matter of behavior, so these look only at its form.

_FORMS = {
    "mask": re.compile("[A-Z_]+"),
    "prompt": re.compile(PROMPT),
    "guesses": re.compile("Your guesses so far: [A-Z]*"),
    "repeat": re.compile("You've already guessed that letter!"),
    "win": re.compile("You win!"),
    "loss": re.compile(r"You lose! The word was [A-Z]+"),
    "score": re.compile(r"You won \d+ out of \d+"),
}


def _is_worded(screen: Screen, role: str) -> bool:
    lines, expected = screen.having(role), screen.step.lines[role]
    if role == "mask":  # A gallows can have a beam of the same length.
        lines = [line for line in lines if expected in line.masks] or lines
    for line in lines:
        # Two lines that run together are a matter of layout, which has a rule of its own.
        if _FORMS[role].fullmatch(line.text) or (len(line.roles) > 1 and expected in line.text):
            return True
    return False


def _is_in_order(screen: Screen) -> bool:
    """A printed set has no order to check. It loses the mark for the line's wording instead."""
    for line in screen.having("guesses"):
        listed = [letter for letter in screen.step.guessed if letter in line.letters]
        in_order = [letter for letter in dict.fromkeys(line.letters) if letter in listed] == listed
        if in_order or "{" in line.text:
            return True
    return False


def _has_nothing_extra(screen: Screen) -> bool:
    places = []
    for role in screen.step.lines:
        found = [place for place, line in enumerate(screen.lines) if role in line.roles]
        exact = [place for place in found if _FORMS[role].fullmatch(screen.lines[place].text)]
        places += exact[:1] or found
    others = [line for place, line in enumerate(screen.lines) if place not in places]
    # A false notice of a repeat, and a mask of the wrong length, are faults of behavior.
    others = [line for line in others if "repeat" not in line.roles]
    if not screen.having("mask"):
        others = [line for line in others if not line.masks]
    return not others and places == sorted(set(places))


def _worded(role: str) -> Check:
    return Check(Symptom.WORDING, role, lambda screen: _is_worded(screen, role))


WORDED = {role: _worded(role) for role in _FORMS}
keeps_order = Check(Symptom.WORDING, "guesses", _is_in_order)
has_nothing_extra = Check(Symptom.WORDING, "mask", _has_nothing_extra)


def first_fault(screen: Screen, checks: Sequence[Check]) -> Finding | None:
    """The first check that fails. A missing line is a fault of behavior, and not of wording."""
    for check in checks:
        # With the program's own words, the round can be over before the line is due.
        if check.role not in ("", "repeat", *screen.step.lines):
            return Finding(check, screen.step, "(the round goes on)", screen.text)
        if check.symptom is Symptom.WORDING and not screen.having(check.role):
            for other in behavior_checks(screen.step):
                if (other.role or screen.step.outcome) == check.role and not other.holds(screen):
                    return other.on(screen)
        if found := check.on(screen):
            return found
    return None


def findings_on(screen: Screen) -> list[Finding]:
    """Everything that is wrong with a screen. Only a line that is right can be worded wrongly."""
    if blocked := off_course(screen):
        return [blocked]
    faults = [found for check in behavior_checks(screen.step) if (found := check.on(screen))]
    wrong = {found.check.role for found in faults}
    roles = [role for role in screen.step.lines if screen.having(role) and role not in wrong]
    checks = [WORDED[role] for role in roles]
    if "guesses" in roles:
        checks.append(keeps_order)
    if not screen.trouble:
        checks.append(has_nothing_extra)
    return faults + [found for check in checks if (found := check.on(screen))]
