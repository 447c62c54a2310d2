"""The notation of --color-names, in which the player says what the colors are called."""

import unicodedata
from argparse import ArgumentTypeError
from collections.abc import Sequence
from itertools import chain, product

from mastermind import PALETTE, Board

from ..common.widths import width
from .notation import Colors

_FEWEST_NAMES, _MOST_NAMES = 2, len(PALETTE)
_LONGEST_NAME = 20


def color_names(text: str) -> list[str]:
    """Read the flag's value."""
    names = [name.strip(" ") for name in _normalized(text).split(",")]
    for name in names:
        _check_name(name)
        if names.count(name) > 1:
            raise ArgumentTypeError(f"{name!r} is there more than once")
    if not _FEWEST_NAMES <= len(names) <= _MOST_NAMES:
        raise ArgumentTypeError(
            f"needs {_FEWEST_NAMES} to {_MOST_NAMES} names with commas between, not {len(names)}"
        )
    return names


def _check_name(name: str) -> None:
    if not name:
        raise ArgumentTypeError("a name is empty")
    if not name.isprintable():
        raise ArgumentTypeError(f"{name!r} has a character that cannot be shown")
    if " " in name:
        raise ArgumentTypeError(
            f"{name!r} has a space: put commas between names, and hyphens within them"
        )
    if name[0].isdigit():
        raise ArgumentTypeError(f"{name!r} starts with a digit, and digits already stand for pegs")
    if len(name) > _LONGEST_NAME:
        raise ArgumentTypeError(f"{name!r} is longer than {_LONGEST_NAME} characters")


def _normalized(text: str) -> str:
    """Some keyboards send an accent apart from its letter."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").lower())


def _either(choices: Sequence[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"


class NamedColors(Colors):
    """The nth name stands for the board's nth color, so the solver never sees the names."""

    ways_to_type = "names, short names or digits"

    def __init__(self, board: Board, names: Sequence[str], use_color: bool = False) -> None:
        super().__init__(board, use_color)
        self.name_of = dict(zip(board.palette, names, strict=True))
        self.label_of = {peg: self._shortest_start(peg) for peg in board.palette}
        self.peg_width = 2 + max(width(label.capitalize()) for label in self.label_of.values())
        self._renames_replies = any("black" in name or "white" in name for name in names)
        if self._renames_replies:
            self.reply_names = "exact", "near"
            self.answer_kind = "exact and near counts"
            self.answer_examples = "1 2 or 0 0"
            self.reply_meanings = (
                "Exact is a right color in the right place; near is one in the wrong place."
            )

    def _shortest_start(self, peg: str) -> str:
        name = self.name_of[peg]
        starts = (name[:length] for length in range(1, len(name) + 1))
        return next(start for start in starts if self._candidates(start) == [peg])

    def _candidates(self, word: str) -> list[str]:
        """The pegs that a name, a digit or the start of a name could mean."""
        palette = self.board.palette
        named = [peg for peg in palette if word in (self.name_of[peg], self.digit_of[peg])]
        return named or [peg for peg in palette if self.name_of[peg].startswith(word)]

    def shorthand(self, code: Sequence[str]) -> str:
        are_initials = all(len(label) == 1 for label in self.label_of.values())
        return ("" if are_initials else " ").join(self.label_of[peg] for peg in code)

    def result(self, black: int, white: int) -> str:
        if self._renames_replies:
            return f"Result: {self.describe(black, white)}"
        return super().result(black, white)

    def _in_black_and_white(self, answer: str) -> str:
        return answer.replace("exact", "b").replace("near", "w")

    def parse_code(self, text: str) -> list[str]:
        """A word such as "gr" can be green, or green and red. The number of pegs tells which."""
        pegs = self.board.pegs
        words = [self._readings(word) for word in _normalized(text).replace(",", " ").split()]
        fewest = sum(min(map(len, readings)) for readings in words)
        codes = []
        if fewest <= pegs:  # A long line could have millions of readings.
            codes = [list(chain(*choice)) for choice in product(*words)]
        fitting = [code for code in codes if len(code) == pegs]
        if not fitting:
            raise ValueError(f"A code has {pegs} colors, not {fewest}.")
        if len(fitting) > 1:
            meanings = [" ".join(self.name_of[peg] for peg in code) for code in fitting]
            raise ValueError(f"That could be {_either(meanings)}. Type one word for each peg.")
        return fitting[0]

    def _readings(self, word: str) -> list[list[str]]:
        """A word is one color, or a run of initials and digits."""
        whole, keys = self._candidates(word), [self._candidates(key) for key in word]
        if len(whole) == 1 and (len(word) == 1 or word in self.name_of.values()):
            return [whole]
        readings = [whole] if len(whole) == 1 else []
        if all(len(candidates) == 1 for candidates in keys):
            readings.append(list(chain(*keys)))
        if not readings:
            raise ValueError(self._why_not_pegs(word))
        return readings

    def _why_not_pegs(self, word: str) -> str:
        is_run = all(self._candidates(key) for key in word)
        for part in [word, *word] if is_run else [word]:
            if len(candidates := self._candidates(part)) > 1:
                names = _either([self.name_of[peg] for peg in candidates])
                labels = _either([self.label_of[peg] for peg in candidates])
                digits = _either([self.digit_of[peg] for peg in candidates])
                return f"{part!r} could be {names}. Type {labels} as a word, or {digits}."
        colors = ", ".join(self.name_of.values())
        return f"{word[:_LONGEST_NAME]!r} is not one of the {self.board.colors} colors: {colors}."

    def _why_not_a_row(self, text: str, problems: Sequence[ValueError]) -> str:
        """In "r g y w", the w is a peg and the answer is missing: the guess is not too short."""
        return super()._why_not_a_row(text, [] if super()._may_be_a_code(text) else problems)

    def _may_be_a_code(self, text: str) -> bool:
        """An initial that two colors share may still be meant as a peg."""
        keys = "".join(text.replace(",", " ").split())
        are_pegs = len(keys) == self.board.pegs and all(map(self._candidates, keys))
        return are_pegs or super()._may_be_a_code(text)
