"""What a right Hangman shows at each step of a game. All pure."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from hangman import MAX_LETTER_GUESSES, is_won, mask

from ..running.program import Typed

Words = tuple[str, ...]

PROMPT = "Enter a letter or word: "


class Setup(NamedTuple):
    """What a game is played with. The defaults are the assignment's."""

    words: Words
    limit: int = MAX_LETTER_GUESSES
    right_letters_count: bool = True


@dataclass(frozen=True, eq=False)
class Step:
    """The start of the game, or one guess, with all that should follow from it."""

    setup: Setup
    rounds: tuple[Typed, ...] = ((),)  # what has been typed in each round so far
    moves: tuple[str, ...] = ()  # this round's: right, wrong, repeat, word, or miss (a wrong word)
    guessed: str = ""
    outcome: str = ""  # "win" or "loss" if the round is over
    wins: int = 0

    @cached_property
    def typed(self) -> Typed:
        return tuple(chain(*self.rounds))

    @property
    def move(self) -> str:
        return self.moves[-1] if self.moves else "start"

    @property
    def word(self) -> str:
        return self.setup.words[len(self.rounds) - 1]

    @property
    def next_word(self) -> str:
        is_last_round = len(self.rounds) == len(self.setup.words)
        return "" if is_last_round else self.setup.words[len(self.rounds)]

    @cached_property
    def is_last(self) -> bool:
        return bool(self.outcome) and not self.next_word

    @cached_property
    def screen(self) -> str:
        text = "\n".join(self.lines.values())
        return f"{text}\n" if self.is_last else text

    @cached_property
    def lines(self) -> dict[str, str]:
        """The assignment's screen, by the role of each line."""
        lines = {"repeat": "You've already guessed that letter!"} if self.move == "repeat" else {}
        if not self.outcome:
            lines["mask"] = mask(self.word, self.guessed)
            if self.moves:
                lines["guesses"] = f"Your guesses so far: {self.guessed}"
            return lines | {"prompt": PROMPT}
        results = {"win": "You win!", "loss": f"You lose! The word was {self.word}"}
        lines[self.outcome] = results[self.outcome]
        if self.is_last:
            return lines | {"score": f"You won {self.wins} out of {len(self.setup.words)}"}
        return lines | {"mask": mask(self.next_word, ""), "prompt": PROMPT}

    def after(self, guess: str) -> "Step":
        if self.outcome:
            return Step(self.setup, (*self.rounds, ()), wins=self.wins).after(guess)
        letter, guessed = guess.upper(), self.guessed
        if len(guess) > 1:
            move = "word" if letter == self.word else "miss"
        elif letter in guessed:
            move = "repeat"
        else:
            move, guessed = "right" if letter in self.word else "wrong", guessed + letter
        rounds, moves = (*self.rounds[:-1], (*self.rounds[-1], guess)), (*self.moves, move)
        if is_won(self.word, guessed, guess):
            return Step(self.setup, rounds, moves, guessed, "win", self.wins + 1)
        used = len(guessed) if self.setup.right_letters_count else moves.count("wrong")
        outcome = "loss" if used == self.setup.limit else ""
        return Step(self.setup, rounds, moves, guessed, outcome, self.wins)


@lru_cache(maxsize=1500)
def steps_of(typed: Typed, setup: Setup) -> list[Step]:
    """Lines that are left over when the game ends have no step."""
    steps = [Step(setup)]
    for guess in typed:
        if not steps[-1].is_last:
            steps.append(steps[-1].after(guess))
    return steps
