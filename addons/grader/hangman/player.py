"""Choose guesses that suit one program, so that one fault does not fail every rule. All pure."""

from collections.abc import Callable, Iterable
from itertools import cycle, islice
from typing import NamedTuple

from ..running.program import Typed
from .model import Setup, Step, steps_of

_RAREST_FIRST = "ZQJXVWFGMKBCDHRTSPLUOIEANY"  # N and Y come last, as they can mean no and yes.


class Player(NamedTuple):
    """Knows what one program accepts. The defaults suit a right one."""

    setup: Setup
    letter_case: Callable[[str], str] = str.upper  # a case that it accepts
    word_case: Callable[[str], str] = str.upper
    takes_words: bool = True
    has_limit: bool = True
    can_be_won: bool = True

    @property
    def word(self) -> str:
        return self.setup.words[0]

    def right(self, place: int = 0) -> list[str]:
        """The letters of a round's word, with those that occur once first."""
        word = self.setup.words[place]
        return sorted(dict.fromkeys(word), key=word.count)

    def wrong(self, place: int = 0) -> list[str]:
        """The letters that a round's word lacks, with those that every word lacks first."""
        absent = [letter for letter in _RAREST_FIRST if letter not in self.setup.words[place]]
        return sorted(absent, key=lambda letter: letter in "".join(self.setup.words))

    def losing(self, place: int = 0) -> list[str]:
        return self.wrong(place)[: self.setup.limit]

    def miss(self, place: int = 0) -> str:
        """A wrong word of the right length, which shares no letter with the word."""
        return "".join(islice(cycle(self.wrong(place)[::-1]), len(self.setup.words[place])))

    def near_misses(self, place: int = 0) -> list[str]:
        """Wrong words that a careless comparison accepts."""
        word, other = self.setup.words[place], self.wrong(place)[0]
        near = [word[:-1], word[1:], word + "S", word[::-1], word[:-1] + other, other + word[1:]]
        misses = [self.miss(place), *near, word[:2], *self.setup.words]
        return [miss for miss in misses if miss != word and len(miss) > 1]

    def keys(self, *guesses: str) -> Typed:
        """The guesses, in the cases that the program accepts."""
        return tuple(
            self.letter_case(guess) if len(guess) == 1 else self.word_case(guess)
            for guess in guesses
        )

    def game(self, *rounds: Iterable[str]) -> Typed:
        """Play each round's guesses. Finish a round that they leave open, in the plainest way."""
        step = Step(self.setup)
        for place, guesses in enumerate(rounds):
            word = [self.setup.words[place]] if self.takes_words else []
            for guess in self.keys(*guesses):
                step = step.after(guess)
                if step.outcome:
                    break
            letters = self.right(place) if self.can_be_won else self.wrong(place)
            for guess in self.keys(*word, *letters):
                is_begun = len(step.rounds) > place
                if not is_begun or not (step.outcome or guess.upper() in [*step.guessed]):
                    step = step.after(guess)
        return step.typed

    def winning(self) -> Typed:
        """The plainest way in which the first round should be won."""
        return self.game(() if self.takes_words else self.right())

    def up_to(self, place: int) -> Typed:
        """The plainest way to the start of a round."""
        return self.game(*[()] * place)

    def whole_game(self, *first_rounds: Iterable[str]) -> Typed:
        return self.game(*first_rounds, *[()] * (len(self.setup.words) - len(first_rounds)))

    def is_whole(self, typed: Typed) -> bool:
        return steps_of(typed, self.setup)[-1].is_last
