"""Read pegs from a screen, and work out the code that they stand for."""

import random
import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from itertools import permutations, product
from operator import eq
from typing import NamedTuple

from mastermind import STANDARD_BOARD, Feedback

from .form import Code

PEGS = STANDARD_BOARD.pegs
Count = Callable[[str], int | None]  # finds the number of one kind of peg in a text

_NUMBER_FIRST = r"(\d) ?{}"
_NUMBER_LAST = r"{}(?: ?pegs?| pins?|\(s\)|s)*(?: \([^)\d]*\))?[^\w,\n]{{1,4}}(\d)"


class Reader(NamedTuple):
    black: Count
    white: Count

    def pegs(self, text: str) -> Feedback | None:
        black, white = self.black(text), self.white(text)
        return None if black is None or white is None else (black, white)


def _named(color: str, text: str) -> int | None:
    """As in "2 black and 1 white", or "Black: 2, White: 1". A history ends with the latest."""
    for pattern in _NUMBER_FIRST, _NUMBER_LAST:
        found = {x: re.findall(pattern.format(x), text.lower()) for x in ("black", "white")}
        if all(found.values()):
            return int(found[color][-1])
    return None


def _number(place: int, text: str) -> int | None:
    numbers = re.findall(r"\d+", text)
    return int(numbers[place]) if -len(numbers) <= place < len(numbers) else None


def _times(symbol: str, wording: set[str], text: str) -> int:
    return sum(word.count(symbol) for word in text.split() if word not in wording)


NAMED = Reader(partial(_named, "black"), partial(_named, "white"))


def unnamed_counts(texts: Collection[str]) -> list[Count]:
    """Pegs without their names may be any of the numbers, or any word or sign that repeats."""
    text = " ".join(texts)
    symbols = dict.fromkeys(re.findall(r"[^\W\d]{2,}", text) + re.findall(r"\S", text))
    numbers: list[Count] = [partial(_number, place) for place in (-1, -2, -3, -4, 0, 1, 2, 3)]
    # A word that is in every reply holds no pegs, though "Your" has an o.
    wording = set.intersection(*(set(each.split()) for each in texts))
    return numbers + [partial(_times, symbol, wording - {symbol}) for symbol in symbols]


@cache
def plain_guesses(colors: int) -> list[Code]:
    """All guesses without repeats. The first few put each color once in each place."""
    first = [tuple((start + peg) % colors for peg in range(PEGS)) for start in range(colors)]
    others = [guess for guess in permutations(range(colors), PEGS) if guess not in first]
    random.Random(0).shuffle(others)
    return first + others


def probes(colors: int) -> list[Code]:
    """Enough guesses for their black pegs to single out nearly any code."""
    return plain_guesses(colors)[: 3 * colors]


def codes_that_fit(count: Count, texts: Mapping[Code, str], colors: int) -> list[Code]:
    """The codes for which `count` finds the right number of black pegs after each guess."""
    blacks = {guess: count(text) or 0 for guess, text in texts.items()}
    # The first probes put each color once in each place, so together they earn four black pegs.
    if sum(blacks.get(guess, 0) for guess in probes(colors)[:colors]) > PEGS:
        return []
    if not any(blacks.values()):
        return []
    codes = [*product(range(colors), repeat=PEGS)]
    for black, guess in sorted(zip(blacks.values(), blacks), reverse=True):  # The rarest first.
        # A win need not show its pegs.
        codes = [code for code in codes if sum(map(eq, guess, code)) == black or code == guess]
    return codes


def has_repeats(guess: Code, code: Code) -> bool:
    """Whether a color that earns a peg occurs twice in the guess or in the code."""
    return any(max(guess.count(color), code.count(color)) > 1 for color in {*guess} & {*code})
