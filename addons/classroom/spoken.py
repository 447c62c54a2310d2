"""A console for screen readers: typed lines, with no drawing, and what changed said first."""

import re
import unicodedata
from collections.abc import Sequence

from wordlists import (
    MAX_MISTAKES,
    Action,
    LineConsole,
    Page,
    Round,
    Scene,
    clipped,
    is_hidden,
    is_letter,
    is_mark,
    plural,
    printable,
    tidy,
    unused_letters,
)

_SIGNS = {" ": "space", "-": "hyphen", "’": "apostrophe", ".": "dot"}
_COMMANDS = "/hint", "/skip", "/menu"
_HELP = "Type a letter or the answer. You can also type /letters, /hint, /skip or /menu."


def _spelled(state: Round) -> str:
    parts: list[str] = []
    for char in state.answer:
        if is_hidden(state, char):
            parts.append("blank")
        elif is_letter(char) or char.isdigit():
            parts.append(char)
        elif not is_mark(char):
            parts.append(_SIGNS.get(char) or unicodedata.name(char, "symbol").lower())
        elif parts and parts[-1] != "blank":
            parts[-1] += char
    return ", ".join(parts)


def _change(before: Round, after: Round) -> str:
    """What a new letter did, or "" if the guess was something else."""
    letter = after.guessed.removeprefix(before.guessed)
    if not letter:
        return ""
    if after.mistakes > before.mistakes:
        return f"No, there is no {letter}."
    *others, last = (
        str(place)
        for place, char in enumerate(filter(is_letter, after.answer), start=1)
        if is_hidden(before, char) and not is_hidden(after, char)
    )
    places = f"letters {', '.join(others)} and {last}" if others else f"letter {last}"
    return f"Yes, {letter} is {places}."


def _hint(scene: Scene) -> str:
    return re.sub("_{3,}", "blank", f"Hint: {scene.hint}")


class SpokenConsole(LineConsole):
    def __init__(self) -> None:
        super().__init__()
        self._state: Round | None = None  # None between rounds
        self._guess = ""
        self._instructions: Sequence[str] = ()  # those that were said last
        self._has_helped = False

    def show(self, page: Page) -> None:
        """A list that is being changed is not read out again until there is a row to choose."""
        before, self._page, self._state = self._page, page, None
        if page.title == before.title and page.hints is not None:
            for row in (row for row in page.rows if row not in before.rows):
                print(f"{row} is in the list, which has {plural(len(page.rows), 'word')}.")
            return
        for line in filter(None, [page.title, *page.heading]):
            print(*re.split(" {2,}", line), sep="\n")
        if page.hints is None:
            self._read_rows()

    def _read_rows(self) -> None:
        for row, text in enumerate(self._page.rows):
            has_hint = self._page.hints and self._page.hints[row]
            print(f"{row + 1}) {text}{', with a hint' if has_hint else ''}")

    def choose(self, actions: Sequence[Action]) -> tuple[Action, int]:
        if self._page.hints is not None:
            self._read_rows()
        self._instructions = ()
        return super().choose(actions)

    def notify(self, message: str) -> None:
        print(message)

    def refuse(self, text: str, reason: str) -> None:
        print(f'Cannot use "{printable(clipped(text, 60))}": {reason}.')

    def _screen(self, *question: str) -> list[str]:
        """The page has been read out already, and so have any instructions that are the same."""
        before, (*instructions, prompt) = self._instructions, question
        self._instructions = instructions
        return [*(instructions if instructions != before else []), prompt.rstrip()]

    def show_score(self, score: str, missed: Sequence[str]) -> None:
        self.show(Page("Score", [score, "Words missed:" if missed else "No words missed."], missed))

    def show_round(self, scene: Scene) -> None:
        before, state = self._state, scene.state
        self._state = None if scene.over else state
        word = f"{plural(sum(map(is_letter, state.answer)), 'letter')}: {_spelled(state)}."
        if before is None:
            print(f"{scene.title}.", word, *([_hint(scene)] if scene.hint else []))
        elif scene.over:
            ending = f"{scene.status}. It is spelled {_spelled(state._replace(won=True))}."
            print(f"{_change(before, state)} {ending}".strip())
        elif self._guess.lower() == "/hint":
            print(scene.status or _hint(scene))
        elif state == before and sum(map(is_letter, self._guess)) > 1:
            print("No, that is not the answer.")
        else:
            mistakes = f"{plural(state.mistakes, 'mistake')} of {MAX_MISTAKES}."
            print(_change(before, state) or scene.status, word, mistakes)

    def take_guess(self, scene: Scene) -> str:
        if not self._has_helped:
            print(_HELP)
            self._has_helped = True
        while True:
            line = tidy(self._read("Guess: "))
            if line.lower() in _COMMANDS or not line.startswith(("/", "?")):
                break
            unused = f"Unused letters: {', '.join(unused_letters(scene.state))}."
            print(unused if line.lower() == "/letters" else _HELP)
        self._guess = line
        return line
